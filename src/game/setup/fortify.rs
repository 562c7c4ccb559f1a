//! Applies the guards' countermeasures to a map.

use crate::content::Map;
use crate::content::map::Placement;
use crate::grid::{Pos, Tile};
use crate::protocol::Side;
use crate::rules::{CountermeasureId, KindId, Random, Rules, Trait};

/// No lamp is added within this distance of the crew's starting positions.
const BREATHING_ROOM: i32 = 8;
const LAMP_REACH: i32 = 5;

/// Returns the map with `measures` applied. The result is deterministic for a seed, so a briefing can preview it.
pub(crate) fn fortified(map: &Map, measures: &[CountermeasureId], rules: &Rules, seed: u64) -> Map {
    let mut map = map.clone();
    let mut random = Random::stream(seed, "countermeasures", 0);
    for &name in measures {
        let measure = &rules.countermeasures[name];
        map.site.issued.extend(measure.issues);
        map.site.responders.extend(&measure.responders);
        if measure.shutters {
            wall_up_openings(&mut map);
        }
        for _ in 0..measure.lamps {
            install_lamp(&mut map);
        }
        if measure.sentries {
            for guard in map.units.iter_mut().filter(|it| it.side == Side::Red) {
                guard.sentry = true;
            }
        }
        for &kind in &measure.escorts {
            add_an_escort(&mut map, kind, &mut random);
        }
        for _ in 0..measure.pairs {
            pair_guards(&mut map, rules, &mut random);
        }
    }
    map
}

fn wall_up_openings(map: &mut Map) {
    let grid = &mut map.grid;
    let is_an_opening = |at: &Pos| matches!(grid.tile(*at), Tile::Vent | Tile::Window);
    let openings: Vec<Pos> = grid.positions().filter(is_an_opening).collect();
    for at in openings {
        grid.set_tile(at, Tile::Wall);
    }
}

/// Adds a lamp where it lights the most dark floor. It replaces a cover tile, so it never blocks a route.
fn install_lamp(map: &mut Map) {
    let grid = &map.grid;
    let would_light = |lamp: Pos| {
        let near = grid.burst(lamp, LAMP_REACH);
        near.filter(move |&at| lamp.within(at, LAMP_REACH) && !grid.cell(at).lit())
    };
    let is_a_place = |&at: &Pos| {
        grid.tile(at) == Tile::Cover
            && !map
                .starts(Side::Blue)
                .any(|start| start.within(at, BREATHING_ROOM))
    };
    let places = grid.positions().filter(is_a_place);
    let Some(lamp) =
        places.max_by_key(|&lamp| would_light(lamp).filter(|&at| grid.walkable(at)).count())
    else {
        return;
    };
    let lit: Vec<Pos> = would_light(lamp).collect();
    map.grid.set_tile(lamp, Tile::Lamp);
    for at in lit {
        map.grid.set(at, map.grid.cell(at).with_light(true));
    }
}

/// Adds an escort next to a patrolling guard, with the guard's route reversed. Does nothing if no guard patrols.
fn add_an_escort(map: &mut Map, kind: KindId, random: &mut Random) -> Option<()> {
    let is_on_patrol =
        |it: &Placement| it.side == Side::Red && patrols(it) && *it.kind != *kind.as_str();
    let guard = &map.units[any_of(map, is_on_patrol, random)?];
    let at = free_tile_beside(map, guard.at).filter(|_| map.units.len() < Rules::MAX_UNITS)?;
    let mut escort = Placement::new(kind.as_str(), Side::Red, at);
    escort.patrol = guard.patrol.clone();
    if let Some(route) = &mut escort.patrol {
        route.reverse();
    }
    map.units.push(escort);
    Some(())
}

fn patrols(unit: &Placement) -> bool {
    unit.patrol.as_ref().is_none_or(|route| route.len() > 1)
}

/// Returns the index of a random unit that satisfies `suits`.
fn any_of(map: &Map, suits: impl Fn(&Placement) -> bool, random: &mut Random) -> Option<usize> {
    let indexes = (0..map.units.len()).filter(|&index| suits(&map.units[index]));
    random.pick(&indexes.collect::<Vec<usize>>()).copied()
}

/// Takes one guard off his own route to patrol beside another. Does nothing unless two guards are eligible.
fn pair_guards(map: &mut Map, rules: &Rules, random: &mut Random) -> Option<()> {
    let is_free = |unit: &Placement| {
        let kind = rules.kind((*unit.kind).into());
        let is_alone = unit.partner.is_none() && !unit.target && !unit.card;
        unit.side == Side::Red && is_alone && kind.is(Trait::Radio) && kind.can_fight()
    };
    let first = any_of(map, |it| is_free(it) && patrols(it), random)?;
    let leader = map.units[first].clone();
    let second = any_of(map, |it| is_free(it) && it.at != leader.at, random)?;
    let at = free_tile_beside(map, leader.at)?;
    map.units[first].partner = Some(at);
    let partner = &mut map.units[second];
    partner.at = at;
    partner.facing = leader.facing;
    partner.patrol = leader.patrol;
    partner.sentry = false;
    partner.partner = Some(leader.at);
    Some(())
}

fn free_tile_beside(map: &Map, at: Pos) -> Option<Pos> {
    let is_free = |&tile: &Pos| {
        map.grid.tile(tile).is_ground() && map.units.iter().all(|unit| unit.at != tile)
    };
    at.neighbours().into_iter().find(is_free)
}
