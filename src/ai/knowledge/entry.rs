//! Finds the room that an enemy is in, and the doors by which a squad can enter it.

use crate::grid::{Grid, Pos};
use crate::protocol::{Site, Zone};
use serde::{Deserialize, Serialize};

/// A larger space is treated as open ground.
const MAX_ROOM_TILES: usize = 260;
const MAX_ROOM_STEPS: i32 = 30;
/// A second door is used only if the walk to it is at most this much longer than the walk to the first.
const MAX_DETOUR_STEPS: i32 = 26;
/// Openings that are closer together than this count as one door.
const MIN_DOOR_GAP: i32 = 4;

/// A door or an archway into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Doorway {
    pub at: Pos,
    /// The tile just outside it.
    pub outside: Pos,
}

/// How a squad means to enter a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The room's floor, sorted.
    room: Vec<Pos>,
    pub door: Doorway,
    pub side_door: Option<Doorway>,
}

/// The floor of the room that contains `at`, sorted. Returns `None` out of doors and in a doorway.
pub(crate) fn room_around(chart: &Grid, site: &Site, at: Pos) -> Option<Vec<Pos>> {
    let named = site.room_at(at);
    if chart.tile(at).is_door() || named.is_some_and(|room| room.zone == Zone::Grounds) {
        return None;
    }
    let is_inside =
        |tile: Pos| !chart.tile(tile).is_door() && named.is_none_or(|room| room.contains(tile));
    let mut floor: Vec<Pos> = chart
        .flood(at, MAX_ROOM_STEPS, is_inside)
        .into_iter()
        .map(|(tile, _)| tile)
        .collect();
    floor.sort_unstable();
    (floor.len() <= MAX_ROOM_TILES).then_some(floor)
}

impl Entry {
    /// Plans an entry at the end of `route`, which starts where the squad is. Returns `None` if the route ends on open
    /// ground, or if the squad is in the room already.
    pub fn plan(chart: &Grid, site: &Site, route: &[Pos]) -> Option<Self> {
        let room = room_around(chart, site, *route.last()?)?;
        let is_inside = |at: &Pos| room.binary_search(at).is_ok();
        let threshold = route.iter().position(is_inside)?.checked_sub(1)?;
        let door = Doorway {
            at: route[threshold],
            outside: route[threshold.saturating_sub(1)],
        };

        let around = chart.flood(route[0], threshold as i32 + MAX_DETOUR_STEPS, |at| {
            !is_inside(&at)
        });
        let is_another_door = |at: &Pos| {
            at.steps_to(door.at) >= MIN_DOOR_GAP && at.neighbours().iter().any(is_inside)
        };
        let tiles = || around.iter().map(|&(at, _)| at);
        let side_door = tiles().find(is_another_door).and_then(|at| {
            let outside = tiles().find(|tile| tile.steps_to(at) == 1)?;
            Some(Doorway { at, outside })
        });
        Some(Self {
            room,
            door,
            side_door,
        })
    }

    pub fn contains(&self, at: Pos) -> bool {
        self.room.binary_search(&at).is_ok()
    }
}
