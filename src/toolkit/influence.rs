//! Influence maps. An [`InfluenceMap`] spreads from its sources round walls and fades with time. A [`Sample`] combines
//! several maps' values for one tile, so that a unit can choose where to stand.
//!
//! ```
//! use hushfire::toolkit::Pos;
//! use hushfire::toolkit::influence::{InfluenceMap, Sample};
//! use hushfire::toolkit::terrain::TextMap;
//!
//! let map = TextMap::new(".#. ...");
//! let mut danger = InfluenceMap::default();
//! danger.add_source(Pos::new(0, 0), 100);
//! while danger.spread(&map, 20, |_| true) {}
//! assert_eq!(danger.value(Pos::new(2, 0)), 20); // four steps, round the wall
//! danger.decay(15);
//! assert_eq!(danger.value(Pos::new(2, 0)), 5);
//!
//! // Keep away from danger, but do not walk far.
//! let (here, weights) = (Pos::new(0, 1), [-100, -50]);
//! let sample = |at: Pos| Sample::weighted(at, [danger.value(at), 10 * here.steps_to(at)], &weights);
//! let best = [here, Pos::new(2, 1)].map(sample).into_iter().max_by_key(|it| it.total).unwrap();
//! assert_eq!((best.at, best.shares(&weights)), (Pos::new(2, 1), [-25, -10]));
//! ```

use super::{Pos, Terrain};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// A value for each tile that an influence has reached. Its cost grows with those tiles, and not with the map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InfluenceMap {
    /// In the order in which they were reached.
    #[serde(with = "indexmap::map::serde_seq")]
    tiles: IndexMap<Pos, Influence, FxBuildHasher>,
    /// The tiles whose value has risen since the last step of spreading.
    frontier: Vec<Pos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Influence {
    value: i32,
    /// A cleared tile reads as 0. It keeps its value, so that the same influence does not flow back into it.
    is_cleared: bool,
}

impl InfluenceMap {
    /// Raises a tile to `value`, unless it has had as much already. The influence moves on with [`spread`](Self::spread).
    pub fn add_source(&mut self, at: Pos, value: i32) {
        if value > self.tiles.get(&at).map_or(0, |it| it.value) {
            self.tiles.insert(
                at,
                Influence {
                    value,
                    is_cleared: false,
                },
            );
            self.frontier.push(at);
        }
    }

    /// Spreads by one step, onto walkable tiles that pass `may_enter`, and loses `falloff` on the way. Where two
    /// influences meet, the stronger wins. Returns false once there is nowhere left to go.
    pub fn spread(
        &mut self,
        terrain: &impl Terrain,
        falloff: i32,
        may_enter: impl Fn(Pos) -> bool,
    ) -> bool {
        let frontier = std::mem::take(&mut self.frontier);
        let sources: Vec<(Pos, i32)> = frontier
            .iter()
            .filter_map(|at| Some((*at, self.tiles.get(at)?.value)))
            .collect();
        for (at, value) in sources {
            let value = value - falloff.max(0);
            for next in at.neighbours() {
                let is_weaker = self.tiles.get(&next).is_none_or(|it| it.value < value);
                if is_weaker && terrain.is_walkable(next) && may_enter(next) {
                    self.add_source(next, value);
                }
            }
        }
        !self.frontier.is_empty()
    }

    /// Lowers every tile by `amount`, and forgets those that reach 0.
    pub fn decay(&mut self, amount: i32) {
        self.tiles.retain(|_, it| {
            it.value -= amount;
            it.value > 0
        });
    }

    /// Makes tiles read as 0 until a stronger influence reaches them, as when a guard has looked there.
    pub fn clear_where(&mut self, test: impl Fn(Pos) -> bool) {
        for (&at, it) in &mut self.tiles {
            it.is_cleared = it.is_cleared || test(at);
        }
    }

    /// The influence on a tile, or 0.
    pub fn value(&self, at: Pos) -> i32 {
        self.tiles
            .get(&at)
            .filter(|it| !it.is_cleared)
            .map_or(0, |it| it.value)
    }

    /// Each tile that has any influence, with its value, in the order in which they were reached.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, i32)> {
        let uncleared = self.tiles.iter().filter(|(_, it)| !it.is_cleared);
        uncleared.map(|(&at, it)| (at, it.value))
    }
}

/// One tile, with its value on each of `N` maps.
#[derive(Clone, Copy, Debug)]
pub struct Sample<const N: usize> {
    /// The tile.
    pub at: Pos,
    /// Its value on each map. Scale them alike, such as from 0 to 100.
    pub values: [i32; N],
    /// The weighted sum of the values.
    pub total: i32,
}

impl<const N: usize> Sample<N> {
    /// Scores a tile. The weights are percentages, and are negative for what is to be avoided.
    pub fn weighted(at: Pos, values: [i32; N], weights: &[i32; N]) -> Self {
        let mut sum = 0;
        for (value, weight) in values.iter().zip(weights) {
            sum += value * weight;
        }
        Self {
            at,
            values,
            total: sum / 100,
        }
    }

    /// What each map adds to the total, each rounded toward 0.
    pub fn shares(&self, weights: &[i32; N]) -> [i32; N] {
        std::array::from_fn(|map| self.values[map] * weights[map] / 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::pathfinding::flood;
    use crate::toolkit::terrain::{TextMap, positions};
    use crate::toolkit::testing::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(100))]
        #[test]
        fn each_tile_gets_the_strongest_source_less_its_walking_distance(
            map in any_map(), sources in prop::collection::vec((any_pos(), 1..60), 1..4),
        ) {
            let mut influence = InfluenceMap::default();
            for &(at, value) in &sources {
                influence.add_source(at, value);
            }
            while influence.spread(&map, 3, |_| true) {}
            let reach = |&(source, value): &(Pos, i32)| {
                flood(&map, source, 20, |_| true).into_iter().map(move |(at, steps)| (at, value - 3 * steps))
            };
            let reached: Vec<(Pos, i32)> = sources.iter().flat_map(reach).collect();
            for at in positions(&map) {
                let strongest = reached.iter().filter(|it| it.0 == at).map(|it| it.1).max();
                prop_assert_eq!(influence.value(at), strongest.unwrap_or(0).max(0));
            }
        }
    }

    #[test]
    fn a_cleared_tile_fills_again_only_from_a_stronger_source() {
        let (map, start) = (TextMap::new("..."), Pos::new(0, 0));
        let mut influence = InfluenceMap::default();
        influence.add_source(start, 10);
        influence.clear_where(|at| at == start);
        while influence.spread(&map, 1, |_| true) {}
        assert_eq!(influence.iter().map(|it| it.1).collect::<Vec<_>>(), [9, 8]);
        influence.add_source(Pos::new(1, 0), 20);
        influence.spread(&map, 1, |_| true);
        assert_eq!(influence.value(start), 19);
    }
}
