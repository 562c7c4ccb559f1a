//! Automatic travel by cursor, mouse or auto-explore. It avoids known vision cones and stops when new danger appears.

use super::Focus;
use super::hazards::in_blast;
use super::mission::Mission;
use super::orders::{is_anyone_busy, means_for};
use super::session::Session;
use crate::grid::{Pos, PosSet, Tile};
use crate::protocol::{Action, Alert, Means};
use crate::protocol::{Mode, Order, Task};
use crate::ui::context::Context;
use crate::ui::words;
use std::time::Duration;

/// The time between the steps of a journey.
pub(super) const PACE: Duration = Duration::from_millis(30);
/// The extra path cost of a tile that is in a vision cone or a blast, or occupied by a guard.
const DANGER_COST: u32 = 40;
const GRAVEL_COST: u32 = 6;
/// Travel stops this many steps short of a cone that it cannot go round.
const STOPPING_STEPS: usize = 2;
/// The maximum number of ticks that travel waits for a follower per key press, since the follower may never arrive.
const LONGEST_WAIT: u32 = 30;

/// An automatic journey, at one step per tick.
#[derive(Clone, Copy)]
pub(super) enum Trip {
    To(Pos),
    Exploring,
}

impl Trip {
    /// Takes one step. Returns `Focus::Travelling` unless something has stopped the trip.
    pub fn step(self, session: &mut Session, cx: &mut Context) -> Focus {
        let mission = &mut session.mission;
        if let Self::To(goal) = self
            && mission.plan.is_on
            && mission.game().world().mode == Mode::Mission
            && let Some(goal) = mission.fog().chart.reachable_near(goal, mission.me().at)
        {
            let is_an_exit =
                mission.game().world().mission.exits.contains(&goal) && mission.is_time_to_leave();
            mission.order_and_pass(if is_an_exit {
                Order::Leave
            } else {
                Order::Do(Task::Go(goal))
            });
            return Focus::Steering;
        }
        let next = match self.next_tile(session) {
            Ok(Some(next)) => next,
            Ok(None) => {
                session.remark = None;
                return Focus::Steering;
            }
            Err(why) => {
                session.object(&why);
                return Focus::Steering;
            }
        };
        let (here, began) = (session.mission.me().at, session.mission.game().tick());
        // Travel never confirms a pending warning.
        session.warned = None;
        session.came_from = Some(here);
        let is_locked = session.mission.fog().chart.tile(next) == Tile::LockedDoor;
        let action = match here.dir_to(next) {
            Some(_) if is_locked => Action::Operate(next),
            Some(dir) => Action::Step(dir),
            None => Action::Wait,
        };
        session.attempt(action, cx);
        let now = session.mission.game().tick();
        let has_waited_long = next == here && now.is_multiple_of(LONGEST_WAIT);
        let has_got_on =
            now > began && (is_locked || session.mission.me().at == next) && !has_waited_long;
        let goes_on = has_got_on && !session.ignores_held_keys && !session.mission.plan.is_on;
        if goes_on {
            Focus::Travelling(self)
        } else {
            Focus::Steering
        }
    }

    /// Returns the next tile, or `None` on arrival. At an obstacle, returns the operative's own tile while a follower
    /// is busy with a task, so that she waits.
    fn next_tile(self, session: &Session) -> Result<Option<Pos>, String> {
        let mission = &session.mission;
        let to = match self {
            Self::To(to) => to,
            Self::Exploring => unexplored(mission).ok_or("There is nothing left to explore.")?,
        };
        let route = route_to(mission, to).ok_or("There is no way there.")?;
        let Some(&next) = route.first() else {
            return Ok(None);
        };
        let world = mission.game().world();
        let is_a_live_beam =
            world.site.has_a_beam_at(next) && world.beams_turned_off_by(world.tick + 1).is_none();
        let is_no_obstacle = means_for(mission.steered, next, mission) == Some(Means::Inside);
        if is_a_live_beam || !mission.fog().chart.walkable(next) && !is_no_obstacle {
            if is_anyone_busy(mission) && !mission.plan.is_on {
                return Ok(Some(mission.me().at));
            }
            let answers = mission
                .obstacle_at(next)
                .map(|ways| ways.answers.join("; "))
                .unwrap_or_default();
            return Err(format!(
                "A {} is in the way. Ways past: {answers}.",
                words::thing_at(world, next)
            ));
        }
        if mission.stranger_at(next).is_some() {
            return Err("Someone is in the way.".into());
        }
        // If the route doubles back, moving cones keep blocking it.
        let turns_back = matches!(self, Self::To(_)) && session.came_from == Some(next);
        let is_watched = |at: &Pos| {
            mission
                .forecast
                .cones
                .iter()
                .any(|it| it.at == *at && (it.keen || !mission.is_taken_for_staff(*at)))
        };
        let is_unseen = mission.me().alert != Alert::Hostile && !is_watched(&mission.me().at);
        if turns_back || is_unseen && route.iter().take(STOPPING_STEPS).any(is_watched) {
            return Err("There is no safe way just now. Wait, go round, or draw him off.".into());
        }
        Ok(Some(next))
    }
}

pub(super) fn route_to(mission: &Mission, to: Pos) -> Option<Vec<Pos>> {
    let fog = mission.fog();
    let from = mission.me().at;
    let cones = mission.forecast.cones.iter().chain(&mission.journal.cones);
    let mut avoided: PosSet = cones.map(|it| it.at).collect();
    avoided.extend(fog.strangers().map(|body| body.at));
    let extra = |at: Pos| {
        if avoided.contains(&at) || in_blast(mission, at) {
            DANGER_COST
        } else if fog.chart.tile(at) == Tile::Gravel {
            GRAVEL_COST
        } else {
            0
        }
    };
    mission.case(|casing, _| casing.route(from, to, extra))
}

/// Returns the nearest tile that is unexplored or holds known supplies or loot.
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
