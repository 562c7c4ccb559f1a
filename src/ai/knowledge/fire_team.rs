//! A fire team: a few units that carry out a tactic's steps together against one group of enemies.

use crate::ai::script::{Step, Tactic, TeamFact};
use crate::grid::Pos;
use crate::protocol::UnitId;
use serde::{Deserialize, Serialize};

/// A fire team's members and its progress through the tactic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FireTeam {
    /// The leader is first.
    pub members: Vec<UnitId>,
    /// The enemy's estimated position.
    pub target: Pos,
    /// The index of the tactic's current step. `since` is the tick at which that step began.
    pub step: usize,
    pub since: u32,
    pub muster: TeamStatus,
}

/// Counts of a team's members by state or activity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TeamStatus {
    /// Members close enough to the enemy to join the assault.
    pub ready: i32,
    pub exposed: i32,
    pub shots: i32,
    pub going_round: i32,
    pub pinning: i32,
    pub grenades: i32,
    pub throwing: i32,
}

impl FireTeam {
    pub fn step<'a>(&self, tactic: Option<&'a Tactic>) -> Option<&'a Step> {
        tactic?.steps.get(self.step)
    }

    pub fn is_holding(&self, tactic: Option<&Tactic>) -> bool {
        self.step(tactic).is_some_and(|step| step.hold)
    }

    pub fn fact(&self, fact: TeamFact, tactic: Option<&Tactic>, now: u32) -> i32 {
        match fact {
            TeamFact::Size => self.members.len() as i32,
            TeamFact::Holding => self.is_holding(tactic).into(),
            TeamFact::Ticks => now.saturating_sub(self.since) as i32,
            TeamFact::Ready => self.muster.ready,
            TeamFact::Exposed => self.muster.exposed,
            TeamFact::Shots => self.muster.shots,
            TeamFact::GoingRound => self.muster.going_round,
            TeamFact::Pinning => self.muster.pinning,
            TeamFact::Grenades => self.muster.grenades,
            TeamFact::Throwing => self.muster.throwing,
        }
    }
}
