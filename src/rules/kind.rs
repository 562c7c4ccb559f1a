//! Unit kinds: their stats, traits and equipment. A unit's behaviour comes from its roles, not from its kind.

use super::{AbilityId, KindId, Pouch, Symbol, WeaponId};
use crate::toolkit::sight::Spread;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

/// A permanent property of a kind of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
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
    /// Can be taken down only by a unit that is `Strong` or has `Stat::Chokehold`.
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
    /// Suppressing fire does not graze it.
    Vest,
    /// Gets through windows and vents.
    Climber,
    /// Senses nearby units through walls while standing next to a door or a vent.
    Listener,
    /// Works terminals, switches and card locks from a distance.
    Hacker,
    /// Can take down burly and helmeted guards, and pries card locks open quietly.
    Strong,
    /// Can sprint while dragging a body.
    Porter,
    /// Passes for staff, except to officers and dogs, and in a site's core.
    Disguised,
    /// While it stands, the guards of a mission have one more attack slot.
    Rallies,
}

/// A set of traits, a bit for each.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(from = "Vec<Trait>")]
pub(crate) struct Traits(u32);

impl Traits {
    pub fn has(self, wanted: Trait) -> bool {
        self.0 & (1 << wanted as u32) != 0
    }

    pub fn add(&mut self, more: impl Into<Self>) {
        self.0 |= more.into().0;
    }
}

impl From<Vec<Trait>> for Traits {
    fn from(list: Vec<Trait>) -> Self {
        let mut bits = 0;
        for it in list {
            bits |= 1 << it as u32;
        }
        Self(bits)
    }
}

/// A firearm's numbers.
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
    /// Its shots are only a faint noise.
    #[serde(default)]
    pub quiet: bool,
    /// Its shots ignore cover, shields and armour.
    #[serde(default)]
    pub piercing: bool,
    /// A shot also hits every enemy beside its target.
    #[serde(default)]
    pub scatters: bool,
    /// A hit stuns for this many ticks.
    #[serde(default)]
    pub stun_ticks: u32,
    /// A hit knocks its target back a tile.
    #[serde(default)]
    pub knocks_back: bool,
}

/// What a unit can do from a distance, whether with a gun or an ability.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Firepower {
    pub damage: i32,
    pub range: i32,
    /// Whether the attack is announced one tick ahead, and so can be dodged.
    pub aimed: bool,
}

/// What a guard does while all is quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GuardDuty {
    /// Stands in the corner of a room.
    Post,
    /// Walks round a yard or a hall.
    Patrol,
    /// Walks through a room and its neighbour.
    Rounds,
}

/// How a kind appears in generated missions, where it replaces ordinary guards.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Garrison {
    pub count: usize,
    /// The first mission of a run that has it.
    #[serde(default)]
    pub from_mission: i32,
    /// The duty of these units. If it is not set, the duties are assigned in rotation.
    pub duty: Option<GuardDuty>,
}

/// The data that makes a kind a specialist who can join a crew. These values are added to the kind's own, so whatever a
/// mod sets on `operative` applies to every specialist.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Specialty {
    /// What `--crew` calls it.
    pub name: Symbol,
    pub call_sign: String,
    #[serde(default)]
    pub extra_health: i32,
    #[serde(default)]
    pub traits: Traits,
    #[serde(default)]
    pub abilities: Vec<AbilityId>,
    #[serde(default)]
    pub carries: Pouch,
    #[serde(default)]
    pub resources: Pouch,
}

/// An entry of `kinds.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kind {
    #[serde(skip)]
    pub name: KindId,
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
    pub one_of: Vec<AbilityId>,
    /// Its innate abilities, which need no gadget.
    #[serde(default)]
    pub abilities: Vec<AbilityId>,
    /// How much of each resource it starts with, which is also the most that it can hold.
    #[serde(default)]
    pub resources: Pouch,
    #[serde(default)]
    pub traits: Traits,
    /// The number of ticks that it takes to bleed out. An ally can revive it in that time, once. With 0 it dies at
    /// once.
    #[serde(default)]
    pub bleeds: u32,
    /// The kind that it appears to be to its enemies.
    pub looks_like: Option<KindId>,
    pub garrison: Option<Garrison>,
    pub specialty: Option<Specialty>,
    /// The first of its abilities that wounds an enemy, worked out at load.
    #[serde(skip)]
    pub spell: Option<Firepower>,
    /// The weapon that it carries in place of its own gun.
    #[serde(skip)]
    pub weapon: Option<WeaponId>,
}

impl Kind {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.has(wanted)
    }

    /// Returns `operative` for any specialist, and the kind's own name otherwise.
    pub fn family(&self) -> KindId {
        match self.specialty {
            Some(_) => "operative".into(),
            None => self.name,
        }
    }

    /// Whether it sees through disguises.
    pub fn is_watchful(&self) -> bool {
        self.is(Trait::Commands) || self.is(Trait::Scent)
    }

    pub fn sight_in_dark(&self, hostile: bool) -> i32 {
        if hostile {
            self.night_sight.max(self.torch)
        } else {
            self.night_sight
        }
    }

    /// Returns the ranged attack of its gun or, if it has no gun, of its attack ability.
    pub fn firepower(&self) -> Option<Firepower> {
        let Some(gun) = self.gun else {
            return self.spell;
        };
        Some(Firepower {
            damage: gun.damage,
            range: gun.range,
            aimed: !gun.instant,
        })
    }

    pub fn range(&self) -> i32 {
        self.firepower().map_or(0, |firepower| firepower.range)
    }

    /// Whether it has a gun that needs a tick to aim. Only such guns can keep overwatch or be resupplied at lockers.
    pub fn has_rifle(&self) -> bool {
        self.gun.is_some_and(|gun| !gun.instant)
    }

    pub fn can_fight(&self) -> bool {
        self.firepower().is_some() || self.strike > 0
    }
}
