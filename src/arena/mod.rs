//! Runs many games headlessly. Each game has its own seed, so the results do not depend on the number of threads.

pub(crate) mod audit;
mod entries;
mod experiments;
mod report;
pub(crate) mod trial;

pub(crate) use experiments::{Comparison, Row, Tournament};
pub(crate) use report::{FightReport, MissionReport, Report, interval};

use crate::ai::learning::experience::Experience;
use crate::arena::audit::Audit;
use crate::bots::{BotError, BotSetup, Bots};
use crate::content::{Content, Map};
use crate::game::MapSource;
use crate::game::{Game, Setup};
use crate::protocol::{Alert, Body, Side, Winner};
use crate::rules::Name;
use entries::{Entries, EntryWatch};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A follower within this range of the leader counts as keeping up.
const FOLLOWING_RANGE: i32 = 6;

/// The configuration for a batch of games.
#[derive(Clone, Debug)]
pub(crate) struct Arena {
    pub content: Content,
    pub venue: MapSource,
    pub setup: Setup,
    /// Whether the doctrines swap sides in every second game. Results are still reported under the original sides.
    pub swap: bool,
    /// The number of consecutive games that learning carries across before it is reset.
    pub series: u64,
    /// The external bots, which are restarted for every game.
    pub bots: BotSetup,
}

/// Why a game could not be played to its end.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArenaError {
    #[error("{0}")]
    Setup(String),
    #[error("seed {seed}: {error}")]
    Bot { seed: u64, error: BotError },
}

/// The result of one game in the arena.
#[derive(Clone, Debug)]
pub(crate) struct MatchResult {
    pub seed: u64,
    /// Whether the doctrines had changed sides.
    pub swapped: bool,
    pub winner: Winner,
    pub ticks: u32,
    pub timed_out: bool,
    pub checksum: u64,
    pub audit: Audit,
    /// Blue's remaining health minus red's.
    pub margin: i32,
    pub experience: [Experience; 2],
    /// The ticks that each side spent on each tactic.
    pub tactics: [BTreeMap<Name, u32>; 2],
    pub following: Following,
    pub entries: Entries,
}

impl MatchResult {
    /// Swaps blue's and red's results.
    fn swap_sides(&mut self) {
        self.winner = match self.winner {
            Winner::Blue => Winner::Red,
            Winner::Red => Winner::Blue,
            Winner::Draw => Winner::Draw,
        };
        self.margin = -self.margin;
        self.experience.reverse();
        self.tactics.reverse();
    }
}

/// How closely blue's followers stayed with their leader while the squad was undetected.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Following {
    /// The ticks that followers spent near the leader.
    pub near_ticks: u32,
    pub all_ticks: u32,
    /// Whether the first operative to be seen was a follower.
    pub seen_first: bool,
}

impl Following {
    /// Records one tick. `leader` is the leader's state before that tick.
    fn watch(&mut self, game: &Game, leader: &Body, audit: &Audit) {
        if leader.alert == Alert::Hostile {
            return;
        }
        for follower in game.world().standing(Side::Blue) {
            if follower.id == leader.id {
                continue;
            }
            self.all_ticks += 1;
            if follower.at.within(leader.at, FOLLOWING_RANGE) {
                self.near_ticks += 1;
            }
            if audit.detected == Some((game.tick(), Some(follower.id))) {
                self.seen_first = true;
            }
        }
    }
}

/// Counts one tick toward the current tactic of each side that knows of an enemy.
fn count_tactics(game: &Game, tactics: &mut [BTreeMap<Name, u32>; 2]) {
    for side in Side::FIGHTING {
        let plan = &game.side(side).knowledge.plan;
        if let Some(tactic) = &plan.tactic
            && plan.appraisal.enemies > 0
        {
            *tactics[side as usize].entry(tactic.clone()).or_default() += 1;
        }
    }
}

fn health_left(game: &Game, side: Side) -> i32 {
    game.world().standing(side).map(|body| body.health).sum()
}

fn swap_colours(map: &mut Map) {
    for unit in &mut map.units {
        if unit.side != Side::Civilian {
            unit.side = unit.side.rival();
        }
    }
}

impl Arena {
    /// Creates an arena with no side swapping, no learning between games and no bots.
    pub fn new(content: Content, venue: MapSource, setup: Setup) -> Self {
        Self {
            content,
            venue,
            setup,
            swap: false,
            series: 1,
            bots: BotSetup::default(),
        }
    }

    fn is_swapped(&self, index: u64) -> bool {
        self.swap && index % 2 == 1
    }

    fn begin(&self, index: u64, experience: [Experience; 2]) -> Result<Game, String> {
        let mut setup = Setup {
            seed: self.setup.seed.wrapping_add(index),
            experience,
            ..self.setup.clone()
        };
        let mut map = self.venue.map(setup.seed, &self.content)?;
        let mut content = self.content.clone();
        if self.is_swapped(index) {
            content = content.with_sides_swapped();
            std::mem::swap(&mut setup.blue, &mut setup.red);
            setup.experience.reverse();
            // With unequal numbers, each doctrine keeps its own units and only the colours change.
            if map.starts(Side::Blue).count() != map.starts(Side::Red).count() {
                swap_colours(&mut map);
            }
        }
        Game::new(&map, &content, &setup).map_err(|error| error.to_string())
    }

    /// Plays game number `index` to its end.
    pub fn bout(&self, index: u64, experience: [Experience; 2]) -> Result<MatchResult, ArenaError> {
        let mut game = self.begin(index, experience).map_err(ArenaError::Setup)?;
        let seed = game.state.seed;
        let bot_failed = |error| ArenaError::Bot { seed, error };
        let mut players = self.bots.clone();
        if self.is_swapped(index) {
            players.commands.reverse();
        }
        let mut bots = Bots::start(&players, &game).map_err(bot_failed)?;
        let mut audit = Audit::new(&self.content.book);
        audit.watch(0, &game.opening);
        let mut tactics = [BTreeMap::new(), BTreeMap::new()];
        let mut following = Following::default();
        let mut entry_watch = EntryWatch::default();
        let winner = loop {
            let leader = game.side(Side::Blue).leader(&self.content.book);
            for input in bots.ask(&game).map_err(bot_failed)? {
                game.give(input);
            }
            let events = game.step();
            audit.watch(game.tick(), &events);
            entry_watch.watch(game.world(), &events);
            if let Some(leader) = leader {
                following.watch(&game, &leader, &audit);
            }
            count_tactics(&game, &mut tactics);
            if let Some(winner) = game.winner() {
                break winner;
            }
        };
        bots.end(&game);
        let mut bout = MatchResult {
            seed,
            swapped: self.is_swapped(index),
            winner,
            ticks: game.tick(),
            timed_out: game.tick() >= game.world().time_limit,
            checksum: game.checksum(),
            audit,
            margin: health_left(&game, Side::Blue) - health_left(&game, Side::Red),
            experience: Side::FIGHTING.map(|side| game.side(side).knowledge.experience.clone()),
            tactics,
            following,
            entries: entry_watch.entries,
        };
        if self.is_swapped(index) {
            bout.swap_sides();
        }
        Ok(bout)
    }

    /// Plays on rayon's current pool, and calls `played` after each game.
    pub fn play(
        &self,
        games: u64,
        played: impl Fn() + Sync,
    ) -> Result<Vec<MatchResult>, ArenaError> {
        let all_series: Vec<Vec<MatchResult>> = (0..games.div_ceil(self.series))
            .into_par_iter()
            .map(|number| self.play_series(number, games, &played))
            .collect::<Result<_, ArenaError>>()?;
        Ok(all_series.into_iter().flatten().collect())
    }

    /// Plays one series in order, passing each game's learned experience to the next.
    fn play_series(
        &self,
        number: u64,
        games: u64,
        played: impl Fn(),
    ) -> Result<Vec<MatchResult>, ArenaError> {
        let first = number * self.series;
        let mut bouts = Vec::new();
        let mut experience = <[Experience; 2]>::default();
        for index in first..games.min(first + self.series) {
            let bout = self.bout(index, experience)?;
            experience = bout.experience.clone();
            bouts.push(bout);
            played();
        }
        Ok(bouts)
    }
}
