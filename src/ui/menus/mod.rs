//! The screens between games.

mod briefing;
mod campaign;
mod course;
mod files;
mod floor_plan;
mod new_game;
mod options;
mod shop;
mod story;
mod title;

pub(super) use campaign::Campaign;
pub(super) use options::settings;
pub(super) use title::title;
