//! Sets up a game on a map: the units, their equipment, and each side's briefing.

mod fortify;
mod recruit;
mod scene;
mod surnames;
mod veteran;

pub(crate) use fortify::fortified;
pub(super) use recruit::recruit;
pub(crate) use veteran::{PLAIN_OPERATIVE, Veteran};

use super::director::Director;
use super::evidence::EvidenceLog;
use super::{Game, State, Turn};
use crate::ai::learning::countermeasures::{Case, bought};
use crate::ai::learning::experience::Experience;
use crate::ai::squad::SideAi;
use crate::content::map::Placement;
use crate::content::text::unknown;
use crate::content::{Content, Map};
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::{Briefing, Event, Mode, Mood, Side, UnitId};
use crate::rules::{Difficulty, Name, Rules, Stat, UpgradeId, WeaponId, armed_kind};
use crate::world::{Alarm, KEYCARD, Mission, Resolver, Security, World};
use std::collections::BTreeSet;
use std::sync::Arc;

/// A skirmish's time limit grows by this many ticks for each tile of the map's width and height.
const SKIRMISH_TICKS_PER_TILE: u32 = 2;

/// The options for a new game. Start from `Setup::default()` and set the fields that you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The random seed, which assigns personalities and breaks ties.
    pub seed: u64,
    /// Blue's doctrine. Defaults to `ghost` in a mission and `squad` in a skirmish.
    pub blue: Option<String>,
    /// Red's doctrine. Defaults to `elite` in a mission on hard, and `squad` otherwise.
    pub red: Option<String>,
    /// The difficulty of a mission.
    pub difficulty: Difficulty,
    /// Fixes the attacker cap for the whole game: red's in a mission, both sides' in a skirmish.
    pub attackers: Option<i32>,
    /// The names of one to three specialists, who fill a mission's operative positions in order. Unused positions stay
    /// empty. Defaults to the scout, the hacker and the bruiser.
    pub crew: Option<Vec<String>>,
    /// The operatives' state carried over from an earlier mission.
    pub(crate) veterans: Option<Vec<Veteran>>,
    pub(crate) upgrades: BTreeSet<UpgradeId>,
    /// A weapon that replaces the default gun of every member of a new crew.
    pub(crate) weapon: Option<WeaponId>,
    /// The countermeasures that a mission's guards have bought, and the justification for each.
    pub(crate) countermeasures: Vec<Case>,
    /// What blue and red have learned in earlier games.
    pub(crate) experience: [Experience; 2],
    /// Stops the director from easing off, so that its effect can be measured.
    pub(crate) undirected: bool,
}

/// The error returned when a `Setup` is invalid, such as when it names an unknown doctrine or specialist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

impl Setup {
    /// Returns the canonical names of blue's and red's doctrines.
    pub(crate) fn doctrines(&self, mode: Mode, content: &Content) -> Result<[Name; 2], SetupError> {
        let (usual_blue, usual_red) = match (mode, self.difficulty) {
            (Mode::Skirmish, _) => ("squad", "squad"),
            (Mode::Mission, Difficulty::Hard) => ("ghost", "elite"),
            (Mode::Mission, _) => ("ghost", "squad"),
        };
        let blue = find_doctrine(
            self.blue.as_deref().unwrap_or(usual_blue),
            Side::Blue,
            content,
        )?;
        let red = find_doctrine(self.red.as_deref().unwrap_or(usual_red), Side::Red, content)?;
        Ok([blue, red])
    }

    /// Returns how many of a side's units may attack at once. The crew in a mission has no cap.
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

    /// Returns the run's upgrades and the map's upgrades, sorted by name.
    fn all_upgrades(&self, map: &Map) -> Vec<UpgradeId> {
        let mut upgrades = self.upgrades.clone();
        upgrades.extend(&map.upgrades);
        upgrades.into_iter().collect()
    }

    /// Builds the information that a side has at the start of the game.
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
            site: Arc::new(map.site.clone()),
        }
    }

    fn side_ai(&self, map: &Map, side: Side, doctrine: Name, rules: &Rules) -> SideAi {
        let briefing = self.briefing(map, side, rules);
        let mut squad = SideAi::new(
            side,
            doctrine,
            briefing,
            initial_known_map(map, side),
            self.seed,
        );
        if let Some(learned) = self.experience.get(side as usize) {
            squad.knowledge.experience = learned.clone();
        }
        squad
    }

    /// Builds the world at tick 0, without any AI state, and returns it with the events that created it.
    pub(crate) fn world(
        &self,
        map: &Map,
        rules: &Rules,
    ) -> Result<(World, Vec<Event>), SetupError> {
        let mut world = self.empty_world(map, rules);
        let mut events = Vec::new();
        let mut resolver = Resolver {
            world: &mut world,
            rules,
            events: &mut events,
        };
        spawn_units(&self.cast(map, rules)?, self.seed, &mut resolver);
        if map.mode == Mode::Mission && map.exercise.is_none() {
            super::kits::share_if_there_is_no_squad(&mut resolver);
        }
        for side in Side::FIGHTING {
            let cap = self.cap(map, side, rules);
            resolver.emit(Event::Cap { side, cap });
        }
        Ok((world, events))
    }

    /// Builds a new crew that has not played a mission.
    pub(crate) fn fresh_crew(&self, rules: &Rules) -> Result<Vec<Veteran>, String> {
        let mut crew = Veteran::crew(self.crew.as_deref(), rules)?;
        if let Some(weapon) = self.weapon {
            for member in &mut crew {
                member.arm(weapon, rules);
            }
        }
        Ok(crew)
    }

    /// Lists the starting units in order of id. The crew members fill the map's operative positions.
    fn cast(
        &self,
        map: &Map,
        rules: &Rules,
    ) -> Result<Vec<(Placement, Option<Veteran>)>, SetupError> {
        let crew = match &self.veterans {
            Some(veterans) => veterans.clone(),
            None => self.fresh_crew(rules).map_err(SetupError)?,
        };
        let is_the_usual_crew = self.veterans.is_none() && self.crew.is_none();
        let mut crew = crew.into_iter();
        let mut placements = map.with_squads(rules.numbers.pressure(self.difficulty).wave);
        placements.sort_by_key(|placement| placement.side);
        let mut cast = Vec::new();
        for mut placement in placements {
            let is_for_the_crew =
                &*placement.kind == PLAIN_OPERATIVE && placement.side == Side::Blue;
            let member = if is_for_the_crew { crew.next() } else { None };
            if let Some(member) = &member {
                placement.kind = armed_kind(member.kind, member.weapon).as_str().into();
            } else if is_for_the_crew && !is_the_usual_crew {
                continue;
            }
            cast.push((placement, member));
        }
        Ok(cast)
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
            // The crew's known map differs on these tiles, so perception must check them for changes.
            altered: core_furniture_tiles(map).collect(),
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
                aborted_by: None,
            },
            alarm: Alarm::default(),
            site: Arc::new(map.site.clone()),
            security: Security::default(),
            upgrades: self.all_upgrades(map),
            caps: [None; 2],
            tactics: [None, None],
            nerves: Default::default(),
            teams: Vec::new(),
            squads: Vec::new(),
            mood: Mood::BuildUp,
            outcome: None,
        }
    }
}

fn spawn_units(cast: &[(Placement, Option<Veteran>)], seed: u64, resolver: &mut Resolver) {
    for (placement, member) in cast {
        let mut recruit = recruit(resolver.world, resolver.rules, seed, placement);
        let unit = recruit.body.id;
        if let Some(member) = member {
            member.apply_to_recruit(&mut recruit, &resolver.world.upgrades, resolver.rules);
        }
        let partner = placement
            .partner
            .and_then(|at| cast.iter().position(|(other, _)| other.at == at));
        recruit.post.partner = partner.map(|index| UnitId(index as u32));
        let mission = &mut resolver.world.mission;
        if placement.target && mission.quarry.is_none() {
            mission.quarry = Some(unit);
        }
        resolver.spawn(recruit);
        for (status, has_it) in [("helmet", placement.helmet), (KEYCARD, placement.card)] {
            if has_it {
                resolver.equip(unit, status.into());
            }
        }
    }
}

/// Returns the furniture tiles in the core, which are missing from the crew's initial map.
fn core_furniture_tiles(map: &Map) -> impl Iterator<Item = Pos> {
    let is_furniture = |at: &Pos| {
        matches!(
            map.grid.tile(*at),
            Tile::Cover | Tile::Lamp | Tile::Locker | Tile::HidingPlace
        )
    };
    map.site.core().filter(is_furniture)
}

/// Returns the map as a side knows it at the start. Guards can open every lock, so their map shows ordinary doors.
fn initial_known_map(map: &Map, side: Side) -> Grid {
    match side {
        Side::Red => map.site.without_locks(&map.grid),
        Side::Civilian => map.grid.clone(),
        Side::Blue => {
            let mut chart = map.grid.clone();
            for at in core_furniture_tiles(map) {
                chart.set_tile(at, Tile::Floor);
            }
            chart
        }
    }
}

/// Looks up a doctrine case-insensitively and returns its canonical name.
fn find_doctrine(name: &str, side: Side, content: &Content) -> Result<Name, SetupError> {
    let names = content.book.of(side).playbook.doctrine_names();
    match names.clone().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Ok(known.into()),
        None => Err(SetupError(unknown("doctrine", name, names))),
    }
}

/// Returns the side's starting position that is nearest to the mean of its starting positions.
fn middle_start(map: &Map, side: Side) -> Option<Pos> {
    let mean = Pos::mean(map.starts(side))?;
    map.starts(side).min_by_key(|at| at.distance_squared(mean))
}

impl Game {
    /// Creates a game at tick 0.
    pub fn new(map: &Map, content: &Content, setup: &Setup) -> Result<Self, SetupError> {
        let rules = &content.book.rules;
        let [blue, red] = setup.doctrines(map.mode, content)?;
        let cases = match map.mode {
            Mode::Mission => setup.countermeasures.clone(),
            Mode::Skirmish => Vec::new(),
        };
        let map = &fortified(map, &bought(&cases), rules, setup.seed);
        let sides = [
            setup.side_ai(map, Side::Blue, blue, rules),
            setup.side_ai(map, Side::Red, red, rules),
            setup.side_ai(map, Side::Civilian, "civilian".into(), rules),
        ];
        let (world, mut events) = setup.world(map, rules)?;
        let cap_to_vary = match setup.attackers {
            Some(_) => None,
            None => world.cap(Side::Red),
        };
        let state = State {
            seed: setup.seed,
            title: map.name.clone(),
            about: map.about.clone(),
            world,
            sides,
            director: Director::new(setup.seed, cap_to_vary, !setup.undirected),
            evidence_log: EvidenceLog {
                cases,
                ..EvidenceLog::default()
            },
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
