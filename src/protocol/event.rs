//! Events, which record everything that happens in a game. Each includes its outcome, so applying it needs no rules.

use super::SquadState;
use super::{
    Alert, Cause, Chore, Fall, Find, Means, Message, Mood, Nerve, Recruit, Side, Sound, Teamwork,
    UnitId, Winner,
};
use crate::grid::{Cell, Facing, Pos};
use crate::rules::{Kind, Name, Symbol};
use serde::{Deserialize, Serialize};

/// One thing that happened. `docs/formats.md` describes each. Any may gain a field, so match with `..`.
///
/// Where a gadget or an ability is concerned, `ability` is its name, which the JSON gives as `item`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    // Bodies.
    #[non_exhaustive]
    Spawn {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
        kind: Name,
        /// For an operative, which specialist she is.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        specialist: Option<Symbol>,
        recruit: Box<Recruit>,
        /// Whether it is one of the reinforcements that were announced.
        #[serde(default)]
        announced: bool,
    },
    #[non_exhaustive]
    Move {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
    },
    #[non_exhaustive]
    Turn { unit: UnitId, facing: Facing },
    #[non_exhaustive]
    Sprint { unit: UnitId, rested_at: u32 },
    #[non_exhaustive]
    Crouch { unit: UnitId, low: bool },
    #[non_exhaustive]
    Drag { unit: UnitId, body: Option<UnitId> },
    #[non_exhaustive]
    Work {
        unit: UnitId,
        chore: Chore,
        ticks: u32,
    },
    /// An aim or a chore is dropped; `spoiled` when that was not the unit's own choice.
    #[non_exhaustive]
    Cease { unit: UnitId, spoiled: bool },
    #[non_exhaustive]
    Load {
        unit: UnitId,
        rounds: i32,
        spare: i32,
    },
    #[non_exhaustive]
    Vanish { unit: UnitId },

    // Fighting.
    #[non_exhaustive]
    Aim {
        unit: UnitId,
        target: UnitId,
        melee: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ability: Option<Symbol>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        rush: bool,
    },
    /// A rifle opens suppressing fire on a tile, or keeps it up for another tick.
    #[non_exhaustive]
    Suppress {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
        /// What is left in the magazine.
        rounds: i32,
    },
    #[non_exhaustive]
    Pinned { unit: UnitId, pinned: bool },
    /// A grenade will be thrown at a tile on the next tick.
    #[non_exhaustive]
    WindUp {
        unit: UnitId,
        #[serde(rename = "item")]
        ability: Symbol,
        #[serde(flatten)]
        at: Pos,
    },
    /// A unit has spent stamina to dodge an aimed shot.
    #[non_exhaustive]
    Duck { unit: UnitId, rested_at: u32 },
    #[non_exhaustive]
    Overwatch {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
    },
    #[non_exhaustive]
    Attack {
        unit: UnitId,
        target: UnitId,
        melee: bool,
        /// What is left in the magazine.
        #[serde(default)]
        rounds: i32,
    },
    #[non_exhaustive]
    Takedown {
        unit: UnitId,
        target: UnitId,
        /// Whether it took strength: he was burly, or wore a helmet.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        overpowered: bool,
    },
    #[non_exhaustive]
    Hurt {
        unit: UnitId,
        by: Option<UnitId>,
        amount: i32,
        #[serde(rename = "item")]
        ability: Option<Symbol>,
    },
    #[non_exhaustive]
    Stun { unit: UnitId, until: u32 },
    #[non_exhaustive]
    Down {
        unit: UnitId,
        how: Fall,
        until: Option<u32>,
    },
    #[non_exhaustive]
    Up { unit: UnitId },
    #[non_exhaustive]
    Heal {
        unit: UnitId,
        target: UnitId,
        amount: i32,
        #[serde(default, rename = "item")]
        ability: Symbol,
        /// How many of the gadget the healer has left, if he spent one by hand.
        #[serde(default)]
        left: Option<u32>,
    },
    /// A status begins, or with no `until`, ends.
    #[non_exhaustive]
    Status {
        unit: UnitId,
        status: Symbol,
        until: Option<u32>,
    },
    /// An ability that is not a gadget is used. With `due`, it waits at `at` to go off then.
    #[non_exhaustive]
    Ability {
        unit: UnitId,
        ability: Symbol,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<UnitId>,
        #[serde(flatten)]
        at: Option<Pos>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        due: Option<u32>,
    },
    /// Sets the amount of a resource that a unit has.
    #[non_exhaustive]
    Stock {
        unit: UnitId,
        resource: Symbol,
        left: u32,
    },

    // Items and terrain.
    #[non_exhaustive]
    Throw {
        unit: UnitId,
        #[serde(rename = "item")]
        ability: Symbol,
        #[serde(flatten)]
        at: Pos,
        due: Option<u32>,
        /// How many of the gadget the unit has left.
        #[serde(default)]
        left: u32,
    },
    /// A thrown item goes off. With `until`, its effect lasts until that tick.
    #[non_exhaustive]
    Burst {
        #[serde(rename = "item")]
        ability: Symbol,
        #[serde(flatten)]
        at: Pos,
        by: UnitId,
        until: Option<u32>,
    },
    #[non_exhaustive]
    Expire {
        #[serde(rename = "item")]
        ability: Symbol,
        #[serde(flatten)]
        at: Pos,
    },
    #[non_exhaustive]
    Terrain { cells: Vec<(Pos, Cell)> },
    #[non_exhaustive]
    Place {
        find: Find,
        #[serde(flatten)]
        at: Pos,
    },
    #[non_exhaustive]
    Take {
        unit: UnitId,
        find: Find,
        #[serde(flatten)]
        at: Pos,
        #[serde(rename = "item")]
        ability: Option<Symbol>,
        /// How many of the gadget the unit now has.
        #[serde(default)]
        count: u32,
    },
    /// Who must reach the exit.
    #[non_exhaustive]
    Bearer { unit: Option<UnitId> },

    // Security.
    /// A lock is opened, or with no `means`, locked again.
    #[non_exhaustive]
    Lock {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
        means: Option<Means>,
    },
    /// A drill is set on a door, or runs for a tick. `unit` is the operative who set it or is tending it.
    #[non_exhaustive]
    Drill {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
        /// The ticks of drilling that remain.
        left: u32,
    },
    /// A terminal reveals the site's core, and disables the cameras and beams until the end of tick `until`.
    #[non_exhaustive]
    Terminal {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
        until: u32,
    },
    /// The power is cut or restored. `lights` are the tiles that go dark or are lit again.
    #[non_exhaustive]
    Power {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
        on: bool,
        lights: Vec<Pos>,
    },
    /// A unit has stepped into a beam.
    #[non_exhaustive]
    Beam {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
    },
    #[non_exhaustive]
    Climb {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
    },
    /// A false call sends a guard to a tile.
    #[non_exhaustive]
    FakeCall {
        unit: UnitId,
        #[serde(flatten)]
        at: Pos,
    },
    /// A gadget or the keycard changes hands. `status` and `stock` events follow with the result.
    #[non_exhaustive]
    Pass {
        unit: UnitId,
        from: UnitId,
        to: UnitId,
        item: Symbol,
    },
    /// A sleeping unit is kept unconscious until the end of tick `until`.
    #[non_exhaustive]
    KeepUnder {
        unit: UnitId,
        target: UnitId,
        until: u32,
    },
    #[non_exhaustive]
    Teamwork {
        unit: UnitId,
        with: UnitId,
        deed: Teamwork,
    },
    /// A squad has been called out. It leaves from `at` on tick `due`, and covers `exit` after its sweep.
    #[non_exhaustive]
    Response {
        #[serde(flatten)]
        at: Pos,
        exit: Pos,
        due: u32,
    },

    // Sound.
    #[non_exhaustive]
    Noise {
        sound: Sound,
        #[serde(flatten)]
        at: Pos,
        loudness: i32,
        by: Option<UnitId>,
    },
    #[non_exhaustive]
    Shout {
        unit: UnitId,
        #[serde(flatten)]
        message: Message,
    },
    #[non_exhaustive]
    Radio {
        unit: UnitId,
        #[serde(flatten)]
        message: Message,
    },

    // AI state, reported for display.
    #[non_exhaustive]
    Alert {
        unit: UnitId,
        to: Alert,
        cause: Cause,
        about: Option<Pos>,
        source: Option<UnitId>,
    },
    #[non_exhaustive]
    RoleGranted {
        unit: UnitId,
        role: Name,
        reason: Name,
    },
    #[non_exhaustive]
    RoleReleased {
        unit: UnitId,
        role: Name,
        reason: Name,
    },
    #[non_exhaustive]
    Tactic { side: Side, tactic: Name },
    /// A squad begins a step of its side's tactic, or its members change. With no members it has broken up.
    #[non_exhaustive]
    Team {
        /// The team's leader, who also identifies the team.
        unit: UnitId,
        members: Vec<UnitId>,
        step: Name,
        /// Where the team believes the enemy is.
        #[serde(flatten)]
        at: Pos,
    },
    /// A squad's state or its list of standing members changes. `number` tells a side's squads apart.
    #[non_exhaustive]
    Squad {
        side: Side,
        number: u32,
        members: Vec<UnitId>,
        state: SquadState,
    },
    /// Control sends these guards to a reported position.
    #[non_exhaustive]
    Dispatch {
        members: Vec<UnitId>,
        #[serde(flatten)]
        at: Pos,
    },
    /// A side's morale has changed enough to change how it fights.
    #[non_exhaustive]
    Morale { side: Side, nerve: Nerve },
    #[non_exhaustive]
    Heading { unit: UnitId, to: Option<Pos> },
    #[non_exhaustive]
    Say {
        unit: UnitId,
        topic: Name,
        line: Name,
    },

    // The mission.
    #[non_exhaustive]
    Cap { side: Side, cap: Option<i32> },
    #[non_exhaustive]
    Alarm {
        level: i32,
        points: i32,
        /// The downed guard whose radio reported his fall, if that is what raised the alarm.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fallen: Option<UnitId>,
    },
    #[non_exhaustive]
    Reinforcements {
        #[serde(flatten)]
        at: Pos,
        count: i32,
        due: u32,
    },
    #[non_exhaustive]
    Lockdown { ends: u32 },
    /// The mission is aborted, and `unit` must reach the exit. With no unit, the abort is cancelled.
    #[non_exhaustive]
    Abort { unit: Option<UnitId> },
    #[non_exhaustive]
    Mood { mood: Mood },
    #[non_exhaustive]
    Outcome { winner: Winner, reason: Name },
}

impl Event {
    pub(crate) fn spawn(recruit: Recruit, announced: bool) -> Self {
        Self::Spawn {
            unit: recruit.body.id,
            at: recruit.body.at,
            kind: recruit.body.kind.as_str().into(),
            specialist: None,
            recruit: Box::new(recruit),
            announced,
        }
    }

    /// Builds the spawn event for an operative. Its `kind` is always `operative`, whatever her specialty and weapon,
    /// because scripts rely on that.
    pub(crate) fn spawn_operative(recruit: Recruit, kind: &Kind) -> Self {
        Self::Spawn {
            unit: recruit.body.id,
            at: recruit.body.at,
            kind: "operative".into(),
            specialist: kind.specialty.as_ref().map(|it| it.name),
            recruit: Box::new(recruit),
            announced: false,
        }
    }

    /// The unit that the event is about, if any.
    pub fn unit(&self) -> Option<UnitId> {
        use Event::*;
        match *self {
            Spawn { unit, .. }
            | Move { unit, .. }
            | Turn { unit, .. }
            | Sprint { unit, .. }
            | Crouch { unit, .. }
            | Drag { unit, .. }
            | Work { unit, .. }
            | Cease { unit, .. }
            | Load { unit, .. }
            | Vanish { unit }
            | Aim { unit, .. }
            | Overwatch { unit, .. }
            | Suppress { unit, .. }
            | Pinned { unit, .. }
            | WindUp { unit, .. }
            | Duck { unit, .. }
            | Team { unit, .. }
            | Attack { unit, .. }
            | Takedown { unit, .. }
            | Hurt { unit, .. }
            | Stun { unit, .. }
            | Down { unit, .. }
            | Up { unit }
            | Heal { unit, .. }
            | Status { unit, .. }
            | Ability { unit, .. }
            | Stock { unit, .. }
            | Throw { unit, .. }
            | Take { unit, .. }
            | Shout { unit, .. }
            | Radio { unit, .. }
            | Alert { unit, .. }
            | RoleGranted { unit, .. }
            | RoleReleased { unit, .. }
            | Heading { unit, .. }
            | Lock { unit, .. }
            | Drill { unit, .. }
            | Terminal { unit, .. }
            | Power { unit, .. }
            | Beam { unit, .. }
            | Climb { unit, .. }
            | FakeCall { unit, .. }
            | Pass { unit, .. }
            | KeepUnder { unit, .. }
            | Teamwork { unit, .. }
            | Say { unit, .. } => Some(unit),
            Bearer { unit } | Abort { unit } => unit,
            _ => None,
        }
    }
}
