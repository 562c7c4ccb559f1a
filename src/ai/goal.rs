//! Goals: the requests that the role layer passes to the behaviour layer.

use crate::ai::script::Spot;
use crate::ai::script::node::Address;
use crate::grid::Pos;
use crate::protocol::{Aim, Sighting, Target, Task, UnitId};
use crate::rules::AbilityId;
use serde::{Deserialize, Serialize};

/// A task for the behaviour layer, which may take many ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// Get within `near` steps of `to`.
    Travel {
        place: Spot,
        to: Pos,
        near: i32,
        gait: Gait,
    },
    /// Move to a claimed tile. If `stay` is set, remain there after arriving.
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
    /// Move to a sleeping enemy and use an ability to keep him asleep.
    Restrain(Sighting, AbilityId),
    Job(Job),
    /// Take the kit from a fallen colleague, who is believed to lie on that tile.
    TakeKit(UnitId, Pos),
    /// Take hold of a fallen colleague.
    Drag(Sighting),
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

/// The style of movement on the way to a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Gait {
    Walk,
    /// Sprint while there is stamina to spare.
    Run,
    /// Stay out of vision cones, and wait for them to pass.
    Sneak,
    /// Go round the enemy's lines of fire.
    Skirt,
    /// Step on every tick even when at ease, and sprint after falling behind.
    KeepUp,
}

/// A tile that a unit has reserved as its position. Its allies do not choose the same tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub at: Pos,
    /// The `take_position` node that chose the tile.
    pub leaf: Address,
    /// The target's position when the tile was chosen.
    pub against: Option<Pos>,
    pub chosen_at: u32,
}

/// A task that a unit was ordered to do, or that the crew's planner assigned to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub task: Task,
    /// Whether the unit only gets into position and waits for the go signal (the "mark").
    pub waits: bool,
}
