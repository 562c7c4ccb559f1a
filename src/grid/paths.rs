//! Pathfinding, reachability and flood fill on a `Grid`, using the toolkit's pathfinder and its cached tables.

use super::{Grid, Pos};
use crate::toolkit::pathfinding::{Query, flood};

impl Grid {
    /// A shortest path: every tile after `from`, ending with `to`.
    pub fn path(&self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.pathfinder.path(self, from, to)
    }

    /// Finds a cheapest path. `expanded` is called for each tile that the search expands.
    pub(crate) fn search(
        &self,
        query: Query<impl Fn(Pos) -> u32>,
        expanded: impl FnMut(Pos),
    ) -> Option<Vec<Pos>> {
        self.pathfinder.search(self, query, expanded)
    }

    /// Whether a path joins two tiles. This is a look-up, not a search.
    #[inline]
    pub fn connected(&self, a: Pos, b: Pos) -> bool {
        self.pathfinder.is_connected(self, a, b)
    }

    /// A quick estimate of the steps between two tiles. It is never too high where a path joins them.
    #[inline]
    pub(crate) fn estimate(&self, a: Pos, b: Pos) -> i32 {
        self.pathfinder.estimate(self, a, b)
    }

    /// Prepares the data that paths need now, instead of during the first search.
    pub fn prepare_paths(&self) {
        self.pathfinder.prepare(self);
    }

    /// The tiles within `radius` steps, with their distances, by way of walkable tiles that pass `open`.
    pub(crate) fn flood(
        &self,
        start: Pos,
        radius: i32,
        open: impl Fn(Pos) -> bool,
    ) -> Vec<(Pos, i32)> {
        flood(self, start, radius, open)
    }

    /// Every tile that can be walked to from `start`, nearest first.
    pub(crate) fn flood_all(&self, start: Pos) -> Vec<(Pos, i32)> {
        self.flood(start, self.width() * self.height(), |_| true)
    }

    /// The tile nearest to `wanted` that someone at `from` can walk to.
    pub(crate) fn reachable_near(&self, wanted: Pos, from: Pos) -> Option<Pos> {
        let wanted = self.clamp(wanted);
        [0, 1, 4].into_iter().find_map(|radius| {
            let reachable = wanted.square(radius).filter(|&at| self.connected(from, at));
            reachable.min_by_key(|&at| (at.distance_squared(wanted), self.estimate(from, at)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Tile;
    use crate::grid::testing::*;
    use proptest::prelude::*;

    #[test]
    fn an_unreachable_goal_costs_no_search_and_follows_wedges_and_breaches() {
        let mut grid = drawn("..+.. ..#.. ..#..");
        let from = Pos::new(0, 2);
        let to = Pos::new(4, 2);
        assert_eq!(grid.path(from, to).unwrap().len(), 8);
        grid.set_tile(Pos::new(2, 0), Tile::WedgedDoor);
        let searched = grid.search(
            Query {
                from,
                to,
                extra: |_| 0,
                bias: 0,
            },
            |at| panic!("searched {at}"),
        );
        assert_eq!(searched, None);
        grid.set_tile(Pos::new(2, 2), Tile::Floor);
        assert_eq!(grid.path(from, to).unwrap().len(), 4);
    }

    proptest! {
        #![proptest_config(seeded(60))]
        #[test]
        fn a_changed_grid_gives_the_same_paths_after_a_load(
            mut grid in any_grid(), from in any_pos(), to in any_pos(), breach in any_pos(), wedge in any_pos(),
        ) {
            grid.prepare_paths();
            grid.set_tile(breach, Tile::Floor);
            grid.set_tile(wedge, Tile::WedgedDoor);
            let loaded: Grid = serde_json::from_str(&serde_json::to_string(&grid).unwrap()).unwrap();
            prop_assert_eq!(grid.path(from, to), loaded.path(from, to));
        }
    }
}
