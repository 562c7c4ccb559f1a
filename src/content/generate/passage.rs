//! Turns two neighbouring lots into a long, narrow passage with a closet in each lot.

use super::building::Furnished;
use super::canvas::Canvas;
use super::rect::Rect;
use crate::grid::{Cell, Dir, Pos, Tile};
use crate::protocol::{Room, Zone};
use crate::rules::Random;

const WIDTH: i32 = 2;
const CLOSET_NAMES: [&str; 2] = ["broom closet", "linen closet"];

pub(super) struct Passage {
    floor: Rect,
    closets: [Rect; 2],
    /// The direction from the closets to the passage.
    outward: Dir,
}

/// The strip of `area` along one side that is `depth` tiles deep.
fn strip(area: Rect, side: Dir, depth: i32) -> Rect {
    match side {
        Dir::North => Rect {
            bottom: area.top + depth - 1,
            ..area
        },
        Dir::South => Rect {
            top: area.bottom - depth + 1,
            ..area
        },
        Dir::West => Rect {
            right: area.left + depth - 1,
            ..area
        },
        Dir::East => Rect {
            left: area.right - depth + 1,
            ..area
        },
    }
}

impl Passage {
    /// `first` is above `second`, or to its left.
    pub fn between(first: Rect, second: Rect, random: &mut Random) -> Self {
        let whole = Rect::new(first.left, first.top, second.right, second.bottom);
        let (mut sides, breadth) = if first.top == second.top {
            ([Dir::North, Dir::South], whole.height())
        } else {
            ([Dir::West, Dir::East], whole.width())
        };
        random.shuffle(&mut sides);
        Self {
            floor: strip(whole, sides[0], WIDTH),
            closets: [first, second].map(|lot| strip(lot, sides[1], breadth - WIDTH - 1)),
            outward: sides[0],
        }
    }

    /// Returns the place for the passage's lamp.
    pub fn draw(&self, canvas: &mut Canvas, random: &mut Random) -> Option<Pos> {
        canvas.fill(self.floor, Cell::new(Tile::Floor, false));
        for closet in self.closets {
            canvas.fill(closet, Cell::new(Tile::Floor, false));
            canvas
                .grid
                .set_tile(closet.corners()[random.index(4)], Tile::HidingPlace);
            canvas.pierce(closet, self.outward, Tile::Door, random)?;
        }
        Some(strip(self.floor, self.outward, 1).centre())
    }

    pub fn rooms(&self) -> impl Iterator<Item = Room> {
        let closets = CLOSET_NAMES.into_iter().zip(self.closets);
        closets
            .chain([("passage", self.floor)])
            .map(|(name, area)| {
                let [from, _, to, _] = area.corners();
                Room {
                    name: name.into(),
                    zone: Zone::Staff,
                    from,
                    to,
                }
            })
    }

    /// A patrol of one lot walks its part of the passage.
    pub fn furnished(&self, area: Rect) -> Furnished {
        let ends: Vec<Pos> = self
            .floor
            .corners()
            .into_iter()
            .filter(|&at| area.contains(at))
            .collect();
        let middle = self
            .floor
            .tiles()
            .filter(|&at| area.contains(at))
            .min_by_key(|at| at.distance_squared(self.floor.centre()));
        Furnished {
            area,
            zone: Zone::Staff,
            patrol: ends.iter().copied().take(1).chain(middle).collect(),
            camera_places: ends,
            posts: Vec::new(),
        }
    }
}
