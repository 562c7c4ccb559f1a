//! The squad layer, which coordinates a side's units: it plans, assigns positions and roles, and then lets each unit
//! decide.

mod appraisal;

mod morale;

mod membership;

mod march;

mod squad_status;

mod squad_events;

mod drill;

mod dropped_kit;

mod tactics;
mod unnoticed_falls;

mod formation;

mod search;

mod heist;

mod bidder;
mod controller;

mod escorts;

mod observation;

mod reports;

mod speech;

mod side_ai;

pub(crate) use side_ai::{Prompt, SideAi};
