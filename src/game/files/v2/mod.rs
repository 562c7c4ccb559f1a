//! Version 2, as it is on disk. Kinds, abilities, statuses, upgrades and roles go by name.
//!
//! These types are frozen: a field may be added with `#[serde(default)]`, and any other change needs a version 3.
//! Events, inputs and plain values such as positions and sides are kept in the JSON that `docs/formats.md` promises.

mod branches;
mod freeze;
mod notebook;
mod thaw;
mod work;

pub(super) use branches::Branches;
pub(super) use notebook::Notebook;
pub(super) use thaw::KeepWork;

use super::frozen_run::{Inquest, Run};
use super::legend::Legend;
use super::through_value;
use super::unchanged::{
    Alarm, Awareness, Briefing, Director, Experience, Goals, Mission, Plan, record,
};
use crate::ai::knowledge::memory::Source as ContactSource;
use crate::ai::unit::me;
use crate::content::Source;
use crate::game::timeline::Record;
use crate::game::{Turn, json};
use crate::grid::{Facing, Grid, Pos};
use crate::protocol::{
    self, Aim, Alert, Chore, Condition, Event, Find, Mode, Mood, Nerve, Order, Post, Side, UnitId,
    Winner,
};
use crate::rules::{Difficulty, Name, Personality, Pouch, Random, Statuses, Symbol};
use crate::world;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A replay has no `state`, and a run between missions has no `recording` either.
#[derive(Serialize, Deserialize)]
pub(super) struct File {
    /// The mod's files, if there is a mod.
    pub sources: Arc<[Source]>,
    #[serde(with = "through_value")]
    pub legend: Legend,
    #[serde(with = "through_value")]
    pub state: Option<State>,
    pub recording: Option<Recording>,
    #[serde(with = "through_value")]
    pub run: Option<Run>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branches: Option<Branches>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Recording {
    /// The mod's files at the start, if the debugger has reloaded them since.
    pub sources: Option<Arc<[Source]>>,
    /// The events of tick 0, if that is where it starts.
    pub opening: Arc<[Event]>,
    #[serde(with = "through_value")]
    pub start: State,
    pub records: Vec<Arc<Record>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    #[serde(with = "json::as_text")]
    pub seed: u64,
    pub title: String,
    pub about: String,
    pub world: World,
    pub squads: [Squad; 3],
    pub director: Director,
    #[serde(default)]
    pub inquest: Inquest,
    pub pending: Turn,
}

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    pub tick: u32,
    pub time_limit: u32,
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub grid: Grid,
    pub altered: BTreeSet<Pos>,
    pub units: Vec<Unit>,
    pub devices: Vec<Device>,
    pub finds: Vec<(Pos, Find)>,
    pub mission: Mission,
    pub alarm: Alarm,
    pub site: Arc<protocol::Site>,
    pub security: Security,
    pub upgrades: BTreeSet<Symbol>,
    pub caps: [Option<i32>; 2],
    pub tactics: [Option<Name>; 2],
    pub nerves: [Nerve; 2],
    pub teams: Vec<Team>,
    pub mood: Mood,
    pub outcome: Option<(Winner, Name)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Unit {
    pub body: Body,
    pub name: Name,
    pub personality: Name,
    pub post: Post,
    pub roles: Vec<Name>,
    pub heading: Option<Pos>,
    pub saying: Option<(Name, u32)>,
}

record! {
    Body = protocol::Body {
        id: UnitId,
        side: Side,
        at: Pos,
        facing: Facing,
        health: i32,
        rounds: i32,
        spare: i32,
        condition: Condition,
        alert: Alert,
        kind: Symbol,
        pouch: Pouch,
        statuses: Statuses,
        aim: Option<Aim>,
        chore: Option<(Chore, u32)>,
        rested_at: u32,
        dragging: Option<UnitId>,
        low: bool,
        pinned: bool,
        dies_at: Option<u32>,
        revived: bool,
    }
}

record! {
    Security = world::Security {
        unlocked: Vec<Pos>,
        terminal: Option<crate::protocol::TerminalUse>,
        power_cut: Option<crate::protocol::PowerCut>,
        response: Option<crate::protocol::Response>,
    }
}

record! {
    Team = world::Team {
        leader: UnitId,
        members: Vec<UnitId>,
        step: Name,
        at: Pos,
    }
}

record! {
    Device = world::Device {
        ability: Symbol,
        at: Pos,
        by: UnitId,
        due: u32,
        running: bool,
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Squad {
    pub side: Side,
    pub doctrine: Name,
    pub briefing: Briefing,
    pub chart: Grid,
    pub now: u32,
    pub cap: Option<i32>,
    pub alarm: i32,
    pub goals: Goals,
    pub steered: Option<UnitId>,
    pub board: Blackboard,
    pub plan: Plan,
    pub experience: Experience,
    pub minds: Vec<Mind>,
    pub random: Random,
    /// See `work`.
    pub running: Option<serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Blackboard {
    pub contacts: Vec<Contact>,
    pub thrown: Vec<Hazard>,
    pub wedges: Vec<Pos>,
    pub mourned: BTreeSet<UnitId>,
    pub silent: BTreeMap<UnitId, u32>,
    pub spotted_at: Option<u32>,
    pub blood_at: u32,
    #[serde(default, skip_serializing_if = "Notebook::is_blank")]
    pub notebook: Notebook,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Mind {
    pub body: Body,
    pub voice: Name,
    pub personality: Personality,
    pub post: Post,
    pub order: Order,
    pub tie_breaker: u32,
    pub awareness: Awareness,
    pub memory: Memory,
    #[serde(default, skip_serializing_if = "Notebook::is_blank")]
    pub notebook: Notebook,
    pub roles: Vec<Held>,
    pub random: Random,
    /// See `work`.
    pub running: Option<serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Memory {
    pub contacts: Vec<Contact>,
    pub bodies: Vec<Sighting>,
    pub hazards: Vec<Hazard>,
    pub heard: Option<(Pos, i32, u32)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Contact {
    pub seen: Sighting,
    pub tick: u32,
    pub source: ContactSource,
    pub moved_at: u32,
    pub clear: bool,
    pub lost: bool,
}

record! {
    Sighting = protocol::Sighting {
        id: UnitId,
        side: Side,
        at: Pos,
        facing: Facing,
        kind: Symbol,
        health: i32,
        alert: Alert,
        condition: Condition,
        statuses: Statuses,
        aim: Option<Aim>,
        chore: Option<Chore>,
        winded: bool,
        pinned: bool,
        dies_at: Option<u32>,
        clarity: i32,
    }
}

record! {
    Hazard = protocol::Hazard {
        at: Pos,
        ability: Symbol,
        due: u32,
    }
}

record! {
    Held = me::Held {
        role: Symbol,
        since: u32,
    }
}
