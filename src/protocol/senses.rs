//! What the world tells a side. This is all that a mind ever learns.

use super::{
    Aim, Alert, Body, Cause, Chore, Condition, Find, Message, Mode, Objective, Side, Site, UnitId,
};
use crate::grid::{Cell, Facing, Pos};
use crate::rules::{Ability, AbilityId, KindId, Statuses, UpgradeId};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a side is told before the game begins, besides the floor plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Briefing {
    pub mode: Mode,
    pub objective: Objective,
    /// What the side defends: the objective for guards, its own end of the map otherwise.
    pub home: Pos,
    /// Where a skirmish's enemy starts.
    pub front: Option<Pos>,
    pub exits: Vec<Pos>,
    pub lockers: Vec<Pos>,
    /// Where guards are posted. Only civilians are told.
    pub posts: Vec<Pos>,
    /// Percent speed of noticing.
    pub vigilance: i32,
    /// Whether a guard who falls silent is missed.
    pub roll_call: bool,
    /// The side's own upgrades.
    #[serde(skip)]
    pub upgrades: Vec<UpgradeId>,
    /// Where the locks, consoles and beams are, and what the rooms are called.
    #[serde(skip)]
    pub site: Arc<Site>,
}

/// What can be told of another unit by looking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub id: UnitId,
    pub side: Side,
    pub at: Pos,
    pub facing: Facing,
    pub kind: KindId,
    pub health: i32,
    pub alert: Alert,
    pub condition: Condition,
    pub statuses: Statuses,
    pub aim: Option<Aim>,
    pub chore: Option<Chore>,
    /// Whether it is panting, and so cannot sprint.
    pub winded: bool,
    pub pinned: bool,
    /// For one who lies bleeding, the tick at whose end he dies.
    pub dies_at: Option<u32>,
    /// How much this tick's look adds to suspicion; at 100 there is no doubt left.
    pub clarity: i32,
}

impl Sighting {
    pub fn of(body: &Body, clarity: i32) -> Self {
        Self {
            id: body.id,
            side: body.side,
            at: body.at,
            facing: body.facing,
            kind: body.kind,
            health: body.health,
            alert: body.alert,
            condition: body.condition,
            statuses: body.statuses,
            aim: body.aim,
            chore: body.chore.map(|(chore, _)| chore),
            winded: false,
            pinned: body.pinned,
            dies_at: body.dies_at,
            clarity,
        }
    }

    pub fn aims_at(&self, target: UnitId) -> bool {
        self.aim.and_then(Aim::target) == Some(target)
    }
}

/// A noise as it arrives: a place and a level, and no identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heard {
    pub at: Pos,
    pub level: i32,
    /// Whether it was a shot or a blast, as against a step or a rattle.
    pub bang: bool,
}

/// A live grenade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hazard {
    pub at: Pos,
    pub ability: AbilityId,
    pub due: u32,
}

impl Hazard {
    /// How bad it is to be on a tile within its burst: worst at the heart of one that wounds.
    pub fn severity(self, ability: &Ability, at: Pos) -> i32 {
        match self.at.ring(at) {
            0 if ability.wounds() => 4,
            1 if ability.wounds() => 3,
            _ => 1,
        }
    }
}

/// A floor tile in a guard's cone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Watched {
    pub at: Pos,
    pub alert: Alert,
    /// Whether the one who watches it sees through a disguise.
    pub keen: bool,
}

/// What one unit perceived in one tick.
#[derive(Clone, Debug)]
pub(crate) struct UnitSenses {
    pub body: Body,
    /// Standing enemies, nearest first.
    pub seen: Vec<Sighting>,
    /// The fallen of either side.
    pub bodies: Vec<Sighting>,
    /// The loudest noise of the tick.
    pub heard: Option<Heard>,
    /// Each with its sender, and whether it came by radio.
    pub messages: Vec<(Message, UnitId, bool)>,
    pub hazards: Vec<Hazard>,
    /// Damage taken this tick.
    pub hurt: i32,
    /// Where that came from, when it was a shot or a blow.
    pub hurt_from: Option<Pos>,
    /// Damage that this unit's own attacks did this tick.
    pub dealt: i32,
    /// Something newly seen to be wrong: a dark lamp, smoke, a wedge, a hole in a wall, a harmful status.
    pub tampering: Option<Pos>,
    pub jammed: bool,
    /// While it is jammed, the cells in its view that are not as it last knew them. The side is not told of these.
    pub terrain: Vec<(Pos, Cell)>,
    /// Its news got through this tick: by radio, or for a civilian, to a guard in earshot.
    pub called: bool,
    /// A place that the control room sends it to, and why.
    pub sent_to: Option<(Pos, Cause)>,
    /// A door that it has seen move by itself, or a lock that it sees to be open.
    pub amiss: Option<(Pos, Cause)>,
}

/// How a site's security stands, as the operatives know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SecurityNews {
    /// The guard who has the keycard, and his beat.
    pub card: Option<(UnitId, Vec<Pos>)>,
    /// The last tick on which the beams will be off. With the power out, nobody can say, and it is for ever.
    pub beams_off_until: u32,
    pub power_is_out: bool,
    /// The locks whose switches the crew is holding.
    #[serde(default)]
    pub held: Vec<Pos>,
    /// The exit that the response team covers.
    pub covered_exit: Option<Pos>,
}

/// How the mission stands, as the operatives know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Goals {
    /// Where there is still something to do. For a target on the move, where he was posted.
    pub sites: Vec<Pos>,
    pub quarry: Option<UnitId>,
    pub bearer: Option<UnitId>,
    /// Who has called the job off, and leads the way out.
    pub aborted_by: Option<UnitId>,
    /// Supplies and loot in view.
    pub finds: Vec<(Pos, Find)>,
    pub ticks_left: u32,
    pub security: SecurityNews,
}

impl Goals {
    /// Whether all that is left is to get out.
    pub fn is_time_to_leave(&self) -> bool {
        self.bearer.is_some() || self.aborted_by.is_some()
    }
}

/// What a whole side perceived in one tick.
#[derive(Clone, Debug)]
pub(crate) struct Senses {
    pub tick: u32,
    pub units: Vec<UnitSenses>,
    /// Cells in view that are not as the side's chart has them.
    pub terrain: Vec<(Pos, Cell)>,
    pub cap: Option<i32>,
    pub alarm: i32,
    pub goals: Goals,
}
