//! Builds the prior and the network from forked games. Each game has its own seed, and the results are taken in the
//! games' order, so one seed gives one result on any number of threads.

mod fit;
mod fork;
mod layout;
mod perturbation;
mod prior;
#[cfg(test)]
mod tests;

use crate::ai::learning::Learned;
use crate::ai::learning::experience::Tallies;
use crate::ai::learning::habits::Habit;
use crate::content::Content;
use crate::content::generate::Recipe;
use crate::game::MapSource;
use crate::game::Setup;
use crate::protocol::{Mode, Side};
use crate::rules::Random;
use fork::{CERTAIN, Fork};
use perturbation::{Evidence, Perturbation};
use rayon::prelude::*;

/// The doctrine that is trained. With an all-zero network it plays like `squad`.
const LEARNER: &str = "neural";
/// The opponents against which the prior is counted, and the habit that each represents.
const OPPONENTS: [(&str, Habit); 4] = [
    ("squad", Habit::Unknown),
    ("camper", Habit::Camping),
    ("rusher", Habit::Rushing),
    ("outflanker", Habit::Flanking),
];
pub(crate) const GAMES_PER_GENERATION: u64 = 350;
/// Most games are missions, in which the learner plays the guards. One in this many is a skirmish.
const SKIRMISH_EVERY: u64 = 5;
/// The crew in a mission, when no particular habit is wanted.
const CREW: &str = "assault";
/// The network is fitted to the latest forks, up to this many.
const MAX_FORKS: usize = 20_000;
/// Training seeds start here, far from any seed that a person would type for a benchmark.
const FIRST_SEED: u64 = 1 << 48;
/// There are `SEED_BLOCKS` separate blocks of game seeds, and the trainer's seed selects one.
const SEED_BLOCKS: u64 = 1 << 16;
const SEEDS_PER_BLOCK: u64 = 1 << 32;

/// One game to be played and forked.
#[derive(Clone, Copy)]
struct Fixture {
    seed: u64,
    mode: Mode,
    opponent: &'static str,
}

impl Fixture {
    fn against(opponent: &'static str, seed: u64) -> Self {
        let is_a_skirmish = seed.is_multiple_of(SKIRMISH_EVERY);
        Self {
            seed,
            mode: if is_a_skirmish {
                Mode::Skirmish
            } else {
                Mode::Mission
            },
            opponent: if opponent == "squad" && !is_a_skirmish {
                CREW
            } else {
                opponent
            },
        }
    }

    /// Plays the game, and forks it at a few of the learner's decisions.
    fn play(
        self,
        content: &Content,
        next_perturbation: impl Fn(&mut Random) -> Perturbation,
    ) -> Result<Played, String> {
        let is_blue = self.mode == Mode::Skirmish && self.seed.is_multiple_of(2);
        let (learner, blue, red) = if is_blue {
            (Side::Blue, LEARNER, self.opponent)
        } else {
            (Side::Red, self.opponent, LEARNER)
        };
        let setup = Setup {
            seed: self.seed,
            blue: Some(blue.into()),
            red: Some(red.into()),
            ..Setup::default()
        };
        let mut game = MapSource::Generated(Recipe::new(self.mode)).game(content, &setup)?;
        let decisions = fork::play_out(&mut game, learner);
        let mut random = Random::stream(self.seed, "forks", 0);
        let mut forks = Vec::new();
        for decision in fork::sample(decisions, &mut random) {
            forks.push(decision.fork(|| next_perturbation(&mut random)));
        }
        Ok(Played {
            mode: self.mode,
            result: game.winner().map(|winner| fork::result(winner, learner)),
            forks,
        })
    }
}

/// The results of one training game.
struct Played {
    mode: Mode,
    /// The learner's result in the unforked game, if that game finished.
    result: Option<i32>,
    forks: Vec<Fork>,
}

/// The percentage of the decided missions that the learner won.
fn percent_won(games: &[Played]) -> u32 {
    let mut won = 0;
    let mut lost = 0;
    for game in games.iter().filter(|game| game.mode == Mode::Mission) {
        match game.result {
            Some(CERTAIN) => won += 1,
            Some(0) => lost += 1,
            _ => {}
        }
    }
    100 * won / (won + lost).max(1)
}

/// Plays the games that the prior and the network are learned from.
pub(crate) struct Trainer {
    content: Content,
    /// The seed of the next game.
    seed: u64,
    random: Random,
    forks: Vec<Fork>,
    evidence: Evidence,
    pub learned: Learned,
}

impl Trainer {
    pub fn new(content: &Content, seed: u64) -> Self {
        let mut network = layout::zero_network(&content.book.playbook);
        Self {
            content: content.clone(),
            seed: FIRST_SEED + (seed % SEED_BLOCKS) * SEEDS_PER_BLOCK,
            random: Random::stream(seed, "train", 0),
            forks: Vec::new(),
            evidence: Evidence::new(&mut network),
            learned: Learned {
                prior: Tallies::default(),
                network,
            },
        }
    }

    /// Reserves the next `count` game seeds.
    fn next_seeds(&mut self, count: u64) -> Vec<u64> {
        let first = self.seed;
        self.seed += count;
        (first..self.seed).collect()
    }

    /// The game content, with its learned data replaced by what has been trained so far.
    fn content(&self) -> Content {
        self.content
            .altered(|book| book.learned = self.learned.clone())
    }

    /// Forks `games` against an opponent of each habit, and counts how each tactic fares. Calls `played` after each.
    pub fn count_prior(&mut self, games: u64, played: impl Fn() + Sync) -> Result<(), String> {
        let content = self.content();
        let mut counts = prior::Counts::default();
        for (opponent, habit) in OPPONENTS {
            let results: Vec<Played> = self
                .next_seeds(games)
                .into_par_iter()
                .map(|seed| {
                    Fixture::against(opponent, seed).play(&content, |_| Perturbation::default())
                })
                .inspect(|_| played())
                .collect::<Result<_, String>>()?;
            for fork in results.iter().flat_map(|game| &game.forks) {
                counts.add(habit, fork);
                // Every opponent also counts as an example of one whose habit has not been detected yet.
                if habit != Habit::Unknown {
                    counts.add(Habit::Unknown, fork);
                }
            }
        }
        self.learned.prior = counts.tallies();
        Ok(())
    }

    /// How many times `count_prior` calls `played`.
    pub fn prior_games(games: u64) -> u64 {
        games * OPPONENTS.len() as u64
    }

    /// Runs one generation of policy iteration: plays and forks `games` with the current network, and fits the network
    /// to the stored forks. Returns the percentage of decided missions that it won before the fit.
    pub fn improve(&mut self, games: u64, played: impl Fn() + Sync) -> Result<u32, String> {
        let content = self.content();
        let seeds = self.next_seeds(games);
        let next_perturbation = |random: &mut Random| self.evidence.next_perturbation(random);
        let results: Vec<Played> = seeds
            .into_par_iter()
            .map(|seed| Fixture::against("squad", seed).play(&content, next_perturbation))
            .inspect(|_| played())
            .collect::<Result<_, String>>()?;
        let won = percent_won(&results);
        for fork in results.into_iter().flat_map(|game| game.forks) {
            for branch in &fork.branches {
                self.evidence.add(branch);
            }
            self.forks.push(fork);
        }
        let surplus = self.forks.len().saturating_sub(MAX_FORKS);
        self.forks.drain(..surplus);
        fit::fit_tactics(&mut self.learned.network, &self.forks, &mut self.random);
        self.evidence.write_to(&mut self.learned.network);
        Ok(won)
    }
}
