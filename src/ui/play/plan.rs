//! Planning: seeing an action for each operative, and changing any of them, before the tick is played.

use crate::protocol::{Action, UnitId};

/// Whether planning is on, and the actions that the player has chosen. A unit with no chosen action does what its AI
/// proposes.
#[derive(Default)]
pub(super) struct Plan {
    pub is_on: bool,
    /// Whether a planned tick has been played, after which the introductory hint is no longer shown.
    pub has_been_used: bool,
    /// Set when the player turns planning off during a fight, so that it stays off until the next fight.
    is_declined: bool,
    chosen: Vec<(UnitId, Action)>,
}

impl Plan {
    pub fn chosen(&self) -> &[(UnitId, Action)] {
        &self.chosen
    }

    pub fn choice_of(&self, unit: UnitId) -> Option<Action> {
        let choice = self.chosen.iter().find(|&&(chooser, _)| chooser == unit);
        choice.map(|&(_, action)| action)
    }

    /// Sets an operative's action, replacing any earlier choice.
    pub fn choose(&mut self, unit: UnitId, action: Action) {
        self.chosen.retain(|&(chooser, _)| chooser != unit);
        self.chosen.push((unit, action));
    }

    pub fn clear(&mut self) {
        self.chosen.clear();
    }

    pub fn toggle(&mut self) {
        self.is_declined = self.is_on;
        self.is_on = !self.is_on;
        self.clear();
    }

    /// Clears the chosen actions. Planning turns on automatically during a fight, and off when the fight ends.
    pub fn begin_tick(&mut self, in_a_fight: bool) {
        self.is_declined = self.is_declined && in_a_fight;
        self.is_on = in_a_fight && !self.is_declined;
        self.clear();
    }
}
