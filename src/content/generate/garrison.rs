//! Turns an empty place into a mission: the objective, its guards with their posts and patrols, and what lies about.

use super::places::Site;
use super::rect::Rect;
use super::{Place, Recipe};
use crate::content::map::{Map, Placement};
use crate::grid::{Facing, Grid, Pos, PosSet, Tile};
use crate::protocol::{Find, Mode, Objective, Side};
use crate::rules::{GuardDuty, Random, Rules, Trait};

const OPERATIVES: usize = 3;
/// Nobody starts or patrols within this many tiles of the hideout.
const BREATHING_ROOM: i32 = 9;
/// Floor tiles to a guard in the third mission on normal.
const FLOOR_PER_GUARD: i32 = 80;

/// The specialists among the guards, in the order that they join as a run goes on: two more each mission.
const SPECIALISTS: [&str; 10] = [
    "officer", "camera", "dog", "medic", "shield", "heavy", "sniper", "camera", "heavy", "shield",
];

const SPECIALISTS_PER_STAGE: usize = 2;
const LOCKERS: usize = 2;
const FINDS: [Find; 5] = [
    Find::Supplies,
    Find::Supplies,
    Find::Loot,
    Find::Loot,
    Find::Loot,
];
/// The civilians in a place that has any.
const STAFF: usize = 2;
/// A draft is given up when a guard has found no place in this many tries.
const TRIES_PER_GUARD: usize = 12;
/// In choosing where a guard faces, floor counts up to this far off.
const LOOK_AHEAD: i32 = 7;

/// A mission's map while it is being filled.
struct Garrison<'a> {
    map: Map,
    hideout: Pos,
    /// The tiles that something has been put on.
    used: PosSet,
    rules: &'a Rules,
    random: &'a mut Random,
}

/// The way with the most open floor ahead.
pub(crate) fn open_facing(grid: &Grid, at: Pos) -> Facing {
    let run = |facing: Facing| {
        (1..=LOOK_AHEAD)
            .take_while(|&n| !grid.cell(at + facing.offset() * n).opaque())
            .count()
    };
    Facing::ALL
        .into_iter()
        .max_by_key(|&facing| 2 * run(facing) + run(facing.turned(1)) + run(facing.turned(-1)))
        .unwrap_or_default()
}

impl Garrison<'_> {
    fn usable(&self, at: Pos) -> bool {
        let grid = &self.map.grid;
        let by_door = at
            .neighbours()
            .iter()
            .any(|&next| grid.tile(next).is_door());
        grid.tile(at) == Tile::Floor
            && !by_door
            && !at.within(self.hideout, BREATHING_ROOM)
            && grid.connected(self.hideout, at)
    }

    /// A camera never steps aside, so nothing is put where it could shut a neighbouring tile in.
    fn is_roomy(&self, at: Pos) -> bool {
        let grid = &self.map.grid;
        for next in at.neighbours() {
            let ways_out = next
                .neighbours()
                .into_iter()
                .filter(|&way| grid.walkable(way));
            if self.used.contains(&next) || (grid.walkable(next) && ways_out.count() < 3) {
                return false;
            }
        }
        true
    }

    /// Takes the usable tile nearest to the one wanted.
    fn claim(&mut self, wanted: Pos) -> Option<Pos> {
        let free = wanted
            .square(2)
            .filter(|&at| self.usable(at) && !self.used.contains(&at) && self.is_roomy(at));
        let at = free.min_by_key(|at| at.distance_squared(wanted))?;
        self.used.insert(at);
        Some(at)
    }

    fn claim_in_any(&mut self, rooms: &[Rect]) -> Option<Pos> {
        let room = *self.random.pick(rooms)?;
        let wanted = room.any_tile(self.random);
        self.claim(wanted)
    }

    /// A guard who stands in a corner. This, like the others, is `None` if he finds no place.
    fn post(&mut self, kind: &str, room: Rect) -> Option<()> {
        let corner = room.corners()[self.random.index(4)];
        let at = self.claim(corner)?;
        let facing = Some(open_facing(&self.map.grid, at));
        self.map.units.push(Placement {
            facing,
            patrol: Some(Vec::new()),
            ..Placement::new(kind, Side::Red, at)
        });
        Some(())
    }

    fn patrol(&mut self, kind: &str, points: &[Pos]) -> Option<()> {
        let near = |wanted: &Pos| {
            wanted
                .square(1)
                .filter(|&at| self.usable(at))
                .min_by_key(|at| at.distance_squared(*wanted))
        };
        let mut route: Vec<Pos> = points.iter().filter_map(near).collect();
        route.dedup();
        let turn = self.random.index(route.len());
        if route.len() < 2 {
            return None;
        }
        route.rotate_left(turn);
        if self.random.percent(50) {
            route.reverse();
        }
        let at = self.claim(route[route.len() - 1])?;
        let facing = self
            .map
            .grid
            .path(at, route[0])
            .and_then(|path| Facing::toward(at, *path.first()?));
        self.map.units.push(Placement {
            facing,
            patrol: Some(route),
            ..Placement::new(kind, Side::Red, at)
        });
        Some(())
    }

    /// A round of one room and its neighbour.
    fn rounds(&mut self, kind: &str, room: Rect, rooms: &[Rect]) -> Option<()> {
        let next = rooms
            .iter()
            .filter(|other| **other != room)
            .min_by_key(|other| self.map.grid.estimate(room.centre(), other.centre()))?;
        let corners = room.corners();
        let first = self.random.index(corners.len());
        let opposite = (first + 2) % corners.len();
        self.patrol(kind, &[corners[first], corners[opposite], next.centre()])
    }

    /// Puts the objective in the first of `rooms`, or in the first two.
    fn objective(&mut self, objective: Objective, rooms: &[Rect]) -> Option<()> {
        self.map.objective = objective;
        if objective == Objective::Eliminate {
            self.rounds("officer", rooms[0], rooms)?;
            self.map.units.last_mut()?.target = true;
            return Some(());
        }
        let sites = if objective == Objective::Sabotage {
            2
        } else {
            1
        };
        for vault in &rooms[..sites] {
            let at = self.claim(vault.centre())?;
            self.map.finds.push((at, Find::Objective));
        }
        Some(())
    }

    /// The kinds of the guards who are still to be placed, those that the rules ask for
    /// and the specialists first.
    fn roster(&self, recipe: &Recipe) -> Vec<&'static str> {
        let rules = self.rules;
        let guards = match recipe.units {
            Some(units) => units.saturating_sub(OPERATIVES),
            None => usual_guards(&self.map.grid, recipe, rules),
        };
        let specialists = (SPECIALISTS_PER_STAGE * recipe.stage as usize).min(guards * 2 / 3);
        let mut roster = Vec::new();
        for kind in rules.kinds.iter() {
            if let Some(garrison) = kind.garrison
                && recipe.stage >= garrison.from_mission
            {
                roster.extend(std::iter::repeat_n(kind.name.as_str(), garrison.count));
            }
        }
        roster.extend(&SPECIALISTS[..specialists.min(SPECIALISTS.len())]);
        if self.map.objective == Objective::Eliminate {
            // The target is the officer, and has his place already.
            roster.retain(|&kind| kind != "officer");
        }
        let placed = self.map.units.len() - OPERATIVES;
        roster.resize(guards.saturating_sub(placed), "guard");
        roster
    }

    /// Gives guard number `index` a post or a patrol. The first tries the objective's room.
    fn station(&mut self, index: usize, kind: &str, rooms: &[Rect], beats: &[Rect]) -> Option<()> {
        for retry in 0..TRIES_PER_GUARD {
            let room = if index == 0 && retry == 0 {
                rooms[0]
            } else {
                *self.random.pick(rooms)?
            };
            let beat = *self.random.pick(beats)?;
            let placed = match self.duty(kind, index + retry) {
                // A sniper wants the longest view.
                GuardDuty::Post if kind == "sniper" => self.post(kind, beats[0]),
                GuardDuty::Post => self.post(kind, room),
                GuardDuty::Patrol => self.patrol(kind, &beat.corners()),
                GuardDuty::Rounds => self.rounds(kind, room, rooms),
            };
            if placed.is_some() {
                return placed;
            }
        }
        None
    }

    /// The three duties go round in turn, among those who can do them.
    fn duty(&self, name: &str, turn: usize) -> GuardDuty {
        let kind = self.rules.kind(name.into());
        if kind.is(Trait::Fixture) {
            return GuardDuty::Post;
        }
        if let Some(duty) = kind.garrison.and_then(|garrison| garrison.duty) {
            return duty;
        }
        match (name, turn % 3) {
            ("sniper", _) | ("guard" | "heavy", 0) => GuardDuty::Post,
            ("dog", _) | (_, 1) => GuardDuty::Patrol,
            _ => GuardDuty::Rounds,
        }
    }

    fn scatter_finds(&mut self, rooms: &[Rect]) {
        for find in FINDS {
            if let Some(at) = self.claim_in_any(rooms) {
                self.map.finds.push((at, find));
            }
        }
    }

    fn add_staff(&mut self, rooms: &[Rect]) {
        for _ in 0..STAFF {
            if let Some(at) = self.claim_in_any(rooms) {
                self.map
                    .units
                    .push(Placement::new("civilian", Side::Civilian, at));
            }
        }
    }

    /// One in the middle of each side of the yard but the hideout's.
    fn add_entrances(&mut self, yard: Rect) {
        let east = Pos::new(yard.right, yard.centre().y);
        let north = Pos::new(yard.centre().x, yard.top);
        let south = Pos::new(yard.centre().x, yard.bottom);
        for gate in [east, north, south] {
            if let Some(at) = self.claim(gate) {
                self.map.entrances.push(at);
            }
        }
    }
}

/// More for more floor, for a later mission and for a harder game.
fn usual_guards(grid: &Grid, recipe: &Recipe, rules: &Rules) -> usize {
    const PERCENT_PER_STAGE: i32 = 10;
    const FEWEST: i32 = 2;
    let floor = grid.positions().filter(|&at| grid.walkable(at)).count() as i32;
    let stage_percent = 100 + PERCENT_PER_STAGE * (recipe.stage - Recipe::LONE_STAGE);
    let percent = rules.numbers.pressure(recipe.difficulty).guards * stage_percent / 100;
    (floor * percent / 100 / FLOOR_PER_GUARD).max(FEWEST) as usize
}

/// Puts the operatives and their exit in the hideout.
fn add_operatives(map: &mut Map, hideout: Rect) {
    let corner = Pos::new(hideout.left, hideout.top);
    map.exits.push(corner + Pos::new(0, 2));
    for offset in [Pos::new(1, 1), Pos::new(1, 2), Pos::new(0, 1)] {
        map.units
            .push(Placement::new("operative", Side::Blue, corner + offset));
    }
}

/// Fills a site, or gives up if something finds no room.
pub(super) fn populate(
    mut site: Site,
    place: Place,
    objective: Objective,
    recipe: &Recipe,
    rules: &Rules,
    random: &mut Random,
) -> Option<Map> {
    if site.rooms.len() < 2 {
        return None;
    }
    for _ in 0..LOCKERS {
        let room = *random.pick(&site.rooms)?;
        site.canvas.against_wall(room, Tile::Locker, random);
    }
    let Site {
        canvas,
        mut rooms,
        beats,
        hideout,
    } = site;
    let yard = canvas.inside();
    let mut map = Map::bare(&title(place, random), Mode::Mission, canvas.grid);
    add_operatives(&mut map, hideout);

    // The objective goes in the first room, so that must be one of the deepest.
    rooms.sort_by_cached_key(|room| -room.centre().steps_to(hideout.centre()));
    let deepest = (rooms.len() / 2).max(2);
    random.shuffle(&mut rooms[..deepest]);

    let mut garrison = Garrison {
        map,
        hideout: hideout.centre(),
        used: PosSet::default(),
        rules,
        random,
    };
    garrison.objective(objective, &rooms)?;
    let roster = garrison.roster(recipe);
    for (index, kind) in roster.into_iter().rev().enumerate() {
        garrison.station(index, kind, &rooms, &beats)?;
    }
    garrison.scatter_finds(&rooms);
    if recipe.units.is_none() && matches!(place, Place::Offices | Place::Villa) {
        garrison.add_staff(&rooms);
    }
    garrison.add_entrances(yard);
    Some(garrison.map)
}

fn title(place: Place, random: &mut Random) -> String {
    const NAMES: [&str; 12] = [
        "Harbour",
        "Blackwater",
        "Northgate",
        "Cinder",
        "Saltmarsh",
        "Ironside",
        "Larch",
        "Meridian",
        "Old Quarry",
        "Foxglove",
        "Kestrel",
        "Tannery",
    ];
    let name = NAMES[random.index(NAMES.len())];
    match place {
        Place::Offices => format!("{name} Offices"),
        Place::Warehouse => format!("{name} Warehouse"),
        Place::Barracks => format!("{name} Barracks"),
        Place::Villa => format!("Villa {name}"),
    }
}
