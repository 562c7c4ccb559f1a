//! The things that can raise a unit's alert state.

use crate::grid::Pos;
use crate::protocol::{Alert, Cause, UnitId};

/// An event that affects the alert state.
#[derive(Clone, Copy)]
pub(crate) struct Stimulus {
    /// The alert state that it triggers.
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
