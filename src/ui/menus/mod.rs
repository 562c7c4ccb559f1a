//! The screens between games.

mod briefing;
mod course;
mod files;
mod floor_plan;
mod new_game;
mod options;
mod run_screens;
mod shop;
mod story;
mod title;

pub(super) use options::settings;
pub(super) use title::title;
