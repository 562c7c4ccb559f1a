//! Puts the guards' countermeasures into a map.

use crate::content::Map;
use crate::content::map::Placement;
use crate::grid::{Pos, Tile};
use crate::protocol::Side;
use crate::rules::{CountermeasureId, KindId, Random, Rules, Trait};

/// No lamp is put up this near to where the crew starts.
const BREATHING_ROOM: i32 = 8;
const LAMP_REACH: i32 = 4;

/// The same seed gives the same map, so a briefing can show what the crew will meet.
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
            put_up_a_lamp(&mut map);
        }
        for &kind in &measure.escorts {
            add_an_escort(&mut map, kind, rules, &mut random);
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

/// A lamp takes the place of a piece of cover, so it blocks no way. It goes where it lights the most dark floor.
fn put_up_a_lamp(map: &mut Map) {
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

/// He joins a guard who patrols alone. With a radio he walks beside him as his partner, and with none, such as a dog,
/// he goes round the other way.
fn add_an_escort(map: &mut Map, kind: KindId, rules: &Rules, random: &mut Random) {
    let has_a_radio = |kind: &str| rules.kind(kind.into()).is(Trait::Radio);
    let mut openings = Vec::new();
    for (index, unit) in map.units.iter().enumerate() {
        let patrols = unit.patrol.as_ref().is_none_or(|route| route.len() > 1);
        let is_alone = unit.side == Side::Red && unit.partner.is_none() && !unit.target;
        if patrols
            && is_alone
            && has_a_radio(&unit.kind)
            && !rules.kind((*unit.kind).into()).is(Trait::Fixture)
        {
            openings.extend(free_tile_beside(map, unit.at).map(|at| (index, at)));
        }
    }
    let Some(&(index, at)) = random
        .pick(&openings)
        .filter(|_| map.units.len() < Rules::MOST_UNITS)
    else {
        return;
    };
    let guard = &mut map.units[index];
    let mut escort = Placement {
        facing: guard.facing,
        patrol: guard.patrol.clone(),
        ..Placement::new(kind.as_str(), Side::Red, at)
    };
    if has_a_radio(kind.as_str()) {
        guard.partner = Some(at);
        escort.partner = Some(guard.at);
    } else if let Some(route) = &mut escort.patrol {
        route.reverse();
    }
    map.units.push(escort);
}

fn free_tile_beside(map: &Map, at: Pos) -> Option<Pos> {
    let is_free = |&tile: &Pos| {
        map.grid.tile(tile).is_ground() && map.units.iter().all(|unit| unit.at != tile)
    };
    at.neighbours().into_iter().find(is_free)
}
