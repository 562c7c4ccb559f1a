//! All that a side holds in common.

use crate::ai::knowledge::blackboard::Blackboard;
use crate::ai::knowledge::plan::Plan;
use crate::ai::learning::experience::Experience;
use crate::ai::rulebook::Rulebook;
use crate::ai::script::Doctrine;
use crate::grid::Grid;
use crate::protocol::{Briefing, Goals, Mode, Side, UnitId};
use crate::rules::Name;
use serde::{Deserialize, Serialize};

/// What a side is on the map for. It follows from the mode and the side, whatever the doctrine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// Guards and civilians in a mission: at ease until given cause.
    Sentry,
    Intruder,
    /// Either side of a skirmish.
    Soldier,
}

/// What a side knows and has settled on, apart from what each unit keeps to itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SideKnowledge {
    pub side: Side,
    pub doctrine: Name,
    pub briefing: Briefing,
    /// The map as last seen: a door opened out of sight is still shut here.
    pub chart: Grid,
    /// The tick of the latest senses.
    pub now: u32,
    pub cap: Option<i32>,
    pub alarm: i32,
    pub goals: Goals,
    /// The unit that a person is steering, whom the others follow.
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

    /// A game checks its doctrines when it starts or loads, so the fallback is never reached.
    pub fn doctrine<'a>(&self, book: &'a Rulebook) -> &'a Doctrine {
        let playbook = &book.of(self.side).playbook;
        playbook
            .doctrine(&self.doctrine)
            .unwrap_or(&playbook.doctrines[0])
    }
}
