//! Works out how many of a side's attack slots are usable. The slots limit how many units may attack at once.

use super::Profile;
use crate::protocol::UnitId;
use crate::toolkit::attack_slots::AttackSlots;

/// Returns a side's attack slots, all empty. `fighters` are its units that are in combat.
///
/// Each scrambled unit disables a slot, and each pinned unit suppresses one. Otherwise another unit would shoot
/// instead, and scrambling or pinning an enemy would gain nothing.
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
