//! How far a noise carries: its loudness, less the distance it travels.

use super::{Grid, Pos, Tile};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use std::sync::OnceLock;

/// The loudness lost on entering a tile.
fn muffling(tile: Tile) -> i32 {
    match tile {
        Tile::Wall => 7,
        Tile::Door | Tile::WedgedDoor | Tile::LockedDoor | Tile::Vent => 4,
        Tile::Window => 3,
        _ => 1,
    }
}

/// What is left of one noise on each tile of a window round its source.
pub(crate) struct SoundField {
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
struct Ears<'a> {
    grid: &'a Grid,
    window: Window,
}

impl BaseMap for Ears<'_> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let mut exits = SmallVec::new();
        for at in self.window.pos(index).neighbours() {
            if let Some(next) = self.window.index(at) {
                // Whole numbers are exact in a float, so the result is the same on every machine.
                exits.push((next, muffling(self.grid.tile(at)) as f32));
            }
        }
        exits
    }
}

impl SoundField {
    pub fn new(grid: &Grid, source: Pos, loudness: i32) -> Self {
        let window = Window { source, loudness };
        let centre = (loudness * window.side() + loudness) as usize;
        let depth = (loudness + 1) as f32;
        let mut travelled = DijkstraMap::new(
            window.side(),
            window.side(),
            &[centre],
            &Ears { grid, window },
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

    pub fn tiles(&self) -> impl Iterator<Item = (Pos, i32)> {
        self.window
            .source
            .square(self.window.loudness)
            .filter_map(|at| Some((at, self.level(at)?)))
    }
}

/// A noise whose field is only worked out if a listener is round a corner from it.
pub(crate) struct Noise {
    pub at: Pos,
    pub loudness: i32,
    field: OnceLock<SoundField>,
}

impl Noise {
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

    pub fn level(&self, grid: &Grid, ear: Pos) -> Option<i32> {
        match self.at_best(ear) {
            ..0 => None,
            level if grid.carries_freely(self.at, ear) => Some(level),
            _ => self
                .field
                .get_or_init(|| SoundField::new(grid, self.at, self.loudness))
                .level(ear),
        }
    }
}

impl Grid {
    /// Whether sound has an unmuffled L-shaped way between two tiles, and so needs no field to measure.
    fn carries_freely(&self, from: Pos, to: Pos) -> bool {
        let run = |a: Pos, b: Pos| {
            let step = Pos::new((b.x - a.x).signum(), (b.y - a.y).signum());
            (1..=a.steps_to(b)).all(|n| muffling(self.tile(a + step * n)) == 1)
        };
        [Pos::new(to.x, from.y), Pos::new(from.x, to.y)]
            .into_iter()
            .any(|bend| run(from, bend) && run(bend, to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::*;
    use proptest::prelude::*;

    #[test]
    fn a_shut_door_muffles_and_a_wall_muffles_more() {
        let level = |row| SoundField::new(&drawn(row), Pos::new(0, 0), 12).level(Pos::new(4, 0));
        assert_eq!(
            [
                level("....."),
                level("..+.."),
                level("..#.."),
                level(".##..")
            ],
            [Some(8), Some(5), Some(2), None]
        );
    }

    proptest! {
        #![proptest_config(seeded(100))]
        #[test]
        fn the_shortcut_agrees_with_the_field(grid in any_grid(), source in any_pos()) {
            let field = SoundField::new(&grid, source, 9);
            for at in grid.positions().filter(|&at| source.steps_to(at) <= 9 && grid.carries_freely(source, at)) {
                prop_assert_eq!(field.level(at), Some(9 - source.steps_to(at)));
            }
        }
    }
}
