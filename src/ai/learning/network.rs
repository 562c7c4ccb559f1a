//! The trained neural network: its inputs, and its outputs for tactics, role bids and influence maps.

use crate::ai::learning::neuron::{Activations, Weights};
use crate::ai::script::{Fact, LAYERS, Layer};
use crate::rules::{Name, Named};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The maximum number of inputs, and of hidden neurons. The limit exists because the network runs many times per tick.
const WIDEST: usize = 64;
/// The maximum value of a scaled input, and the value of the bias input.
pub(crate) const FULL_INPUT: i32 = 100;

/// A fact, scaled to the range -100 to 100. Centred inputs train faster, because no weight has to double as the bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    pub fact: Fact,
    pub usual: i16,
    /// The distance from `usual` that is scaled to 100.
    pub reach: i16,
}

impl Input {
    fn scaled(self, value: i32) -> i32 {
        let reach = i32::from(self.reach);
        let from_usual = value.saturating_sub(self.usual.into());
        FULL_INPUT * from_usual.clamp(-reach, reach) / reach
    }
}

/// A trained network. It names its own inputs, so that a network trained for an earlier release keeps its meaning. It
/// gives no output for a role, tactic or influence map for which it has no weights.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Network {
    /// The input facts. A constant bias input precedes them.
    pub inputs: Vec<Input>,
    pub hidden: Vec<Weights>,
    pub roles: BTreeMap<Name, Weights>,
    pub tactics: BTreeMap<Name, Weights>,
    pub maps: BTreeMap<Layer, Weights>,
}

/// The network's activations for one situation, from which its outputs are read.
pub(crate) struct Advice<'a> {
    network: &'a Network,
    activations: Activations,
}

impl Network {
    /// Returns the bias followed by each scaled input. `read` gives a fact's value, or `None` if the fact does not
    /// apply, in which case its usual value is used.
    pub fn scaled(&self, read: impl Fn(Fact) -> Option<i32>) -> Vec<i32> {
        let mut values = vec![FULL_INPUT];
        for input in &self.inputs {
            values.push(read(input.fact).map_or(0, |value| input.scaled(value)));
        }
        values
    }

    /// Evaluates the network on the facts that `read` supplies. See `scaled`.
    pub fn consult(&self, read: impl Fn(Fact) -> Option<i32>) -> Advice<'_> {
        Advice {
            network: self,
            activations: Activations::new(&self.hidden, self.scaled(read)),
        }
    }

    #[cfg(test)]
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        let outputs = self.roles.values_mut().chain(self.tactics.values_mut());
        let outputs = outputs.chain(self.maps.values_mut());
        self.hidden.iter_mut().chain(outputs).flatten()
    }

    /// Validates the network. Returns the first invalid key and an error message, if there is one.
    pub fn flaw(&self) -> Option<(String, String)> {
        if self.inputs.len().max(self.hidden.len()) > WIDEST {
            let cause =
                format!("a network may have at most {WIDEST} inputs and {WIDEST} hidden neurons");
            return Some(("inputs".into(), cause));
        }
        if let Some(input) = self.inputs.iter().find(|input| input.reach < 1) {
            let cause = "an input's `reach` must be at least 1";
            return Some((input.fact.to_string(), cause.into()));
        }
        let hidden_width = 1 + self.inputs.len();
        let output_width = hidden_width + self.hidden.len();
        let mut rows = Vec::new();
        for row in &self.hidden {
            rows.push(("hidden", row.len(), hidden_width));
        }
        for (name, row) in self.roles.iter().chain(&self.tactics) {
            rows.push((name, row.len(), output_width));
        }
        for (layer, row) in &self.maps {
            rows.push((layer.name(), row.len(), output_width));
        }
        let (name, found, wanted) = rows
            .into_iter()
            .find(|(_, found, wanted)| found != wanted)?;
        let cause = format!("`{name}` has a row of {found} weights, where {wanted} are needed");
        Some((name.into(), cause))
    }
}

impl Advice<'_> {
    pub fn on_tactic(&self, tactic: &str) -> Option<i32> {
        Some(self.activations.output(self.network.tactics.get(tactic)?))
    }

    /// The amount to add to a bid for a role. It only reorders the bids, so it cannot break a quota or the attacker
    /// cap.
    pub fn on_bid(&self, role: &str) -> Option<i32> {
        Some(self.activations.output(self.network.roles.get(role)?))
    }

    /// Percentages to add to a unit's influence map weights. They can reduce a weight to zero, but cannot flip its
    /// sign.
    pub fn on_maps(&self) -> [i32; LAYERS] {
        let mut advice = [0; LAYERS];
        for (&layer, weights) in &self.network.maps {
            advice[layer as usize] = self.activations.output(weights).clamp(-100, 200);
        }
        advice
    }
}
