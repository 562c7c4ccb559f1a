//! Learning, as two more named terms in the controller's scores: what has worked, and what the network advises.

use super::{Common, Squad, View};
use crate::ai::Rulebook;
use crate::ai::kit::network::Network;
use crate::ai::script::{Fact, Role, System, Tactic};
use crate::ai::unit::facts::Facts;
use crate::protocol::UnitSenses;
use crate::rules::{Name, named_enum};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

named_enum! {
    /// The kinds of situation that counts are kept for: what the enemy is seen to be doing.
    #[derive(Default)]
    pub(crate) enum Situation {
        #[default]
        Unseen = "unseen",
        Holding = "holding",
        Closing = "closing",
        Spread = "spread",
    }
}

impl Situation {
    pub fn of(common: &Common) -> Self {
        let appraisal = &common.plan.running;
        match () {
            () if appraisal.enemies == 0 => Self::Unseen,
            () if appraisal.enemy_spread >= 4 => Self::Spread,
            () if common.board.running.closing >= 20 => Self::Closing,
            () => Self::Holding,
        }
    }
}

/// Each point of damage dealt under a tactic is a success, and each point taken a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub successes: u16,
    pub failures: u16,
}

impl Tally {
    /// Past this, old counts are halved, so that a change of habit is noticed.
    const MEMORY: i32 = 400;

    pub fn trials(self) -> i32 {
        i32::from(self.successes) + i32::from(self.failures)
    }

    fn add(&mut self, successes: i32, failures: i32) {
        let (mut won, mut lost) = (i32::from(self.successes) + successes, i32::from(self.failures) + failures);
        while won + lost > Self::MEMORY {
            (won, lost) = (won / 2, lost / 2);
        }
        *self = Self { successes: won as u16, failures: lost as u16 };
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Experience(pub BTreeMap<Situation, BTreeMap<Name, Tally>>);

impl Experience {
    pub fn tally(&self, situation: Situation, tactic: &str) -> Tally {
        self.0.get(&situation).and_then(|tactics| tactics.get(tactic)).copied().unwrap_or_default()
    }

    /// A tactic's successes and trials: in one situation in full, and in the others at a quarter weight, because an
    /// opponent's habits show in all of them.
    fn evidence(&self, situation: Situation, tactic: &str) -> (i32, i32) {
        let weighted =
            Situation::ALL.iter().map(|&other| (self.tally(other, tactic), 1 + 3 * i32::from(other == situation)));
        let (successes, trials) = weighted.fold((0, 0), |sum, (tally, weight)| {
            (sum.0 + weight * i32::from(tally.successes), sum.1 + weight * tally.trials())
        });
        (successes / 4, trials / 4)
    }

    /// How far a tactic's success rate is above that of all tactics together, in thousandths, and on how many trials.
    /// Comparing within one set of counts cancels the strength of the opponent.
    fn edge(&self, situation: Situation, tactic: &str) -> (i32, i32) {
        let names: BTreeSet<&Name> = self.0.values().flat_map(BTreeMap::keys).collect();
        let all = names
            .into_iter()
            .map(|name| self.evidence(situation, name))
            .fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let rate = |(successes, trials): (i32, i32)| (1000 * i64::from(successes) / i64::from(trials.max(1))) as i32;
        let own = self.evidence(situation, tactic);
        (if own.1 == 0 { 0 } else { rate(own) - rate(all) }, own.1)
    }

    /// The tactic that has clearly done best, if one has.
    pub fn favourite(&self) -> Option<&Name> {
        let tactics = self.0.values().flat_map(BTreeMap::keys);
        let rate = |tactic: &Name| {
            let (successes, trials) = self.evidence(Situation::Unseen, tactic);
            (trials >= 2 && successes > 0).then(|| 100 * successes / (trials + 4))
        };
        tactics.filter_map(|tactic| Some((rate(tactic)?, tactic))).max().map(|(_, tactic)| tactic)
    }
}

/// What `train` produces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Learned {
    /// Counts from many arena games.
    pub prior: Experience,
    pub network: Network,
}

/// Points of score for each hundredth of success rate above the mean.
const GAIN: i32 = 15;
/// The prior counts for this many of a side's own trials: a few fights' worth.
const PRIOR_TRIALS: i32 = 150;
/// The bonus of a tactic never tried; it shrinks with the square root of the trials.
const CURIOSITY: i32 = 40;

/// The facts that the network reads, each with what it is multiplied by to bring it near a range of 100.
const SIDE_INPUTS: [(Fact, i32); 9] = [
    (Fact::Odds, 25),
    (Fact::Strength, 100),
    (Fact::SideDistance, 400),
    (Fact::SideThreat, 100),
    (Fact::EnemyStill, 1000),
    (Fact::EnemyCover, 100),
    (Fact::EnemySpread, 1500),
    (Fact::EnemyClosing, 100),
    (Fact::Stalemate, 300),
];
const UNIT_INPUTS: [(Fact, i32); 8] = [
    (Fact::Health, 2500),
    (Fact::Rounds, 2500),
    (Fact::NearestEnemy, 1000),
    (Fact::Exposed, 4000),
    (Fact::AimedAt, 5000),
    (Fact::BestDamage, 5000),
    (Fact::ItHealth, 2500),
    (Fact::ItCanDuck, 10_000),
];
/// A constant comes first, as the bias.
pub(crate) const INPUTS: usize = 1 + SIDE_INPUTS.len() + UNIT_INPUTS.len();

fn inputs(fact: impl Fn(Fact) -> i32) -> [i32; INPUTS] {
    let scaled = SIDE_INPUTS
        .iter()
        .chain(&UNIT_INPUTS)
        .map(|&(name, scale)| (fact(name).min(400) * scale / 100).clamp(-100, 100));
    let mut inputs = [100; INPUTS];
    inputs[1..].iter_mut().zip(scaled).for_each(|(input, value)| *input = value);
    inputs
}

pub(super) fn tactic_terms(tactic: &Tactic, common: &Common, view: &View) -> Vec<(&'static str, i32)> {
    let mut terms = Vec::new();
    if view.doctrine.uses(System::Learning) {
        let situation = Situation::of(common);
        let (edge, trials) = common.experience.edge(situation, &tactic.name);
        let (prior, _) = view.learned.prior.edge(situation, &tactic.name);
        let share = |edge: i32, weight: i32| GAIN * edge * weight / (trials + PRIOR_TRIALS) / 10;
        terms.push(("experience", share(edge, trials)));
        terms.push(("prior", share(prior, PRIOR_TRIALS)));
        terms.push(("curiosity", CURIOSITY / (trials + 4).isqrt()));
    }
    if view.doctrine.uses(System::Network) {
        terms.push(("network", view.learned.network.output(&tactic.name, &inputs(|fact| view.side_fact(fact)))));
    }
    terms
}

/// It only reorders the bids for a role, so it can never break a quota or the cap.
pub(super) fn role_term(role: &Role, facts: &Facts) -> i32 {
    let (view, network) = (facts.view, &facts.view.learned.network);
    let advises = view.doctrine.uses(System::Network) && network.outputs.contains_key(&role.name);
    if advises { network.output(&role.name, &inputs(|fact| facts.fact(fact))) } else { 0 }
}

impl Squad {
    pub(super) fn learn(&mut self, book: &Rulebook, units: &[UnitSenses]) {
        let (dealt, taken) = units.iter().fold((0, 0), |(dealt, taken), unit| (dealt + unit.dealt, taken + unit.hurt));
        let common = &mut self.common;
        let learns = common.doctrine(book).uses(System::Learning);
        if let Some(tactic) = common.plan.tactic.clone().filter(|_| learns && dealt + taken > 0) {
            common.experience.0.entry(common.plan.situation).or_default().entry(tactic).or_default().add(dealt, taken);
        }
    }
}
