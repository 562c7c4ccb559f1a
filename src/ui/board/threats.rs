//! The layer of incoming attacks. Aimed attacks, suppression lanes and blasts each have a distinct look.

use super::Mark;
use super::{Board, FogOfWar};
use crate::grid::{Pos, line};
use crate::mechanics::{BLAST_CORE, Lane};
use crate::protocol::{Aim, Body, Side};
use crate::rules::{Ability, Effect};
use crate::ui::theme::{Ink, Tint};
use crate::world::{Device, FARTHEST};

impl Board {
    /// Draws the line of an attack by a unit of `side`.
    pub fn line(&mut self, from: Pos, to: Pos, side: Side) {
        let mark = if side == Side::Blue {
            Mark::OwnAttack
        } else {
            Mark::Attack
        };
        for at in line(from, to) {
            match crate::grid::Facing::toward(at, to).filter(|_| at.ring(to) == 1) {
                Some(way) => self.mark_as(
                    at,
                    mark,
                    &crate::ui::marks::arrow(way).to_string().repeat(2),
                ),
                None => self.mark_as(at, mark, mark.stroke(from, to, self.theme)),
            }
        }
    }

    pub fn blast(&mut self, fog: &FogOfWar, ability: &Ability, centre: Pos) {
        for at in fog.chart.burst(centre, ability.radius) {
            let is_fringe = ability.has(Effect::Damage) && centre.ring(at) > BLAST_CORE;
            if !ability.is_dangerous() {
                self.tint(at, Tint::Noise);
            } else if is_fringe || !ability.wounds() {
                self.mark(at, Mark::BlastEdge);
            } else {
                self.mark(at, Mark::Blast);
            }
        }
    }

    pub fn lane(&mut self, fog: &FogOfWar, lane: Lane, side: Side) {
        for at in lane
            .tiles(fog.chart)
            .filter(|&at| lane.sweeps(fog.chart, at))
        {
            match side {
                Side::Blue => self.shade(at, Mark::Lane.glyphs(self.theme), Ink::Blue, Tint::Noise),
                _ => self.mark(at, Mark::Lane),
            }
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
            self.place(device.at, Mark::Device);
        }
    }

    fn grenade(&mut self, fog: &FogOfWar, ability: &Ability, at: Pos, ticks_left: u32) {
        self.blast(fog, ability, at);
        let glyph = Mark::Grenade
            .glyphs(self.theme)
            .chars()
            .next()
            .unwrap_or(' ');
        self.place_as(at, Mark::Grenade, &format!("{glyph}{ticks_left}"));
    }

    fn aim(&mut self, fog: &FogOfWar, body: &Body, aim: Aim) {
        match aim {
            Aim::Ground(at) => {
                for tile in line(body.at, at).chain([at]) {
                    self.mark(tile, Mark::Overwatch);
                }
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
            Aim::Rush(target)
            | Aim::Shot(target)
            | Aim::Strike(target)
            | Aim::Ability(_, target) => {
                self.line(body.at, fog.world.body(target).at, body.side);
            }
        }
    }
}
