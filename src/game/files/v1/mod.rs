//! Version 1, as release 1 wrote it. These types never change, and are only ever read.
//!
//! Each mind, blackboard and plan also has a `running` object, which only release 1's AI could read.

mod checksum;
mod events;
mod migrate;
mod sources;

use super::frozen_run::Run;
use super::through_value;
use super::unchanged::{Alarm, Awareness, Briefing, Director, Experience, Goals, Mission, Plan};
use crate::ai::knowledge::memory::Source as ContactSource;
use crate::content::Source;
use crate::game::input::Input;
use crate::game::json;
use crate::grid::{Facing, Grid, Pos};
use crate::protocol::{
    self, Aim, Alert, Chore, Condition, Find, Mode, Mood, Order, Post, Side, UnitId, Winner,
};
use crate::rules::{Difficulty, Name, Personality, Pouch, Random, Symbol};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Deserialize)]
pub(super) struct File {
    sources: Vec<Source>,
    #[serde(with = "through_value")]
    state: Option<State>,
    recording: Option<Recording>,
    #[serde(with = "through_value")]
    run: Option<Run>,
}

#[derive(Deserialize)]
struct Recording {
    sources: Vec<Source>,
    #[serde(with = "through_value")]
    start: State,
    records: Vec<Record>,
}

#[derive(Deserialize)]
struct Record {
    #[serde(flatten)]
    turn: Turn,
    #[serde(with = "json::as_text")]
    checksum: u64,
}

#[derive(Deserialize)]
struct Turn {
    #[serde(default)]
    inputs: Vec<Input>,
    events: Vec<Event>,
}

/// Only a spawn had another shape. The rest have since gained fields, which `events` fills in.
#[derive(Deserialize)]
#[serde(untagged, expecting = "an event is not one that release 1 wrote")]
enum Event {
    Spawn { unit: UnitId, recruit: Box<Recruit> },
    Other(protocol::Event),
}

#[derive(Deserialize)]
struct Recruit {
    body: Body,
    name: Name,
    personality: Name,
    post: Post,
}

#[derive(Deserialize)]
struct State {
    #[serde(with = "json::as_text")]
    seed: u64,
    title: String,
    about: String,
    world: World,
    squads: [Squad; 3],
    director: Director,
    pending: Turn,
}

#[derive(Deserialize)]
struct World {
    tick: u32,
    time_limit: u32,
    mode: Mode,
    difficulty: Difficulty,
    grid: Grid,
    altered: BTreeSet<Pos>,
    units: Vec<Unit>,
    devices: Vec<Device>,
    finds: Vec<(Pos, Find)>,
    mission: Mission,
    alarm: Alarm,
    perks: BTreeSet<Symbol>,
    caps: [Option<i32>; 2],
    tactics: [Option<Name>; 2],
    mood: Mood,
    outcome: Option<(Winner, Name)>,
}

#[derive(Deserialize)]
struct Unit {
    body: Body,
    name: Name,
    personality: Name,
    post: Post,
    roles: Vec<Name>,
    heading: Option<Pos>,
    saying: Option<(Name, u32)>,
}

#[derive(Deserialize)]
struct Body {
    id: UnitId,
    side: Side,
    at: Pos,
    facing: Facing,
    health: i32,
    rounds: i32,
    spare: i32,
    condition: Condition,
    alert: Alert,
    kind: u8,
    pouch: Pouch,
    aim: Option<Aim>,
    chore: Option<(Chore, u32)>,
    rested_at: u32,
    dragging: Option<UnitId>,
    low: bool,
}

#[derive(Deserialize)]
struct Device {
    item: Symbol,
    at: Pos,
    by: UnitId,
    due: u32,
    running: bool,
}

#[derive(Deserialize)]
struct Squad {
    common: Common,
    minds: Vec<Mind>,
    random: Random,
}

#[derive(Deserialize)]
struct Common {
    side: Side,
    doctrine: Name,
    briefing: Briefing,
    chart: Grid,
    now: u32,
    cap: Option<i32>,
    alarm: i32,
    goals: Goals,
    steered: Option<UnitId>,
    board: Blackboard,
    plan: Plan,
    experience: Experience,
}

#[derive(Deserialize)]
struct Blackboard {
    contacts: BTreeMap<UnitId, Contact>,
    thrown: Vec<Hazard>,
    wedges: Vec<Pos>,
    mourned: BTreeSet<UnitId>,
    silent: BTreeMap<UnitId, u32>,
    spotted_at: Option<u32>,
    blood_at: u32,
}

#[derive(Deserialize)]
struct Mind {
    body: Body,
    voice: Name,
    personality: Personality,
    post: Post,
    order: Order,
    random: Random,
    quirk: u32,
    awareness: Awareness,
    memory: Memory,
    roles: Vec<Held>,
}

#[derive(Deserialize)]
struct Held {
    since: u32,
}

#[derive(Deserialize)]
struct Memory {
    contacts: Vec<Contact>,
    bodies: Vec<Sighting>,
    hazards: Vec<Hazard>,
    heard: Option<(Pos, i32, u32)>,
}

#[derive(Deserialize)]
struct Contact {
    seen: Sighting,
    tick: u32,
    source: ContactSource,
    moved_at: u32,
    clear: bool,
    lost: bool,
}

#[derive(Deserialize)]
struct Sighting {
    id: UnitId,
    side: Side,
    at: Pos,
    facing: Facing,
    kind: u8,
    health: i32,
    alert: Alert,
    condition: Condition,
    aim: Option<Aim>,
    chore: Option<Chore>,
    winded: bool,
    clarity: i32,
}

#[derive(Deserialize)]
struct Hazard {
    at: Pos,
    item: Symbol,
    due: u32,
}
