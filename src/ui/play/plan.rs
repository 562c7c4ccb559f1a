//! The actions chosen for the coming tick. In a fight a key only chooses, and Enter plays the tick.

use crate::protocol::{Action, Order, UnitId};

#[derive(Default)]
pub(super) struct Plan {
    pub is_on: bool,
    /// Whether a planned tick has been played. Until then, the screen explains planning.
    pub has_been_used: bool,
    /// Whether the player has switched planning on or off. That choice lasts until a fight starts or ends.
    is_by_choice: bool,
    was_in_a_fight: bool,
    /// The operative whom the others follow. Moving on to the next operative after a choice does not change her.
    pub leader: Option<UnitId>,
    chosen: Vec<(UnitId, Action)>,
    /// The orders that were replaced on this tick, so that the player can take the new ones back.
    pub replaced_orders: Vec<(UnitId, Order)>,
}

impl Plan {
    pub fn chosen(&self) -> &[(UnitId, Action)] {
        &self.chosen
    }

    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty() && self.replaced_orders.is_empty()
    }

    pub fn choice_of(&self, unit: UnitId) -> Option<Action> {
        let choice = self.chosen.iter().find(|&&(chooser, _)| chooser == unit);
        choice.map(|&(_, action)| action)
    }

    pub fn choose(&mut self, unit: UnitId, action: Action) {
        self.forget(unit);
        self.chosen.push((unit, action));
    }

    pub fn forget(&mut self, unit: UnitId) {
        self.chosen.retain(|&(chooser, _)| chooser != unit);
    }

    pub fn clear(&mut self) {
        self.chosen.clear();
        self.replaced_orders.clear();
    }

    pub fn toggle(&mut self) {
        self.is_by_choice = true;
        self.is_on = !self.is_on;
        self.clear();
    }

    pub fn begin_tick(&mut self, in_a_fight: bool) {
        self.is_by_choice &= in_a_fight && self.was_in_a_fight;
        if !self.is_by_choice {
            self.is_on = in_a_fight;
        }
        self.was_in_a_fight = in_a_fight;
        self.clear();
    }
}
