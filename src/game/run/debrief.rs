//! The debrief after a mission: who escaped, the pay, what the guards learned, and the score.

use super::{FULL_CREW, MISSIONS, Run, Stage};
use crate::ai::learning::countermeasures::{Evidence, bought};
use crate::game::Game;
use crate::protocol::{Side, Winner};
use crate::rules::{CountermeasureId, Difficulty, Name};
use serde::{Deserialize, Serialize};

// Score values.
const SCORE_PER_JOB: i64 = 100;
const SCORE_PER_LOOT: i64 = 20;
const SCORE_PER_PAY: i64 = 20;
const UNSEEN_BONUS: i64 = 50;
const LAST_JOB_BONUS: i64 = 300;
const SCORE_PER_SURVIVOR: i64 = 100;

/// The result of one mission.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Debrief {
    pub title: String,
    pub won: bool,
    pub ticks: u32,
    pub alarm: i32,
    /// The number of pieces of loot that the crew carried out.
    pub loot: i32,
    /// The operatives who were left behind.
    pub lost: Vec<Name>,
    pub pay: i32,
    /// Why the mission ended.
    pub ending: Name,
    /// Whether no guard ever turned hostile.
    pub unseen: bool,
    pub commander_fell: bool,
    pub evidence: Evidence,
    pub countermeasures: Vec<CountermeasureId>,
    pub rescued: Option<Name>,
    /// The captive who died during the rescue attempt.
    pub killed: Option<Name>,
    /// The crew member who was dismissed to make room for the rescued captive.
    pub dismissed: Option<Name>,
    /// The recruits who were hired after this mission.
    pub hired: Vec<Name>,
}

impl Debrief {
    fn score(&self) -> i64 {
        let mut score = SCORE_PER_LOOT * i64::from(self.loot);
        if self.won {
            score += SCORE_PER_JOB + SCORE_PER_PAY * i64::from(self.pay);
        }
        if self.won && self.unseen {
            score += UNSEEN_BONUS;
        }
        score
    }
}

impl Run {
    /// Updates the run with a finished mission's result. Operatives who did not escape are captured.
    pub fn debrief(&mut self, game: &Game) {
        let (world, rules) = (game.world(), game.rules());
        let evidence_log = &game.state.evidence_log;
        let won = game.winner() == Some(Winner::Blue);
        let job = self.job.take().unwrap_or_default();
        let loot_worth = self.loot_worth(rules);
        let lost = self.sort_survivors(game);
        let mut debrief = Debrief {
            title: game.state.title.clone(),
            won,
            ticks: world.tick,
            alarm: world.alarm.level,
            // When the prisoner dies the crew scatters, and drops what it has found.
            loot: if self.squad.is_empty() || world.has_lost_the_prisoner() {
                0
            } else {
                world.mission.loot
            },
            lost,
            pay: if won { job.pay } else { 0 },
            ending: world
                .outcome
                .as_ref()
                .map(|(_, reason)| reason.clone())
                .unwrap_or_default(),
            unseen: !evidence_log.found,
            commander_fell: won
                && world
                    .bodies()
                    .any(|it| it.kind == "commander" && !it.standing()),
            evidence: evidence_log.evidence.clone(),
            countermeasures: bought(&evidence_log.cases),
            rescued: job.rescues.clone().filter(|_| won),
            killed: job
                .rescues
                .clone()
                .filter(|_| world.has_lost_the_prisoner()),
            dismissed: None,
            hired: Vec::new(),
        };
        self.loot += debrief.loot * loot_worth + debrief.pay;
        if !won {
            self.heat += 1;
        }
        if let Some(name) = &job.rescues {
            debrief.dismissed = self.settle_rescue(name, game);
        }
        self.experience = game.side(Side::Red).knowledge.experience.clone();
        self.dossier.add(
            &debrief.evidence,
            &debrief.countermeasures,
            evidence_log.found,
        );
        self.debriefs.push(debrief);
        self.picked.clear();
        self.stage = match self.debriefs.len() {
            _ if self.squad.is_empty() || !won && self.failures_left(rules).is_none() => {
                Stage::Lost
            }
            MISSIONS.. if won => Stage::Won,
            MISSIONS.. => Stage::Lost,
            _ => Stage::Upgrade,
        };
    }

    /// Keeps the operatives who escaped in the squad and moves the rest to the captives. Returns the new captives'
    /// names.
    fn sort_survivors(&mut self, game: &Game) -> Vec<Name> {
        let (world, rules) = (game.world(), game.rules());
        let mut lost = Vec::new();
        for veteran in std::mem::take(&mut self.squad) {
            let unit = world.units.iter().find(|unit| unit.name == veteran.name);
            let body = unit.map(|unit| &unit.body);
            let mut after = match body {
                Some(body) => veteran.after_a_mission(body, &world.upgrades, rules),
                None => veteran.clone(),
            };
            if body.is_some_and(|body| world.got_away(rules, body)) {
                after.health =
                    (after.health + rules.numbers.run.recovery).min(rules.kind(after.kind).health);
                self.squad.push(after);
            } else {
                // A captive's health is restored to what it was before the mission.
                after.health = veteran.health;
                lost.push(veteran.name);
                self.captives.push(after);
            }
        }
        lost
    }

    /// Returns a rescued captive to the crew, or removes her permanently if she was killed. Returns the name of the
    /// crew member who was dismissed to make room, if any.
    fn settle_rescue(&mut self, name: &Name, game: &Game) -> Option<Name> {
        let place = self.captives.iter().position(|it| it.name == *name)?;
        if game.winner() == Some(Winner::Blue) {
            let dismissed = self.make_room();
            self.squad.push(self.captives.remove(place));
            return dismissed;
        }
        if game.world().has_lost_the_prisoner() {
            self.captives.remove(place);
        }
        None
    }

    /// If the crew is full, dismisses its most recent recruit, or its last member if it has no recruits.
    fn make_room(&mut self) -> Option<Name> {
        if self.squad.len() < FULL_CREW {
            return None;
        }
        let recruits = self.debriefs.iter().flat_map(|it| &it.hired);
        let place_of = |name: &Name| self.squad.iter().position(|it| it.name == *name);
        let place = recruits.rev().find_map(place_of).unwrap_or(FULL_CREW - 1);
        Some(self.squad.remove(place).name)
    }

    pub fn score(&self) -> i64 {
        let mut score: i64 = self.debriefs.iter().map(Debrief::score).sum();
        if self.stage == Stage::Won {
            score += LAST_JOB_BONUS + SCORE_PER_SURVIVOR * self.squad.len() as i64;
        }
        let percent = match self.difficulty {
            Difficulty::Easy => 50,
            Difficulty::Normal => 100,
            Difficulty::Hard => 200,
        };
        score * percent / 100
    }
}
