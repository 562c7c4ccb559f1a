//! The inputs and results of a behaviour.

use crate::ai::trace::Trace;
use crate::ai::unit::base::Motion;
use crate::ai::unit::reasoning::UnitContext;
use crate::grid::{Facing, Pos};
use crate::protocol::Action;
use crate::rules::Random;

/// A behaviour's inputs. It has read-only access to the unit's knowledge.
pub(crate) struct Context<'a> {
    pub context: UnitContext<'a>,
    /// The base layer's last destination.
    pub destination: Option<Pos>,
    pub random: &'a mut Random,
    pub trace: &'a mut Trace,
    pub findings: Findings,
}

/// Results that a behaviour reports for the role layer to act on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Findings {
    /// There is nothing more to learn at the position under investigation.
    pub lead_exhausted: bool,
    /// The unit is as close as it can get to its search destination.
    pub sweep_done: bool,
    /// The unit is spending this tick on its job's action.
    pub is_at_work: bool,
}

/// The status that a behaviour returns to the role layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Doing(Motion),
    Done,
    Failed,
}

impl Progress {
    pub const STAND: Self = Self::Doing(Motion::Stand);

    pub fn act(action: Action) -> Self {
        Self::Doing(Motion::Act(action))
    }

    pub fn act_if(possible: bool, action: Action) -> Self {
        if possible {
            Self::act(action)
        } else {
            Self::Failed
        }
    }

    pub fn look(from: Pos, at: Pos) -> Self {
        Self::Doing(Facing::toward(from, at).map_or(Motion::Stand, Motion::Look))
    }

    pub fn is_doing(self) -> bool {
        matches!(self, Self::Doing(_))
    }

    /// Goes on to the next part of a goal once this part is done.
    pub fn then(self, next: impl FnOnce() -> Self) -> Self {
        if self == Self::Done { next() } else { self }
    }
}
