//! Planning a route: straight steps when the way is clear, and otherwise A* over what the unit knows, with costs for
//! danger and crowding.

use crate::ai::goal::Gait;
use crate::ai::script::System;
use crate::ai::unit::behaviour::stuck::StuckDetector;
use crate::ai::unit::reasoning::{Risk, RiskMap, UnitContext};
use crate::grid::{Pos, Tile};
use crate::protocol::Side;
use crate::rules::Trait;
use crate::toolkit::pathfinding::Query;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

/// Allies and grenades farther off than this will have moved or gone off before the unit gets there.
const HORIZON: i32 = 9;
/// The shorter horizon used in an army, where crowds change faster.
const ARMY_HORIZON: i32 = 4;
/// Of a long route, only this many steps are planned again.
const STRETCH: usize = 12;
/// A goal this near is tried in a straight line first.
const STRAIGHT_STEPS: i32 = 6;

// What a tile costs, in steps.
const IDLE_ALLY: u32 = 2;
const BUSY_ALLY: u32 = 6;
const FIXTURE: u32 = 60;
const ENEMY: u32 = 20;
const COST_PER_DANGER_POINT: u32 = 12;
const SHUNNED: u32 = 6;
const COST_PER_BUMP: u32 = 8;
const COST_PER_LINE_OF_FIRE: u32 = 5;
const COST_PER_SUPPRESSION_POINT: u32 = 5;
const KILL_ZONE: u32 = 6;
const GRAVEL: u32 = 8;
/// The extra cost of a lit tile, for a doctrine that prefers darkness.
const LIGHT: u32 = 3;
const BEAM: u32 = 80;
/// The cost multiplier for tiles that have been watched, while `going_round` is set.
const GOING_ROUND: u32 = 6;

// How many ticks a route is used before it is replanned.
const SNEAKING_TICKS: u32 = 5;
const FIGHTING_TICKS: u32 = 6;
const QUIET_TICKS: u32 = 40;

/// A planned path to a destination.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Route {
    gait: Gait,
    /// The next step is last.
    pub steps: Vec<Pos>,
    pub planned_at: u32,
}

impl Route {
    /// The steps still to be taken, in order.
    pub fn ahead(&self) -> impl Iterator<Item = Pos> {
        self.steps.iter().rev().copied()
    }

    /// Drops the steps that have been taken: one, or the two of a sprint.
    pub fn catch_up(&mut self, here: Pos) {
        let reached = self.ahead().take(2).position(|at| at == here);
        if let Some(reached) = reached {
            self.steps.truncate(self.steps.len() - reached - 1);
        }
    }

    /// Whether the route ends close enough to `to`. A distant goal that has moved a little does not need a new search.
    fn leads_to(&self, to: Pos) -> bool {
        self.steps
            .first()
            .is_some_and(|end| end.steps_to(to) * 4 < self.steps.len() as i32)
    }
}

/// The number of consecutive blocked steps, and the tile that the last one tried to enter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bumps {
    pub count: u32,
    pub at: Option<Pos>,
}

/// Plans one journey.
pub(crate) struct RoutePlanner<'a> {
    pub context: UnitContext<'a>,
    pub to: Pos,
    pub gait: Gait,
    pub bumps: Bumps,
    pub stuck: &'a StuckDetector,
    /// Whether the unit prefers long detours to tiles that have been watched.
    pub going_round: bool,
    /// Built on first use.
    pub risk: OnceCell<RiskMap<'a>>,
}

impl RoutePlanner<'_> {
    /// Whether a route planned earlier is still valid.
    pub fn approves(&self, route: &Route) -> bool {
        let context = self.context;
        let shelf_life = if self.gait == Gait::Sneak {
            SNEAKING_TICKS
        } else if context.threats().next().is_some() {
            FIGHTING_TICKS
        } else {
            QUIET_TICKS
        };
        let is_open = |at: Pos| {
            context.side.chart.walkable(at)
                && context.danger(at) == 0
                && context.lane_damage(at) == 0
        };
        let can_be_stepped_onto =
            |next: Pos| context.at().steps_to(next) == 1 && context.side.chart.walkable(next);
        let can_be_followed =
            route.leads_to(self.to) && route.ahead().next().is_some_and(can_be_stepped_onto);
        // In an army, replanning waits for the unit's turn. The unit still stops before a dangerous tile.
        if !context.side.is_turn_to_replan(context.me.tie_breaker) {
            return can_be_followed;
        }
        can_be_followed
            && route.gait == self.gait
            && context.side.now < route.planned_at + shelf_life
            && self.bumps.count == 0
            && route.ahead().take(4).all(is_open)
    }

    /// Plans a route. Only the next stretch of a long route is replanned, so the cost does not grow with the map.
    /// `searched` is called with each tile that A* visits.
    pub fn plan(&self, old: Option<&Route>, searched: impl FnMut(Pos)) -> Option<Route> {
        let mut steps = old
            .map(|old| self.far_part(old))
            .unwrap_or_default()
            .to_vec();
        let joins_at = steps.pop().unwrap_or(self.to);
        steps.extend(self.search(joins_at, searched)?.into_iter().rev());
        Some(Route {
            gait: self.gait,
            steps,
            planned_at: self.context.side.now,
        })
    }

    /// The part of an old route that can be kept. Its nearest step is last.
    fn far_part<'r>(&self, old: &'r Route) -> &'r [Pos] {
        // In a fight, a long way round may have been chosen to avoid a danger that has since passed.
        let is_fighting = !self.context.side.is_army() && self.context.threats().next().is_some();
        if is_fighting
            || self.gait == Gait::Sneak
            || old.steps.len() <= 2 * STRETCH
            || !old.leads_to(self.to)
        {
            return &[];
        }
        let far_part = &old.steps[..old.steps.len() - STRETCH];
        let join = far_part[far_part.len() - 1];
        let can_join = self.context.side.chart.connected(self.context.at(), join)
            && self.context.walk_to(join) <= 2 * STRETCH as i32;
        if can_join { far_part } else { &[] }
    }

    fn search(&self, to: Pos, searched: impl FnMut(Pos)) -> Option<Vec<Pos>> {
        let from = self.context.at();
        if from.steps_to(to) <= STRAIGHT_STEPS
            && let Some(steps) = self.straight(to)
        {
            return Some(steps);
        }
        let query = Query {
            from,
            to,
            extra: |at: Pos| if at == to { 0 } else { self.toll(at) },
            bias: self.context.me.tie_breaker as u8,
        };
        self.context.side.chart.search(query, searched)
    }

    /// Returns a direct, stair-stepped path to `to`, if no tile on it has an extra cost.
    fn straight(&self, to: Pos) -> Option<Vec<Pos>> {
        let across_first = self.context.me.tie_breaker.is_multiple_of(2);
        let mut at = self.context.at();
        let mut steps = Vec::new();
        while at != to {
            let Pos { x, y } = to - at;
            if x.abs() > y.abs() || x.abs() == y.abs() && across_first {
                at.x += x.signum();
            } else {
                at.y += y.signum();
            }
            if !self.context.side.chart.walkable(at) || at != to && self.toll(at) > 0 {
                return None;
            }
            steps.push(at);
        }
        Some(steps)
    }

    /// The extra cost for this unit to enter a tile, on top of the step itself.
    #[inline]
    fn toll(&self, at: Pos) -> u32 {
        let horizon = if self.context.side.is_army() {
            ARMY_HORIZON
        } else {
            HORIZON
        };
        let is_near = self.context.at().steps_to(at) <= horizon;
        let obstacles = if is_near { self.obstacle_cost(at) } else { 0 };
        let exposure = match self.gait {
            Gait::Sneak => self.stealth_cost(at),
            Gait::Skirt => {
                let threats = self.context.threats().take(3);
                COST_PER_LINE_OF_FIRE
                    * threats
                        .filter(|it| self.context.can_shoot_tile(it, at))
                        .count() as u32
            }
            Gait::Walk | Gait::Run | Gait::KeepUp => 0,
        };
        obstacles + exposure + self.avoidance_cost(at)
    }

    /// A squad walks round the room that it is about to enter, and a civilian keeps away from what frightened her.
    fn avoidance_cost(&self, at: Pos) -> u32 {
        const AVOIDED: u32 = 25;
        const FRIGHT_STEPS: i32 = 2;
        let me = self.context.me;
        let is_avoided = match self.context.squad() {
            Some(squad) => squad.keeps_out_of(at),
            None if me.body.side == Side::Civilian && me.body.alert.is_roused() => {
                let intruders = self.context.contacts().map(|it| it.seen.at);
                intruders
                    .chain(me.awareness.focus)
                    .any(|it| it.steps_to(at) <= FRIGHT_STEPS)
            }
            None => false,
        };
        if is_avoided { AVOIDED } else { 0 }
    }

    fn obstacle_cost(&self, at: Pos) -> u32 {
        let context = self.context;
        let mut toll = COST_PER_DANGER_POINT * context.danger(at) as u32;
        toll += COST_PER_SUPPRESSION_POINT * context.lane_damage(at) as u32;
        if context.is_kill_zone(at) {
            toll += KILL_ZONE;
        }
        if let Some(ally) = context.team.occupant(at) {
            toll += if ally.active() && ally.aim.is_none() {
                IDLE_ALLY
            } else {
                BUSY_ALLY
            };
            if context.side.rules.kind(ally.kind).is(Trait::Fixture) {
                toll += FIXTURE;
            }
        }
        if context.enemy_at(at) {
            toll += ENEMY;
        }
        if self.stuck.avoids(at, context.side.now) {
            toll += SHUNNED;
        }
        // The longer the unit has been blocked, the longer the detour that it accepts.
        if self.bumps.at == Some(at) {
            toll += COST_PER_BUMP * self.bumps.count;
        }
        toll
    }

    fn stealth_cost(&self, at: Pos) -> u32 {
        let risk = self.risk.get_or_init(|| RiskMap::new(self.context)).at(at);
        let side = self.context.side;
        let mut toll = risk.toll();
        if self.going_round && risk >= Risk::Swept {
            toll *= GOING_ROUND;
        }
        if side.doctrine.uses(System::Darkness) && side.chart.cell(at).lit() {
            toll += LIGHT;
        }
        if side.chart.tile(at) == Tile::Gravel {
            toll += GRAVEL;
        }
        if side.is_a_live_beam(at) {
            toll += BEAM;
        }
        toll
    }
}
