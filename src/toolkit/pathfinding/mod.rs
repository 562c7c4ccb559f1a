//! Shortest paths by A*, in steps north, east, south and west.
//!
//! The heuristic uses landmarks (the ALT method), so it knows about walls. A goal that cannot be reached is found out
//! by a look-up, with no search.
//!
//! ```
//! use hushfire::toolkit::Pos;
//! use hushfire::toolkit::pathfinding::{Pathfinder, Query};
//! use hushfire::toolkit::terrain::TextMap;
//!
//! let map = TextMap::new("... .#. ...");
//! let pathfinder = Pathfinder::default();
//! let (from, to) = (Pos::new(0, 1), Pos::new(2, 1));
//! assert_eq!(pathfinder.path(&map, from, to).unwrap().len(), 4);
//!
//! // A guard watches the top row, so each tile of it costs 10 more.
//! let extra = |at: Pos| if at.y == 0 { 10 } else { 0 };
//! let path = pathfinder.search(&map, Query { from, to, extra, bias: 0 }, |_| {}).unwrap();
//! assert!(path.contains(&Pos::new(1, 2)));
//! ```

mod a_star;
mod flood;
mod landmarks;

pub use a_star::MAX_EXTRA;
pub use flood::{Flood, flood};

use super::{Pos, Terrain};
use a_star::Graph;
use landmarks::{Components, Landmarks, Padded, lower_bound};
use std::sync::{Arc, OnceLock};

/// One path to find.
pub struct Query<C> {
    /// The start.
    pub from: Pos,
    /// The goal.
    pub to: Pos,
    /// What entering a tile costs beyond its one step, up to [`MAX_EXTRA`]. Use it for danger or for crowding.
    pub extra: C,
    /// Picks among equally good paths. Give each unit its own, so that no compass direction is favoured.
    pub bias: u8,
}

/// The tables that A* uses for one map. They are built on first use, and clones share them.
///
/// Give it the same map on every call. When that map changes, call [`walls_changed`](Self::walls_changed) or
/// [`doors_changed`](Self::doors_changed).
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    landmarks: Arc<OnceLock<Landmarks>>,
    components: Arc<OnceLock<Components>>,
}

impl Pathfinder {
    /// A shortest path: every tile after `from`, ending with `to`.
    pub fn path(&self, terrain: &impl Terrain, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        self.search(
            terrain,
            Query {
                from,
                to,
                extra: |_| 0,
                bias: 0,
            },
            |_| {},
        )
    }

    /// A cheapest path. `expanded` is told each tile that the search looked past, for a debugger to show.
    pub fn search(
        &self,
        terrain: &impl Terrain,
        query: Query<impl Fn(Pos) -> u32>,
        expanded: impl FnMut(Pos),
    ) -> Option<Vec<Pos>> {
        if !self.is_connected(terrain, query.from, query.to) {
            return None;
        }
        let graph = Graph {
            padded: Padded::of(terrain),
            components: self.components(terrain),
            landmarks: self.landmarks(terrain),
        };
        Some(graph.search(&query, expanded))
    }

    /// Whether a path joins two tiles. This is a look-up, not a search.
    #[inline]
    pub fn is_connected(&self, terrain: &impl Terrain, a: Pos, b: Pos) -> bool {
        let padded = Padded::of(terrain);
        let labels = &self.components(terrain).labels;
        let label = |at| {
            if terrain.contains(at) {
                labels[padded.index(at)]
            } else {
                0
            }
        };
        label(a) != 0 && label(a) == label(b)
    }

    /// A quick estimate of the steps between two tiles. It is never too high where a path joins them.
    #[inline]
    pub fn estimate(&self, terrain: &impl Terrain, a: Pos, b: Pos) -> i32 {
        if !self.is_connected(terrain, a, b) {
            return a.steps_to(b);
        }
        let padded = Padded::of(terrain);
        let distances = &self.landmarks(terrain).distances;
        lower_bound(&distances[padded.index(a)], &distances[padded.index(b)]).max(a.steps_to(b))
    }

    /// Builds the tables now, instead of during the first search.
    pub fn prepare(&self, terrain: &impl Terrain) {
        self.components(terrain);
        self.landmarks(terrain);
    }

    /// Call this when a doorway has become walkable or unwalkable, as by being locked.
    pub fn doors_changed(&mut self) {
        self.components = Arc::default();
    }

    /// Call this after any other change to which tiles are walkable. It costs more than `doors_changed`.
    pub fn walls_changed(&mut self) {
        *self = Self::default();
    }

    #[inline]
    fn landmarks(&self, terrain: &impl Terrain) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::new(terrain))
    }

    #[inline]
    fn components(&self, terrain: &impl Terrain) -> &Components {
        self.components
            .get_or_init(|| Components::new(terrain, |at| terrain.is_walkable(at)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::testing::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(400))]
        #[test]
        fn a_star_matches_dijkstra_on_weighted_maps(
            map in any_map(), from in any_pos(), to in any_pos(), bias in 0..8u8,
            weights in prop::collection::vec(prop_oneof![3 => Just(0), 2 => 0..9u32, 1 => 0..=MAX_EXTRA], 256),
        ) {
            let extra = |at: Pos| weights[(at.y * SIDE + at.x) as usize];
            let steps = |at: &Pos| at.neighbours().into_iter().filter(|&n| map.is_walkable(n)).map(|n| (n, 1 + extra(n)));
            let best = pathfinding::prelude::dijkstra(&from, steps, |&at| at == to).filter(|_| map.is_walkable(from));
            let path = Pathfinder::default().search(&map, Query { from, to, extra, bias }, |_| {});
            let cost = path.as_ref().map(|path| path.iter().map(|&at| 1 + extra(at)).sum::<u32>());
            prop_assert_eq!(cost, best.map(|(_, cost)| cost));
            let mut at = from;
            for next in path.unwrap_or_default() {
                prop_assert!(at.steps_to(next) == 1 && map.is_walkable(next));
                at = next;
            }
        }
    }
}
