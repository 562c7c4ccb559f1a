//! The gadgets that the library names.

use super::{Named, Symbol};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// The gadgets of the first release. The game itself knows a gadget only by its name and its entry in
/// `gadgets.toml`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Item {
    /// A small noise, elsewhere. Never runs out.
    Pebble,
    /// Rattles for a while.
    Noisemaker,
    /// Blocks sight.
    Smoke,
    /// Stuns.
    Flash,
    /// Hurts everyone near.
    Frag,
    /// Sets the ground alight.
    Fire,
    /// Puts one unit to sleep.
    Dart,
    /// Cuts radios.
    Jammer,
    /// Holds a door shut.
    Wedge,
    /// Opens a wall.
    Breach,
    /// Looks like an operative.
    Decoy,
    /// Heals or revives.
    Medkit,
    /// Any other gadget or ability. The event that holds this gives its name as `ability`.
    #[serde(other)]
    Other,
}

impl Item {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl From<Item> for Symbol {
    fn from(item: Item) -> Self {
        Self::new(item.name())
    }
}

impl From<Symbol> for Item {
    fn from(name: Symbol) -> Self {
        Self::named(name.as_str()).unwrap_or(Self::Other)
    }
}
