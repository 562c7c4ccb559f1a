//! The crew's plan for its next obstacle: the obstacle, the method for getting past it, and the jobs that this
//! requires.

use crate::ai::goal::Job;
use crate::grid::Pos;
use crate::protocol::{Fitting, Means, UnitId};
use crate::rules::{AbilityId, Symbol};
use serde::{Deserialize, Serialize};

/// A lock or a beam that blocks the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Obstacle {
    pub at: Pos,
    pub fitting: Fitting,
    /// The last tile before the obstacle. `far` is the first clear tile after it.
    pub near: Pos,
    pub far: Pos,
}

/// A method of getting past an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Answer {
    Open(Means),
    LiftCard(UnitId),
    HoldSwitch(Pos),
    /// Hold both these switches at once.
    TurnKeys([Pos; 2]),
    /// Climb through the window or vent on this tile.
    Climb(Pos),
    UseTerminal(Pos),
    CutPower(Pos),
    Leap(AbilityId),
    /// Walk through a beam and accept the alarm.
    WalkThrough,
}

/// An open job, which the controller assigns through the role named `role`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Posting {
    pub role: Symbol,
    pub job: Job,
    /// The units that can do the job, each with its walking distance to it.
    pub walks: Vec<(UnitId, i32)>,
}

/// The crew's current plan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HeistPlan {
    pub step: Option<PlanStep>,
    pub postings: Vec<Posting>,
    /// The methods that have been tried and have failed, with the position of the obstacle.
    pub failures: Vec<(Pos, Answer)>,
    /// The longest time that any crew member has been waiting for a vision cone to clear.
    pub held_up: i32,
}

/// One obstacle, and the method that the crew is trying on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PlanStep {
    pub obstacle: Obstacle,
    pub answer: Answer,
    pub since: u32,
    /// The last tick on which the obstacle was still ahead of the leader.
    pub ahead_at: u32,
    /// Where the leader waits until the way is open.
    pub waiting_place: Pos,
}

impl HeistPlan {
    pub fn posting(&self, role: Symbol) -> Option<&Posting> {
        self.postings.iter().find(|posting| posting.role == role)
    }

    /// Returns a unit's cost for a job, or `None` if the unit cannot do it.
    pub fn cost(&self, role: Symbol, unit: UnitId) -> Option<i32> {
        let &(_, walk) = self
            .posting(role)?
            .walks
            .iter()
            .find(|(bidder, _)| *bidder == unit)?;
        Some(walk)
    }

    pub fn will_cross_beams(&self) -> bool {
        self.step
            .is_some_and(|step| step.answer == Answer::WalkThrough)
    }
}
