//! The tracker: lock onto an enemy in seek range, and hold the lock for a scan period after contact is lost.
//! That makes a guard easier to draw than to shake off, and stops him flickering at the edge of his range.

use crate::ai::knowledge::memory::Memory;
use crate::ai::knowledge::{Contact, SideView};
use crate::grid::Pos;
use crate::protocol::UnitId;
use serde::{Deserialize, Serialize};

/// Another enemy must be this much nearer to take the lock.
const LOYALTY: i32 = 3;
/// An enemy behind something counts as this much farther off.
const OUT_OF_LINE: i32 = 2;

/// Chooses which enemy a unit attends to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tracker {
    /// The target, and the tick at which the lock lapses.
    pub lock: Option<(UnitId, u32)>,
}

impl Tracker {
    pub fn target<'a>(&self, memory: &'a Memory) -> Option<&'a Contact> {
        let (target, _) = self.lock?;
        memory.contact(target)
    }

    pub fn is_locked_on(&self, unit: UnitId) -> bool {
        self.lock.is_some_and(|(target, _)| target == unit)
    }

    pub fn update(&mut self, at: Pos, memory: &Memory, side: &SideView) {
        let numbers = &side.rules.numbers.alert;
        let contacts = memory.contacts.iter();
        let in_contact =
            contacts.filter(|it| it.current(side.now) && at.within(it.seen.at, numbers.seek_range));
        if let Some(nearest) = in_contact.min_by_key(|it| self.remoteness(at, it)) {
            self.lock = Some((nearest.seen.id, side.now + numbers.scan_ticks));
        } else if let Some((target, until)) = self.lock
            && (side.now >= until || memory.contact(target).is_none())
        {
            self.lock = None;
        }
    }

    fn remoteness(&self, at: Pos, it: &Contact) -> i32 {
        let mut remoteness = at.distance(it.seen.at);
        if !it.clear {
            remoteness += OUT_OF_LINE;
        }
        if self.is_locked_on(it.seen.id) {
            remoteness -= LOYALTY;
        }
        remoteness
    }
}
