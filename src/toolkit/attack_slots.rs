//! The attacker cap: only so many units of a side may attack at once.
//!
//! A squad in which everyone fires is deadly and dull. With a cap, the rest have time to flank, reload and heal, and the
//! player can read the fight. `roles::deal` gives the slots to the best bidders. You can also take
//! them directly, as for a unit that a person controls.
//!
//! ```
//! use hushfire::toolkit::attack_slots::{AttackSlots, NoFreeSlot};
//!
//! let mut slots = AttackSlots::new(Some(2));
//! assert_eq!(slots.take("Voss"), Ok(()));
//! assert_eq!(slots.take("Pike"), Ok(()));
//! assert_eq!(slots.take("Hale"), Err(NoFreeSlot { holders: 2, usable: 2 }));
//! slots.release("Voss");
//! assert_eq!(slots.take("Hale"), Ok(()));
//! assert_eq!(slots.set_cap(Some(1)), ["Hale"]);
//! ```

use std::fmt;

/// Why a unit was refused a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoFreeSlot {
    /// How many units hold one.
    pub holders: usize,
    /// How many may.
    pub usable: usize,
}

impl fmt::Display for NoFreeSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} of {} usable attack slots are taken",
            self.holders, self.usable
        )
    }
}

impl std::error::Error for NoFreeSlot {}

/// One side's attack slots, and who holds them. There are never more holders than the cap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackSlots<Id> {
    cap: Option<usize>,
    disabled: usize,
    suppressed: usize,
    /// In the order in which they came.
    holders: Vec<Id>,
}

impl<Id: Copy + Eq> AttackSlots<Id> {
    /// Slots that are all free. With no cap, there is one for everyone.
    pub fn new(cap: Option<usize>) -> Self {
        Self {
            cap,
            disabled: 0,
            suppressed: 0,
            holders: Vec::new(),
        }
    }

    /// The most units that may ever hold a slot at once.
    pub fn cap(&self) -> Option<usize> {
        self.cap
    }

    /// Changes the cap. If that leaves too many holders, the latest lose their slots and are returned.
    pub fn set_cap(&mut self, cap: Option<usize>) -> Vec<Id> {
        self.cap = cap;
        self.holders
            .split_off(self.holders.len().min(cap.unwrap_or(usize::MAX)))
    }

    /// Puts slots out of use, as the enemy's reward for pinning or hacking a unit. Suppressed slots are limited so that
    /// one stays usable, and disabled ones are not. Present holders keep theirs.
    pub fn set_out_of_use(&mut self, disabled: usize, suppressed: usize) {
        (self.disabled, self.suppressed) = (disabled, suppressed);
    }

    /// The cap, less the slots that are out of use.
    pub fn usable(&self) -> Option<usize> {
        let working = self.cap?.saturating_sub(self.disabled);
        Some(working.saturating_sub(self.suppressed).max(working.min(1)))
    }

    /// How many more units could take a slot.
    pub fn free(&self) -> usize {
        self.usable()
            .unwrap_or(usize::MAX)
            .saturating_sub(self.holders.len())
    }

    /// Who holds the slots.
    pub fn holders(&self) -> &[Id] {
        &self.holders
    }

    /// Gives a unit a usable slot, unless it has one already.
    pub fn take(&mut self, unit: Id) -> Result<(), NoFreeSlot> {
        self.take_within(self.usable(), unit)
    }

    /// As [`take`](Self::take), for a unit that has already announced its attack. A slot that has gone out of use since
    /// then will do.
    pub fn take_for_announced_attack(&mut self, unit: Id) -> Result<(), NoFreeSlot> {
        self.take_within(self.cap, unit)
    }

    fn take_within(&mut self, limit: Option<usize>, unit: Id) -> Result<(), NoFreeSlot> {
        if self.holders.contains(&unit) {
            return Ok(());
        }
        let (holders, usable) = (self.holders.len(), limit.unwrap_or(usize::MAX));
        if holders >= usable {
            return Err(NoFreeSlot { holders, usable });
        }
        self.holders.push(unit);
        Ok(())
    }

    /// Frees a unit's slot, if it has one.
    pub fn release(&mut self, unit: Id) {
        self.holders.retain(|&holder| holder != unit);
    }

    /// Frees every slot.
    pub fn release_all(&mut self) {
        self.holders.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::testing::seeded;
    use proptest::prelude::*;

    #[test]
    fn suppression_never_takes_the_last_slot_but_disabling_can() {
        let usable = |cap, disabled, suppressed| {
            let mut slots = AttackSlots::<u8>::new(Some(cap));
            slots.set_out_of_use(disabled, suppressed);
            slots.usable().unwrap()
        };
        assert_eq!([3, 2, 1, 0].map(|cap| usable(cap, 0, 1)), [2, 1, 1, 0]);
        assert_eq!([1, 2, 3].map(|disabled| usable(2, disabled, 5)), [1, 0, 0]);
    }

    proptest! {
        #![proptest_config(seeded(300))]
        #[test]
        fn the_cap_holds_after_any_sequence_of_calls(calls in prop::collection::vec((0..5u8, 0..6usize), 0..60)) {
            let mut slots = AttackSlots::new(Some(3));
            for (call, number) in calls {
                match call {
                    0 => {
                        let may = slots.free() > 0 || slots.holders().contains(&number);
                        prop_assert_eq!(slots.take(number).is_ok(), may);
                    }
                    1 => drop(slots.take_for_announced_attack(number)),
                    2 => slots.release(number),
                    3 => drop(slots.set_cap(Some(number))),
                    _ => slots.set_out_of_use(number / 3, number % 3),
                }
                prop_assert!(Some(slots.holders().len()) <= slots.cap());
            }
        }
    }
}
