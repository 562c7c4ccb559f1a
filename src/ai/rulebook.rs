//! Everything the minds go by that does not change during a game.

use crate::ai::learning::Learned;
use crate::ai::script::{Playbook, Role};
use crate::protocol::Side;
use crate::rules::Rules;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

/// The rules, the scripts and the trained weights.
#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub rules: Rules,
    /// Running the Lua takes longer than all the rest of starting up, and the title screen does without it.
    pub playbook: Deferred<Playbook>,
    pub learned: Learned,
    /// Blue's and red's own books, for a side that has scripts that the other does not.
    pub sides: [Option<Arc<Rulebook>>; 2],
}

impl Rulebook {
    /// The book that a side thinks by.
    pub fn of(&self, side: Side) -> &Self {
        match self.sides.get(side as usize) {
            Some(Some(own)) => own,
            _ => self,
        }
    }

    /// The roles that either side has. A side's own come first.
    pub fn all_roles(&self) -> impl Iterator<Item = &Role> {
        let own = self.sides.iter().flatten().map(Arc::as_ref);
        own.chain([self]).flat_map(|book| &book.playbook.roles)
    }
}

/// Like `LazyLock`, but it can be cloned and changed, and can be given its value outright.
#[derive(Clone, Debug)]
pub(crate) enum Deferred<T> {
    Ready(T),
    Later(OnceLock<T>, fn() -> T),
}

impl<T> Deref for Deferred<T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Ready(value) => value,
            Self::Later(cell, build) => cell.get_or_init(build),
        }
    }
}

impl<T> DerefMut for Deferred<T> {
    fn deref_mut(&mut self) -> &mut T {
        if let Self::Later(cell, build) = self {
            *self = Self::Ready(cell.take().unwrap_or_else(*build));
        }
        let Self::Ready(value) = self else {
            unreachable!("it has just been built")
        };
        value
    }
}
