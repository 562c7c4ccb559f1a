//! Resolves non-combat actions: reloading, touch abilities, doors, lamps, lockers, dragging bodies, shouts and radio
//! calls.

use super::Resolver;
use super::resolve::CheckedCommand;
use crate::grid::{Pos, PosSet, Tile};
use crate::protocol::{Action, Body, Chore, Condition, Event, Message, Sound, Target, UnitId};
use crate::rules::{AbilityId, Delivery, Stat, Trait};

impl Resolver<'_> {
    pub(super) fn handling(&mut self, commands: &[CheckedCommand]) {
        for checked in commands {
            let me = *self.world.body(checked.by.id);
            if !me.active() {
                continue;
            }
            match checked.command.action {
                Action::Reload => self.reload(&me),
                Action::Use(name, target)
                    if self.rules.ability(name).delivery == Delivery::Touch =>
                {
                    let is_ready = self.is_ready_to_touch(&checked.by, name, target);
                    if is_ready {
                        self.touch(&me, name, target);
                    }
                }
                Action::Wake(sleeper) => self.rouse(&me, sleeper),
                // A unit that was displaced during this tick cannot operate the tile.
                Action::Operate(at) if me.at == checked.by.at => self.operate(&me, at),
                Action::Give(to, item) => self.pass(me.id, me.id, to, item),
                Action::Drag(body) if body.is_none_or(|id| self.world.body(id).lying()) => {
                    self.emit(Event::Drag { unit: me.id, body });
                }
                _ => {}
            }
        }
    }

    /// Adds one tick of progress to a chore (a multi-tick action), and returns whether it is complete.
    fn work(&mut self, me: &Body, chore: Chore, needed: u32) -> bool {
        let so_far = me.chore.filter(|&(doing, _)| doing == chore);
        let ticks = so_far.map_or(0, |(_, ticks)| ticks) + 1;
        if ticks < needed {
            self.emit(Event::Work {
                unit: me.id,
                chore,
                ticks,
            });
        }
        ticks >= needed
    }

    /// Like `work`, but emits `Cease` on completion. Use it for chores that no other event ends.
    pub(super) fn finish_work(&mut self, me: &Body, chore: Chore, needed: u32) -> bool {
        let is_done = self.work(me, chore, needed);
        if is_done && me.chore.is_some() {
            self.emit(Event::Cease {
                unit: me.id,
                spoiled: false,
            });
        }
        is_done
    }

    /// Whether a touch ability takes effect on this tick. Reviving a bleeding unit takes several ticks, and the
    /// healer's progress is reset if he takes damage.
    fn is_ready_to_touch(&mut self, before: &Body, name: AbilityId, target: Target) -> bool {
        let Target::Unit(patient) = target else {
            return true;
        };
        if !self
            .world
            .is_slow_to_revive(self.rules.ability(name), patient)
        {
            return true;
        }
        let me = *self.world.body(before.id);
        let ticks = self.rules.numbers.body.revive_ticks;
        me.health >= before.health && self.finish_work(&me, Chore::Revive, ticks)
    }

    fn reload(&mut self, me: &Body) {
        let Some(gun) = self.rules.kind(me.kind).gun else {
            return;
        };
        let ticks = self.profile(me).ticks(Stat::ReloadTicks, gun.reload_ticks);
        if self.work(me, Chore::Reload, ticks) {
            let loaded = (gun.magazine - me.rounds).min(me.spare);
            self.emit(Event::Load {
                unit: me.id,
                rounds: me.rounds + loaded,
                spare: me.spare - loaded,
            });
        }
    }

    fn rouse(&mut self, me: &Body, sleeper: UnitId) {
        let asleep = matches!(self.world.body(sleeper).condition, Condition::Asleep(_));
        if asleep && self.finish_work(me, Chore::Rouse, self.rules.numbers.body.rouse_ticks) {
            self.raise(sleeper);
        }
    }

    fn operate(&mut self, me: &Body, at: Pos) {
        let kind = self.rules.kind(me.kind);
        match self.world.grid.tile(at) {
            Tile::Door | Tile::OpenDoor if self.world.would_lock(self.rules, me, at) => {
                self.lock_again(me, at)
            }
            Tile::LockedDoor => self.work_lock(me, at),
            Tile::Console => self.work_console(me, at),
            Tile::Window | Tile::Vent => self.climb(me, at),
            Tile::Door => self.set_tile(at, Tile::OpenDoor),
            Tile::OpenDoor if self.world.doorway_clear(at) => self.set_tile(at, Tile::Door),
            Tile::WedgedDoor if kind.is(Trait::Infiltrator) => self.set_tile(at, Tile::Door),
            Tile::WedgedDoor => self.force(me, at),
            Tile::Lamp => self.set_lamp(at, Tile::LampOff),
            Tile::LampOff => self.set_lamp(at, Tile::Lamp),
            Tile::Locker => {
                if let Some(gun) = kind.gun {
                    self.emit(Event::Load {
                        unit: me.id,
                        rounds: gun.magazine,
                        spare: gun.spare,
                    });
                }
            }
            _ => {}
        }
    }

    fn force(&mut self, me: &Body, door: Pos) {
        let numbers = &self.rules.numbers;
        self.noise(Sound::Banging, door, numbers.noise.sprint, me.id);
        if self.finish_work(me, Chore::Force, numbers.body.force_ticks) {
            self.set_tile(door, Tile::OpenDoor);
        }
    }

    pub(super) fn set_lamp(&mut self, lamp: Pos, state: Tile) {
        self.set_tile(lamp, state);
        let tiles = if state == Tile::Lamp {
            // Only tiles that changed during the game are relit, so tiles that the map draws dark stay dark.
            let mut tiles = self.lit_by(lamp);
            tiles.retain(|at| self.world.altered.contains(at));
            tiles
        } else {
            self.lit_only_by(lamp)
        };
        self.alter(tiles, |cell| cell.with_light(state == Tile::Lamp));
    }

    fn lit_by(&self, lamp: Pos) -> Vec<Pos> {
        let reach = self.rules.numbers.body.lamp_reach;
        let shines_on =
            |&at: &Pos| lamp.within(at, reach) && self.world.grid.bursts_onto(lamp, reach, at);
        lamp.square(reach).filter(shines_on).collect()
    }

    /// Returns the tiles within reach of a switched-off or broken lamp that no working lamp lights.
    pub(super) fn lit_only_by(&self, lamp: Pos) -> Vec<Pos> {
        let near = lamp.square(2 * self.rules.numbers.body.lamp_reach);
        let others = near.filter(|&at| self.world.grid.tile(at) == Tile::Lamp);
        let lit: PosSet = others.flat_map(|other| self.lit_by(other)).collect();
        let mut tiles = self.lit_by(lamp);
        tiles.retain(|at| !lit.contains(at));
        tiles
    }

    /// Resolves shouts and radio calls. They come after attacks, so an attack that disables the speaker prevents them.
    pub(super) fn speak(&mut self, commands: &[CheckedCommand]) {
        for CheckedCommand { by, command } in commands {
            if !self.world.body(by.id).active() {
                continue;
            }
            if let Some(message) = command.shout
                && self.world.grid.contains(message.at)
            {
                self.emit(Event::Shout {
                    unit: by.id,
                    message,
                });
            }
            if let Action::Radio(message) = command.action {
                self.call(by, message);
            }
        }
    }

    /// Advances a radio call, unless the caller was hurt or is jammed. `before` is the caller at the start of the tick.
    fn call(&mut self, before: &Body, message: Message) {
        let me = *self.world.body(before.id);
        if me.health < before.health || self.world.is_radio_silent(self.rules, &me) {
            if me.chore.is_some() {
                self.cancel_action(me.id);
            }
            return;
        }
        let usual = self.rules.numbers.body.radio_ticks as i32;
        let ticks = self
            .world
            .crew_stat(self.rules, Stat::EnemyRadioTicks, usual);
        if self.work(&me, Chore::Radio, ticks as u32) {
            self.emit(Event::Radio {
                unit: me.id,
                message,
            });
        }
    }
}
