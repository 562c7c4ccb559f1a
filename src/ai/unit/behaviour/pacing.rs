//! Detects oscillation between two goals, each of which looks better from the other's tile.

use crate::grid::Pos;
use serde::{Deserialize, Serialize};

/// This many consecutive reversals count as oscillation.
const TURNS: u32 = 3;
/// The ticks for which an oscillating unit commits to one goal. A pause this long also resets the count of reversals.
const RESOLVE_TICKS: u32 = 8;

/// Counts the times that a unit has stepped straight back to the tile that it had just left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OscillationDetector {
    /// The tile that it last left, and when.
    left: Option<(Pos, u32)>,
    turns: u32,
    /// The goal that the unit has committed to, and the tick at which the commitment ends.
    resolved: Option<(Pos, u32)>,
}

impl OscillationDetector {
    pub fn note_move(&mut self, from: Pos, to: Pos, now: u32) {
        let turned_back = self
            .left
            .is_some_and(|(tile, then)| tile == to && now < then + RESOLVE_TICKS);
        self.turns = if turned_back { self.turns + 1 } else { 0 };
        self.left = Some((from, now));
    }

    /// Whether the unit has reversed so often that it should not reverse again even to avoid a vision cone.
    pub fn is_oscillating(&self) -> bool {
        self.turns >= TURNS
    }

    /// The tick of the last move, if that move reversed the previous one.
    pub fn turned_back_at(&self) -> Option<u32> {
        let (_, tick) = self.left?;
        (self.turns > 0).then_some(tick)
    }

    pub fn is_back(&self, next: Pos) -> bool {
        self.left.is_some_and(|(tile, _)| tile == next)
    }

    /// Commits to `goal` if stepping to `next` would count as oscillation.
    pub fn note_step(&mut self, next: Pos, goal: Pos, now: u32) {
        if self.is_back(next) && self.turns + 1 >= TURNS {
            self.resolved = Some((goal, now + 1 + RESOLVE_TICKS));
        }
    }

    pub fn resolution(&self, now: u32) -> Option<Pos> {
        let (goal, until) = self.resolved?;
        (now < until).then_some(goal)
    }
}
