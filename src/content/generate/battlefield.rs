//! Generates the `battle` map: forts between two armies. The forts hold the only ammunition lockers. In each lane,
//! two squads of either side come for them, one after the other.

use super::canvas::Canvas;
use super::rect::Rect;
use crate::content::map::{Map, Placement};
use crate::grid::{Dir, Pos, Tile};
use crate::protocol::{Mode, Side};
use crate::rules::Random;

const WIDTH: i32 = 121;
const LANES: i32 = 4;
/// The height of the strip of ground in which two pairs of squads meet.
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
    let mut canvas = Canvas::walled(WIDTH, LANES * LANE + 2, true);
    let mut units = Vec::new();
    for lane in 0..LANES {
        let ground = Rect::new(2, 2 + lane * LANE, WIDTH - 3, (lane + 1) * LANE - 1);
        let centre = ground.centre();
        // Some lanes have one fort to race for, and the others have one for each side to hold.
        draw_fort(&mut canvas, centre - Pos::new(12 * (lane % 2), 0), random);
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
    for at in canvas.grid.positions().filter(|at| at.x < WIDTH / 2) {
        canvas
            .grid
            .set(Pos::new(WIDTH - 1 - at.x, at.y), canvas.grid.cell(at));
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
