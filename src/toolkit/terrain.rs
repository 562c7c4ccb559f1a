//! What the toolkit needs to know about your map.
//!
//! ```
//! use hushfire::toolkit::{Pos, Terrain, sight};
//!
//! /// An open field with one pillar.
//! struct Field;
//!
//! impl Terrain for Field {
//!     fn width(&self) -> i32 { 9 }
//!     fn height(&self) -> i32 { 9 }
//!     fn is_walkable(&self, at: Pos) -> bool { self.contains(at) && at != Pos::new(4, 4) }
//!     fn is_opaque(&self, at: Pos) -> bool { !self.is_walkable(at) }
//! }
//!
//! assert!(!sight::has_line_of_sight(&Field, Pos::new(0, 4), Pos::new(8, 4)));
//! ```

use super::Pos;

/// A rectangle of square tiles, at most 32,767 on a side. Each method may be asked about a tile that is off the map,
/// and should answer as for a wall.
pub trait Terrain {
    /// The number of columns.
    fn width(&self) -> i32;

    /// The number of rows.
    fn height(&self) -> i32;

    /// Whether a unit can step onto a tile. A door that opens as one walks into it is walkable.
    fn is_walkable(&self, at: Pos) -> bool;

    /// Whether a tile blocks sight.
    fn is_opaque(&self, at: Pos) -> bool;

    /// As `is_opaque`, for the tile of the map that has this index in reading order. A map that is stored as one array
    /// can override it to speed up lines of sight.
    fn is_opaque_by_index(&self, index: usize) -> bool {
        let (index, width) = (index as i32, self.width());
        self.is_opaque(Pos::new(index % width, index / width))
    }

    /// Whether a tile is a doorway, be it open, shut or locked. Doorways divide a map into regions.
    fn is_doorway(&self, _at: Pos) -> bool {
        false
    }

    /// The loudness that a noise loses as it enters a tile. It is at least 1.
    fn muffling(&self, at: Pos) -> i32 {
        if self.is_opaque(at) { 7 } else { 1 }
    }

    /// Whether a tile is on the map.
    fn contains(&self, at: Pos) -> bool {
        (0..self.width()).contains(&at.x) && (0..self.height()).contains(&at.y)
    }
}

/// Every tile of a map, in reading order.
pub fn positions<T: Terrain>(terrain: &T) -> impl Iterator<Item = Pos> + use<T> {
    let width = terrain.width();
    (0..terrain.height()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
}

/// A map drawn as text, for tests and prototypes. `#` is a wall, `+` is a shut door, and anything else is floor.
#[derive(Clone, Debug)]
pub struct TextMap {
    rows: Vec<Vec<char>>,
}

impl TextMap {
    /// Rows are separated by spaces or line breaks.
    pub fn new(text: &str) -> Self {
        Self {
            rows: text
                .split_whitespace()
                .map(|row| row.chars().collect())
                .collect(),
        }
    }

    fn glyph(&self, at: Pos) -> char {
        let drawn = || {
            self.rows
                .get(usize::try_from(at.y).ok()?)?
                .get(usize::try_from(at.x).ok()?)
        };
        drawn().copied().unwrap_or('#')
    }
}

impl Terrain for TextMap {
    fn width(&self) -> i32 {
        self.rows.iter().map(Vec::len).max().unwrap_or(0) as i32
    }

    fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    fn is_walkable(&self, at: Pos) -> bool {
        self.glyph(at) != '#'
    }

    fn is_opaque(&self, at: Pos) -> bool {
        matches!(self.glyph(at), '#' | '+')
    }

    fn is_doorway(&self, at: Pos) -> bool {
        self.glyph(at) == '+'
    }

    fn muffling(&self, at: Pos) -> i32 {
        match self.glyph(at) {
            '#' => 7,
            '+' => 4,
            _ => 1,
        }
    }
}
