//! Hushfire is a stealth tactics game for the terminal, and a worked example of game AI.
//!
//! [`toolkit`] is the AI by itself, for use in any game. With `default-features = false` it is all that is compiled.
//!
#![cfg_attr(feature = "game", doc = include_str!("library.md"))]
#![warn(missing_docs)]

// Each module may import only those above it, and `ai` and `world` never name each other.
pub mod toolkit;

#[cfg(feature = "game")]
mod clock;
#[cfg(feature = "game")]
mod platform;

#[cfg(feature = "game")]
mod grid;

#[cfg(feature = "game")]
mod rules;

#[cfg(feature = "game")]
mod protocol;

#[cfg(feature = "game")]
mod mechanics;

#[cfg(feature = "game")]
mod ai;
#[cfg(feature = "game")]
mod world;

#[cfg(feature = "game")]
mod content;

#[cfg(feature = "game")]
mod game;

#[cfg(feature = "game")]
mod bots;
#[cfg(feature = "game")]
mod storage;

#[cfg(feature = "game")]
mod arena;

#[cfg(feature = "game")]
mod training;

#[cfg(feature = "game")]
mod ui;

#[cfg(feature = "game")]
mod cli;

#[cfg(all(test, feature = "game"))]
mod scenarios;

#[cfg(feature = "game")]
pub use cli::main as run_command_line;
#[cfg(feature = "game")]
pub use content::generate::Recipe;
#[cfg(feature = "game")]
pub use content::{Content, Error, Map};
#[cfg(feature = "game")]
pub use game::{Game, Setup, SetupError, Timeline};
#[cfg(feature = "game")]
pub use grid::{Cell, Dir, Facing, Grid, Pos, Tile};
#[cfg(feature = "game")]
pub use protocol::{
    Action, Alert, Body, Cause, Chore, Command, Condition, Event, Fall, Find, Means, Message, Mode,
    Mood, Nerve, News, Order, Recruit, Refusal, Side, Sound, Target, Task, Teamwork, UnitId,
    Winner,
};
#[cfg(feature = "game")]
pub use rules::{Difficulty, Name, Symbol};
