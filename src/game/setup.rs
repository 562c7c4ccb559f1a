//! Starts a game on a map: who is there, what they carry, and what each side is told.

use super::director::Director;
use super::{Game, State, Turn};
use crate::ai::learning::experience::Experience;
use crate::ai::squad::Squad;
use crate::content::generate::open_facing;
use crate::content::map::Placement;
use crate::content::text::unknown;
use crate::content::{Content, Map};
use crate::grid::{Facing, Grid, Pos, Tile};
use crate::protocol::{Body, Briefing, Event, Mode, Mood, Post, Recruit, Side, UnitId};
use crate::rules::{Difficulty, Item, Name, Perk, Pouch, Random, Rules, Trait};
use crate::world::{Alarm, Mission, Resolver, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Each operative's call sign and gadgets. Between them they carry all ten.
const OPERATIVES: [(&str, &[Item]); 3] = [
    (
        "Fox",
        &[
            Item::Dart,
            Item::Dart,
            Item::Noisemaker,
            Item::Smoke,
            Item::Medkit,
        ],
    ),
    (
        "Moth",
        &[Item::Flash, Item::Jammer, Item::Wedge, Item::Medkit],
    ),
    (
        "Wren",
        &[Item::Frag, Item::Decoy, Item::Breach, Item::Medkit],
    ),
];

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
    pub(crate) perks: BTreeSet<Perk>,
    /// What blue and red have learned in earlier games.
    pub(crate) experience: [Experience; 2],
    /// Leaves the director watching but not acting, to measure what it does.
    pub(crate) undirected: bool,
}

/// A `Setup` that names a doctrine which does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

/// What an operative takes from one mission to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Veteran {
    pub name: Name,
    pub health: i32,
    pub rounds: i32,
    pub pouch: Pouch,
}

impl Veteran {
    pub fn fresh_squad(rules: &Rules) -> Vec<Self> {
        let body = Body::new(
            UnitId(0),
            Side::Blue,
            rules.stock_kind("operative"),
            Pos::default(),
            rules,
        );
        let equip = |(name, kit): (&str, &[Item])| {
            let mut veteran = Self::of(name.into(), &body);
            kit.iter().for_each(|&item| veteran.pouch.add(item));
            veteran
        };
        OPERATIVES.map(equip).into()
    }

    pub fn of(name: Name, body: &Body) -> Self {
        Self {
            name,
            health: body.health.max(1),
            rounds: body.rounds + body.spare,
            pouch: body.pouch,
        }
    }

    fn embody(&self, recruit: &mut Recruit) {
        let body = &mut recruit.body;
        let loaded = self.rounds.min(body.rounds);
        (body.health, body.rounds, body.spare, body.pouch) =
            (self.health, loaded, self.rounds - loaded, self.pouch);
        recruit.name = self.name.clone();
    }
}

impl Setup {
    /// Blue's and red's doctrines, by their proper names.
    pub(crate) fn doctrines(&self, mode: Mode, content: &Content) -> Result<[Name; 2], SetupError> {
        let usual = match (mode, self.difficulty) {
            (Mode::Skirmish, _) => ["squad", "squad"],
            (Mode::Mission, Difficulty::Hard) => ["ghost", "elite"],
            (Mode::Mission, _) => ["ghost", "squad"],
        };
        let find = |given: &Option<String>, usual: &str| {
            let name = given.as_deref().unwrap_or(usual);
            let found = content
                .doctrines()
                .find(|known| known.eq_ignore_ascii_case(name));
            found
                .map(Name::from)
                .ok_or_else(|| SetupError(unknown("doctrine", name, content.doctrines())))
        };
        Ok([find(&self.blue, usual[0])?, find(&self.red, usual[1])?])
    }

    fn cap(&self, map: &Map, side: Side, rules: &Rules) -> Option<i32> {
        let (numbers, half) = (&rules.numbers, map.starts(side).count() as i32 / 2);
        let usual = match (map.mode, side) {
            (Mode::Mission, Side::Blue) => return None,
            (Mode::Mission, _) => {
                let wanted = map
                    .attackers
                    .unwrap_or(numbers.pressure(self.difficulty).attackers);
                wanted.clamp(numbers.attackers.floor, numbers.attackers.ceiling)
            }
            (Mode::Skirmish, _) => map.attackers.unwrap_or(half),
        };
        Some(self.attackers.unwrap_or(usual).max(1))
    }

    fn briefing(&self, map: &Map, side: Side, rules: &Rules) -> Briefing {
        let middle = |side| {
            let mean = Pos::mean(map.starts(side))?;
            map.starts(side).min_by_key(|at| at.distance_squared(mean))
        };
        let (guarding, grid) = (map.mode == Mode::Mission && side != Side::Blue, &map.grid);
        Briefing {
            mode: map.mode,
            objective: map.objective,
            home: map
                .sites()
                .next()
                .filter(|_| guarding)
                .or(middle(side))
                .unwrap_or_default(),
            front: middle(side.rival()).filter(|_| map.mode == Mode::Skirmish),
            exits: map.exits.clone(),
            lockers: grid
                .positions()
                .filter(|&at| grid.tile(at) == Tile::Locker)
                .collect(),
            posts: map
                .starts(Side::Red)
                .filter(|_| side == Side::Civilian)
                .collect(),
            vigilance: rules.numbers.pressure(self.difficulty).vigilance,
            roll_call: guarding
                && !self.perks.contains(&Perk::Mimic)
                && !map.upgrades.contains(&Perk::Mimic),
        }
    }

    /// The world at tick 0, with no minds in it, and the events that made it.
    pub(crate) fn world(&self, map: &Map, rules: &Rules) -> (World, Vec<Event>) {
        let (mut world, mut events) = (self.empty_world(map, rules), Vec::new());
        let mut resolver = Resolver {
            world: &mut world,
            rules,
            events: &mut events,
        };
        let mut veterans = self
            .veterans
            .clone()
            .unwrap_or_else(|| Veteran::fresh_squad(rules))
            .into_iter();
        let mut placements: Vec<&Placement> = map.units.iter().collect();
        placements.sort_by_key(|placement| placement.side);
        for placement in placements {
            let mut recruit = recruit(resolver.world, rules, self.seed, placement);
            if &*placement.kind == "operative" && placement.side == Side::Blue {
                match veterans.next() {
                    Some(veteran) => veteran.embody(&mut recruit),
                    None if self.veterans.is_some() => continue,
                    None => {}
                }
            }
            resolver.world.mission.quarry = resolver
                .world
                .mission
                .quarry
                .or(placement.target.then_some(recruit.body.id));
            resolver.spawn(recruit);
        }
        Side::FIGHTING.into_iter().for_each(|side| {
            resolver.emit(Event::Cap {
                side,
                cap: self.cap(map, side, rules),
            })
        });
        (world, events)
    }

    fn empty_world(&self, map: &Map, rules: &Rules) -> World {
        let (limits, grid) = (&rules.numbers.time_limit, map.grid.clone());
        let usual_limit = match map.mode {
            Mode::Mission => limits.mission,
            Mode::Skirmish => limits.skirmish + 2 * (grid.width() + grid.height()) as u32,
        };
        let (exits, entrances) = (map.exits.clone(), map.entrances.clone());
        World {
            tick: 0,
            time_limit: map.time_limit.unwrap_or(usual_limit),
            mode: map.mode,
            difficulty: self.difficulty,
            grid,
            altered: BTreeSet::new(),
            units: Vec::new(),
            devices: Vec::new(),
            finds: map.finds.clone(),
            mission: Mission {
                objective: map.objective,
                quarry: None,
                bearer: None,
                exits,
                entrances,
                loot: 0,
            },
            alarm: Alarm::default(),
            perks: self.perks.iter().chain(&map.upgrades).copied().collect(),
            caps: [None; 2],
            tactics: [None, None],
            mood: Mood::BuildUp,
            outcome: None,
        }
    }
}

/// To the far end of the room and back.
fn usual_patrol(grid: &Grid, at: Pos) -> Vec<Pos> {
    let room = grid.flood(at, 9, |next| !grid.tile(next).is_door());
    room.last()
        .filter(|&&(_, steps)| steps >= 3)
        .map_or(vec![at], |&(far, _)| vec![far, at])
}

/// The next unit to enter a world, with whatever its placement leaves open filled in.
pub(super) fn recruit(world: &World, rules: &Rules, seed: u64, placement: &Placement) -> Recruit {
    let (&Placement { side, at, .. }, grid) = (placement, &world.grid);
    let mut body = Body::new(
        world.next_id(),
        side,
        rules.stock_kind(&placement.kind),
        at,
        rules,
    );
    let kind = rules.kind(body.kind);
    let rank = world
        .bodies()
        .filter(|it| it.side == side && it.kind == body.kind)
        .count();
    kind.one_of
        .iter()
        .cycle()
        .nth(rank % kind.one_of.len().max(1))
        .into_iter()
        .for_each(|&item| body.pouch.add(item));

    let patrols = world.mode == Mode::Mission && side == Side::Red && !kind.is(Trait::Fixture);
    let mut route = placement.patrol.clone().unwrap_or_else(|| {
        if patrols {
            usual_patrol(grid, at)
        } else {
            Vec::new()
        }
    });
    route.extend(route.is_empty().then_some(at));
    let inward = Pos::new(grid.width() / 2, at.y);
    let natural = Facing::toward(
        at,
        if world.mode == Mode::Skirmish {
            inward
        } else {
            route[0]
        },
    );
    body.facing = placement
        .facing
        .or(natural)
        .unwrap_or_else(|| open_facing(grid, at));

    let voices: Vec<&Name> = rules
        .personalities
        .keys()
        .filter(|_| kind.is(Trait::Radio) && kind.can_fight())
        .collect();
    let dealt = Random::stream(seed, "personality", body.id.0.into())
        .pick(&voices)
        .map(|&name| name.clone());
    let personality = placement.personality.clone().or(dealt).unwrap_or_default();
    let title = if world.mode == Mode::Skirmish && &*kind.name == "guard" {
        side.name()
    } else {
        &kind.name
    };
    let name = format!("{} {}", capitalised(title), body.id.0).into();
    Recruit {
        body,
        name,
        personality,
        post: Post {
            route,
            facing: body.facing,
        },
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    text.chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(text.chars().skip(1))
        .collect()
}

impl Game {
    /// Sets a game up at tick 0.
    pub fn new(map: &Map, content: &Content, setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::begin(map, content, setup)?.0)
    }

    /// Also returns the events of tick 0.
    pub(crate) fn begin(
        map: &Map,
        content: &Content,
        setup: &Setup,
    ) -> Result<(Self, Vec<Event>), SetupError> {
        let (rules, seed) = (&content.book.rules, setup.seed);
        let [blue, red] = setup.doctrines(map.mode, content)?;
        let squad = |side, doctrine| {
            Squad::new(
                side,
                doctrine,
                setup.briefing(map, side, rules),
                map.grid.clone(),
                seed,
            )
        };
        let mut squads = [
            squad(Side::Blue, blue),
            squad(Side::Red, red),
            squad(Side::Civilian, "civilian".into()),
        ];
        squads
            .iter_mut()
            .zip(&setup.experience)
            .for_each(|(squad, learned)| squad.knowledge.experience = learned.clone());

        let (world, mut events) = setup.world(map, rules);
        let director = Director::new(
            seed,
            world.cap(Side::Red).filter(|_| setup.attackers.is_none()),
            !setup.undirected,
        );
        let (title, about) = (map.name.clone(), map.about.clone());
        let state = State {
            seed,
            title,
            about,
            world,
            squads,
            director,
            pending: Turn::default(),
        };
        let mut game = Self {
            content: content.clone(),
            state,
        };
        game.perceive(&mut events);
        Ok((game, events))
    }

    /// The scene as it stands, as a map.
    pub(crate) fn scene(&self) -> Map {
        let (world, mission) = (self.world(), &self.world().mission);
        let place = |unit: &crate::world::Unit| Placement {
            facing: Some(unit.body.facing),
            patrol: (world.mode == Mode::Mission && unit.body.side == Side::Red).then(|| {
                unit.post
                    .route
                    .iter()
                    .copied()
                    .filter(|&at| world.grid.walkable(at))
                    .collect()
            }),
            personality: Some(unit.personality.clone()).filter(|name| !name.is_empty()),
            target: mission.quarry == Some(unit.body.id),
            ..Placement::new(
                &self.rules().kind(unit.body.kind).name,
                unit.body.side,
                unit.body.at,
            )
        };
        let present = |unit: &&crate::world::Unit| {
            unit.body.standing() && !self.rules().kind(unit.body.kind).is(Trait::Inert)
        };
        let mut map = Map::bare(&self.state.title, world.mode, world.grid.clone());
        map.units = world.units.iter().filter(present).map(place).collect();
        (map.finds, map.exits, map.entrances) = (
            world.finds.clone(),
            mission.exits.clone(),
            mission.entrances.clone(),
        );
        (map.objective, map.attackers) = (mission.objective, world.cap(Side::Red));
        map.make_drawable(self.squad(Side::Red).knowledge.briefing.home);
        map
    }
}
