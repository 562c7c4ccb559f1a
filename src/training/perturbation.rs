//! Learning the bids and the maps by simultaneous perturbation. They act too often to fork at each use, so every
//! branch has each of their weights moved up or down at random, and a weight follows the way that did better.

use super::fork::Branch;
use super::layout::unit_weights;
use crate::ai::learning::network::Network;
use crate::rules::Random;

/// How far a jolt moves each weight. The rules lie on a plateau, so the effect of a small one is lost in the luck.
const JOLT: i16 = 70;
/// A weight grows by this much for each standard error, past the first, by which one way did better.
const PER_STANDARD_ERROR: i64 = 45;
const MAX_WEIGHT: i64 = JOLT as i64;

/// A change to each of the `unit_weights`. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Perturbation(Vec<i16>);

impl Perturbation {
    pub fn add_to(&self, network: &mut Network) {
        for (weight, change) in unit_weights(network).into_iter().zip(&self.0) {
            *weight += change;
        }
    }
}

/// What all the jolts so far have shown.
pub(super) struct Evidence {
    /// For each weight, the advantages of the branches that had it raised, less those that had it lowered.
    pulls: Vec<i64>,
    /// The sum of the squared advantages. Its root is the size of a pull that is all luck.
    squares: i64,
}

impl Evidence {
    pub fn new(network: &mut Network) -> Self {
        Self {
            pulls: vec![0; unit_weights(network).len()],
            squares: 0,
        }
    }

    pub fn next_jolt(&self, random: &mut Random) -> Perturbation {
        let mut changes = Vec::new();
        for _ in &self.pulls {
            changes.push(if random.percent(50) { JOLT } else { -JOLT });
        }
        Perturbation(changes)
    }

    pub fn add(&mut self, branch: &Branch) {
        let advantage = i64::from(branch.advantage);
        for (pull, change) in self.pulls.iter_mut().zip(&branch.jolt.0) {
            *pull += advantage * i64::from(change.signum());
        }
        self.squares += advantage * advantage;
    }

    /// A weight whose pull is no more than luck would give is left at 0, so that the rules decide there.
    pub fn write_to(&self, network: &mut Network) {
        let luck = self.squares.isqrt().max(1);
        for (weight, pull) in unit_weights(network).into_iter().zip(&self.pulls) {
            let beyond_luck = (pull.abs() - luck).max(0);
            let size = (PER_STANDARD_ERROR * beyond_luck / luck).min(MAX_WEIGHT);
            *weight = (pull.signum() * size) as i16;
        }
    }
}
