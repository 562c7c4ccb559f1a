//! What a unit remembers. Contacts are copies of what was perceived, never references to live units, so a guard
//! runs to where you were and not to where you are.

use crate::grid::{Grid, Pos};
use crate::protocol::{Hazard, Sighting, UnitId};
use crate::rules::Kind;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// A unit keeps track of this many enemies at most.
const CAPACITY: usize = 6;
/// The distance to something that is not there.
pub(crate) const FAR: i32 = 99;
/// No line is worked out to a contact farther off than this.
const FARTHEST_LINE: i32 = 16;

/// How a unit came to know of a contact.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Source {
    #[serde(rename = "seen")]
    #[strum(serialize = "seen")]
    Sight,
    #[serde(rename = "reported")]
    #[strum(serialize = "reported")]
    Report,
}

/// An enemy as he was last perceived or reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contact {
    pub seen: Sighting,
    pub tick: u32,
    pub source: Source,
    /// When it was last seen to change tile.
    pub moved_at: u32,
    /// Whether nothing stands between its place and the one who remembers it.
    pub clear: bool,
    /// Whether its place has been seen empty since.
    pub lost: bool,
}

impl Contact {
    pub fn new(seen: Sighting, tick: u32) -> Self {
        Self {
            seen,
            tick,
            source: Source::Sight,
            moved_at: tick,
            clear: true,
            lost: false,
        }
    }

    pub fn age(&self, now: u32) -> u32 {
        now.saturating_sub(self.tick)
    }

    /// From 100 when fresh to 0 after `span` ticks.
    pub fn confidence(&self, now: u32, span: u32) -> i32 {
        (100 - self.age(now).min(span) * 100 / span) as i32
    }

    /// Whether it is fresh enough to aim by. A report is a tick old when it arrives.
    pub fn current(&self, now: u32) -> bool {
        !self.lost && self.age(now) <= 1
    }

    pub fn in_line(&self, from: Pos, shooter: &Kind, now: u32) -> bool {
        self.clear
            && self.current(now)
            && shooter
                .firepower()
                .is_some_and(|firepower| from.within(self.seen.at, firepower.range))
    }
}

/// One unit's short-term memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Memory {
    pub contacts: Vec<Contact>,
    /// Allies seen lying on the floor.
    pub bodies: Vec<Sighting>,
    pub hazards: Vec<Hazard>,
    /// The last noise, and when.
    pub heard: Option<(Pos, i32, u32)>,
}

impl Memory {
    pub fn contact(&self, id: UnitId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.seen.id == id)
    }

    /// Keeps a contact, unless a newer one of the same unit is held.
    pub fn record(&mut self, mut contact: Contact) {
        match self
            .contacts
            .iter_mut()
            .find(|known| known.seen.id == contact.seen.id)
        {
            Some(known) if known.tick >= contact.tick => {}
            Some(known) => {
                if known.seen.at == contact.seen.at {
                    contact.moved_at = contact.moved_at.min(known.moved_at);
                }
                *known = contact;
            }
            None => self.contacts.push(contact),
        }
    }

    pub fn forget(&mut self, id: UnitId) {
        self.contacts.retain(|contact| contact.seen.id != id);
    }

    /// Lets old contacts fade, and checks the rest against what can be seen from `at`.
    pub fn review(
        &mut self,
        at: Pos,
        chart: &Grid,
        now: u32,
        span: u32,
        in_view: impl Fn(Pos) -> bool,
    ) {
        self.hazards.retain(|hazard| hazard.due > now);
        self.contacts.retain(|contact| contact.age(now) < span);
        self.contacts
            .sort_by_key(|contact| contact.seen.at.distance(at) as u32 + 2 * contact.age(now));
        self.contacts.truncate(CAPACITY);
        for contact in &mut self.contacts {
            let place = contact.seen.at;
            let smoke = at.ring(place) > 1 && (chart.cell(at).smoky() || chart.cell(place).smoky());
            contact.clear =
                !smoke && at.within(place, FARTHEST_LINE) && chart.line_clear(at, place);
            contact.lost |= contact.tick < now && contact.clear && in_view(place);
        }
        // Having stood where he was, there is nothing more to learn from the memory.
        self.contacts.retain(|contact| {
            !(contact.lost && contact.seen.at.steps_to(at) <= 1 && contact.age(now) > 1)
        });
    }
}
