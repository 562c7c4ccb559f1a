//! A network with one hidden layer, in integers, so that it gives the same answer on every machine.

use crate::rules::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A weight of this size multiplies by one.
pub(crate) const ONE: i32 = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Network {
    /// A row of weights for each hidden neuron.
    pub hidden: Vec<Vec<i16>>,
    /// A row for each named output: weights on the hidden neurons, then on the inputs themselves.
    pub outputs: BTreeMap<Name, Vec<i16>>,
}

fn dot(weights: &[i16], values: impl Iterator<Item = i32>) -> i32 {
    let sum: i64 = weights.iter().zip(values).map(|(&weight, value)| i64::from(weight) * i64::from(value)).sum();
    (sum / i64::from(ONE)).clamp(-1000, 1000) as i32
}

impl Network {
    /// An output that the network has no row for is 0, so it has no opinion on a role that a mod adds.
    pub fn output(&self, name: &str, inputs: &[i32]) -> i32 {
        let rectified = self.hidden.iter().map(|row| dot(row, inputs.iter().copied()).max(0));
        self.outputs.get(name).map_or(0, |row| dot(row, rectified.chain(inputs.iter().copied())))
    }

    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        self.hidden.iter_mut().chain(self.outputs.values_mut()).flatten()
    }
}
