//! The minds. Nothing here is ever handed the world: senses come in, and commands go out.
//!
//! - `kit`: the general techniques, which know nothing of this game.
//! - `script`: the plain data that Lua files build.
//! - `unit`: one unit's memory and its three layers.
//! - `squad`: what a side shares, and the controller above it.

pub(crate) mod deferred;
pub(crate) mod kit;
pub(crate) mod script;
pub(crate) mod squad;
pub(crate) mod trace;
pub(crate) mod unit;

use crate::rules::Rules;

/// Raise this when any `running` field changes shape or meaning. Saves from another version drop those fields.
pub(crate) const VERSION: u32 = 1;

/// Everything the minds go by that does not change during a game.
#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    pub rules: Rules,
    /// Running the Lua takes longer than all the rest of starting up, and the title screen does without it.
    pub playbook: deferred::Deferred<script::Playbook>,
    pub learned: squad::learning::Learned,
}
