//! Count-based learning: tracks which tactics work against each enemy habit, and adds terms to the tactics' scores.

use crate::ai::learning::habits::{Habit, Moves};
use crate::ai::script::{Playbook, Posture, Tactic};
use crate::rules::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Points of score for each hundredth of success rate above the mean.
pub(crate) const GAIN: i32 = 15;
/// The weight of the prior, in trials. One fight yields about fifty trials, and its noise is several times the
/// difference between two tactics, so a weaker prior would overfit.
const PRIOR_TRIALS: i32 = 1000;
/// The exploration bonus of an untried tactic. It shrinks with the square root of the number of trials.
const CURIOSITY: i32 = 20;
/// Above this many trials the counts are halved, so that old results never swamp new ones.
const MAX_TRIALS: i32 = 4000;

/// Whether a side knows where any enemy is. The best tactic for the approach is seldom the best one for the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    BeforeContact,
    InContact,
}

/// The name under which a tactic's tally for a stage is kept.
pub(crate) fn record_name(tactic: &str, stage: Stage) -> Name {
    match stage {
        Stage::BeforeContact => format!("{tactic} before contact").into(),
        Stage::InContact => tactic.into(),
    }
}

/// In a side's own counts, each point of damage dealt under a tactic is a success, and each point taken a failure.
/// In the prior they are fights won and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub successes: u16,
    pub failures: u16,
}

impl Tally {
    pub fn trials(self) -> i32 {
        i32::from(self.successes) + i32::from(self.failures)
    }

    fn add(&mut self, successes: i32, failures: i32) {
        let mut won = i32::from(self.successes) + successes;
        let mut lost = i32::from(self.failures) + failures;
        while won + lost > MAX_TRIALS {
            won /= 2;
            lost /= 2;
        }
        self.successes = won as u16;
        self.failures = lost as u16;
    }
}

/// The combined success rate of the tallies, in thousandths.
fn success_rate<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> i32 {
    let mut successes = 0;
    let mut trials = 0;
    for tally in tallies {
        successes += i64::from(tally.successes);
        trials += i64::from(tally.trials());
    }
    (1000 * successes / trials.max(1)) as i32
}

/// How each tactic has fared against each habit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tallies(pub BTreeMap<Habit, BTreeMap<Name, Tally>>);

/// How far a tactic's success rate is above that of all tactics together.
/// Comparing within one set of counts cancels the strength of the opponent.
#[derive(Clone, Copy, Default)]
struct Edge {
    thousandths: i32,
    trials: i32,
}

impl Tallies {
    fn edge(&self, habit: Habit, tactic: &str) -> Option<Edge> {
        let all = self.0.get(&habit)?;
        let own = all.get(tactic)?;
        Some(Edge {
            thousandths: success_rate([own]) - success_rate(all.values()),
            trials: own.trials(),
        })
    }
}

/// What a tactic's record adds to its score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordBonus {
    pub experience: i32,
    pub prior: i32,
    pub curiosity: i32,
}

/// What a side has learned about its opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Experience {
    pub moves: Moves,
    pub tallies: Tallies,
}

impl Experience {
    /// Credits damage dealt and taken to a tactic, under the enemy's current habit.
    pub fn count(&mut self, tactic: Name, dealt: i32, taken: i32) {
        let tallies = self.tallies.0.entry(self.moves.habit()).or_default();
        tallies.entry(tactic).or_default().add(dealt, taken);
    }

    /// Returns a tactic's learned score terms. The prior dominates at first, and loses weight as the side's own counts
    /// grow. Before contact there is no damage to count, so the side has no counts of its own.
    pub fn bonus(&self, tactic: &str, stage: Stage, prior: &Tallies) -> RecordBonus {
        let habit = self.moves.habit();
        let name = record_name(tactic, stage);
        let own = self.tallies.edge(habit, &name).unwrap_or_default();
        let inherited = prior.edge(habit, &name).unwrap_or_default();
        let all_trials = own.trials + PRIOR_TRIALS;
        RecordBonus {
            experience: GAIN * own.thousandths * own.trials / all_trials / 10,
            prior: GAIN * inherited.thousandths * PRIOR_TRIALS / all_trials / 10,
            curiosity: CURIOSITY / (own.trials + 4).isqrt(),
        }
    }

    /// Returns the enemy's detected habit, or `None` if it is unknown. With it comes the attacking tactic that has the
    /// largest learned bonus against that habit, if that bonus is positive.
    pub fn counter<'a>(
        &self,
        playbook: &'a Playbook,
        prior: &Tallies,
    ) -> Option<(Habit, Option<&'a Tactic>)> {
        let habit = self.moves.habit();
        if habit == Habit::Unknown {
            return None;
        }
        let favour = |tactic: &&Tactic| {
            let bonus = self.bonus(&tactic.name, Stage::InContact, prior);
            bonus.experience + bonus.prior
        };
        let tactics = playbook.tactics.iter();
        let attacks = tactics.filter(|tactic| tactic.postures.contains(&Posture::Attack));
        let best = attacks.max_by_key(favour);
        Some((habit, best.filter(|best| favour(best) > 0)))
    }
}
