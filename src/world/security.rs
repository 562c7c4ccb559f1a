//! Resolves interactions with site security: locks, switches, terminals, the power supply and alarm beams.

use super::{Resolver, World};
use crate::grid::{Pos, PosSet, Tile};
use crate::mechanics::require;
use crate::protocol::{
    Body, Chore, Event, Fitting, Means, Refusal, Side, Sound, Teamwork, TerminalUse, UnitId, beyond,
};
use crate::rules::{Rules, Stat, Trait};

/// The status that disables a camera.
const SCRAMBLED: &str = "scrambled";

impl World {
    /// Whether a unit can step onto a tile. Guards can pass through every locked door.
    pub fn can_enter(&self, body: &Body, at: Pos) -> bool {
        self.grid.walkable(at) || body.side == Side::Red && self.grid.tile(at) == Tile::LockedDoor
    }

    /// Returns the unit that disabled the beams, or `None` if they are on at `tick`.
    pub fn beams_turned_off_by(&self, tick: u32) -> Option<UnitId> {
        if let Some(cut) = &self.security.power_cut {
            return Some(cut.by);
        }
        let TerminalUse { by, until } = self.security.terminal?;
        (tick <= until).then_some(by)
    }

    /// Who is holding the switch of a lock down.
    pub fn switch_holder(&self, rules: &Rules, lock: Pos) -> Option<&Body> {
        let holds_it = |body: &&Body| {
            let mut switches = self.site.places_of(Fitting::Switch { opens: lock });
            switches.any(|at| {
                self.profile(rules, body)
                    .reaches(at, &self.site, &self.grid)
            })
        };
        self.bodies()
            .filter(|body| body.doing(Chore::Hold))
            .find(holds_it)
    }

    /// Whether operating a door would lock it again. The crew must have unlocked it, and the unit must be a guard or be
    /// able to work the lock silently.
    pub fn would_lock(&self, rules: &Rules, me: &Body, door: Pos) -> bool {
        let is_left_open = self.is_left_unlocked(door) && self.doorway_clear(door);
        is_left_open
            && (me.side == Side::Red
                || self.grid.tile(door) == Tile::Door
                    && self.profile(rules, me).means_to_open(door, &self.site) <= Means::Hack)
    }

    /// Whether the crew has opened a lock that could be locked again. A drilled door cannot be.
    pub(super) fn is_left_unlocked(&self, lock: Pos) -> bool {
        self.security.unlocked.contains(&lock)
            && self.site.fitting_at(lock) != Some(Fitting::DrillLock)
    }

    pub(super) fn check_console(&self, me: &Body, at: Pos) -> Result<(), Refusal> {
        let is_out = self.security.power_cut.is_some();
        match self.site.fitting_at(at) {
            Some(Fitting::PowerBox) if me.side == Side::Red => require(is_out, Refusal::NoTarget),
            Some(Fitting::PowerBox | Fitting::Terminal) if me.side == Side::Blue => {
                require(!is_out, Refusal::NoPower)
            }
            Some(Fitting::Switch { .. }) if me.side == Side::Blue => Ok(()),
            _ => Err(Refusal::NoTarget),
        }
    }
}

impl Resolver<'_> {
    pub(super) fn work_lock(&mut self, me: &Body, lock: Pos) {
        let site = self.world.site.clone();
        let means = self.profile(me).means_to_open(lock, &site);
        let fitting = site.fitting_at(lock).unwrap_or(Fitting::CardLock);
        let chore = if means == Means::Force {
            Chore::Force
        } else {
            Chore::Work
        };
        self.noise(Sound::Banging, lock, means.loudness(self.rules), me.id);
        let ticks = self.profile(me).ticks_to_open(fitting, means);
        if self.finish_work(me, chore, ticks) {
            if means == Means::Drill {
                let left = self
                    .profile(me)
                    .ticks(Stat::DrillTicks, self.rules.numbers.security.drill_ticks);
                return self.emit(Event::Drill {
                    unit: me.id,
                    at: lock,
                    left,
                });
            }
            self.emit(Event::Lock {
                unit: me.id,
                at: lock,
                means: Some(means),
            });
            self.set_tile(lock, Tile::Door);
        }
    }

    pub(super) fn lock_again(&mut self, me: &Body, lock: Pos) {
        self.emit(Event::Lock {
            unit: me.id,
            at: lock,
            means: None,
        });
        self.set_tile(lock, Tile::LockedDoor);
    }

    pub(super) fn work_console(&mut self, me: &Body, at: Pos) {
        // Check again, because another unit may have used this console earlier in the same tick.
        if self.world.check_console(me, at).is_err() {
            return;
        }
        let fitting = self.world.site.fitting_at(at);
        if let Some(Fitting::Switch { .. }) = fitting {
            if !me.doing(Chore::Hold) {
                self.emit(Event::Work {
                    unit: me.id,
                    chore: Chore::Hold,
                    ticks: 1,
                });
            }
        } else if self.finish_work(me, Chore::Work, self.rules.numbers.security.work_ticks) {
            match fitting {
                Some(Fitting::Terminal) => self.use_terminal(me, at),
                _ => self.switch_power(me, at),
            }
        }
    }

    fn use_terminal(&mut self, me: &Body, at: Pos) {
        let usual = self.rules.numbers.security.terminal_ticks;
        let until = self.world.tick + self.profile(me).ticks(Stat::TerminalTicks, usual);
        self.emit(Event::Terminal {
            unit: me.id,
            at,
            until,
        });
        self.disable_cameras(Some(until));
    }

    fn switch_power(&mut self, me: &Body, at: Pos) {
        let grid = &self.world.grid;
        let (on, lights) = match &self.world.security.power_cut {
            Some(cut) => (true, self.still_fed(&cut.lights)),
            None => (
                false,
                grid.positions()
                    .filter(|&it| grid.cell(it).with_fire(false).lit())
                    .collect(),
            ),
        };
        self.emit(Event::Power {
            unit: me.id,
            at,
            on,
            lights,
        });
        let terminal = self.world.security.terminal.map(|it| it.until);
        self.disable_cameras(if on {
            terminal.filter(|&until| until > self.world.tick)
        } else {
            Some(Rules::FOREVER)
        });
    }

    /// Returns the tiles in `lights` whose lamps were not switched off or broken during the power cut.
    fn still_fed(&self, lights: &[Pos]) -> Vec<Pos> {
        let grid = &self.world.grid;
        let is_a_dead_lamp =
            |at: &&Pos| matches!(grid.tile(**at), Tile::LampOff | Tile::LampBroken);
        let dead_lamps = self.world.altered.iter().filter(is_a_dead_lamp);
        let dark: PosSet = dead_lamps
            .flat_map(|&lamp| self.lit_only_by(lamp))
            .collect();
        lights
            .iter()
            .copied()
            .filter(|at| !dark.contains(at))
            .collect()
    }

    /// Disables all cameras until the given tick, or re-enables them if `until` is `None`.
    fn disable_cameras(&mut self, until: Option<u32>) {
        let is_a_camera = |body: &&Body| {
            let kind = self.rules.kind(body.kind);
            kind.is(Trait::Fixture) && kind.is(Trait::Radio)
        };
        let cameras: Vec<UnitId> = self
            .world
            .standing(Side::Red)
            .filter(is_a_camera)
            .map(|it| it.id)
            .collect();
        for unit in cameras {
            self.emit(Event::Status {
                unit,
                status: SCRAMBLED.into(),
                until,
            });
        }
    }

    pub(super) fn climb(&mut self, me: &Body, opening: Pos) {
        let far_side = beyond(me.at, opening);
        // She squeezes past a friend who is standing at the far side.
        let is_a_friend_there = self
            .world
            .standing_at(far_side)
            .is_some_and(|it| it.side == me.side);
        let landing = self.free_tile_near(far_side, if is_a_friend_there { 2 } else { 0 });
        if self.finish_work(me, Chore::Climb, self.rules.numbers.security.climb_ticks)
            && let Some(far_side) = landing
        {
            if me.dragging.is_some() {
                self.emit(Event::Drag {
                    unit: me.id,
                    body: None,
                });
            }
            self.emit(Event::Climb {
                unit: me.id,
                at: opening,
            });
            self.enter(me.id, far_side);
        }
    }

    /// Handles a blue unit entering a tile: gravel makes noise, an active beam is tripped, and crossing a disabled beam
    /// or a held door counts as teamwork.
    pub(super) fn make_footstep_noise(&mut self, unit: UnitId, at: Pos) {
        let body = *self.world.body(unit);
        if body.side != Side::Blue {
            return;
        }
        if self.world.grid.tile(at) == Tile::Gravel
            && !body.low
            && !self.profile(&body).is_taken_for_staff(&self.world.site)
        {
            let loudness = self
                .profile(&body)
                .stat(Stat::GravelNoise, self.rules.numbers.noise.gravel);
            self.noise(Sound::Gravel, at, loudness.min(Rules::LOUDEST), unit);
        }
        self.make_burden_noise(&body);
        let (helper, deed) = match self.world.site.fitting_at(at) {
            Some(Fitting::Beam) => match self.world.beams_turned_off_by(self.world.tick) {
                Some(helper) => (Some(helper), Teamwork::DeadBeam),
                None => return self.emit(Event::Beam { unit, at }),
            },
            Some(Fitting::HeldLock) if !self.world.security.unlocked.contains(&at) => (
                self.world.switch_holder(self.rules, at).map(|it| it.id),
                Teamwork::HeldDoor,
            ),
            _ => return,
        };
        if let Some(with) = helper.filter(|&helper| helper != unit) {
            self.emit(Event::Teamwork { unit, with, deed });
        }
    }

    /// A shut door locks itself, unless the crew has opened its lock or is holding its switch.
    pub(super) fn run_locks(&mut self) {
        let site = self.world.site.clone();
        for lock in site.locks() {
            let is_open = self.world.security.unlocked.contains(&lock)
                || site.fitting_at(lock) == Some(Fitting::HeldLock)
                    && self.world.switch_holder(self.rules, lock).is_some();
            match self.world.grid.tile(lock) {
                Tile::LockedDoor if is_open => self.set_tile(lock, Tile::Door),
                Tile::Door if !is_open => self.set_tile(lock, Tile::LockedDoor),
                _ => {}
            }
        }
    }

    /// Cancels the announced attack or radio call of a unit that has just been scrambled.
    pub(super) fn cancel_if_scrambled(&mut self, unit: UnitId) {
        let body = self.world.body(unit);
        let is_busy = body.aim.is_some() || body.doing(Chore::Radio);
        if is_busy && self.profile(body).has(Stat::Scrambled) {
            self.cancel_action(unit);
        }
    }
}
