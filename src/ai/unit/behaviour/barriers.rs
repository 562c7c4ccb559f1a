//! Finds the door that blocks a unit from a destination to which it has no path.

use crate::ai::knowledge::Duty;
use crate::ai::knowledge::reconnaissance::Reconnaissance;
use crate::ai::script::System;
use crate::ai::unit::reasoning::UnitContext;
use crate::grid::{Pos, Tile};
use crate::protocol::Means;

/// A door that the unit can and may open, and where to stand to do it.
pub(super) fn door_in_the_way(context: UnitContext, to: Pos) -> Option<(Pos, Pos)> {
    wedge_in_the_way(context, to).or_else(|| lock_in_the_way(context, to))
}

/// The nearest wedged door with `to` behind it, and where to stand to force it.
fn wedge_in_the_way(context: UnitContext, to: Pos) -> Option<(Pos, Pos)> {
    let chart = context.side.chart;
    let mut ways = Vec::new();
    for &door in &context.side.board.wedges {
        let blocks_path = door == to
            || door
                .neighbours()
                .into_iter()
                .any(|at| chart.connected(at, to));
        if chart.tile(door) != Tile::WedgedDoor || !blocks_path {
            continue;
        }
        for stand in door.neighbours() {
            if chart.connected(context.at(), stand) {
                ways.push((door, stand));
            }
        }
    }
    ways.into_iter()
        .min_by_key(|&(_, stand)| context.walk_to(stand))
}

/// Returns the first locked door on the route to `to`, and where to stand, if the unit may open it. A player's crew
/// never forces a lock on its own, and a crew with a planner leaves forcing to the planner until it has been seen.
fn lock_in_the_way(context: UnitContext, to: Pos) -> Option<(Pos, Pos)> {
    let UnitContext { me, side, .. } = context;
    let site = &side.briefing.site;
    if side.duty != Duty::Intruder || site.locks().next().is_none() {
        return None;
    }
    let route =
        Reconnaissance::new(side, std::slice::from_ref(&me.body)).route(me.body.at, to, |_| 0)?;
    let lock = route
        .into_iter()
        .find(|&at| side.chart.tile(at) == Tile::LockedDoor)?;
    let stand = context
        .place_beside(lock)
        .filter(|&at| side.chart.connected(me.body.at, at))?;
    let may_open_it = match context.profile().moved_to(stand).means_to_open(lock, site) {
        Means::Inside | Means::Card => true,
        Means::Hack | Means::Pry => !side.steered,
        Means::Keys => false,
        Means::Force | Means::Drill => {
            !side.steered
                && context.leads()
                && (me.is_hostile() || !side.doctrine.uses(System::Planning))
        }
    };
    may_open_it.then_some((lock, stand))
}
