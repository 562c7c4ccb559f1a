//! The data types exchanged between the world and the AI: commands go to the world, senses come from it, and events
//! record what happened.

mod body;
mod command;
mod event;
mod recruit;
mod senses;
mod site;
mod words;

pub use crate::toolkit::awareness::Alert;
pub(crate) use body::{Aim, Post};
pub use body::{Body, Chore, Condition, Side, UnitId};
pub(crate) use command::Carry;
pub use command::{Action, Command, Message, News, Order, Refusal, Target, Task};
pub use event::Event;
pub use recruit::Recruit;
pub(crate) use senses::{
    Briefing, Goals, Hazard, Heard, SecurityNews, Senses, Sighting, UnitSenses, Watched,
};
pub(crate) use site::{
    Drill, Fitting, Place, PowerCut, Response, Room, Site, TerminalUse, Vault, Zone, beyond,
    is_same_name,
};
pub use words::{Cause, Fall, Find, Means, Mood, Nerve, Sound, SquadState, Teamwork, Winner};

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// What kind of game a map is for.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Operatives against guards, with an objective and an exit.
    Mission,
    /// Two equal sides fight, and the last one standing wins.
    Skirmish,
}

impl Mode {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The type of a mission's objective.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Objective {
    Steal,
    Rescue,
    Sabotage,
    Eliminate,
}
