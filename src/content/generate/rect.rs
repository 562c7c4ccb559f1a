//! Rectangles of tiles, and their subdivision into rooms.

use crate::grid::{Dir, Pos};
use crate::rules::Random;

/// A rectangle of tiles, with inclusive bounds.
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

    /// Returns the corners, clockwise from the top left.
    pub fn corners(self) -> [Pos; 4] {
        [
            Pos::new(self.left, self.top),
            Pos::new(self.right, self.top),
            Pos::new(self.right, self.bottom),
            Pos::new(self.left, self.bottom),
        ]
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

    /// Splits the rectangle by binary space partitioning into rooms of `least` to `most` tiles a side, one tile apart.
    pub fn partition(self, least: i32, most: i32, random: &mut Random) -> Vec<Self> {
        let length = self.width().max(self.height());
        if length <= most || length < 2 * least + 1 {
            return vec![self];
        }
        let cut = random.between(least, length - least - 1);
        let mut first = self;
        let mut second = self;
        if self.width() >= self.height() {
            first.right = self.left + cut - 1;
            second.left = self.left + cut + 1;
        } else {
            first.bottom = self.top + cut - 1;
            second.top = self.top + cut + 1;
        }
        let mut rooms = first.partition(least, most, random);
        rooms.extend(second.partition(least, most, random));
        rooms
    }
}
