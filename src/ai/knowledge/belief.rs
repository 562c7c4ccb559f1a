//! The belief map: the tiles where a lost target could be by now. It spreads one step per tick, and tiles that guards
//! can see are cleared.

use crate::grid::{Grid, Pos};
use crate::toolkit::influence::InfluenceMap;
use serde::{Deserialize, Serialize};

/// The map stops spreading after `REACH` steps or at `MAX_TILES` tiles, so that a search ends and its cost is bounded.
const REACH: i32 = 22;
const MAX_TILES: usize = 350;
/// For this many initial steps the map spreads even over watched tiles, because the target was there a moment ago.
const HEAD_START: i32 = 2;

/// An occupancy map for one lost target.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Belief {
    /// The position and tick at which the trail starts.
    pub origin: Option<(Pos, u32)>,
    /// The likelihood of each tile. Tiles nearer the origin are more likely, and no tile is searched twice.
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

    /// The number of tiles on which the target could be.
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
