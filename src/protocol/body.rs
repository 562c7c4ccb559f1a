//! `Body`, the physical state of a unit, and its parts. The world stores it, and each unit's AI can read its own.

use super::Alert;
use super::{Action, Target};
use crate::grid::{Facing, Pos};
use crate::rules::{AbilityId, KindId, Pouch, Rules, Statuses};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// A unit's number. Units are numbered from 0 in the order they appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub u32);

impl UnitId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The side that a unit belongs to.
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
pub enum Side {
    /// The player's side.
    Blue,
    /// The guards.
    Red,
    /// Bystanders, who side with the guards but do not fight.
    Civilian,
}

impl Side {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Side {
    pub(crate) const FIGHTING: [Self; 2] = [Self::Blue, Self::Red];

    pub(crate) fn opposes(self, other: Self) -> bool {
        (self == Self::Blue) != (other == Self::Blue)
    }

    pub(crate) fn rival(self) -> Self {
        if self == Self::Blue {
            Self::Red
        } else {
            Self::Blue
        }
    }
}

/// Whether a unit is on its feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Condition {
    /// Able to act.
    Active,
    /// Standing but helpless, to the end of the tick given.
    Stunned(u32),
    /// Knocked out, to the end of the tick given.
    Asleep(#[serde(serialize_with = "crate::rules::any_size")] u32),
    /// Down until revived.
    Wounded,
    /// Permanently down.
    Dead,
    /// No longer on the map.
    Gone,
}

impl Condition {
    pub(crate) fn is_upright(self) -> bool {
        matches!(self, Self::Active | Self::Stunned(_))
    }

    /// Returns the tick at whose end a sleeping unit wakes, or `None` if it is not asleep or never wakes.
    pub(crate) fn wakes_at(self) -> Option<u32> {
        match self {
            Self::Asleep(until) if until < Rules::FOREVER => Some(until),
            _ => None,
        }
    }
}

/// An attack that has been announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    Shot(UnitId),
    Strike(UnitId),
    /// Overwatch: the unit immediately aims at any enemy who appears near this tile.
    Ground(Pos),
    Ability(AbilityId, UnitId),
    /// Suppressing fire on this tile. See `Lane`.
    Lane(Pos),
    /// A grenade that has been wound up.
    Throw(AbilityId, Pos),
    Rush(UnitId),
}

impl Aim {
    /// The distance from the watched tile within which an enemy triggers overwatch.
    pub const OVERWATCH_RADIUS: i32 = 2;

    /// The range, in steps, of an announced melee strike.
    pub const LUNGE_STEPS: i32 = 2;

    /// The maximum number of steps that a rush covers before its strike.
    pub const RUSH_STEPS: i32 = 4;

    pub fn target(self) -> Option<UnitId> {
        match self {
            Self::Shot(target)
            | Self::Strike(target)
            | Self::Rush(target)
            | Self::Ability(_, target) => Some(target),
            Self::Ground(_) | Self::Lane(_) | Self::Throw(..) => None,
        }
    }

    /// Returns the action that carries out or continues this aim.
    pub fn action(self) -> Action {
        match self {
            Self::Shot(target) => Action::Shoot(target),
            Self::Strike(target) => Action::Strike(target),
            Self::Rush(target) => Action::Rush(target),
            Self::Ability(ability, target) => Action::Use(ability, Target::Unit(target)),
            Self::Throw(grenade, at) => Action::Use(grenade, Target::Tile(at)),
            Self::Ground(at) => Action::Overwatch(at),
            Self::Lane(at) => Action::Suppress(at),
        }
    }

    /// Whether this is a single attack that lands on the next tick, as opposed to overwatch or suppressing fire.
    pub fn is_due(self) -> bool {
        !matches!(self, Self::Ground(_) | Self::Lane(_))
    }

    /// Whether taking damage interrupts it. An announced shot or strike lands even if the attacker is killed on that
    /// tick.
    pub fn is_fragile(self) -> bool {
        matches!(self, Self::Throw(..) | Self::Rush(_))
    }
}

/// An action that takes several ticks. Its progress is lost if it is interrupted.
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
pub enum Chore {
    /// Changing a magazine.
    Reload,
    /// Making a radio call.
    Radio,
    /// Breaking through a door that is wedged or locked.
    Force,
    /// Waking an unconscious ally.
    Rouse,
    /// Reviving a wounded ally.
    Revive,
    /// Operating a lock, a terminal or a power box.
    Work,
    /// Getting through a window or a vent.
    Climb,
    /// Holding a switch down. It lasts until the unit does something other than wait.
    Hold,
}

impl Chore {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A guard's duty: a route to walk, or with one point, a place to stand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Post {
    pub route: Vec<Pos>,
    pub facing: Facing,
    /// Whether the guard is a sentry, who turns toward a noise but does not leave his post.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sentry: bool,
    /// The guard's patrol partner. Each notices if the other goes down.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partner: Option<UnitId>,
    /// Route points with a custom waiting time, in ticks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waits: Vec<(Pos, u32)>,
    /// The number of the squad that the unit belongs to from the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub squad: Option<u32>,
}

impl Post {
    pub const USUAL_WAIT: u32 = 3;
    pub const LONGEST_WAIT: u32 = 200;

    /// The ticks that he waits at a point of his route.
    pub fn wait_at(&self, point: Pos) -> u32 {
        let own = self.waits.iter().find(|(at, _)| *at == point);
        own.map_or(Self::USUAL_WAIT, |&(_, ticks)| {
            ticks.min(Self::LONGEST_WAIT)
        })
    }
}

/// The physical state of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// Its number.
    pub id: UnitId,
    /// Its side.
    pub side: Side,
    /// Where it is.
    pub at: Pos,
    /// Where it looks.
    pub facing: Facing,
    /// Health left.
    pub health: i32,
    /// Rounds in the magazine.
    pub rounds: i32,
    /// Rounds to reload with.
    pub spare: i32,
    /// Whether it is on its feet.
    pub condition: Condition,
    /// Its visible alert state.
    pub alert: Alert,
    pub(crate) kind: KindId,
    pub(crate) pouch: Pouch,
    #[serde(default, skip_serializing_if = "Statuses::is_empty")]
    pub(crate) statuses: Statuses,
    pub(crate) aim: Option<Aim>,
    /// The chore in progress, and the number of ticks spent on it.
    pub(crate) chore: Option<(Chore, u32)>,
    /// The tick at which its stamina is fully restored.
    pub(crate) rested_at: u32,
    pub(crate) dragging: Option<UnitId>,
    /// Whether it is crouching, which makes others slower to notice it.
    pub(crate) low: bool,
    /// Under an enemy's suppressing fire.
    #[serde(default)]
    pub(crate) pinned: bool,
    /// While it lies bleeding, the tick at whose end it dies.
    #[serde(default)]
    pub(crate) dies_at: Option<u32>,
    /// Whether it has already been revived once.
    #[serde(default)]
    pub(crate) revived: bool,
}

impl Body {
    pub(crate) fn new(id: UnitId, side: Side, kind_id: KindId, at: Pos, rules: &Rules) -> Self {
        let kind = rules.kind(kind_id);
        let mut pouch = kind.carries;
        for (resource, full) in kind.resources.iter() {
            pouch.set(resource, full);
        }
        Self {
            id,
            side,
            at,
            facing: Facing::default(),
            health: kind.health,
            rounds: kind.gun.map_or(0, |gun| gun.magazine),
            spare: kind.gun.map_or(0, |gun| gun.spare),
            condition: Condition::Active,
            alert: Alert::Calm,
            kind: kind_id,
            pouch,
            statuses: Statuses::default(),
            aim: None,
            chore: None,
            rested_at: 0,
            dragging: None,
            low: false,
            pinned: false,
            dies_at: None,
            revived: false,
        }
    }

    /// Whether it is upright, and so takes up its tile.
    pub fn standing(&self) -> bool {
        self.condition.is_upright()
    }

    /// Whether it can act.
    pub fn active(&self) -> bool {
        self.condition == Condition::Active
    }

    /// How many it has of a gadget or a resource, by name.
    pub fn carries(&self, name: &str) -> i32 {
        self.pouch.get(name.into()) as i32
    }

    pub(crate) fn lying(&self) -> bool {
        !self.standing() && self.condition != Condition::Gone
    }

    pub(crate) fn wakes_by_itself(&self) -> bool {
        self.condition.wakes_at().is_some()
    }

    pub(crate) fn aims_at(&self, target: UnitId) -> bool {
        self.aim.and_then(Aim::target) == Some(target)
    }

    pub(crate) fn doing(&self, chore: Chore) -> bool {
        self.chore.is_some_and(|(doing, _)| doing == chore)
    }
}
