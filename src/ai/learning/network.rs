//! The trained network: what it is shown, and the three places where its advice is added in.

use crate::ai::learning::neuron::{Activations, Weights};
use crate::ai::script::{Fact, LAYERS, Layer};
use crate::rules::{Name, Named};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most inputs, and the most hidden neurons. It runs many times a tick.
const WIDEST: usize = 64;
/// The most that an input reads as, and the constant that comes before the inputs.
pub(crate) const FULL_INPUT: i32 = 100;

/// A fact, scaled to run from -100 to 100. Centred inputs train faster, since no weight then doubles as the bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    pub fact: Fact,
    pub usual: i16,
    /// This far from the usual reads as 100.
    pub reach: i16,
}

impl Input {
    fn scaled(self, value: i32) -> i32 {
        let reach = i32::from(self.reach);
        let from_usual = value.saturating_sub(self.usual.into());
        FULL_INPUT * from_usual.clamp(-reach, reach) / reach
    }
}

/// It names its own inputs, so that one trained for an earlier release still means the same. It has no opinion on a
/// role, tactic or map that it has no weights for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Network {
    /// A constant, the bias, comes before these.
    pub inputs: Vec<Input>,
    pub hidden: Vec<Weights>,
    pub roles: BTreeMap<Name, Weights>,
    pub tactics: BTreeMap<Name, Weights>,
    pub maps: BTreeMap<Layer, Weights>,
}

/// The network, having been shown one situation.
pub(crate) struct Advice<'a> {
    network: &'a Network,
    activations: Activations,
}

impl Network {
    /// The constant and then each input. `read` gives each fact, or `None` for one that has no meaning here, which then
    /// counts as usual.
    pub fn scaled(&self, read: impl Fn(Fact) -> Option<i32>) -> Vec<i32> {
        let mut values = vec![FULL_INPUT];
        for input in &self.inputs {
            values.push(read(input.fact).map_or(0, |value| input.scaled(value)));
        }
        values
    }

    /// Shows it one situation, as `read` gives it to `scaled`.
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

    /// The key that is at fault, and how.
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

    /// It only reorders the bids for a role, so it can never break a quota or the cap.
    pub fn on_bid(&self, role: &str) -> Option<i32> {
        Some(self.activations.output(self.network.roles.get(role)?))
    }

    /// Percentages to add to a unit's weights for the influence maps. It can silence a map, but not turn one round.
    pub fn on_maps(&self) -> [i32; LAYERS] {
        let mut advice = [0; LAYERS];
        for (&layer, weights) in &self.network.maps {
            advice[layer as usize] = self.activations.output(weights).clamp(-100, 200);
        }
        advice
    }
}
