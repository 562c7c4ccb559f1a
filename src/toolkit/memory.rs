//! Short-term memory of other units.
//!
//! A [`Contact`] is a copy of what was perceived, never a reference to the live unit. So a guard runs to where you were,
//! and not to where you are.
//!
//! ```
//! use hushfire::toolkit::Pos;
//! use hushfire::toolkit::memory::{Contact, Limits, Memory};
//!
//! // An observation can be your own type. A pair of an id and a position is one already.
//! let mut memory = Memory::default();
//! memory.record(Contact::new(("thief", Pos::new(5, 0)), 10));
//!
//! // Two ticks later the guard has a clear view of that tile, and nobody is on it.
//! memory.review(Pos::new(0, 0), 12, &Limits::default(), |_| true, |_| true);
//! let thief = memory.get("thief").unwrap();
//! assert_eq!((thief.seen.1, thief.age(12), thief.lost), (Pos::new(5, 0), 2, true));
//! ```

use super::Pos;
use serde::{Deserialize, Serialize};
use std::ops::{Deref, DerefMut};
use strum::{Display, IntoStaticStr, VariantArray};

/// What can be perceived of a unit at one moment. Add whatever your guards may know, such as its health.
pub trait Observation {
    /// What tells one unit from another.
    type Id: Copy + Eq;

    /// Which unit it was.
    fn id(&self) -> Self::Id;

    /// Where it was.
    fn position(&self) -> Pos;
}

impl<Id: Copy + Eq> Observation for (Id, Pos) {
    type Id = Id;

    fn id(&self) -> Id {
        self.0
    }

    fn position(&self) -> Pos {
        self.1
    }
}

/// How a unit came to know of a contact.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
pub enum Source {
    /// With its own eyes.
    #[serde(rename = "seen")]
    #[strum(serialize = "seen")]
    Sight,
    /// From an ally.
    #[serde(rename = "reported")]
    #[strum(serialize = "reported")]
    Report,
}

/// Another unit, as it was last perceived or reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact<T> {
    /// What was perceived.
    pub seen: T,
    /// When it was perceived.
    pub tick: u32,
    /// Whether it was seen or reported.
    pub source: Source,
    /// When it was last seen to change tile.
    pub moved_at: u32,
    /// Whether there is a clear line to its place from the one who remembers it.
    pub clear: bool,
    /// Whether its place has been seen empty since.
    pub lost: bool,
}

impl<T> Contact<T> {
    /// A unit that has just been seen.
    pub fn new(seen: T, tick: u32) -> Self {
        Self {
            seen,
            tick,
            source: Source::Sight,
            moved_at: tick,
            clear: true,
            lost: false,
        }
    }

    /// The ticks since it was perceived.
    pub fn age(&self, now: u32) -> u32 {
        now.saturating_sub(self.tick)
    }

    /// From 100 when fresh to 0 after `span` ticks.
    pub fn confidence(&self, now: u32, span: u32) -> i32 {
        (100 - self.age(now).min(span) * 100 / span.max(1)) as i32
    }

    /// Whether it is fresh enough to aim by. A report is a tick old when it arrives, and still counts.
    pub fn current(&self, now: u32) -> bool {
        !self.lost && self.age(now) <= 1
    }
}

/// How much a unit remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most contacts. The nearest and freshest are kept.
    pub capacity: usize,
    /// The ticks after which a contact is forgotten.
    pub span: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            capacity: 6,
            span: 40,
        }
    }
}

/// One contact for each unit that is remembered. It reads as a slice, with the most pressing first after a review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory<T>(Vec<Contact<T>>);

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for Memory<T> {
    type Target = [Contact<T>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Memory<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T: Observation> Memory<T> {
    /// The contact of one unit.
    pub fn get(&self, id: T::Id) -> Option<&Contact<T>> {
        self.0.iter().find(|contact| contact.seen.id() == id)
    }

    /// Keeps a contact, unless the one already held for that unit is at least as new.
    pub fn record(&mut self, mut contact: Contact<T>) {
        match self
            .0
            .iter_mut()
            .find(|known| known.seen.id() == contact.seen.id())
        {
            Some(known) if known.tick >= contact.tick => {}
            Some(known) => {
                if known.seen.position() == contact.seen.position() {
                    contact.moved_at = contact.moved_at.min(known.moved_at);
                }
                *known = contact;
            }
            None => self.0.push(contact),
        }
    }

    /// Forgets one unit.
    pub fn forget(&mut self, id: T::Id) {
        self.0.retain(|contact| contact.seen.id() != id);
    }

    /// Forgets everyone.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Call this on every tick, after recording. It forgets old contacts, and checks the rest against what the unit at
    /// `at` can see. `has_line` says whether a tile is unobstructed, and `in_view` whether the unit is looking at it.
    pub fn review(
        &mut self,
        at: Pos,
        now: u32,
        limits: &Limits,
        has_line: impl Fn(Pos) -> bool,
        in_view: impl Fn(Pos) -> bool,
    ) {
        self.0.retain(|contact| contact.age(now) < limits.span);
        self.0.sort_by_key(|contact| {
            contact.seen.position().distance(at) as u32 + 2 * contact.age(now)
        });
        self.0.truncate(limits.capacity);
        for contact in &mut self.0 {
            let place = contact.seen.position();
            contact.clear = has_line(place);
            contact.lost |= contact.tick < now && contact.clear && in_view(place);
        }
        // Once the unit has got to an empty place, the memory has nothing more to tell.
        self.0.retain(|contact| {
            !(contact.lost && contact.seen.position().steps_to(at) <= 1 && contact.age(now) > 1)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::testing::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn it_holds_the_newest_word_of_each_unit_within_its_limits(
            reports in prop::collection::vec((0..9u8, any_pos(), 0..50u32), 0..40),
        ) {
            let mut memory = Memory::default();
            for &(id, at, tick) in &reports {
                memory.record(Contact::new((id, at), tick));
            }
            let limits = Limits { capacity: 4, span: 20 };
            memory.review(Pos::default(), 50, &limits, |_| false, |_| false);
            let newest = |id| reports.iter().filter(|it| it.0 == id).map(|it| it.2).max();
            let fresh = (0..9).filter(|&id| newest(id) > Some(30)).count();
            prop_assert_eq!(memory.len(), fresh.min(limits.capacity));
            for contact in memory.iter() {
                prop_assert_eq!(Some(contact.tick), newest(contact.seen.0));
            }
        }
    }
}
