//! Getting somewhere: straight steps when the way is clear, and otherwise A* over what the unit knows, with costs
//! for danger and crowding.

use super::Progress;
use crate::ai::script::Place;
use crate::ai::squad::Calling;
use crate::ai::trace::Reason;
use crate::ai::unit::Agent;
use crate::ai::unit::base::Motion;
use crate::ai::unit::facts::Facts;
use crate::ai::unit::rut;
use crate::grid::{Pos, Query, Tile};
use crate::protocol::{Action, Alert, Body, Find, Order};
use crate::rules::Trait;
use serde::{Deserialize, Serialize};

/// Allies and grenades farther off than this will have moved or gone off before the unit gets there.
const HORIZON: i32 = 9;
const STRETCH: usize = 12;
const YIELD_TICKS: u32 = 4;
const STRAIGHT_STEPS: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Gait {
    Walk,
    /// Sprint while there is breath to spare.
    Run,
    /// Keep out of cones, and wait for them to pass.
    Sneak,
    /// Go round the enemy's lines of fire.
    Skirt,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Route {
    gait: Gait,
    /// The next step is last.
    pub steps: Vec<Pos>,
    planned_at: u32,
}

impl Route {
    /// A far goal that has shifted a little is not worth a new search.
    fn leads_to(&self, to: Pos) -> bool {
        self.steps
            .first()
            .is_some_and(|end| end.steps_to(to) * 4 < self.steps.len() as i32)
    }
}

impl Facts<'_> {
    /// Where a place is, and how near to it counts as there.
    pub fn locate(&self, place: Place) -> Option<(Pos, i32)> {
        let (view, here) = (self.view, self.at());
        let nearest = |places: &mut dyn Iterator<Item = Pos>| {
            places.min_by_key(|&at| view.chart.estimate(here, at))
        };
        match place {
            Place::Target => Some((self.it?.seen.at, 1)),
            Place::Station => Some((self.mind.running.station?, 0)),
            Place::Locker => Some((self.nearest_locker()?.1, 0)),
            Place::Objective => Some((self.next_objective()?, 0)),
            Place::Supplies => {
                let crates = view
                    .goals
                    .finds
                    .iter()
                    .filter(|(_, find)| *find == Find::Supplies)
                    .map(|&(at, _)| at);
                Some((
                    nearest(&mut crates.filter(|&at| view.chart.estimate(here, at) <= 6))?,
                    0,
                ))
            }
            Place::Ordered => match self.mind.order {
                Order::GoTo(at) => Some((at, 0)),
                _ => None,
            },
            Place::Leader => Some((view.leader?.at, 2)),
            Place::Help => Some((nearest(&mut view.briefing.posts.iter().copied())?, 2)),
        }
    }

    fn next_objective(&self) -> Option<Pos> {
        let (view, goals) = (self.view, self.view.goals);
        let nearest = |places: &[Pos]| {
            places
                .iter()
                .copied()
                .min_by_key(|&at| view.chart.estimate(self.at(), at))
        };
        match goals.quarry {
            _ if goals.bearer.is_some() => nearest(&view.briefing.exits),
            // Look for him along his beat, a point at a time.
            Some(quarry) => self
                .mind
                .memory
                .contact(quarry)
                .map(|it| it.seen.at)
                .or_else(|| {
                    goals
                        .sites
                        .get(view.board.running.sites_tried % goals.sites.len().max(1))
                        .copied()
                }),
            None => nearest(&goals.sites),
        }
    }

    /// The nearest locker that can be walked to, and where to stand to use it.
    pub fn nearest_locker(&self) -> Option<(Pos, Pos)> {
        let (chart, here) = (self.view.chart, self.at());
        let locker = *self
            .view
            .briefing
            .lockers
            .iter()
            .min_by_key(|at| at.steps_to(here))?;
        let stands = locker
            .neighbours()
            .into_iter()
            .filter(|&at| chart.connected(here, at));
        Some((locker, stands.min_by_key(|&at| chart.estimate(here, at))?))
    }

    /// What entering a tile costs this unit beyond the step.
    fn toll(&self, at: Pos, gait: Gait) -> u32 {
        let mut toll = 0;
        if self.at().steps_to(at) <= HORIZON {
            // The longer it has been blocked, the farther round it will go.
            let crowd = self.huddle.occupant(at).map_or(0, |it| {
                if it.active() && it.aim.is_none() {
                    2
                } else {
                    6
                }
            });
            let fixed = self
                .huddle
                .occupant(at)
                .is_some_and(|it| self.view.rules.kind(it.kind).is(Trait::Fixture));
            let bumped = self.mind.running.bumped == Some(at);
            toll += crowd
                + 60 * u32::from(fixed)
                + 20 * u32::from(self.enemy_at(at))
                + 12 * self.danger(at) as u32;
            toll += 6 * u32::from(self.mind.running.rut.shuns(at, self.view.now));
            toll += u32::from(bumped) * 8 * self.mind.running.blocked;
        }
        toll + match gait {
            Gait::Sneak => self.stealth_toll(at),
            Gait::Skirt => {
                5 * self
                    .threats()
                    .take(3)
                    .filter(|it| self.menaces(it, at))
                    .count() as u32
            }
            Gait::Walk | Gait::Run => 0,
        }
    }

    /// Stepping into an idle ally changes places with him. Nobody does that to the leader, to one who is about to go
    /// on his own way, or straight after having it done to him: two could trade places for ever.
    fn queues_behind(&self, ally: &Body) -> bool {
        let (next, running) = (self.huddle.next_step(ally), &self.mind.running);
        let leads = self.view.leader.is_some_and(|leader| leader.id == ally.id);
        let just_gave_way = running
            .gave_way_at
            .is_some_and(|tick| self.view.now < tick + YIELD_TICKS);
        let pausing = self.view.calling == Calling::Sentry
            && ally.alert.is_at_ease()
            && next != ally.at
            && next != self.at();
        !self.huddle.is_leaving(ally) && (leads || just_gave_way || pausing && running.blocked < 2)
    }

    /// A staircase straight to `to`, if every tile of it is free of charge.
    fn straight(&self, to: Pos, gait: Gait) -> Option<Vec<Pos>> {
        let (mut at, mut steps) = (self.at(), Vec::new());
        while at != to {
            let Pos { x, y } = to - at;
            let across = x.abs() > y.abs() || x.abs() == y.abs() && self.mind.quirk & 1 == 0;
            at = at
                + if across {
                    Pos::new(x.signum(), 0)
                } else {
                    Pos::new(0, y.signum())
                };
            if !self.view.chart.walkable(at) || at != to && self.toll(at, gait) > 0 {
                return None;
            }
            steps.push(at);
        }
        Some(steps)
    }

    /// Of a long route only the next stretch is planned again, so the cost does not grow with the map.
    fn plan(&self, to: Pos, gait: Gait, searched: impl FnMut(Pos)) -> Option<Vec<Pos>> {
        let long = |route: &&Route| {
            gait != Gait::Sneak && route.steps.len() > 2 * STRETCH && route.leads_to(to)
        };
        let rest = self
            .mind
            .running
            .route
            .as_ref()
            .filter(long)
            .map(|route| &route.steps[..route.steps.len() - STRETCH]);
        match rest
            .and_then(<[Pos]>::split_last)
            .filter(|(join, _)| self.view.chart.connected(self.at(), **join))
        {
            Some((&join, rest))
                if self.view.chart.estimate(self.at(), join) <= 2 * STRETCH as i32 =>
            {
                Some(
                    self.search(join, gait, searched)?
                        .into_iter()
                        .chain(rest.iter().rev().copied())
                        .collect(),
                )
            }
            _ => self.search(to, gait, searched),
        }
    }

    fn search(&self, to: Pos, gait: Gait, searched: impl FnMut(Pos)) -> Option<Vec<Pos>> {
        let direct = (self.at().steps_to(to) <= STRAIGHT_STEPS)
            .then(|| self.straight(to, gait))
            .flatten();
        let extra = |at: Pos| if at == to { 0 } else { self.toll(at, gait) };
        direct.or_else(|| {
            self.view.chart.search(
                Query {
                    from: self.at(),
                    to,
                    extra,
                    bias: self.mind.quirk as u8,
                },
                searched,
            )
        })
    }

    fn still_good(&self, route: &Route, to: Pos, gait: Gait) -> bool {
        let Some(&next) = route.steps.last() else {
            return false;
        };
        let shelf_life = match gait {
            Gait::Sneak => 5,
            _ if self.threats().next().is_some() => 6,
            _ => 40,
        };
        let mut soon = route.steps.iter().rev().take(4);
        route.leads_to(to)
            && route.gait == gait
            && self.view.now < route.planned_at + shelf_life
            && self.at().steps_to(next) == 1
            && self.mind.running.blocked == 0
            && soon.all(|&at| self.view.chart.walkable(at) && self.danger(at) == 0)
    }
}

impl Agent<'_> {
    /// Heads for `to`, and is done within `near` steps of it.
    pub(super) fn travel(&mut self, to: Pos, near: i32, gait: Gait) -> Progress {
        let (here, chart) = (self.at(), self.view.chart);
        if here.steps_to(to) <= near && (near <= 1 || chart.estimate(here, to) <= near) {
            return Progress::Done;
        }
        if self.kind().is(Trait::Fixture) {
            return Progress::Failed;
        }
        if !chart.connected(here, to) {
            return self.force_a_way(to);
        }
        // A tactic's station is reached by going round, not through, the enemy's fire.
        let gait = if gait == Gait::Walk && self.mind.running.station == Some(to) {
            Gait::Skirt
        } else {
            gait
        };
        if !self.plan_route(to, gait) {
            return Progress::Failed;
        }
        let steps = self
            .mind
            .running
            .route
            .as_ref()
            .map_or(&[][..], |route| &route.steps);
        let ahead: Vec<Pos> = steps.iter().rev().take(3).copied().collect();
        self.advance(&ahead, to, near, gait)
    }

    fn plan_route(&mut self, to: Pos, gait: Gait) -> bool {
        let here = self.at();
        if let Some(route) = &mut self.mind.running.route
            && let Some(reached) = route.steps.iter().rev().take(2).position(|&at| at == here)
        {
            route.steps.truncate(route.steps.len() - reached - 1);
        }
        let facts = Facts::new(self.mind, self.view, self.huddle);
        self.trace.note(self.mind.body.id, || {
            let mut searched = Vec::new();
            let fresh = facts
                .plan(to, gait, |at| searched.push(at))
                .unwrap_or_default();
            let kept = facts
                .mind
                .running
                .route
                .as_ref()
                .filter(|route| facts.still_good(route, to, gait));
            Reason::Path {
                steps: kept.map_or(fresh, |route| route.steps.iter().rev().copied().collect()),
                searched,
            }
        });
        if !facts
            .mind
            .running
            .route
            .as_ref()
            .is_some_and(|route| facts.still_good(route, to, gait))
        {
            let Some(mut steps) = facts.plan(to, gait, |_| {}) else {
                return false;
            };
            steps.reverse();
            self.mind.running.route = Some(Route {
                gait,
                steps,
                planned_at: self.view.now,
            });
        }
        true
    }

    /// Takes the first of the steps `ahead`, unless it is better to wait.
    fn advance(&mut self, ahead: &[Pos], to: Pos, near: i32, gait: Gait) -> Progress {
        let (here, facts) = (self.at(), self.facts());
        let Some((next, first)) = ahead
            .first()
            .and_then(|&next| Some((next, here.dir_to(next)?)))
        else {
            return Progress::Failed;
        };
        if facts.danger(next) > facts.danger(here) {
            return Progress::Doing(Motion::WaitFor(to));
        }
        if self
            .huddle
            .occupant(next)
            .is_some_and(|ally| facts.queues_behind(ally))
        {
            self.mind.running.stepping_to =
                Some(next).filter(|_| self.mind.running.moved_at + 2 < self.view.now);
            return Progress::Doing(Motion::WaitFor(to));
        }
        if gait == Gait::Sneak && facts.should_wait(ahead) {
            self.mind.running.held_up += 1;
            return Progress::Doing(Motion::WaitFor(to));
        }
        let body = &self.mind.body;
        let spare_breath = body.sprints_left(self.view.now, self.view.rules)
            > u32::from(self.view.calling != Calling::Sentry);
        let runs = body.alert == Alert::Hostile
            && (gait == Gait::Run && spare_breath || self.kind().is(Trait::Fleet));
        let free = |&&at: &&Pos| {
            at.steps_to(to) >= near && facts.danger(at) == 0 && self.huddle.occupant(at).is_none()
        };
        let then = ahead
            .get(1)
            .filter(|_| runs)
            .filter(free)
            .and_then(|&at| next.dir_to(at));
        // Two who keep wanting the same tile would stand there for ever; a coin settles it.
        if self.mind.running.bumped == Some(next) && self.mind.random.percent(35) {
            return Progress::Doing(Motion::WaitFor(to));
        }
        self.mind.running.held_up = self.mind.running.held_up.saturating_sub(1);
        Progress::Doing(Motion::Go {
            first,
            then,
            ahead: ahead[ahead.len() - 1],
            bound_for: Some(to),
        })
    }

    /// With no path, goes as near as it can, or breaks through a wedged door that it knows of.
    fn force_a_way(&mut self, to: Pos) -> Progress {
        let (here, chart) = (self.at(), self.view.chart);
        let wedges = self
            .view
            .board
            .wedges
            .iter()
            .copied()
            .filter(|&at| chart.tile(at) == Tile::WedgedDoor);
        let bars_the_way = |door: &Pos| {
            *door == to
                || door
                    .neighbours()
                    .into_iter()
                    .any(|at| chart.connected(at, to))
        };
        let stands = wedges
            .filter(bars_the_way)
            .flat_map(|door| door.neighbours().map(|stand| (door, stand)));
        match stands
            .filter(|&(_, stand)| chart.connected(here, stand))
            .min_by_key(|&(_, at)| chart.estimate(here, at))
        {
            Some((door, stand)) => self
                .travel(stand, 0, Gait::Walk)
                .then(|| Progress::act(Action::Operate(door))),
            None => chart
                .reachable_near(to, here)
                .map_or(Progress::Failed, |near| self.travel(near, 0, Gait::Walk)),
        }
    }

    /// Leaves a rut by the safest ground, and shuns it for a while, so that the next path goes another way. Fails when
    /// enemies or fire shut it in.
    pub(super) fn detour(&mut self) -> Progress {
        let (facts, rut, bumped) = (
            self.facts(),
            self.mind.running.rut,
            self.mind.running.bumped,
        );
        let harm = |at: Pos| {
            let seen = if self.view.calling == Calling::Intruder {
                facts.risk(at).toll() as i32
            } else {
                0
            };
            seen + 20 * facts.threats().filter(|it| facts.menaces(it, at)).count() as i32
        };
        // The cheapest way over the rim, each tile costing its harm on top of the best way to it.
        let mut ways: Vec<(Pos, i32, Pos)> = Vec::new();
        for (at, steps) in facts.safe_ground(2 * rut::WIDTH + 3) {
            let before = ways
                .iter()
                .filter(|way| way.0.steps_to(at) == 1)
                .min_by_key(|way| way.1);
            // The longer it has been stuck, the less it counts on anyone to make way.
            let crowd = rut.ticks as i32
                * (2 * i32::from(self.huddle.taken(at)) + 4 * i32::from(bumped == Some(at)));
            ways.push(before.map_or((at, 0, at), |&(_, cost, first)| {
                (
                    at,
                    cost + 3 + harm(at) + crowd,
                    if steps == 1 { at } else { first },
                )
            }));
        }
        let outside = ways
            .into_iter()
            .filter(|way| way.0.steps_to(rut.at) > rut::WIDTH);
        // A way out is kept to until it is blocked, or two who mirror each other would dither for ever.
        let keeps =
            |at: Pos| 100 * i32::from(rut.way_out == Some(at) && self.mind.running.blocked == 0);
        let Some((to, _, first)) = outside.min_by_key(|&(at, cost, _)| cost - keeps(at)) else {
            return Progress::Failed;
        };
        let running = &mut self.mind.running;
        running.rut.way_out = Some(to);
        running.rut.shun(self.view.now);
        running.route = None;
        self.advance(&[first], to, 0, Gait::Walk)
    }

    /// Makes a dash that was chosen tile by tile.
    pub(super) fn dash(&self, steps: Option<(Pos, Option<Pos>)>) -> Progress {
        let motion = steps.and_then(|(next, then)| {
            let (first, ahead) = (self.at().dir_to(next)?, then.unwrap_or(next));
            Some(Motion::Go {
                first,
                then: then.and_then(|at| next.dir_to(at)),
                ahead,
                bound_for: None,
            })
        });
        motion.map_or(Progress::Failed, Progress::Doing)
    }
}
