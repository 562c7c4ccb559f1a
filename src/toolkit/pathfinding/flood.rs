//! Breadth-first floods: what can be walked to nearby, nearest first.

use crate::toolkit::{Pos, Terrain};

/// The tiles of a map, and of the border round it, that a flood could reach.
struct Window {
    corner: Pos,
    width: i32,
    height: i32,
}

impl Window {
    fn new(terrain: &impl Terrain, centre: Pos, radius: i32) -> Self {
        let side = 2 * radius + 1;
        Self {
            corner: Pos::new((centre.x - radius).max(-1), (centre.y - radius).max(-1)),
            width: side.min(terrain.width() + 2),
            height: side.min(terrain.height() + 2),
        }
    }

    fn index(&self, at: Pos) -> usize {
        let offset = at - self.corner;
        (offset.y * self.width + offset.x) as usize
    }
}

/// The tiles within `radius` steps, nearest first and with their distances, by way of walkable tiles that pass `open`.
/// The work is bounded by the radius, not by the size of the map.
pub fn flood(
    terrain: &impl Terrain,
    start: Pos,
    radius: i32,
    open: impl Fn(Pos) -> bool,
) -> Vec<(Pos, i32)> {
    let window = Window::new(terrain, start, radius);
    let mut visited = vec![false; (window.width * window.height) as usize];
    let mut reached = Vec::with_capacity(64);
    if terrain.contains(start) {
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
            if terrain.is_walkable(next) && open(next) {
                reached.push((next, steps + 1));
            }
        }
    }
    reached
}
