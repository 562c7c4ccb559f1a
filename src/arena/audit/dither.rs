//! Detects dithering: a unit oscillating between two tiles for no visible reason.

use crate::grid::Pos;
use crate::protocol::{Event, UnitId};
use std::collections::BTreeMap;

/// This many consecutive moves between the same two tiles count as dithering.
const MOVES: u32 = 6;
/// Moves separated by more than this many ticks are not consecutive.
const PAUSE_TICKS: u32 = 4;

#[derive(Clone, Copy, Debug)]
struct Walker {
    at: Pos,
    left: Pos,
    moved_at: u32,
    /// The moves so far between `at` and `left`.
    moves: u32,
}

/// Tracks every unit's recent moves.
#[derive(Clone, Debug, Default)]
pub(super) struct DitherWatch(BTreeMap<UnitId, Walker>);

impl DitherWatch {
    /// Returns the unit that this event shows to be dithering. Each episode is reported once.
    pub fn note(&mut self, tick: u32, event: &Event) -> Option<UnitId> {
        match *event {
            Event::Spawn { unit, at, .. } => {
                let walker = Walker {
                    at,
                    left: at,
                    moved_at: tick,
                    moves: 0,
                };
                self.0.insert(unit, walker);
            }
            // Stepping out to shoot, or stepping back when aimed at, is not dithering.
            Event::Aim { unit, target, .. } | Event::Attack { unit, target, .. } => {
                self.0.get_mut(&unit)?.moves = 0;
                self.0.get_mut(&target)?.moves = 0;
            }
            Event::Pinned { unit, pinned: true } => self.0.get_mut(&unit)?.moves = 0,
            Event::Move { unit, at } => {
                let walker = self.0.get_mut(&unit)?;
                let goes_on = at == walker.left && tick <= walker.moved_at + PAUSE_TICKS;
                *walker = Walker {
                    at,
                    left: walker.at,
                    moved_at: tick,
                    moves: if goes_on { walker.moves + 1 } else { 1 },
                };
                return (walker.moves == MOVES).then_some(unit);
            }
            _ => {}
        }
        None
    }
}
