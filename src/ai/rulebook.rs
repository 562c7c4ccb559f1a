//! The data used by the AI that stays constant during a game.

use crate::ai::learning::Learned;
use crate::ai::script::{Playbook, Role};
use crate::protocol::Side;
use crate::rules::Rules;
use std::sync::{Arc, LazyLock};

/// The rules, the scripts and the trained weights.
#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub rules: Rules,
    /// Loaded lazily, because running the Lua takes longer than the rest of start-up and the title screen does not need
    /// it.
    pub playbook: Lazy<Playbook>,
    pub learned: Learned,
    /// Separate rulebooks for blue and red, for a side that has scripts that the other does not.
    pub sides: [Option<Arc<Rulebook>>; 2],
}

impl Rulebook {
    /// Returns the rulebook that a side uses.
    pub fn of(&self, side: Side) -> &Self {
        match self.sides.get(side as usize) {
            Some(Some(own)) => own,
            _ => self,
        }
    }

    /// Replaces the playbook with a changed copy.
    pub fn change_playbook(&mut self, change: impl FnOnce(&mut Playbook)) {
        let mut playbook = Playbook::clone(&self.playbook);
        change(&mut playbook);
        self.playbook = lazy(|| playbook);
    }

    /// The roles of both sides. Side-specific roles come first.
    pub fn all_roles(&self) -> impl Iterator<Item = &Role> {
        let own = self.sides.iter().flatten().map(Arc::as_ref);
        own.chain([self]).flat_map(|book| &book.playbook.roles)
    }
}

/// A shared value that is built when it is first used.
pub(crate) type Lazy<T> = Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>;

pub(crate) fn lazy<T>(build: impl FnOnce() -> T + Send + 'static) -> Lazy<T> {
    Arc::new(LazyLock::new(Box::new(build)))
}
