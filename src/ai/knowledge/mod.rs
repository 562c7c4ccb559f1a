//! A side's shared knowledge. Units read it, and the squad controller keeps it up to date.

pub(crate) mod memory;

pub(crate) mod notebook;

pub(crate) mod belief;

pub(crate) mod heist;

pub(crate) mod blackboard;

pub(crate) mod casualties;

pub(crate) mod entry;

pub(crate) mod squad;

pub(crate) mod plan;

pub(crate) mod side;

pub(crate) mod view;

pub(crate) mod intents;

pub(crate) mod reconnaissance;

pub(crate) use intents::{Intent, TeamIntents};
pub(crate) use memory::{Contact, FAR};
pub(crate) use notebook::Notebook;
pub(crate) use side::{Duty, SideKnowledge};
pub(crate) use squad::Squad;
pub(crate) use view::SideView;

/// A contact older than this no longer counts as a present threat.
pub(crate) const THREAT_TICKS: u32 = 12;
