//! Spatial and tactical reasoning: read-only queries about the terrain and the enemy, based on one unit's knowledge.

mod context;

mod first_aid;

mod flanking;

mod kit;

mod places;

mod targeting;

mod evasion;

pub(crate) mod crossfire;

mod risk;

mod throwing;

mod influence_maps;

pub(crate) use context::UnitContext;
pub(crate) use evasion::{Dash, Evasion};
pub(crate) use first_aid::FirstAid;
pub(crate) use flanking::{Flanking, cosine};
pub(crate) use influence_maps::Survey;
pub(crate) use kit::Kit;
pub(crate) use places::{Destination, Places};
pub(crate) use risk::{Risk, RiskMap};
pub(crate) use targeting::Targeting;
pub(crate) use throwing::ThrowPlanner;
