//! The authoritative game state. This module validates commands, resolves them into events, applies the events, and
//! builds each side's senses.

mod abilities;
mod announcements;
mod apply;
mod check;
mod checksum;
mod combat;
mod disguise;
mod effects;
mod hearing;
mod incapacitation;
mod interaction;
mod mission;
mod movement;
mod rehearsal;
mod resolve;
mod rush;
mod security;
mod sensing;
mod site_senses;
mod suppression;
mod takedown;
mod transfer;
mod vaults;
mod vision;

pub(crate) use checksum::Digest;
pub(crate) use rehearsal::Rehearsal;
pub(crate) use resolve::{Phase, Resolver};
pub(crate) use sensing::FARTHEST;
pub(crate) use transfer::KEYCARD;

use crate::grid::{Grid, Pos};
use crate::mechanics::Profile;
use crate::protocol::Drill;
use crate::protocol::SquadState;
use crate::protocol::{
    Body, Find, Mode, Mood, Nerve, Objective, Post, PowerCut, Response, Side, Site, TerminalUse,
    UnitId, Winner,
};
use crate::rules::{AbilityId, Difficulty, Name, Rules, Stat, UpgradeId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A unit: its physical state (`Body`), its identity and its post.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub body: Body,
    pub name: Name,
    pub personality: Name,
    pub post: Post,
    /// This and the following fields mirror AI state. They are stored here so that a replay can display them.
    pub roles: Vec<Name>,
    pub heading: Option<Pos>,
    /// The last line spoken, and when.
    pub saying: Option<(Name, u32)>,
    /// Whether the unit has ever been in a squad. A squad's kit is issued only once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_mustered: bool,
}

/// A squad, as reported by its side's AI in `Team` events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Team {
    pub leader: UnitId,
    pub members: Vec<UnitId>,
    /// The team's current step in the side's tactic.
    pub step: Name,
    /// Where the team believes the enemy is.
    pub at: Pos,
}

/// What can be seen of a squad: who is in it, and what it is doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Squad {
    pub side: Side,
    pub number: u32,
    pub members: Vec<UnitId>,
    pub state: SquadState,
}

/// A thrown item: waiting for its fuse, or running until it expires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Device {
    pub ability: AbilityId,
    pub at: Pos,
    /// The thrower or, for a summon, the summoned unit, which vanishes when the device expires.
    pub by: UnitId,
    pub due: u32,
    pub running: bool,
}

impl Device {
    /// Whether it has yet to go off, and will do harm when it does.
    pub fn is_live_grenade(&self, rules: &Rules) -> bool {
        !self.running && rules.ability(self.ability).is_dangerous()
    }
}

/// The mission's objective and the operatives' progress toward it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mission {
    pub objective: Objective,
    /// The guard to eliminate.
    pub quarry: Option<UnitId>,
    /// Who must reach the exit, once the objective is done.
    pub bearer: Option<UnitId>,
    pub exits: Vec<Pos>,
    pub entrances: Vec<Pos>,
    pub loot: i32,
    /// The operative who aborted the mission. It ends when she reaches an exit or, if she is down, when anyone does.
    pub aborted_by: Option<UnitId>,
}

/// The site-wide alarm state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Alarm {
    pub level: i32,
    /// Points from reports and kills. Those from time passing are worked out from the tick.
    pub points: i32,
    /// Announced reinforcements: where, how many and when.
    pub incoming: Option<(Pos, i32, u32)>,
}

/// The current state of the site's locks, terminal, power supply and response team.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Security {
    /// The locks that have been opened, and not locked again.
    pub unlocked: Vec<Pos>,
    pub terminal: Option<TerminalUse>,
    pub power_cut: Option<PowerCut>,
    pub response: Option<Response>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drill: Option<Drill>,
}

/// The complete state of the game world at one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub site: Arc<Site>,
    pub security: Security,
    /// The blue side's upgrades, sorted by name.
    pub upgrades: Vec<UpgradeId>,
    /// How many units of blue and of red may attack at once. Operatives have no limit.
    pub caps: [Option<i32>; 2],
    pub tactics: [Option<Name>; 2],
    pub nerves: [Nerve; 2],
    pub teams: Vec<Team>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub squads: Vec<Squad>,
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

    pub fn team_of(&self, id: UnitId) -> Option<&Team> {
        self.teams.iter().find(|team| team.members.contains(&id))
    }

    pub fn squad_of(&self, id: UnitId) -> Option<&Squad> {
        self.squads.iter().find(|squad| squad.members.contains(&id))
    }

    /// Whether a guard is waiting in a guardroom. Only control can send him anywhere.
    pub fn is_on_standby(&self, id: UnitId) -> bool {
        self.squad_of(id)
            .is_some_and(|squad| squad.state == SquadState::Standby)
    }

    /// The call-out whose countdown is running, if there is one.
    pub fn pending_response(&self) -> Option<Response> {
        self.security.response.filter(|it| it.due > self.tick)
    }

    pub fn cap(&self, side: Side) -> Option<i32> {
        self.caps.get(side as usize).copied().flatten()
    }

    pub fn next_id(&self) -> UnitId {
        UnitId(self.units.len() as u32)
    }

    /// Whether a tile can be stepped on, and nobody stands there.
    pub fn is_free(&self, at: Pos) -> bool {
        self.grid.walkable(at) && self.standing_at(at).is_none()
    }

    /// Returns a side's upgrades. Only blue has any.
    pub fn upgrades_of(&self, side: Side) -> &[UpgradeId] {
        if side == Side::Blue {
            &self.upgrades
        } else {
            &[]
        }
    }

    pub fn profile<'a>(&'a self, rules: &'a Rules, body: &'a Body) -> Profile<'a> {
        body.profile(rules, self.upgrades_of(body.side))
    }

    /// Returns the base value `usual` of a crew-wide stat after applying the crew's upgrades.
    pub fn crew_stat(&self, rules: &Rules, stat: Stat, usual: i32) -> i32 {
        rules.upgraded(&self.upgrades, stat, usual)
    }

    /// Returns how many sprints the unit will have stamina for on the next tick.
    pub fn sprints_left(&self, rules: &Rules, body: &Body) -> u32 {
        body.sprints_left(self.tick + 1, rules, self.upgrades_of(body.side))
    }

    /// Returns the damage that a shot would deal in the current state.
    pub fn shot_damage(&self, rules: &Rules, shooter: &Body, target: &Body) -> i32 {
        self.profile(rules, shooter)
            .shot_damage(&self.profile(rules, target), &self.grid)
    }
}
