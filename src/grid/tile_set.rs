//! A set of tiles that is cheap to save and to clone.

use super::{Grid, Pos};
use serde::{Deserialize, Serialize};

const WORD_BITS: usize = u64::BITS as usize;

/// A bit for each tile of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TileSet(Vec<u64>);

impl TileSet {
    pub fn contains(&self, grid: &Grid, at: Pos) -> bool {
        let Some(index) = grid.index(at) else {
            return false;
        };
        let word = self.0.get(index / WORD_BITS).copied().unwrap_or(0);
        word & (1 << (index % WORD_BITS)) != 0
    }

    #[inline]
    pub fn insert(&mut self, grid: &Grid, at: Pos) {
        let Some(index) = grid.index(at) else {
            return;
        };
        if self.0.len() <= index / WORD_BITS {
            self.0.resize(index / WORD_BITS + 1, 0);
        }
        self.0[index / WORD_BITS] |= 1 << (index % WORD_BITS);
    }

    /// In reading order.
    pub fn tiles(&self, grid: &Grid) -> Vec<Pos> {
        let count: u32 = self.0.iter().map(|word| word.count_ones()).sum();
        let mut tiles = Vec::with_capacity(count as usize);
        for (place, &word) in self.0.iter().enumerate() {
            let mut bits = word;
            while bits != 0 {
                let index = (place * WORD_BITS) as i32 + bits.trailing_zeros() as i32;
                tiles.push(Pos::new(index % grid.width(), index / grid.width()));
                // This clears the lowest bit.
                bits &= bits - 1;
            }
        }
        tiles
    }
}
