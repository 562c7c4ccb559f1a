//! Computes the prior from forks. In ordinary games a side pushes when it is already winning, so pushing would get
//! undue credit. A fork avoids this bias by trying every tactic from the same state.

use super::fork::{CERTAIN, EVEN, Fork};
use crate::ai::learning::experience::{Tallies, Tally, record_name};
use crate::ai::learning::habits::Habit;
use crate::rules::Name;
use std::collections::BTreeMap;

/// A pseudo-count of branches with zero advantage, so that a few lucky branches have little effect.
const PSEUDO_COUNT: i64 = 150;

/// Totals over the branches that played one tactic.
#[derive(Clone, Copy, Default)]
struct Sum {
    advantage: i64,
    branches: i64,
}

/// How each tactic's branches have fared against each habit.
#[derive(Default)]
pub(super) struct Counts(BTreeMap<(Habit, Name), Sum>);

impl Counts {
    pub fn add(&mut self, habit: Habit, fork: &Fork) {
        for branch in &fork.branches {
            let name = record_name(&branch.tactic, fork.stage);
            let sum = self.0.entry((habit, name)).or_default();
            sum.advantage += i64::from(branch.advantage);
            sum.branches += 1;
        }
    }

    /// For each tactic, how many of a thousand even fights it would win and lose.
    pub fn tallies(self) -> Tallies {
        let mut tallies = Tallies::default();
        for ((habit, name), sum) in self.0 {
            let advantage = (sum.advantage / (sum.branches + PSEUDO_COUNT)) as i32;
            let successes = (EVEN + advantage).clamp(0, CERTAIN);
            let tally = Tally {
                successes: successes as u16,
                failures: (CERTAIN - successes) as u16,
            };
            tallies.0.entry(habit).or_default().insert(name, tally);
        }
        tallies
    }
}
