//! A crew's plan for the next obstacle: what it is, how they mean to get past, and the jobs that this takes.

use crate::ai::goal::Job;
use crate::grid::Pos;
use crate::protocol::{Fitting, Means, UnitId};
use crate::rules::{AbilityId, Symbol};
use serde::{Deserialize, Serialize};

/// A lock or a beam that is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Obstacle {
    pub at: Pos,
    pub fitting: Fitting,
    /// The last tile before it, and the first clear one after.
    pub near: Pos,
    pub far: Pos,
}

/// A way past an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Answer {
    Open(Means),
    LiftCard(UnitId),
    HoldSwitch(Pos),
    /// Through the window or the vent on this tile.
    Climb(Pos),
    UseTerminal(Pos),
    CutPower(Pos),
    Leap(AbilityId),
    /// Through a beam, and never mind the alarm.
    WalkThrough,
}

/// A job that is waiting for the controller to deal it, as a role of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Posting {
    pub role: Symbol,
    pub job: Job,
    /// Those who could do it, each with the steps that it would take him to get there.
    pub walks: Vec<(UnitId, i32)>,
}

/// All that a crew has settled on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HeistPlan {
    pub step: Option<PlanStep>,
    pub postings: Vec<Posting>,
    /// The answers that have been tried at each obstacle, and came to nothing.
    pub failures: Vec<(Pos, Answer)>,
    /// The longest that any of the crew has been waiting for a cone to clear.
    pub held_up: i32,
}

/// One obstacle, and the answer that the crew is trying.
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

    /// What a job would cost a unit, if he can do it.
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
