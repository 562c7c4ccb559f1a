//! Planning: choosing an action for each operative before the tick is played.

use super::mission::Mission;
use crate::protocol::{Action, UnitId};
use crate::ui::board::Board;
use crate::ui::theme::Ink;
use crate::world::World;

/// The actions chosen so far, in the order that they were chosen.
#[derive(Default)]
pub(super) struct Plan {
    actions: Vec<(UnitId, Action)>,
}

impl Plan {
    pub fn actions(&self) -> &[(UnitId, Action)] {
        &self.actions
    }

    /// Who chose first. He is steered again once everyone has chosen.
    pub fn first(&self) -> Option<UnitId> {
        self.actions.first().map(|&(unit, _)| unit)
    }

    pub fn action_of(&self, unit: UnitId) -> Option<Action> {
        let chosen = self.actions.iter().find(|&&(chooser, _)| chooser == unit);
        chosen.map(|&(_, action)| action)
    }

    /// Notes an operative's action, in place of any that he chose before.
    pub fn choose(&mut self, unit: UnitId, action: Action) {
        self.actions.retain(|&(chooser, _)| chooser != unit);
        self.actions.push((unit, action));
    }

    pub fn next_to_choose(&self, mission: &Mission) -> Option<UnitId> {
        let undecided = mission
            .squad()
            .find(|body| body.active() && self.action_of(body.id).is_none());
        undecided.map(|body| body.id).or(self.first())
    }

    /// Marks where each operative would end up.
    pub fn paint(&self, board: &mut Board, world: &World) {
        for &(unit, action) in &self.actions {
            let (to, _) = world.pose_after(world.body(unit), action.into());
            board.mark(to, "••", Ink::Blue);
        }
    }
}
