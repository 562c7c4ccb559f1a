//! The perception data that the world gives each side. The AI has no other source of information about the world.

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
    /// How fast the side's units notice enemies, in percent.
    pub vigilance: i32,
    /// Whether the side notices when a guard stops answering the radio.
    pub roll_call: bool,
    /// The side's own upgrades.
    #[serde(skip)]
    pub upgrades: Vec<UpgradeId>,
    /// Where the locks, consoles and beams are, and what the rooms are called.
    #[serde(skip)]
    pub site: Arc<Site>,
}

/// What an observer can see of another unit.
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
    /// Whether it is out of stamina, and so cannot sprint.
    pub winded: bool,
    pub pinned: bool,
    /// For a unit that is bleeding out, the tick at whose end it dies.
    pub dies_at: Option<u32>,
    /// How much this tick's look adds to suspicion; at 100 there is no doubt left.
    pub clarity: i32,
    /// The first item in the unit's pouch. Anyone can tell a bag of medkits from a bag of grenades.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bag: Option<AbilityId>,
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
            bag: body.pouch.names().next(),
        }
    }

    pub fn aims_at(&self, target: UnitId) -> bool {
        self.aim.and_then(Aim::target) == Some(target)
    }
}

/// A noise as a listener hears it: a position and a level, but not who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Heard {
    pub at: Pos,
    pub level: i32,
    /// Whether it was a shot or an explosion, as opposed to a footstep or a rattle.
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
    /// Scores the danger of a tile inside the blast area. It is highest at the centre of a damaging grenade.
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
    /// Whether the guard who watches this tile can see through disguises.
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
    /// The side of each unit that it saw fall on this tick.
    pub falls: Vec<Side>,
    pub heard: Option<Heard>,
    /// The messages received, each with its sender and whether it came by radio.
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
    /// While the unit is jammed, the visible cells that differ from its own map. These are not shared with its side.
    pub terrain: Vec<(Pos, Cell)>,
    /// Whether its report was delivered on this tick: by radio or, for a civilian, to a guard in earshot.
    pub called: bool,
    /// A place that the control room sends it to, and why.
    pub sent_to: Option<(Pos, Cause)>,
    /// A door that it saw move with no staff nearby, or a lock that it sees is open.
    pub amiss: Option<(Pos, Cause)>,
}

/// The state of the site's security, as the operatives know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SecurityNews {
    /// The guard who has the keycard, and his patrol route.
    pub card: Option<(UnitId, Vec<Pos>)>,
    /// The last tick on which the beams are off. During a power cut this is `Rules::FOREVER`.
    pub beams_off_until: u32,
    pub power_is_out: bool,
    /// The locks whose switches the crew is holding.
    #[serde(default)]
    pub held: Vec<Pos>,
    /// The exit that the response team covers.
    pub covered_exit: Option<Pos>,
    /// Whether a squad has been called out and has not left yet.
    #[serde(default)]
    pub is_squad_due: bool,
    /// The door that is being drilled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drilling: Option<Pos>,
}

/// The state of the mission, as the operatives know it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Goals {
    /// The positions of the remaining objectives. For an elimination target, these are the points of his route.
    pub sites: Vec<Pos>,
    pub quarry: Option<UnitId>,
    pub bearer: Option<UnitId>,
    /// The operative who aborted the mission and must reach the exit.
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
    /// The visible cells that differ from the side's known map.
    pub terrain: Vec<(Pos, Cell)>,
    pub cap: Option<i32>,
    pub alarm: i32,
    /// Where the guards can see civilians.
    pub bystanders: Vec<Pos>,
    pub goals: Goals,
}
