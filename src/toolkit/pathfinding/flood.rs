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
    let mut flood = Flood::new(terrain, start, radius, open);
    while flood.next().is_some() {}
    flood.reached
}

/// The same tiles as [`flood`] gives, found only as they are asked for. Use it for a search that may stop early.
pub struct Flood<'a, T, F> {
    terrain: &'a T,
    radius: i32,
    open: F,
    window: Window,
    visited: Vec<bool>,
    reached: Vec<(Pos, i32)>,
    /// How many of the tiles in `reached` have been given out.
    given: usize,
}

impl<'a, T: Terrain, F: Fn(Pos) -> bool> Flood<'a, T, F> {
    /// Starts a flood. The arguments are those of [`flood`].
    pub fn new(terrain: &'a T, start: Pos, radius: i32, open: F) -> Self {
        let window = Window::new(terrain, start, radius);
        let mut visited = vec![false; (window.width * window.height) as usize];
        let mut reached = Vec::with_capacity(64);
        if terrain.contains(start) {
            visited[window.index(start)] = true;
            reached.push((start, 0));
        }
        Self {
            terrain,
            radius,
            open,
            window,
            visited,
            reached,
            given: 0,
        }
    }
}

impl<T: Terrain, F: Fn(Pos) -> bool> Iterator for Flood<'_, T, F> {
    type Item = (Pos, i32);

    #[inline]
    fn next(&mut self) -> Option<(Pos, i32)> {
        let (at, steps) = *self.reached.get(self.given)?;
        self.given += 1;
        if steps < self.radius {
            for next in at.neighbours() {
                let is_new = !std::mem::replace(&mut self.visited[self.window.index(next)], true);
                if is_new && self.terrain.is_walkable(next) && (self.open)(next) {
                    self.reached.push((next, steps + 1));
                }
            }
        }
        Some((at, steps))
    }
}
