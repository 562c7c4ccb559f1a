//! What the role layer can ask of the behaviour layer.

use crate::ai::script::Spot;
use crate::ai::script::node::Address;
use crate::grid::Pos;
use crate::protocol::{Aim, Sighting, Target, Task, UnitId};
use crate::rules::AbilityId;
use serde::{Deserialize, Serialize};

/// Something to get done, which may take many ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// Get within `near` steps of `to`.
    Travel {
        place: Spot,
        to: Pos,
        near: i32,
        gait: Gait,
    },
    /// Get to a claimed tile, and with `stay`, stand on it.
    Position {
        claim: Claim,
        gait: Gait,
        stay: bool,
    },
    Resupply {
        locker: Pos,
        stand: Pos,
    },
    Shoot(UnitId),
    Strike(UnitId),
    Overwatch(Pos),
    Suppress(Pos),
    Rush(UnitId),
    Use(AbilityId, Target),
    Reload,
    Takedown(Sighting),
    Stalk(Sighting),
    /// Get to an ally, and wake him or use an ability on him.
    Aid(Sighting, Option<AbilityId>),
    /// Get to a sleeping enemy, and keep him under with an ability.
    Restrain(Sighting, AbilityId),
    Job(Job),
    Duck,
    Dodge,
    Detour,
    Hide,
    Follow(UnitId),
    Report,
    Investigate(Pos),
    Search,
    Patrol,
    Wander,
    Watch(Option<Pos>),
}

impl From<Aim> for Goal {
    fn from(aim: Aim) -> Self {
        match aim {
            Aim::Shot(target) => Self::Shoot(target),
            Aim::Strike(target) => Self::Strike(target),
            Aim::Rush(target) => Self::Rush(target),
            Aim::Ground(at) => Self::Overwatch(at),
            Aim::Lane(at) => Self::Suppress(at),
            Aim::Ability(ability, target) => Self::Use(ability, Target::Unit(target)),
            Aim::Throw(grenade, at) => Self::Use(grenade, Target::Tile(at)),
        }
    }
}

/// How to get somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Gait {
    Walk,
    /// Sprint while there is breath to spare.
    Run,
    /// Keep out of cones, and wait for them to pass.
    Sneak,
    /// Go round the enemy's lines of fire.
    Skirt,
    /// Step on every tick even when at ease, and sprint when left behind.
    KeepUp,
}

/// A tile that a unit has chosen to stand on, and that its allies leave to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub at: Pos,
    /// The `take_position` that chose it.
    pub leaf: Address,
    /// Where the target was then.
    pub against: Option<Pos>,
    pub chosen_at: u32,
}

/// A task that a unit has been ordered to do, or dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub task: Task,
    /// Whether it only gets ready, and waits for the mark.
    pub waits: bool,
}
