//! Learning by counting: what has worked against each habit, as more named terms in a tactic's score.

use super::advice::Network;
use super::habits::{Habit, LOOK_TICKS, Move, Moves};
use super::{Common, Squad, View};
use crate::ai::Rulebook;
use crate::ai::script::{Posture, System, Tactic};
use crate::protocol::{Alert, UnitSenses};
use crate::rules::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Each point of damage dealt under a tactic is a success, and each point taken a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub successes: u16,
    pub failures: u16,
}

impl Tally {
    /// Past this, old counts are halved, so that they never outgrow what is new.
    const MEMORY: i32 = 4000;

    pub fn trials(self) -> i32 {
        i32::from(self.successes) + i32::from(self.failures)
    }

    fn add(&mut self, successes: i32, failures: i32) {
        let (mut won, mut lost) = (
            i32::from(self.successes) + successes,
            i32::from(self.failures) + failures,
        );
        while won + lost > Self::MEMORY {
            (won, lost) = (won / 2, lost / 2);
        }
        *self = Self {
            successes: won as u16,
            failures: lost as u16,
        };
    }
}

/// How each tactic has fared against each habit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tallies(pub BTreeMap<Habit, BTreeMap<Name, Tally>>);

impl Tallies {
    /// How far a tactic's success rate is above that of all tactics together, in thousandths, and on how many trials.
    /// Comparing within one set of counts cancels the strength of the opponent.
    fn edge(&self, habit: Habit, tactic: &str) -> (i32, i32) {
        let Some((all, own)) = self
            .0
            .get(&habit)
            .and_then(|all| Some((all, *all.get(tactic)?)))
        else {
            return (0, 0);
        };
        let rate = |tallies: &mut dyn Iterator<Item = &Tally>| {
            let (successes, trials) = tallies.fold((0, 0), |sum, it| {
                (
                    sum.0 + i64::from(it.successes),
                    sum.1 + i64::from(it.trials()),
                )
            });
            (1000 * successes / trials.max(1)) as i32
        };
        (
            rate(&mut [own].iter()) - rate(&mut all.values()),
            own.trials(),
        )
    }
}

/// What a side has learned of its opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Experience {
    pub moves: Moves,
    pub tallies: Tallies,
}

impl Experience {
    /// The prior speaks first, and gives way to a side's own counts as they grow.
    fn terms(&self, tactic: &str, prior: &Tallies) -> [(&'static str, i32); 3] {
        let habit = self.moves.habit();
        let (edge, trials) = self.tallies.edge(habit, tactic);
        let share = |edge: i32, weight: i32| GAIN * edge * weight / (trials + PRIOR_TRIALS) / 10;
        [
            ("experience", share(edge, trials)),
            ("prior", share(prior.edge(habit, tactic).0, PRIOR_TRIALS)),
            ("curiosity", CURIOSITY / (trials + 4).isqrt()),
        ]
    }

    /// The habit that the side has read, if any, and the tactic whose score gains most from its record against it, if
    /// any gains.
    pub fn counter<'a>(&self, book: &'a Rulebook) -> Option<(Habit, Option<&'a Tactic>)> {
        let habit = Some(self.moves.habit()).filter(|&habit| habit != Habit::Unknown)?;
        let attacks = book
            .playbook
            .tactics
            .iter()
            .filter(|tactic| tactic.postures.contains(&Posture::Attack));
        let favour = |tactic: &&Tactic| {
            let [(_, experience), (_, prior), _curiosity] =
                self.terms(&tactic.name, &book.learned.prior);
            experience + prior
        };
        Some((
            habit,
            attacks.max_by_key(favour).filter(|best| favour(best) > 0),
        ))
    }
}

/// What `train` produces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Learned {
    /// Counts from many arena games.
    pub prior: Tallies,
    pub network: Network,
}

/// Points of score for each hundredth of success rate above the mean.
const GAIN: i32 = 15;
/// The prior counts for this many of a side's own trials. One fight is some fifty, and its luck is several times the
/// gap between two tactics, so a lighter prior would chase noise.
const PRIOR_TRIALS: i32 = 1000;
/// The bonus of a tactic never tried; it shrinks with the square root of the trials.
const CURIOSITY: i32 = 20;

/// The bonuses that a tactic's record earns it.
pub(super) fn record_terms(
    tactic: &Tactic,
    common: &Common,
    view: &View,
) -> impl Iterator<Item = (&'static str, i32)> {
    let learns = view.doctrine.uses(System::Learning);
    learns
        .then(|| common.experience.terms(&tactic.name, &view.learned.prior))
        .into_iter()
        .flatten()
}

impl Squad {
    /// Counts the tick's damage toward the tactic in hand, and the moves of the enemies in sight toward their habit.
    pub(super) fn learn(&mut self, book: &Rulebook, units: &[UnitSenses]) {
        if !self.common.doctrine(book).uses(System::Learning) {
            return;
        }
        let Common {
            now,
            plan,
            board,
            experience,
            ..
        } = &mut self.common;
        let (dealt, taken) = units.iter().fold((0, 0), |(dealt, taken), unit| {
            (dealt + unit.dealt, taken + unit.hurt)
        });
        if let Some(tactic) = plan.tactic.clone().filter(|_| dealt + taken > 0) {
            experience
                .tallies
                .0
                .entry(experience.moves.habit())
                .or_default()
                .entry(tactic)
                .or_default()
                .add(dealt, taken);
        }
        let looks = &mut board.running.looks;
        looks.retain(|_, &mut (_, tick)| *now < tick + book.rules.numbers.alert.memory_ticks);
        let watchers = self
            .minds
            .iter()
            .zip(units)
            .filter(|(mind, _)| mind.in_touch() && mind.body.alert == Alert::Hostile);
        for (watcher, it) in
            watchers.flat_map(|(mind, unit)| unit.seen.iter().map(|it| (mind.body.at, it)))
        {
            let look = looks.entry(it.id).or_insert((it.at, *now));
            if *now >= look.1 + LOOK_TICKS {
                experience.moves.note(Move::between(look.0, it.at, watcher));
                *look = (it.at, *now);
            }
        }
    }
}
