//! The layers of a board that every screen paints: ground, cones, threats and units.

use super::{Board, FogOfWar, glyphs};
use crate::grid::{Grid, Pos, SoundField, Tile, line};
use crate::protocol::{Aim, Alert, Body, Find, Mode, Side, Watched};
use crate::rules::Item;
use crate::ui::theme::{Ink, Tint};
use crate::world::FARTHEST;

impl Board {
    /// `explored` is floor that is out of sight but has been seen.
    pub fn ground(&mut self, fog: &FogOfWar, explored: impl Fn(Pos) -> bool) {
        let chart = fog.chart;
        for at in self.tiles().filter(|&at| chart.contains(at)) {
            let cell = chart.cell(at);
            if cell.tile() == Tile::Wall {
                if at.square(1).any(|near| chart.tile(near) != Tile::Wall) {
                    self.put(at, if self.tints { "##" } else { "██" }, Ink::Wall);
                    self.tint(at, Tint::Wall);
                }
                continue;
            }
            let (seen, floor) = (fog.sees(at), if cell.lit() { "·" } else { "," });
            let (glyphs, ink) = match glyphs::furniture(chart, at) {
                ("", _) if cell.smoky() => ("░░", Ink::Dim),
                ("", _) if cell.burning() => ("^^", Ink::Bad),
                ("", _) if seen && cell.lit() => (floor, Ink::Floor),
                ("", _) if seen => (floor, if self.tints { Ink::Wall } else { Ink::Dim }),
                ("", _) if cell.lit() && (explored(at) || !self.tints) => (floor, Ink::Faint),
                other => other,
            };
            self.put(at, glyphs, ink);
            self.tint(
                at,
                [[Tint::None, Tint::Remembered], [Tint::Dark, Tint::Lit]][usize::from(seen)]
                    [usize::from(cell.lit())],
            );
            let bare = cell.tile() == Tile::Floor && !cell.smoky() && !cell.burning();
            self.square(at)
                .into_iter()
                .for_each(|square| square.bare = bare);
        }
        let mission = &fog.world.mission;
        mission
            .entrances
            .iter()
            .for_each(|&at| self.put(at, "E", Ink::Dim));
        mission
            .exits
            .iter()
            .for_each(|&at| self.put(at, ">>", Ink::Good));
        if let Some((at, ..)) = fog.world.alarm.incoming {
            self.put(at, "E!", Ink::Bad);
        }
    }

    pub fn finds(&mut self, finds: impl Iterator<Item = (Pos, Find)>) {
        for (at, find) in finds {
            let (glyphs, ink) = glyphs::find(find);
            self.put(at, glyphs, ink);
        }
    }

    pub fn cones(&mut self, mut watched: Vec<Watched>) {
        watched.sort_by_key(|it| (it.alert == Alert::Hostile, !it.alert.is_at_ease()));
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
        watched
            .iter()
            .for_each(|it| self.shade(it.at, glyphs::NEXT_CONE, Ink::alert(it.alert), Tint::Soon));
    }

    /// The whole cones of those who pass `wanted`.
    pub fn cones_of(&mut self, fog: &FogOfWar, wanted: impl Fn(&Body) -> bool) {
        let (world, camera) = (fog.world, self.camera);
        let guards = world
            .bodies()
            .filter(|it| it.active() && camera.shows(it.at, FARTHEST) && wanted(it));
        let cones = guards.flat_map(|it| {
            world
                .cone(fog.rules, it, (it.at, it.facing))
                .map(|at| Watched {
                    at,
                    alert: it.alert,
                })
        });
        self.cones(cones.collect());
    }

    /// The rim of all the floor that a noise reaches.
    pub fn noise(&mut self, grid: &Grid, source: Pos, loudness: i32) {
        let field = SoundField::new(grid, source, loudness);
        let on_rim = |at: Pos| {
            at.neighbours()
                .into_iter()
                .any(|next| grid.walkable(next) && field.level(next).is_none())
        };
        field
            .tiles()
            .filter(|&(at, _)| on_rim(at))
            .for_each(|(at, _)| self.mark(at, glyphs::NOISE, Ink::Glass));
    }

    pub fn line(&mut self, from: Pos, to: Pos, ink: Ink) {
        for at in line(from, to) {
            self.mark(at, glyphs::stroke(from, to), ink);
            self.protect(at);
        }
    }

    pub fn blast(&mut self, fog: &FogOfWar, item: Item, centre: Pos) {
        for at in fog.chart.burst(centre, fog.rules.gadget(item).radius) {
            match item {
                _ if !item.is_dangerous() => self.tint(at, Tint::Noise),
                Item::Frag if centre.ring(at) > 1 => self.shade(at, "×", Ink::Warn, Tint::Hostile),
                _ => self.shade(at, glyphs::BLAST, Ink::Warn, Tint::Blast),
            }
            self.protect(at);
        }
    }

    /// Grenades and aims.
    pub fn threats(&mut self, fog: &FogOfWar) {
        let (world, camera) = (fog.world, self.camera);
        let near = |at: Pos| camera.shows(at, FARTHEST);
        for device in world
            .devices
            .iter()
            .filter(|it| near(it.at) && fog.knows_of(it))
        {
            if !device.running && device.item.is_dangerous() {
                self.blast(fog, device.item, device.at);
                self.put(
                    device.at,
                    &format!("•{}", device.due.saturating_sub(world.tick)),
                    Ink::Strong,
                );
            } else if matches!(device.item, Item::Noisemaker | Item::Jammer) {
                self.put(device.at, "◆", Ink::Glass);
            }
        }
        for body in world
            .bodies()
            .filter(|it| it.aim.is_some() && near(it.at) && fog.shows(it))
        {
            let ink = if body.side == Side::Blue {
                Ink::Blue
            } else {
                Ink::Bad
            };
            match body.aim {
                Some(Aim::Ground(at)) => {
                    line(body.at, at).for_each(|tile| self.mark(tile, "•", ink));
                    self.mark(at, "()", ink);
                }
                Some(Aim::Shot(target) | Aim::Strike(target)) => {
                    self.line(body.at, world.body(target).at, ink);
                    self.tint(world.body(target).at, Tint::Hostile);
                    self.aimed_at.push(world.body(target).at);
                }
                None => {}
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
        let (world, camera) = (fog.world, self.camera);
        let mut shown: Vec<&Body> = world
            .bodies()
            .filter(|it| camera.shows(it.at, 0) && fog.shows(it))
            .collect();
        shown.sort_by_key(|body| body.standing());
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
            let said = world.unit(body.id).saying.as_ref().filter(|(_, tick)| {
                body.active() && tick + u32::from(body.alert != Alert::Hostile) >= world.tick
            });
            self.labels
                .extend(said.map(|(line, _)| (body.at, Ink::Text.of(line))));
        }
    }
}

impl FogOfWar<'_> {
    /// As in the rules, a grenade is noticed by anyone near enough to be hurt by it.
    pub fn knows_of(&self, device: &crate::world::Device) -> bool {
        let near = |side| {
            self.world
                .standing(side)
                .any(|it| it.at.ring(device.at) <= self.rules.gadget(device.item).radius + 2)
        };
        self.side.is_none_or(|side| {
            self.world.body(device.by).side == side || near(side) || self.sees(device.at)
        })
    }
}
