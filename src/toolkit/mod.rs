//! Game AI for any game on a grid: senses, memory, the chase, and a squad that shares out its roles.
//!
//! Nothing here knows of Hushfire's own units or tiles. You describe your map by implementing [`Terrain`], and your
//! units by implementing [`memory::Observation`] and [`roles::Candidate`]. All arithmetic is in integers, so one input
//! gives one result on every machine. Each decision returns its reasons and its scores as plain data.
//!
//! | To make a guard | Use |
//! |---|---|
//! | See and hear | [`sight`], [`hearing`] |
//! | Grow suspicious, and calm down | [`awareness`] |
//! | Remember an enemy, and keep after one | [`memory`], [`tracker`] |
//! | Find the way | [`pathfinding`], [`regions`] |
//! | Take a role, and wait his turn to attack | [`roles`], [`attack_slots`] |
//! | Decide what to do, and where to stand | [`behaviour_tree`], [`fuzzy`], [`influence`] |
//!
//! `examples/guards.rs` is a whole small game made of these, and `docs/toolkit.md` walks through it.

pub mod attack_slots;
pub mod awareness;
pub mod behaviour_tree;
pub mod fuzzy;
pub mod geometry;
pub mod hearing;
pub mod influence;
pub mod memory;
pub mod pathfinding;
pub mod regions;
pub mod roles;
pub mod sight;
pub mod terrain;
pub mod tracker;

#[cfg(test)]
pub(crate) mod testing;

pub use geometry::{Dir, Facing, Pos};
pub use terrain::Terrain;
