//! The layers of a board that lie on the floor: the ground itself, finds, cones and noise.

use super::{Board, FogOfWar, glyphs};
use crate::grid::{Grid, Pos, SoundField, Tile};
use crate::protocol::{Alert, Body, Find, Watched};
use crate::ui::theme::{Ink, Tint};
use crate::world::FARTHEST;

impl Board {
    /// `explored` is floor that is out of sight but has been seen.
    pub fn ground(&mut self, fog: &FogOfWar, explored: impl Fn(Pos) -> bool) {
        for at in self.tiles().filter(|&at| fog.chart.contains(at)) {
            match fog.chart.tile(at) {
                Tile::Wall => self.wall(fog.chart, at),
                _ => self.open_tile(fog, at, explored(at)),
            }
        }
        for &at in &fog.world.mission.entrances {
            self.put(at, "E", Ink::Dim);
        }
        for &at in &fog.world.mission.exits {
            self.put(at, ">>", Ink::Good);
            self.protect(at);
        }
        if let Some((at, ..)) = fog.world.alarm.incoming {
            self.put(at, "E!", Ink::Bad);
        }
    }

    /// Solid rock, with no floor beside it, is left blank.
    fn wall(&mut self, chart: &Grid, at: Pos) {
        if at.square(1).any(|near| chart.tile(near) != Tile::Wall) {
            self.put(at, if self.tints { "##" } else { "██" }, Ink::Wall);
            self.tint(at, Tint::Wall);
        }
    }

    fn open_tile(&mut self, fog: &FogOfWar, at: Pos, explored: bool) {
        let cell = fog.chart.cell(at);
        let seen = fog.sees(at);
        let (glyphs, ink) = match glyphs::furniture(fog.chart, at) {
            ("", _) if cell.smoky() => ("░░", Ink::Dim),
            ("", _) if cell.burning() => ("^^", Ink::Bad),
            ("", _) if seen && cell.lit() => ("·", Ink::Floor),
            ("", _) if seen => (",", if self.tints { Ink::Wall } else { Ink::Dim }),
            ("", _) if cell.lit() && (explored || !self.tints) => ("·", Ink::Faint),
            other => other,
        };
        let tint = match (seen, cell.lit()) {
            (true, true) => Tint::Lit,
            (true, false) => Tint::Dark,
            (false, true) => Tint::Remembered,
            (false, false) => Tint::None,
        };
        self.put(at, glyphs, ink);
        self.tint(at, tint);
        if let Some(square) = self.square(at) {
            square.bare = cell.tile() == Tile::Floor && !cell.smoky() && !cell.burning();
            square.vital = cell.burning() || cell.tile().is_door() || cell.tile() == Tile::Cover;
        }
    }

    pub fn finds(&mut self, finds: impl Iterator<Item = (Pos, Find)>) {
        for (at, find) in finds {
            let (glyphs, ink) = glyphs::find(find);
            self.put(at, glyphs, ink);
            self.protect(at);
        }
    }

    pub fn cones(&mut self, mut watched: Vec<Watched>) {
        watched.sort_by_cached_key(|it| (it.alert != Alert::Hostile, !it.alert.is_at_ease()));
        for Watched { at, alert } in watched {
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

    /// The whole cones of those who pass `wanted`.
    pub fn cones_of(&mut self, fog: &FogOfWar, wanted: impl Fn(&Body) -> bool) {
        let mut watched = Vec::new();
        for body in fog.world.bodies() {
            if body.active() && self.camera.shows(body.at, FARTHEST) && wanted(body) {
                let alert = body.alert;
                let cone = fog.world.cone(fog.rules, body, (body.at, body.facing));
                watched.extend(cone.into_iter().map(|at| Watched { at, alert }));
            }
        }
        self.cones(watched);
    }

    /// The rim of all the floor that a noise reaches.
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
