//! Turns one tick's commands into events, phase by phase.

use super::World;
use super::combat::Impacts;
use crate::grid::{Cell, Pos, Tile};
use crate::mechanics::Profile;
use crate::protocol::{
    Action, Aim, Body, Chore, Command, Condition, Event, Fitting, Recruit, Side, Sound, Target,
    UnitId,
};
use crate::rules::{Rules, Stat, StatusId, Trait};
use strum::{Display, IntoStaticStr, VariantArray};

/// The phases of a tick, in order. Everything within one phase is simultaneous.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
pub(crate) enum Phase {
    #[strum(serialize = "decide")]
    Decide,
    #[strum(serialize = "instant attacks")]
    Instant,
    #[strum(serialize = "moves")]
    Move,
    #[strum(serialize = "announced attacks")]
    Announced,
    #[strum(serialize = "senses")]
    Sense,
}

/// Resolves commands by emitting events. Each event is applied to the world and recorded.
pub(crate) struct Resolver<'a> {
    pub world: &'a mut World,
    pub rules: &'a Rules,
    pub events: &'a mut Vec<Event>,
}

/// A command that passed its check, with the body as it was when the command was chosen.
#[derive(Clone, Copy)]
pub(crate) struct CheckedCommand {
    pub by: Body,
    pub command: Command,
}

impl CheckedCommand {
    /// Whether it carries out the attack that the unit announced on the last tick.
    pub(super) fn follows_through(&self) -> bool {
        let announced = self.by.aim.filter(|aim| aim.is_due());
        announced.map(Aim::action) == Some(self.command.action)
    }

    /// Whether the command continues the unit's current aim.
    pub(super) fn keeps_up(&self) -> bool {
        self.by.aim.map(Aim::action) == Some(self.command.action)
    }
}

impl Resolver<'_> {
    pub fn emit(&mut self, event: Event) {
        self.world.apply(&event);
        self.events.push(event);
    }

    pub fn spawn(&mut self, recruit: Recruit) {
        self.bring_in(recruit, false);
    }

    /// Spawns a unit, and gives a guard the statuses that the site issues. `announced` marks a reinforcement.
    pub fn bring_in(&mut self, recruit: Recruit, announced: bool) {
        let body = recruit.body;
        let kind = self.rules.kind(body.kind);
        if kind.family() == "operative" {
            self.emit(Event::spawn_operative(recruit, kind));
        } else {
            self.emit(Event::spawn(recruit, announced));
        }
        if body.side == Side::Red && kind.is(Trait::Radio) && kind.can_fight() {
            for status in self.world.site.issued.clone() {
                self.equip(body.id, status);
            }
        }
    }

    /// Gives a unit a permanent status.
    pub fn equip(&mut self, unit: UnitId, status: StatusId) {
        if !self.world.body(unit).statuses.has(status) {
            let until = Some(Rules::FOREVER);
            self.emit(Event::Status {
                unit,
                status,
                until,
            });
        }
    }

    pub(super) fn profile<'b>(&'b self, body: &'b Body) -> Profile<'b> {
        self.world.profile(self.rules, body)
    }

    pub(super) fn noise(&mut self, sound: Sound, at: Pos, loudness: i32, by: UnitId) {
        if loudness > 0 {
            self.emit(Event::Noise {
                sound,
                at,
                loudness,
                by: Some(by),
            });
        }
    }

    /// Interrupts a unit's aim or chore.
    pub(super) fn cancel_action(&mut self, unit: UnitId) {
        self.emit(Event::Cease {
            unit,
            spoiled: true,
        });
    }

    pub(super) fn alter(
        &mut self,
        tiles: impl IntoIterator<Item = Pos>,
        change: impl Fn(Cell) -> Cell,
    ) {
        let grid = &self.world.grid;
        let mut cells = Vec::new();
        for at in tiles {
            let changed = change(grid.cell(at));
            if grid.contains(at) && changed != grid.cell(at) {
                cells.push((at, changed));
            }
        }
        if !cells.is_empty() {
            self.emit(Event::Terrain { cells });
        }
    }

    pub(super) fn set_tile(&mut self, at: Pos, tile: Tile) {
        self.alter([at], |cell| cell.with_tile(tile));
    }

    /// Checks every command against the one state they were all chosen from. A refused action becomes a wait.
    /// The result has a command for each unit, in order of id.
    pub fn accept(&mut self, commands: &[Command]) -> Vec<CheckedCommand> {
        let mut accepted = Vec::with_capacity(commands.len());
        for (&by, &command) in self.world.bodies().zip(commands) {
            let is_distracted_by_talk =
                !by.statuses.is_empty() && self.profile(&by).is_distracted_by_talk();
            let mut command = if by.active() && !is_distracted_by_talk {
                command
            } else {
                Command::default()
            };
            // A unit that has wound up a grenade must throw it.
            if let Some(throw @ Aim::Throw(..)) = by.aim {
                command.action = throw.action();
            }
            command.action = match self.world.check(self.rules, by.id, command.action) {
                Ok(()) => self.with_target_settled(command.action),
                Err(_) => Action::Wait,
            };
            accepted.push(CheckedCommand { by, command });
        }
        for checked in &accepted {
            if !self.carries_on(checked) {
                let unit = checked.by.id;
                let attack = checked.by.aim.filter(|aim| aim.is_due());
                let spoiled = attack
                    .is_some_and(|aim| self.world.check(self.rules, unit, aim.action()).is_err());
                self.emit(Event::Cease { unit, spoiled });
            }
        }
        accepted
    }

    /// Normalizes an ability's target: to a unit if the ability targets units, and otherwise to a tile.
    fn with_target_settled(&self, action: Action) -> Action {
        let Action::Use(name, target) = action else {
            return action;
        };
        let target = match self.world.locate(target) {
            Some((_, Some(unit))) if self.rules.ability(name).targets_a_unit() => {
                Target::Unit(unit.id)
            }
            Some((at, _)) => Target::Tile(at),
            None => target,
        };
        Action::Use(name, target)
    }

    /// Whether a command continues the unit's aim or chore. Also true if the unit has neither.
    fn carries_on(&self, checked: &CheckedCommand) -> bool {
        let by = &checked.by;
        if by.aim.is_none() && by.chore.is_none() || checked.keeps_up() {
            return true;
        }
        match checked.command.action {
            Action::Use(name, Target::Unit(patient)) => {
                by.doing(Chore::Revive)
                    && self
                        .world
                        .is_slow_to_revive(self.rules.ability(name), patient)
            }
            Action::Reload => by.doing(Chore::Reload),
            Action::Radio(_) => by.doing(Chore::Radio),
            Action::Wake(_) => by.doing(Chore::Rouse),
            Action::Wait => by.doing(Chore::Hold),
            Action::Operate(at) => match self.world.grid.tile(at) {
                Tile::WedgedDoor => by.doing(Chore::Force),
                Tile::LockedDoor => by.doing(Chore::Force) || by.doing(Chore::Work),
                Tile::Console
                    if matches!(self.world.site.fitting_at(at), Some(Fitting::Switch { .. })) =>
                {
                    by.doing(Chore::Hold)
                }
                Tile::Console => by.doing(Chore::Work),
                Tile::Window | Tile::Vent => by.doing(Chore::Climb),
                _ => false,
            },
            _ => false,
        }
    }

    pub fn instant_phase(&mut self, commands: &[CheckedCommand]) {
        let mut impacts = Impacts::default();
        self.pin();
        self.unmask(commands);
        self.throws(commands, &mut impacts);
        self.instant_attacks(commands, &mut impacts);
        self.hit_shooters_in_lanes(commands, &mut impacts);
        self.land(impacts);
    }

    pub fn move_phase(&mut self, commands: &[CheckedCommand]) {
        self.moves(commands);
        self.turns(commands);
        self.pin();
        self.handling(commands);
        self.run_vaults();
        self.run_locks();
        self.pick_up_finds();
    }

    pub fn announced_phase(&mut self, commands: &[CheckedCommand]) {
        let mut impacts = Impacts::default();
        self.announced_attacks(commands, &mut impacts);
        self.hit_movers_in_lanes(commands, &mut impacts);
        self.graze_exposed_units(commands, &mut impacts);
        self.run_devices(&mut impacts);
        self.land(impacts);
        self.take_aim(commands);
        self.pin();
        self.speak(commands);
        for id in (0..self.world.next_id().0).map(UnitId) {
            self.recover(id);
        }
        self.drop_objective();
        self.assign_the_burden();
    }

    /// Updates a unit's timers at the end of the tick: stuns and statuses expire, sleepers wake unless held down,
    /// wounded units bleed out, and resources regenerate.
    fn recover(&mut self, unit: UnitId) {
        let now = self.world.tick;
        match self.world.body(unit).condition {
            Condition::Stunned(until) if until <= now => self.emit(Event::Up { unit }),
            Condition::Asleep(until) if until <= now && !self.world.is_pinned_down(unit) => {
                self.raise(unit)
            }
            Condition::Wounded => self.bleed(unit),
            _ => {}
        }
        let statuses = self.world.body(unit).statuses;
        for (status, until) in statuses.iter() {
            if until <= now {
                self.emit(Event::Status {
                    unit,
                    status,
                    until: None,
                });
            }
        }
        let rules = self.rules;
        for (resource, full) in rules.kind(self.world.body(unit).kind).resources.iter() {
            let body = self.world.body(unit);
            let left = body.pouch.get(resource) + 1;
            let usual = rules.resources[resource].regain_ticks;
            if body.standing()
                && left <= full
                && now.is_multiple_of(self.profile(body).ticks(Stat::RegainTicks, usual))
            {
                self.emit(Event::Stock {
                    unit,
                    resource,
                    left,
                });
            }
        }
    }

    /// Returns the nearest free tile within `steps` steps of `at`, which may be `at` itself.
    pub(super) fn free_tile_near(&self, at: Pos, steps: i32) -> Option<Pos> {
        let near = self.world.grid.flood(at, steps, |_| true);
        near.into_iter()
            .map(|(at, _)| at)
            .find(|&at| self.world.is_free(at))
    }
}
