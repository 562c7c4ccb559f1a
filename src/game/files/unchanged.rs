//! The records that are the same in every version so far.
//!
//! Like a version's own, they are frozen. When the game's type stops matching one, the compiler says so here: write
//! the conversion out by hand, and if there is more to keep, add a field with `#[serde(default)]` or start a version.

use crate::ai::knowledge as known;
use crate::ai::learning::experience;
use crate::ai::learning::habits::{Habit, Move, Moves};
use crate::ai::script::Posture;
use crate::game::director;
use crate::grid::Pos;
use crate::protocol::{self, Find, Message, Mode, Objective, UnitId};
use crate::rules::{Name, Random};
use crate::{ai, world};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// Declares a record whose fields are, for now, exactly those of one of the game's types, with `From` both ways.
macro_rules! record {
    ($name:ident = $live:ty { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub(in crate::game::files) struct $name {
            $($(#[$attribute])* pub $field: $type,)*
        }

        impl From<$live> for $name {
            fn from(live: $live) -> Self {
                Self { $($field: live.$field,)* }
            }
        }

        impl From<$name> for $live {
            fn from(record: $name) -> Self {
                Self { $($field: record.$field,)* }
            }
        }
    };
}
pub(super) use record;

/// A field that release 1 did not have is left out while it has nothing to say.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Converts every item of a list.
pub(super) fn each<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}

record! {
    Mission = world::Mission {
        objective: Objective,
        quarry: Option<UnitId>,
        bearer: Option<UnitId>,
        exits: Vec<Pos>,
        entrances: Vec<Pos>,
        loot: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        aborted_by: Option<UnitId>,
    }
}

record! {
    Alarm = world::Alarm {
        level: i32,
        points: i32,
        incoming: Option<(Pos, i32, u32)>,
    }
}

record! {
    Director = director::Director {
        stress: i32,
        curve: VecDeque<i32>,
        since: u32,
        usual_cap: Option<i32>,
        owed: i32,
        acts: bool,
        drops: u32,
        report: Option<(Pos, u32)>,
        random: Random,
    }
}

record! {
    Goals = protocol::Goals {
        sites: Vec<Pos>,
        quarry: Option<UnitId>,
        bearer: Option<UnitId>,
        finds: Vec<(Pos, Find)>,
        ticks_left: u32,
        #[serde(default)]
        security: protocol::SecurityNews,
        #[serde(default, skip_serializing_if = "is_default")]
        aborted_by: Option<UnitId>,
    }
}

record! {
    Awareness = ai::unit::awareness::Awareness {
        since: u32,
        stirred_at: u32,
        suspicion: i32,
        focus: Option<Pos>,
        news: Option<Message>,
        shouted: bool,
        linked: bool,
        jammed: bool,
        wary: bool,
        false_alarms: u32,
    }
}

/// The site and the side's upgrades are not here, because the world has them.
#[derive(Serialize, Deserialize)]
pub(super) struct Briefing {
    mode: Mode,
    objective: Objective,
    home: Pos,
    front: Option<Pos>,
    exits: Vec<Pos>,
    lockers: Vec<Pos>,
    posts: Vec<Pos>,
    vigilance: i32,
    roll_call: bool,
}

impl From<protocol::Briefing> for Briefing {
    fn from(live: protocol::Briefing) -> Self {
        Self {
            mode: live.mode,
            objective: live.objective,
            home: live.home,
            front: live.front,
            exits: live.exits,
            lockers: live.lockers,
            posts: live.posts,
            vigilance: live.vigilance,
            roll_call: live.roll_call,
        }
    }
}

impl Briefing {
    pub fn completed(self, world: &world::World, side: protocol::Side) -> protocol::Briefing {
        protocol::Briefing {
            mode: self.mode,
            objective: self.objective,
            home: self.home,
            front: self.front,
            exits: self.exits,
            lockers: self.lockers,
            posts: self.posts,
            vigilance: self.vigilance,
            roll_call: self.roll_call,
            upgrades: world.upgrades_of(side).to_vec(),
            site: world.site.clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    posture: Posture,
    tactic: Option<Name>,
    reviewed_at: u32,
    adopted_at: u32,
}

impl From<known::plan::Plan> for Plan {
    fn from(live: known::plan::Plan) -> Self {
        Self {
            posture: live.posture,
            tactic: live.tactic,
            reviewed_at: live.reviewed_at,
            adopted_at: live.adopted_at,
        }
    }
}

impl From<Plan> for known::plan::Plan {
    fn from(record: Plan) -> Self {
        Self {
            posture: record.posture,
            tactic: record.tactic,
            reviewed_at: record.reviewed_at,
            adopted_at: record.adopted_at,
            ..Self::default()
        }
    }
}

/// Its tallies have the shape of `prior.json`, which is promised.
#[derive(Serialize, Deserialize)]
pub(super) struct Experience {
    moves: BTreeMap<Move, u16>,
    tallies: BTreeMap<Habit, BTreeMap<Name, experience::Tally>>,
}

impl From<experience::Experience> for Experience {
    fn from(live: experience::Experience) -> Self {
        Self {
            moves: live.moves.0,
            tallies: live.tallies.0,
        }
    }
}

impl From<Experience> for experience::Experience {
    fn from(record: Experience) -> Self {
        Self {
            moves: Moves(record.moves),
            tallies: experience::Tallies(record.tallies),
        }
    }
}
