//! Breadth-first floods: what can be walked to nearby, nearest first.

use super::{Grid, Pos};

impl Grid {
    /// The tiles within `radius` steps, with their distances, by way of walkable tiles that pass `open`.
    /// The work is bounded by the radius, not by the size of the map.
    pub(crate) fn flood(
        &self,
        start: Pos,
        radius: i32,
        open: impl Fn(Pos) -> bool,
    ) -> Vec<(Pos, i32)> {
        let clip = |centre: i32, size: i32| {
            (
                centre - (centre - radius).max(-1),
                (2 * radius + 1).min(size + 2),
            )
        };
        let ((left, width), (top, height)) =
            (clip(start.x, self.width()), clip(start.y, self.height()));
        let index = |at: Pos| ((at.y - start.y + top) * width + at.x - start.x + left) as usize;
        let mut visited = vec![false; (width * height) as usize];
        let mut reached = Vec::with_capacity(64);
        if self.contains(start) {
            visited[index(start)] = true;
            reached.push((start, 0));
        }
        let mut cursor = 0;
        while let Some(&(at, steps)) = reached.get(cursor).filter(|&&(_, steps)| steps < radius) {
            cursor += 1;
            for next in at.neighbours() {
                if !std::mem::replace(&mut visited[index(next)], true)
                    && self.walkable(next)
                    && open(next)
                {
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
