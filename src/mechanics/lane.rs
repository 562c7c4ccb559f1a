//! The geometry of suppressing fire: which tiles it covers and pins. The area under fire is called a lane.

use super::is_line_of_fire;
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::{Action, Aim, Body, Sighting};

/// The radius, in tiles, of the area that the fire covers around its target tile.
const SPREAD: i32 = 1;

/// One rifle's suppressing fire. An enemy in it is hit if he moves or shoots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lane {
    pub from: Pos,
    pub onto: Pos,
}

impl Lane {
    pub fn of(from: Pos, aim: Option<Aim>) -> Option<Self> {
        match aim? {
            Aim::Lane(onto) => Some(Self { from, onto }),
            _ => None,
        }
    }

    /// Whether the target tile can be suppressed. It must be at or next to cover or a wall, and not next to the
    /// shooter.
    pub fn has_a_mark(self, grid: &Grid) -> bool {
        let is_mark = |at: Pos| grid.tile(at).is_solid() || grid.tile(at) == Tile::Cover;
        self.from.ring(self.onto) > SPREAD && self.onto.square(SPREAD).any(is_mark)
    }

    /// Whether a unit on `at` is pinned: it is within `SPREAD` of the target tile, or on the line to it.
    #[inline]
    pub fn pins(self, grid: &Grid, at: Pos) -> bool {
        grid.bursts_onto(self.onto, SPREAD, at) || self.crosses(grid, at)
    }

    /// Whether the bullets reach a tile.
    pub fn sweeps(self, grid: &Grid, at: Pos) -> bool {
        self.pins(grid, at) && is_line_of_fire(grid, self.from, at)
    }

    /// Whether the bullets reach a tile that has no cover from them, so that even a stationary unit is hurt.
    pub fn grazes(self, grid: &Grid, at: Pos) -> bool {
        self.sweeps(grid, at) && !grid.shelters(at, self.from)
    }

    /// Every tile that it pins.
    pub fn tiles(self, grid: &Grid) -> impl Iterator<Item = Pos> {
        let on_the_way = grid.line_between(self.from, self.onto);
        on_the_way
            .filter(move |&at| at.ring(self.onto) > SPREAD)
            .chain(grid.burst(self.onto, SPREAD))
    }

    /// Whether the lane pins any tile within one sprint of `at`.
    pub fn passes_near(self, grid: &Grid, at: Pos) -> bool {
        const SPRINT_STEPS: i32 = 2;
        let top_left = Pos::new(self.from.x.min(self.onto.x), self.from.y.min(self.onto.y));
        let bottom_right = Pos::new(self.from.x.max(self.onto.x), self.from.y.max(self.onto.y));
        // Most queries are far from the lane, so test its bounding box before walking the line.
        at.clamped(top_left, bottom_right).ring(at) <= SPRINT_STEPS + SPREAD
            && self.tiles(grid).any(|it| it.steps_to(at) <= SPRINT_STEPS)
    }

    fn crosses(self, grid: &Grid, at: Pos) -> bool {
        let is_on_the_way =
            self.from.steps_to(at) + at.steps_to(self.onto) == self.from.steps_to(self.onto);
        is_on_the_way && grid.line_between(self.from, self.onto).any(|it| it == at)
    }

    /// Whether an action makes a unit leave cover. Using a gun does, but throwing does not.
    pub fn breaks_cover(action: Action) -> bool {
        matches!(
            action,
            Action::Shoot(_) | Action::ShootLamp(_) | Action::Overwatch(_) | Action::Suppress(_)
        )
    }
}

impl Body {
    /// Returns the lane that this unit is suppressing, if any.
    pub(crate) fn lane(&self) -> Option<Lane> {
        Lane::of(self.at, self.aim)
    }
}

impl Sighting {
    /// Returns the lane that this unit is suppressing, if any.
    pub fn lane(&self) -> Option<Lane> {
        Lane::of(self.at, self.aim)
    }
}
