//! Generates the `battle` map: a row of forts between two armies. The forts hold the only ammunition lockers, and each
//! has two squads of either side coming for it, one after the other.

use super::canvas::Canvas;
use super::rect::Rect;
use crate::content::map::{Map, Placement};
use crate::grid::{Dir, Pos, Tile};
use crate::protocol::{Mode, Side};
use crate::rules::Random;

const WIDTH: i32 = 120;
const FORTS: i32 = 4;
/// The height of the strip of ground that each fort stands in.
const LANE: i32 = 19;
/// A squad's starting tiles, relative to its leader's, for a squad that faces east.
const WEDGE: [(i32, i32); 7] = [
    (0, 0),
    (-1, -1),
    (-1, 1),
    (-2, -2),
    (-2, 2),
    (-2, 0),
    (-3, 0),
];

pub(super) fn generate(random: &mut Random) -> Map {
    let mut canvas = Canvas::walled(WIDTH, FORTS * LANE + 2, true);
    let mut units = Vec::new();
    for lane in 0..FORTS {
        let ground = Rect::new(2, 2 + lane * LANE, WIDTH - 3, (lane + 1) * LANE - 1);
        // The forts are staggered, so that each side reaches some of them first and the other has to break in.
        let centre = ground.centre() + Pos::new(if lane % 2 == 0 { -7 } else { 7 }, 0);
        draw_fort(&mut canvas, centre, random);
        canvas.scatter(ground, Tile::Wall, 22, 4, random);
        canvas.scatter(ground, Tile::Cover, 30, 3, random);
        // The lanes meet at different times, so that there is always one fight to watch.
        for (wave, distance) in [22 + 5 * lane, 40 + 4 * lane].into_iter().enumerate() {
            for (side, ahead) in [(Side::Blue, 1), (Side::Red, -1)] {
                let leader = Pos::new(WIDTH / 2 - ahead * distance, centre.y);
                for (x, y) in WEDGE {
                    let at = leader + Pos::new(ahead * x, y);
                    canvas.grid.set_tile(at, Tile::Floor);
                    let squad = Some(1 + 4 * lane as u32 + 2 * wave as u32 + side as u32);
                    units.push(Placement {
                        squad,
                        ..Placement::new("guard", side, at)
                    });
                }
            }
        }
    }
    units.sort_by_key(|it| (it.side, it.squad));
    Map {
        units,
        ..Map::bare("Battle", Mode::Skirmish, canvas.grid)
    }
}

fn draw_fort(canvas: &mut Canvas, centre: Pos, random: &mut Random) {
    let hall = Rect::new(centre.x - 6, centre.y - 4, centre.x + 6, centre.y + 4);
    canvas.room(hall, true);
    for side in Dir::ALL {
        canvas.pierce(hall, side, Tile::Door, random);
        canvas.pierce(hall, side, Tile::Window, random);
    }
    canvas.grid.set_tile(centre, Tile::Locker);
    canvas.scatter(hall, Tile::Cover, 5, 2, random);
}
