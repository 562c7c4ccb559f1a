//! Detects that a unit is making no progress. This is the fallback that ends any deadlock or livelock in movement.

use crate::grid::Pos;
use serde::{Deserialize, Serialize};

/// Staying within this many steps of one tile is no progress.
pub(crate) const STUCK_STEPS: i32 = 2;
/// A unit that has had no destination for this many ticks counts as having arrived.
const ARRIVED_TICKS: u32 = 3;
const SHUN_TICKS: u32 = 25;

/// Counts the ticks that a unit with somewhere to go has stayed near one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StuckDetector {
    pub at: Pos,
    pub ticks: u32,
    idle: u32,
    /// The tile that the unit is moving to in order to get unstuck.
    pub way_out: Option<Pos>,
    /// The last spot where the unit was stuck, and the tick until which it avoids that spot.
    shunned: Option<(Pos, u32)>,
}

impl StuckDetector {
    pub fn update(&mut self, at: Pos, going: bool, attacked: bool) {
        self.idle = if going { 0 } else { self.idle + 1 };
        self.ticks = if attacked { 1 } else { self.ticks + 1 };
        if self.idle >= ARRIVED_TICKS || at.steps_to(self.at) > STUCK_STEPS {
            self.at = at;
            self.ticks = 0;
            self.way_out = None;
        }
    }

    /// Starts moving to `way_out`, and avoids the current spot for `SHUN_TICKS`.
    pub fn break_out(&mut self, way_out: Pos, now: u32) {
        self.way_out = Some(way_out);
        self.shunned = Some((self.at, now + SHUN_TICKS));
    }

    pub fn avoids(&self, at: Pos, now: u32) -> bool {
        self.shunned
            .is_some_and(|(spot, until)| now < until && spot.steps_to(at) <= STUCK_STEPS)
    }
}
