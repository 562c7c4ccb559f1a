//! The board's floor-level layers: pickups, vision cones and noise.

use super::{Board, FogOfWar, glyphs};
use crate::grid::{Grid, Pos};
use crate::protocol::{Alert, Body, Find, Watched};
use crate::toolkit::hearing::SoundField;
use crate::ui::theme::{Ink, Tint};
use crate::world::FARTHEST;

impl Board {
    pub fn finds(&mut self, finds: impl Iterator<Item = (Pos, Find)>) {
        for (at, find) in finds {
            let (glyphs, ink) = glyphs::find(find);
            self.put(at, glyphs, ink);
            self.protect(at);
        }
    }

    pub fn cones(&mut self, mut watched: Vec<Watched>) {
        watched.sort_by_cached_key(|it| (it.alert != Alert::Hostile, !it.alert.is_at_ease()));
        for Watched { at, alert, .. } in watched {
            let ink = match alert {
                Alert::Hostile => Ink::Dim,
                _ => Ink::alert(alert),
            };
            self.shade(at, glyphs::cone(alert, self.tints), ink, Tint::cone(alert));
        }
    }

    pub fn next_cones(&mut self, watched: &[Watched]) {
        for it in watched.iter().filter(|it| it.alert != Alert::Hostile) {
            self.shade(it.at, glyphs::NEXT_CONE, Ink::alert(it.alert), Tint::Soon);
        }
    }

    /// Draws the full vision cone of each active unit for which `wanted` returns true.
    pub fn cones_of(&mut self, fog: &FogOfWar, wanted: impl Fn(&Body) -> bool) {
        let mut watched = Vec::new();
        for body in fog.world.bodies() {
            if body.active() && self.camera.shows(body.at, FARTHEST) && wanted(body) {
                let alert = body.alert;
                let keen = fog.rules.kind(body.kind).is_watchful();
                let cone = fog.world.cone(fog.rules, body, (body.at, body.facing));
                watched.extend(cone.into_iter().map(|at| Watched { at, alert, keen }));
            }
        }
        self.cones(watched);
    }

    /// Outlines the area of floor in which a noise can be heard.
    pub fn noise(&mut self, grid: &Grid, source: Pos, loudness: i32) {
        let field = SoundField::new(grid, source, loudness);
        for (at, _) in field.tiles() {
            let mut beside = at.neighbours().into_iter();
            if beside.any(|next| grid.walkable(next) && field.level(next).is_none()) {
                self.mark(at, glyphs::NOISE, Ink::Glass);
            }
        }
    }
}
