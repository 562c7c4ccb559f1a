//! The layers of a board that every screen paints: ground, cones, threats and units.

use super::{Board, FogOfWar, glyphs};
use crate::grid::{Grid, Pos, SoundField, Tile, line};
use crate::protocol::{Aim, Alert, BLAST_CORE, Body, Find, Mode, Side, Watched};
use crate::rules::{Ability, Effect};
use crate::ui::theme::{Ink, Tint};
use crate::world::{Device, FARTHEST};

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
        }
    }

    pub fn finds(&mut self, finds: impl Iterator<Item = (Pos, Find)>) {
        for (at, find) in finds {
            let (glyphs, ink) = glyphs::find(find);
            self.put(at, glyphs, ink);
        }
    }

    pub fn cones(&mut self, mut watched: Vec<Watched>) {
        watched.sort_by_cached_key(|it| (it.alert == Alert::Hostile, !it.alert.is_at_ease()));
        for Watched { at, alert } in watched {
            self.shade(
                at,
                glyphs::cone(alert, self.tints),
                Ink::alert(alert),
                Tint::cone(alert),
            );
        }
    }

    pub fn next_cones(&mut self, watched: &[Watched]) {
        for it in watched {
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

    pub fn line(&mut self, from: Pos, to: Pos, ink: Ink) {
        for at in line(from, to) {
            self.mark(at, glyphs::stroke(from, to), ink);
            self.protect(at);
        }
    }

    pub fn blast(&mut self, fog: &FogOfWar, ability: &Ability, centre: Pos) {
        for at in fog.chart.burst(centre, ability.radius) {
            if !ability.is_dangerous() {
                self.tint(at, Tint::Noise);
            } else if ability.has(Effect::Damage) && centre.ring(at) > BLAST_CORE {
                self.shade(at, "×", Ink::Warn, Tint::Hostile);
            } else {
                self.shade(at, glyphs::BLAST, Ink::Warn, Tint::Blast);
            }
            self.protect(at);
        }
    }

    /// Grenades and aims.
    pub fn threats(&mut self, fog: &FogOfWar) {
        for device in fog.world.devices.iter() {
            if self.camera.shows(device.at, FARTHEST) && fog.knows_of(device) {
                self.device(fog, device);
            }
        }
        for body in fog.world.bodies() {
            if let Some(aim) = body.aim
                && self.camera.shows(body.at, FARTHEST)
                && fog.shows(body)
            {
                self.aim(fog, body, aim);
            }
        }
    }

    fn device(&mut self, fog: &FogOfWar, device: &Device) {
        let ability = fog.rules.ability(device.ability);
        if device.is_live_grenade(fog.rules) {
            let ticks_left = device.due.saturating_sub(fog.world.tick);
            self.blast(fog, ability, device.at);
            self.put(device.at, &format!("•{ticks_left}"), Ink::Strong);
        } else if ability.has(Effect::Rattle) || ability.has(Effect::Jam) {
            self.put(device.at, "◆", Ink::Glass);
        }
    }

    fn aim(&mut self, fog: &FogOfWar, body: &Body, aim: Aim) {
        let ink = match body.side {
            Side::Blue => Ink::Blue,
            _ => Ink::Bad,
        };
        match aim {
            Aim::Ground(at) => {
                for tile in line(body.at, at) {
                    self.mark(tile, "•", ink);
                }
                self.mark(at, "()", ink);
            }
            Aim::Lane(_) | Aim::Throw(..) => {}
            Aim::Shot(target)
            | Aim::Strike(target)
            | Aim::Rush(target)
            | Aim::Ability(_, target) => {
                let at = fog.world.body(target).at;
                self.line(body.at, at, ink);
                self.tint(at, Tint::Hostile);
                self.aimed_at.push(at);
            }
        }
    }

    pub fn unit(&mut self, fog: &FogOfWar, body: &Body, faded: bool) {
        let (glyphs, ink) = glyphs::unit(fog.world, fog.rules, body);
        if body.standing()
            || self
                .square(body.at)
                .is_some_and(|it| it.bare || body.side == Side::Blue)
        {
            self.put(body.at, &glyphs, if faded { Ink::Dim } else { ink });
        }
        if body.standing() && !faded {
            self.protect(body.at);
        }
    }

    /// Puts the last digit of each unit's number in place of its facing, to tie the map to the log.
    pub fn numbers(&mut self, fog: &FogOfWar) {
        for body in fog.world.bodies().filter(|it| it.active() && fog.shows(it)) {
            let (glyphs, ink) = glyphs::unit(fog.world, fog.rules, body);
            self.put(body.at, &format!("{glyphs:.1}{}", body.id.0 % 10), ink);
        }
    }

    /// Everyone shown, with alert marks and call-outs.
    pub fn units(&mut self, fog: &FogOfWar) {
        let world = fog.world;
        let camera = self.camera;
        let mut shown: Vec<&Body> = world
            .bodies()
            .filter(|it| camera.shows(it.at, 0) && fog.shows(it))
            .collect();
        shown.sort_by_cached_key(|body| body.standing());
        for body in shown
            .iter()
            .filter(|it| it.active() && it.side != Side::Blue && world.mode == Mode::Mission)
        {
            let sign = match body.alert {
                Alert::Suspicious | Alert::Searching => "?",
                Alert::Hostile => "!",
                _ if world.mission.quarry == Some(body.id) => "$",
                _ => continue,
            };
            self.put(body.at - Pos::new(0, 1), sign, Ink::alert(body.alert));
            self.protect(body.at - Pos::new(0, 1));
        }
        for body in shown {
            self.unit(fog, body, false);
            // A call-out lingers for a tick, except in a fight.
            let lingers = if body.alert == Alert::Hostile { 0 } else { 1 };
            if let Some((said, tick)) = &world.unit(body.id).saying
                && body.active()
                && tick + lingers >= world.tick
            {
                self.labels.push((body.at, Ink::Text.of(said)));
            }
        }
    }
}
