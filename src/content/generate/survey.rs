//! The checks that every generated mission passes.

use crate::content::Map;
use crate::content::map::Placement;
use crate::grid::{Facing, Pos, PosSet, Query};
use crate::protocol::{Alert, Side};
use crate::rules::Rules;

/// Two routes may share this many steps at either end.
const SHARED_STEPS: i32 = 3;
/// What the second route pays for each tile of the first, so that it takes any other way.
const SHARED_TILE_COST: u32 = 120;

pub(crate) fn is_sound(map: &Map, rules: &Rules) -> bool {
    let Some(start) = map.starts(Side::Blue).next() else {
        return false;
    };
    map.sites()
        .chain(map.exits.iter().copied())
        .all(|at| map.grid.connected(start, at))
        && !anyone_seen(map, rules)
        && map.sites().all(|site| has_two_routes(map, start, site))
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
    kind.makes_out(&map.grid, unit.at, facing, Alert::Hostile, at)
}

/// Whether a second route exists that shares no tile with the shortest, away from the two ends.
fn has_two_routes(map: &Map, from: Pos, to: Pos) -> bool {
    let Some(shortest) = map.grid.path(from, to) else {
        return false;
    };
    let middle: PosSet = shortest
        .into_iter()
        .filter(|at| at.steps_to(from).min(at.steps_to(to)) > SHARED_STEPS)
        .collect();
    let second = map.grid.search(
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
