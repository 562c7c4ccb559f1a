//! Influence maps: several scores a tile, and a choice by their weighted sum.

use crate::grid::Pos;

/// One tile of a window, with its value on each of `N` maps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample<const N: usize> {
    pub at: Pos,
    /// Each is scaled so that 100 is "fully so".
    pub values: [i32; N],
    pub total: i32,
}

impl<const N: usize> Sample<N> {
    /// The weights are percentages.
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

    /// What each map adds to the total, before the fractions are gathered up.
    pub fn shares(&self, weights: &[i32; N]) -> [i32; N] {
        std::array::from_fn(|map| self.values[map] * weights[map] / 100)
    }
}
