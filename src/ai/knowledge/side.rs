//! The state that all units of a side share.

use crate::ai::knowledge::blackboard::Blackboard;
use crate::ai::knowledge::plan::Plan;
use crate::ai::learning::experience::Experience;
use crate::ai::rulebook::Rulebook;
use crate::ai::script::Doctrine;
use crate::grid::Grid;
use crate::protocol::{Briefing, Goals, Mode, Side, UnitId};
use crate::rules::Name;
use serde::{Deserialize, Serialize};

/// A side's purpose on the map. It depends on the game mode and the side, and not on the doctrine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// Guards and civilians in a mission, who are at ease until something alerts them.
    Sentry,
    Intruder,
    /// Either side of a skirmish.
    Soldier,
}

/// A side's shared knowledge and plans. It excludes each unit's private state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SideKnowledge {
    pub side: Side,
    pub doctrine: Name,
    pub briefing: Briefing,
    /// The map as the side last saw it. For example, a door that was opened out of sight is still shut here.
    pub chart: Grid,
    /// The tick of the most recent sensory input.
    pub now: u32,
    pub cap: Option<i32>,
    pub alarm: i32,
    pub goals: Goals,
    /// The unit that the player is steering, which the others follow.
    pub steered: Option<UnitId>,
    pub board: Blackboard,
    pub plan: Plan,
    pub experience: Experience,
}

impl SideKnowledge {
    pub fn new(side: Side, doctrine: Name, briefing: Briefing, chart: Grid) -> Self {
        Self {
            side,
            doctrine,
            briefing,
            chart,
            now: 0,
            cap: None,
            alarm: 0,
            goals: Goals::default(),
            steered: None,
            board: Blackboard::default(),
            plan: Plan::default(),
            experience: Experience::default(),
        }
    }

    pub fn duty(&self) -> Duty {
        match (self.briefing.mode, self.side) {
            (Mode::Mission, Side::Blue) => Duty::Intruder,
            (Mode::Mission, _) | (_, Side::Civilian) => Duty::Sentry,
            (Mode::Skirmish, _) => Duty::Soldier,
        }
    }

    /// Returns the side's doctrine. A game validates its doctrines when it starts or loads, so the fallback is never
    /// used.
    pub fn doctrine<'a>(&self, book: &'a Rulebook) -> &'a Doctrine {
        let playbook = &book.of(self.side).playbook;
        playbook
            .doctrine(&self.doctrine)
            .unwrap_or(&playbook.doctrines[0])
    }
}
