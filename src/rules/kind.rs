//! A kind of unit is only a body and a kit. What it does with them is up to its roles.

use super::{Item, Name, Pouch};
use crate::grid::Spread;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// An index into the kinds of the rules that a game was started with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct KindId(pub u8);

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
pub(crate) enum Trait {
    /// Looks past doors and corners, perceives cones, and takes guards down.
    Infiltrator,
    /// Falls wounded instead of dead, and can be revived.
    Revivable,
    Radio,
    /// Its calls reach every guard, and its side changes tactics quickly while it stands.
    Commands,
    /// Stops shots and strikes from the front.
    Shield,
    /// Cannot be taken down by hand.
    Burly,
    /// Runs without tiring.
    Fleet,
    /// Never sprints.
    Slow,
    /// Finds by smell: neither cover nor smoke hides anyone from it.
    Scent,
    /// Bolted in place, deaf, and leaves no body.
    Fixture,
    /// Does nothing at all.
    Inert,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gun {
    pub damage: i32,
    pub range: i32,
    pub magazine: i32,
    pub spare: i32,
    pub reload_ticks: u32,
    /// Fires at once, with no tick of aiming.
    #[serde(default)]
    pub instant: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kind {
    #[serde(skip)]
    pub name: Name,
    /// Its letter on screen and in maps.
    pub glyph: char,
    pub about: String,
    pub health: i32,
    pub spread: Spread,
    pub sight: i32,
    pub night_sight: i32,
    /// How far it sees into the dark while hostile, if that is farther.
    #[serde(default)]
    pub torch: i32,
    pub gun: Option<Gun>,
    /// Melee damage.
    #[serde(default)]
    pub strike: i32,
    #[serde(default)]
    pub carries: Pouch,
    /// Units of this kind take one of these each, in turn.
    #[serde(default)]
    pub one_of: Vec<Item>,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

impl Kind {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn sight_in_dark(&self, hostile: bool) -> i32 {
        self.night_sight.max(self.torch * i32::from(hostile))
    }

    pub fn range(&self) -> i32 {
        self.gun.map_or(0, |gun| gun.range)
    }

    pub fn can_fight(&self) -> bool {
        self.gun.is_some() || self.strike > 0
    }
}
