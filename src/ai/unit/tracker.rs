//! The tracker: lock onto an enemy in seek range, and hold the lock for a scan period after contact is lost.
//! That makes a guard easier to draw than to shake off, and stops him flickering at the edge of his range.

use super::memory::{Contact, Memory};
use crate::ai::squad::View;
use crate::grid::Pos;
use crate::protocol::UnitId;
use serde::{Deserialize, Serialize};

/// Another enemy must be this much nearer to take the lock.
const LOYALTY: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tracker {
    /// The target, and the tick at which the lock lapses.
    pub lock: Option<(UnitId, u32)>,
}

impl Tracker {
    pub fn target<'a>(&self, memory: &'a Memory) -> Option<&'a Contact> {
        memory.contact(self.lock?.0)
    }

    pub fn update(&mut self, at: Pos, memory: &Memory, view: &View) {
        let numbers = &view.rules.numbers.alert;
        let locked = self.lock.map(|(target, _)| target);
        let in_contact = memory
            .contacts
            .iter()
            .filter(|it| it.current(view.now) && at.within(it.seen.at, numbers.seek_range));
        let remoteness = |it: &&Contact| {
            at.distance(it.seen.at) + 2 * i32::from(!it.clear)
                - LOYALTY * i32::from(locked == Some(it.seen.id))
        };
        match in_contact.min_by_key(remoteness) {
            Some(it) => self.lock = Some((it.seen.id, view.now + numbers.scan_ticks)),
            None => {
                self.lock = self
                    .lock
                    .filter(|&(target, until)| view.now < until && memory.contact(target).is_some())
            }
        }
    }
}
