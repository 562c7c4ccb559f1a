//! Line of sight, which is also line of fire, and the cones that guards see in.

use super::{Dir, Facing, Grid, Pos, Tile};
use serde::{Deserialize, Serialize};
use std::hint::select_unpredictable;

/// How wide a unit sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Spread {
    /// 60°.
    Narrow,
    /// 90°.
    Cone,
    Circle,
}

/// The tiles in front of an eye, walls aside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub eye: Pos,
    pub facing: Facing,
    pub spread: Spread,
}

impl Cone {
    #[inline]
    pub fn contains(self, at: Pos) -> bool {
        // The squared cosine of half the angle, in quarters.
        let cos_squared = match self.spread {
            Spread::Narrow => 3,
            Spread::Cone => 2,
            Spread::Circle => return true,
        };
        let ahead = self.facing.offset();
        let offset = at - self.eye;
        let dot = ahead.dot(offset);
        dot >= 0 && 4 * dot * dot >= cos_squared * ahead.dot(ahead) * offset.dot(offset)
    }

    /// Its tiles within `range`, and those at the eye's elbow, in reading order: all that sight need be tested on.
    pub fn candidates(self, range: i32) -> Vec<Pos> {
        let ahead = self.facing.offset();
        // Along an axis that the eye faces down, nothing more than a tile behind it is in view.
        let span = |way: i32| match way {
            _ if self.spread == Spread::Circle => -range..range + 1,
            1 => -1..range + 1,
            -1 => -range..2,
            _ => -range..range + 1,
        };
        let mut tiles = Vec::with_capacity((range * range) as usize);
        for y in span(ahead.y) {
            for x in span(ahead.x) {
                let at = self.eye + Pos::new(x, y);
                if self.eye.within(at, range) && (self.contains(at) || self.eye.ring(at) <= 1) {
                    tiles.push(at);
                }
            }
        }
        tiles
    }
}

/// A line as Bresenham's algorithm walks it: `long` steps along its major axis, `short` of which
/// also step along the minor one. A `Step` is an offset between tiles, or between their indexes.
struct Slope<Step> {
    long: i32,
    short: i32,
    major: Step,
    minor: Step,
}

impl<Step> Slope<Step> {
    #[inline]
    fn new(offset: Pos, across: Step, down: Step) -> Self {
        let width = offset.x.abs();
        let height = offset.y.abs();
        if width >= height {
            Self {
                long: width,
                short: height,
                major: across,
                minor: down,
            }
        } else {
            Self {
                long: height,
                short: width,
                major: down,
                minor: across,
            }
        }
    }
}

/// The tiles strictly between two others. Where the line runs exactly between two tiles, `lean` picks one.
fn between(from: Pos, to: Pos, lean: bool) -> impl Iterator<Item = Pos> {
    let offset = to - from;
    let across = Pos::new(offset.x.signum(), 0);
    let down = Pos::new(0, offset.y.signum());
    let Slope {
        long,
        short,
        major,
        minor,
    } = Slope::new(offset, across, down);
    let mut at = from;
    let mut error = if lean { long } else { long - 1 };
    (1..long).map(move |_| {
        error += 2 * short;
        at = at + major;
        if error >= 2 * long {
            error -= 2 * long;
            at = at + minor;
        }
        at
    })
}

/// The tiles strictly between two others, for drawing.
pub(crate) fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    between(from, to, false)
}

impl Grid {
    /// Whether nothing opaque lies between two tiles. It is symmetric, and agrees with `field_of_view`.
    pub fn line_clear(&self, from: Pos, to: Pos) -> bool {
        let Some(mut index) = self.index(from).filter(|_| self.contains(to)) else {
            return from.ring(to) <= 1;
        };
        let offset = to - from;
        let across = offset.x.signum() as isize;
        let down = (offset.y.signum() * self.width()) as isize;
        let Slope {
            long,
            short,
            major,
            minor,
        } = Slope::new(offset, across, down);
        // This is `between` on indexes, with both leans walked at once: they part only where the error is exact.
        let cells = self.cells();
        let mut error = long;
        let mut one_clear = true;
        let mut other_clear = true;
        for _ in 1..long {
            error += 2 * short;
            // When the line turns is hard to predict, so these choices are made with no branch.
            let turns = error >= 2 * long;
            error -= select_unpredictable(turns, 2 * long, 0);
            index = index.wrapping_add_signed(major + select_unpredictable(turns, minor, 0));
            let other = index.wrapping_add_signed(select_unpredictable(error == 0, -minor, 0));
            one_clear = one_clear && !cells[index].opaque();
            other_clear = other_clear && !cells[other].opaque();
            if !one_clear && !other_clear {
                return false;
            }
        }
        true
    }

    /// Whether `at` is right behind low cover, as seen from `from`.
    pub(crate) fn covered(&self, at: Pos, from: Pos) -> bool {
        let Pos { x, y } = from - at;
        let cover = |offset: Pos| self.tile(at + offset) == Tile::Cover;
        // Cover shields the directions within about 63° of straight across it.
        x.abs() > 1 && 2 * x.abs() >= y.abs() && cover(Pos::new(x.signum(), 0))
            || y.abs() > 1 && 2 * y.abs() >= x.abs() && cover(Pos::new(0, y.signum()))
    }

    /// Whether `at` has low cover or the corner of a wall to lean from, against a shot from `from`.
    pub(crate) fn shelters(&self, at: Pos, from: Pos) -> bool {
        let Pos { x, y } = from - at;
        let wall = |offset: Pos| self.tile(at + offset) == Tile::Wall;
        let at_a_corner =
            x != 0 && wall(Pos::new(x.signum(), 0)) || y != 0 && wall(Pos::new(0, y.signum()));
        at_a_corner && at.ring(from) > 1 || self.covered(at, from)
    }

    /// The tiles that a shot passes over between two others.
    pub(crate) fn line_between(&self, from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
        let lean = between(from, to, false).any(|at| self.cell(at).opaque());
        between(from, to, lean)
    }

    /// The tiles that a blast, smoke or fire reaches: a square, stopped by walls and shut doors.
    pub(crate) fn burst(&self, centre: Pos, radius: i32) -> impl Iterator<Item = Pos> {
        centre
            .square(radius)
            .filter(move |&at| self.bursts_onto(centre, radius, at))
    }

    #[inline]
    pub(crate) fn bursts_onto(&self, centre: Pos, radius: i32, at: Pos) -> bool {
        centre.ring(at) <= radius && self.is_open_between(centre, at)
    }

    fn is_open_between(&self, centre: Pos, at: Pos) -> bool {
        let open = |at: Pos| !self.tile(at).is_solid();
        open(at)
            && [false, true]
                .into_iter()
                .any(|lean| between(centre, at, lean).all(open))
    }

    /// Where someone at `at` can look from: the tile itself, a shut door beside it, and the step round a corner.
    pub(crate) fn peek_points(&self, at: Pos) -> impl Iterator<Item = Pos> {
        let peeks = Dir::ALL
            .into_iter()
            .filter(move |&dir| self.can_peek(at, dir));
        std::iter::once(at).chain(peeks.map(move |dir| at.step(dir)))
    }

    fn can_peek(&self, at: Pos, dir: Dir) -> bool {
        let next = at.step(dir);
        let is_corner =
            |side| self.tile(at.step(side)).is_solid() && !self.tile(next.step(side)).is_solid();
        self.tile(next).is_door()
            || (self.walkable(next) && dir.sideways().into_iter().any(is_corner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::*;

    #[test]
    fn walls_and_shut_doors_block_but_windows_and_cover_do_not() {
        for (middle, clear) in [
            ('#', false),
            ('+', false),
            ('"', true),
            ('=', true),
            ('\'', true),
        ] {
            assert_eq!(
                drawn(&format!(".{middle}.")).line_clear(Pos::new(0, 0), Pos::new(2, 0)),
                clear,
                "{middle}"
            );
        }
    }

    #[test]
    fn cover_shields_from_the_front_but_not_the_flank() {
        let grid = drawn(".=.... ...... ...... ......");
        let behind = Pos::new(0, 0);
        assert!(grid.covered(behind, Pos::new(5, 1)));
        assert!(!grid.covered(behind, Pos::new(1, 3)));
    }
}
