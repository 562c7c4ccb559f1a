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
        let reach = context.side.rules.numbers.body.revive_reach;
        let near = chart
            .flood(patient, reach + 1, |_| true)
            .into_iter()
            .enumerate();
        let mut tiles: Vec<_> = near
            .map(|(order, (at, _))| (context.walk_to(at), order, at))
            .collect();
        // Lines of fire are slow to count, so the nearest tiles are tried first, and the rest only while they could win.
        tiles.sort_unstable();
        let mut best: Option<(i32, usize, Pos)> = None;
        for (walk, order, at) in tiles {
            // With this many lines of fire on it, a tile is worse than the best so far.
            let most_lines_to_count = match best {
                Some((cost, ..)) if cost < walk => break,
                Some((cost, ..)) => ((cost - walk) / STEPS_PER_LINE) as usize + 1,
                None => usize::MAX,
            };
            let is_free = (at == context.at() || context.vacant(at)) && context.danger(at) == 0;
            if is_free && me.moved_to(at).can_revive_at(patient, chart) {
                let shooters = context
                    .threats()
                    .filter(|it| context.can_shoot_tile(it, at));
                let cost =
                    STEPS_PER_LINE * shooters.take(most_lines_to_count).count() as i32 + walk;
                best = best.into_iter().chain([(cost, order, at)]).min();
            }
        }
        best.map(|(.., at)| at)
    }
}
