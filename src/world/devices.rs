//! Thrown and placed items: their fuses, bursts and lingering effects.

use super::combat::Hit;
use super::resolve::Deed;
use super::{Device, Resolver, World};
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Body, Event, Post, Recruit, Sound, UnitId};
use crate::rules::{Item, Perk, Rules, Trait};

impl World {
    /// What a burst at `centre` would do to someone at `at`.
    pub fn blast_damage(&self, rules: &Rules, item: Item, centre: Pos, at: Pos) -> i32 {
        let gadget = rules.gadget(item);
        match centre.ring(at) {
            _ if !self.grid.bursts_onto(centre, gadget.radius, at) => 0,
            0 | 1 => gadget.power,
            _ => gadget.power.min(1),
        }
    }
}

impl Resolver<'_> {
    pub(super) fn throws(&mut self, deeds: &[Deed]) {
        for Deed { by, command } in deeds {
            let Action::Throw(item, at) = command.action else {
                continue;
            };
            let gadget = self.rules.gadget(item);
            let fuse = if item.is_grenade() && self.world.perk(by, Perk::ShortFuses) {
                0
            } else {
                gadget.fuse
            };
            let at_once = matches!(item, Item::Dart | Item::Wedge | Item::Decoy);
            self.emit(Event::Throw {
                unit: by.id,
                item,
                at,
                due: (!at_once).then_some(self.world.tick + fuse),
            });
            match (item, self.world.standing_at(at).map(|body| body.id)) {
                (Item::Dart, Some(target)) => self.knock_out(by, target, gadget.lasts),
                (Item::Wedge, _) => self.alter([at], |cell| cell.with_tile(Tile::WedgedDoor)),
                (Item::Decoy, None) => self.project_decoy(by, at),
                _ => {}
            }
        }
    }

    fn project_decoy(&mut self, by: &Body, at: Pos) {
        let body = Body::new(
            self.world.next_id(),
            by.side,
            self.rules.stock_kind("decoy"),
            at,
            self.rules,
        );
        self.spawn(Recruit {
            body,
            name: "Decoy".into(),
            personality: "".into(),
            post: Post::default(),
        });
        let until = Some(self.world.tick + self.rules.gadget(Item::Decoy).lasts);
        self.emit(Event::Burst {
            item: Item::Decoy,
            at,
            by: body.id,
            until,
        });
    }

    pub fn spawn(&mut self, recruit: Recruit) {
        self.emit(Event::spawn(recruit, self.rules));
    }

    /// Adds the damage of this tick's blasts and fires to `hits`, and returns whom its flashes stun.
    pub(super) fn run_devices(&mut self, hits: &mut Vec<Hit>) -> Vec<UnitId> {
        let mut stunned = Vec::new();
        for device in self
            .world
            .devices
            .clone()
            .into_iter()
            .filter(|device| device.due <= self.world.tick)
            .collect::<Vec<_>>()
        {
            if device.running {
                self.expire(device);
            } else {
                self.burst(device, hits, &mut stunned);
            }
        }
        let mut burnt = Vec::new();
        for device in self
            .world
            .devices
            .clone()
            .into_iter()
            .filter(|device| device.running)
        {
            let gadget = self.rules.gadget(device.item);
            if device.item == Item::Fire {
                for target in self.caught(device) {
                    if !burnt.contains(&target) {
                        burnt.push(target);
                        hits.push(Hit {
                            target,
                            by: device.by,
                            amount: gadget.power,
                            item: Some(Item::Fire),
                        });
                    }
                }
            } else if device.item == Item::Noisemaker
                && (device.due - self.world.tick).is_multiple_of(2)
            {
                self.noise(Sound::Rattle, device.at, gadget.noise, device.by);
            }
        }
        stunned
    }

    /// Those in a device's area whom it can harm. It passes over the fallen, and through a decoy.
    fn caught(&self, device: Device) -> Vec<UnitId> {
        let radius = self.rules.gadget(device.item).radius;
        let inside = |body: &&Body| self.world.grid.bursts_onto(device.at, radius, body.at);
        let solid = |body: &&Body| body.standing() && !self.rules.kind(body.kind).is(Trait::Inert);
        let exposed = |body: &&Body| !self.world.perk(body, Perk::BlastVests);
        self.world
            .bodies()
            .filter(inside)
            .filter(solid)
            .filter(exposed)
            .map(|body| body.id)
            .collect()
    }

    fn burst(&mut self, device: Device, hits: &mut Vec<Hit>, stunned: &mut Vec<UnitId>) {
        let Device { item, at, by, .. } = device;
        let gadget = self.rules.gadget(item);
        let lingers = matches!(
            item,
            Item::Smoke | Item::Fire | Item::Jammer | Item::Noisemaker
        );
        self.emit(Event::Burst {
            item,
            at,
            by,
            until: lingers.then_some(self.world.tick + gadget.lasts),
        });
        if item == Item::Breach {
            self.alter([at], |cell| cell.with_tile(Tile::Floor));
        }
        match item {
            Item::Frag | Item::Breach => {
                hits.extend(self.caught(device).into_iter().map(|target| {
                    let amount =
                        self.world
                            .blast_damage(self.rules, item, at, self.world.body(target).at);
                    Hit {
                        target,
                        by,
                        amount,
                        item: Some(item),
                    }
                }))
            }
            Item::Flash => stunned.extend(self.caught(device)),
            Item::Smoke | Item::Fire => self.spread(device, true),
            _ => {}
        }
        if item != Item::Noisemaker {
            self.noise(
                if item.is_dangerous() {
                    Sound::Blast
                } else {
                    Sound::Rattle
                },
                at,
                gadget.noise,
                by,
            );
        }
    }

    fn expire(&mut self, device: Device) {
        self.emit(Event::Expire {
            item: device.item,
            at: device.at,
        });
        match device.item {
            Item::Smoke | Item::Fire => self.spread(device, false),
            Item::Decoy if self.world.body(device.by).standing() => {
                self.emit(Event::Vanish { unit: device.by })
            }
            _ => {}
        }
    }

    /// Lays down or clears smoke or fire, leaving what another cloud still covers.
    fn spread(&mut self, device: Device, on: bool) {
        let (grid, radius) = (&self.world.grid, self.rules.gadget(device.item).radius);
        let others = || {
            self.world
                .devices
                .iter()
                .filter(|other| other.running && other.item == device.item)
        };
        let tiles: Vec<Pos> = if on {
            grid.burst(device.at, radius).collect()
        } else {
            device
                .at
                .square(radius)
                .filter(|&at| !others().any(|other| grid.bursts_onto(other.at, radius, at)))
                .collect()
        };
        self.alter(tiles, |cell| {
            if device.item == Item::Smoke {
                cell.with_smoke(on)
            } else {
                cell.with_fire(on)
            }
        });
    }

    pub(super) fn stun(&mut self, units: Vec<UnitId>) {
        let until = self.world.tick + self.rules.gadget(Item::Flash).lasts;
        for unit in units {
            if self.world.body(unit).standing() {
                self.emit(Event::Stun { unit, until });
            }
        }
    }
}
