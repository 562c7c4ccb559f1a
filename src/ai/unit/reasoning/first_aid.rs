//! Who is down, and where to kneel to get him up.

use crate::ai::knowledge::Duty;
use crate::ai::unit::reasoning::context::UnitContext;
use crate::grid::Pos;
use crate::protocol::Sighting;

/// One who is bleeding farther off than this is left to those nearer.
const FARTHEST_STEPS: i32 = 20;

/// The fallen, as one unit knows of them.
#[derive(Clone, Copy)]
pub(crate) struct FirstAid<'a>(pub UnitContext<'a>);

impl FirstAid<'_> {
    /// The allies who are down, could still be got up, and have nobody else on the way to them.
    pub fn patients(self) -> impl Iterator<Item = Sighting> {
        let UnitContext { me, team, .. } = self.0;
        team.wounded()
            .filter(move |body| {
                body.dies_at.is_none() || body.at.steps_to(me.body.at) <= FARTHEST_STEPS
            })
            .filter(move |body| !team.has_a_helper(body.id, me.body.id))
            .filter_map(move |body| self.as_known(Sighting::of(body, 0)))
    }

    /// A guard knows of a fall only if he saw the body, or was told.
    fn as_known(self, fallen: Sighting) -> Option<Sighting> {
        let UnitContext { me, side, .. } = self.0;
        if side.duty != Duty::Sentry {
            return Some(fallen);
        }
        let reports = side.board.notes.fallen.iter().filter(|_| me.in_touch());
        let mut known = me.memory.bodies.iter().chain(reports.map(|it| &it.seen));
        known.find(|it| it.id == fallen.id).copied()
    }

    /// The steps to the nearest whom it could get up before he dies.
    pub fn nearest_in_time(self) -> Option<i32> {
        let UnitContext { me, side, .. } = self.0;
        let done = me.body.chore.map_or(0, |(_, ticks)| ticks);
        let work = side.rules.numbers.body.revive_ticks.saturating_sub(done);
        let walk_in_time = |patient: Sighting| {
            let walk = self.0.walk_to(patient.at);
            let finished_at = side.now + (walk - 1).max(0) as u32 + work;
            let is_in_time = patient.dies_at.is_none_or(|tick| finished_at <= tick);
            is_in_time.then_some(walk)
        };
        self.patients().filter_map(walk_in_time).min()
    }

    /// The tile in reach of a patient that the fewest enemies have a line onto, and of those, the nearest.
    pub fn place_to_kneel(self, patient: Pos) -> Option<Pos> {
        let context = self.0;
        let tiles = patient.neighbours().into_iter().chain([patient]);
        tiles
            .filter(|&at| at == context.at() || context.vacant(at))
            .min_by_key(|&at| (context.exposure(at), context.walk_to(at)))
    }
}
