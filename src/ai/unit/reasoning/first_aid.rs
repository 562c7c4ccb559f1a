//! Finds downed allies, and the tile from which to revive them.

use crate::ai::knowledge::Duty;
use crate::ai::unit::reasoning::context::UnitContext;
use crate::grid::Pos;
use crate::protocol::Sighting;

/// A bleeding ally more than this many steps away is left to closer units.
const FARTHEST_STEPS: i32 = 20;

/// First aid queries, based on what one unit knows.
#[derive(Clone, Copy)]
pub(crate) struct FirstAid<'a>(pub UnitContext<'a>);

impl FirstAid<'_> {
    /// The downed allies who can still be revived and whom no other unit is on its way to help.
    pub fn patients(self) -> impl Iterator<Item = Sighting> {
        let UnitContext { me, team, .. } = self.0;
        team.wounded()
            .filter(move |body| {
                body.dies_at.is_none() || body.at.steps_to(me.body.at) <= FARTHEST_STEPS
            })
            .filter(move |body| !team.has_a_helper(body.id, me.body.id))
            .filter_map(move |body| self.as_known(Sighting::of(body, 0)))
    }

    /// A guard knows that an ally is down only if he saw the body or received a report.
    fn as_known(self, fallen: Sighting) -> Option<Sighting> {
        let UnitContext { me, side, .. } = self.0;
        if side.duty != Duty::Sentry {
            return Some(fallen);
        }
        let reports = side.board.notes.fallen.iter().filter(|_| me.in_touch());
        let mut known = me.memory.bodies.iter().chain(reports.map(|it| &it.seen));
        known.find(|it| it.id == fallen.id).copied()
    }

    /// The walking distance to the nearest ally whom the unit could revive before he dies.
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

    /// Returns the tile within reach of a patient that is exposed to the fewest enemies. Ties go to the nearest tile.
    pub fn place_to_kneel(self, patient: Pos) -> Option<Pos> {
        let context = self.0;
        let tiles = patient.neighbours().into_iter().chain([patient]);
        tiles
            .filter(|&at| at == context.at() || context.vacant(at))
            .min_by_key(|&at| (context.exposure(at), context.walk_to(at)))
    }
}
