//! Planning: seeing an action for each operative, and changing any of them, before the tick is played.

use crate::protocol::{Action, UnitId};

/// Whether the player is planning, and what he has chosen. Anyone with no choice made does what his mind proposes.
#[derive(Default)]
pub(super) struct Plan {
    pub is_on: bool,
    /// Whether a planned tick has been played, so that planning needs no more introducing.
    pub has_been_used: bool,
    /// Set by turning it off during a fight, so that it stays off until the next.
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

    /// Notes an operative's action, in place of any that he chose before.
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

    /// Planning comes on by itself for a fight, and goes off when that is over.
    pub fn begin_tick(&mut self, in_a_fight: bool) {
        self.is_declined = self.is_declined && in_a_fight;
        self.is_on = in_a_fight && !self.is_declined;
        self.clear();
    }
}
