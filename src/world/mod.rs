//! The true state of a game. It checks commands, resolves them to events, applies events, and builds senses.

mod apply;
mod check;
mod combat;
mod devices;
mod handling;
mod mission;
mod movement;
mod resolve;
mod sensing;
mod vision;

pub(crate) use resolve::{Phase, Resolver};
pub(crate) use sensing::FARTHEST;

use crate::grid::{Grid, Pos};
use crate::protocol::{Body, Find, Mode, Mood, Objective, Post, Side, UnitId, Winner};
use crate::rules::{Difficulty, Item, Name, Perk};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub body: Body,
    pub name: Name,
    pub personality: Name,
    pub post: Post,
    /// The rest is what its mind has shown of itself, kept here so that a replay can show it too.
    pub roles: Vec<Name>,
    pub heading: Option<Pos>,
    /// The last line spoken, and when.
    pub saying: Option<(Name, u32)>,
}

/// A thrown item: waiting for its fuse, or running until it expires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Device {
    pub item: Item,
    pub at: Pos,
    pub by: UnitId,
    pub due: u32,
    pub running: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mission {
    pub objective: Objective,
    /// The guard to eliminate.
    pub quarry: Option<UnitId>,
    /// Who must reach the exit, once the objective is done.
    pub bearer: Option<UnitId>,
    pub exits: Vec<Pos>,
    pub entrances: Vec<Pos>,
    pub loot: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub level: i32,
    /// Points from reports and kills. Those from time passing are worked out from the tick.
    pub points: i32,
    /// Announced reinforcements: where, how many and when.
    pub incoming: Option<(Pos, i32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct World {
    pub tick: u32,
    pub time_limit: u32,
    pub mode: Mode,
    pub difficulty: Difficulty,
    pub grid: Grid,
    /// Every cell that has ever changed, so that senses need not compare whole maps.
    pub altered: BTreeSet<Pos>,
    pub units: Vec<Unit>,
    pub devices: Vec<Device>,
    pub finds: Vec<(Pos, Find)>,
    pub mission: Mission,
    pub alarm: Alarm,
    pub perks: BTreeSet<Perk>,
    /// Blue's and red's attacker caps; operatives have none.
    pub caps: [Option<i32>; 2],
    pub tactics: [Option<Name>; 2],
    pub mood: Mood,
    pub outcome: Option<(Winner, Name)>,
}

impl World {
    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }

    pub fn body(&self, id: UnitId) -> &Body {
        &self.unit(id).body
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> + Clone {
        self.units.iter().map(|unit| &unit.body)
    }

    pub fn standing(&self, side: Side) -> impl Iterator<Item = &Body> + Clone {
        self.bodies()
            .filter(move |body| body.side == side && body.standing())
    }

    pub fn standing_at(&self, at: Pos) -> Option<&Body> {
        self.bodies().find(|body| body.at == at && body.standing())
    }

    pub fn cap(&self, side: Side) -> Option<i32> {
        self.caps.get(side as usize).copied().flatten()
    }

    pub fn next_id(&self) -> UnitId {
        UnitId(self.units.len() as u32)
    }

    /// Whether an upgrade applies to a unit.
    pub fn perk(&self, body: &Body, perk: Perk) -> bool {
        body.side == Side::Blue && self.perks.contains(&perk)
    }

    pub fn checksum(&self) -> u64 {
        let mut hasher = Checksum(0);
        self.hash(&mut hasher);
        hasher.finish()
    }
}

/// Hashes numbers by value, so that neither word size nor byte order changes the result.
struct Checksum(u64);

impl Hasher for Checksum {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0 ^ value)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29);
    }
}
