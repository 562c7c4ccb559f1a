//! The tile map, which implements the toolkit's `Terrain` trait. It holds no units.

mod buckets;
mod paths;
mod sight;
mod terrain;
mod tile;
mod tile_set;

pub use crate::toolkit::{Dir, Facing, Pos};
pub(crate) use buckets::Buckets;
pub(crate) use sight::line;
pub use terrain::Grid;
pub use tile::{Cell, Tile};
pub(crate) use tile_set::TileSet;

/// Use this for look-ups only. Iterating over it would make the game depend on hash order.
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

    pub use crate::toolkit::testing::{SIDE, any_pos, seeded};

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
}
