//! The role layer's state, and the order in which its trees are run.

use crate::ai::script::node::Address;
use crate::ai::script::{Doctrine, Playbook, Tree};
use crate::ai::unit::me::SelfKnowledge;
use crate::rules::Symbol;
use serde::{Deserialize, Serialize};

/// Which part of its trees a unit is acting on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RoleState {
    /// No tree produced an action, or the unit is controlled externally.
    #[default]
    Idle,
    Acting {
        leaf: Address,
    },
}

/// All that the trees remember from one tick to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoleLayer {
    pub state: RoleState,
    /// Each node on cooldown, with the tick at which it may run again.
    cooldowns: Vec<(Address, u32)>,
}

impl RoleLayer {
    pub fn is_resting(&self, node: Address) -> bool {
        self.cooldowns.iter().any(|&(resting, _)| resting == node)
    }

    pub fn rest(&mut self, node: Address, until: u32) {
        self.cooldowns.push((node, until));
    }

    pub fn end_cooldowns(&mut self, now: u32) {
        self.cooldowns.retain(|&(_, until)| until > now);
    }
}

/// A unit's trees with their names: the doctrine's `before` routines, its roles by priority, then the `after` routines.
pub(crate) fn trees<'a>(
    me: &SelfKnowledge,
    playbook: &'a Playbook,
    doctrine: &'a Doctrine,
) -> Vec<(Symbol, &'a Tree)> {
    let routine = |&index: &usize| {
        (
            playbook.routines[index].name,
            &playbook.routines[index].tree,
        )
    };
    let held = playbook
        .roles_of(doctrine)
        .filter(|role| me.holds(role.name));
    let roles = held.map(|role| (role.name, &role.tree));
    let before = doctrine.before.iter().map(routine);
    let after = doctrine.after.iter().map(routine);
    let mut trees = Vec::with_capacity(before.len() + me.roles.len() + after.len());
    trees.extend(before);
    trees.extend(roles);
    trees.extend(after);
    trees
}
