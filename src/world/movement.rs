//! Resolves simultaneous movement, collisions and turning. Enemies who want the same tile both stay where they are, and
//! only allies can swap places.

use super::resolve::CheckedCommand;
use super::{Resolver, World};
use crate::grid::{Dir, Facing, Pos, PosMap, Tile};
use crate::protocol::{Action, Aim, Body, Chore, Command, Event, Sound, Target, UnitId};
use crate::rules::{Rules, Trait};

impl World {
    /// Where a unit will stand and look after a command, if nothing gets in its way.
    pub fn pose_after(&self, body: &Body, command: Command) -> (Pos, Facing) {
        let toward = |at: Pos| Facing::toward(body.at, at);
        let (at, natural) = match command.action {
            Action::Step(dir) => (body.at.step(dir), Some(dir.facing())),
            Action::Sprint(first, second) => {
                (body.at.step(first).step(second), Some(second.facing()))
            }
            Action::Shoot(it) | Action::Strike(it) | Action::Rush(it) | Action::Takedown(it) => {
                (body.at, toward(self.body(it).at))
            }
            Action::Overwatch(at) | Action::Suppress(at) | Action::Operate(at) => {
                (body.at, toward(at))
            }
            Action::Use(_, Target::Tile(at)) => (body.at, toward(at)),
            // A unit that uses an ability on an ally keeps its facing.
            Action::Use(_, Target::Unit(it)) if self.body(it).side.opposes(body.side) => {
                (body.at, toward(self.body(it).at))
            }
            _ => (body.at, None),
        };
        (at, command.face.or(natural).unwrap_or(body.facing))
    }
}

/// Resolves collisions for one simultaneous step, by discarding moves until the remaining ones do not conflict.
struct Traffic<'a> {
    world: &'a World,
    occupants: PosMap<UnitId>,
    movers: Vec<UnitId>,
    /// The tile that each unit wants to enter, indexed by unit id.
    wants: Vec<Option<Pos>>,
}

impl<'a> Traffic<'a> {
    fn new(world: &'a World, steps: &[(UnitId, Dir)]) -> Self {
        let standing = world.bodies().filter(|body| body.standing());
        let mut wants = vec![None; world.units.len()];
        for &(id, dir) in steps {
            wants[id.index()] = Some(world.body(id).at.step(dir));
        }
        let mut occupants = PosMap::with_capacity_and_hasher(world.units.len(), Default::default());
        occupants.extend(standing.map(|body| (body.at, body.id)));
        Self {
            world,
            occupants,
            movers: steps.iter().map(|&(id, _)| id).collect(),
            wants,
        }
    }

    /// Returns the unit standing on the tile that `mover` wants to enter.
    fn in_the_way_of(&self, mover: UnitId) -> Option<&'a Body> {
        let wanted = self.wants[mover.index()]?;
        Some(self.world.body(*self.occupants.get(&wanted)?))
    }

    /// Makes idle units give way to a moving ally by swapping places with it.
    fn prompt_idle_units(&mut self, commands: &[CheckedCommand], rules: &Rules) {
        for mover in self
            .movers
            .clone()
            .into_iter()
            .map(|id| self.world.body(id))
        {
            let Some(other) = self.in_the_way_of(mover.id) else {
                continue;
            };
            let command = commands.get(other.id.index());
            let idle = command.is_some_and(|checked| {
                checked.command.action == Action::Wait && !checked.by.doing(Chore::Hold)
            });
            let yields = !other.side.opposes(mover.side)
                && other.active()
                && !rules.kind(other.kind).is(Trait::Fixture);
            if idle && yields && self.wants[other.id.index()].is_none() {
                self.wants[other.id.index()] = Some(mover.at);
                self.movers.push(other.id);
            }
        }
    }

    fn is_swapping(&self, mover: UnitId) -> bool {
        let here = self.world.body(mover).at;
        self.in_the_way_of(mover)
            .is_some_and(|other| self.wants[other.id.index()] == Some(here))
    }

    /// Resolves competition for a tile. Among allies the first gets it. If enemies compete for it, neither does.
    fn settle_contests(&mut self) {
        // Swaps take priority over a third unit that wants the same tile. Otherwise a crowd would deadlock.
        let mut queue = self.movers.clone();
        queue.sort_by_cached_key(|&id| !self.is_swapping(id));
        let mut first_comers = PosMap::with_capacity_and_hasher(queue.len(), Default::default());
        for id in queue {
            let Some(at) = self.wants[id.index()] else {
                continue;
            };
            let winner = *first_comers.entry(at).or_insert(id);
            if winner != id {
                self.wants[id.index()] = None;
            }
            if self
                .world
                .body(winner)
                .side
                .opposes(self.world.body(id).side)
            {
                self.wants[winner.index()] = None;
            }
        }
    }

    /// Cancels moves onto tiles that stay occupied. This repeats, because each cancelled move can block another.
    fn stop_the_blocked(&mut self) {
        let mut changed = true;
        while changed {
            changed = false;
            for &id in &self.movers {
                let Some(other) = self.in_the_way_of(id) else {
                    continue;
                };
                let head_on = self.is_swapping(id) && other.side.opposes(self.world.body(id).side);
                if head_on || self.wants[other.id.index()].is_none() {
                    self.wants[id.index()] = None;
                    changed = true;
                }
            }
        }
    }

    /// Returns the moves that succeed, each as the unit's state before the step and its destination.
    fn settle(mut self) -> Vec<(Body, Pos)> {
        self.settle_contests();
        self.stop_the_blocked();
        let granted = |&id: &UnitId| Some((*self.world.body(id), self.wants[id.index()]?));
        self.movers.iter().filter_map(granted).collect()
    }
}

impl Resolver<'_> {
    pub(super) fn moves(&mut self, commands: &[CheckedCommand]) {
        let mut steps = Vec::new();
        for CheckedCommand { by, command } in commands {
            if let Action::Step(dir) | Action::Sprint(dir, _) = command.action
                && self.world.body(by.id).active()
            {
                steps.push((by.id, dir));
            }
        }
        if steps.is_empty() {
            return;
        }
        let mut traffic = Traffic::new(self.world, &steps);
        traffic.prompt_idle_units(commands, self.rules);
        let moved = traffic.settle();
        self.step(&moved, commands);

        let mut second_steps = Vec::new();
        for (body, _) in &moved {
            if let Action::Sprint(_, dir) = commands[body.id.index()].command.action {
                second_steps.push((body.id, dir));
            }
        }
        if second_steps.is_empty() {
            return;
        }
        let sprinted = Traffic::new(self.world, &second_steps).settle();
        self.step(&sprinted, commands);
        for (body, _) in &sprinted {
            self.recover_breath(body.id);
        }
    }

    fn step(&mut self, moves: &[(Body, Pos)], commands: &[CheckedCommand]) {
        for (body, to) in moves {
            self.enter(body.id, *to);
            if let Some(dragged) = body.dragging {
                self.emit(Event::Move {
                    unit: dragged,
                    at: body.at,
                });
            }
        }
        for (body, _) in moves {
            self.shut_door_behind(body, commands[body.id.index()].command.action);
        }
    }

    fn recover_breath(&mut self, unit: UnitId) {
        let body = *self.world.body(unit);
        if !self.rules.kind(body.kind).is(Trait::Fleet) {
            let rested_at =
                body.rested_at.max(self.world.tick) + self.rules.numbers.body.breath_ticks;
            self.emit(Event::Sprint { unit, rested_at });
        }
        self.noise(
            Sound::Sprint,
            body.at,
            self.profile(&body).sprint_loudness(),
            unit,
        );
    }

    pub(super) fn enter(&mut self, unit: UnitId, at: Pos) {
        if matches!(self.world.grid.tile(at), Tile::Door | Tile::LockedDoor) {
            self.set_tile(at, Tile::OpenDoor);
        }
        self.emit(Event::Move { unit, at });
        self.make_footstep_noise(unit, at);
    }

    /// Closes the door that a unit just walked through. Sprinting units and alerted guards leave it open.
    fn shut_door_behind(&mut self, before: &Body, action: Action) {
        let roused_guard =
            before.alert.is_roused() && !self.rules.kind(before.kind).is(Trait::Infiltrator);
        let hurried = roused_guard || matches!(action, Action::Sprint(..));
        if !hurried
            && self.world.grid.tile(before.at) == Tile::OpenDoor
            && self.world.doorway_clear(before.at)
        {
            self.set_tile(before.at, Tile::Door);
        }
    }

    /// Returns the position of the nearest enemy aiming at the unit, so that it can turn to face him. This applies only
    /// if the unit is not attacking and has not chosen a facing.
    fn threat_to_face(
        &self,
        body: &Body,
        command: &Command,
        aims: &[(UnitId, Pos)],
    ) -> Option<Pos> {
        let is_attacking = matches!(
            command.action,
            Action::Shoot(_)
                | Action::Strike(_)
                | Action::Rush(_)
                | Action::Takedown(_)
                | Action::Overwatch(_)
                | Action::Suppress(_)
        );
        let is_ready = body.alert.is_roused() || self.rules.kind(body.kind).is(Trait::Infiltrator);
        if command.face.is_some() || is_attacking || !is_ready || !body.active() {
            return None;
        }
        let aimers = aims.iter().filter(|(target, _)| *target == body.id);
        aimers
            .map(|&(_, from)| from)
            .min_by_key(|at| at.distance_squared(body.at))
    }

    pub(super) fn turns(&mut self, commands: &[CheckedCommand]) {
        let aim_of = |body: &Body| Some((body.aim?.target()?, body.at));
        let aims: Vec<(UnitId, Pos)> = self.world.bodies().filter_map(aim_of).collect();
        for CheckedCommand { by, command } in commands {
            let body = self.world.body(by.id);
            let (_, mut facing) = self.world.pose_after(by, *command);
            if let Some(threat) = self.threat_to_face(body, command, &aims) {
                facing = Facing::toward(body.at, threat).unwrap_or(facing);
            }
            // A unit that is aiming turns to track its target.
            if let Some(Aim::Shot(target) | Aim::Ability(_, target)) = body.aim {
                facing = Facing::toward(body.at, self.world.body(target).at).unwrap_or(facing);
            }
            let turns = body.active() && facing != body.facing;
            if command.low != by.low {
                self.emit(Event::Crouch {
                    unit: by.id,
                    low: command.low,
                });
            }
            if turns {
                self.emit(Event::Turn {
                    unit: by.id,
                    facing,
                });
            }
        }
    }
}
