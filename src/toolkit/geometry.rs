//! Positions, the four ways to step and the eight ways to face.
//!
//! ```
//! use hushfire::toolkit::{Dir, Facing, Pos};
//!
//! let guard = Pos::new(2, 2);
//! assert_eq!(guard.step(Dir::North), Pos::new(2, 1));
//! assert_eq!(guard.steps_to(Pos::new(5, 6)), 7);
//! assert_eq!(Facing::toward(guard, Pos::new(5, 6)), Some(Facing::SouthEast));
//! ```

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A tile's column and row, counted from 0 at the top left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Pos {
    /// The column.
    #[serde(deserialize_with = "coordinate")]
    pub x: i32,
    /// The row.
    #[serde(deserialize_with = "coordinate")]
    pub y: i32,
}

/// A position may lie off a map, but one farther off than this would overflow the geometry.
const MAX_COORDINATE: i32 = 1 << 13;

fn coordinate<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    match i32::deserialize(deserializer)? {
        value if value.unsigned_abs() <= MAX_COORDINATE as u32 => Ok(value),
        _ => Err(serde::de::Error::custom("a position is out of range")),
    }
}

impl Pos {
    /// The tile in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The next tile in a direction.
    pub fn step(self, dir: Dir) -> Self {
        self + dir.offset()
    }

    /// Steps to `other` with nothing in the way (Manhattan distance).
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The direction of `other`, if it is one step away.
    pub fn dir_to(self, other: Self) -> Option<Dir> {
        Dir::ALL.into_iter().find(|&dir| self.step(dir) == other)
    }

    /// Which square ring round this tile `other` lies on (Chebyshev distance).
    pub fn ring(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The dot product of two offsets.
    pub fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// The square of the straight-line distance.
    pub fn distance_squared(self, other: Self) -> i32 {
        (self - other).dot(self - other)
    }

    /// Straight-line distance, to the nearest tile.
    pub fn distance(self, other: Self) -> i32 {
        // A float's square root is exact enough here, the same on every machine, and much quicker than `isqrt`.
        (f64::from(self.distance_squared(other)).sqrt() + 0.5) as i32
    }

    /// Whether `distance` is at most `range`, without the square root.
    pub fn within(self, other: Self, range: i32) -> bool {
        self.distance_squared(other) <= range * range + range
    }

    /// The four tiles that are one step away, clockwise from north.
    pub fn neighbours(self) -> [Self; 4] {
        Dir::ALL.map(|dir| self.step(dir))
    }

    /// The nearest tile to this one in a rectangle.
    pub fn clamped(self, from: Self, to: Self) -> Self {
        Self::new(self.x.min(to.x).max(from.x), self.y.min(to.y).max(from.y))
    }

    /// Every tile up to `radius` rings away, in reading order.
    pub fn square(self, radius: i32) -> impl Iterator<Item = Self> {
        (-radius..=radius)
            .flat_map(move |y| (-radius..=radius).map(move |x| self + Self::new(x, y)))
    }

    /// This vector scaled to about `length` tiles.
    pub fn scaled_to(self, length: i32) -> Self {
        let now = self.distance(Self::default()).max(1);
        Self::new(self.x * length / now, self.y * length / now)
    }

    /// The tile in the middle of some others, if there are any.
    pub fn mean(points: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut sum = Self::default();
        let mut count = 0;
        for at in points {
            sum = sum + at;
            count += 1;
        }
        if count == 0 {
            return None;
        }
        let rounded = |total: i32| (2 * total + count) / (2 * count);
        Some(Self::new(rounded(sum.x), rounded(sum.y)))
    }
}

impl Add for Pos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Pos {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A way to step. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Dir {
    North,
    East,
    South,
    West,
}

impl Dir {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change of position for one tile this way.
    pub fn offset(self) -> Pos {
        self.facing().offset()
    }

    /// The same direction, as a way to look.
    pub fn facing(self) -> Facing {
        Facing::ALL[self as usize * 2]
    }

    /// The directions to the right and to the left.
    pub fn sideways(self) -> [Self; 2] {
        [
            Self::ALL[(self as usize + 1) % 4],
            Self::ALL[(self as usize + 3) % 4],
        ]
    }
}

/// A way to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Facing {
    North,
    NorthEast,
    #[default]
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Facing {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = {
        use Facing::*;
        [
            North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest,
        ]
    };

    /// The change of position for one tile this way.
    pub fn offset(self) -> Pos {
        const OFFSETS: [(i32, i32); 8] = [
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
        ];
        let (x, y) = OFFSETS[self as usize];
        Pos::new(x, y)
    }

    /// The facing nearest to the line from `from` to `to`; `None` when they are one tile.
    pub fn toward(from: Pos, to: Pos) -> Option<Self> {
        let Pos { x, y } = to - from;
        // 29/70 is tan 22.5°, where one facing gives way to the next.
        let along = |this: i32, other: i32| {
            if this.abs() * 70 > other.abs() * 29 {
                this.signum()
            } else {
                0
            }
        };
        let offset = Pos::new(along(x, y), along(y, x));
        Self::ALL
            .into_iter()
            .find(|facing| facing.offset() == offset)
    }

    /// Turned clockwise by so many eighths of a circle.
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// The shorter turn to `other`, in eighths: -3 to 4.
    pub fn turn_to(self, other: Self) -> i32 {
        (other as i32 - self as i32 + 3).rem_euclid(8) - 3
    }

    /// Its name in lower case, such as `northeast`.
    pub fn name(self) -> &'static str {
        [
            "north",
            "northeast",
            "east",
            "southeast",
            "south",
            "southwest",
            "west",
            "northwest",
        ][self as usize]
    }
}
