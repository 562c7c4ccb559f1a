//! A unit's communication state: whether it is in contact with its side, and what it has yet to report.

use crate::protocol::Message;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Radio {
    /// What it has yet to report.
    pub news: Option<Message>,
    /// Whether it has shouted that news.
    pub shouted: bool,
    /// Whether it has sent or received a report, and so reads and writes the blackboard.
    pub linked: bool,
    pub jammed: bool,
}
