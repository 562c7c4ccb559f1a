//! The body of a save or a replay, in the newest version of the format.

use super::branches::SavedBranches;
use super::legend::Legend;
use crate::content::Source;
use crate::game::State;
use crate::game::run::Run;
use crate::game::timeline::Record;
use crate::protocol::Event;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A replay has no `state`. A run saved between missions has neither `state` nor `recording`.
#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    /// The mod's files, if there is a mod.
    pub sources: Arc<[Source]>,
    pub legend: Legend,
    pub state: Option<State>,
    pub recording: Option<SavedRecording>,
    pub run: Option<Run>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branches: Option<SavedBranches>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRecording {
    /// The mod's files at the start, if the debugger has reloaded them since.
    pub sources: Option<Arc<[Source]>>,
    /// The events of tick 0, if the recording starts there.
    pub opening: Arc<[Event]>,
    pub start: State,
    pub records: Vec<Arc<Record>>,
}
