//! Geometry with no units in it: tiles, sight, sound, paths and regions.

mod buckets;
mod flood;
mod landmarks;
mod path;
mod pos;
mod regions;
mod shadowcast;
mod sight;
mod sound;
mod terrain;
mod tile_set;

pub(crate) use buckets::Buckets;
pub(crate) use path::Query;
pub use pos::{Dir, Facing, Pos};
pub(crate) use sight::{Cone, Spread, line};
pub(crate) use sound::{Noise, SoundField};
pub use terrain::{Cell, Grid, Tile};
pub(crate) use tile_set::TileSet;

/// For look-ups only: iterating one would let hash order into the rules.
pub(crate) type PosMap<T> = rustc_hash::FxHashMap<Pos, T>;
pub(crate) type PosSet = rustc_hash::FxHashSet<Pos>;

#[cfg(test)]
pub(crate) mod testing {
    use super::*;
    use proptest::prelude::*;

    /// A grid from rows of `#`, `.`, `+`, `=` and `"`.
    pub fn drawn(text: &str) -> Grid {
        let rows: Vec<&str> = text.split_whitespace().collect();
        let mut grid = Grid::solid(rows[0].len() as i32, rows.len() as i32);
        for (y, row) in rows.iter().enumerate() {
            for (x, glyph) in row.chars().enumerate() {
                grid.set(
                    Pos::new(x as i32, y as i32),
                    Cell::from_glyph(glyph).unwrap(),
                );
            }
        }
        grid
    }

    pub const SIDE: i32 = 16;

    pub fn any_grid() -> impl Strategy<Value = Grid> {
        let glyph = prop_oneof![12 => Just('.'), 4 => Just('#'), 1 => Just('+'), 1 => Just('=')];
        prop::collection::vec(glyph, (SIDE * SIDE) as usize).prop_map(|glyphs| {
            let rows: Vec<String> = glyphs
                .chunks(SIDE as usize)
                .map(String::from_iter)
                .collect();
            drawn(&rows.join("\n"))
        })
    }

    pub fn any_pos() -> impl Strategy<Value = Pos> {
        (0..SIDE, 0..SIDE).prop_map(|(x, y)| Pos::new(x, y))
    }

    /// Property tests run the same cases every time.
    pub fn seeded(cases: u32) -> ProptestConfig {
        let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
        ProptestConfig {
            cases,
            rng_seed,
            failure_persistence: None,
            ..ProptestConfig::default()
        }
    }
}
