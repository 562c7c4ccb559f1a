//! A battlefield: one half is drawn, and the other is its mirror image.

use super::Recipe;
use super::canvas::{Canvas, Rect};
use crate::content::map::{Map, Placement};
use crate::grid::{Dir, Pos, Tile};
use crate::protocol::{Mode, Side};
use crate::rules::Random;

/// The front ranks start at most this far from the middle, however wide the map.
const NO_MANS_LAND: i32 = 17;

pub(super) fn generate(recipe: &Recipe, random: &mut Random) -> Option<Map> {
    let units = recipe
        .units
        .unwrap_or_else(|| 2 * random.between(4, 6) as usize);
    let scale = (units as i32 * 36).isqrt();
    let (width, height) = recipe.size.unwrap_or((22 + scale, 4 + scale));
    let mut canvas = Canvas::walled(width, height, true);
    let half = Rect {
        left: 2,
        right: width / 2 - 2,
        ..canvas.inside().inset(1)
    };
    for lot in half.partition(5, 10, random) {
        let hut = lot.inset(1);
        if hut.width().min(hut.height()) >= 3 && hut.left > 4 && random.percent(55) {
            canvas.room(hut, random.percent(85));
            canvas.two_ways_in(
                hut,
                if random.percent(50) {
                    Tile::Door
                } else {
                    Tile::Floor
                },
                |_| true,
                random,
            );
            canvas.pierce(hut, Dir::ALL[random.index(4)], Tile::Window, random);
        } else {
            canvas.scatter(lot, Tile::Wall, lot.area() / 22, 4, random);
        }
        canvas.scatter(lot, Tile::Cover, lot.area() / 28, 3, random);
    }
    let front = (width / 2 - NO_MANS_LAND).max(3);
    canvas.scatter(
        Rect {
            left: (front - 4).max(2),
            right: front + 2,
            ..half
        },
        Tile::Locker,
        1 + height / 16,
        1,
        random,
    );

    let mut grid = canvas.grid;
    let mirror = |at: Pos| Pos::new(width - 1 - at.x, at.y);
    for at in grid.positions().filter(|at| at.x < width / 2) {
        grid.set(mirror(at), grid.cell(at));
    }
    let anchor = Pos::new(
        front,
        random.between(
            height / 2 - height.min(30) / 4,
            height / 2 + height.min(30) / 4,
        ),
    );
    let centre = Pos::new(width / 2, height / 2);
    let open = |at: &Pos| {
        at.x < width / 2 - 4 && grid.tile(*at) == Tile::Floor && grid.connected(*at, centre)
    };
    let mut places: Vec<Pos> = grid.positions().filter(open).collect();
    // A broad, loose line: a tile between neighbours for as long as there is room, and nobody ahead of the front.
    let breadth = 1 + units as i32 / 50;
    places.sort_by_key(|at| {
        (
            at.x > front,
            at.x % 2 + at.y % 2 > 0,
            (at.x - front).abs() * breadth + (at.y - anchor.y).abs(),
        )
    });
    let places = places.get(..units.div_ceil(2))?;

    let mut map = Map::bare("Skirmish", Mode::Skirmish, grid);
    map.units.extend(
        places[..units / 2]
            .iter()
            .map(|&at| Placement::new("guard", Side::Blue, at)),
    );
    map.units.extend(
        places
            .iter()
            .map(|&at| Placement::new("guard", Side::Red, mirror(at))),
    );
    Some(map)
}
