//! Kinds, weapons, gadgets and their numbers, as types. The values are in `assets/`.

mod item;
mod kind;
mod named;
mod numbers;
mod perk;
mod personality;
mod random;
mod symbol;

pub use item::Item;
pub(crate) use item::{Gadget, Pouch};
pub(crate) use kind::{Kind, KindId, Trait};
pub(crate) use named::Named;
pub use numbers::Difficulty;
pub(crate) use numbers::Numbers;
pub(crate) use perk::Perk;
pub(crate) use personality::{Callouts, Personality};
pub(crate) use random::Random;
pub(crate) use symbol::Symbol;

use std::collections::BTreeMap;

/// A name from a data file: of a role, a tactic, a kind. Cheap to copy.
pub type Name = std::sync::Arc<str>;

/// Every number that the world and the minds go by.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub numbers: Numbers,
    pub kinds: Vec<Kind>,
    /// In the order of `Item::ALL`.
    pub gadgets: Vec<Gadget>,
    pub personalities: BTreeMap<Name, Personality>,
    pub callouts: Callouts,
}

impl Rules {
    pub fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[usize::from(id.0)]
    }

    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        self.kinds
            .iter()
            .position(|kind| &*kind.name == name)
            .map(|index| KindId(index as u8))
    }

    /// A kind that the built-in rules define. A mod can change these but not remove them.
    pub fn stock_kind(&self, name: &str) -> KindId {
        self.kind_named(name).unwrap_or_default()
    }

    pub fn gadget(&self, item: Item) -> &Gadget {
        &self.gadgets[item as usize]
    }
}
