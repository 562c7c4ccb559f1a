//! A whole field of view at once, by symmetric shadowcasting. It finds the same tiles as `has_line_of_sight` does one by one.

use crate::toolkit::{Dir, Pos, Terrain};

/// Tiles sideways for each tile ahead, as an exact fraction.
#[derive(Clone, Copy)]
struct Slope {
    sideways: i32,
    ahead: i32,
}

impl Slope {
    /// To the near edge of a tile, half a tile before its centre.
    fn to_edge(column: i32, depth: i32) -> Self {
        Self {
            sideways: 2 * column - 1,
            ahead: 2 * depth,
        }
    }
}

/// The stretch of one row that light still reaches.
#[derive(Clone, Copy)]
struct Row {
    depth: i32,
    start: Slope,
    end: Slope,
}

impl Row {
    /// Every column that the light touches.
    fn columns(self) -> std::ops::Range<i32> {
        let Self { depth, start, end } = self;
        let first = (2 * depth * start.sideways + start.ahead).div_euclid(2 * start.ahead);
        let last = (2 * depth * end.sideways + end.ahead - 1).div_euclid(2 * end.ahead);
        first..last + 1
    }

    /// A tile is seen only if its centre is, which is what makes sight the same both ways.
    fn lights_centre_of(self, column: i32) -> bool {
        let Self { depth, start, end } = self;
        column * start.ahead >= depth * start.sideways && column * end.ahead <= depth * end.sideways
    }

    fn next(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

/// A quarter of the view, scanned row by row away from the eye.
struct Quadrant<'a, T> {
    terrain: &'a T,
    eye: Pos,
    ahead: Pos,
    sideways: Pos,
    rings: i32,
}

impl<T: Terrain> Quadrant<'_, T> {
    fn scan(&self, mut row: Row, seen: &mut Vec<Pos>) {
        if row.depth > self.rings {
            return;
        }
        let mut was_opaque = None;
        for column in row.columns() {
            let at = self.eye + self.ahead * row.depth + self.sideways * column;
            if row.lights_centre_of(column) {
                seen.push(at);
            }
            let is_opaque = self.terrain.is_opaque(at);
            let edge = Slope::to_edge(column, row.depth);
            match (was_opaque, is_opaque) {
                (Some(true), false) => row.start = edge,
                (Some(false), true) => self.scan(Row { end: edge, ..row }.next(), seen),
                _ => {}
            }
            was_opaque = Some(is_opaque);
        }
        if was_opaque == Some(false) {
            self.scan(row.next(), seen);
        }
    }
}

/// The tiles in view, out to so many square rings. One on a diagonal may be listed twice.
pub fn field_of_view(terrain: &impl Terrain, eye: Pos, rings: i32) -> Vec<Pos> {
    let diagonal = |sideways| Slope { sideways, ahead: 1 };
    let nearest = Row {
        depth: 1,
        start: diagonal(-1),
        end: diagonal(1),
    };
    let mut seen = Vec::with_capacity(256);
    seen.push(eye);
    for dir in Dir::ALL {
        let quadrant = Quadrant {
            terrain,
            eye,
            ahead: dir.offset(),
            sideways: dir.sideways()[0].offset(),
            rings,
        };
        quadrant.scan(nearest, &mut seen);
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::sight::has_line_of_sight;
    use crate::toolkit::terrain::{TextMap, positions};
    use crate::toolkit::testing::*;
    use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
    use proptest::prelude::*;

    /// A grid as bracket-pathfinding's field of view needs it.
    struct Peer<'a>(&'a TextMap);

    impl BaseMap for Peer<'_> {
        fn is_opaque(&self, index: usize) -> bool {
            let point = self.index_to_point2d(index);
            self.0.is_opaque(Pos::new(point.x, point.y))
        }
    }

    impl Algorithm2D for Peer<'_> {
        fn dimensions(&self) -> Point {
            Point::new(self.0.width(), self.0.height())
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn sight_is_symmetric_and_the_line_test_agrees_with_shadowcasting(grid in any_map(), eye in any_pos()) {
            let field = field_of_view(&grid, eye, 10);
            for at in positions(&grid).filter(|&at| eye.ring(at) <= 10) {
                prop_assert_eq!(has_line_of_sight(&grid, eye, at), has_line_of_sight(&grid, at, eye));
                prop_assert_eq!(has_line_of_sight(&grid, eye, at), field.contains(&at), "{} to {}", eye, at);
            }
        }

        #[test]
        fn the_open_tiles_in_view_are_those_that_bracket_pathfinding_finds(grid in any_map(), eye in any_pos()) {
            let ours = field_of_view(&grid, eye, 10);
            let theirs = FieldOfViewAlg::SymmetricShadowcasting.field_of_view(Point::new(eye.x, eye.y), 12, &Peer(&grid));
            for at in positions(&grid).filter(|&at| eye.within(at, 10) && !grid.is_opaque(at)) {
                prop_assert_eq!(ours.contains(&at), theirs.contains(&Point::new(at.x, at.y)), "{} to {}", eye, at);
            }
        }
    }
}
