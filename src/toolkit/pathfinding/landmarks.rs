//! What A* prepares once for each map: connected components, and landmarks for the ALT heuristic.

use crate::toolkit::terrain::positions;
use crate::toolkit::{Pos, Terrain};

/// Indexes the grid with a border of wall added, so that a search needs no bounds tests.
#[derive(Clone, Copy, Debug)]
pub(super) struct Padded {
    pub stride: i32,
    pub len: usize,
}

impl Padded {
    #[inline]
    pub fn of(terrain: &impl Terrain) -> Self {
        Self {
            stride: terrain.width() + 2,
            len: ((terrain.width() + 2) * (terrain.height() + 2)) as usize,
        }
    }

    pub fn index(self, at: Pos) -> usize {
        ((at.y + 1) * self.stride + at.x + 1) as usize
    }

    fn around(self, index: usize) -> [usize; 4] {
        [
            index - self.stride as usize,
            index + 1,
            index + self.stride as usize,
            index - 1,
        ]
    }
}

/// Two tiles share a label exactly when a path joins them. Label 0 is blocked.
#[derive(Debug)]
pub(super) struct Components {
    pub labels: Vec<u32>,
    /// The same as a bit a tile, which a search can keep in the fastest cache.
    open: Vec<u64>,
    /// A tile of the largest component.
    largest: Option<usize>,
}

impl Components {
    pub fn new(terrain: &impl Terrain, open: impl Fn(Pos) -> bool) -> Self {
        const UNLABELLED: u32 = u32::MAX;
        let padded = Padded::of(terrain);
        let mut labels = vec![0; padded.len];
        for at in positions(terrain).filter(|&at| open(at)) {
            labels[padded.index(at)] = UNLABELLED;
        }
        let mut label = 0;
        let mut largest = None;
        let mut stack = Vec::new();
        for seed in 0..padded.len {
            if labels[seed] != UNLABELLED {
                continue;
            }
            label += 1;
            labels[seed] = label;
            stack.push(seed);
            let mut size = 0;
            while let Some(index) = stack.pop() {
                size += 1;
                for next in padded.around(index) {
                    if labels[next] == UNLABELLED {
                        labels[next] = label;
                        stack.push(next);
                    }
                }
            }
            largest = largest.max(Some((size, seed)));
        }
        let mut open = vec![0; padded.len.div_ceil(64)];
        for (index, &label) in labels.iter().enumerate() {
            if label != 0 {
                open[index / 64] |= 1 << (index % 64);
            }
        }
        Self {
            labels,
            open,
            largest: largest.map(|(_, seed)| seed),
        }
    }

    pub fn is_open(&self, index: usize) -> bool {
        self.open[index / 64] >> (index % 64) & 1 == 1
    }
}

/// Sixteen 16-bit distances fill two vector registers, so all are compared at once.
const COUNT: usize = 16;

/// One tile's distance to each landmark. Aligned, so that one tile's never straddle two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Distances([i16; COUNT]);

/// Every tile's walking distance to a few far-flung tiles. By the triangle inequality, two tiles are at least as far
/// apart as their distances to any landmark differ: a bound that, unlike Manhattan distance, knows about walls.
///
/// Every doorway counts as open. That keeps the bound true, and spares a rebuild when a door is locked.
#[derive(Debug)]
pub(super) struct Landmarks {
    pub distances: Vec<Distances>,
}

impl Landmarks {
    pub fn new(terrain: &impl Terrain) -> Self {
        let padded = Padded::of(terrain);
        let components = Components::new(terrain, |at| {
            terrain.is_walkable(at) || terrain.is_doorway(at)
        });
        let mut distances = vec![Distances([0; COUNT]); padded.len];
        let Some(seed) = components.largest else {
            return Self { distances };
        };
        let mut nearest = vec![u32::MAX; padded.len];
        let mut landmark = breadth_first(padded, &components.labels, seed)
            .last()
            .map_or(seed, |&(index, _)| index);
        for slot in 0..COUNT {
            // Each next landmark is the tile farthest from all before it.
            let mut farthest = (0, landmark);
            for (index, steps) in breadth_first(padded, &components.labels, landmark) {
                distances[index].0[slot] = i16::try_from(steps).unwrap_or(i16::MAX);
                nearest[index] = nearest[index].min(steps);
                farthest = farthest.max((nearest[index], index));
            }
            landmark = farthest.1;
        }
        Self { distances }
    }
}

/// The largest difference between two tiles' distances to any one landmark.
#[inline]
pub(super) fn lower_bound(a: &Distances, b: &Distances) -> i32 {
    let mut largest = 0;
    for (a, b) in a.0.iter().zip(&b.0) {
        // If written with `abs`, this would be compiled to vector instructions only at the highest optimisation level.
        largest = largest.max(a.max(b) - a.min(b));
    }
    i32::from(largest)
}

fn breadth_first(padded: Padded, labels: &[u32], start: usize) -> Vec<(usize, u32)> {
    let mut waiting: Vec<bool> = labels.iter().map(|&label| label != 0).collect();
    waiting[start] = false;
    let mut reached = vec![(start, 0)];
    let mut cursor = 0;
    while let Some(&(index, steps)) = reached.get(cursor) {
        cursor += 1;
        for next in padded.around(index) {
            if std::mem::take(&mut waiting[next]) {
                reached.push((next, steps + 1));
            }
        }
    }
    reached
}
