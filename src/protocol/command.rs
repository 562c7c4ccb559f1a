//! Commands, actions and orders that a player or the AI can give to a unit, and the reasons for refusing them.

use super::UnitId;
use crate::grid::{Dir, Facing, Pos};
use crate::rules::{Permit, Rules, Symbol};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// The one thing a unit does in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Stand still.
    #[default]
    Wait,
    /// Walk one tile, opening a door or swapping with an idle ally on the way.
    Step(Dir),
    /// Run two tiles, loudly.
    Sprint(Dir, Dir),
    /// A pistol fires. A rifle aims, and fires when given this again on the next tick.
    Shoot(UnitId),
    /// Wind up a blow at a neighbour, and land it when given this again on the next tick.
    Strike(UnitId),
    /// Aim a rifle at a tile, so that an enemy who appears near it is targeted without a tick of aiming.
    Overwatch(Pos),
    /// Shoot out the lamp on this tile.
    ShootLamp(Pos),
    /// Spend a tick reloading.
    Reload,
    /// Knock out a neighbour who is not hostile.
    Takedown(UnitId),
    /// Spend a tick waking an unconscious ally.
    Wake(UnitId),
    /// Operate the door, lock, lamp, locker or console on a neighbouring tile, or climb through its window or vent.
    Operate(Pos),
    /// Take hold of a body, or with `None`, let go.
    Drag(Option<UnitId>),
    /// Spend a tick making a radio call.
    Radio(Message),
    /// Use any gadget or ability, by its name in the rules.
    Use(Symbol, Target),
    /// Fire a rifle continuously at a piece of cover or a corner, using one round per tick. Enemies there are pinned.
    Suppress(Pos),
    /// Announce a charge at an enemy who is pinned or reloading. Repeating the action on the next tick carries it out.
    Rush(UnitId),
    /// Take the keycard from a neighbour who is not looking, or is down.
    Lift(UnitId),
    /// Give an adjacent ally one gadget, or the `keycard`.
    Give(UnitId, Symbol),
}

impl Action {
    /// Returns the permit that an AI-controlled unit needs for this action, if any.
    pub(crate) fn permit(self, rules: &Rules) -> Option<Permit> {
        match self {
            Self::Shoot(_)
            | Self::Strike(_)
            | Self::Overwatch(_)
            | Self::Suppress(_)
            | Self::Rush(_) => Some(Permit::Attack),
            Self::Use(ability, _) => rules.abilities.get(ability)?.permit(),
            _ => None,
        }
    }
}

/// The target of an ability. A unit and the tile that it stands on are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// A unit, wherever it is.
    Unit(UnitId),
    /// A tile, whoever is on it.
    Tile(Pos),
}

/// An action, with what can be done for free alongside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// What to do.
    pub action: Action,
    /// Where to look afterwards. By default, along the step or at the target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub face: Option<Facing>,
    /// News for the allies in earshot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shout: Option<Message>,
    /// Whether the unit crouches, as operatives do while following.
    #[serde(skip)]
    pub(crate) low: bool,
    #[serde(skip)]
    pub(crate) rifle: Carry,
}

/// How a unit carries its rifle while moving. A raised rifle can aim at the end of the step, which saves a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Carry {
    #[default]
    Down,
    /// Raised, which needs an attack slot. The unit aims at once at an enemy who is flanked, pinned or unaware.
    Up,
    /// Raised during a squad's assault, which needs an attack slot. The unit aims at once at any enemy.
    Storming,
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self {
            action,
            face: None,
            shout: None,
            low: false,
            rifle: Carry::Down,
        }
    }
}

/// The subject of a message.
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
pub enum News {
    /// An enemy.
    Intruder,
    /// Signs of an enemy: a body, an attack or an empty post.
    Trouble,
}

impl News {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Something shouted or radioed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// What was found.
    pub news: News,
    /// Where.
    #[serde(flatten)]
    pub at: Pos,
}

/// A standing order for an operative whom the player is not controlling directly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Stay near the leader and out of sight.
    #[default]
    Follow,
    /// Stay put, unless about to be seen or hit.
    Hold,
    /// Follow, fire on any guard in range, and spend gadgets as need be.
    WeaponsFree,
    /// Keep firing at one enemy until he falls.
    FireAt(UnitId),
    /// Get out of the enemy's sight, and then hold.
    Withdraw,
    /// Make for the nearest exit.
    Leave,
    /// Go and do one thing. After `Task::Go` she holds her place, and after any other task she follows again.
    Do(Task),
    /// Get ready to do one task, and wait for the player's signal (the mark).
    OnTheMark(Task),
}

impl Order {
    pub(crate) fn task(self) -> Option<Task> {
        match self {
            Self::Do(task) | Self::OnTheMark(task) => Some(task),
            _ => None,
        }
    }

    /// The guard whom the operative is to take down, now or on the mark.
    pub(crate) fn target(self) -> Option<UnitId> {
        match self {
            Self::FireAt(guard)
            | Self::Do(Task::Takedown(guard))
            | Self::OnTheMark(Task::Takedown(guard)) => Some(guard),
            _ => None,
        }
    }
}

/// One thing that an operative can be sent to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Sneak to a tile.
    Go(Pos),
    /// Operate whatever is on a tile. A switch is held until further orders.
    Work(Pos),
    /// Use a gadget or an ability on a tile, or on whoever is on it then.
    Use(Symbol, Pos),
    /// Take a guard's keycard.
    Lift(UnitId),
    /// Hold a sleeper down, so that he does not wake.
    Pin(UnitId),
    /// Drag a body into the hiding place on a tile.
    Stash(UnitId, Pos),
    /// Stand beside a guard, so that another can take him down.
    Second(UnitId),
    /// Take a guard down. While she waits for the mark, she creeps up on him.
    Takedown(UnitId),
}

impl Task {
    /// The unit that it is done to, if any.
    pub(crate) fn subject(self) -> Option<UnitId> {
        match self {
            Self::Lift(unit)
            | Self::Pin(unit)
            | Self::Stash(unit, _)
            | Self::Second(unit)
            | Self::Takedown(unit) => Some(unit),
            Self::Go(_) | Self::Work(_) | Self::Use(..) => None,
        }
    }
}

/// Why an action cannot be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("in no state to act")]
    Helpless,
    #[error("the way is blocked")]
    Blocked,
    #[error("no sprint is left")]
    Winded,
    #[error("no weapon for that")]
    Unarmed,
    #[error("the magazine is empty")]
    Empty,
    #[error("nothing to reload")]
    NothingToLoad,
    #[error("no clear line")]
    NoLine,
    #[error("too far away")]
    TooFar,
    #[error("nothing there to use it on")]
    NoTarget,
    #[error("none left")]
    NoneLeft,
    #[error("he is on his guard")]
    OnGuard,
    #[error("he is too big to take down")]
    TooBig,
    #[error("not hurt")]
    Unhurt,
    #[error("the radio is jammed")]
    Jammed,
    #[error("no cover or corner there to suppress")]
    InTheOpen,
    #[error("he is neither pinned nor reloading")]
    NoOpening,
    #[error("every attack slot is taken")]
    NoSlot,
    #[error("his helmet takes two of you, or the bruiser")]
    Helmet,
    #[error("his mask keeps it off")]
    Masked,
    #[error("only the scout can climb through")]
    NoClimber,
    #[error("the power is out")]
    NoPower,
    #[error("her hands are full")]
    HandsFull,
    #[error("the drill is already running")]
    Drilling,
    #[error("it is locked")]
    Locked,
}
