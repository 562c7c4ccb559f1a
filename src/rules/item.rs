//! Things that are carried and thrown.

use crate::rules::Named;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{Display, IntoStaticStr, VariantArray};

/// A gadget, a grenade or a pebble.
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
}

impl Item {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Item {
    /// Whether it harms those near where it lands, and so needs the throw permit.
    pub(crate) fn is_grenade(self) -> bool {
        matches!(self, Self::Flash | Self::Frag | Self::Fire)
    }

    /// Whether its area should be left before the fuse ends.
    pub(crate) fn is_dangerous(self) -> bool {
        self.is_grenade() || self == Self::Breach
    }
}

/// An item's numbers.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gadget {
    pub title: String,
    pub about: String,
    /// How far it is thrown.
    #[serde(default)]
    pub reach: i32,
    /// Ticks from the throw to the effect.
    #[serde(default)]
    pub fuse: u32,
    #[serde(default)]
    pub radius: i32,
    /// Damage, or health restored.
    #[serde(default)]
    pub power: i32,
    /// Ticks that the effect lasts.
    #[serde(default)]
    pub lasts: u32,
    #[serde(default)]
    pub noise: i32,
}

/// How many of each item a unit carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Item, u8>", into = "BTreeMap<Item, u8>")]
pub(crate) struct Pouch([u8; Item::ALL.len()]);

impl Pouch {
    pub fn count(self, item: Item) -> i32 {
        self.0[item as usize].into()
    }

    pub fn has(self, item: Item) -> bool {
        self.count(item) > 0
    }

    pub fn add(&mut self, item: Item) {
        self.0[item as usize] = self.0[item as usize].saturating_add(1);
    }

    pub fn spend(&mut self, item: Item) {
        if item != Item::Pebble {
            self.0[item as usize] = self.0[item as usize].saturating_sub(1);
        }
    }

    pub fn items(self) -> impl Iterator<Item = Item> {
        Item::ALL
            .iter()
            .copied()
            .filter(move |&item| self.has(item))
    }
}

impl From<BTreeMap<Item, u8>> for Pouch {
    fn from(counts: BTreeMap<Item, u8>) -> Self {
        Self(std::array::from_fn(|index| {
            counts.get(&Item::ALL[index]).copied().unwrap_or(0)
        }))
    }
}

impl From<Pouch> for BTreeMap<Item, u8> {
    fn from(pouch: Pouch) -> Self {
        pouch
            .items()
            .map(|item| (item, pouch.0[item as usize]))
            .collect()
    }
}
