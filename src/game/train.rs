//! Builds the prior and the network by self-play. All in integers and in a fixed order, so a seed gives one result.

use super::Setup;
use super::arena::{Arena, Bout, Venue};
use crate::ai::learning::Learned;
use crate::ai::learning::experience::{Tallies, Tally};
use crate::ai::learning::habits::Habit;
use crate::ai::learning::network::{Input, Network};
use crate::ai::script::{Fact, Layer, OwnFact, Posture, SideFact, Tactic, TargetFact};
use crate::content::Content;
use crate::content::generate::Recipe;
use crate::protocol::{Mode, Winner};
use crate::rules::Named;
use crate::rules::Random;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const OPPONENTS: [&str; 6] = [
    "squad",
    "tracker",
    "loner",
    "camper",
    "rusher",
    "outflanker",
];
/// Each count in the prior is scaled down to this many trials.
const PRIOR_TRIALS: u64 = 1000;
/// An opponent's habit is read over this many games.
const READING_GAMES: u64 = 20;
/// What the network is shown: each fact, its usual value, and how far from that is far.
const INPUTS: [(Fact, i16, i16); 16] = [
    (Fact::Side(SideFact::Odds), 100, 80),
    (Fact::Side(SideFact::Strength), 70, 40),
    (Fact::Side(SideFact::Distance), 8, 8),
    (Fact::Side(SideFact::EnemyStill), 1, 4),
    (Fact::Side(SideFact::EnemyClosing), 0, 100),
    (Fact::Side(SideFact::Stalemate), 8, 20),
    (Fact::Own(OwnFact::Health), 3, 2),
    (Fact::Own(OwnFact::Rounds), 3, 3),
    (Fact::Own(OwnFact::NearestEnemy), 7, 6),
    (Fact::Own(OwnFact::Exposed), 1, 1),
    (Fact::Own(OwnFact::AimedAt), 0, 1),
    (Fact::Own(OwnFact::Sprints), 1, 1),
    (Fact::Own(OwnFact::SureDamage), 0, 2),
    (Fact::Own(OwnFact::Allies), 2, 2),
    (Fact::Target(TargetFact::Health), 3, 2),
    (Fact::Target(TargetFact::CoveredBy), 1, 1),
];
const HIDDEN: usize = 4;
/// Mirrored pairs of candidates in a generation, and the games that each candidate plays. Luck outweighs any one
/// weight, so many candidates with few games each tell more than the reverse.
pub(crate) const PAIRS: u64 = 360;
const GAMES: u64 = 4;
/// How far a candidate's weights are from the parent's.
const SPREAD: i32 = 16;
/// How far the parent would move, in sixteenths, if every pair pulled the same way.
const STEP: i64 = 500;
/// Training seeds start here, far from any that a person would type to measure with.
const FIRST_SEED: u64 = 1 << 48;

pub(crate) struct Trainer {
    content: Content,
    seed: u64,
    random: Random,
    /// The network's weights in sixteenths, so that small steps add up.
    fine: Vec<i64>,
    pub learned: Learned,
}

impl Trainer {
    pub fn new(content: &Content, seed: u64) -> Self {
        let mut random = Random::stream(seed, "train", 0);
        let playbook = &content.book.playbook;
        let roles = playbook.roles.iter().filter(|role| &*role.set == "squad");
        let width = 1 + INPUTS.len();
        // Output weights start at 0, so the first network plays exactly as `squad` does.
        let silent = || vec![0; width + HIDDEN];
        let mut network = Network {
            inputs: INPUTS
                .map(|(fact, usual, reach)| Input { fact, usual, reach })
                .into(),
            hidden: (0..HIDDEN)
                .map(|_| (0..width).map(|_| random.between(-24, 24) as i16).collect())
                .collect(),
            roles: roles
                .map(|role| (role.name.as_str().into(), silent()))
                .collect(),
            tactics: playbook
                .tactics
                .iter()
                .map(|tactic| (tactic.name.clone(), silent()))
                .collect(),
            maps: Layer::ALL.iter().map(|&layer| (layer, silent())).collect(),
        };
        let fine = network
            .weights_mut()
            .map(|weight| 16 * i64::from(*weight))
            .collect();
        let seed = FIRST_SEED + (seed % (1 << 16)) * (1 << 32);
        Self {
            content: content.clone(),
            seed,
            random,
            fine,
            learned: Learned {
                prior: Tallies::default(),
                network,
            },
        }
    }

    fn arena(&self, learned: &Learned, blue: &str, red: &str, seed: u64) -> Arena {
        let setup = Setup {
            seed,
            blue: Some(blue.into()),
            red: Some(red.into()),
            ..Setup::default()
        };
        let content = self.content.altered(|book| book.learned = learned.clone());
        Arena {
            content,
            venue: Venue::Generated(Recipe::new(Mode::Skirmish)),
            setup,
            swap: true,
            series: 1,
        }
    }

    fn next_seeds(&mut self, count: u64) -> u64 {
        self.seed += count;
        self.seed - count
    }

    /// The tactics that a side can attack with.
    fn tactics(&self) -> impl Iterator<Item = (usize, &Tactic)> {
        self.content
            .book
            .playbook
            .tactics
            .iter()
            .enumerate()
            .filter(|(_, it)| it.postures.contains(&Posture::Attack))
    }

    /// Reads each of several opponents' habit, then counts how each tactic fares in `games` against him. One tactic is
    /// played all game: left to choose, a side would push only when it was winning anyway, and pushing would get the
    /// credit.
    pub fn count_prior(&mut self, games: u64, played: impl Fn() + Sync) -> Result<(), String> {
        let mut sums = BTreeMap::<_, (u64, u64)>::new();
        for opponent in OPPONENTS {
            let (seed, reading) = (self.next_seeds(games), games.min(READING_GAMES));
            let arena = self.arena(&Learned::default(), "adaptive", opponent, seed);
            let read = Arena {
                series: reading,
                ..arena.clone()
            }
            .play(reading, || {})?;
            let habit = read
                .last()
                .map_or(Habit::Unknown, |bout| bout.experience[0].moves.habit());
            for (index, tactic) in self.tactics() {
                let content = arena.content.altered(|book| {
                    let learners = book
                        .playbook
                        .doctrines
                        .iter_mut()
                        .filter(|doctrine| &*doctrine.name == "adaptive");
                    learners.for_each(|doctrine| doctrine.tactics = vec![index]);
                });
                let bouts = Arena {
                    content,
                    ..arena.clone()
                }
                .play(games, &played)?;
                for tally in bouts.iter().flat_map(|bout| {
                    bout.experience[0]
                        .tallies
                        .0
                        .values()
                        .flat_map(BTreeMap::values)
                }) {
                    for habit in BTreeSet::from([habit, Habit::Unknown]) {
                        let sum = sums.entry((habit, tactic.name.clone())).or_default();
                        *sum = (
                            sum.0 + u64::from(tally.successes),
                            sum.1 + tally.trials() as u64,
                        );
                    }
                }
            }
        }
        for ((habit, tactic), (successes, trials)) in sums {
            let kept = trials.min(PRIOR_TRIALS);
            let successes = ((successes * kept + trials / 2) / trials.max(1)) as u16;
            let tally = Tally {
                successes,
                failures: kept as u16 - successes,
            };
            self.learned
                .prior
                .0
                .entry(habit)
                .or_default()
                .insert(tactic, tally);
        }
        Ok(())
    }

    pub fn prior_games(&self, games: u64) -> u64 {
        games * (OPPONENTS.len() * self.tactics().count()) as u64
    }

    /// One generation of an evolution strategy. Each pair of candidates is the parent plus and minus one random
    /// change, and both play the same games; the parent moves toward whichever did better. Returns the percentage of
    /// the generation's decided games that were won.
    pub fn evolve(&mut self, pairs: u64) -> Result<u32, String> {
        let mut change = || {
            self.fine
                .iter()
                .map(|_| SPREAD * (2 * self.random.between(0, 1) - 1))
                .collect::<Vec<i32>>()
        };
        let changes: Vec<Vec<i32>> = (0..pairs).map(|_| change()).collect();
        let first = self.next_seeds(pairs * GAMES);
        let trial = |pair: usize, sign: i32| {
            let mut learned = self.learned.clone();
            learned
                .network
                .weights_mut()
                .zip(&changes[pair])
                .for_each(|(weight, change)| *weight += (sign * change) as i16);
            self.arena(&learned, "neural", "squad", first + pair as u64 * GAMES)
                .play(GAMES, || {})
        };
        let pairs = (0..changes.len())
            .into_par_iter()
            .map(|pair| Ok([trial(pair, 1)?, trial(pair, -1)?]));
        let results: Vec<[Vec<Bout>; 2]> = pairs.collect::<Result<_, String>>()?;

        let fitness = |bouts: &[Bout]| {
            bouts
                .iter()
                .map(|it| i64::from(it.margin + 5 * it.margin.signum()))
                .sum::<i64>()
        };
        let gains: Vec<i64> = results
            .iter()
            .map(|[plus, minus]| fitness(plus) - fitness(minus))
            .collect();
        let scale = gains.iter().map(|gain| gain.abs()).sum::<i64>().max(1);
        for (index, (fine, weight)) in self
            .fine
            .iter_mut()
            .zip(self.learned.network.weights_mut())
            .enumerate()
        {
            let pull: i64 = gains
                .iter()
                .zip(&changes)
                .map(|(gain, change)| gain * i64::from(change[index].signum()))
                .sum();
            *fine = (*fine + STEP * pull / scale).clamp(-16_000, 16_000);
            *weight = (*fine / 16) as i16;
        }
        let won = |winner| {
            results
                .iter()
                .flatten()
                .flatten()
                .filter(|bout| bout.winner == winner)
                .count() as u32
        };
        Ok(100 * won(Winner::Blue) / (won(Winner::Blue) + won(Winner::Red)).max(1))
    }
}
