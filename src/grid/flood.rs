//! Breadth-first floods: what can be walked to nearby, nearest first.

use super::{Grid, Pos};

/// The tiles of a map, and of the border round it, that a flood could reach.
struct Window {
    corner: Pos,
    width: i32,
    height: i32,
}

impl Window {
    fn new(grid: &Grid, centre: Pos, radius: i32) -> Self {
        let side = 2 * radius + 1;
        Self {
            corner: Pos::new((centre.x - radius).max(-1), (centre.y - radius).max(-1)),
            width: side.min(grid.width() + 2),
            height: side.min(grid.height() + 2),
        }
    }

    fn index(&self, at: Pos) -> usize {
        let offset = at - self.corner;
        (offset.y * self.width + offset.x) as usize
    }
}

impl Grid {
    /// The tiles within `radius` steps, with their distances, by way of walkable tiles that pass `open`.
    /// The work is bounded by the radius, not by the size of the map.
    pub(crate) fn flood(
        &self,
        start: Pos,
        radius: i32,
        open: impl Fn(Pos) -> bool,
    ) -> Vec<(Pos, i32)> {
        let window = Window::new(self, start, radius);
        let mut visited = vec![false; (window.width * window.height) as usize];
        let mut reached = Vec::with_capacity(64);
        if self.contains(start) {
            visited[window.index(start)] = true;
            reached.push((start, 0));
        }
        let mut cursor = 0;
        while let Some(&(at, steps)) = reached.get(cursor)
            && steps < radius
        {
            cursor += 1;
            for next in at.neighbours() {
                let index = window.index(next);
                if visited[index] {
                    continue;
                }
                visited[index] = true;
                if self.walkable(next) && open(next) {
                    reached.push((next, steps + 1));
                }
            }
        }
        reached
    }

    /// Every tile that can be walked to from `start`, nearest first.
    pub(crate) fn flood_all(&self, start: Pos) -> Vec<(Pos, i32)> {
        self.flood(start, self.width() * self.height(), |_| true)
    }

    /// The tile nearest to `wanted` that someone at `from` can walk to.
    pub(crate) fn reachable_near(&self, wanted: Pos, from: Pos) -> Option<Pos> {
        let wanted = self.clamp(wanted);
        [0, 1, 4].into_iter().find_map(|radius| {
            let reachable = wanted.square(radius).filter(|&at| self.connected(from, at));
            reachable.min_by_key(|&at| (at.distance_squared(wanted), self.estimate(from, at)))
        })
    }
}
