//! What a unit remembers: the toolkit's memory of enemies, and the bodies, grenades and noises that it has noticed.

use crate::grid::{Grid, Pos};
use crate::mechanics::is_line_of_fire;
use crate::protocol::{Hazard, Sighting, UnitId};
use crate::rules::Kind;
use crate::toolkit::memory::{self, Limits, Observation};
use serde::{Deserialize, Serialize};

/// The distance reported for something that is absent or unknown.
pub(crate) const FAR: i32 = 99;
/// The line of fire to a contact is not computed beyond this distance.
const FARTHEST_LINE: i32 = 16;

/// An enemy as he was last perceived or reported.
pub(crate) type Contact = memory::Contact<Sighting>;

impl Observation for Sighting {
    type Id = UnitId;

    fn id(&self) -> UnitId {
        self.id
    }

    fn position(&self) -> Pos {
        self.at
    }
}

impl Contact {
    pub(crate) fn in_line(&self, from: Pos, shooter: &Kind, now: u32) -> bool {
        self.clear
            && self.current(now)
            && shooter
                .firepower()
                .is_some_and(|firepower| from.within(self.seen.at, firepower.range))
    }
}

/// One unit's short-term memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub contacts: memory::Memory<Sighting>,
    /// Allies seen lying on the floor.
    pub bodies: Vec<Sighting>,
    pub hazards: Vec<Hazard>,
    /// The position, loudness and tick of the last noise heard.
    pub heard: Option<(Pos, i32, u32)>,
}

impl Memory {
    /// Expires old contacts, and checks the rest against what is visible from `at`.
    pub fn review(
        &mut self,
        at: Pos,
        chart: &Grid,
        now: u32,
        span: u32,
        in_view: impl Fn(Pos) -> bool,
    ) {
        self.hazards.retain(|hazard| hazard.due > now);
        let has_line =
            |place: Pos| at.within(place, FARTHEST_LINE) && is_line_of_fire(chart, at, place);
        let limits = Limits {
            span,
            ..Limits::default()
        };
        self.contacts.review(at, now, &limits, has_line, in_view);
    }
}
