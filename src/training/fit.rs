//! Trains the tactic outputs by backpropagation: the network is fitted to the advantage of each branch of each fork.
//!
//! This uses floating point, but on one thread, in a fixed order, and with only the four basic operations, which IEEE
//! 754 defines exactly. The result is therefore the same on every machine.

use super::fork::{CERTAIN, Fork};
use super::layout::HIDDEN;
use crate::ai::learning::experience::GAIN;
use crate::ai::learning::network::{FULL_INPUT, Network};
use crate::ai::learning::neuron::{ONE, Weights};
use crate::rules::{Name, Random};

/// The parameters of full-batch gradient descent with momentum.
const EPOCHS: u32 = 600;
const LEARNING_RATE: f64 = 0.15;
const MOMENTUM: f64 = 0.9;
/// Weight decay, expressed as the number of forks needed to outweigh it. A branch's noise is about twenty points and a
/// good choice is worth only a few, so the network would otherwise overfit. The hidden layer can overfit far more, so
/// it decays more.
const DIRECT_DECAY: f64 = 300.0;
const HIDDEN_DECAY: f64 = 2500.0;
/// Initial weights are random, within this many hundredths of 0.
const FIRST_WEIGHT: i32 = 50;

/// A fork as a training example: inputs from -1 to 1, and advantages in percentage points.
struct Example {
    inputs: Vec<f64>,
    /// The row of each branch's tactic, and its advantage.
    targets: Vec<(usize, f64)>,
}

impl Example {
    fn new(fork: &Fork, tactics: &[Name]) -> Self {
        let mut targets = Vec::new();
        for branch in &fork.branches {
            if let Some(row) = tactics.iter().position(|name| *name == branch.tactic) {
                let points = f64::from(100 * branch.advantage) / f64::from(CERTAIN);
                targets.push((row, points));
            }
        }
        let scaled = |&input: &i32| f64::from(input) / f64::from(FULL_INPUT);
        Self {
            inputs: fork.inputs.iter().map(scaled).collect(),
            targets,
        }
    }
}

/// One number for each weight of the hidden layer and of the tactics' rows.
#[derive(Clone)]
struct Layers {
    hidden: Vec<Vec<f64>>,
    /// Each row holds the weights for the inputs, followed by those for the hidden neurons.
    outputs: Vec<Vec<f64>>,
}

fn dot(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(a, b)| a * b).sum()
}

fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

impl Layers {
    fn zero(inputs: usize, tactics: usize) -> Self {
        Self {
            hidden: vec![vec![0.0; inputs]; HIDDEN],
            outputs: vec![vec![0.0; inputs + HIDDEN]; tactics],
        }
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        self.hidden.iter_mut().chain(&mut self.outputs).flatten()
    }

    /// The gradient of the weight decay alone.
    fn decay(&self) -> Self {
        let mut gradient = self.clone();
        for slope in gradient.hidden.iter_mut().flatten() {
            *slope *= HIDDEN_DECAY;
        }
        for row in &mut gradient.outputs {
            let inputs = row.len() - HIDDEN;
            for (column, slope) in row.iter_mut().enumerate() {
                *slope *= if column < inputs {
                    DIRECT_DECAY
                } else {
                    HIDDEN_DECAY
                };
            }
        }
        gradient
    }

    /// Adds the gradient of one example's squared error.
    fn backpropagate(&self, example: &Example, gradient: &mut Self) {
        let mut activations = example.inputs.clone();
        for weights in &self.hidden {
            activations.push(dot(weights, &example.inputs).max(0.0));
        }
        let output = |row: usize| dot(&self.outputs[row], &activations);
        // Advantages are relative to the mean of the allowed tactics, so the outputs are centred in the same way.
        let sum: f64 = example.targets.iter().map(|&(row, _)| output(row)).sum();
        let mean = sum / example.targets.len() as f64;
        let mut blame = vec![0.0; activations.len()];
        for &(row, advantage) in &example.targets {
            let error = output(row) - mean - advantage;
            add_scaled(&mut gradient.outputs[row], &activations, error);
            add_scaled(&mut blame, &self.outputs[row], error);
        }
        for (neuron, slopes) in gradient.hidden.iter_mut().enumerate() {
            let column = example.inputs.len() + neuron;
            if activations[column] > 0.0 {
                add_scaled(slopes, &example.inputs, blame[column]);
            }
        }
    }
}

fn rounded(weights: &[f64], scale: f64) -> Weights {
    let round = |weight: &f64| (weight * scale).round() as i16;
    weights.iter().map(round).collect()
}

/// Replaces a network's hidden layer and its tactics' rows with the best fit to these forks.
pub(super) fn fit_tactics(network: &mut Network, forks: &[Fork], random: &mut Random) {
    let tactics: Vec<Name> = network.tactics.keys().cloned().collect();
    let examples: Vec<Example> = forks.iter().map(|it| Example::new(it, &tactics)).collect();
    let mut velocity = Layers::zero(1 + network.inputs.len(), tactics.len());
    let mut layers = velocity.clone();
    for weight in layers.all_mut() {
        *weight = f64::from(random.between(-FIRST_WEIGHT, FIRST_WEIGHT)) / 100.0;
    }
    let step = LEARNING_RATE / (examples.len() as f64 + HIDDEN_DECAY);
    for _ in 0..EPOCHS {
        let mut gradient = layers.decay();
        for example in &examples {
            layers.backpropagate(example, &mut gradient);
        }
        let changes = velocity.all_mut().zip(gradient.all_mut());
        for (weight, (speed, slope)) in layers.all_mut().zip(changes) {
            *speed = MOMENTUM * *speed - step * *slope;
            *weight += *speed;
        }
    }
    for (row, weights) in network.hidden.iter_mut().zip(&layers.hidden) {
        *row = rounded(weights, ONE as f64);
    }
    let to_score = ONE as f64 * f64::from(GAIN) / f64::from(FULL_INPUT);
    for (row, weights) in network.tactics.values_mut().zip(&layers.outputs) {
        *row = rounded(weights, to_score);
    }
}
