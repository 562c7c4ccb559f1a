//! The trained network: what it is shown, and the three places where its advice is added in.

use super::View;
use crate::ai::kit::network::{Activations, Weights};
use crate::ai::script::{Fact, LAYERS, Layer, Role, System, Tactic};
use crate::ai::unit::facts::Facts;
use crate::rules::Name;
use crate::rules::Named;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most inputs, and the most hidden neurons. It runs many times a tick.
const WIDEST: usize = 64;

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
    /// With no unit to ask, as when a tactic is chosen, only the side's facts count.
    fn read(self, view: &View, unit: Option<&Facts>) -> i32 {
        let value = match unit {
            Some(facts) => facts.fact(self.fact),
            None if self.fact.name().starts_with("side.") => view.side_fact(self.fact),
            None => return 0,
        };
        let reach = i32::from(self.reach);
        100 * value.saturating_sub(self.usual.into()).clamp(-reach, reach) / reach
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

impl Network {
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut i16> {
        let outputs = self
            .roles
            .values_mut()
            .chain(self.tactics.values_mut())
            .chain(self.maps.values_mut());
        self.hidden.iter_mut().chain(outputs).flatten()
    }

    /// The key that is at fault, and how.
    pub fn flaw(&self) -> Option<(&str, String)> {
        if self.inputs.len().max(self.hidden.len()) > WIDEST {
            return Some((
                "inputs",
                format!("a network may have at most {WIDEST} inputs and {WIDEST} hidden neurons"),
            ));
        }
        if let Some(input) = self.inputs.iter().find(|input| input.reach < 1) {
            return Some((
                input.fact.name(),
                "an input's `reach` must be at least 1".into(),
            ));
        }
        let width = 1 + self.inputs.len();
        let named = self
            .roles
            .iter()
            .chain(&self.tactics)
            .map(|(name, row)| (&**name, row));
        let outputs = named.chain(self.maps.iter().map(|(layer, row)| (layer.name(), row)));
        let hidden = self.hidden.iter().map(|row| ("hidden", row.len(), width));
        let mut rows =
            hidden.chain(outputs.map(|(name, row)| (name, row.len(), width + self.hidden.len())));
        let (name, found, wanted) = rows.find(|(_, found, wanted)| found != wanted)?;
        Some((
            name,
            format!("`{name}` has a row of {found} weights, where {wanted} are needed"),
        ))
    }
}

/// `None` for a doctrine that does not use the network.
fn consult(view: &View, unit: Option<&Facts>) -> Option<Activations> {
    let network = &view.learned.network;
    let inputs = || {
        [100]
            .into_iter()
            .chain(network.inputs.iter().map(|input| input.read(view, unit)))
            .collect()
    };
    view.doctrine
        .uses(System::Network)
        .then(|| Activations::new(&network.hidden, inputs()))
}

pub(super) fn on_tactic(tactic: &Tactic, view: &View) -> Option<i32> {
    Some(consult(view, None)?.output(view.learned.network.tactics.get(&tactic.name)?))
}

/// It only reorders the bids for a role, so it can never break a quota or the cap.
pub(super) fn on_bid(role: &Role, facts: &Facts) -> Option<i32> {
    Some(
        consult(facts.view, Some(facts))?.output(facts.view.learned.network.roles.get(&role.name)?),
    )
}

/// Percentages to add to a unit's weights for the influence maps. It can silence a map, but not turn one round.
pub(crate) fn on_maps(facts: &Facts) -> [i32; LAYERS] {
    let mut advice = [0; LAYERS];
    if let Some(activations) = consult(facts.view, Some(facts)) {
        for (&layer, weights) in &facts.view.learned.network.maps {
            advice[layer as usize] = activations.output(weights).clamp(-100, 200);
        }
    }
    advice
}
