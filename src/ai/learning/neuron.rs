//! A network with one hidden layer, in integers, so that it gives the same answer on every machine.

/// The fixed-point representation of a weight of 1.
pub(crate) const ONE: i64 = 64;

/// The weights into one neuron.
pub(crate) type Weights = Vec<i16>;

fn dot(weights: &[i16], values: &[i32]) -> i32 {
    let sum: i64 = weights
        .iter()
        .zip(values)
        .map(|(&weight, &value)| i64::from(weight) * i64::from(value))
        .sum();
    (sum / ONE).clamp(-1000, 1000) as i32
}

/// The inputs of an output neuron: the network's inputs, followed by the hidden neurons' activations.
pub(crate) struct Activations(Vec<i32>);

impl Activations {
    pub fn new(hidden: &[Weights], mut inputs: Vec<i32>) -> Self {
        let count = inputs.len();
        for weights in hidden {
            inputs.push(dot(weights, &inputs[..count]).max(0));
        }
        Self(inputs)
    }

    pub fn output(&self, weights: &Weights) -> i32 {
        dot(weights, &self.0)
    }
}
