//! Staying unseen: hiding from cones, following a leader, and creeping up on a guard.

use crate::ai::goal::Gait;
use crate::ai::unit::base::Motion;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::{CROSS_CONE_AFTER_TICKS, Navigator, PATIENCE};
use crate::ai::unit::reasoning::{Dash, Evasion, Risk, RiskMap, UnitContext};
use crate::grid::Pos;
use crate::protocol::Order;

/// A leader who has been delayed for this many ticks stops hiding from cones that are only predicted.
const STOP_HIDING_AFTER_TICKS: u32 = PATIENCE - 4;
/// Each retreat into hiding counts as this many ticks of waiting.
const RETREAT_TICKS: u32 = 2;
/// The search radius for a hiding place, and the maximum number of candidates considered.
const HIDING_STEPS: i32 = 5;
const HIDING_PLACES: usize = 10;
/// A follower who has waited for `PATIENCE` ticks spends this many ticks preferring routes that have not been watched.
const GOING_ROUND_TICKS: u32 = 40;
/// A follower stays put within `CLOSE` steps of the leader, and otherwise picks a tile within `FOLLOWING_STEPS` of the
/// leader.
const CLOSE: i32 = 2;
const FOLLOWING_STEPS: i32 = 4;
const STALKING_STEPS: i32 = 9;

/// Leaves a tile that is, or is about to be, watched. Fails when there is nothing to hide from, or nowhere better.
pub(super) fn hide(navigator: &mut Navigator, cx: &Context) -> Progress {
    let context = cx.context;
    let risk = RiskMap::new(context).at(context.at());
    let endurance = if risk == Risk::Watched {
        CROSS_CONE_AFTER_TICKS
    } else {
        STOP_HIDING_AFTER_TICKS
    };
    let pressing_on = context.leads() && navigator.held_up >= endurance;
    let is_in_a_doorway =
        context.side.chart.tile(context.at()).is_door() && context.me.order == Order::Hold;
    if risk < Risk::Soon && !is_in_a_doorway || pressing_on {
        return Progress::Failed;
    }
    let leader = context.side.leader.filter(|_| !context.leads());
    let onward = leader.map(|leader| leader.at).or(cx.destination);
    let progress = navigator.dash(context.at(), dash_into_hiding(context, risk, onward));
    if progress.is_doing() {
        navigator.held_up += RETREAT_TICKS;
    }
    progress
}

/// Returns the move that best gets the unit out of sight. Ties go to the move that ends nearest to `onward`.
fn dash_into_hiding(context: UnitContext, risk_here: Risk, onward: Option<Pos>) -> Option<Dash> {
    let chart = context.side.chart;
    let risk = RiskMap::new(context);
    let in_a_cone = risk_here == Risk::Watched;
    let open = |at: Pos| context.vacant(at) && (in_a_cone || risk.at(at) != Risk::Watched);
    // A doorway is no hiding place, because the door opens when a unit steps into it.
    let hides_her = |at: Pos| risk.at(at) < Risk::Soon && !chart.tile(at).is_door();
    let ground = chart
        .flood(context.at(), HIDING_STEPS, open)
        .into_iter()
        .map(|(at, _)| at);
    let hiding_places: Vec<Pos> = ground
        .filter(|&at| hides_her(at))
        .take(HIDING_PLACES)
        .collect();

    let watched = |at: Pos| risk.at(at) == Risk::Watched;
    let to_hiding = |from: Pos| {
        hiding_places
            .iter()
            .map(|&at| chart.estimate(from, at))
            .min()
            .unwrap_or(0)
    };
    let cost = |dash: &Dash| {
        let end = dash.end();
        let to_goal = onward.map_or(0, |goal| chart.estimate(end, goal));
        (watched(end), dash.is_sprint(), to_hiding(end), to_goal)
    };
    // Hiding on an exit would end the mission and strand the operatives who are still on their way.
    let leaves = |dash: &Dash| {
        context.side.goals.is_time_to_leave() && context.side.briefing.exits.contains(&dash.end())
    };
    // Allow a sprint when in a cone: it makes noise, but that is better than being seen.
    let best = Evasion(context)
        .dashes(in_a_cone)
        .into_iter()
        .filter(|dash| !leaves(dash))
        .min_by_key(cost)?;
    let gains = (watched(best.end()), to_hiding(best.end())) < (in_a_cone, to_hiding(context.at()));
    gains.then_some(best)
}

/// Follows the leader by the safest tiles. Fails when there is no safe way, so that a script can report it.
pub(super) fn follow(navigator: &mut Navigator, cx: &mut Context) -> Progress {
    let UnitContext { me, side, team } = cx.context;
    let Some(leader) = side.leader else {
        return Progress::Failed;
    };
    let Some(to) = place_near(cx.context, team.destination(&leader)) else {
        return Progress::Done;
    };
    let gait = if me.is_hostile() {
        Gait::Walk
    } else {
        Gait::Sneak
    };
    let progress = navigator.travel(cx, to, 0, gait);
    let Progress::Doing(Motion::WaitFor(_)) = progress else {
        return progress;
    };
    // A player's follower waits where she is, because a long way round would look like wandering off.
    if navigator.held_up >= PATIENCE && !side.steered {
        navigator.held_up = 0;
        navigator.going_round_until = side.now + GOING_ROUND_TICKS;
    }
    Progress::Failed
}

/// Returns a tile for a follower near the leader, out of sight and not in a doorway, or `None` if it need not move.
fn place_near(context: UnitContext, leader: Pos) -> Option<Pos> {
    let chart = context.side.chart;
    let in_the_way = |at: Pos| at == leader || chart.tile(at).is_door();
    if context.walk_to(leader) <= CLOSE && !in_the_way(context.at()) {
        return None;
    }
    let mut near = chart.flood(leader, FOLLOWING_STEPS, |_| true);
    near.retain(|&(at, _)| {
        !in_the_way(at) && !context.team.claimed_by_other(at, context.me.body.id)
    });
    let risk = RiskMap::new(context);
    let mut best = None;
    let mut least_cost = i32::MAX;
    for (at, steps) in near {
        let by_distance = 2 * steps.max(CLOSE) + context.walk_to(at);
        // The risk is slow to compute and can only increase the cost, so skip it when possible.
        if by_distance >= least_cost {
            continue;
        }
        let cost = by_distance + risk.at(at).toll() as i32;
        if cost < least_cost {
            best = Some(at);
            least_cost = cost;
        }
    }
    best
}

/// Gets beside a guard without crossing a cone. Done when there.
pub(super) fn stalk(navigator: &Navigator, context: UnitContext, guard: Pos) -> Progress {
    let unseen = |at: Pos| context.vacant(at) && !context.is_watched(at);
    let ground = context
        .side
        .chart
        .flood(context.at(), STALKING_STEPS, unseen);
    let Some(&(mut at, mut steps)) = ground.iter().find(|(at, _)| at.steps_to(guard) == 1) else {
        return Progress::Failed;
    };
    if steps == 0 {
        return Progress::Done;
    }
    // Trace the flood fill back from the tile beside the guard to the first step.
    let risk = RiskMap::new(context);
    while steps > 1 {
        steps -= 1;
        let before = ground
            .iter()
            .filter(|&&(tile, walk)| walk == steps && tile.steps_to(at) == 1);
        match before.min_by_key(|&&(tile, _)| risk.at(tile)) {
            Some(&(tile, _)) => at = tile,
            None => return Progress::Failed,
        }
    }
    navigator.dash(context.at(), Some(Dash::step(at)))
}
