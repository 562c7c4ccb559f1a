//! Drawing tools for the generators: rooms, doors, windows and furniture.

use super::rect::Rect;
use crate::grid::{Cell, Dir, Grid, Pos, Tile};
use crate::rules::Random;

const TRIES_PER_PIECE: i32 = 4;
const MIN_WAYS_IN: usize = 2;
/// A room with more tiles than this may get an extra entrance.
const LARGE_ROOM: i32 = 40;

/// A grid that is being drawn.
pub(super) struct Canvas {
    pub grid: Grid,
}

impl Canvas {
    /// Creates a canvas of open floor with a wall around the edge.
    pub fn walled(width: i32, height: i32, lit: bool) -> Self {
        let mut canvas = Self {
            grid: Grid::solid(width, height),
        };
        canvas.fill(canvas.inside(), Cell::new(Tile::Floor, lit));
        canvas
    }

    pub fn inside(&self) -> Rect {
        Rect::new(1, 1, self.grid.width() - 2, self.grid.height() - 2)
    }

    pub fn fill(&mut self, rect: Rect, cell: Cell) {
        for at in rect.tiles() {
            self.grid.set(at, cell);
        }
    }

    pub fn room(&mut self, interior: Rect, lit: bool) {
        self.fill(interior.inset(-1), Cell::WALL);
        self.fill(interior, Cell::new(Tile::Floor, lit));
    }

    /// Whether a rectangle and a one-tile margin around it are bare floor, so that filling it cannot block any route.
    pub fn clear_around(&self, rect: Rect) -> bool {
        rect.inset(-1)
            .tiles()
            .all(|at| self.grid.tile(at) == Tile::Floor)
    }

    /// Fills a rectangle with `tile` if that blocks no route. Returns whether it did.
    pub fn furnish(&mut self, rect: Rect, tile: Tile) -> bool {
        let fits = self.clear_around(rect);
        if fits {
            for at in rect.tiles() {
                self.grid.set_tile(at, tile);
            }
        }
        fits
    }

    /// Tries to put `count` pieces, each up to `length` tiles long, in an area.
    pub fn scatter(
        &mut self,
        area: Rect,
        tile: Tile,
        count: i32,
        length: i32,
        random: &mut Random,
    ) {
        let mut placed = 0;
        // Every attempt consumes random numbers, even after the last piece has been placed.
        for _ in 0..count * TRIES_PER_PIECE {
            let start = area.any_tile(random);
            let more = random.between(0, length - 1);
            let along = if random.percent(50) {
                Dir::East
            } else {
                Dir::South
            };
            let end = start + along.offset() * more;
            let piece = Rect::new(start.x, start.y, end.x, end.y);
            if placed < count && area.contains(end) && self.furnish(piece, tile) {
                placed += 1;
            }
        }
    }

    /// Puts a lamp on a tile, and lights the ground near it.
    pub fn light(&mut self, at: Pos, reach: i32) {
        self.grid.set_tile(at, Tile::Lamp);
        let lit: Vec<Pos> = self
            .grid
            .burst(at, reach)
            .filter(|&near| at.within(near, reach))
            .collect();
        for near in lit {
            self.grid.set(near, self.grid.cell(near).with_light(true));
        }
    }

    /// Cuts an opening at a random suitable place in one wall of a room, and returns its position if there was one.
    pub fn pierce(
        &mut self,
        room: Rect,
        side: Dir,
        tile: Tile,
        random: &mut Random,
    ) -> Option<Pos> {
        let wall = room.wall(side).tiles();
        let spots: Vec<Pos> = wall.filter(|&at| self.suits_an_opening(at, side)).collect();
        let &at = random.pick(&spots)?;
        let inside = self.grid.cell(at - side.offset());
        self.grid.set(at, inside.with_tile(tile));
        Some(at)
    }

    /// Whether a wall tile has floor in front and behind, plain wall to its left and right, and no adjacent door.
    fn suits_an_opening(&self, at: Pos, side: Dir) -> bool {
        let grid = &self.grid;
        let [one_hand, other_hand] = side.sideways();
        grid.tile(at) == Tile::Wall
            && grid.tile(at + side.offset()) == Tile::Floor
            && grid.tile(at - side.offset()) == Tile::Floor
            && grid.tile(at.step(one_hand)) == Tile::Wall
            && grid.tile(at.step(other_hand)) == Tile::Wall
            && !at.square(1).any(|near| grid.tile(near).is_door())
    }

    pub fn has_door(&self, room: Rect, side: Dir) -> bool {
        room.wall(side).tiles().any(|at| self.grid.walkable(at))
    }

    /// Gives a room entrances on two sides. A large room sometimes gets a third.
    pub fn two_ways_in(
        &mut self,
        room: Rect,
        tile: Tile,
        may_use: impl Fn(Dir) -> bool,
        random: &mut Random,
    ) {
        let mut sides = Dir::ALL;
        random.shuffle(&mut sides);
        sides.sort_by_cached_key(|&side| !may_use(side));
        let wanted = if room.area() > LARGE_ROOM && random.percent(50) {
            MIN_WAYS_IN + 1
        } else {
            MIN_WAYS_IN
        };
        for side in sides {
            let ways = Dir::ALL
                .into_iter()
                .filter(|&side| self.has_door(room, side))
                .count();
            let enough = if may_use(side) { wanted } else { MIN_WAYS_IN };
            if ways < enough && !self.has_door(room, side) {
                self.pierce(room, side, tile, random);
            }
        }
    }
}
