//! Everything that happens. An event carries its outcome, so applying one takes no rule.

use super::{Alert, Body, Chore, Message, Post, Side, UnitId};
use crate::grid::{Cell, Facing, Pos};
use crate::rules::{Item, Name, Rules, named_enum};
use serde::{Deserialize, Serialize};

named_enum! {
    /// Why an alert state changed.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Cause {
        Glimpse = "glimpse",
        Sight = "sight",
        Noise = "noise",
        LoudNoise = "loud_noise",
        Attacked = "attacked",
        Shout = "shout",
        Radio = "radio",
        Body = "body",
        Missing = "missing",
        Woke = "woke",
        Tampering = "tampering",
        LostContact = "lost_contact",
        NothingFound = "nothing_found",
        Alarm = "alarm",
        Battle = "battle",
    }
}

named_enum! {
    /// What made a noise. Those who hear it are not told.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Sound {
        Sprint = "sprint",
        Scuffle = "scuffle",
        Gunshot = "gunshot",
        Blast = "blast",
        Rattle = "rattle",
        Banging = "banging",
    }
}

named_enum! {
    /// How a unit went down.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Fall {
        Killed = "killed",
        Wounded = "wounded",
        KnockedOut = "knocked_out",
    }
}

named_enum! {
    /// How a game ended.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Winner {
        Blue = "blue",
        Red = "red",
        Draw = "draw",
    }
}

named_enum! {
    /// The director's phase, which sets the mood of the screen.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Mood {
        BuildUp = "build_up",
        Peak = "peak",
        Fade = "fade",
        Relax = "relax",
    }
}

named_enum! {
    /// Something on the floor that an operative picks up by stepping on it.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Find {
        Objective = "objective",
        Supplies = "supplies",
        Loot = "loot",
    }
}

/// A unit as it enters the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recruit {
    pub(crate) body: Body,
    pub(crate) name: Name,
    pub(crate) personality: Name,
    pub(crate) post: Post,
}

/// One thing that happened. `docs/formats.md` describes each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Event {
    // Bodies.
    Spawn { unit: UnitId, #[serde(flatten)] at: Pos, kind: Name, recruit: Box<Recruit> },
    Move { unit: UnitId, #[serde(flatten)] at: Pos },
    Turn { unit: UnitId, facing: Facing },
    Sprint { unit: UnitId, rested_at: u32 },
    Crouch { unit: UnitId, low: bool },
    Drag { unit: UnitId, body: Option<UnitId> },
    Work { unit: UnitId, chore: Chore, ticks: u32 },
    /// An aim or a chore is dropped; `spoiled` when that was not the unit's own choice.
    Cease { unit: UnitId, spoiled: bool },
    Load { unit: UnitId, rounds: i32, spare: i32 },
    Vanish { unit: UnitId },

    // Fighting.
    Aim { unit: UnitId, target: UnitId, melee: bool },
    Overwatch { unit: UnitId, #[serde(flatten)] at: Pos },
    Attack { unit: UnitId, target: UnitId, melee: bool },
    Takedown { unit: UnitId, target: UnitId },
    Hurt { unit: UnitId, by: Option<UnitId>, amount: i32, item: Option<Item> },
    Stun { unit: UnitId, until: u32 },
    Down { unit: UnitId, how: Fall, until: Option<u32> },
    Up { unit: UnitId },
    Heal { unit: UnitId, target: UnitId, amount: i32 },

    // Things.
    Throw { unit: UnitId, item: Item, #[serde(flatten)] at: Pos, due: Option<u32> },
    /// A thrown item acts; with `until`, it goes on acting to that tick.
    Burst { item: Item, #[serde(flatten)] at: Pos, by: UnitId, until: Option<u32> },
    Expire { item: Item, #[serde(flatten)] at: Pos },
    Terrain { cells: Vec<(Pos, Cell)> },
    Place { find: Find, #[serde(flatten)] at: Pos },
    Take { unit: UnitId, find: Find, #[serde(flatten)] at: Pos, item: Option<Item> },
    /// Who must reach the exit.
    Bearer { unit: Option<UnitId> },

    // Sound.
    Noise { sound: Sound, #[serde(flatten)] at: Pos, loudness: i32, by: Option<UnitId> },
    Shout { unit: UnitId, #[serde(flatten)] message: Message },
    Radio { unit: UnitId, #[serde(flatten)] message: Message },

    // What minds show of themselves.
    Alert { unit: UnitId, to: Alert, cause: Cause, about: Option<Pos>, source: Option<UnitId> },
    RoleGranted { unit: UnitId, role: Name, reason: Name },
    RoleReleased { unit: UnitId, role: Name, reason: Name },
    Tactic { side: Side, tactic: Name },
    Heading { unit: UnitId, to: Option<Pos> },
    Say { unit: UnitId, topic: Name, line: Name },

    // The mission.
    Cap { side: Side, cap: Option<i32> },
    Alarm { level: i32, points: i32 },
    Reinforcements { #[serde(flatten)] at: Pos, count: i32, due: u32 },
    Lockdown { ends: u32 },
    Mood { mood: Mood },
    Outcome { winner: Winner, reason: Name },
}

impl Event {
    pub(crate) fn spawn(recruit: Recruit, rules: &Rules) -> Self {
        let Body { id, at, kind, .. } = recruit.body;
        Self::Spawn { unit: id, at, kind: rules.kind(kind).name.clone(), recruit: Box::new(recruit) }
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
            | Attack { unit, .. }
            | Takedown { unit, .. }
            | Hurt { unit, .. }
            | Stun { unit, .. }
            | Down { unit, .. }
            | Up { unit }
            | Heal { unit, .. }
            | Throw { unit, .. }
            | Take { unit, .. }
            | Shout { unit, .. }
            | Radio { unit, .. }
            | Alert { unit, .. }
            | RoleGranted { unit, .. }
            | RoleReleased { unit, .. }
            | Heading { unit, .. }
            | Say { unit, .. } => Some(unit),
            Bearer { unit } => unit,
            _ => None,
        }
    }
}
