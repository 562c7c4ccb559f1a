//! Everyone moves at once: enemies who want one tile both stay, and only allies swap.

use super::resolve::Deed;
use super::{Resolver, World};
use crate::grid::{Dir, Facing, Pos, PosMap, Tile};
use crate::protocol::{Action, Aim, Body, Command, Event, Sound, UnitId};
use crate::rules::{Perk, Trait};

impl World {
    /// Where a unit will stand and look after a command, if nothing gets in its way.
    pub fn pose_after(&self, body: &Body, command: Command) -> (Pos, Facing) {
        let toward = |at: Pos| Facing::toward(body.at, at);
        let (at, natural) = match command.action {
            Action::Step(dir) => (body.at.step(dir), Some(dir.facing())),
            Action::Sprint(first, second) => {
                (body.at.step(first).step(second), Some(second.facing()))
            }
            Action::Shoot(it) | Action::Strike(it) | Action::Takedown(it) => {
                (body.at, toward(self.body(it).at))
            }
            Action::Overwatch(at) | Action::Throw(_, at) | Action::Operate(at) => {
                (body.at, toward(at))
            }
            _ => (body.at, None),
        };
        (at, command.face.or(natural).unwrap_or(body.facing))
    }
}

impl Resolver<'_> {
    pub(super) fn moves(&mut self, deeds: &[Deed]) {
        let able = |deed: &&Deed| self.world.body(deed.by.id).active();
        let first = |deed: &Deed| match deed.command.action {
            Action::Step(dir) | Action::Sprint(dir, _) => Some((deed.by.id, dir)),
            _ => None,
        };
        let steps: Vec<_> = deeds.iter().filter(able).filter_map(first).collect();
        let moved = self.stride(deeds, &steps, true);

        let second = |id: UnitId| match deeds[id.index()].command.action {
            Action::Sprint(_, dir) => Some((id, dir)),
            _ => None,
        };
        let steps: Vec<_> = moved.into_iter().filter_map(second).collect();
        for id in self.stride(deeds, &steps, false) {
            self.pant(*self.world.body(id));
        }
    }

    fn pant(&mut self, body: Body) {
        let numbers = &self.rules.numbers;
        if !self.rules.kind(body.kind).is(Trait::Fleet) {
            let rested_at = body.rested_at.max(self.world.tick) + numbers.body.breath_ticks;
            self.emit(Event::Sprint {
                unit: body.id,
                rested_at,
            });
        }
        if !self.world.perk(&body, Perk::SoftSoles) {
            self.noise(Sound::Sprint, body.at, numbers.noise.sprint, body.id);
        }
    }

    /// Moves everyone who can go one tile, and returns who did.
    fn stride(&mut self, deeds: &[Deed], steps: &[(UnitId, Dir)], may_nudge: bool) -> Vec<UnitId> {
        if steps.is_empty() {
            return Vec::new();
        }
        let occupant: PosMap<UnitId> = self
            .world
            .bodies()
            .filter(|b| b.standing())
            .map(|b| (b.at, b.id))
            .collect();
        let mut wants: Vec<Option<Pos>> = vec![None; self.world.units.len()];
        for &(id, dir) in steps {
            wants[id.index()] = Some(self.world.body(id).at.step(dir));
        }
        let mut movers: Vec<UnitId> = steps.iter().map(|&(id, _)| id).collect();
        if may_nudge {
            movers.extend(self.nudge_idlers(deeds, &movers, &occupant, &mut wants));
        }
        self.settle_contests(&movers, &mut wants);
        self.stop_the_blocked(&movers, &occupant, &mut wants);

        movers.retain(|id| wants[id.index()].is_some());
        let left: Vec<Body> = movers.iter().map(|&id| *self.world.body(id)).collect();
        for body in &left {
            self.enter(body.id, wants[body.id.index()].unwrap_or(body.at));
            if let Some(dragged) = body.dragging {
                self.emit(Event::Move {
                    unit: dragged,
                    at: body.at,
                });
            }
        }
        for body in &left {
            self.shut_door_behind(body, deeds.get(body.id.index()));
        }
        movers
    }

    /// An ally who is only waiting gives way, by stepping to where the mover was.
    fn nudge_idlers(
        &self,
        deeds: &[Deed],
        movers: &[UnitId],
        occupant: &PosMap<UnitId>,
        wants: &mut [Option<Pos>],
    ) -> Vec<UnitId> {
        let mut nudged = Vec::new();
        for mover in movers.iter().map(|&id| self.world.body(id)) {
            let Some(other) = wants[mover.id.index()]
                .and_then(|at| occupant.get(&at))
                .map(|&id| self.world.body(id))
            else {
                continue;
            };
            let idle = deeds
                .get(other.id.index())
                .is_some_and(|deed| deed.command.action == Action::Wait);
            let yields = !other.side.opposes(mover.side)
                && other.active()
                && !self.rules.kind(other.kind).is(Trait::Fixture);
            if idle && yields && wants[other.id.index()].is_none() {
                wants[other.id.index()] = Some(mover.at);
                nudged.push(other.id);
            }
        }
        nudged
    }

    /// Of allies who want one tile the first gets it; if an enemy wants it too, nobody does.
    fn settle_contests(&self, movers: &[UnitId], wants: &mut [Option<Pos>]) {
        let mut first: PosMap<UnitId> = PosMap::default();
        let heading_from: PosMap<Pos> = movers
            .iter()
            .filter_map(|&id| Some((self.world.body(id).at, wants[id.index()]?)))
            .collect();
        // A swap goes before a third unit who wants the same tile, or a crowd would lock itself solid.
        let swaps = |id: &&UnitId| {
            let here = Some(self.world.body(**id).at);
            wants[id.index()].is_some_and(|at| heading_from.get(&at).copied() == here)
        };
        let (swapping, rest): (Vec<UnitId>, Vec<UnitId>) = movers.iter().partition(swaps);
        for id in swapping.into_iter().chain(rest) {
            let Some(at) = wants[id.index()] else {
                continue;
            };
            let winner = *first.entry(at).or_insert(id);
            if winner != id {
                wants[id.index()] = None;
                if self
                    .world
                    .body(winner)
                    .side
                    .opposes(self.world.body(id).side)
                {
                    wants[winner.index()] = None;
                }
            }
        }
    }

    /// Whoever wants a tile that will not be left stays, which may stop those behind him in turn.
    fn stop_the_blocked(
        &self,
        movers: &[UnitId],
        occupant: &PosMap<UnitId>,
        wants: &mut [Option<Pos>],
    ) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for mover in movers.iter().map(|&id| self.world.body(id)) {
                let Some(&other) = wants[mover.id.index()].and_then(|at| occupant.get(&at)) else {
                    continue;
                };
                let head_on = wants[other.index()] == Some(mover.at)
                    && self.world.body(other).side.opposes(mover.side);
                if head_on || wants[other.index()].is_none() {
                    wants[mover.id.index()] = None;
                    changed = true;
                }
            }
        }
    }

    pub(super) fn enter(&mut self, unit: UnitId, at: Pos) {
        if self.world.grid.tile(at) == Tile::Door {
            self.alter([at], |cell| cell.with_tile(Tile::OpenDoor));
        }
        self.emit(Event::Move { unit, at });
    }

    /// A walker shuts a door behind him. A sprinter or a roused guard leaves it open.
    fn shut_door_behind(&mut self, before: &Body, deed: Option<&Deed>) {
        let hurried = deed.is_some_and(|deed| matches!(deed.command.action, Action::Sprint(..)))
            || before.alert.is_roused() && !self.rules.kind(before.kind).is(Trait::Infiltrator);
        if !hurried
            && self.world.grid.tile(before.at) == Tile::OpenDoor
            && self.world.doorway_clear(before.at)
        {
            self.alter([before.at], |cell| cell.with_tile(Tile::Door));
        }
    }

    pub(super) fn turns(&mut self, deeds: &[Deed]) {
        for deed in deeds {
            let body = self.world.body(deed.by.id);
            let (_, facing) = self.world.pose_after(&deed.by, deed.command);
            // One who holds an aim turns with his target.
            let facing = match body.aim {
                Some(Aim::Shot(target)) => {
                    Facing::toward(body.at, self.world.body(target).at).unwrap_or(facing)
                }
                _ => facing,
            };
            let turns = body.active() && facing != body.facing;
            if deed.command.low != deed.by.low {
                self.emit(Event::Crouch {
                    unit: deed.by.id,
                    low: deed.command.low,
                });
            }
            if turns {
                self.emit(Event::Turn {
                    unit: deed.by.id,
                    facing,
                });
            }
        }
    }
}
