//! The checks that every generated mission passes.

use crate::content::Map;
use crate::content::map::Placement;
use crate::grid::{Facing, Grid, Pos, PosSet};
use crate::protocol::{Alert, Side, Zone};
use crate::rules::Rules;
use crate::toolkit::pathfinding::Query;

/// Two routes may share this many steps at either end.
const SHARED_STEPS: i32 = 4;
/// What the second route pays for each tile of the first, so that it takes any other way.
const SHARED_TILE_COST: u32 = 120;

pub(crate) fn is_valid(map: &Map, rules: &Rules) -> bool {
    let Some(start) = map.starts(Side::Blue).next() else {
        return false;
    };
    let open = map.site.without_locks(&map.grid);
    let is_all_joined = || {
        map.site.rooms.is_empty()
            || open
                .positions()
                .all(|at| !open.walkable(at) || open.connected(start, at))
    };
    map.sites()
        .chain(map.exits.iter().copied())
        .all(|at| open.connected(start, at))
        && !anyone_seen(map, rules)
        && map
            .sites()
            .all(|site| has_two_routes(&open, start, last_fork(map, site)))
        && is_all_joined()
}

/// A vault has one door, so the two routes need lead only to that.
fn last_fork(map: &Map, site: Pos) -> Pos {
    let is_its_door = |lock: &Pos| {
        lock.neighbours()
            .iter()
            .any(|&at| map.site.zone_at(at) == Zone::Core)
    };
    map.site.locks().find(is_its_door).unwrap_or(site)
}

/// Whether any guard or civilian could see an operative at the start, whichever way he faced.
fn anyone_seen(map: &Map, rules: &Rules) -> bool {
    map.units
        .iter()
        .filter(|unit| unit.side != Side::Blue)
        .any(|unit| {
            map.starts(Side::Blue)
                .any(|at| could_see(map, rules, unit, at))
        })
}

fn could_see(map: &Map, rules: &Rules, unit: &Placement, at: Pos) -> bool {
    let kind = rules.kind((*unit.kind).into());
    let facing = Facing::toward(unit.at, at).unwrap_or_default();
    kind.can_see(&map.grid, unit.at, facing, Alert::Hostile, at)
}

/// Whether a second route exists that shares no tile with the shortest, away from the two ends.
fn has_two_routes(grid: &Grid, from: Pos, to: Pos) -> bool {
    let Some(shortest) = grid.path(from, to) else {
        return false;
    };
    let middle: PosSet = shortest
        .into_iter()
        .filter(|at| at.steps_to(from).min(at.steps_to(to)) > SHARED_STEPS)
        .collect();
    let second = grid.search(
        Query {
            from,
            to,
            extra: |at| {
                if middle.contains(&at) {
                    SHARED_TILE_COST
                } else {
                    0
                }
            },
            bias: 0,
        },
        |_| {},
    );
    second.is_some_and(|path| path.iter().all(|at| !middle.contains(at)))
}
