//! The board's floor-level layers: pickups, vision cones and noise.

use super::Mark;
use super::{Board, FogOfWar};
use crate::grid::{Grid, Pos};
use crate::protocol::{Body, Find};
use crate::toolkit::hearing::SoundField;
use crate::world::FARTHEST;

impl Board {
    pub fn finds(&mut self, finds: impl Iterator<Item = (Pos, Find)>) {
        for (at, find) in finds {
            let mark = match find {
                Find::Objective => Mark::Objective,
                Find::Supplies => Mark::Supplies,
                Find::Loot => Mark::Loot,
            };
            self.place(at, mark);
            if self.is_subdued
                && find == Find::Loot
                && let Some(square) = self.square(at)
            {
                square.ink = crate::ui::theme::Ink::Faint;
            }
        }
    }

    /// Draws the full vision cone of each active unit for which `wanted` returns true.
    pub fn cones_of(&mut self, fog: &FogOfWar, wanted: impl Fn(&Body) -> bool) {
        for body in fog.world.bodies() {
            if body.active() && self.camera.shows(body.at, FARTHEST) && wanted(body) {
                for at in fog.world.cone(fog.rules, body, (body.at, body.facing)) {
                    self.mark(at, Mark::Cone);
                }
            }
        }
    }

    /// Outlines the area of floor in which a noise can be heard.
    pub fn noise(&mut self, grid: &Grid, source: Pos, loudness: i32) {
        let field = SoundField::new(grid, source, loudness);
        for (at, _) in field.tiles() {
            let mut beside = at.neighbours().into_iter();
            if beside.any(|next| grid.walkable(next) && field.level(next).is_none()) {
                self.mark(at, Mark::Earshot);
            }
        }
    }
}
