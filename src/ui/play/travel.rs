//! Travel by cursor, mouse or auto-explore: round known cones, and stopping only for new danger.

use super::Focus;
use super::hazards::in_blast;
use super::mission::Mission;
use super::session::Session;
use crate::grid::{Pos, PosSet, Query};
use crate::protocol::Action;
use crate::ui::app::Context;
use std::time::Duration;

/// The time between the steps of a journey.
pub(super) const PACE: Duration = Duration::from_millis(30);
/// What a route pays for crossing a cone, a blast or a guard, beyond the step itself.
const DANGER_COST: u32 = 40;

/// A journey that goes on by itself, a step a tick.
#[derive(Clone, Copy)]
pub(super) enum Trip {
    To(Pos),
    Exploring,
}

impl Trip {
    /// Takes a step. The focus stays on the trip for as long as nothing stops it.
    pub fn step(self, session: &mut Session, cx: &mut Context) -> Focus {
        let next = match self.next_tile(&session.mission) {
            Ok(Some(next)) => next,
            Ok(None) => {
                session.remark = None;
                return Focus::Steering;
            }
            Err(why) => {
                session.object(why);
                return Focus::Steering;
            }
        };
        if let Some(dir) = session.mission.me().at.dir_to(next) {
            // Travel never takes a warning as heeded.
            session.warned = None;
            session.attempt(Action::Step(dir), cx);
        }
        let goes_on =
            session.mission.me().at == next && !session.startled && !session.mission.plan.is_on;
        if goes_on {
            Focus::Travelling(self)
        } else {
            Focus::Steering
        }
    }

    /// `None` on arrival.
    fn next_tile(self, mission: &Mission) -> Result<Option<Pos>, &'static str> {
        let to = match self {
            Self::To(to) => to,
            Self::Exploring => unexplored(mission).ok_or("There is nothing left to explore.")?,
        };
        let route = route_to(mission, to).ok_or("There is no way there.")?;
        match route.first() {
            Some(&next) if mission.stranger_at(next).is_some() => Err("Someone is in the way."),
            next => Ok(next.copied()),
        }
    }
}

pub(super) fn route_to(mission: &Mission, to: Pos) -> Option<Vec<Pos>> {
    let fog = mission.fog();
    let from = mission.me().at;
    let cones = mission.forecast.cones.iter().chain(&mission.journal.cones);
    let mut avoided: PosSet = cones.map(|it| it.at).collect();
    avoided.extend(fog.strangers().map(|body| body.at));
    let query = Query {
        from,
        to: fog.chart.reachable_near(to, from)?,
        extra: |at: Pos| {
            if avoided.contains(&at) || in_blast(mission, at) {
                DANGER_COST
            } else {
                0
            }
        },
        bias: 0,
    };
    fog.chart.search(query, |_| {})
}

/// The nearest floor that has not been seen, or supplies and loot that have.
fn unexplored(mission: &Mission) -> Option<Pos> {
    let journal = &mission.journal;
    for (at, steps) in mission.fog().chart.flood_all(mission.me().at) {
        let has_find = journal.finds.iter().any(|&(find, _)| find == at);
        if steps > 0 && (has_find || !journal.explored.contains(&at)) {
            return Some(at);
        }
    }
    None
}
