//! Hushfire is a stealth tactics game for the terminal, and a worked example of game AI.
//!
//! The library loads a map, steps a game, drives a unit, reads events and finds a path:
//!
//! ```
//! use hushfire::{Content, Event, Game, Map, Setup};
//!
//! let content = Content::built_in();
//! let map = Map::load("yard", &content)?;
//! let mut game = Game::new(&map, &content, &Setup::default())?;
//! let mut attacks = 0;
//! while game.winner().is_none() {
//!     attacks += game.step().iter().filter(|event| matches!(event, Event::Attack { .. })).count();
//! }
//! assert!(attacks > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// Each module may import only those above it, and `ai` and `world` never name each other.
mod clock;

mod grid;

mod rules;

mod protocol;

mod ai;
mod world;

mod content;

mod game;

mod ui;

mod cli;

pub use cli::main as run_command_line;
pub use content::generate::Recipe;
pub use content::{Content, Error, Map};
pub use game::{Game, Setup, SetupError, Timeline};
pub use grid::{Cell, Dir, Facing, Grid, Pos, Tile};
pub use protocol::{
    Action, Alert, Body, Cause, Chore, Command, Condition, Event, Fall, Find, Means, Message, Mode,
    Mood, Nerve, News, Order, Recruit, Refusal, Side, Sound, Target, Task, Teamwork, UnitId,
    Winner,
};
pub use rules::{Difficulty, Name, Symbol};
