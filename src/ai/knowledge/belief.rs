//! The belief map: where a lost target could be by now. It spreads a step each tick, and is cleared where guards look.

use crate::grid::{Grid, Pos};
use crate::toolkit::influence::InfluenceMap;
use serde::{Deserialize, Serialize};

/// It spreads no farther than this, or past this many tiles, so that a search ends and its cost is bounded.
const REACH: i32 = 22;
const MAX_TILES: usize = 350;
/// The first steps from the start spread even over watched ground: he was only just there.
const HEAD_START: i32 = 2;

/// An occupancy map for one lost target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Belief {
    /// Where and when the trail starts.
    pub origin: Option<(Pos, u32)>,
    /// How likely each tile is. Nearer the origin is likelier, and nowhere is searched twice.
    pub likelihood: InfluenceMap,
    steps: i32,
}

impl Belief {
    pub fn starting_at(at: Pos, tick: u32) -> Self {
        let mut likelihood = InfluenceMap::default();
        likelihood.add_source(at, 2 * REACH);
        Self {
            origin: Some((at, tick)),
            likelihood,
            steps: 0,
        }
    }

    /// On how many tiles he could be.
    pub fn tile_count(&self) -> usize {
        self.likelihood.iter().count()
    }

    pub fn advance(&mut self, chart: &Grid, watched: impl Fn(Pos) -> bool) {
        if self.steps < REACH && self.tile_count() < MAX_TILES {
            self.steps += 1;
            let has_a_head_start = self.steps <= HEAD_START;
            self.likelihood
                .spread(chart, 1, |at| has_a_head_start || !watched(at));
        }
        self.likelihood.clear_where(watched);
    }
}
