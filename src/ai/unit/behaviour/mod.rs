//! The behaviour layer: pursues a goal over several ticks, one motion per tick, and reports only its progress.

mod context;

mod stuck;

mod pacing;

mod route;

mod barriers;

mod navigator;

mod patrol;

mod search;

mod stealth;

mod errands;

mod jobs;

mod layer;

pub(crate) use context::{Context, Findings, Progress};
pub(crate) use layer::BehaviourLayer;
pub(crate) use navigator::Feedback;
