//! Many games with no screen, and what they add up to. Each game has its own seed, so threads change nothing.

use super::audit::{Audit, Faults};
use super::{Game, Setup};
use crate::ai::learning::experience::Experience;
use crate::content::generate::Recipe;
use crate::content::{Content, Map};
use crate::protocol::{Alert, Event, Mode, Side, Winner};
use crate::rules::Name;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// A follower this near to the leader is with him.
const FOLLOWING_RANGE: i32 = 6;

/// One map for every game, or a new one from each game's seed.
#[derive(Clone, Debug)]
pub(crate) enum Venue {
    Fixed(Box<Map>),
    Generated(Recipe),
}

impl Venue {
    pub fn mode(&self) -> Mode {
        match self {
            Self::Fixed(map) => map.mode,
            Self::Generated(recipe) => recipe.mode,
        }
    }

    pub fn game(&self, content: &Content, setup: &Setup) -> Result<Game, String> {
        Game::new(&self.map(setup.seed, content)?, content, setup)
            .map_err(|error| error.to_string())
    }

    pub fn map(&self, seed: u64, content: &Content) -> Result<Map, String> {
        match self {
            Self::Fixed(map) => Ok(Map::clone(map)),
            Self::Generated(recipe) => recipe.generate(seed, content),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Arena {
    pub content: Content,
    pub venue: Venue,
    pub setup: Setup,
    /// In every other game the two doctrines change sides. Results are still given as if they had not.
    pub swap: bool,
    /// Learning is carried through this many games in a row, then starts afresh.
    pub series: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Bout {
    pub winner: Winner,
    pub ticks: u32,
    pub timed_out: bool,
    pub checksum: u64,
    pub audit: Audit,
    /// Blue's health left less red's.
    pub margin: i32,
    pub experience: [Experience; 2],
    /// The ticks that each side spent on each tactic.
    pub tactics: [BTreeMap<Name, u32>; 2],
    /// Whether the first operative to be seen was a follower.
    pub follower_seen: bool,
    /// Of the followers' ticks while the squad was unseen: those near the leader, and all.
    pub following: (u32, u32),
}

impl Arena {
    fn begin(
        &self,
        index: u64,
        experience: [Experience; 2],
    ) -> Result<(Game, Vec<Event>, bool), String> {
        let mut setup = Setup {
            seed: self.setup.seed.wrapping_add(index),
            experience,
            ..self.setup.clone()
        };
        let mut map = self.venue.map(setup.seed, &self.content)?;
        let swapped = self.swap && index % 2 == 1;
        if swapped {
            (setup.blue, setup.red) = (setup.red, setup.blue);
            setup.experience.reverse();
            // With unequal numbers, each doctrine keeps its own units and only the colours change.
            if map.starts(Side::Blue).count() != map.starts(Side::Red).count() {
                map.units
                    .iter_mut()
                    .filter(|unit| unit.side != Side::Civilian)
                    .for_each(|unit| unit.side = unit.side.rival());
            }
        }
        let (game, events) =
            Game::begin(&map, &self.content, &setup).map_err(|error| error.to_string())?;
        Ok((game, events, swapped))
    }

    pub fn bout(&self, index: u64, experience: [Experience; 2]) -> Result<Bout, String> {
        let (mut game, events, swapped) = self.begin(index, experience)?;
        let mut audit = Audit::new(&self.content.book.playbook);
        audit.watch(0, &events);
        let (mut tactics, mut following, mut follower_seen) =
            ([BTreeMap::new(), BTreeMap::new()], (0, 0), false);
        let winner = loop {
            let leader = game.squad(Side::Blue).leader(&self.content.book);
            let events = game.step();
            audit.watch(game.tick(), &events);
            if let Some(leader) = leader.filter(|leader| leader.alert != Alert::Hostile) {
                for follower in game
                    .world()
                    .standing(Side::Blue)
                    .filter(|body| body.id != leader.id)
                {
                    following = (
                        following.0 + u32::from(follower.at.within(leader.at, FOLLOWING_RANGE)),
                        following.1 + 1,
                    );
                    follower_seen |= audit.detected == Some((game.tick(), Some(follower.id)));
                }
            }
            for (spent, side) in tactics.iter_mut().zip(Side::FIGHTING) {
                let common = &game.squad(side).knowledge;
                let engaged = common
                    .plan
                    .tactic
                    .iter()
                    .filter(|_| common.plan.appraisal.enemies > 0);
                engaged.for_each(|tactic| *spent.entry(tactic.clone()).or_default() += 1);
            }
            if let Some(winner) = game.winner() {
                break winner;
            }
        };
        let health = |side| {
            game.world()
                .standing(side)
                .map(|body| body.health)
                .sum::<i32>()
        };
        let mut bout = Bout {
            winner,
            ticks: game.tick(),
            timed_out: game.tick() >= game.world().time_limit,
            checksum: game.checksum(),
            audit,
            margin: health(Side::Blue) - health(Side::Red),
            experience: Side::FIGHTING.map(|side| game.squad(side).knowledge.experience.clone()),
            tactics,
            follower_seen,
            following,
        };
        if swapped {
            bout.winner = [Winner::Red, Winner::Blue, Winner::Draw][winner as usize];
            bout.margin = -bout.margin;
            bout.experience.reverse();
            bout.tactics.reverse();
        }
        Ok(bout)
    }

    /// Plays on rayon's current pool, and calls `played` after each game.
    pub fn play(&self, games: u64, played: impl Fn() + Sync) -> Result<Vec<Bout>, String> {
        let series = |number: u64| {
            let (first, mut bouts) = (number * self.series, Vec::<Bout>::new());
            for index in first..games.min(first + self.series) {
                bouts.push(
                    self.bout(
                        index,
                        bouts
                            .last()
                            .map(|bout| bout.experience.clone())
                            .unwrap_or_default(),
                    )?,
                );
                played();
            }
            Ok(bouts)
        };
        let all: Result<Vec<Vec<Bout>>, String> = (0..games.div_ceil(self.series))
            .into_par_iter()
            .map(series)
            .collect();
        Ok(all?.into_iter().flatten().collect())
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Split<T> {
    pub blue: T,
    pub red: T,
    pub draw: T,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Report {
    pub games: u32,
    pub wins: Split<u32>,
    pub faults: Faults,
    /// The 95% confidence interval of each share of the games, in percent.
    pub intervals: Split<[f64; 2]>,
    /// Games that ended in a state of their own.
    pub distinct: u32,
    pub throws: u32,
    pub timed_out: u32,
    pub mean_ticks: u32,
    /// The health that blue had left less red's, on average.
    pub mean_margin: f64,
    /// The percentage of its fighting time that each side gave to each tactic.
    pub tactics: BTreeMap<Side, BTreeMap<Name, u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mission: Option<MissionReport>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct MissionReport {
    pub undetected_wins: u32,
    pub detections: u32,
    pub detections_by_followers: u32,
    pub followers_near_percent: u32,
    pub peaks: u32,
    pub lulls: u32,
}

/// Wilson's 95% interval, which stays honest near 0 and 100%.
pub(crate) fn interval(successes: u32, trials: u32) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (n, p) = (
        f64::from(trials.max(1)),
        f64::from(successes) / f64::from(trials.max(1)),
    );
    let half = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
    [-half, half].map(|half| {
        ((p + Z * Z / (2.0 * n) + half) / (1.0 + Z * Z / n) * 1000.0)
            .round()
            .abs()
            / 10.0
    })
}

impl Report {
    pub fn of(bouts: &[Bout], mode: Mode) -> Self {
        let total = |measure: &dyn Fn(&Bout) -> u32| {
            bouts
                .iter()
                .map(|bout| u64::from(measure(bout)))
                .sum::<u64>()
        };
        let sum = |measure: &dyn Fn(&Bout) -> u32| total(measure) as u32;
        let games = bouts.len() as u32;
        let [blue, red, draw] = [Winner::Blue, Winner::Red, Winner::Draw]
            .map(|winner| sum(&|it| (it.winner == winner).into()));
        let shares = |side: Side| {
            let mut spent = BTreeMap::<Name, u64>::new();
            for (tactic, &ticks) in bouts.iter().flat_map(|bout| &bout.tactics[side as usize]) {
                *spent.entry(tactic.clone()).or_default() += u64::from(ticks);
            }
            let all: u64 = spent.values().sum();
            (
                side,
                spent
                    .into_iter()
                    .map(|(tactic, ticks)| (tactic, ((100 * ticks + all / 2) / all) as u32))
                    .collect(),
            )
        };
        Self {
            games,
            wins: Split { blue, red, draw },
            faults: Faults {
                cap: sum(&|it| it.audit.faults.cap),
                stall: sum(&|it| it.audit.faults.stall),
                own_blast: sum(&|it| it.audit.faults.own_blast),
            },
            intervals: Split {
                blue: interval(blue, games),
                red: interval(red, games),
                draw: interval(draw, games),
            },
            distinct: bouts
                .iter()
                .map(|bout| bout.checksum)
                .collect::<BTreeSet<_>>()
                .len() as u32,
            throws: sum(&|it| it.audit.throws),
            timed_out: sum(&|it| it.timed_out.into()),
            mean_ticks: (total(&|it| it.ticks) / u64::from(games.max(1))) as u32,
            mean_margin: (bouts.iter().map(|it| f64::from(it.margin)).sum::<f64>() * 1000.0
                / f64::from(games.max(1)))
            .round()
                / 1000.0,
            tactics: Side::FIGHTING.map(shares).into(),
            mission: (mode == Mode::Mission).then(|| MissionReport {
                undetected_wins: sum(&|it| {
                    (it.winner == Winner::Blue && it.audit.detected.is_none()).into()
                }),
                detections: sum(&|it| it.audit.detected.is_some().into()),
                detections_by_followers: sum(&|it| it.follower_seen.into()),
                followers_near_percent: (100 * total(&|it| it.following.0)
                    / total(&|it| it.following.1).max(1))
                    as u32,
                peaks: sum(&|it| it.audit.peaks),
                lulls: sum(&|it| it.audit.lulls),
            }),
        }
    }
}
