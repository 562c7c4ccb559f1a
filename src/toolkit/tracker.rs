//! Chooses which enemy a unit chases.
//!
//! The tracker locks onto the nearest enemy in range, and keeps the lock for a while after contact is lost. That makes a
//! guard easier to attract than to shake off, and stops him from flickering between two targets.
//!
//! ```
//! use hushfire::toolkit::Pos;
//! use hushfire::toolkit::memory::{Contact, Memory};
//! use hushfire::toolkit::tracker::{Change, Settings, Tracker};
//!
//! let (guard, settings) = (Pos::new(0, 0), Settings::default());
//! let (mut tracker, mut memory) = (Tracker::default(), Memory::default());
//! memory.record(Contact::new(("thief", Pos::new(5, 0)), 1));
//! assert_eq!(tracker.update(guard, &memory, 1, &settings), Some(Change::Locked("thief")));
//!
//! // He is out of sight now, but the guard still makes for where he was.
//! assert_eq!(tracker.update(guard, &memory, 6, &settings), None);
//! assert_eq!(tracker.target(&memory).unwrap().seen.1, Pos::new(5, 0));
//! assert_eq!(tracker.update(guard, &memory, 30, &settings), Some(Change::TimedOut("thief")));
//! ```

use super::Pos;
use super::memory::{Contact, Memory, Observation};
use serde::{Deserialize, Serialize};

/// How a tracker chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// An enemy farther off than this many tiles is not locked onto.
    pub range: i32,
    /// The ticks for which a lock outlasts contact.
    pub hold_ticks: u32,
    /// Another enemy must be this many tiles nearer to take the lock.
    pub loyalty: i32,
    /// An enemy who is behind something counts as this many tiles farther off.
    pub blocked_penalty: i32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            range: 12,
            hold_ticks: 12,
            loyalty: 3,
            blocked_penalty: 2,
        }
    }
}

/// What happened to a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change<Id> {
    /// This enemy has the lowest [score](Tracker::score), and is the new target.
    Locked(Id),
    /// There has been no contact with the target for too long.
    TimedOut(Id),
    /// The target is no longer in memory.
    Forgotten(Id),
}

/// One unit's lock on a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracker<Id> {
    /// The target, and the tick at which the lock lapses.
    pub lock: Option<(Id, u32)>,
}

impl<Id> Default for Tracker<Id> {
    fn default() -> Self {
        Self { lock: None }
    }
}

impl<Id: Copy + Eq> Tracker<Id> {
    /// What is remembered of the target.
    pub fn target<'a, T: Observation<Id = Id>>(
        &self,
        memory: &'a Memory<T>,
    ) -> Option<&'a Contact<T>> {
        memory.get(self.lock?.0)
    }

    /// Whether a unit is the target.
    pub fn is_locked_on(&self, unit: Id) -> bool {
        self.lock.is_some_and(|(target, _)| target == unit)
    }

    /// Call this on every tick, after the memory's review. `at` is where the tracking unit stands.
    pub fn update<T: Observation<Id = Id>>(
        &mut self,
        at: Pos,
        memory: &Memory<T>,
        now: u32,
        settings: &Settings,
    ) -> Option<Change<Id>> {
        let in_contact = memory
            .iter()
            .filter(|it| it.current(now) && at.within(it.seen.position(), settings.range));
        if let Some(best) = in_contact.min_by_key(|it| self.score(at, it, settings)) {
            let id = best.seen.id();
            let is_new = !self.is_locked_on(id);
            self.lock = Some((id, now + settings.hold_ticks));
            return is_new.then_some(Change::Locked(id));
        }
        let (target, until) = self.lock?;
        let change = match memory.get(target) {
            None => Change::Forgotten(target),
            Some(_) if now >= until => Change::TimedOut(target),
            Some(_) => return None,
        };
        self.lock = None;
        Some(change)
    }

    /// An enemy's distance, adjusted by the settings. The lowest score gets the lock.
    pub fn score<T: Observation<Id = Id>>(
        &self,
        at: Pos,
        it: &Contact<T>,
        settings: &Settings,
    ) -> i32 {
        let penalty = if it.clear {
            0
        } else {
            settings.blocked_penalty
        };
        let loyalty = if self.is_locked_on(it.seen.id()) {
            settings.loyalty
        } else {
            0
        };
        at.distance(it.seen.position()) + penalty - loyalty
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_enemy_takes_the_lock_only_when_he_is_much_nearer() {
        let (mut tracker, mut memory) = (Tracker::default(), Memory::default());
        let mut see = |now, distance_of_b| {
            memory.record(Contact::new(('a', Pos::new(8, 0)), now));
            memory.record(Contact::new(('b', Pos::new(0, distance_of_b)), now));
            tracker.update(Pos::default(), &memory, now, &Settings::default())
        };
        assert_eq!(
            [see(1, 9), see(2, 6), see(3, 4)],
            [Some(Change::Locked('a')), None, Some(Change::Locked('b'))]
        );
        memory.clear();
        assert_eq!(
            tracker.update(Pos::default(), &memory, 4, &Settings::default()),
            Some(Change::Forgotten('b'))
        );
    }
}
