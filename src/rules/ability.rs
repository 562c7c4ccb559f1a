//! Ability definitions. An ability has targeting, delivery, a cost and a list of effects. A gadget is an ability that
//! is carried as an item.

use super::{AbilityId, KindId, Ledger, StatusId, Trait};
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

/// The cost that is paid from a gun's magazine, and not from the pouch.
pub(crate) const ROUNDS: &str = "rounds";

/// What an ability can be used on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Targeting {
    /// Any tile that is not solid.
    #[default]
    Tile,
    /// Floor with nobody on it.
    Floor,
    /// A door with nobody in it.
    Door,
    /// A wall or a window beside the user.
    Wall,
    Enemy,
    /// An ally, or the user himself.
    Ally,
    /// An unconscious enemy.
    Sleeper,
    /// A lamp that is on, or a fixed enemy such as a camera.
    Fixture,
}

/// How and when an ability gets to its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Delivery {
    /// Lands on a tile before anyone moves, and goes off there when its fuse ends.
    #[default]
    Thrown,
    /// Acts before anyone moves, as a pistol does.
    Instant,
    /// Is announced one tick ahead, like a rifle shot, and fails if the line of fire is broken.
    Aimed,
    /// Is applied by hand to an adjacent target, during the movement phase.
    Touch,
}

/// One effect of an ability. The ability's `power` sets its amount, and `lasts` sets its duration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    Damage,
    /// Restores health, and revives.
    Heal,
    Stun,
    Sleep,
    Status(StatusId),
    Smoke,
    Fire,
    /// Cuts the guards' radios.
    Jam,
    /// Makes its noise again and again.
    Rattle,
    Wedge,
    Breach,
    /// Brings a unit of some kind onto the user's side.
    Summon(KindId),
    /// Takes the user to the tile, over whatever is between.
    Leap,
    /// Pushes a unit away, and into whoever is behind him.
    Shove,
    /// Breaks a lamp or a camera.
    PutOut,
    /// Keeps a sleeper from waking.
    KeepUnder,
    /// Sends the nearest guard to the tile, by a false radio call.
    FakeCall,
}

impl Effect {
    /// Whether the effect stays on the ground for the ability's duration.
    pub fn lingers(self) -> bool {
        matches!(self, Self::Smoke | Self::Fire | Self::Jam | Self::Rattle)
    }

    /// Whether the effect applies to units, as opposed to tiles.
    pub fn acts_on_units(self) -> bool {
        matches!(
            self,
            Self::Damage
                | Self::Heal
                | Self::Stun
                | Self::Sleep
                | Self::Status(_)
                | Self::Shove
                | Self::KeepUnder
        )
    }
}

/// A class of actions that an AI unit may take only while it holds a role that allows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Permit {
    /// Aim, shoot and strike. All roles with this permit share the side's attacker cap.
    Attack,
    /// Throw grenades.
    Throw,
}

/// An entry of `gadgets.toml` or `abilities.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ability {
    #[serde(skip)]
    pub name: AbilityId,
    /// Whether it is a gadget, which a unit must have in its pouch. Other abilities must be listed by the unit's kind.
    #[serde(skip)]
    pub carried: bool,
    /// Whether any of its effects is harmful. This is computed at load, because a status may be harmful or helpful.
    #[serde(skip)]
    pub harmful: bool,
    pub title: String,
    pub about: String,
    #[serde(default)]
    pub target: Targeting,
    #[serde(default)]
    pub delivery: Delivery,
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// The cost of one use. By default, using a gadget consumes one of that gadget.
    pub cost: Option<Ledger<4>>,
    /// How far off its target may be.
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
    /// Whether it can be bought or issued during a run.
    #[serde(default)]
    pub sold: bool,
    /// A trait that an enemy must have for it to work on him.
    pub only_on: Option<Trait>,
    /// Whether it works only on someone who is not hostile.
    #[serde(default)]
    pub only_unaware: bool,
}

impl Ability {
    pub fn has(&self, effect: Effect) -> bool {
        self.effects.contains(&effect)
    }

    /// Returns the gadgets and resources that one use consumes.
    pub fn price(&self) -> Ledger<4> {
        self.cost.unwrap_or_else(|| {
            let mut price = Ledger::default();
            if self.carried {
                price.set(self.name, 1);
            }
            price
        })
    }

    pub fn targets_a_unit(&self) -> bool {
        matches!(
            self.target,
            Targeting::Enemy | Targeting::Ally | Targeting::Sleeper
        )
    }

    /// Whether it is a consumable gadget.
    pub fn is_scarce(&self) -> bool {
        self.carried && self.price().has(self.name)
    }

    /// Whether it affects only the unit that it is used on.
    pub fn is_direct(&self) -> bool {
        self.targets_a_unit() && self.radius == 0 && self.delivery != Delivery::Thrown
    }

    /// Whether it deals damage.
    pub fn wounds(&self) -> bool {
        self.has(Effect::Damage) || self.has(Effect::Fire)
    }

    pub fn lingers(&self) -> bool {
        self.effects.iter().any(|effect| effect.lingers())
    }

    /// Whether it has a harmful area effect, which units should move out of.
    pub fn is_dangerous(&self) -> bool {
        self.harmful && !self.is_direct()
    }

    /// Returns the permit needed to use the ability. It is derived from the ability's targeting and effects, so that a
    /// new ability cannot bypass the attacker cap.
    pub fn permit(&self) -> Option<Permit> {
        match self.target {
            Targeting::Enemy if self.wounds() || self.delivery == Delivery::Aimed => {
                Some(Permit::Attack)
            }
            Targeting::Tile | Targeting::Floor if self.harmful => Some(Permit::Throw),
            _ => None,
        }
    }

    pub fn is_grenade(&self) -> bool {
        self.permit() == Some(Permit::Throw)
    }
}
