//! Types for the game's data-driven rules: unit kinds, abilities, modifiers and numbers. The values are in `assets/`.

mod ability;
mod catalog;
mod countermeasure;
mod kind;
mod ledger;
mod modifier;
mod named;
mod numbers;
mod personality;
mod random;
mod symbol;
mod weapon;

pub(crate) use ability::{Ability, Delivery, Effect, Permit, ROUNDS, Targeting};
pub(crate) use catalog::Catalog;
pub(crate) use countermeasure::{Countermeasure, CountermeasureId, Method};
pub(crate) use kind::{Firepower, GuardDuty, Kind, Specialty, Trait};
pub(crate) use ledger::{Ledger, Pouch, Statuses};
pub(crate) use modifier::{Modifier, Resource, Stat};
pub(crate) use named::{Named, capitalised};
pub use numbers::Difficulty;
pub(crate) use numbers::Numbers;
pub(crate) use personality::{Callouts, Personality};
pub(crate) use random::Random;
pub use symbol::Symbol;
pub(crate) use weapon::{Weapon, WeaponId, armed_kind};

use std::collections::BTreeMap;

/// A text from a data file that is passed on and shown: a unit's name, a reason, a line of speech.
pub type Name = std::sync::Arc<str>;

pub(crate) type KindId = Symbol;
pub(crate) type AbilityId = Symbol;
pub(crate) type StatusId = Symbol;
pub(crate) type UpgradeId = Symbol;

/// All the rule data that the world and the AI use.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub numbers: Numbers,
    pub kinds: Catalog<Kind>,
    /// Every combination of operative kind and weapon, keyed by the name that `armed_kind` returns.
    pub armed_kinds: Catalog<Kind>,
    /// The kind that each letter stands for in a map.
    pub map_letters: BTreeMap<char, KindId>,
    pub weapons: Catalog<Weapon>,
    pub countermeasures: Catalog<Countermeasure>,
    /// The gadgets, then the other abilities.
    pub abilities: Catalog<Ability>,
    pub statuses: Catalog<Modifier>,
    pub upgrades: Catalog<Modifier>,
    pub resources: Catalog<Resource>,
    pub personalities: BTreeMap<Name, Personality>,
    pub callouts: Callouts,
}

impl Rules {
    /// The expiry tick of a permanent status.
    pub const FOREVER: u32 = 1_000_000;
    /// The maximum loudness of a noise.
    pub const LOUDEST: i32 = 30;
    /// The maximum number of units in a map. Summoning fails once a game has had this many.
    pub const MAX_UNITS: usize = 4000;

    #[inline]
    pub fn kind(&self, id: KindId) -> &Kind {
        self.kinds.get(id).unwrap_or_else(|| self.armed_kind(id))
    }

    fn armed_kind(&self, id: KindId) -> &Kind {
        &self.armed_kinds[id]
    }

    pub fn ability(&self, id: AbilityId) -> &Ability {
        &self.abilities[id]
    }

    /// Returns the kinds that can join a crew, each with its specialty.
    pub fn specialists(&self) -> impl Iterator<Item = (&Kind, &Specialty)> + Clone {
        self.kinds
            .iter()
            .filter_map(|kind| Some((kind, kind.specialty.as_ref()?)))
    }

    /// The kind that a letter in a map stands for.
    pub fn kind_drawn_as(&self, letter: char) -> Option<&Kind> {
        self.kinds.get(*self.map_letters.get(&letter)?)
    }

    /// Returns the value of a crew-wide stat after applying `upgrades`.
    pub fn upgraded(&self, upgrades: &[UpgradeId], stat: Stat, mut value: i32) -> i32 {
        for &upgrade in upgrades {
            value = self.upgrades[upgrade].apply(stat, value);
        }
        value
    }
}

/// Serializes a `u32` that is a bit pattern, or whose maximum means "never". A save checks the range of every 32-bit
/// number, so this writes it as a 64-bit one. The JSON is the same.
pub(crate) fn any_size<S: serde::Serializer>(
    number: &u32,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64((*number).into())
}
