//! Drawing tools for the generators: rectangles, rooms, doors, windows and furniture.

use crate::grid::{Cell, Dir, Grid, Pos, Tile};
use crate::rules::Random;

/// Both corners are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn width(self) -> i32 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top + 1
    }

    pub fn area(self) -> i32 {
        self.width() * self.height()
    }

    pub fn centre(self) -> Pos {
        Pos::new((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    pub fn inset(self, by: i32) -> Self {
        Self::new(
            self.left + by,
            self.top + by,
            self.right - by,
            self.bottom - by,
        )
    }

    pub fn contains(self, at: Pos) -> bool {
        (self.left..=self.right).contains(&at.x) && (self.top..=self.bottom).contains(&at.y)
    }

    pub fn tiles(self) -> impl Iterator<Item = Pos> {
        (self.top..=self.bottom)
            .flat_map(move |y| (self.left..=self.right).map(move |x| Pos::new(x, y)))
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Pos; 4] {
        [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]
        .map(|(x, y)| Pos::new(x, y))
    }

    pub fn any_tile(self, random: &mut Random) -> Pos {
        Pos::new(
            random.between(self.left, self.right),
            random.between(self.top, self.bottom),
        )
    }

    /// The row or column of wall just outside one side.
    pub fn wall(self, side: Dir) -> Self {
        match side {
            Dir::North => Self {
                top: self.top - 1,
                bottom: self.top - 1,
                ..self
            },
            Dir::South => Self {
                top: self.bottom + 1,
                bottom: self.bottom + 1,
                ..self
            },
            Dir::West => Self {
                left: self.left - 1,
                right: self.left - 1,
                ..self
            },
            Dir::East => Self {
                left: self.right + 1,
                right: self.right + 1,
                ..self
            },
        }
    }

    /// Binary space partition into rooms of `least` to `most` tiles a side, a wall's thickness apart.
    pub fn partition(self, least: i32, most: i32, random: &mut Random) -> Vec<Self> {
        let across = self.width() >= self.height();
        let length = self.width().max(self.height());
        if length <= most || length < 2 * least + 1 {
            return vec![self];
        }
        let cut = random.between(least, length - least - 1);
        let halves = match across {
            true => [
                Self {
                    right: self.left + cut - 1,
                    ..self
                },
                Self {
                    left: self.left + cut + 1,
                    ..self
                },
            ],
            false => [
                Self {
                    bottom: self.top + cut - 1,
                    ..self
                },
                Self {
                    top: self.top + cut + 1,
                    ..self
                },
            ],
        };
        halves
            .into_iter()
            .flat_map(|half| half.partition(least, most, random))
            .collect()
    }
}

pub(super) struct Canvas {
    pub grid: Grid,
}

impl Canvas {
    /// Open ground inside a wall.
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
        rect.tiles().for_each(|at| self.grid.set(at, cell));
    }

    pub fn room(&mut self, interior: Rect, lit: bool) {
        self.fill(interior.inset(-1), Cell::WALL);
        self.fill(interior, Cell::new(Tile::Floor, lit));
    }

    /// Whether a rectangle and a tile's margin round it are bare floor, so that filling it can block no way.
    pub fn clear_around(&self, rect: Rect) -> bool {
        rect.inset(-1)
            .tiles()
            .all(|at| self.grid.tile(at) == Tile::Floor)
    }

    pub fn furnish(&mut self, rect: Rect, tile: Tile) -> bool {
        let fits = self.clear_around(rect);
        if fits {
            rect.tiles().for_each(|at| self.grid.set_tile(at, tile));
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
        for _ in 0..count * 4 {
            let (at, more) = (area.any_tile(random), random.between(0, length - 1));
            let end = at
                + if random.percent(50) {
                    Pos::new(more, 0)
                } else {
                    Pos::new(0, more)
                };
            placed += i32::from(
                placed < count
                    && area.contains(end)
                    && self.furnish(Rect::new(at.x, at.y, end.x, end.y), tile),
            );
        }
    }

    /// A lamp, if there is room to walk round it.
    pub fn lamp_post(&mut self, at: Pos, reach: i32) {
        if self.clear_around(Rect::new(at.x, at.y, at.x, at.y)) {
            self.light(at, reach);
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
        lit.into_iter()
            .for_each(|near| self.grid.set(near, self.grid.cell(near).with_light(true)));
    }

    /// A fixture against a wall of a room, where it blocks no door.
    pub fn against_wall(&mut self, room: Rect, tile: Tile, random: &mut Random) {
        let backed = |at: Pos| {
            at.neighbours()
                .iter()
                .any(|&next| self.grid.tile(next) == Tile::Wall)
        };
        let clear = |at: Pos| {
            at.square(1)
                .all(|near| matches!(self.grid.tile(near), Tile::Floor | Tile::Wall))
        };
        let spots: Vec<Pos> = room
            .tiles()
            .filter(|&at| backed(at) && clear(at) && self.grid.tile(at) == Tile::Floor)
            .collect();
        if let Some(&at) = random
            .pick(&spots)
            .filter(|_| room.width().min(room.height()) >= 3)
        {
            self.grid.set_tile(at, tile);
        }
    }

    /// Cuts an opening in one wall of a room, where there is floor on both sides and plain wall either hand.
    pub fn pierce(
        &mut self,
        room: Rect,
        side: Dir,
        tile: Tile,
        random: &mut Random,
    ) -> Option<Pos> {
        let fits = |&at: &Pos| {
            let through = [at + side.offset(), at - side.offset()]
                .iter()
                .all(|&next| self.grid.tile(next) == Tile::Floor);
            let framed = side
                .sideways()
                .iter()
                .all(|&hand| self.grid.tile(at.step(hand)) == Tile::Wall);
            self.grid.tile(at) == Tile::Wall
                && through
                && framed
                && !at.square(1).any(|near| self.grid.tile(near).is_door())
        };
        let at = *random.pick(&room.wall(side).tiles().filter(fits).collect::<Vec<_>>())?;
        self.grid
            .set(at, self.grid.cell(at - side.offset()).with_tile(tile));
        Some(at)
    }

    pub fn has_door(&self, room: Rect, side: Dir) -> bool {
        room.wall(side).tiles().any(|at| self.grid.walkable(at))
    }

    /// Gives a room ways in on two sides, and now and then a third.
    pub fn two_ways_in(
        &mut self,
        room: Rect,
        tile: Tile,
        may_use: impl Fn(Dir) -> bool,
        random: &mut Random,
    ) {
        let mut sides = Dir::ALL;
        random.shuffle(&mut sides);
        sides.sort_by_key(|&side| !may_use(side));
        let wanted = if room.area() > 40 && random.percent(50) {
            3
        } else {
            2
        };
        for side in sides {
            let ways = Dir::ALL
                .into_iter()
                .filter(|&side| self.has_door(room, side))
                .count();
            if ways < if may_use(side) { wanted } else { 2 } && !self.has_door(room, side) {
                self.pierce(room, side, tile, random);
            }
        }
    }
}
