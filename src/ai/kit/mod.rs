//! General game-AI techniques, all in integers. None of them knows what a guard is.

pub(crate) mod fuzzy;
pub(crate) mod influence;
pub(crate) mod network;
pub(crate) mod tree;
