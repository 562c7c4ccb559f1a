//! Rushes and knockback. A rush is a short charge that ends in a melee strike and knocks the target out of cover.

use super::Resolver;
use super::combat::Impacts;
use crate::grid::{Dir, Pos};
use crate::protocol::{Aim, Body, UnitId};
use crate::rules::Trait;

/// The number of ticks for which the target of a rush is stunned.
const REEL_TICKS: u32 = 1;

impl Resolver<'_> {
    /// Returns the nearest free tile adjacent to the target that a rush can reach.
    pub(super) fn end_of_rush(&self, from: Pos, target: Pos) -> Option<Pos> {
        let world = &*self.world;
        let ground = world
            .grid
            .flood(from, Aim::RUSH_STEPS, |at| world.is_free(at));
        let mut tiles = ground.into_iter().map(|(at, _)| at);
        tiles.find(|at| at.steps_to(target) == 1)
    }

    pub(super) fn rush(&mut self, by: &Body, target: UnitId, impacts: &mut Impacts) {
        let victim = *self.world.body(target);
        let Some(end) = self.end_of_rush(by.at, victim.at) else {
            return;
        };
        if end != by.at {
            self.enter(by.id, end);
        }
        let striker = *self.world.body(by.id);
        self.strike(&striker, target, impacts);
        if !self.profile(&victim).shields_from(end) {
            impacts.knocks.push((target, end));
            impacts.stuns.push((target, self.world.tick + REEL_TICKS));
        }
    }

    /// Pushes a unit one tile directly away from an attack, or sideways if that tile is blocked.
    pub(super) fn knock_back(&mut self, unit: UnitId, from: Pos) {
        let body = *self.world.body(unit);
        let can_be_moved = body.standing() && !self.rules.kind(body.kind).is(Trait::Fixture);
        if !can_be_moved {
            return;
        }
        let distance_after = |&dir: &Dir| body.at.step(dir).distance_squared(from);
        let Some(away) = Dir::ALL.into_iter().max_by_key(distance_after) else {
            return;
        };
        let [right, left] = away.sideways();
        let mut tiles = [away, right, left].into_iter().map(|dir| body.at.step(dir));
        if let Some(at) = tiles.find(|&at| self.world.is_free(at)) {
            self.enter(unit, at);
        }
    }
}
