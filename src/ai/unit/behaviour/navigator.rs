//! Following a route: when to step, sprint, queue or wait, and what to do when the way is blocked.

use crate::ai::goal::Gait;
use crate::ai::knowledge::Duty;
use crate::ai::script::System;
use crate::ai::trace::{Lasting, Reason};
use crate::ai::unit::base::{Motion, Stride};
use crate::ai::unit::behaviour::barriers::door_in_the_way;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::pacing::OscillationDetector;
use crate::ai::unit::behaviour::route::{Bumps, Route, RoutePlanner};
use crate::ai::unit::behaviour::stuck::{STUCK_STEPS, StuckDetector};
use crate::ai::unit::reasoning::{Dash, Risk, RiskMap, UnitContext};
use crate::grid::Pos;
use crate::protocol::{Action, Body};
use crate::rules::Stat;
use crate::rules::Trait;
use serde::{Deserialize, Serialize};

/// After waiting this many ticks, a leader risks tiles that are only likely to be watched.
pub(super) const PATIENCE: u32 = 10;
/// After waiting this many ticks, a leader walks through a vision cone.
pub(super) const CROSS_CONE_AFTER_TICKS: u32 = 36;
/// A unit that an ally has pushed past does not push past anyone for this many ticks.
const YIELD_TICKS: u32 = 4;
/// Queueing for longer than this counts as being blocked.
const QUEUE_TICKS: u32 = 2;
/// In a fight, a unit that was pacing may turn back again after standing for this many ticks.
const PAUSE_TICKS: u32 = 3;
/// A unit waits this many ticks for suppressing fire to stop, and then crosses it.
const LANE_TICKS: u32 = 12;
/// The percentage chance that a unit waits after a collision. Without it, two units that want the same tile would
/// deadlock.
const COLLISION_WAIT_PERCENT: i32 = 35;
/// A unit that is waiting for a drill stays within this many steps of it.
const DRILL_STEPS: i32 = 4;
/// Whoever has the objective waits this long beside the exit for the rest of an AI crew.
const EXIT_WAIT_TICKS: i32 = 40;
/// An escort more than this many steps from his slot sprints to it.
const STRAGGLE_STEPS: i32 = 2;

/// The outcome of the last tick's command, according to the base layer and the senses.
#[derive(Clone, Copy)]
pub(crate) struct Feedback<'a> {
    pub before: &'a Body,
    pub after: &'a Body,
    /// The tile that it tried to step onto.
    pub stepped_toward: Option<Pos>,
    /// Whether it is on its way somewhere.
    pub going: bool,
    pub now: u32,
}

/// Gets a unit from place to place. Every behaviour that moves goes through it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Navigator {
    pub route: Option<Route>,
    pub bumps: Bumps,
    pub stuck: StuckDetector,
    pub pacing: OscillationDetector,
    /// The tile for which the unit has queued for longer than `QUEUE_TICKS`.
    queued_for: Option<Pos>,
    /// When an ally last pushed past it.
    gave_way_at: Option<u32>,
    /// Ticks spent waiting for vision cones to clear. Each step onward takes one off.
    pub held_up: u32,
    /// The tick until which the unit prefers long detours to tiles that have been watched.
    pub going_round_until: u32,
}

impl Navigator {
    /// The steps of its route, with the next one last.
    pub fn steps(&self) -> &[Pos] {
        self.route.as_ref().map_or(&[], |route| &route.steps)
    }

    pub fn take_feedback(&mut self, feedback: Feedback) {
        let Feedback { before, after, .. } = feedback;
        let wanted = feedback.stepped_toward.or(self.queued_for);
        self.queued_for = None;
        let moved = before.at != after.at;
        if moved && wanted.is_none() && before.aim.is_none() {
            self.gave_way_at = Some(feedback.now);
        }
        // A patrol steps only on every second tick, so keep the count until the unit moves or has no destination.
        if moved || !feedback.going {
            self.bumps = Bumps::default();
        } else if wanted.is_some() {
            self.bumps.count += 1;
            self.bumps.at = wanted;
        }
        if moved {
            self.pacing.note_move(before.at, after.at, feedback.now);
        }
        self.stuck
            .update(after.at, feedback.going, after.rounds < before.rounds);
    }

    /// Heads for `to`, and is done within `near` steps of it.
    pub fn travel(&mut self, cx: &mut Context, to: Pos, near: i32, mut gait: Gait) -> Progress {
        let context = cx.context;
        let here = context.at();
        if here.steps_to(to) <= near && (near <= 1 || context.walk_to(to) <= near) {
            return Progress::Done;
        }
        if context.kind().is(Trait::Fixture) {
            return Progress::Failed;
        }
        if !context.side.chart.connected(here, to) {
            return self.force_a_way(cx, to);
        }
        // Avoid the enemy's lines of fire on the way to a tactic's station.
        if gait == Gait::Walk && context.me.assignment.station == Some(to) {
            gait = Gait::Skirt;
        }
        let Some(route) = self.route_to(cx, to, gait) else {
            return Progress::Failed;
        };
        let ahead: Vec<Pos> = route.ahead().take(3).collect();
        self.advance(cx, &ahead, to, near, gait)
    }

    /// Returns the current route if it is still valid, and otherwise plans a new one.
    fn route_to(&mut self, cx: &mut Context, to: Pos, gait: Gait) -> Option<&Route> {
        let context = cx.context;
        if let Some(route) = &mut self.route {
            route.catch_up(context.at());
        }
        let planner = RoutePlanner {
            context,
            to,
            gait,
            bumps: self.bumps,
            stuck: &self.stuck,
            going_round: context.side.now < self.going_round_until,
            risk: Default::default(),
        };
        let old = self.route.as_ref();
        let me = context.me.body.id;
        if let Some(kept) = old.filter(|route| planner.approves(route)) {
            cx.trace.note(me, || Reason::Kept {
                choice: Lasting::Route,
                since: kept.planned_at,
                because: if context.side.is_turn_to_replan(context.me.tie_breaker) {
                    "it still leads there, and is still clear"
                } else {
                    "in an army, he waits his turn to think again"
                },
            });
        } else if cx.trace.follows(me) {
            let mut searched = Vec::new();
            let route = planner.plan(old, |at| searched.push(at))?;
            let steps = route.ahead().collect();
            cx.trace.note(me, || Reason::Path { steps, searched });
            self.route = Some(route);
        } else {
            self.route = Some(planner.plan(old, |_| {})?);
        }
        self.route.as_ref()
    }

    /// Takes the first of the steps `ahead`, unless it is better to wait.
    fn advance(
        &mut self,
        cx: &mut Context,
        ahead: &[Pos],
        to: Pos,
        near: i32,
        gait: Gait,
    ) -> Progress {
        let context = cx.context;
        let wait = Progress::Doing(Motion::WaitFor(to));
        let Some(&next) = ahead.first() else {
            return Progress::Failed;
        };
        let Some(first) = context.at().dir_to(next) else {
            return Progress::Failed;
        };
        if stops_at_a_beam(context, next) {
            return Progress::Failed;
        }
        if ahead
            .iter()
            .take(2)
            .any(|&at| would_strand_the_crew(context, at))
        {
            return Progress::STAND;
        }
        if context.danger(next) > context.danger(context.at()) {
            return wait;
        }
        if context.lane_cost(next) > 0 && self.stuck.ticks < LANE_TICKS {
            return match sprint_across_lane(context, ahead) {
                Some(dash) => self.dash(context.at(), Some(dash)),
                None => wait,
            };
        }
        if let Some(ally) = context.team.occupant(next)
            && self.queues_behind(context, ally)
        {
            let too_long = context.me.clocks.moved_at + QUEUE_TICKS < context.side.now;
            self.queued_for = too_long.then_some(next);
            return wait;
        }
        if gait == Gait::Sneak && self.waits_for_cone_to_pass(context, ahead) {
            self.held_up += 1;
            return wait;
        }
        if self.bumps.at == Some(next) && cx.random.percent(COLLISION_WAIT_PERCENT) {
            return wait;
        }
        self.held_up = self.held_up.saturating_sub(1);

        let left_behind = gait == Gait::KeepUp && context.at().steps_to(to) > STRAGGLE_STEPS;
        let pace = if left_behind { Gait::Run } else { gait };
        let is_free = |at: Pos| {
            at.steps_to(to) >= near
                && context.danger(at) == 0
                && context.lane_damage(at) == 0
                && context.team.occupant(at).is_none()
        };
        let then = match ahead.get(1) {
            Some(&second) if runs(context, pace) && is_free(second) => next.dir_to(second),
            _ => None,
        };
        Progress::Doing(Motion::Go(Stride {
            first,
            then,
            ahead: ahead[ahead.len() - 1],
            bound_for: Some(to),
            hurried: self.stuck.way_out.is_some() || gait == Gait::KeepUp,
        }))
    }

    /// Whether to wait behind an ally instead of stepping into him, which would swap their places. Only a unit with a
    /// job swaps with the leader. No unit swaps with an ally who is about to move on, or just after being displaced
    /// itself, because two units could then swap forever.
    fn queues_behind(&self, context: UnitContext, ally: &Body) -> bool {
        let UnitContext { side, team, .. } = context;
        if team.is_leaving(ally) {
            return false;
        }
        let his_next = team.next_step(ally);
        let between_steps = side.duty == Duty::Sentry
            && ally.alert.is_at_ease()
            && his_next != ally.at
            && his_next != context.at();
        let escorts_him = context
            .me
            .assignment
            .slot
            .is_some_and(|slot| slot.leader == ally.id);
        let defers_to_him = (side.is_leader(ally.id) || escorts_him) && context.me.job().is_none();
        defers_to_him || self.just_yielded(side.now) || between_steps && self.bumps.count < 2
    }

    fn just_yielded(&self, now: u32) -> bool {
        self.gave_way_at
            .is_some_and(|tick| now < tick + YIELD_TICKS)
    }

    /// Whether to let a cone pass before taking the steps `ahead`. A follower always does.
    fn waits_for_cone_to_pass(&self, context: UnitContext, ahead: &[Pos]) -> bool {
        let risk = RiskMap::new(context);
        let held_up = if context.leads() { self.held_up } else { 0 };
        let here = risk.at(context.at());
        let mut next = risk.at(ahead[0]);
        // Standing in a doorway opens the door and lets guards see through, so enter only if the far side is clear too.
        if context.side.chart.tile(ahead[0]).is_door()
            && let Some(&far_side) = ahead.get(1)
        {
            next = next.max(risk.at(far_side));
        }
        match next {
            Risk::Watched => here != Risk::Watched && held_up < CROSS_CONE_AFTER_TICKS,
            Risk::Soon => here < Risk::Soon && held_up < PATIENCE,
            Risk::Dark | Risk::Lit | Risk::Swept => false,
        }
    }

    /// Handles a destination with no path: opens a known wedged or locked door, or else moves as close as possible.
    fn force_a_way(&mut self, cx: &mut Context, to: Pos) -> Progress {
        if let Some((door, stand)) = door_in_the_way(cx.context, to) {
            if cx.context.side.goals.security.drilling == Some(door)
                && cx.context.walk_to(stand) <= DRILL_STEPS
            {
                return Progress::STAND;
            }
            let progress = self.travel(cx, stand, 0, Gait::Walk);
            return progress.then(|| Progress::act(Action::Operate(door)));
        }
        match cx.context.side.chart.reachable_near(to, cx.context.at()) {
            Some(nearest) => self.travel(cx, nearest, 0, Gait::Walk),
            None => Progress::Failed,
        }
    }

    /// Leaves the spot where the unit is stuck by the safest tiles, and avoids that spot for a while so that the next
    /// path differs. Fails if enemies or fire block every exit.
    pub fn detour(&mut self, cx: &mut Context) -> Progress {
        const COMMITMENT: i32 = 100;
        let ways = self.ways_from_here(cx.context).into_iter();
        let ways_out = ways.filter(|way| way.to.steps_to(self.stuck.at) > STUCK_STEPS);
        // Keep the chosen exit until it is blocked, or two units that mirror each other would dither forever.
        let cost = |way: &Way| {
            let kept = self.stuck.way_out == Some(way.to) && self.bumps.at != Some(way.first);
            if kept {
                way.cost - COMMITMENT
            } else {
                way.cost
            }
        };
        let Some(way) = ways_out.min_by_key(cost) else {
            return Progress::Failed;
        };
        self.stuck.break_out(way.to, cx.context.side.now);
        self.route = None;
        self.advance(cx, &[way.first], way.to, 0, Gait::Walk)
    }

    /// Returns the cheapest way to each nearby tile. A tile's cost is its own plus that of its cheapest neighbour.
    fn ways_from_here(&self, context: UnitContext) -> Vec<Way> {
        let risk = (context.side.duty == Duty::Intruder).then(|| RiskMap::new(context));
        let mut ways: Vec<Way> = Vec::new();
        let (mut distances, mut first_of_previous_ring) = (Vec::new(), 0);
        for (to, steps) in context.safe_ground(2 * STUCK_STEPS + 3) {
            // The ways are in order of distance, so the neighbours are among those that are one step nearer.
            while distances
                .get(first_of_previous_ring)
                .is_some_and(|&it| it < steps - 1)
            {
                first_of_previous_ring += 1;
            }
            distances.push(steps);
            let neighbours = ways[first_of_previous_ring..]
                .iter()
                .filter(|way| way.to.steps_to(to) == 1);
            let way = match neighbours.min_by_key(|way| way.cost) {
                None => Way {
                    to,
                    first: to,
                    cost: 0,
                },
                Some(before) => Way {
                    to,
                    first: if steps == 1 { to } else { before.first },
                    cost: before.cost + self.detour_cost(context, risk.as_ref(), to),
                },
            };
            ways.push(way);
        }
        ways
    }

    /// The cost of one tile of a detour. `risk` is given for an intruder, who also avoids being seen.
    fn detour_cost(&self, context: UnitContext, risk: Option<&RiskMap>, at: Pos) -> i32 {
        const COST_PER_STEP: i32 = 3;
        const COST_PER_LINE_OF_FIRE: i32 = 20;
        let mut toll = COST_PER_STEP + COST_PER_LINE_OF_FIRE * context.exposure(at) as i32;
        if let Some(risk) = risk {
            toll += risk.at(at).toll() as i32;
        }
        // The longer the unit has been stuck, the less it expects others to make way.
        if context.team.taken(at) {
            toll += 2 * self.stuck.ticks as i32;
        }
        if self.bumps.at == Some(at) {
            toll += 4 * self.stuck.ticks as i32;
        }
        toll
    }

    /// Prevents oscillation by overriding the step that the trees chose, and traces the reason. Unless it is
    /// threatened, a unit that was pushed back waits, and a unit that has been oscillating between two tiles commits to
    /// one of its two goals.
    pub fn prevent_oscillation(&mut self, cx: &mut Context, stride: Stride) -> Motion {
        let context = cx.context;
        let here = context.at();
        let now = context.side.now;
        let is_sneaking = context.side.duty == Duty::Intruder && !context.me.is_hostile();
        let is_dodging_cones =
            is_sneaking && context.is_watched(here) && !self.pacing.is_oscillating();
        let is_threatened =
            context.aimers().next().is_some() || context.danger(here) > 0 || is_dodging_cones;
        // A unit that was pushed back off a tile lets the others through before it tries that tile again.
        let was_pushed_back =
            self.just_yielded(now) && self.pacing.turned_back_at() == self.gave_way_at;
        if was_pushed_back && self.pacing.is_back(here.step(stride.first)) && !is_threatened {
            because(cx, "he was pushed back, and lets the others through");
            return Motion::Stand;
        }
        let goal = stride.bound_for.unwrap_or(stride.ahead);
        let Some(to) = self.pacing.resolution(now).filter(|_| !is_threatened) else {
            self.pacing.note_step(here.step(stride.first), goal, now);
            return Motion::Go(stride);
        };
        let gait = if is_sneaking { Gait::Sneak } else { Gait::Walk };
        let has_paused = context.me.is_hostile() && now > context.me.clocks.moved_at + PAUSE_TICKS;
        let pacing = self.pacing;
        let may_step = |dir| has_paused || !pacing.is_back(here.step(dir));
        let motion = match self.travel(cx, to, 0, gait) {
            Progress::Doing(Motion::Go(own)) if may_step(own.first) => Motion::Go(own),
            // He has reached the goal that he kept to, so he is free to take the next.
            Progress::Done if may_step(stride.first) => Motion::Go(stride),
            Progress::Done => Motion::WaitFor(goal),
            // Waiting keeps his heading on show, so that the arena counts a long wait as a stall.
            _ => Motion::WaitFor(to),
        };
        if motion != Motion::Go(stride) {
            because(cx, "he was pacing to and fro, and keeps to one goal");
        }
        motion
    }

    /// Turns a `Dash` into a motion, without using a route. Fails if `dash` is `None`.
    pub fn dash(&self, from: Pos, dash: Option<Dash>) -> Progress {
        let Some(dash) = dash else {
            return Progress::Failed;
        };
        let Some(first) = from.dir_to(dash.first) else {
            return Progress::Failed;
        };
        Progress::Doing(Motion::Go(Stride {
            first,
            then: dash.second.and_then(|second| dash.first.dir_to(second)),
            ahead: dash.end(),
            bound_for: None,
            hurried: self.stuck.way_out.is_some(),
        }))
    }
}

fn because(cx: &mut Context, why: &str) {
    cx.trace
        .note(cx.context.me.body.id, || Reason::Because(why.into()));
}

/// A path to a nearby tile, represented by its first step and its total cost.
struct Way {
    to: Pos,
    first: Pos,
    cost: i32,
}

/// Returns a sprint across a narrow lane of suppressing fire. This is safe because only a move's start and end are hit.
fn sprint_across_lane(context: UnitContext, ahead: &[Pos]) -> Option<Dash> {
    let &[first, second, ..] = ahead else {
        return None;
    };
    let is_open = context.vacant(first) && context.vacant(second);
    let is_safe = context.lane_cost(second) == 0 && context.danger(second) == 0;
    (is_open && is_safe && context.sprints() > 0).then_some(Dash {
        first,
        second: Some(second),
    })
}

/// Whether the unit must stop before a live beam. An unseen crew that is steered by the player always stops, and one
/// with a planner stops unless the plan is to cross.
fn stops_at_a_beam(context: UnitContext, next: Pos) -> bool {
    let UnitContext { me, side, .. } = context;
    let takes_care = side.steered
        || side.doctrine.uses(System::Planning) && !side.board.notes.heist.will_cross_beams();
    side.is_a_live_beam(next) && !me.is_hostile() && takes_care
}

/// Whether stepping onto `at` would end the mission while another operative is still on her way. Under fire, an AI crew
/// leaves regardless.
fn would_strand_the_crew(context: UnitContext, at: Pos) -> bool {
    let UnitContext { me, side, team } = context;
    if side.goals.bearer != Some(me.body.id)
        || !side.briefing.exits.contains(&at)
        || !context.kind().can_fight()
    {
        return false;
    }
    let reach = side.rules.upgraded(
        &side.briefing.upgrades,
        Stat::ExitReach,
        side.rules.numbers.body.exit_reach,
    );
    let is_behind = |it: &Body| {
        it.standing()
            && side.rules.kind(it.kind).can_fight()
            && side.chart.estimate(it.at, at) > reach
    };
    let has_time = context.exposure(context.at()) == 0
        && side.ticks_since(me.clocks.moved_at) < EXIT_WAIT_TICKS
        && side.goals.ticks_left > 3;
    (side.steered || has_time) && team.everyone().any(is_behind)
}

/// Whether to sprint. All units except guards keep one sprint in reserve for ducking.
fn runs(context: UnitContext, gait: Gait) -> bool {
    let UnitContext { me, side, .. } = context;
    let kept_back = if side.duty == Duty::Sentry { 0 } else { 1 };
    let spare_breath = side.sprints_left(&me.body, side.now) > kept_back;
    me.is_hostile()
        && (matches!(gait, Gait::Run | Gait::Skirt) && spare_breath
            || context.kind().is(Trait::Fleet))
}
