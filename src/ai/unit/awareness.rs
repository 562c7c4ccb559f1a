//! What lies behind a unit's alert state, and the things that can change it.

use crate::grid::Pos;
use crate::protocol::{Alert, Cause, Message, UnitId};

/// Suspicion at which there is no doubt left.
pub(crate) const CERTAIN: i32 = 100;

/// How roused a unit is and about what, and whether it is in touch with its side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Awareness {
    /// When the alert state last changed.
    pub since: u32,
    /// When something last kept it up.
    pub stirred_at: u32,
    pub suspicion: i32,
    /// The place to look into.
    pub focus: Option<Pos>,
    /// What it has yet to report.
    pub news: Option<Message>,
    /// Whether it has shouted that news.
    pub shouted: bool,
    /// Whether it is in touch with its side, and so reads and writes the blackboard.
    pub linked: bool,
    pub jammed: bool,
    pub wary: bool,
    pub false_alarms: u32,
}

/// Something that bears on the alert state.
#[derive(Clone, Copy)]
pub(crate) struct Stimulus {
    /// The state that it calls for.
    pub level: Alert,
    pub cause: Cause,
    pub at: Option<Pos>,
    pub source: Option<UnitId>,
}

impl Stimulus {
    pub fn new(level: Alert, cause: Cause, at: Option<Pos>) -> Self {
        Self {
            level,
            cause,
            at,
            source: None,
        }
    }

    pub fn from(self, source: UnitId) -> Self {
        Self {
            source: Some(source),
            ..self
        }
    }
}

/// The alert states in order: a stimulus can raise a unit's state, but only time lowers it.
pub(crate) fn urgency(alert: Alert) -> u8 {
    match alert {
        Alert::Calm | Alert::Wary => 0,
        Alert::Suspicious => 1,
        Alert::Searching => 2,
        Alert::Hostile => 3,
    }
}
