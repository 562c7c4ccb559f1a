//! Rules for visibility (range, vision cones, darkness, smoke and cover) and for line of fire.

use super::Profile;
use super::damage::reduce_by_cover;
use crate::grid::{Facing, Grid, Pos, Tile};
use crate::protocol::Alert;
use crate::rules::{Kind, Stat, Trait};
use crate::toolkit::sight::Cone;

impl Profile<'_> {
    /// Whether this unit would see someone standing at `at` if it stood at `eye` with the given facing.
    #[inline]
    pub fn can_see(&self, grid: &Grid, eye: Pos, facing: Facing, at: Pos) -> bool {
        self.kind.looks_toward(eye, facing, self.alert, at)
            && self
                .kind
                .has_a_view(grid, eye, self.torch(), self.alert, at)
    }

    /// Returns the range of a torch that a status gives this unit, or 0.
    fn torch(&self) -> i32 {
        if self.statuses.is_empty() {
            0
        } else {
            self.stat(Stat::Torch, 0)
        }
    }
}

/// Returns the distance, in steps, at which a guard sees a unit that is in a hiding place.
pub(crate) fn hiding_places_reach(alert: Alert) -> i32 {
    match alert {
        Alert::Calm | Alert::Wary | Alert::Suspicious => 0,
        Alert::Searching => 1,
        Alert::Hostile => 3,
    }
}

/// Whether a shot has a clear line. Smoke on either end blocks it, unless the two tiles are adjacent.
#[inline]
pub(crate) fn is_line_of_fire(grid: &Grid, from: Pos, at: Pos) -> bool {
    let in_smoke = from.ring(at) > 1 && (grid.cell(at).smoky() || grid.cell(from).smoky());
    !in_smoke && grid.line_clear(from, at)
}

/// Rules that depend only on the kind of unit, for evaluating hypothetical positions.
impl Kind {
    /// Whether a unit of this kind, with the given position, facing and alert state, would see someone at `at`.
    pub(crate) fn can_see(
        &self,
        grid: &Grid,
        eye: Pos,
        facing: Facing,
        alert: Alert,
        at: Pos,
    ) -> bool {
        self.looks_toward(eye, facing, alert, at) && self.has_a_view(grid, eye, 0, alert, at)
    }

    /// The part of the visibility test that needs no map: whether `at` is in range and inside the vision cone.
    #[inline]
    fn looks_toward(&self, eye: Pos, facing: Facing, alert: Alert, at: Pos) -> bool {
        if !eye.within(at, self.sight) || self.sight == 0 {
            return false;
        }
        let cone = Cone {
            eye,
            facing,
            spread: self.spread,
        };
        // A hostile unit notices adjacent units in any direction.
        let at_elbow = || eye.ring(at) <= 1 && alert == Alert::Hostile && !self.is(Trait::Fixture);
        cone.contains(at) || self.is(Trait::Scent) || at_elbow()
    }

    /// The part of the visibility test that needs the map: true if no darkness, smoke, cover or wall hides `at`.
    /// `torch` is the range of a carried light.
    fn has_a_view(&self, grid: &Grid, eye: Pos, torch: i32, alert: Alert, at: Pos) -> bool {
        if self.is(Trait::Scent) {
            return grid.bursts_onto(eye, self.sight, at);
        }
        let hostile = alert == Alert::Hostile;
        let cell = grid.cell(at);
        let in_the_dark = !cell.lit() && !eye.within(at, self.sight_in_dark(hostile).max(torch));
        let in_smoke = cell.smoky() && eye.ring(at) > 1;
        let behind_cover =
            !alert.is_roused() && !self.is(Trait::Infiltrator) && grid.covered(at, eye);
        let is_hidden =
            cell.tile() == Tile::HidingPlace && eye.steps_to(at) > hiding_places_reach(alert);
        !in_the_dark && !in_smoke && !behind_cover && !is_hidden && grid.line_clear(eye, at)
    }

    /// Whether a shot can travel from `from` to `at`.
    #[inline]
    pub(crate) fn has_line_of_fire(&self, grid: &Grid, from: Pos, at: Pos) -> bool {
        let in_range = self
            .firepower()
            .is_some_and(|firepower| from.within(at, firepower.range));
        in_range && is_line_of_fire(grid, from, at)
    }

    /// Returns the base damage of a shot from `from` at a unit on `at` that faces the shooter, allowing for cover.
    pub(crate) fn plain_damage(&self, grid: &Grid, from: Pos, at: Pos) -> i32 {
        let damage = self.firepower().map_or(0, |firepower| firepower.damage);
        if grid.shelters(at, from) {
            reduce_by_cover(damage)
        } else {
            damage
        }
    }
}
