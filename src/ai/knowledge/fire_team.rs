//! A fire team: a few units who work through the steps of a tactic together, against one group of the enemy.

use crate::ai::script::{Step, Tactic, TeamFact};
use crate::grid::Pos;
use crate::protocol::UnitId;
use serde::{Deserialize, Serialize};

/// Who is in a fire team, and how far it has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FireTeam {
    /// The leader is first.
    pub members: Vec<UnitId>,
    /// Where it takes the enemy to be.
    pub target: Pos,
    /// Which of the tactic's steps it is on, and since when.
    pub step: usize,
    pub since: u32,
    pub muster: TeamStatus,
}

/// How many of a team's members are doing what.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TeamStatus {
    /// Near enough to the enemy to go in with the rest.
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
