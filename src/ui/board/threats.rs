//! The layer of incoming attacks. Aimed attacks, suppression lanes and blasts each have a distinct look.

use super::{Board, FogOfWar, glyphs};
use crate::grid::{Facing, Pos, line};
use crate::mechanics::{BLAST_CORE, Lane};
use crate::protocol::{Aim, Body, Side};
use crate::rules::{Ability, Effect};
use crate::ui::theme::{Ink, Tint};
use crate::world::{Device, FARTHEST};

impl Board {
    pub fn line(&mut self, from: Pos, to: Pos, ink: Ink) {
        for at in line(from, to) {
            self.mark(at, glyphs::stroke(from, to), ink);
            self.protect(at);
        }
    }

    pub fn blast(&mut self, fog: &FogOfWar, ability: &Ability, centre: Pos) {
        for at in fog.chart.burst(centre, ability.radius) {
            let is_fringe = ability.has(Effect::Damage) && centre.ring(at) > BLAST_CORE;
            if !ability.is_dangerous() {
                self.tint(at, Tint::Noise);
            } else if is_fringe || !ability.wounds() {
                self.shade(at, "×", Ink::Warn, Tint::Hostile);
            } else {
                self.shade(at, glyphs::BLAST, Ink::Warn, Tint::Blast);
            }
            self.protect(at);
        }
    }

    pub fn lane(&mut self, fog: &FogOfWar, lane: Lane, side: Side) {
        let (ink, tint) = match side {
            Side::Blue => (Ink::Blue, Tint::Noise),
            _ => (Ink::Title, Tint::Lane),
        };
        for at in lane.tiles(fog.chart) {
            // Tiles just outside the fire are only tinted: units there are pinned too, but can retreat unhurt.
            if lane.sweeps(fog.chart, at) {
                self.mark(at, glyphs::LANE, ink);
            }
            self.tint(at, tint);
            self.protect(at);
        }
    }

    /// Draws area attacks first, then the lines of single-target attacks on top.
    pub fn threats(&mut self, fog: &FogOfWar) {
        let mut aims = Vec::new();
        for body in fog.world.bodies() {
            if let Some(aim) = body.aim
                && self.camera.shows(body.at, FARTHEST)
                && fog.shows(body)
            {
                aims.push((body, aim));
            }
        }
        aims.sort_by_key(|&(body, aim)| (aim.target().is_some(), body.side != Side::Blue));
        let (areas, lines) = aims.split_at(aims.partition_point(|(_, aim)| aim.target().is_none()));
        for &(body, aim) in areas {
            self.aim(fog, body, aim);
        }
        for device in &fog.world.devices {
            if self.camera.shows(device.at, FARTHEST) && fog.knows_of(device) {
                self.device(fog, device);
            }
        }
        for &(body, aim) in lines {
            self.aim(fog, body, aim);
        }
    }

    fn device(&mut self, fog: &FogOfWar, device: &Device) {
        let ability = fog.rules.ability(device.ability);
        if device.is_live_grenade(fog.rules) {
            self.grenade(
                fog,
                ability,
                device.at,
                device.due.saturating_sub(fog.world.tick),
            );
        } else if ability.has(Effect::Rattle) || ability.has(Effect::Jam) {
            self.put(device.at, "◆", Ink::Glass);
        }
    }

    fn grenade(&mut self, fog: &FogOfWar, ability: &Ability, at: Pos, ticks_left: u32) {
        self.blast(fog, ability, at);
        self.put(at, &format!("•{ticks_left}"), Ink::Strong);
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
                    self.protect(tile);
                }
                self.mark(at, "()", ink);
            }
            Aim::Lane(onto) => self.lane(
                fog,
                Lane {
                    from: body.at,
                    onto,
                },
                body.side,
            ),
            Aim::Throw(grenade, at) => {
                let ability = fog.rules.ability(grenade);
                let fuse = fog.world.profile(fog.rules, body).fuse(ability);
                self.grenade(fog, ability, at, fuse + 1);
            }
            Aim::Rush(target) => {
                let at = fog.world.body(target).at;
                let arrow = glyphs::arrow(Facing::toward(body.at, at).unwrap_or_default());
                for tile in line(body.at, at) {
                    self.mark(tile, &String::from_iter([arrow, arrow]), ink);
                    self.protect(tile);
                }
                self.target(at);
            }
            Aim::Shot(target) | Aim::Strike(target) | Aim::Ability(_, target) => {
                let at = fog.world.body(target).at;
                self.line(body.at, at, ink);
                self.target(at);
            }
        }
    }

    fn target(&mut self, at: Pos) {
        self.tint(at, Tint::Hostile);
        self.aimed_at.push(at);
    }
}
