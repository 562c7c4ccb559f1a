//! Straight lines between tiles.

use crate::toolkit::{Pos, Terrain};

/// A line as Bresenham's algorithm walks it: `long` steps along its major axis, `short` of which
/// also step along the minor one.
struct Slope {
    long: i32,
    short: i32,
    major: Pos,
    minor: Pos,
}

impl Slope {
    #[inline]
    fn new(offset: Pos) -> Self {
        let across = Pos::new(offset.x.signum(), 0);
        let down = Pos::new(0, offset.y.signum());
        let width = offset.x.abs();
        let height = offset.y.abs();
        if width >= height {
            Self {
                long: width,
                short: height,
                major: across,
                minor: down,
            }
        } else {
            Self {
                long: height,
                short: width,
                major: down,
                minor: across,
            }
        }
    }
}

/// The tiles strictly between two others. Where the line runs exactly between two tiles, `lean` picks one.
pub fn tiles_between(from: Pos, to: Pos, lean: bool) -> impl Iterator<Item = Pos> {
    let Slope {
        long,
        short,
        major,
        minor,
    } = Slope::new(to - from);
    let mut at = from;
    let mut error = if lean { long } else { long - 1 };
    (1..long).map(move |_| {
        error += 2 * short;
        at = at + major;
        if error >= 2 * long {
            error -= 2 * long;
            at = at + minor;
        }
        at
    })
}

/// Whether nothing opaque lies between two tiles. It agrees with [`field_of_view`](super::field_of_view).
#[inline]
pub fn has_line_of_sight(terrain: &impl Terrain, from: Pos, to: Pos) -> bool {
    if !terrain.contains(from) || !terrain.contains(to) {
        return from.ring(to) <= 1;
    }
    let Slope {
        long,
        short,
        major,
        minor,
    } = Slope::new(to - from);
    // This walks both leans of `tiles_between` at once. They differ only where the error is exactly 0.
    let index_of = |at: Pos| at.y * terrain.width() + at.x;
    let (major, minor) = (index_of(major), index_of(minor));
    let mut index = index_of(from);
    let mut error = long;
    let (mut one_clear, mut other_clear) = (true, true);
    for _ in 1..long {
        error += 2 * short;
        // When the line turns is hard to predict, so this is written with no branch.
        let turns = i32::from(error >= 2 * long);
        error -= turns * 2 * long;
        index += major + minor * turns;
        one_clear &= !terrain.is_opaque_by_index(index as usize);
        other_clear &=
            !terrain.is_opaque_by_index((index - minor * i32::from(error == 0)) as usize);
        if !one_clear && !other_clear {
            return false;
        }
    }
    true
}
