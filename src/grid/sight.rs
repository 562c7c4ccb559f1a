//! Line of sight and line of fire on a `Grid`, including cover, corners, blast areas and peeking.

use super::{Dir, Grid, Pos, Tile};
use crate::toolkit::sight::{has_line_of_sight, tiles_between};

/// The tiles strictly between two others, for drawing.
pub(crate) fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    tiles_between(from, to, false)
}

impl Grid {
    /// Whether nothing opaque lies between two tiles. It is symmetric.
    pub fn line_clear(&self, from: Pos, to: Pos) -> bool {
        has_line_of_sight(self, from, to)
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
        let lean = tiles_between(from, to, false).any(|at| self.cell(at).opaque());
        tiles_between(from, to, lean)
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
                .any(|lean| tiles_between(centre, at, lean).all(open))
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
