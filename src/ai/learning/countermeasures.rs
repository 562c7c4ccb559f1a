//! Learning between missions: the guards count the crew's methods and the success of each countermeasure, and buy
//! countermeasures accordingly.

use crate::rules::{Countermeasure, CountermeasureId, Method, Random, Rules};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The percentage of earlier evidence that is kept after each mission. A crew that changes its methods therefore meets
/// guards who are prepared for the old ones.
const REMEMBERED_PERCENT: u32 = 20;
/// A method counts as a habit once it has been used this often.
const HABIT: u32 = 3;
/// The score difference between a measure that always works and one that never does, after many trials.
const RECORD_POINTS: i32 = 40;
/// The exploration bonus of an untried measure. It shrinks with each trial.
const CURIOSITY: i32 = 6;
/// The maximum random bonus, so that ties are not always broken the same way.
const MAX_RANDOM_BONUS: i32 = 8;
/// The maximum random score when learning is off and the score has no other term.
const MAX_RANDOM_SCORE: i32 = 100;

/// How often each method has been used.
pub(crate) type Evidence = BTreeMap<Method, u32>;

/// A trial is a mission with a measure in force. It is a success if the crew was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub successes: u16,
    pub trials: u16,
}

/// Everything that the guards have learned about a crew.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GuardIntel {
    pub evidence: Evidence,
    pub records: BTreeMap<CountermeasureId, Record>,
}

/// One countermeasure's score and supporting data, at the time when the guards chose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub measure: CountermeasureId,
    pub bought: bool,
    /// The usage counts of the methods that the measure counters. `record` holds the measure's own trials.
    pub evidence: Evidence,
    pub record: Record,
    /// The terms of its score.
    pub need: i32,
    pub results: i32,
    pub curiosity: i32,
    pub chance: i32,
}

impl Case {
    pub fn terms(&self) -> [(&'static str, i32); 4] {
        [
            ("need", self.need),
            ("results", self.results),
            ("curiosity", self.curiosity),
            ("chance", self.chance),
        ]
    }

    fn score(&self) -> i32 {
        self.terms().iter().map(|(_, points)| points).sum()
    }

    /// Creates a case whose score is purely random.
    pub fn by_chance(measure: CountermeasureId, chance: i32) -> Self {
        Self {
            measure,
            bought: false,
            evidence: Evidence::new(),
            record: Record::default(),
            need: 0,
            results: 0,
            curiosity: 0,
            chance,
        }
    }
}

impl GuardIntel {
    /// Records a mission: the methods that the crew used, and whether the measures `in_force` caught it.
    pub fn add(&mut self, evidence: &Evidence, in_force: &[CountermeasureId], worked: bool) {
        for count in self.evidence.values_mut() {
            *count = count.saturating_mul(REMEMBERED_PERCENT) / 100;
        }
        for (&method, &count) in evidence {
            let total = self.evidence.entry(method).or_default();
            *total = total.saturating_add(count);
        }
        for &measure in in_force {
            let record = self.records.entry(measure).or_default();
            record.trials = record.trials.saturating_add(1);
            if worked {
                record.successes = record.successes.saturating_add(1);
            }
        }
    }

    /// Scores every countermeasure and returns them best first, and buys up to `budget` of those that answer a habit.
    pub fn buy(&self, budget: usize, rules: &Rules, random: &mut Random) -> Vec<Case> {
        let mut cases = Vec::new();
        for name in rules.countermeasures.names() {
            cases.push(self.case_for(name, &rules.countermeasures[name], random));
        }
        cases.sort_by_key(|case| Reverse(case.score()));
        for case in cases.iter_mut().filter(|case| case.need > 0).take(budget) {
            case.bought = true;
        }
        cases
    }

    fn case_for(
        &self,
        name: CountermeasureId,
        measure: &Countermeasure,
        random: &mut Random,
    ) -> Case {
        let mut evidence = self.evidence.clone();
        evidence.retain(|method, count| *count >= HABIT && measure.against.contains_key(method));
        let mut need = 0;
        for (method, &count) in &evidence {
            need += count.min(u16::MAX.into()) as i32 * measure.against[method];
        }
        let record = self.records.get(&name).copied().unwrap_or_default();
        let trials = i32::from(record.trials);
        // Laplace's rule of succession, minus the 50% that it gives to an untried measure.
        let rate = 100 * (i32::from(record.successes) + 1) / (trials + 2) - 50;
        Case {
            measure: name,
            bought: false,
            evidence,
            record,
            need,
            results: RECORD_POINTS * rate / 100,
            curiosity: CURIOSITY / (trials + 1),
            chance: random.between(0, MAX_RANDOM_BONUS),
        }
    }
}

/// Buys `budget` random countermeasures, for guards who do not learn.
pub(crate) fn buy_at_random(budget: usize, rules: &Rules, random: &mut Random) -> Vec<Case> {
    let mut cases = Vec::new();
    for name in rules.countermeasures.names() {
        cases.push(Case::by_chance(name, random.between(0, MAX_RANDOM_SCORE)));
    }
    // Ties would otherwise favour those that come first in the file.
    random.shuffle(&mut cases);
    cases.sort_by_key(|case| Reverse(case.score()));
    for case in cases.iter_mut().take(budget) {
        case.bought = true;
    }
    cases
}

/// The measures that were bought.
pub(crate) fn bought(cases: &[Case]) -> Vec<CountermeasureId> {
    let bought = cases.iter().filter(|case| case.bought);
    bought.map(|case| case.measure).collect()
}
