//! The minds. Nothing here is ever handed the world: senses come in, and commands go out.
//!
//! Each module may import only those listed before it, and so may the modules inside each.
//!
//! - `kit`: the general techniques, which know nothing of this game.
//! - `script`: the plain data that Lua files build.
//! - `learning`: what is counted and trained.
//! - `rulebook`: all that does not change during a game.
//! - `goal` and `trace`: what a unit can want, and the reasons that it gives.
//! - `knowledge`: what a side knows.
//! - `unit`: one mind, with its three state machines.
//! - `squad`: the controller above a side's minds.

pub(crate) mod script;

pub(crate) mod learning;

pub(crate) mod rulebook;

pub(crate) mod goal;

pub(crate) mod trace;

pub(crate) mod knowledge;

pub(crate) mod unit;

pub(crate) mod squad;

pub(crate) use rulebook::Rulebook;

/// Raise this when the minds' work in progress changes shape or meaning. A save from another version drops it.
pub(crate) const VERSION: u32 = 5;
