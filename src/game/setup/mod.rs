//! Starts a game on a map: who is there, what they carry, and what each side is told.

mod recruit;
mod scene;
mod veteran;

pub(super) use recruit::recruit;
pub(crate) use veteran::Veteran;

use super::director::Director;
use super::{Game, State, Turn};
use crate::ai::learning::experience::Experience;
use crate::ai::squad::Squad;
use crate::content::map::Placement;
use crate::content::text::unknown;
use crate::content::{Content, Map};
use crate::grid::{Pos, Tile};
use crate::protocol::{Briefing, Event, Mode, Mood, Side};
use crate::rules::{Difficulty, Name, Rules, Stat, UpgradeId};
use crate::world::{Alarm, Mission, Resolver, World};
use std::collections::BTreeSet;

/// A skirmish's time limit grows by this much for each tile of its width and of its height.
const SKIRMISH_TICKS_PER_TILE: u32 = 2;

/// How a game is to be played. Start from `Setup::default()` and change what matters.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Deals personalities and breaks ties.
    pub seed: u64,
    /// Blue's doctrine: `ghost` in a mission and `squad` in a skirmish, unless given.
    pub blue: Option<String>,
    /// Red's doctrine: `squad`, or `elite` in a mission on hard, unless given.
    pub red: Option<String>,
    /// How hard a mission's guards press.
    pub difficulty: Difficulty,
    /// Fixes the attacker cap for the whole game: red's in a mission, both sides' in a skirmish.
    pub attackers: Option<i32>,
    /// The operatives as an earlier mission left them.
    pub(crate) veterans: Option<Vec<Veteran>>,
    pub(crate) upgrades: BTreeSet<UpgradeId>,
    /// What blue and red have learned in earlier games.
    pub(crate) experience: [Experience; 2],
    /// Leaves the director watching but not acting, to measure what it does.
    pub(crate) undirected: bool,
}

/// A `Setup` that names a doctrine which does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

impl Setup {
    /// Blue's and red's doctrines, by their proper names.
    pub(crate) fn doctrines(&self, mode: Mode, content: &Content) -> Result<[Name; 2], SetupError> {
        let (usual_blue, usual_red) = match (mode, self.difficulty) {
            (Mode::Skirmish, _) => ("squad", "squad"),
            (Mode::Mission, Difficulty::Hard) => ("ghost", "elite"),
            (Mode::Mission, _) => ("ghost", "squad"),
        };
        let blue = find_doctrine(self.blue.as_deref().unwrap_or(usual_blue), content)?;
        let red = find_doctrine(self.red.as_deref().unwrap_or(usual_red), content)?;
        Ok([blue, red])
    }

    /// How many of a side may attack at once. Operatives have no cap.
    fn cap(&self, map: &Map, side: Side, rules: &Rules) -> Option<i32> {
        let numbers = &rules.numbers;
        let usual = match (map.mode, side) {
            (Mode::Mission, Side::Blue) => return None,
            (Mode::Mission, _) => {
                let by_difficulty = numbers.pressure(self.difficulty).attackers;
                let wanted = map.attackers.unwrap_or(by_difficulty);
                wanted.clamp(numbers.attackers.floor, numbers.attackers.ceiling)
            }
            (Mode::Skirmish, _) => {
                let half = map.starts(side).count() as i32 / 2;
                map.attackers.unwrap_or(half)
            }
        };
        Some(self.attackers.unwrap_or(usual).max(1))
    }

    /// The run's upgrades and the map's, in order of name.
    fn all_upgrades(&self, map: &Map) -> Vec<UpgradeId> {
        let mut upgrades = self.upgrades.clone();
        upgrades.extend(&map.upgrades);
        upgrades.into_iter().collect()
    }

    /// What a side is told before the game.
    fn briefing(&self, map: &Map, side: Side, rules: &Rules) -> Briefing {
        let guarding = map.mode == Mode::Mission && side != Side::Blue;
        let home = match map.sites().next() {
            Some(site) if guarding => site,
            _ => middle_start(map, side).unwrap_or_default(),
        };
        let front = match map.mode {
            Mode::Skirmish => middle_start(map, side.rival()),
            Mode::Mission => None,
        };
        let posts = match side {
            Side::Civilian => map.starts(Side::Red).collect(),
            Side::Blue | Side::Red => Vec::new(),
        };
        let grid = &map.grid;
        let upgrades = self.all_upgrades(map);
        let mimicked = rules.upgraded(&upgrades, Stat::AnswersRollCall, 0) > 0;
        Briefing {
            mode: map.mode,
            objective: map.objective,
            home,
            front,
            exits: map.exits.clone(),
            lockers: grid
                .positions()
                .filter(|&at| grid.tile(at) == Tile::Locker)
                .collect(),
            posts,
            vigilance: rules.numbers.pressure(self.difficulty).vigilance,
            roll_call: guarding && !mimicked,
            upgrades: if side == Side::Blue {
                upgrades
            } else {
                Vec::new()
            },
        }
    }

    fn squad(&self, map: &Map, side: Side, doctrine: Name, rules: &Rules) -> Squad {
        let briefing = self.briefing(map, side, rules);
        let mut squad = Squad::new(side, doctrine, briefing, map.grid.clone(), self.seed);
        if let Some(learned) = self.experience.get(side as usize) {
            squad.knowledge.experience = learned.clone();
        }
        squad
    }

    /// The world at tick 0, with no minds in it, and the events that made it.
    pub(crate) fn world(&self, map: &Map, rules: &Rules) -> (World, Vec<Event>) {
        let mut world = self.empty_world(map, rules);
        let mut events = Vec::new();
        let mut resolver = Resolver {
            world: &mut world,
            rules,
            events: &mut events,
        };
        self.spawn_units(map, &mut resolver);
        for side in Side::FIGHTING {
            let cap = self.cap(map, side, rules);
            resolver.emit(Event::Cap { side, cap });
        }
        (world, events)
    }

    fn spawn_units(&self, map: &Map, resolver: &mut Resolver) {
        let veterans = match &self.veterans {
            Some(veterans) => veterans.clone(),
            None => Veteran::fresh_squad(resolver.rules),
        };
        let mut veterans = veterans.into_iter();
        let mut placements: Vec<&Placement> = map.units.iter().collect();
        placements.sort_by_cached_key(|placement| placement.side);
        for placement in placements {
            let mut recruit = recruit(resolver.world, resolver.rules, self.seed, placement);
            if &*placement.kind == "operative" && placement.side == Side::Blue {
                if let Some(veteran) = veterans.next() {
                    veteran.embody(&mut recruit);
                } else if self.veterans.is_some() {
                    // In a run, the place of one who was lost stays empty.
                    continue;
                }
            }
            let mission = &mut resolver.world.mission;
            if placement.target && mission.quarry.is_none() {
                mission.quarry = Some(recruit.body.id);
            }
            resolver.spawn(recruit);
        }
    }

    fn empty_world(&self, map: &Map, rules: &Rules) -> World {
        let limits = &rules.numbers.time_limit;
        let span = (map.grid.width() + map.grid.height()) as u32;
        let usual_limit = match map.mode {
            Mode::Mission => limits.mission,
            Mode::Skirmish => limits.skirmish + SKIRMISH_TICKS_PER_TILE * span,
        };
        World {
            tick: 0,
            time_limit: map.time_limit.unwrap_or(usual_limit),
            mode: map.mode,
            difficulty: self.difficulty,
            grid: map.grid.clone(),
            altered: BTreeSet::new(),
            units: Vec::new(),
            devices: Vec::new(),
            finds: map.finds.clone(),
            mission: Mission {
                objective: map.objective,
                quarry: None,
                bearer: None,
                exits: map.exits.clone(),
                entrances: map.entrances.clone(),
                loot: 0,
            },
            alarm: Alarm::default(),
            upgrades: self.all_upgrades(map),
            caps: [None; 2],
            tactics: [None, None],
            nerves: Default::default(),
            teams: Vec::new(),
            mood: Mood::BuildUp,
            outcome: None,
        }
    }
}

/// A doctrine's proper name, from its name in any letter case.
fn find_doctrine(name: &str, content: &Content) -> Result<Name, SetupError> {
    match content
        .doctrines()
        .find(|known| known.eq_ignore_ascii_case(name))
    {
        Some(known) => Ok(known.into()),
        None => Err(SetupError(unknown("doctrine", name, content.doctrines()))),
    }
}

/// The start that is nearest to the middle of a side.
fn middle_start(map: &Map, side: Side) -> Option<Pos> {
    let mean = Pos::mean(map.starts(side))?;
    map.starts(side).min_by_key(|at| at.distance_squared(mean))
}

impl Game {
    /// Sets a game up at tick 0.
    pub fn new(map: &Map, content: &Content, setup: &Setup) -> Result<Self, SetupError> {
        let rules = &content.book.rules;
        let [blue, red] = setup.doctrines(map.mode, content)?;
        let squads = [
            setup.squad(map, Side::Blue, blue, rules),
            setup.squad(map, Side::Red, red, rules),
            setup.squad(map, Side::Civilian, "civilian".into(), rules),
        ];
        let (world, mut events) = setup.world(map, rules);
        let cap_to_vary = match setup.attackers {
            Some(_) => None,
            None => world.cap(Side::Red),
        };
        let state = State {
            seed: setup.seed,
            title: map.name.clone(),
            about: map.about.clone(),
            world,
            squads,
            director: Director::new(setup.seed, cap_to_vary, !setup.undirected),
            pending: Turn::default(),
        };
        let mut game = Self {
            content: content.clone(),
            state,
            opening: Default::default(),
        };
        game.perceive(&mut events);
        game.opening = events.into();
        Ok(game)
    }
}
