//! The belief map: where a lost target could be by now. It spreads a step each tick, and is cleared where guards look.

use crate::grid::{Grid, Pos, TileSet};
use serde::{Deserialize, Serialize};

/// It spreads no farther than this, or past this many tiles, so that a search ends and its cost is bounded.
const REACH: i32 = 22;
const MOST_TILES: usize = 350;
/// The first steps from the start spread even over watched ground: he was only just there.
const HEAD_START: i32 = 2;

/// An occupancy map for one lost target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Belief {
    /// Where and when the trail starts.
    pub origin: Option<(Pos, u32)>,
    /// Each tile he could be on, with its steps from the origin.
    pub tiles: Vec<(Pos, i32)>,
    frontier: Vec<Pos>,
    steps: i32,
    /// Everywhere it has spread, cleared or not. It never spreads back, so nowhere is searched twice.
    reached: TileSet,
}

impl Belief {
    pub fn starting_at(chart: &Grid, at: Pos, tick: u32) -> Self {
        let mut belief = Self {
            origin: Some((at, tick)),
            tiles: vec![(at, 0)],
            frontier: vec![at],
            ..Self::default()
        };
        belief.reached.insert(chart, at);
        belief
    }

    pub fn advance(&mut self, chart: &Grid, watched: impl Fn(Pos) -> bool) {
        if self.steps < REACH && self.tiles.len() < MOST_TILES {
            self.steps += 1;
            for next in std::mem::take(&mut self.frontier)
                .into_iter()
                .flat_map(Pos::neighbours)
            {
                let open = chart.walkable(next) && !self.reached.contains(chart, next);
                if open && (self.steps <= HEAD_START || !watched(next)) {
                    self.reached.insert(chart, next);
                    self.frontier.push(next);
                    self.tiles.push((next, self.steps));
                }
            }
        }
        self.tiles.retain(|&(at, _)| !watched(at));
    }

    /// How likely a tile is, against the others: nearer the origin is likelier.
    pub fn weight(steps: i32) -> i32 {
        2 * REACH - steps
    }
}
