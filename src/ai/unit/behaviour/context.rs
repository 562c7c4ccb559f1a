//! What a behaviour is given, and what it gives back.

use crate::ai::trace::Trace;
use crate::ai::unit::base::Motion;
use crate::ai::unit::reasoning::UnitContext;
use crate::grid::{Facing, Pos};
use crate::protocol::Action;
use crate::rules::Random;

/// What a behaviour works with. It can read all that the unit knows, and change none of it.
pub(crate) struct Context<'a> {
    pub context: UnitContext<'a>,
    /// Where the base layer was last sent.
    pub destination: Option<Pos>,
    pub random: &'a mut Random,
    pub trace: &'a mut Trace,
    pub findings: Findings,
}

/// What a behaviour has found out, for the role layer to act on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Findings {
    /// There is no more to be learned at the place that it was looking into.
    pub lead_exhausted: bool,
    /// It has got as near as it can to where the search sent it.
    pub sweep_done: bool,
    /// It is putting this tick into the deed that its job is for.
    pub is_at_work: bool,
}

/// The status that a behaviour sends up.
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
