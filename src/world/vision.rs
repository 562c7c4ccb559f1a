//! Who sees what: the sight test with peeking and upgrades, and the cones that operatives perceive.

use super::World;
use crate::grid::{Cone, Facing, Pos, Spread, Tile};
use crate::protocol::{Aim, Alert, Body, Command, Lane, Side, Watched};
use crate::rules::{Rules, Stat, Trait};

impl World {
    /// Whether a unit has a tile in view.
    pub fn sees(&self, rules: &Rules, viewer: &Body, at: Pos) -> bool {
        let kind = rules.kind(viewer.kind);
        if kind.is(Trait::Infiltrator) {
            let shrouded = self.grid.cell(at).smoky() && viewer.at.ring(at) > 1;
            return viewer.at.within(at, kind.sight)
                && !shrouded
                && self
                    .grid
                    .peek_points(viewer.at)
                    .any(|eye| self.grid.line_clear(eye, at));
        }
        viewer.active() && self.would_spot(rules, viewer, (viewer.at, viewer.facing), at)
    }

    /// Whether a unit perceives another: by sight, by the attack that it has announced, or through the wall.
    pub fn perceives(&self, rules: &Rules, viewer: &Body, other: &Body) -> bool {
        if self.threatens(rules, other, viewer)
            || self.sees(rules, viewer, other.at) && !self.is_fooled_by(rules, viewer, other)
        {
            return true;
        }
        let is_listening = rules.kind(viewer.kind).is(Trait::Listener)
            && viewer
                .at
                .neighbours()
                .iter()
                .any(|&at| self.grid.tile(at).is_door() || self.grid.tile(at) == Tile::Vent);
        let by_ear = if is_listening {
            rules.numbers.security.listening_range
        } else {
            0
        };
        let range = self
            .profile(rules, viewer)
            .stat(Stat::SenseRange, 0)
            .max(by_ear);
        range > 0 && viewer.at.within(other.at, range.min(super::FARTHEST))
    }

    /// Whether what a unit has announced would fall on another, or right beside him.
    fn threatens(&self, rules: &Rules, attacker: &Body, victim: &Body) -> bool {
        match attacker.aim {
            Some(Aim::Lane(onto)) => {
                let lane = Lane {
                    from: attacker.at,
                    onto,
                };
                let within_a_sprint = |at: Pos| at.steps_to(victim.at) <= 2;
                lane.tiles(&self.grid).any(within_a_sprint)
            }
            Some(Aim::Throw(grenade, at)) => {
                at.ring(victim.at) <= rules.ability(grenade).radius + 2
            }
            _ => attacker.aims_at(victim.id),
        }
    }

    fn would_spot(
        &self,
        rules: &Rules,
        guard: &Body,
        (eye, facing): (Pos, Facing),
        at: Pos,
    ) -> bool {
        let kind = rules.kind(guard.kind);
        let profile = self.profile(rules, guard);
        if !profile.makes_out(&self.grid, eye, facing, at) {
            return false;
        }
        if !guard.statuses.is_empty() && profile.is_blind() {
            return false;
        }
        let can_be_fooled =
            guard.side != Side::Blue && guard.alert != Alert::Hostile && !kind.is(Trait::Scent);
        let in_shadow = !self.grid.cell(at).lit() && eye.steps_to(at) > 1;
        !(can_be_fooled
            && in_shadow
            && self.crew_stat(rules, Stat::Cloaked, 0) > 0
            && !profile.has(Stat::Torch))
    }

    /// The floor on which a guard in some pose would see an operative.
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
        tiles.retain(|&at| {
            at != eye && self.grid.tile(at).is_passage() && self.would_spot(rules, guard, pose, at)
        });
        tiles
    }

    /// The cones of blue's enemies, on floor that blue can see. With `commands`, one for each unit, they are the cones
    /// as they will be after this tick: a guard's next move shows in his stance.
    pub fn cones_in_view(&self, rules: &Rules, commands: Option<&[Command]>) -> Vec<Watched> {
        let operatives = self
            .standing(Side::Blue)
            .filter(|body| rules.kind(body.kind).is(Trait::Infiltrator));
        let eyes: Vec<&Body> = operatives.collect();
        let mut watched = Vec::new();
        for guard in self
            .bodies()
            .filter(|body| body.active() && body.side != Side::Blue)
        {
            let reach = |eye: &Body| rules.kind(eye.kind).sight + rules.kind(guard.kind).sight + 2;
            if !eyes.iter().any(|eye| eye.at.within(guard.at, reach(eye))) {
                continue;
            }
            let command =
                commands.map_or(Command::default(), |commands| commands[guard.id.index()]);
            for at in self.cone(rules, guard, self.pose_after(guard, command)) {
                if eyes.iter().any(|eye| self.sees(rules, eye, at)) {
                    watched.push(Watched {
                        at,
                        alert: guard.alert,
                        keen: rules.kind(guard.kind).is_keen(),
                    });
                }
            }
        }
        watched
    }
}
