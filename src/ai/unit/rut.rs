//! Noticing that one is getting nowhere. Every wait and every dance has this as its way out.

use crate::grid::Pos;
use serde::{Deserialize, Serialize};

/// Staying within this many steps of one tile is no progress.
pub(crate) const WIDTH: i32 = 2;
/// Having had nowhere to go for this long is having arrived.
const ARRIVED_TICKS: u32 = 3;
const SHUN_TICKS: u32 = 25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rut {
    pub at: Pos,
    pub ticks: u32,
    idle: u32,
    /// Where it is going, to get out.
    pub way_out: Option<Pos>,
    /// The last rut that it had to climb out of, and until when it keeps away.
    shunned: Option<(Pos, u32)>,
}

impl Rut {
    pub fn update(&mut self, at: Pos, going: bool, attacked: bool) {
        self.idle = if going { 0 } else { self.idle + 1 };
        self.ticks = if attacked { 1 } else { self.ticks + 1 };
        if self.idle >= ARRIVED_TICKS || at.steps_to(self.at) > WIDTH {
            (self.at, self.ticks, self.way_out) = (at, 0, None);
        }
    }

    pub fn shun(&mut self, now: u32) {
        self.shunned = Some((self.at, now + SHUN_TICKS));
    }

    pub fn shuns(&self, at: Pos, now: u32) -> bool {
        self.shunned
            .is_some_and(|(rut, until)| now < until && rut.steps_to(at) <= WIDTH)
    }
}
