//! A squad: guards or soldiers who move together, and work through the steps of their side's tactic.

use crate::ai::knowledge::entry::{Doorway, Entry};
use crate::ai::script::{Step, Tactic, TeamFact};
use crate::grid::Pos;
use crate::protocol::{SquadState, UnitId};
use serde::{Deserialize, Serialize};

/// A pair leaves for the side door when the squad has at most this many steps left to march.
const SPLIT_STEPS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Squad {
    pub number: u32,
    /// Whether it was a squad from the start. Otherwise it is a group of guards who met in a fight, and it breaks up
    /// afterwards.
    pub is_permanent: bool,
    pub formed_at: u32,
    /// Those who are believed to be standing, in order of id.
    pub members: Vec<UnitId>,
    pub state: SquadState,
    /// Where the enemy was last reported.
    pub target: Pos,
    pub reported_at: u32,
    /// Whether the squad has yet to go and look at `target`.
    pub has_a_lead: bool,
    /// An index into the tactic's steps.
    pub step: Option<usize>,
    /// When the step began, or when the last one ended.
    pub since: u32,
    /// When a member last had a line of fire, or was under one.
    pub engaged_at: Option<u32>,
    /// After its officer falls, a squad has no plan until this tick.
    pub scattered_until: u32,
    pub march: Option<March>,
    pub entry: Option<Entry>,
    /// Where it falls back to.
    pub rally_point: Option<Pos>,
    pub status: SquadStatus,
}

/// A march in file. Each member stands on the route one tile behind the member before him.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct March {
    pub route: Vec<Pos>,
    /// Where on the route the head of the file is.
    pub front: usize,
    /// Where on the route the file halts to muster.
    pub halt: usize,
    /// The members, from the front of the file to the back.
    pub order: Vec<UnitId>,
    /// How long the file has been waiting for a straggler.
    pub waited: u32,
}

/// How many members are doing each thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SquadStatus {
    pub ready: i32,
    pub in_place: i32,
    pub exposed: i32,
    pub shots: i32,
    pub going_round: i32,
    pub pinning: i32,
    pub grenades: i32,
    pub throwing: i32,
}

impl Squad {
    pub fn new(number: u32, is_permanent: bool, at: Pos, now: u32) -> Self {
        Self {
            number,
            is_permanent,
            formed_at: now,
            members: Vec::new(),
            state: SquadState::Standby,
            target: at,
            reported_at: 0,
            has_a_lead: false,
            step: None,
            since: now,
            engaged_at: None,
            scattered_until: 0,
            march: None,
            entry: None,
            rally_point: None,
            status: SquadStatus::default(),
        }
    }

    pub fn step<'a>(&self, tactic: Option<&'a Tactic>) -> Option<&'a Step> {
        tactic?.steps.get(self.step?)
    }

    pub fn is_holding(&self, tactic: Option<&Tactic>) -> bool {
        self.step(tactic).is_some_and(|step| step.hold)
    }

    /// One guard alone is not a squad, as far as anyone watching is concerned.
    pub fn is_alone(&self) -> bool {
        self.members.len() < 2
    }

    /// The second door, once the squad is near enough to send a pair to it.
    pub fn side_door(&self) -> Option<Doorway> {
        let is_near = self
            .march
            .as_ref()
            .is_none_or(|march| march.halt <= march.front + SPLIT_STEPS);
        self.entry.as_ref()?.side_door.filter(|_| is_near)
    }

    /// Whether `at` is in the room that the squad is not ready to enter yet.
    pub fn keeps_out_of(&self, at: Pos) -> bool {
        matches!(self.state, SquadState::Deployed | SquadState::Mustering)
            && self.entry.as_ref().is_some_and(|entry| entry.contains(at))
    }

    /// Forgets how far it had got with the side's tactic.
    pub fn drop_the_plan(&mut self, now: u32) {
        self.step = None;
        self.since = now;
        self.march = None;
        self.entry = None;
        self.rally_point = None;
    }

    pub fn fact(&self, fact: TeamFact, tactic: Option<&Tactic>, now: u32) -> i32 {
        match fact {
            TeamFact::Size => self.members.len() as i32,
            TeamFact::Holding => self.is_holding(tactic).into(),
            TeamFact::Ticks => now.saturating_sub(self.since) as i32,
            TeamFact::Doors => {
                i32::from(self.entry.is_some()) + i32::from(self.side_door().is_some())
            }
            TeamFact::Scattered => (now < self.scattered_until).into(),
            TeamFact::Ready => self.status.ready,
            TeamFact::InPlace => self.status.in_place,
            TeamFact::Exposed => self.status.exposed,
            TeamFact::Shots => self.status.shots,
            TeamFact::GoingRound => self.status.going_round,
            TeamFact::Pinning => self.status.pinning,
            TeamFact::Grenades => self.status.grenades,
            TeamFact::Throwing => self.status.throwing,
        }
    }
}
