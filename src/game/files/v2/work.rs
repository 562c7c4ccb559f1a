//! The minds' work in progress: routes, goals, cooldowns, claimed tiles.
//!
//! It is kept so that a loaded game goes on exactly as the saved one would have. It is not frozen: the header says
//! which `ai::VERSION` wrote it, and any other drops it, and works it out again within a few ticks.

use crate::ai::knowledge::blackboard::Notes;
use crate::ai::knowledge::plan::Appraisal;
use crate::ai::knowledge::{FireTeam, SideKnowledge};
use crate::ai::unit::Mind;
use crate::ai::unit::base::BaseLayer;
use crate::ai::unit::behaviour::BehaviourLayer;
use crate::ai::unit::me::{Assignment, Clocks};
use crate::ai::unit::role::RoleLayer;
use crate::ai::unit::tracker::Tracker;
use crate::ai::unit::urges::FuzzyUrges;
use crate::grid::{Grid, Pos};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SideWork {
    pub notes: Notes,
    pub appraisal: Appraisal,
    pub teams: Vec<FireTeam>,
}

impl SideWork {
    pub fn of(side: &SideKnowledge) -> Self {
        Self {
            notes: side.board.notes.clone(),
            appraisal: side.plan.appraisal.clone(),
            teams: side.plan.teams.clone(),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct MindWork {
    pub assignment: Assignment,
    pub tracker: Tracker,
    pub urges: FuzzyUrges,
    pub clocks: Clocks,
    pub role: RoleLayer,
    pub behaviour: BehaviourLayer,
    pub base: BaseLayer,
    pub empty_posts: Vec<Pos>,
    pub own_chart: Option<Grid>,
}

impl MindWork {
    pub fn of(mind: &Mind) -> Self {
        Self {
            assignment: mind.me.assignment,
            tracker: mind.me.tracker,
            urges: mind.me.urges,
            clocks: mind.me.clocks,
            role: mind.role.clone(),
            behaviour: mind.behaviour.clone(),
            base: mind.base,
            empty_posts: mind.me.empty_posts.clone(),
            own_chart: mind.own_chart.clone(),
        }
    }
}
