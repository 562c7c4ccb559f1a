//! The role layer: runs a unit's routines and the trees of its roles, in order, until one sets a goal that the
//! behaviour layer can pursue.

mod layer;

mod positioning;

mod targets;

mod goals;

mod writing;

mod runner;

pub(crate) use layer::{RoleLayer, RoleState, trees};
pub(crate) use runner::TreeRunner;
