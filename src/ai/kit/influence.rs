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

/// Samples `maps` over the tiles of a window. A map with no weight is not computed, unless `all` asks for it.
pub(crate) fn sample<const N: usize, T: Copy>(
    window: impl IntoIterator<Item = (Pos, T)>,
    weights: &[i32; N],
    all: bool,
    mut maps: impl FnMut(Pos, T, &[bool; N]) -> [i32; N],
) -> impl Iterator<Item = Sample<N>> {
    let wanted = weights.map(|weight| all || weight != 0);
    window.into_iter().map(move |(at, detail)| {
        let values = maps(at, detail, &wanted);
        Sample {
            at,
            values,
            total: values
                .iter()
                .zip(weights)
                .map(|(value, weight)| value * weight)
                .sum::<i32>()
                / 100,
        }
    })
}
