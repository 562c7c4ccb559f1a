//! What pins and scrambling do to a side's attack slots.

use super::Profile;
use crate::protocol::UnitId;
use crate::toolkit::attack_slots::AttackSlots;

/// A side's slots, with nobody in them yet. `fighters` are its units that are in the fight.
///
/// A scrambled unit disables a slot, and a pinned one suppresses one. If another could simply shoot in his place, neither
/// would be worth doing.
pub(crate) fn attack_slots<'a>(
    cap: Option<i32>,
    fighters: impl Iterator<Item = Profile<'a>>,
) -> AttackSlots<UnitId> {
    let (mut scrambled, mut pinned) = (0, 0);
    for unit in fighters {
        if unit.is_scrambled() {
            scrambled += 1;
        } else if unit.pinned {
            pinned += 1;
        }
    }
    let mut slots = AttackSlots::new(cap.map(|cap| cap.max(0) as usize));
    slots.set_out_of_use(scrambled, pinned);
    slots
}
