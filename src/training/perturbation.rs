//! Trains the bid and influence map weights by simultaneous perturbation. They are used too often to fork at each use,
//! so every branch raises or lowers each weight at random, and each weight moves in the direction that did better.

use super::fork::Branch;
use super::layout::unit_weights;
use crate::ai::learning::network::Network;
use crate::rules::Random;

/// The size of each weight's perturbation. The hand-written rules lie on a plateau, so a small change would be lost in
/// the noise.
const PERTURBATION_SIZE: i16 = 70;
/// A weight grows by this much for each standard error, beyond the first, by which one direction did better.
const PER_STANDARD_ERROR: i64 = 45;
const MAX_WEIGHT: i64 = PERTURBATION_SIZE as i64;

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

/// The accumulated results of all perturbations so far.
pub(super) struct Evidence {
    /// For each weight, the total advantage of the branches that raised it, minus that of the branches that lowered it.
    pulls: Vec<i64>,
    /// The sum of the squared advantages. Its square root is the standard error of an entry of `pulls`.
    squares: i64,
}

impl Evidence {
    pub fn new(network: &mut Network) -> Self {
        Self {
            pulls: vec![0; unit_weights(network).len()],
            squares: 0,
        }
    }

    pub fn next_perturbation(&self, random: &mut Random) -> Perturbation {
        let mut changes = Vec::new();
        for _ in &self.pulls {
            changes.push(if random.percent(50) {
                PERTURBATION_SIZE
            } else {
                -PERTURBATION_SIZE
            });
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

    /// Writes the learned weights. A weight whose total is within one standard error is set to 0, so that the
    /// hand-written rules decide.
    pub fn write_to(&self, network: &mut Network) {
        let luck = self.squares.isqrt().max(1);
        for (weight, pull) in unit_weights(network).into_iter().zip(&self.pulls) {
            let beyond_luck = (pull.abs() - luck).max(0);
            let size = (PER_STANDARD_ERROR * beyond_luck / luck).min(MAX_WEIGHT);
            *weight = (pull.signum() * size) as i16;
        }
    }
}
