//! Builds the prior and the network by self-play. All in integers and in a fixed order, so a seed gives one result.

use super::Setup;
use super::arena::{Arena, Bout, Venue};
use crate::ai::learning::Learned;
use crate::ai::learning::experience::{Tallies, Tally};
use crate::ai::learning::habits::Habit;
use crate::ai::learning::network::{Input, Network};
use crate::ai::script::{Fact, Layer, OwnFact, Playbook, Posture, SideFact, Tactic, TargetFact};
use crate::content::Content;
use crate::content::generate::Recipe;
use crate::protocol::{Mode, Winner};
use crate::rules::{Name, Named, Random};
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
/// The hidden weights start at random, no further from 0 than this.
const FIRST_WEIGHT: i32 = 24;
/// The trainer keeps each weight in this many parts, so that small steps add up.
const FINE_PARTS: i64 = 16;
const MOST_FINE_WEIGHT: i64 = 1000 * FINE_PARTS;
/// What coming out ahead adds to a game's fitness, in points of health.
const LEAD_BONUS: i32 = 5;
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
/// Each of this many trainers' seeds has a block of games' seeds to itself.
const SEED_BLOCKS: u64 = 1 << 16;
const SEEDS_PER_BLOCK: u64 = 1 << 32;

/// How often a tactic worked, over more trials than a `Tally` can hold.
#[derive(Clone, Copy, Default)]
struct Count {
    successes: u64,
    trials: u64,
}

impl Count {
    /// All of blue's trials in these games, or `None` if it kept no tally.
    fn of(bouts: &[Bout]) -> Option<Self> {
        let mut count = None;
        for bout in bouts {
            let blue = &bout.experience[0];
            for tally in blue.tallies.0.values().flat_map(BTreeMap::values) {
                let count: &mut Self = count.get_or_insert_default();
                count.successes += u64::from(tally.successes);
                count.trials += tally.trials() as u64;
            }
        }
        count
    }

    /// The same rate of success, in at most `PRIOR_TRIALS` trials.
    fn scaled_down(self) -> Tally {
        let kept = self.trials.min(PRIOR_TRIALS);
        let successes = (self.successes * kept + self.trials / 2) / self.trials.max(1);
        Tally {
            successes: successes as u16,
            failures: (kept - successes) as u16,
        }
    }
}

/// The games of two candidates: the parent plus one change, and the parent minus it.
struct Pair {
    plus: Vec<Bout>,
    minus: Vec<Bout>,
}

impl Pair {
    /// How much better it was to add the change than to take it away.
    fn gain(&self) -> i64 {
        fitness(&self.plus) - fitness(&self.minus)
    }
}

fn fitness(bouts: &[Bout]) -> i64 {
    bouts
        .iter()
        .map(|bout| i64::from(bout.margin + LEAD_BONUS * bout.margin.signum()))
        .sum()
}

/// The percentage of the decided games that the candidates won.
fn percent_won(pairs: &[Pair]) -> u32 {
    let mut won = 0;
    let mut lost = 0;
    for pair in pairs {
        for bout in pair.plus.iter().chain(&pair.minus) {
            match bout.winner {
                Winner::Blue => won += 1,
                Winner::Red => lost += 1,
                Winner::Draw => {}
            }
        }
    }
    100 * won / (won + lost).max(1)
}

/// Output weights start at 0, so the first network plays exactly as `squad` does.
fn first_network(playbook: &Playbook, random: &mut Random) -> Network {
    let bias_and_inputs = 1 + INPUTS.len();
    let mut hidden = Vec::new();
    for _ in 0..HIDDEN {
        let weights =
            (0..bias_and_inputs).map(|_| random.between(-FIRST_WEIGHT, FIRST_WEIGHT) as i16);
        hidden.push(weights.collect());
    }
    let silent = vec![0; bias_and_inputs + HIDDEN];
    let roles = playbook.roles.iter().filter(|role| &*role.set == "squad");
    let tactics = playbook.tactics.iter();
    Network {
        inputs: INPUTS
            .map(|(fact, usual, reach)| Input { fact, usual, reach })
            .into(),
        hidden,
        roles: roles
            .map(|role| (role.name.as_str().into(), silent.clone()))
            .collect(),
        tactics: tactics
            .map(|tactic| (tactic.name.clone(), silent.clone()))
            .collect(),
        maps: Layer::ALL
            .iter()
            .map(|&layer| (layer, silent.clone()))
            .collect(),
    }
}

/// The habit that blue reads in red over a series of games.
fn read_habit(arena: &Arena, games: u64) -> Result<Habit, String> {
    let series = Arena {
        series: games,
        ..arena.clone()
    };
    Ok(match series.play(games, || {})?.last() {
        Some(bout) => bout.experience[0].moves.habit(),
        None => Habit::Unknown,
    })
}

/// The same arena, in which `adaptive` knows only the tactic with this index.
fn with_one_tactic(arena: &Arena, tactic: usize) -> Arena {
    let content = arena.content.altered(|book| {
        for doctrine in &mut book.playbook.doctrines {
            if &*doctrine.name == "adaptive" {
                doctrine.tactics = vec![tactic];
            }
        }
    });
    Arena {
        content,
        ..arena.clone()
    }
}

/// Plays the games that the prior and the network are learned from.
pub(crate) struct Trainer {
    content: Content,
    /// The seed of the next game.
    seed: u64,
    random: Random,
    /// The network's weights, each times `FINE_PARTS`.
    fine: Vec<i64>,
    pub learned: Learned,
}

impl Trainer {
    pub fn new(content: &Content, seed: u64) -> Self {
        let mut random = Random::stream(seed, "train", 0);
        let mut network = first_network(&content.book.playbook, &mut random);
        let fine = network
            .weights_mut()
            .map(|weight| FINE_PARTS * i64::from(*weight))
            .collect();
        Self {
            content: content.clone(),
            seed: FIRST_SEED + (seed % SEED_BLOCKS) * SEEDS_PER_BLOCK,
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

    /// Sets `count` seeds aside, and returns the first.
    fn next_seeds(&mut self, count: u64) -> u64 {
        let first = self.seed;
        self.seed += count;
        first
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
        let mut sums = BTreeMap::<(Habit, Name), Count>::new();
        for opponent in OPPONENTS {
            let seed = self.next_seeds(games);
            let arena = self.arena(&Learned::default(), "adaptive", opponent, seed);
            let habit = read_habit(&arena, games.min(READING_GAMES))?;
            for (index, tactic) in self.tactics() {
                let bouts = with_one_tactic(&arena, index).play(games, &played)?;
                let Some(count) = Count::of(&bouts) else {
                    continue;
                };
                // Every opponent also stands for one whose habit has not been read yet.
                for habit in BTreeSet::from([habit, Habit::Unknown]) {
                    let sum = sums.entry((habit, tactic.name.clone())).or_default();
                    sum.successes += count.successes;
                    sum.trials += count.trials;
                }
            }
        }
        for ((habit, tactic), sum) in sums {
            let tallies = self.learned.prior.0.entry(habit).or_default();
            tallies.insert(tactic, sum.scaled_down());
        }
        Ok(())
    }

    /// How many times `count_prior` calls `played`.
    pub fn prior_games(&self, games: u64) -> u64 {
        games * (OPPONENTS.len() * self.tactics().count()) as u64
    }

    /// One generation of an evolution strategy. Each pair of candidates is the parent plus and minus one random
    /// change, and both play the same games; the parent moves toward whichever did better. Returns the percentage of
    /// the generation's decided games that were won.
    pub fn evolve(&mut self, pairs: u64) -> Result<u32, String> {
        let changes: Vec<Vec<i32>> = (0..pairs).map(|_| self.random_change()).collect();
        let first_seed = self.next_seeds(pairs * GAMES);
        let results: Vec<Pair> = changes
            .par_iter()
            .enumerate()
            .map(|(index, change)| self.play_pair(change, first_seed + index as u64 * GAMES))
            .collect::<Result<_, String>>()?;
        self.move_parent(&changes, &results);
        Ok(percent_won(&results))
    }

    /// `SPREAD` up or down for each weight.
    fn random_change(&mut self) -> Vec<i32> {
        let mut change = Vec::new();
        for _ in &self.fine {
            let up = self.random.between(0, 1) == 1;
            change.push(if up { SPREAD } else { -SPREAD });
        }
        change
    }

    fn play_pair(&self, change: &[i32], seed: u64) -> Result<Pair, String> {
        Ok(Pair {
            plus: self.play_candidate(change, 1, seed)?,
            minus: self.play_candidate(change, -1, seed)?,
        })
    }

    fn play_candidate(&self, change: &[i32], sign: i32, seed: u64) -> Result<Vec<Bout>, String> {
        let mut candidate = self.learned.clone();
        for (weight, change) in candidate.network.weights_mut().zip(change) {
            *weight += (sign * change) as i16;
        }
        self.arena(&candidate, "neural", "squad", seed)
            .play(GAMES, || {})
    }

    /// Each pair pulls every weight the way of its better candidate, as hard as that was better.
    fn move_parent(&mut self, changes: &[Vec<i32>], results: &[Pair]) {
        let gains: Vec<i64> = results.iter().map(Pair::gain).collect();
        let scale = gains.iter().map(|gain| gain.abs()).sum::<i64>().max(1);
        for (index, weight) in self.learned.network.weights_mut().enumerate() {
            let mut pull = 0;
            for (gain, change) in gains.iter().zip(changes) {
                pull += gain * i64::from(change[index].signum());
            }
            let moved = self.fine[index] + STEP * pull / scale;
            self.fine[index] = moved.clamp(-MOST_FINE_WEIGHT, MOST_FINE_WEIGHT);
            *weight = (self.fine[index] / FINE_PARTS) as i16;
        }
    }
}
