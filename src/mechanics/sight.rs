//! Who can make out whom, and who has a line of fire.

use super::Profile;
use super::damage::reduce_by_cover;
use crate::grid::{Facing, Grid, Pos, Tile};
use crate::protocol::Alert;
use crate::rules::{Kind, Stat, Trait};
use crate::toolkit::sight::Cone;

impl Profile<'_> {
    /// Whether, were it at `eye` and facing that way, it would make out someone standing at `at`.
    #[inline]
    pub fn can_see(&self, grid: &Grid, eye: Pos, facing: Facing, at: Pos) -> bool {
        self.kind.looks_toward(eye, facing, self.alert, at)
            && self
                .kind
                .has_a_view(grid, eye, self.torch(), self.alert, at)
    }

    /// How far a light that it has been handed reaches.
    fn torch(&self) -> i32 {
        if self.statuses.is_empty() {
            0
        } else {
            self.stat(Stat::Torch, 0)
        }
    }
}

/// From how many steps off a guard finds someone in a hiding place.
pub(crate) fn hiding_places_reach(alert: Alert) -> i32 {
    match alert {
        Alert::Calm | Alert::Wary | Alert::Suspicious => 0,
        Alert::Searching => 1,
        Alert::Hostile => 3,
    }
}

/// Smoke hides those inside it from both ends.
#[inline]
pub(crate) fn is_line_of_fire(grid: &Grid, from: Pos, at: Pos) -> bool {
    let in_smoke = from.ring(at) > 1 && (grid.cell(at).smoky() || grid.cell(from).smoky());
    !in_smoke && grid.line_clear(from, at)
}

/// What can be said of a kind alone, for tiles that nobody is on yet.
impl Kind {
    /// Whether one of this kind, so placed and so alert, would make out someone standing at `at`.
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

    /// The half of sight that needs no map: whether `at` is in range, and in the cone.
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
        // Nobody in a fight overlooks someone at their elbow.
        let at_elbow = || eye.ring(at) <= 1 && alert == Alert::Hostile && !self.is(Trait::Fixture);
        cone.contains(at) || self.is(Trait::Scent) || at_elbow()
    }

    /// The other half: whether darkness, smoke, cover or a wall hides `at`. `torch` is the reach of a light in hand.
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

    /// What a shot from `from` does to someone at `at` who is facing it.
    pub(crate) fn plain_damage(&self, grid: &Grid, from: Pos, at: Pos) -> i32 {
        let damage = self.firepower().map_or(0, |firepower| firepower.damage);
        if grid.shelters(at, from) {
            reduce_by_cover(damage)
        } else {
            damage
        }
    }
}
