//! Validation checks that every generated mission must pass.

use crate::content::Map;
use crate::content::map::Placement;
use crate::grid::{Facing, Grid, Pos, PosSet};
use crate::protocol::{Alert, Side, Zone};
use crate::rules::Rules;
use crate::toolkit::pathfinding::Query;

/// Two routes may share this many steps at either end.
const SHARED_STEPS: i32 = 4;
/// The extra path cost of each tile of the first route, which makes the second route avoid it if possible.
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
            .all(|site| has_two_routes(&open, start, route_goal(map, site)))
        && is_all_joined()
}

/// Returns where the two routes to `site` must lead: the vault door if there is one, since it is the only way in.
fn route_goal(map: &Map, site: Pos) -> Pos {
    let is_its_door = |lock: &Pos| {
        lock.neighbours()
            .iter()
            .any(|&at| map.site.zone_at(at) == Zone::Core)
    };
    map.site.locks().find(is_its_door).unwrap_or(site)
}

/// Whether any guard or civilian could see an operative at the start by facing her.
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

/// Whether there is a second route that shares no tiles with the shortest route, except near the two ends.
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
