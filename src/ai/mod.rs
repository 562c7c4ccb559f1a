//! The game's AI. It never has access to the world: it receives senses and returns commands.
//!
//! Each module may import only those listed before it. The same rule applies to the submodules of each.
//!
//! - `toolkit` (outside this module): general techniques that do not depend on this game.
//! - `script`: the plain data that Lua files build.
//! - `learning`: statistics gathered during play, and trained weights.
//! - `rulebook`: the data that stays constant during a game.
//! - `goal` and `trace`: a unit's goals, and the recorded reasons for its decisions.
//! - `knowledge`: a side's shared knowledge.
//! - `unit`: one unit's AI (its "mind"), with its three state machines.
//! - `squad`: the controller that coordinates a side's units.

pub(crate) mod script;

pub(crate) mod learning;

pub(crate) mod rulebook;

pub(crate) mod goal;

pub(crate) mod trace;

pub(crate) mod knowledge;

pub(crate) mod unit;

pub(crate) mod squad;

pub(crate) use rulebook::Rulebook;

/// Increment this when the AI's transient state changes in structure or meaning. Loading a save from another version
/// discards that state.
pub(crate) const VERSION: u32 = 6;
