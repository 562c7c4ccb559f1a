//! Tile-picking modes, for choosing patrol waypoints, a unit's new position, or a switch's lock.

use super::sheet::Sheet;
use crate::content::map::draft::Stop;
use crate::grid::Pos;
use crate::protocol::Post;

/// What tiles are being picked for. Each variant holds the position of the unit or switch being edited.
#[derive(Clone, Copy)]
pub(super) enum Picking {
    Patrol(Pos),
    Place(Pos),
    Lock(Pos),
}

impl Picking {
    pub fn instruction(self) -> &'static str {
        match self {
            Self::Patrol(_) => {
                "Add the points that he walks between, in order. He goes back to the first."
            }
            Self::Place(_) => "Choose the floor that he is to start on.",
            Self::Lock(_) => "Choose the locked door that this switch opens.",
        }
    }

    /// Applies a picked tile. Returns true if picking is finished.
    pub fn pick(self, at: Pos, sheet: &mut Sheet) -> Result<bool, String> {
        let glyph = sheet.draft().glyph(at);
        match self {
            Self::Patrol(_) if !sheet.map().grid.walkable(at) => {
                Err("He cannot stand there.".into())
            }
            Self::Patrol(unit) => {
                change_stops(unit, sheet, |stops| stops.push((at, None)));
                Ok(false)
            }
            Self::Place(from) if at == from => Ok(true),
            Self::Place(_) if !".,".contains(glyph) => Err("That is not bare floor.".into()),
            Self::Place(from) => {
                let floor = sheet.floor_for(from);
                sheet.change(|draft| draft.move_unit(from, at, floor));
                Ok(true)
            }
            Self::Lock(_) if !sheet.map().site.has_a_lock_at(at) => {
                Err("That is not a locked door.".into())
            }
            Self::Lock(switch) => {
                sheet.change(|draft| draft.join_switch(switch, at));
                Ok(true)
            }
        }
    }
}

fn change_stops(unit: Pos, sheet: &mut Sheet, change: impl FnOnce(&mut Vec<Stop>)) {
    let mut stops = sheet.draft().patrol(unit).unwrap_or_default();
    change(&mut stops);
    sheet.change(|draft| draft.set_patrol(unit, Some(&stops)));
}

/// Returns the index of the waypoint under the cursor, or else of the last one.
fn meant(stops: &[Stop], cursor: Pos) -> Option<usize> {
    stops
        .iter()
        .rposition(|&(at, _)| at == cursor)
        .or(stops.len().checked_sub(1))
}

pub(super) fn remove_stop(unit: Pos, cursor: Pos, sheet: &mut Sheet) {
    change_stops(unit, sheet, |stops| {
        if let Some(index) = meant(stops, cursor) {
            stops.remove(index);
        }
    });
}

pub(super) fn change_wait(unit: Pos, cursor: Pos, by: i32, sheet: &mut Sheet) {
    change_stops(unit, sheet, |stops| {
        if let Some(index) = meant(stops, cursor) {
            let (place, wait) = stops[index];
            let ticks = wait
                .unwrap_or(Post::USUAL_WAIT)
                .saturating_add_signed(by)
                .min(Post::LONGEST_WAIT);
            // A tile has a single wait time, however many times the route visits it.
            for stop in stops.iter_mut().filter(|(at, _)| *at == place) {
                stop.1 = Some(ticks).filter(|&ticks| ticks != Post::USUAL_WAIT);
            }
        }
    });
}
