//! Gives each member of a squad his place: in the file as it marches, in the stack outside a door, and at the rally
//! point as it falls back.

use crate::ai::knowledge::entry::Entry;
use crate::ai::knowledge::squad::March;
use crate::ai::knowledge::{SideView, Squad};
use crate::ai::script::Place;
use crate::ai::squad::membership::{index_of, members};
use crate::ai::unit::Mind;
use crate::grid::Pos;
use crate::protocol::UnitId;
use crate::rules::Trait;

/// The file waits for a member who is farther than this from his place.
const SLACK_STEPS: i32 = 3;
/// After waiting this long, the file moves on a tile anyway.
const MAX_WAIT_TICKS: u32 = 2;
/// The route is planned again when the enemy is reported this far from its end.
const REPLAN_STEPS: i32 = 4;
/// On open ground, the file halts this far short of the enemy.
const OPEN_GROUND_STEPS: usize = 9;
const STACK_STEPS: i32 = 6;
const RETREAT_STEPS: i32 = 9;

pub(super) type Places = Vec<(UnitId, Pos)>;

/// A shield leads, the attackers follow, and then come the officer and those who carry the kit.
fn marching_order(squad: &Squad, minds: &[Mind], side: &SideView) -> Vec<UnitId> {
    let mut file: Vec<&Mind> = members(squad, minds).collect();
    file.sort_by_cached_key(|mind| {
        let body = &mind.me.body;
        let kind = side.rules.kind(body.kind);
        (
            !kind.is(Trait::Shield),
            !body.pouch.is_empty(),
            kind.is(Trait::Commands),
            side.chart.estimate(body.at, squad.target),
        )
    });
    file.into_iter().map(|mind| mind.me.body.id).collect()
}

/// The route from `start` to the squad's target, including both.
fn route_from(start: Pos, squad: &Squad, side: &SideView) -> Option<Vec<Pos>> {
    let goal = side.chart.reachable_near(squad.target, start)?;
    Some([vec![start], side.chart.path(start, goal)?].concat())
}

/// Plans an entry for a squad that does not march in file, starting from its foremost member.
pub(super) fn entry_from_here(squad: &Squad, minds: &[Mind], side: &SideView) -> Option<Entry> {
    let places = members(squad, minds).map(|mind| mind.me.body.at);
    let start = places.min_by_key(|&at| side.chart.estimate(at, squad.target))?;
    Entry::plan(
        side.chart,
        &side.briefing.site,
        &route_from(start, squad, side)?,
    )
}

/// Whether the enemy has moved away from where the squad was going to meet him.
pub(super) fn has_target_moved(squad: &Squad) -> bool {
    match (&squad.entry, &squad.march) {
        (Some(entry), _) => !entry.contains(squad.target),
        (None, Some(march)) => march
            .route
            .last()
            .is_some_and(|end| end.steps_to(squad.target) > REPLAN_STEPS),
        (None, None) => false,
    }
}

/// Plans the route, continuing from the head of the file if it is already on the march.
fn plan(squad: &mut Squad, minds: &[Mind], side: &SideView) -> Option<()> {
    squad.entry = None;
    let (mut route, order) = match squad.march.take() {
        Some(march) => (march.route.get(..=march.front)?.to_vec(), march.order),
        None => {
            let order = marching_order(squad, minds, side);
            let point_man =
                members(squad, minds).find(|mind| order.first() == Some(&mind.me.body.id))?;
            (vec![point_man.me.body.at], order)
        }
    };
    let start = route.pop().filter(|&at| {
        side.chart.connected(at, squad.target) || !side.chart.walkable(squad.target)
    })?;
    route.drain(..route.len().saturating_sub(order.len()));
    let ahead = route_from(start, squad, side)?;
    squad.entry = Entry::plan(side.chart, &side.briefing.site, &ahead);
    let steps = match &squad.entry {
        Some(entry) => ahead
            .iter()
            .position(|&at| at == entry.door.outside)?
            .saturating_sub(1),
        None => ahead.len().saturating_sub(OPEN_GROUND_STEPS),
    };
    let front = route.len();
    route.extend(ahead);
    squad.march = Some(March {
        route,
        front,
        halt: front + steps,
        order,
        waited: 0,
    });
    Some(())
}

fn places_in_file(march: &March) -> impl Iterator<Item = (UnitId, Pos)> {
    let tiles = march.route.iter().take(march.front + 1).rev();
    march.order.iter().copied().zip(tiles.copied())
}

/// Moves the file on a tile if everyone is keeping up, and returns each member's place.
pub(super) fn advance(
    squad: &mut Squad,
    minds: &[Mind],
    side: &SideView,
    may_move: bool,
) -> Places {
    if (squad.march.is_none() || has_target_moved(squad)) && plan(squad, minds, side).is_none() {
        // The way is shut, as by a wedge. Each member makes for the target, and forces the door when he reaches it.
        return squad.members.iter().map(|&id| (id, squad.target)).collect();
    }
    let marchers: Vec<&Mind> = squad
        .members
        .iter()
        .filter_map(|&id| Some(&minds[index_of(minds, id)?]))
        .filter(|it| it.me.body.standing())
        .collect();
    let standing: Vec<(UnitId, Pos, Option<Place>)> = marchers
        .iter()
        .map(|it| (it.me.body.id, it.me.body.at, it.behaviour.bound_for()))
        .collect();
    let Some(march) = &mut squad.march else {
        return Vec::new();
    };
    // The file closes up behind those who leave it, and newcomers fall in at the back.
    let in_file = || standing.iter().filter(|it| it.2 != Some(Place::SideDoor));
    march.order.retain(|id| in_file().any(|it| it.0 == *id));
    let newcomers: Vec<UnitId> = in_file()
        .map(|it| it.0)
        .filter(|id| !march.order.contains(id))
        .collect();
    march.order.extend(newcomers);

    // A member who is ahead of his place waits for the file to reach him, and does not walk back against it.
    let goal = march.route[march.route.len() - 1];
    let is_ahead = |at: Pos, place: Pos| {
        at.steps_to(place) > 2 && side.chart.estimate(at, goal) < side.chart.estimate(place, goal)
    };
    let is_straggling = |(id, place): (UnitId, Pos)| {
        let is_behind =
            |at: Pos| side.chart.estimate(at, place) > SLACK_STEPS && !is_ahead(at, place);
        standing.iter().any(|&(it, at, bound_for)| {
            it == id && bound_for == Some(Place::Squad) && is_behind(at)
        })
    };
    let is_anyone_behind = places_in_file(march).any(is_straggling);
    if is_anyone_behind && march.waited < MAX_WAIT_TICKS {
        march.waited += 1;
    } else if may_move {
        // The file runs while every member has the breath for it.
        let can_run =
            |it: &&Mind| it.me.is_hostile() && side.sprints_left(&it.me.body, side.now + 1) > 0;
        let pace = if !is_anyone_behind && marchers.iter().all(can_run) {
            2
        } else {
            1
        };
        march.front = march.halt.min(march.front + pace);
        march.waited = 0;
    }
    let place_of = |&(id, at, _): &(UnitId, Pos, Option<Place>)| {
        places_in_file(march)
            .find(|&(it, place)| it == id && !is_ahead(at, place))
            .unwrap_or((id, at))
    };
    standing.iter().map(place_of).collect()
}

fn share_out(
    squad: &Squad,
    tiles: impl Iterator<Item = Pos>,
    minds: &[Mind],
    side: &SideView,
) -> Places {
    let mut order = marching_order(squad, minds, side);
    if let Some(march) = &squad.march {
        order.sort_by_key(|id| {
            march
                .order
                .iter()
                .position(|it| it == id)
                .unwrap_or(usize::MAX)
        });
    }
    order.into_iter().zip(tiles).collect()
}

/// Places outside the door, out of the enemy's sight. The tile next to the door is left free for the grenadier.
pub(super) fn stack(squad: &Squad, minds: &[Mind], side: &SideView) -> Places {
    let Some(entry) = &squad.entry else {
        return Vec::new();
    };
    let chart = side.chart;
    let outside = chart.flood(entry.door.outside, STACK_STEPS, |at| {
        at != entry.door.at && !entry.contains(at)
    });
    let tiles = outside.into_iter().skip(1).map(|(at, _)| at);
    share_out(
        squad,
        tiles.filter(|&at| !chart.tile(at).is_door() && !chart.line_clear(at, squad.target)),
        minds,
        side,
    )
}

/// Places round a point that is well back from the enemy and out of his sight.
pub(super) fn retreat(squad: &mut Squad, minds: &[Mind], side: &SideView) -> Places {
    let chart = side.chart;
    let target = squad.target;
    if squad.rally_point.is_none() {
        let rearmost = members(squad, minds)
            .map(|mind| mind.me.body.at)
            .max_by_key(|&at| chart.estimate(at, target));
        let behind = rearmost
            .map(|at| chart.flood(at, RETREAT_STEPS, |it| it.steps_to(target) > 2))
            .unwrap_or_default();
        let tiles = behind.into_iter().map(|(at, _)| at);
        squad.rally_point =
            tiles.max_by_key(|&at| (!chart.line_clear(at, target), chart.estimate(at, target)));
    }
    let around = squad
        .rally_point
        .map(|at| chart.flood(at, STACK_STEPS, |_| true))
        .unwrap_or_default();
    let tiles = around
        .into_iter()
        .map(|(at, _)| at)
        .filter(|&at| !chart.tile(at).is_door());
    squad.members.iter().copied().zip(tiles).collect()
}
