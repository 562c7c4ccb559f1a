//! Vision: visibility tests that account for peeking and upgrades, and the guards' vision cones that operatives see.

use super::World;
use crate::grid::{Facing, Pos, Tile, TileSet};
use crate::mechanics::{Lane, Profile};
use crate::protocol::{Aim, Alert, Body, Command, Side, Watched};
use crate::rules::{Rules, Stat, Trait};
use crate::toolkit::sight::{Cone, Spread};
use std::cell::OnceCell;

/// A unit's vision parameters, cached so that many tiles can be tested cheaply.
pub(super) struct Eyes<'a> {
    world: &'a World,
    rules: &'a Rules,
    body: &'a Body,
    profile: Profile<'a>,
    /// The range at which the unit senses others through walls.
    sense_range: OnceCell<i32>,
}

impl Eyes<'_> {
    pub fn sees(&self, at: Pos) -> bool {
        let Self { world, body, .. } = self;
        if self.profile.kind.is(Trait::Infiltrator) {
            let grid = &world.grid;
            return self.is_near_enough_to_see(at)
                && grid
                    .peek_points(body.at)
                    .any(|eye| grid.line_clear(eye, at));
        }
        body.active() && self.would_spot((body.at, body.facing), at)
    }

    /// Whether `at` is within an operative's sight range. Operatives see in all directions and in the dark, but not
    /// into smoke.
    fn is_near_enough_to_see(&self, at: Pos) -> bool {
        let here = self.body.at;
        here.within(at, self.profile.kind.sight)
            && (here.ring(at) <= 1 || !self.world.grid.cell(at).smoky())
    }

    /// Adds to `floor` every passage tile that this operative `sees`.
    fn add_floor_in_view(&self, floor: &mut TileSet) {
        let grid = &self.world.grid;
        for eye in grid.peek_points(self.body.at) {
            // The range is measured from her own tile, so a search from a peek point needs one extra tile of radius.
            let rings = self.profile.kind.sight + eye.steps_to(self.body.at);
            for at in crate::toolkit::sight::field_of_view(grid, eye, rings) {
                if grid.tile(at).is_passage() && self.is_near_enough_to_see(at) {
                    floor.insert(grid, at);
                }
            }
        }
    }

    /// Whether the unit detects `other`: by sight, by being threatened by his announced attack, or through a wall.
    pub fn perceives(&self, other: &Body) -> bool {
        let Self {
            world, rules, body, ..
        } = *self;
        if world.threatens(rules, other, body)
            || self.sees(other.at) && !world.is_fooled_by(rules, body, other)
        {
            return true;
        }
        let range = *self.sense_range.get_or_init(|| self.range_through_walls());
        range > 0 && body.at.within(other.at, range)
    }

    fn range_through_walls(&self) -> i32 {
        let grid = &self.world.grid;
        let carries_sound = |at: Pos| grid.tile(at).is_door() || grid.tile(at) == Tile::Vent;
        let is_listening = self.profile.kind.is(Trait::Listener)
            && self.body.at.neighbours().into_iter().any(carries_sound);
        let by_ear = if is_listening {
            self.rules.numbers.security.listening_range
        } else {
            0
        };
        let by_upgrade = self.profile.stat(Stat::SenseRange, 0);
        by_upgrade.max(by_ear).min(super::FARTHEST)
    }

    #[inline]
    fn would_spot(&self, (eye, facing): (Pos, Facing), at: Pos) -> bool {
        self.profile.can_see(&self.world.grid, eye, facing, at) && !self.overlooks(eye, at)
    }

    /// Whether a guard misses a tile inside his vision cone, because he is blinded or the crew is cloaked in the dark.
    fn overlooks(&self, eye: Pos, at: Pos) -> bool {
        let Self {
            world,
            body,
            profile,
            ..
        } = self;
        if !body.statuses.is_empty() && profile.is_blind() {
            return true;
        }
        let can_be_fooled = body.side != Side::Blue
            && body.alert != Alert::Hostile
            && !profile.kind.is(Trait::Scent);
        let in_shadow = !world.grid.cell(at).lit() && eye.steps_to(at) > 1;
        can_be_fooled
            && in_shadow
            && world.crew_stat(self.rules, Stat::Cloaked, 0) > 0
            && !profile.has(Stat::Torch)
    }
}

impl World {
    #[inline]
    pub(super) fn eyes<'a>(&'a self, rules: &'a Rules, body: &'a Body) -> Eyes<'a> {
        Eyes {
            world: self,
            rules,
            body,
            profile: self.profile(rules, body),
            sense_range: OnceCell::new(),
        }
    }

    /// Whether a unit has a tile in view.
    pub fn sees(&self, rules: &Rules, viewer: &Body, at: Pos) -> bool {
        viewer.at.within(at, super::FARTHEST) && self.eyes(rules, viewer).sees(at)
    }

    /// Whether a unit knows that another is there.
    pub fn perceives(&self, rules: &Rules, viewer: &Body, other: &Body) -> bool {
        self.eyes(rules, viewer).perceives(other)
    }

    /// Whether the attacker's announced attack targets `victim` or would land near him.
    #[inline]
    fn threatens(&self, rules: &Rules, attacker: &Body, victim: &Body) -> bool {
        match attacker.aim {
            Some(Aim::Lane(onto)) => {
                let lane = Lane {
                    from: attacker.at,
                    onto,
                };
                lane.passes_near(&self.grid, victim.at)
            }
            Some(Aim::Throw(grenade, at)) => {
                at.ring(victim.at) <= rules.ability(grenade).radius + 2
            }
            _ => attacker.aims_at(victim.id),
        }
    }

    /// Returns the tiles on which a guard with the given position and facing would see an operative.
    pub fn cone(&self, rules: &Rules, guard: &Body, pose: (Pos, Facing)) -> Vec<Pos> {
        let (eye, facing) = pose;
        let kind = rules.kind(guard.kind);
        let spread = if kind.is(Trait::Scent) {
            Spread::Circle
        } else {
            kind.spread
        };
        let mut tiles = Cone {
            eye,
            facing,
            spread,
        }
        .candidates(kind.sight);
        let eyes = self.eyes(rules, guard);
        tiles.retain(|&at| {
            at != eye && self.grid.tile(at).is_passage() && eyes.would_spot(pose, at)
        });
        tiles
    }

    /// Returns the tiles that blue can see and that lie in an enemy's vision cone. If `commands` is given, with one
    /// command per unit, the cones are those that the guards will have after carrying them out.
    pub fn cones_in_view(&self, rules: &Rules, commands: Option<&[Command]>) -> Vec<Watched> {
        // Most cone tiles are hidden from the crew by walls, so it is faster to start from the tiles that it can see.
        let floor = self.floor_in_view(rules);
        let mut watched = Vec::new();
        for guard in self.watchers() {
            let command =
                commands.map_or(Command::default(), |commands| commands[guard.id.index()]);
            let (eye, facing) = self.pose_after(guard, command);
            let eyes = self.eyes(rules, guard);
            let kind = eyes.profile.kind;
            for &at in rows_near(&floor, eye, kind.sight) {
                if eye.within(at, kind.sight) && at != eye && eyes.would_spot((eye, facing), at) {
                    watched.push(Watched {
                        at,
                        alert: guard.alert,
                        keen: kind.is_watchful(),
                    });
                }
            }
        }
        watched
    }

    fn watchers(&self) -> impl Iterator<Item = &Body> {
        self.bodies()
            .filter(|body| body.active() && body.side != Side::Blue)
    }

    /// The passages that some operative sees, in reading order. One who is far from every guard is left out.
    fn floor_in_view(&self, rules: &Rules) -> Vec<Pos> {
        let mut floor = TileSet::default();
        for body in self.standing(Side::Blue) {
            let kind = rules.kind(body.kind);
            // A guard can sprint two steps, and each range is rounded.
            let is_near = |guard: &Body| {
                body.at
                    .within(guard.at, kind.sight + rules.kind(guard.kind).sight + 3)
            };
            if kind.is(Trait::Infiltrator) && self.watchers().any(is_near) {
                self.eyes(rules, body).add_floor_in_view(&mut floor);
            }
        }
        floor.tiles(&self.grid)
    }
}

/// Returns the tiles within `rows` rows of `centre`. `tiles` must be sorted in row-major order.
fn rows_near(tiles: &[Pos], centre: Pos, rows: i32) -> &[Pos] {
    let first = tiles.partition_point(|at| at.y < centre.y - rows);
    let end = tiles.partition_point(|at| at.y <= centre.y + rows);
    &tiles[first..end]
}
