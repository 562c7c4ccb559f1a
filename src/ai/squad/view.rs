//! What any unit of a side may consult while it thinks.

use super::Common;
use super::appraisal::Appraisal;
use super::blackboard::Blackboard;
use super::learning::Learned;
use crate::ai::Rulebook;
use crate::ai::script::{Doctrine, Expr, Fact, Playbook, System, Tactic};
use crate::ai::unit::Mind;
use crate::grid::{Grid, PosSet};
use crate::protocol::{Body, Briefing, Goals, Mode, Side};
use crate::rules::Rules;

/// A side with more fighting than this is an army.
const ARMY: i32 = 24;
const ARMY_TURN: u32 = 3;

/// What a side is on the map for. It follows from the mode and the side, whatever the doctrine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Calling {
    /// Guards and civilians in a mission: at ease until given cause.
    Sentry,
    Intruder,
    /// Either side of a skirmish.
    Soldier,
}

impl Common {
    pub fn calling(&self) -> Calling {
        match (self.briefing.mode, self.side) {
            (Mode::Mission, Side::Blue) => Calling::Intruder,
            (Mode::Mission, _) | (_, Side::Civilian) => Calling::Sentry,
            (Mode::Skirmish, _) => Calling::Soldier,
        }
    }

    /// A game checks its doctrines when it starts or loads, so the fallback is never reached.
    pub fn doctrine<'a>(&self, book: &'a Rulebook) -> &'a Doctrine {
        book.playbook
            .doctrine(&self.doctrine)
            .unwrap_or(&book.playbook.doctrines[0])
    }
}

pub(crate) struct View<'a> {
    pub now: u32,
    pub rules: &'a Rules,
    pub playbook: &'a Playbook,
    pub learned: &'a Learned,
    pub doctrine: &'a Doctrine,
    pub tactic: Option<&'a Tactic>,
    pub calling: Calling,
    pub chart: &'a Grid,
    pub briefing: &'a Briefing,
    pub goals: &'a Goals,
    pub board: &'a Blackboard,
    pub appraisal: &'a Appraisal,
    pub cap: Option<i32>,
    pub alarm: i32,
    pub steered: bool,
    pub leader: Option<Body>,
    /// The floor that will be watched after this tick.
    pub cones: &'a PosSet,
}

impl<'a> View<'a> {
    pub fn new(
        common: &'a Common,
        book: &'a Rulebook,
        leader: Option<Body>,
        cones: &'a PosSet,
    ) -> Self {
        Self {
            now: common.now,
            rules: &book.rules,
            playbook: &book.playbook,
            learned: &book.learned,
            doctrine: common.doctrine(book),
            tactic: common.plan.tactic(&book.playbook),
            calling: common.calling(),
            chart: &common.chart,
            briefing: &common.briefing,
            goals: &common.goals,
            board: &common.board,
            appraisal: &common.plan.running,
            cap: common.cap,
            alarm: common.alarm,
            steered: common.steered.is_some(),
            leader,
            cones,
        }
    }

    /// Whether the side's units tell each other what they know. Operatives always do.
    pub fn shares(&self) -> bool {
        self.doctrine.uses(System::Reports) || self.calling == Calling::Intruder
    }

    pub fn is_army(&self) -> bool {
        self.appraisal.fighting > ARMY
    }

    /// Whether a unit may rethink what can wait. In an army they take turns, to spread the work over ticks.
    pub fn has_time_for(&self, mind: &Mind) -> bool {
        !self.is_army() || (self.now + mind.quirk).is_multiple_of(ARMY_TURN)
    }

    /// Evaluates a quota or a tactic's score, where there is no `me`.
    pub fn evaluate(&self, expr: &Expr) -> i32 {
        expr.value(&|leaf| self.side_value(leaf))
    }

    pub fn side_value(&self, leaf: &Expr) -> i32 {
        match *leaf {
            Expr::Fact(fact) => self.side_fact(fact),
            Expr::Share(percent) => (self.appraisal.fighting * percent + 99) / 100,
            _ => 0,
        }
    }

    pub fn side_fact(&self, fact: Fact) -> i32 {
        let appraisal = self.appraisal;
        match fact {
            Fact::Size => appraisal.size,
            Fact::Fighting => appraisal.fighting,
            Fact::Cap => self.cap.unwrap_or(appraisal.size),
            Fact::Strength => appraisal.strength,
            Fact::Odds => appraisal.odds,
            Fact::SideEnemies => appraisal.enemies,
            Fact::SideGrenades => appraisal.grenades,
            Fact::SideDistance => appraisal.distance,
            Fact::SideThreat => appraisal.threat,
            Fact::SideShots => appraisal.shots,
            Fact::EnemyStill => appraisal.enemy_still,
            Fact::EnemyCover => appraisal.enemy_cover,
            Fact::EnemyExits => appraisal.enemy_exits,
            Fact::EnemySpread => appraisal.enemy_spread,
            Fact::EnemyClosing => self.board.running.closing,
            Fact::Stalemate => self.now.saturating_sub(self.board.blood_at) as i32,
            Fact::Advance => appraisal.advance,
            Fact::Intruding => (self.calling == Calling::Intruder).into(),
            Fact::Skirmish => (self.calling == Calling::Soldier).into(),
            Fact::Steered => self.steered.into(),
            Fact::HasObjective => self.goals.bearer.is_some().into(),
            Fact::TicksLeft => self.goals.ticks_left as i32,
            _ => 0,
        }
    }
}
