//! Vision cones, line of sight and field of view.
//!
//! Sight is symmetric: if one tile has a line to another, the other has a line back.
//!
//! ```
//! use hushfire::toolkit::sight::{Cone, Spread, Unseen};
//! use hushfire::toolkit::terrain::TextMap;
//! use hushfire::toolkit::{Facing, Pos};
//!
//! let map = TextMap::new("....#..");
//! let cone = Cone { eye: Pos::new(1, 0), facing: Facing::East, spread: Spread::Cone };
//! assert_eq!(cone.sees(&map, 8, Pos::new(3, 0)), Ok(()));
//! assert_eq!(cone.sees(&map, 8, Pos::new(0, 0)), Err(Unseen::OutsideTheCone));
//! assert_eq!(cone.sees(&map, 8, Pos::new(6, 0)), Err(Unseen::Blocked));
//! ```

mod line;
mod shadowcast;

pub use line::{has_line_of_sight, tiles_between};
pub use shadowcast::field_of_view;

use super::{Facing, Pos, Terrain};
use serde::{Deserialize, Serialize};

/// Why a tile is not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unseen {
    /// It is beyond the viewer's range.
    TooFar,
    /// The viewer is looking another way.
    OutsideTheCone,
    /// Something opaque is in the way.
    Blocked,
}

/// How wide a unit sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spread {
    /// 60°.
    Narrow,
    /// 90°.
    Cone,
    /// All the way round.
    Circle,
}

/// A vision cone.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    /// Where the viewer stands.
    pub eye: Pos,
    /// Which way the viewer looks.
    pub facing: Facing,
    /// How wide the view is.
    pub spread: Spread,
}

impl Cone {
    /// Whether a tile is in range, in the cone, and not behind anything opaque. If it is not seen, the error says why.
    pub fn sees(self, terrain: &impl Terrain, range: i32, at: Pos) -> Result<(), Unseen> {
        if !self.eye.within(at, range) {
            Err(Unseen::TooFar)
        } else if !self.contains(at) {
            Err(Unseen::OutsideTheCone)
        } else if !has_line_of_sight(terrain, self.eye, at) {
            Err(Unseen::Blocked)
        } else {
            Ok(())
        }
    }

    /// Whether a tile is within the cone's angle, however far off it is.
    #[inline]
    pub fn contains(self, at: Pos) -> bool {
        // The squared cosine of half the angle, in quarters.
        let cos_squared = match self.spread {
            Spread::Narrow => 3,
            Spread::Cone => 2,
            Spread::Circle => return true,
        };
        let ahead = self.facing.offset();
        let offset = at - self.eye;
        let dot = ahead.dot(offset);
        dot >= 0 && 4 * dot * dot >= cos_squared * ahead.dot(ahead) * offset.dot(offset)
    }

    /// The cone's tiles within `range`, and the tiles next to the eye, in reading order. Walls are ignored.
    pub fn candidates(self, range: i32) -> Vec<Pos> {
        let ahead = self.facing.offset();
        // Along an axis that the eye faces down, nothing more than a tile behind it is in view.
        let span = |way: i32| match way {
            _ if self.spread == Spread::Circle => -range..range + 1,
            1 => -1..range + 1,
            -1 => -range..2,
            _ => -range..range + 1,
        };
        let mut tiles = Vec::with_capacity((range * range) as usize);
        for y in span(ahead.y) {
            for x in span(ahead.x) {
                let at = self.eye + Pos::new(x, y);
                if self.eye.within(at, range) && (self.contains(at) || self.eye.ring(at) <= 1) {
                    tiles.push(at);
                }
            }
        }
        tiles
    }
}
