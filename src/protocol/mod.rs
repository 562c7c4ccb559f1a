//! All that passes between the world and the minds: commands one way, senses the other, and events for everyone.

mod body;
mod command;
mod event;
mod senses;

pub(crate) use body::{Aim, Post};
pub use body::{Alert, Body, Chore, Condition, Side, UnitId};
pub use command::{Action, Command, Message, News, Order, Refusal};
pub use event::{Cause, Event, Fall, Sound, Winner};
pub use event::{Find, Mood, Recruit};
pub(crate) use senses::{Briefing, Goals, Hazard, Heard, Senses, Sighting, UnitSenses, Watched};

use crate::rules::named_enum;

named_enum! {
    /// What kind of game a map is for.
    #[non_exhaustive]
    pub enum Mode {
        /// Operatives against guards, with an objective and an exit.
        Mission = "mission",
        /// Two like sides; the last one standing wins.
        Skirmish = "skirmish",
    }
}

named_enum! {
    /// What the operatives came for.
    pub(crate) enum Objective {
        Steal = "steal",
        Rescue = "rescue",
        Sabotage = "sabotage",
        Eliminate = "eliminate",
    }
}
