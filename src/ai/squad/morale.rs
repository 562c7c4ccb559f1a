//! Morale: a side-wide fuzzy value that determines whether the side attacks, defends or withdraws.

use crate::ai::knowledge::plan::Appraisal;
use crate::ai::script::Posture;
use crate::protocol::Nerve;
use crate::toolkit::fuzzy::{Truth, infer};

pub(super) const FULL_MORALE: i32 = 100;
// The morale thresholds for entering and leaving each posture.
const WITHDRAW_BELOW: i32 = 25;
const RALLY_ABOVE: i32 = 40;
const DEFEND_BELOW: i32 = 55;
const ATTACK_ABOVE: i32 = 70;

/// Computes morale from 0 to 100. `quiet_ticks` is the number of ticks since anyone was hurt.
pub(super) fn morale(appraisal: &Appraisal, quiet_ticks: i32) -> i32 {
    // Until a guard is in the fight, as when only a camera has seen the crew, there are no odds to be daunted by.
    if appraisal.fighting == 0 {
        return FULL_MORALE;
    }
    let bloodied = Truth::ramp(appraisal.losses, 25, 50);
    let outmatched = Truth::ramp(appraisal.odds, 70, 30);
    let worn = Truth::ramp(appraisal.strength, 70, 40);
    let rested = Truth::ramp(quiet_ticks, 10, 25);
    let shocked = bloodied & !rested;
    let daunted = outmatched & !shocked & !rested;
    infer(&[
        (shocked, 0),
        (daunted & worn, 20),
        (daunted & !worn, 45),
        (!shocked & !daunted, FULL_MORALE),
    ])
}

/// Returns the next posture. The morale thresholds have hysteresis, so that the posture does not flicker.
pub(super) fn next_posture(present: Posture, appraisal: &Appraisal) -> Posture {
    if appraisal.roused == 0 {
        return Posture::Guard;
    }
    if appraisal.enemies == 0 {
        return Posture::Search;
    }
    let morale = appraisal.morale;
    match present {
        _ if morale < WITHDRAW_BELOW => Posture::Withdraw,
        Posture::Withdraw if morale < RALLY_ABOVE => Posture::Withdraw,
        Posture::Defend | Posture::Withdraw if morale < ATTACK_ABOVE => Posture::Defend,
        _ if morale < DEFEND_BELOW => Posture::Defend,
        _ => Posture::Attack,
    }
}

/// Maps a posture to the morale level that is shown to observers.
pub(super) fn nerve(posture: Posture) -> Nerve {
    match posture {
        Posture::Guard | Posture::Search | Posture::Attack => Nerve::Steady,
        Posture::Defend => Nerve::Shaken,
        Posture::Withdraw => Nerve::Broken,
    }
}

#[cfg(test)]
mod tests {
    use crate::ai::knowledge::plan::Appraisal;
    use crate::ai::squad::morale::{DEFEND_BELOW, FULL_MORALE, morale};

    #[test]
    fn bad_odds_daunt_a_side_only_once_one_of_its_units_is_in_the_fight() {
        let outnumbered = |fighting| Appraisal {
            fighting,
            enemies: 3,
            odds: 30 * fighting,
            strength: 100 * fighting,
            ..Appraisal::default()
        };
        assert_eq!(morale(&outnumbered(0), 0), FULL_MORALE);
        assert!(morale(&outnumbered(1), 0) < DEFEND_BELOW);
    }
}
