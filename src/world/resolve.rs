//! Turns one tick's commands into events, phase by phase.

use super::World;
use crate::grid::{Cell, Pos};
use crate::protocol::{Action, Aim, Body, Chore, Command, Condition, Event, Sound, UnitId};
use crate::rules::Rules;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The parts of a tick, in order. Within one, all happens at once.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Phase {
    Decide,
    #[serde(rename = "instant_attacks")]
    #[strum(serialize = "instant_attacks")]
    Instant,
    #[serde(rename = "moves")]
    #[strum(serialize = "moves")]
    Move,
    #[serde(rename = "announced_attacks")]
    #[strum(serialize = "announced_attacks")]
    Announced,
    #[serde(rename = "senses")]
    #[strum(serialize = "senses")]
    Sense,
}

/// Changes the world by events, and keeps them.
pub(crate) struct Resolver<'a> {
    pub world: &'a mut World,
    pub rules: &'a Rules,
    pub events: &'a mut Vec<Event>,
}

/// A command that passed its check, with the body as it was when the command was chosen.
#[derive(Clone, Copy)]
pub(crate) struct Deed {
    pub by: Body,
    pub command: Command,
}

impl Resolver<'_> {
    pub fn emit(&mut self, event: Event) {
        self.world.apply(&event);
        self.events.push(event);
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

    pub(super) fn alter(
        &mut self,
        tiles: impl IntoIterator<Item = Pos>,
        change: impl Fn(Cell) -> Cell,
    ) {
        let grid = &self.world.grid;
        let changed = tiles
            .into_iter()
            .filter(|&at| grid.contains(at))
            .map(|at| (at, change(grid.cell(at))));
        let cells: Vec<_> = changed
            .filter(|&(at, cell)| cell != grid.cell(at))
            .collect();
        if !cells.is_empty() {
            self.emit(Event::Terrain { cells });
        }
    }

    /// Checks every command against the one state they were all chosen from. A refused action becomes a wait.
    /// The result has a deed for each unit, in order of id.
    pub fn accept(&mut self, commands: &[Command]) -> Vec<Deed> {
        let checked = |(&by, &command): (&Body, &Command)| {
            let action = self
                .world
                .check(self.rules, by.id, command.action)
                .map_or(Action::Wait, |()| command.action);
            Deed {
                by,
                command: if by.active() {
                    Command { action, ..command }
                } else {
                    Command::default()
                },
            }
        };
        let deeds: Vec<Deed> = self.world.bodies().zip(commands).map(checked).collect();
        for deed in deeds
            .iter()
            .filter(|deed| !self.carries_on(deed))
            .collect::<Vec<_>>()
        {
            self.emit(Event::Cease {
                unit: deed.by.id,
                spoiled: false,
            });
        }
        deeds
    }

    /// Whether a deed leaves the unit's aim or chore, if it has one, running.
    fn carries_on(&self, deed: &Deed) -> bool {
        match (
            deed.by.aim,
            deed.by.chore.map(|(chore, _)| chore),
            deed.command.action,
        ) {
            (None, None, _) => true,
            (Some(Aim::Shot(aimed)), _, Action::Shoot(target))
            | (Some(Aim::Strike(aimed)), _, Action::Strike(target)) => aimed == target,
            (Some(Aim::Ground(aimed)), _, Action::Overwatch(at)) => aimed == at,
            (_, Some(Chore::Reload), Action::Reload)
            | (_, Some(Chore::Radio), Action::Radio(_)) => true,
            (_, Some(Chore::Rouse), Action::Wake(_)) => true,
            (_, Some(Chore::Force), Action::Operate(at)) => {
                self.world.grid.tile(at) == crate::grid::Tile::WedgedDoor
            }
            _ => false,
        }
    }

    pub fn instant_phase(&mut self, deeds: &[Deed]) {
        self.throws(deeds);
        self.instant_attacks(deeds);
    }

    pub fn move_phase(&mut self, deeds: &[Deed]) {
        self.moves(deeds);
        self.turns(deeds);
        self.handling(deeds);
        self.pick_up_finds();
    }

    pub fn announced_phase(&mut self, deeds: &[Deed]) {
        let mut hits = self.announced_attacks(deeds);
        let stuns = self.run_devices(&mut hits);
        self.land(hits);
        self.stun(stuns);
        self.take_aim(deeds);
        self.speak(deeds);
        self.recover();
        self.drop_objective();
    }

    /// Stuns wear off and sleepers wake, once nobody stands on them.
    fn recover(&mut self) {
        for id in (0..self.world.next_id().0).map(UnitId) {
            match self.world.body(id).condition {
                Condition::Stunned(until) if until <= self.world.tick => {
                    self.emit(Event::Up { unit: id })
                }
                Condition::Asleep(until) if until <= self.world.tick => self.raise(id),
                _ => {}
            }
        }
    }

    /// Where a fallen unit would get up: its own tile, or a free one beside it.
    pub(super) fn room_to_rise(&self, id: UnitId) -> Option<Pos> {
        let free = |&at: &Pos| self.world.grid.walkable(at) && self.world.standing_at(at).is_none();
        self.world
            .grid
            .flood(self.world.body(id).at, 2, |_| true)
            .into_iter()
            .map(|(at, _)| at)
            .find(free)
    }

    pub(super) fn raise(&mut self, id: UnitId) {
        let Some(at) = self.room_to_rise(id) else {
            return;
        };
        let dragger = self
            .world
            .bodies()
            .find(|body| body.dragging == Some(id))
            .map(|body| body.id);
        if let Some(unit) = dragger {
            self.emit(Event::Drag { unit, body: None });
        }
        if at != self.world.body(id).at {
            self.enter(id, at);
        }
        self.emit(Event::Up { unit: id });
    }
}

impl std::fmt::Display for Phase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&<&str>::from(self).replace('_', " "))
    }
}
