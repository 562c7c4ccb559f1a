//! What the trained network is shown, and the three places where its advice is added in.

use super::View;
use crate::ai::script::{Fact, LAYERS, Layer, Role, System, Tactic};
use crate::ai::unit::facts::Facts;

/// A fact that the network reads, its usual value, and how far from that it can be told to be.
type Input = (Fact, i32, i32);

const OF_THE_SIDE: [Input; 6] = [
    (Fact::Odds, 100, 80),
    (Fact::Strength, 70, 40),
    (Fact::SideDistance, 8, 8),
    (Fact::EnemyStill, 1, 4),
    (Fact::EnemyClosing, 0, 100),
    (Fact::Stalemate, 8, 20),
];
const OF_THE_UNIT: [Input; 10] = [
    (Fact::Health, 3, 2),
    (Fact::Rounds, 3, 3),
    (Fact::NearestEnemy, 7, 6),
    (Fact::Exposed, 1, 1),
    (Fact::AimedAt, 0, 1),
    (Fact::Sprints, 1, 1),
    (Fact::SureDamage, 0, 2),
    (Fact::Allies, 2, 2),
    (Fact::ItHealth, 3, 2),
    (Fact::ItCovered, 1, 1),
];
/// A constant comes first, as the bias.
pub(crate) const INPUTS: usize = 1 + OF_THE_SIDE.len() + OF_THE_UNIT.len();

/// Each runs from -100 to 100. Centred inputs train faster, since no weight then doubles as the bias.
fn inputs(view: &View, unit: Option<&Facts>) -> [i32; INPUTS] {
    let scaled = |value: i32, (_, usual, reach): Input| 100 * (value - usual).clamp(-reach, reach) / reach;
    let side = OF_THE_SIDE.map(|input| scaled(view.side_fact(input.0), input));
    let unit = OF_THE_UNIT.map(|input| unit.map_or(0, |facts| scaled(facts.fact(input.0), input)));
    let mut values = [100].into_iter().chain(side).chain(unit);
    std::array::from_fn(|_| values.next().unwrap_or(0))
}

pub(super) fn on_tactic(tactic: &Tactic, view: &View) -> Option<i32> {
    view.doctrine.uses(System::Network).then(|| view.learned.network.output(&tactic.name, &inputs(view, None)))
}

/// It only reorders the bids for a role, so it can never break a quota or the cap.
pub(super) fn on_bid(role: &Role, facts: &Facts) -> i32 {
    let (view, network) = (facts.view, &facts.view.learned.network);
    let advises = view.doctrine.uses(System::Network) && network.outputs.contains_key(&role.name);
    if advises { network.output(&role.name, &inputs(view, Some(facts))) } else { 0 }
}

/// Percentages to add to a unit's weights for the influence maps. It can silence a map, but not turn one round.
pub(crate) fn on_maps(facts: &Facts) -> [i32; LAYERS] {
    if !facts.view.doctrine.uses(System::Network) {
        return [0; LAYERS];
    }
    let inputs = inputs(facts.view, Some(facts));
    std::array::from_fn(|index| facts.view.learned.network.output(Layer::ALL[index].name(), &inputs).clamp(-100, 200))
}
