//! The rules of sight, damage and legal actions, as pure functions.
//!
//! The world enforces them, and the AI and the screen use the same functions to predict what it will do.

mod attack_slots;
mod damage;
mod heist_rules;
mod lane;
mod legality;
mod profile;
mod sight;

pub(crate) use attack_slots::attack_slots;
pub(crate) use damage::{BLAST_CORE, Exposure};
pub(crate) use lane::Lane;
pub(crate) use legality::require;
pub(crate) use profile::Profile;
pub(crate) use sight::{hiding_places_reach, is_line_of_fire};
