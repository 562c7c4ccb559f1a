//! After a mission: who got out, what it paid, what the guards learned, and the score.

use super::{FULL_CREW, Job, MISSIONS, Run, Stage};
use crate::ai::learning::countermeasures::{Evidence, bought};
use crate::game::Game;
use crate::game::setup::Veteran;
use crate::protocol::{Side, Winner};
use crate::rules::{CountermeasureId, Difficulty, Name};

// Points of score.
const FOR_A_JOB: i64 = 100;
const FOR_A_PIECE_OF_LOOT: i64 = 20;
const FOR_A_POINT_OF_PAY: i64 = 20;
const FOR_GOING_UNSEEN: i64 = 50;
const FOR_THE_LAST_JOB: i64 = 300;
const FOR_A_SURVIVOR: i64 = 100;

/// How one mission went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Debrief {
    pub title: String,
    pub won: bool,
    pub ticks: u32,
    pub alarm: i32,
    /// The pieces that were carried out.
    pub loot: i32,
    /// Those who were left behind.
    pub lost: Vec<Name>,
    pub pay: i32,
    /// The reason that the mission ended for.
    pub ending: Name,
    /// Whether no guard ever turned hostile.
    pub unseen: bool,
    pub evidence: Evidence,
    pub countermeasures: Vec<CountermeasureId>,
    pub rescued: Option<Name>,
    /// Who was taken on afterwards.
    pub hired: Vec<Name>,
}

impl Debrief {
    fn score(&self) -> i64 {
        let mut score = FOR_A_PIECE_OF_LOOT * i64::from(self.loot);
        if self.won {
            score += FOR_A_JOB + FOR_A_POINT_OF_PAY * i64::from(self.pay);
        }
        if self.won && self.unseen {
            score += FOR_GOING_UNSEEN;
        }
        score
    }
}

impl Run {
    /// Takes in a finished mission. Whoever did not get out is captured.
    pub fn debrief(&mut self, game: &Game) {
        let (world, rules) = (game.world(), game.rules());
        let inquest = &game.state.inquest;
        let won = game.winner() == Some(Winner::Blue);
        // A mission that release 1 began has no terms.
        let job = self.job.take().unwrap_or(Job {
            pay: rules.numbers.run.pay,
            rescues: None,
        });
        let loot_worth = self.loot_worth(rules);
        let lost = self.count_heads(game);
        let debrief = Debrief {
            title: game.state.title.clone(),
            won,
            ticks: world.tick,
            alarm: world.alarm.level,
            loot: if self.squad.is_empty() {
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
            unseen: !inquest.found,
            evidence: inquest.evidence.clone(),
            countermeasures: bought(&inquest.cases),
            rescued: job.rescues.clone().filter(|_| won),
            hired: Vec::new(),
        };
        self.loot += debrief.loot * loot_worth + debrief.pay;
        if !won {
            self.heat += 1;
        }
        if let Some(name) = &job.rescues {
            self.settle_rescue(name, game);
        }
        self.experience = game.squad(Side::Red).knowledge.experience.clone();
        self.dossier.add(
            &debrief.evidence,
            &debrief.countermeasures,
            inquest.found || !won,
        );
        self.debriefs.push(debrief);
        self.picked.clear();
        self.stage = match self.debriefs.len() {
            _ if self.squad.is_empty() => Stage::Lost,
            MISSIONS.. if won => Stage::Won,
            MISSIONS.. => Stage::Lost,
            _ => Stage::Upgrade,
        };
    }

    /// Sorts the crew into those who got out and those who did not, and returns the names of the latter.
    fn count_heads(&mut self, game: &Game) -> Vec<Name> {
        let (world, rules) = (game.world(), game.rules());
        let mut lost = Vec::new();
        for veteran in std::mem::take(&mut self.squad) {
            let unit = world.units.iter().find(|unit| unit.name == veteran.name);
            match unit.filter(|unit| world.got_away(rules, &unit.body)) {
                Some(unit) => self
                    .squad
                    .push(Veteran::of(veteran.name, &unit.body, rules).restocked(rules)),
                None => {
                    lost.push(veteran.name.clone());
                    self.captives.push(veteran.restocked(rules));
                }
            }
        }
        lost
    }

    /// One who is rescued takes her place back from the last to have joined. One who was killed is gone for good.
    fn settle_rescue(&mut self, name: &Name, game: &Game) {
        let Some(place) = self.captives.iter().position(|it| it.name == *name) else {
            return;
        };
        let mut units = game.world().units.iter();
        if game.winner() == Some(Winner::Blue) {
            self.squad.truncate(FULL_CREW - 1);
            self.squad.push(self.captives.remove(place));
        } else if units.any(|unit| unit.name == *name && !unit.body.standing()) {
            self.captives.remove(place);
        }
    }

    pub fn score(&self) -> i64 {
        let mut score: i64 = self.debriefs.iter().map(Debrief::score).sum();
        if self.stage == Stage::Won {
            score += FOR_THE_LAST_JOB + FOR_A_SURVIVOR * self.squad.len() as i64;
        }
        let percent = match self.difficulty {
            Difficulty::Easy => 50,
            Difficulty::Normal => 100,
            Difficulty::Hard => 200,
        };
        score * percent / 100
    }
}
