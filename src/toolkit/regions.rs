//! Regions: rooms, as doors divide them, with large ones cut into pieces that one look can take in.
//!
//! ```
//! use hushfire::toolkit::Pos;
//! use hushfire::toolkit::regions::Regions;
//! use hushfire::toolkit::terrain::TextMap;
//!
//! let regions = Regions::new(&TextMap::new("...+.. ...#.."));
//! assert_eq!(regions.all.len(), 2);
//! assert_eq!(regions.near(Pos::new(5, 1)).unwrap().doors, [Pos::new(3, 0)]);
//! ```

use super::pathfinding::flood;
use super::terrain::positions;
use super::{Pos, Terrain};

/// A room, or a piece of a large one.
#[derive(Debug)]
pub struct Region {
    /// The floor tile nearest the middle.
    pub centre: Pos,
    /// How many tiles it has.
    pub size: i32,
    /// The doorways that open onto it.
    pub doors: Vec<Pos>,
}

/// Every region of a map, and which one each floor tile is in.
#[derive(Debug)]
pub struct Regions {
    width: i32,
    of_tile: Vec<u32>,
    /// In reading order of their first tiles.
    pub all: Vec<Region>,
}

const NONE: u32 = u32::MAX;
/// A region is at most this many tiles across.
const SPAN: i32 = 9;

fn is_floor(terrain: &impl Terrain, at: Pos) -> bool {
    terrain.is_walkable(at) && !terrain.is_doorway(at)
}

impl Regions {
    /// Divides a map. Do it again after its walls have changed.
    pub fn new(terrain: &impl Terrain) -> Self {
        let mut regions = Self {
            width: terrain.width(),
            of_tile: vec![NONE; (terrain.width() * terrain.height()) as usize],
            all: Vec::new(),
        };
        for seed in positions(terrain) {
            if is_floor(terrain, seed) && regions.at(seed).is_none() {
                regions.grow(terrain, seed);
            }
        }
        regions
    }

    fn grow(&mut self, terrain: &impl Terrain, seed: Pos) {
        let unclaimed = |at: Pos| is_floor(terrain, at) && self.at(at).is_none();
        let in_span = |at: Pos| (at.x - seed.x).abs() < SPAN && at.y - seed.y < SPAN;
        let flood = flood(terrain, seed, 2 * SPAN, |at| unclaimed(at) && in_span(at));
        let tiles = || flood.iter().map(|&(at, _)| at);
        for at in tiles() {
            self.of_tile[(at.y * self.width + at.x) as usize] = self.all.len() as u32;
        }
        let middle = Pos::mean(tiles()).unwrap_or(seed);
        let centre = tiles()
            .min_by_key(|at| at.distance_squared(middle))
            .unwrap_or(seed);
        let doors = tiles()
            .flat_map(Pos::neighbours)
            .filter(|&at| terrain.is_doorway(at))
            .collect();
        self.all.push(Region {
            centre,
            size: flood.len() as i32,
            doors,
        });
    }

    /// The index in `all` of the region that a floor tile belongs to.
    pub fn at(&self, at: Pos) -> Option<usize> {
        if !(0..self.width).contains(&at.x) {
            return None;
        }
        let index = usize::try_from(at.y * self.width + at.x).ok()?;
        match *self.of_tile.get(index)? {
            NONE => None,
            id => Some(id as usize),
        }
    }

    /// The region at a tile, or beside it when the tile is a doorway.
    pub fn near(&self, at: Pos) -> Option<&Region> {
        std::iter::once(at)
            .chain(at.neighbours())
            .find_map(|at| self.at(at))
            .map(|id| &self.all[id])
    }
}
