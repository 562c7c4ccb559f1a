//! Generates skirmish maps. The right half is a mirror image of the left.

use super::Recipe;
use super::canvas::Canvas;
use super::rect::Rect;
use crate::content::map::{Map, Placement};
use crate::grid::{Dir, Grid, Pos, Tile};
use crate::protocol::{Mode, Side};
use crate::rules::Random;

/// The front ranks start at most this far from the middle, however wide the map.
const MAX_FRONT_DISTANCE: i32 = 17;
/// No unit starts within this many tiles of the middle.
const MIN_GAP: i32 = 4;
/// If no size is given, the map grows by about this many tiles per unit.
const TILES_PER_UNIT: i32 = 36;
/// The starting line gets longer and thinner with each multiple of this many units.
const UNITS_PER_BREADTH: i32 = 50;
const HUT_PERCENT: i32 = 55;
const LIT_HUT_PERCENT: i32 = 85;
const DOOR_PERCENT: i32 = 50;
const TILES_PER_RUIN: i32 = 22;
const TILES_PER_COVER: i32 = 28;
const ROWS_PER_LOCKER: i32 = 16;

pub(super) fn generate(recipe: &Recipe, random: &mut Random) -> Option<Map> {
    let units = match recipe.units {
        Some(units) => units,
        None => 2 * random.between(4, 6) as usize,
    };
    let scale = (units as i32 * TILES_PER_UNIT).isqrt();
    let (width, height) = recipe.size.unwrap_or((22 + scale, 4 + scale));
    let front = (width / 2 - MAX_FRONT_DISTANCE).max(3);

    let mut grid = draw_left_half(width, height, front, random);
    for at in grid.positions().filter(|at| at.x < width / 2) {
        grid.set(mirrored(at, width), grid.cell(at));
    }
    let places = starting_places(&grid, front, units, random);
    let red_places = places.get(..units.div_ceil(2))?;
    let blue_places = &places[..units / 2];

    let mut map = Map::bare("Skirmish", Mode::Skirmish, grid);
    for &at in blue_places {
        map.units.push(Placement::new("guard", Side::Blue, at));
    }
    for &at in red_places {
        map.units
            .push(Placement::new("guard", Side::Red, mirrored(at, width)));
    }
    Some(map)
}

fn mirrored(at: Pos, width: i32) -> Pos {
    Pos::new(width - 1 - at.x, at.y)
}

/// `front` is the column of the front rank.
fn draw_left_half(width: i32, height: i32, front: i32, random: &mut Random) -> Grid {
    let mut canvas = Canvas::walled(width, height, true);
    let half = Rect {
        left: 2,
        right: width / 2 - 2,
        ..canvas.inside().inset(1)
    };
    for lot in half.partition(5, 10, random) {
        let hut = lot.inset(1);
        let hut_fits = hut.width().min(hut.height()) >= 3 && hut.left > 4;
        if hut_fits && random.percent(HUT_PERCENT) {
            draw_hut(&mut canvas, hut, random);
        } else {
            canvas.scatter(lot, Tile::Wall, lot.area() / TILES_PER_RUIN, 4, random);
        }
        canvas.scatter(lot, Tile::Cover, lot.area() / TILES_PER_COVER, 3, random);
    }
    let by_the_front = Rect {
        left: (front - 4).max(2),
        right: front + 2,
        ..half
    };
    let lockers = 1 + height / ROWS_PER_LOCKER;
    canvas.scatter(by_the_front, Tile::Locker, lockers, 1, random);
    canvas.grid
}

fn draw_hut(canvas: &mut Canvas, hut: Rect, random: &mut Random) {
    canvas.room(hut, random.percent(LIT_HUT_PERCENT));
    let way_in = if random.percent(DOOR_PERCENT) {
        Tile::Door
    } else {
        Tile::Floor
    };
    canvas.two_ways_in(hut, way_in, |_| true, random);
    let window_side = Dir::ALL[random.index(Dir::ALL.len())];
    canvas.pierce(hut, window_side, Tile::Window, random);
}

/// Returns the starting tiles in the left half, best first. They form a broad, loose line: units are spaced one tile
/// apart while there is room, and tiles ahead of the front rank come last.
fn starting_places(grid: &Grid, front: i32, units: usize, random: &mut Random) -> Vec<Pos> {
    let centre = Pos::new(grid.width() / 2, grid.height() / 2);
    let leeway = grid.height().min(30) / 4;
    let middle_row = random.between(centre.y - leeway, centre.y + leeway);
    let mut places: Vec<Pos> = grid
        .positions()
        .filter(|at| at.x < centre.x - MIN_GAP)
        .filter(|&at| grid.tile(at) == Tile::Floor && grid.connected(at, centre))
        .collect();
    let breadth = 1 + units as i32 / UNITS_PER_BREADTH;
    places.sort_by_cached_key(|at| {
        let ahead = at.x > front;
        let crowded = at.x % 2 != 0 || at.y % 2 != 0;
        let distance = (at.x - front).abs() * breadth + (at.y - middle_row).abs();
        (ahead, crowded, distance)
    });
    places
}
