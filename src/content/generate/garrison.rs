//! Turns an empty place into a mission: the objective, its guards with their posts and patrols, and what lies about.

use super::canvas::Rect;
use super::places::Site;
use super::{Place, Recipe};
use crate::content::map::{Map, Placement};
use crate::grid::{Facing, Grid, Pos, PosSet, Tile};
use crate::protocol::{Find, Mode, Objective, Side};
use crate::rules::{Random, Rules};

const OPERATIVES: usize = 3;
/// Nobody starts or patrols within this many tiles of the hideout.
const BREATHING_ROOM: i32 = 9;
/// Floor tiles to a guard in the third mission on normal.
const FLOOR_PER_GUARD: i32 = 80;

/// The specialists among the guards, in the order that they join as a run goes on: two more each mission.
const SPECIALISTS: [&str; 10] = [
    "officer", "camera", "dog", "medic", "shield", "heavy", "sniper", "camera", "heavy", "shield",
];

struct Garrison<'a> {
    map: Map,
    hideout: Pos,
    used: PosSet,
    random: &'a mut Random,
}

/// The way with the most open floor ahead.
pub(crate) fn open_facing(grid: &Grid, at: Pos) -> Facing {
    let run = |facing: Facing| {
        (1..8)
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

    /// Takes the usable tile nearest to the one wanted.
    fn claim(&mut self, wanted: Pos) -> Option<Pos> {
        let grid = &self.map.grid;
        let ways_out = |at: Pos| {
            at.neighbours()
                .into_iter()
                .filter(|&next| grid.walkable(next))
                .count()
        };
        // A camera never steps aside, so nothing is put where it could shut a neighbouring tile in.
        let roomy = |at: Pos| {
            at.neighbours().into_iter().all(|next| {
                !self.used.contains(&next) && (!grid.walkable(next) || ways_out(next) >= 3)
            })
        };
        let free = wanted
            .square(2)
            .filter(|&at| self.usable(at) && !self.used.contains(&at) && roomy(at));
        let at = free.min_by_key(|at| at.distance_squared(wanted))?;
        self.used.insert(at);
        Some(at)
    }

    fn claim_in(&mut self, rect: Rect) -> Option<Pos> {
        let wanted = rect.any_tile(self.random);
        self.claim(wanted)
    }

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
        route.get(1)?;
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
        let (corners, turn) = (room.corners(), self.random.index(4));
        self.patrol(
            kind,
            &[corners[turn], corners[(turn + 2) % 4], next.centre()],
        )
    }

    fn objective(&mut self, objective: Objective, vaults: &[Rect], rooms: &[Rect]) -> Option<()> {
        if objective == Objective::Eliminate {
            self.rounds("officer", vaults[0], rooms)?;
            self.map.units.last_mut()?.target = true;
            return Some(());
        }
        for vault in &vaults[..if objective == Objective::Sabotage {
            2
        } else {
            1
        }] {
            let at = self.claim(vault.centre())?;
            self.map.finds.push((at, Find::Objective));
        }
        Some(())
    }
}

pub(super) fn populate(
    mut site: Site,
    place: Place,
    objective: Objective,
    recipe: &Recipe,
    rules: &Rules,
    random: &mut Random,
) -> Option<Map> {
    for _ in 0..2 {
        let room = *random.pick(&site.rooms)?;
        site.canvas.against_wall(room, Tile::Locker, random);
    }
    let Site {
        canvas,
        mut rooms,
        beats,
        hideout,
    } = site;
    let (yard, start) = (canvas.inside(), hideout.centre());
    let floor = canvas
        .grid
        .positions()
        .filter(|&at| canvas.grid.walkable(at))
        .count() as i32;
    let mut map = Map::bare(&title(place, random), Mode::Mission, canvas.grid);
    (map.objective, map.exits) = (objective, vec![Pos::new(hideout.left, hideout.top + 2)]);
    let blue = [(1, 1), (1, 2), (0, 1)].map(|(x, y)| Pos::new(hideout.left + x, hideout.top + y));
    map.units
        .extend(blue.map(|at| Placement::new("operative", Side::Blue, at)));

    // The objective is in one of the deepest rooms.
    rooms.sort_by_key(|room| -room.centre().steps_to(start));
    let deepest = (rooms.len() / 2).max(2).min(rooms.len());
    random.shuffle(&mut rooms[..deepest]);
    let vaults = rooms.get(..2)?.to_vec();
    let mut garrison = Garrison {
        map,
        hideout: start,
        used: PosSet::default(),
        random,
    };
    garrison.objective(objective, &vaults, &rooms)?;

    let percent = rules.numbers.pressure(recipe.difficulty).guards * (70 + 10 * recipe.stage) / 100;
    let guards = recipe.units.map_or(
        (floor * percent / 100 / FLOOR_PER_GUARD).max(2) as usize,
        |units| units.saturating_sub(OPERATIVES),
    );
    let specialists = SPECIALISTS
        .iter()
        .take((2 * recipe.stage as usize).min(guards * 2 / 3));
    let mut roster: Vec<&str> = specialists
        .copied()
        .filter(|&kind| kind != "officer" || objective != Objective::Eliminate)
        .collect();
    let wanted = guards.max(garrison.map.units.len() - OPERATIVES) + OPERATIVES;
    roster.resize(wanted - garrison.map.units.len(), "guard");
    for (index, kind) in roster.into_iter().rev().enumerate() {
        (0..12).find_map(|retry| {
            let room = if index == 0 && retry == 0 {
                vaults[0]
            } else {
                *garrison.random.pick(&rooms)?
            };
            let beat = *garrison.random.pick(&beats)?;
            match (kind, (index + retry) % 3) {
                ("camera", _) => garrison.post(kind, room),
                ("sniper", _) => garrison.post(kind, beats[0]),
                ("dog", _) | (_, 1) => garrison.patrol(kind, &beat.corners()),
                ("guard" | "heavy", 0) => garrison.post(kind, room),
                _ => garrison.rounds(kind, room, &rooms),
            }
        })?;
    }

    let staff = if recipe.units.is_none() && matches!(place, Place::Offices | Place::Villa) {
        2
    } else {
        0
    };
    for find in [
        Find::Supplies,
        Find::Supplies,
        Find::Loot,
        Find::Loot,
        Find::Loot,
    ]
    .map(Some)
    .into_iter()
    .chain(vec![None; staff])
    {
        let room = *garrison.random.pick(&rooms)?;
        match (garrison.claim_in(room), find) {
            (Some(at), Some(find)) => garrison.map.finds.push((at, find)),
            (Some(at), None) => {
                garrison
                    .map
                    .units
                    .push(Placement::new("civilian", Side::Civilian, at))
            }
            (None, _) => {}
        }
    }
    for gate in [
        Pos::new(yard.right, yard.centre().y),
        Pos::new(yard.centre().x, yard.top),
        Pos::new(yard.centre().x, yard.bottom),
    ] {
        let at = garrison.claim(gate);
        garrison.map.entrances.extend(at);
    }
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
