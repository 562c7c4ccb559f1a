//! The layout of the trained network: its inputs and its output rows.

use crate::ai::learning::experience::Stage;
use crate::ai::learning::network::{Input, Network};
use crate::ai::script::{Fact, Layer, OwnFact, Playbook, SideFact};
use crate::rules::Named;

/// Each input fact, its usual value, and the distance from that value that is scaled to 100.
const INPUTS: [(Fact, i16, i16); 14] = [
    (Fact::Side(SideFact::Enemies), 0, 1),
    (Fact::Side(SideFact::Skirmish), 1, 1),
    (Fact::Side(SideFact::Stalemate), 10, 20),
    (Fact::Side(SideFact::Strength), 80, 40),
    (Fact::Side(SideFact::Odds), 140, 120),
    (Fact::Side(SideFact::Distance), 10, 8),
    (Fact::Side(SideFact::Threat), 10, 60),
    (Fact::Side(SideFact::Grenades), 3, 4),
    (Fact::Side(SideFact::EnemyStill), 0, 4),
    (Fact::Side(SideFact::EnemyClosing), 0, 100),
    (Fact::Own(OwnFact::Health), 3, 2),
    (Fact::Own(OwnFact::NearestEnemy), 7, 6),
    (Fact::Own(OwnFact::Exposed), 1, 1),
    (Fact::Own(OwnFact::Allies), 2, 2),
];
pub(super) const HIDDEN: usize = 4;
/// The columns of a row's weights for the bias, and for whether any enemy is known.
const BIAS_COLUMN: usize = 0;
const CONTACT_COLUMN: usize = 1;
/// A weight that outweighs every other term of a tactic's score.
const OVERWHELMING: i16 = 500;

/// Returns a network with all weights 0, with which `neural` plays exactly like `squad`.
pub(super) fn zero_network(playbook: &Playbook) -> Network {
    let bias_and_inputs = 1 + INPUTS.len();
    let silent = vec![0; bias_and_inputs + HIDDEN];
    let mut network = Network {
        hidden: vec![vec![0; bias_and_inputs]; HIDDEN],
        ..Network::default()
    };
    for (fact, usual, reach) in INPUTS {
        network.inputs.push(Input { fact, usual, reach });
    }
    for role in playbook.roles.iter().filter(|role| &*role.set == "squad") {
        let name = role.name.as_str().into();
        network.roles.insert(name, silent.clone());
    }
    for tactic in &playbook.tactics {
        network.tactics.insert(tactic.name.clone(), silent.clone());
    }
    for &layer in Layer::ALL {
        network.maps.insert(layer, silent.clone());
    }
    network
}

/// Forces a network to choose `tactic` during `stage`, and leaves its output in the other stage unchanged.
pub(super) fn insist(network: &mut Network, tactic: &str, stage: Stage) {
    let Some(row) = network.tactics.get_mut(tactic) else {
        return;
    };
    match stage {
        Stage::InContact => row[CONTACT_COLUMN] += OVERWHELMING,
        Stage::BeforeContact => {
            row[BIAS_COLUMN] += OVERWHELMING;
            row[CONTACT_COLUMN] -= OVERWHELMING;
        }
    }
}

/// Returns the trained weights for bids and influence maps, in a fixed order: each bid's weights for the unit's own
/// facts, and each map's bias. Bids have no trained bias, because adding a constant to every bid would not change an
/// auction.
pub(super) fn unit_weights(network: &mut Network) -> Vec<&mut i16> {
    let is_own = |column: usize| {
        let input = column.checked_sub(1).and_then(|index| INPUTS.get(index));
        matches!(input, Some((Fact::Own(_), ..)))
    };
    let mut weights = Vec::new();
    for row in network.roles.values_mut() {
        for (column, weight) in row.iter_mut().enumerate() {
            if is_own(column) {
                weights.push(weight);
            }
        }
    }
    for row in network.maps.values_mut() {
        weights.push(&mut row[BIAS_COLUMN]);
    }
    weights
}
