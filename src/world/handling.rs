//! What units do with their hands and voices: reloading, healing, doors, lamps, lockers, bodies, calls.

use super::Resolver;
use super::resolve::Deed;
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Body, Chore, Condition, Event, Sound, UnitId};
use crate::rules::{Item, Perk, Trait};

impl Resolver<'_> {
    pub(super) fn handling(&mut self, deeds: &[Deed]) {
        for deed in deeds {
            let me = *self.world.body(deed.by.id);
            match deed.command.action {
                _ if !me.active() => {}
                Action::Reload => self.reload(&me),
                Action::Heal(target) => self.heal(&me, target),
                Action::Wake(target)
                    if matches!(self.world.body(target).condition, Condition::Asleep(_)) =>
                {
                    self.rouse(&me, target)
                }
                Action::Operate(at) => self.operate(&me, at),
                Action::Drag(body) if body.is_none_or(|id| self.world.body(id).lying()) => {
                    self.emit(Event::Drag { unit: me.id, body });
                }
                _ => {}
            }
        }
    }

    /// Puts a tick into a chore, and says whether that finishes it.
    fn work(&mut self, me: &Body, chore: Chore, needed: u32) -> bool {
        let ticks = me.chore.map_or(0, |(_, ticks)| ticks) + 1;
        if ticks < needed {
            self.emit(Event::Work {
                unit: me.id,
                chore,
                ticks,
            });
        }
        ticks >= needed
    }

    fn reload(&mut self, me: &Body) {
        let Some(gun) = self.rules.kind(me.kind).gun else {
            return;
        };
        if self.work(me, Chore::Reload, gun.reload_ticks) {
            let loaded = (gun.magazine - me.rounds).min(me.spare);
            self.emit(Event::Load {
                unit: me.id,
                rounds: me.rounds + loaded,
                spare: me.spare - loaded,
            });
        }
    }

    /// The patient was beside the healer when both chose, so a step away since does not undo it.
    fn heal(&mut self, me: &Body, target: UnitId) {
        let patient = *self.world.body(target);
        let wounds = self.rules.kind(patient.kind).health - patient.health;
        let power = if self.world.perk(me, Perk::FieldSurgeon) {
            wounds
        } else {
            self.rules.gadget(Item::Medkit).power
        };
        let revives =
            patient.condition == Condition::Wounded && self.room_to_rise(target).is_some();
        if wounds > 0 && (patient.standing() || revives) {
            self.emit(Event::Heal {
                unit: me.id,
                target,
                amount: power.min(wounds),
            });
            if revives {
                self.raise(target);
            }
        }
    }

    fn rouse(&mut self, me: &Body, sleeper: UnitId) {
        if self.work(me, Chore::Rouse, self.rules.numbers.body.rouse_ticks) {
            self.emit(Event::Cease {
                unit: me.id,
                spoiled: false,
            });
            self.raise(sleeper);
        }
    }

    fn operate(&mut self, me: &Body, at: Pos) {
        let kind = self.rules.kind(me.kind);
        match self.world.grid.tile(at) {
            Tile::Door => self.alter([at], |cell| cell.with_tile(Tile::OpenDoor)),
            Tile::OpenDoor if self.world.doorway_clear(at) => {
                self.alter([at], |cell| cell.with_tile(Tile::Door))
            }
            Tile::WedgedDoor if kind.is(Trait::Infiltrator) => {
                self.alter([at], |cell| cell.with_tile(Tile::Door))
            }
            Tile::WedgedDoor => {
                self.noise(Sound::Banging, at, self.rules.numbers.noise.sprint, me.id);
                if self.work(me, Chore::Force, self.rules.numbers.body.force_ticks) {
                    self.emit(Event::Cease {
                        unit: me.id,
                        spoiled: false,
                    });
                    self.alter([at], |cell| cell.with_tile(Tile::OpenDoor));
                }
            }
            Tile::Lamp => self.set_lamp(at, Tile::LampOff),
            Tile::LampOff => self.set_lamp(at, Tile::Lamp),
            Tile::Locker => {
                let (rounds, spare) = kind.gun.map_or((0, 0), |gun| (gun.magazine, gun.spare));
                self.emit(Event::Load {
                    unit: me.id,
                    rounds,
                    spare,
                });
            }
            _ => {}
        }
    }

    /// A lamp gives the light of the floor near it, except where another lamp that is on shines too.
    pub(super) fn set_lamp(&mut self, lamp: Pos, state: Tile) {
        self.alter([lamp], |cell| cell.with_tile(state));
        let (grid, reach) = (&self.world.grid, self.rules.numbers.body.lamp_reach);
        let shines =
            |from: Pos, at: Pos| from.within(at, reach) && grid.bursts_onto(from, reach, at);
        let burning: Vec<Pos> = lamp
            .square(2 * reach)
            .filter(|&at| grid.tile(at) == Tile::Lamp)
            .collect();
        let near = lamp.square(reach).filter(|&at| shines(lamp, at));
        let tiles: Vec<Pos> = if state == Tile::Lamp {
            // Only what a switch once darkened lights up again.
            near.filter(|at| self.world.altered.contains(at)).collect()
        } else {
            near.filter(|&at| !burning.iter().any(|&other| shines(other, at)))
                .collect()
        };
        self.alter(tiles, |cell| cell.with_light(state == Tile::Lamp));
    }

    /// Shouts and calls come last in the tick, so that anything which stops the speaker cuts them short.
    pub(super) fn speak(&mut self, deeds: &[Deed]) {
        for Deed { by, command } in deeds {
            let me = *self.world.body(by.id);
            if !me.active() {
                continue;
            }
            if let Some(message) = command
                .shout
                .filter(|message| self.world.grid.contains(message.at))
            {
                self.emit(Event::Shout {
                    unit: me.id,
                    message,
                });
            }
            let Action::Radio(message) = command.action else {
                continue;
            };
            let ticks = self.rules.numbers.body.radio_ticks
                << u32::from(self.world.perks.contains(&Perk::Wiretap));
            if me.health < by.health || self.world.jammed(self.rules, me.at) {
                if me.chore.is_some() {
                    self.emit(Event::Cease {
                        unit: me.id,
                        spoiled: true,
                    });
                }
            } else if self.work(&me, Chore::Radio, ticks) {
                self.emit(Event::Radio {
                    unit: me.id,
                    message,
                });
            }
        }
    }
}
