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
            let finished_at =
                side.now + (walk - side.rules.numbers.body.revive_reach).max(0) as u32 + work;
            let is_in_time = patient.dies_at.is_none_or(|tick| finished_at <= tick);
            is_in_time.then_some(walk)
        };
        self.patients().filter_map(walk_in_time).min()
    }

    /// The tile in reach of a patient that has the fewest lines of fire onto it, and then the shortest walk.
    pub fn place_to_kneel(self, patient: Pos) -> Option<Pos> {
        const STEPS_PER_LINE: i32 = 5;
        let context = self.0;
        let (chart, me) = (context.side.chart, context.profile());
        let near = chart.flood(
            patient,
            context.side.rules.numbers.body.revive_reach + 1,
            |_| true,
        );
        let tiles = near
            .into_iter()
            .map(|(at, _)| at)
            .filter(|&at| at == context.at() || context.vacant(at));
        tiles
            .filter(|&at| context.danger(at) == 0 && me.moved_to(at).can_revive_at(patient, chart))
            .min_by_key(|&at| STEPS_PER_LINE * context.exposure(at) as i32 + context.walk_to(at))
    }
}
