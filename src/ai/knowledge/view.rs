//! The read-only view of a side that its units consult while deciding. It also evaluates the `side.*` facts.

use crate::ai::knowledge::blackboard::Blackboard;
use crate::ai::knowledge::casualties::Casualties;
use crate::ai::knowledge::memory::FAR;
use crate::ai::knowledge::plan::Appraisal;
use crate::ai::knowledge::plan::Peacetime;
use crate::ai::knowledge::side::{Duty, SideKnowledge};
use crate::ai::knowledge::squad::Squad;
use crate::ai::learning::Learned;
use crate::ai::learning::network::Network;
use crate::ai::rulebook::Rulebook;
use crate::ai::script::{
    Doctrine, Expr, Fact, Keeper, Playbook, Question, Role, SideFact, System, Tactic,
};
use crate::grid::{Grid, Pos, PosSet, Tile};
use crate::mechanics::Profile;
use crate::protocol::SquadState;
use crate::protocol::{Body, Briefing, Goals, UnitId};
use crate::rules::Rules;
use crate::toolkit::pathfinding::Flood;
use std::borrow::Cow;

/// A side with more than this many fighting units counts as an army.
const ARMY: i32 = 24;
/// In an army, each unit reconsiders its non-urgent decisions once in this many ticks.
const ARMY_TURN: u32 = 4;

/// A side's knowledge and the rulebook, read-only, with the doctrine and the tactic already looked up.
#[derive(Clone)]
pub(crate) struct SideView<'a> {
    pub now: u32,
    pub rules: &'a Rules,
    pub playbook: &'a Playbook,
    pub learned: &'a Learned,
    pub doctrine: &'a Doctrine,
    pub tactic: Option<&'a Tactic>,
    pub duty: Duty,
    pub chart: &'a Grid,
    pub briefing: &'a Briefing,
    pub goals: &'a Goals,
    pub board: &'a Blackboard,
    pub appraisal: &'a Appraisal,
    pub squads: &'a [Squad],
    pub cap: Option<i32>,
    pub alarm: i32,
    pub steered: bool,
    /// The operative whom the others follow.
    pub leader: Option<Body>,
    /// The tiles that will be in a guard's vision cone after this tick.
    pub cones: PosSet,
    /// The subset of `cones` watched by guards who see through disguises.
    pub disguise_proof_cones: PosSet,
    pub casualties: Casualties,
}

impl<'a> SideView<'a> {
    pub fn new(knowledge: &'a SideKnowledge, book: &'a Rulebook) -> Self {
        let book = book.of(knowledge.side);
        Self {
            now: knowledge.now,
            rules: &book.rules,
            playbook: &book.playbook,
            learned: &book.learned,
            doctrine: knowledge.doctrine(book),
            tactic: knowledge.plan.tactic(&book.playbook),
            duty: knowledge.duty(),
            chart: &knowledge.chart,
            briefing: &knowledge.briefing,
            goals: &knowledge.goals,
            board: &knowledge.board,
            appraisal: &knowledge.plan.appraisal,
            squads: &knowledge.plan.squads,
            cap: knowledge.cap,
            alarm: knowledge.alarm,
            steered: knowledge.steered.is_some(),
            leader: None,
            cones: PosSet::default(),
            disguise_proof_cones: PosSet::default(),
            casualties: Casualties::of(&[]),
        }
    }

    /// Returns this view with `own_chart` as its map, if one is given. A unit that is cut off from its side has its own
    /// map.
    pub fn as_known_with<'b>(&'b self, own_chart: Option<&'b Grid>) -> Cow<'b, SideView<'b>> {
        match own_chart {
            Some(chart) => Cow::Owned(SideView {
                chart,
                ..self.clone()
            }),
            None => Cow::Borrowed(self),
        }
    }

    /// The roles that the side assigns, highest priority first.
    pub fn roles(&self) -> impl Iterator<Item = &'a Role> + use<'a> {
        self.playbook.roles_of(self.doctrine)
    }

    /// The trained network, if the doctrine uses it.
    pub fn network(&self) -> Option<&'a Network> {
        let asks = self.doctrine.uses(System::Network);
        asks.then_some(&self.learned.network)
    }

    /// Whether the side's units tell each other what they know. Operatives always do.
    pub fn shares(&self) -> bool {
        self.doctrine.uses(System::Reports) || self.duty == Duty::Intruder
    }

    /// Returns the rules profile of one of the side's own units, with the side's upgrades applied.
    pub fn profile<'b>(&'b self, body: &'b Body) -> Profile<'b> {
        body.profile(self.rules, &self.briefing.upgrades)
    }

    /// The number of sprints that one of the side's own units will have stamina for at `tick`.
    pub fn sprints_left(&self, body: &Body, tick: u32) -> u32 {
        body.sprints_left(tick, self.rules, &self.briefing.upgrades)
    }

    pub fn is_leader(&self, unit: UnitId) -> bool {
        self.leader.is_some_and(|leader| leader.id == unit)
    }

    /// Whether the guards can count on a squad: one has been called out, or has left its guardroom.
    pub fn is_a_squad_coming(&self) -> bool {
        let is_out = |squad: &Squad| {
            squad.is_permanent && squad.state != SquadState::Standby && !squad.is_alone()
        };
        self.duty == Duty::Sentry
            && (self.goals.security.is_squad_due || self.squads.iter().any(is_out))
    }

    /// The leader, unless that is the unit itself.
    pub fn leader_of(&self, unit: UnitId) -> Option<Body> {
        self.leader.filter(|leader| leader.id != unit)
    }

    /// Whether the beams will be active by the time that a unit could cross one.
    pub fn beams_are_live(&self) -> bool {
        const TICKS_TO_CROSS: u32 = 2;
        self.duty == Duty::Intruder
            && self.goals.security.beams_off_until < self.now + TICKS_TO_CROSS
    }

    pub fn is_a_live_beam(&self, at: Pos) -> bool {
        self.beams_are_live() && self.briefing.site.has_a_beam_at(at)
    }

    /// Returns the nearest hiding place for a body, if one is within dragging distance.
    pub fn hiding_place_near(&self, body: Pos) -> Option<Pos> {
        const DRAGGING_STEPS: i32 = 12;
        let near = Flood::new(self.chart, body, DRAGGING_STEPS, |at| {
            !self.is_a_live_beam(at)
        });
        near.map(|(at, _)| at)
            .find(|&at| self.chart.tile(at) == Tile::HidingPlace)
    }

    /// Returns the mission's next destination from `from`: an objective or a waypoint of the target's patrol route, and
    /// then an exit.
    pub fn mission_goal(&self, from: Pos) -> Option<Pos> {
        let goals = self.goals;
        let walk = |at: Pos| self.chart.estimate(from, at);
        if goals.is_time_to_leave() {
            self.best_exit(from)
        } else if goals.quarry.is_some() {
            self.board.site_to_try(&goals.sites)
        } else {
            goals
                .sites
                .iter()
                .copied()
                .min_by_key(|&at| (!self.chart.connected(from, at), walk(at)))
        }
    }

    /// The nearest exit, unless a squad will cover it and another is not much farther.
    pub fn best_exit(&self, from: Pos) -> Option<Pos> {
        const DETOUR_STEPS: i32 = 25;
        let is_covered = |at| self.goals.security.covered_exit == Some(at);
        let exits = self.briefing.exits.iter().copied();
        exits.min_by_key(|&at| {
            self.chart.estimate(from, at) + DETOUR_STEPS * i32::from(is_covered(at))
        })
    }

    pub fn is_army(&self) -> bool {
        self.appraisal.fighting > ARMY
    }

    /// Whether a unit may reconsider non-urgent decisions this tick. In an army, units take turns to spread the CPU
    /// cost.
    pub fn is_turn_to_replan(&self, tie_breaker: u32) -> bool {
        !self.is_army() || (self.now + tie_breaker).is_multiple_of(ARMY_TURN)
    }

    pub fn ticks_since(&self, tick: u32) -> i32 {
        self.now.saturating_sub(tick) as i32
    }

    /// Evaluates a quota or a tactic's score, where there is no `me`.
    pub fn evaluate(&self, expr: &Expr) -> i32 {
        expr.value(&|leaf| match *leaf {
            Expr::Fact(Fact::Side(fact)) => self.fact(fact),
            Expr::Share(percent) => (self.appraisal.fighting * percent + 99) / 100,
            Expr::Ask(Question::Holders, role) => self.board.holders(role).count() as i32,
            Expr::Ask(Question::Jobs, role) => {
                self.board.notes.heist.posting(role).is_some().into()
            }
            // There is no unit to measure from, so every place reads as `FAR`.
            Expr::Note(note) if note.keeper == Keeper::Side => {
                self.board.notebook.read(note, self.now, |_| FAR)
            }
            Expr::Remembers(note) if note.keeper == Keeper::Side => {
                self.board.notebook.has(note).into()
            }
            _ => 0,
        })
    }

    /// Returns the value of a side-level fact, or `None` for a fact that needs a unit.
    pub fn own_fact(&self, fact: Fact) -> Option<i32> {
        match fact {
            Fact::Side(fact) => Some(self.fact(fact)),
            Fact::Own(_) | Fact::Target(_) | Fact::Team(_) | Fact::Fuzzy(_) => None,
        }
    }

    /// Returns a fact's value as believed by a guard who has not heard of any trouble.
    pub fn peacetime_fact(&self, fact: SideFact) -> i32 {
        let Peacetime { size, cap, advance } = self.appraisal.peacetime;
        match fact {
            SideFact::Cap => cap.unwrap_or(size),
            SideFact::Stalemate => self.ticks_since(0),
            SideFact::EnemyClosing | SideFact::SquadComing => 0,
            _ => {
                let peace = Appraisal {
                    size,
                    advance,
                    distance: FAR,
                    morale: 100,
                    ..Appraisal::default()
                };
                self.fact_from(&peace, fact)
            }
        }
    }

    pub fn fact(&self, fact: SideFact) -> i32 {
        self.fact_from(self.appraisal, fact)
    }

    fn fact_from(&self, appraisal: &Appraisal, fact: SideFact) -> i32 {
        match fact {
            SideFact::Size => appraisal.size,
            SideFact::Fighting => appraisal.fighting,
            SideFact::Cap => self.cap.unwrap_or(appraisal.size),
            SideFact::Strength => appraisal.strength,
            SideFact::Odds => appraisal.odds,
            SideFact::Enemies => appraisal.enemies,
            SideFact::Grenades => appraisal.grenades,
            SideFact::Distance => appraisal.distance,
            SideFact::Threat => appraisal.threat,
            SideFact::Shots => appraisal.shots,
            SideFact::EnemyStill => appraisal.enemy_still,
            SideFact::EnemyCover => appraisal.enemy_cover,
            SideFact::EnemyExits => appraisal.enemy_exits,
            SideFact::EnemySpread => appraisal.enemy_spread,
            SideFact::EnemyClosing => self.board.notes.closing,
            SideFact::Stalemate => self.ticks_since(self.board.blood_at),
            SideFact::Advance => appraisal.advance,
            SideFact::Intruding => (self.duty == Duty::Intruder).into(),
            SideFact::Skirmish => (self.duty == Duty::Soldier).into(),
            SideFact::Steered => self.steered.into(),
            SideFact::HasObjective => self.goals.bearer.is_some().into(),
            SideFact::Leaving => self.goals.is_time_to_leave().into(),
            SideFact::HeldUp => self.board.notes.heist.held_up,
            SideFact::SquadComing => self.is_a_squad_coming().into(),
            SideFact::Morale => appraisal.morale,
            SideFact::Losses => appraisal.losses,
            SideFact::TicksLeft => self.goals.ticks_left as i32,
        }
    }
}
