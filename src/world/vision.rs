//! Who sees what: the sight test with peeking and upgrades, and the cones that operatives perceive.

use super::World;
use crate::grid::{Facing, Pos};
use crate::protocol::{Alert, Body, Command, Side, Watched};
use crate::rules::{Perk, Rules, Trait};

/// The stethoscope's reach.
const LISTENING_RANGE: i32 = 5;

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

    /// Whether a unit perceives another: by sight, by the line of its aim, or through the wall.
    pub fn perceives(&self, rules: &Rules, viewer: &Body, other: &Body) -> bool {
        other.aim.and_then(|aim| aim.target()) == Some(viewer.id)
            || self.sees(rules, viewer, other.at)
            || self.perk(viewer, Perk::Stethoscope) && viewer.at.within(other.at, LISTENING_RANGE)
    }

    fn would_spot(
        &self,
        rules: &Rules,
        guard: &Body,
        (eye, facing): (Pos, Facing),
        at: Pos,
    ) -> bool {
        let kind = rules.kind(guard.kind);
        let cloaked = || {
            let fooled =
                guard.side != Side::Blue && guard.alert != Alert::Hostile && !kind.is(Trait::Scent);
            fooled
                && self.perks.contains(&Perk::NightCloak)
                && !self.grid.cell(at).lit()
                && eye.steps_to(at) > 1
        };
        kind.makes_out(&self.grid, eye, facing, guard.alert, at) && !cloaked()
    }

    /// The floor on which a guard in some pose would see an operative.
    pub fn cone<'a>(
        &'a self,
        rules: &'a Rules,
        guard: &'a Body,
        pose: (Pos, Facing),
    ) -> impl Iterator<Item = Pos> {
        let square = pose.0.square(rules.kind(guard.kind).sight);
        square.filter(move |&at| {
            self.would_spot(rules, guard, pose, at) && at != pose.0 && self.grid.walkable(at)
        })
    }

    /// The cones of blue's enemies, on floor that blue can see. With `commands`, one for each unit, they are the cones
    /// as they will be after this tick: a guard's next move shows in his stance.
    pub fn cones_in_view(&self, rules: &Rules, commands: Option<&[Command]>) -> Vec<Watched> {
        let eyes: Vec<&Body> = self
            .standing(Side::Blue)
            .filter(|body| rules.kind(body.kind).is(Trait::Infiltrator))
            .collect();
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
            let cone = self.cone(rules, guard, self.pose_after(guard, command));
            let in_view = cone.filter(|&at| eyes.iter().any(|eye| self.sees(rules, eye, at)));
            watched.extend(in_view.map(|at| Watched {
                at,
                alert: guard.alert,
            }));
        }
        watched
    }
}
