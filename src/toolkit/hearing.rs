//! How far a noise carries. It loses each tile's [muffling](Terrain::muffling) along the quietest way to the listener.
//!
//! ```
//! use hushfire::toolkit::Pos;
//! use hushfire::toolkit::hearing::Noise;
//! use hushfire::toolkit::terrain::TextMap;
//!
//! let map = TextMap::new("..+..#..");
//! let shot = Noise::new(Pos::new(0, 0), 12);
//! assert_eq!(shot.level(&map, Pos::new(1, 0)), Some(11));
//! assert_eq!(shot.level(&map, Pos::new(4, 0)), Some(5)); // through a door
//! assert_eq!(shot.level(&map, Pos::new(7, 0)), None); // and a wall
//! ```

use super::{Pos, Terrain};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use std::sync::OnceLock;

/// What is left of one noise on each tile of a window round its source.
pub struct SoundField {
    window: Window,
    travelled: Vec<f32>,
}

/// The square of tiles round a source that its noise could reach.
#[derive(Clone, Copy)]
struct Window {
    source: Pos,
    loudness: i32,
}

impl Window {
    fn side(self) -> i32 {
        2 * self.loudness + 1
    }

    fn index(self, at: Pos) -> Option<usize> {
        let Pos { x, y } = at - self.source + Pos::new(self.loudness, self.loudness);
        (self.source.steps_to(at) <= self.loudness).then(|| (y * self.side() + x) as usize)
    }

    fn pos(self, index: usize) -> Pos {
        self.source
            + Pos::new(
                index as i32 % self.side() - self.loudness,
                index as i32 / self.side() - self.loudness,
            )
    }
}

/// A window on a grid, as bracket-pathfinding's Dijkstra map needs it.
struct WindowMap<'a, T> {
    terrain: &'a T,
    window: Window,
}

impl<T: Terrain> BaseMap for WindowMap<'_, T> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let mut exits = SmallVec::new();
        for at in self.window.pos(index).neighbours() {
            if let Some(next) = self.window.index(at) {
                // Whole numbers are exact in a float, so the result is the same on every machine.
                exits.push((next, self.terrain.muffling(at) as f32));
            }
        }
        exits
    }
}

impl SoundField {
    /// Works out the whole field. The work grows with the square of `loudness`.
    pub fn new(terrain: &impl Terrain, source: Pos, loudness: i32) -> Self {
        let loudness = loudness.max(0);
        let window = Window { source, loudness };
        let centre = (loudness * window.side() + loudness) as usize;
        let depth = (loudness + 1) as f32;
        // Its documentation warns against uneven costs. This version revisits a tile when it finds a cheaper way there,
        // so it is right anyway, and a test compares it with a true Dijkstra search.
        let mut travelled = DijkstraMap::new(
            window.side(),
            window.side(),
            &[centre],
            &WindowMap { terrain, window },
            depth,
        )
        .map;
        // DijkstraMap leaves its source at the cost of a round trip.
        travelled[centre] = 0.0;
        Self { window, travelled }
    }

    /// The loudness left at a tile: 0 at the very edge of hearing, `None` beyond it.
    pub fn level(&self, at: Pos) -> Option<i32> {
        let left = self.window.loudness - self.travelled[self.window.index(at)?] as i32;
        (left >= 0).then_some(left)
    }

    /// Each tile on which the noise can be heard, with its loudness there.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, i32)> {
        self.window
            .source
            .square(self.window.loudness)
            .filter_map(|at| Some((at, self.level(at)?)))
    }
}

/// One noise. Its field is worked out once, and only if a listener is round a corner, so use it with one map.
pub struct Noise {
    /// Where it was made.
    pub at: Pos,
    /// How many tiles of open floor it carries across.
    pub loudness: i32,
    field: OnceLock<SoundField>,
}

impl Noise {
    /// A noise of some loudness on a tile.
    pub fn new(at: Pos, loudness: i32) -> Self {
        Self {
            at,
            loudness,
            field: OnceLock::new(),
        }
    }

    /// The level that it would have with nothing in the way.
    pub fn at_best(&self, ear: Pos) -> i32 {
        self.loudness - self.at.steps_to(ear)
    }

    /// The loudness left at a listener, or `None` if it is not heard there.
    pub fn level(&self, terrain: &impl Terrain, ear: Pos) -> Option<i32> {
        match self.at_best(ear) {
            ..0 => None,
            level if carries_freely(terrain, self.at, ear) => Some(level),
            _ => self
                .field
                .get_or_init(|| SoundField::new(terrain, self.at, self.loudness))
                .level(ear),
        }
    }
}

/// Whether sound has an unmuffled L-shaped way between two tiles, and so needs no field to measure.
fn carries_freely(terrain: &impl Terrain, from: Pos, to: Pos) -> bool {
    let run = |a: Pos, b: Pos| {
        let step = Pos::new((b.x - a.x).signum(), (b.y - a.y).signum());
        (1..=a.steps_to(b)).all(|n| terrain.muffling(a + step * n) == 1)
    };
    [Pos::new(to.x, from.y), Pos::new(from.x, to.y)]
        .into_iter()
        .any(|bend| run(from, bend) && run(bend, to))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::terrain::positions;
    use crate::toolkit::testing::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(100))]
        #[test]
        fn the_field_and_the_shortcut_agree_with_dijkstra(map in any_map(), source in any_pos()) {
            const LOUDNESS: i32 = 14;
            let steps = |at: &Pos| at.neighbours().into_iter().filter(|it| source.steps_to(*it) <= LOUDNESS).map(|it| (it, map.muffling(it)));
            let costs = pathfinding::prelude::dijkstra_all(&source, steps);
            let (field, noise) = (SoundField::new(&map, source, LOUDNESS), Noise::new(source, LOUDNESS));
            for at in positions(&map).filter(|&at| at != source) {
                let expected = costs.get(&at).map(|&(_, cost)| LOUDNESS - cost).filter(|&left| left >= 0);
                prop_assert_eq!((field.level(at), noise.level(&map, at)), (expected, expected));
            }
        }
    }
}
