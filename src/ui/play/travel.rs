//! Automatic travel by cursor, mouse or auto-explore. It avoids known vision cones and stops when new danger appears.

use super::Focus;
use super::hazards;
use super::hazards::in_blast;
use super::mission::Mission;
use super::orders::{is_anyone_busy, means_for};
use super::session::Session;
use super::waiting::{Outlook, can_orders_run};
use crate::grid::{Pos, PosSet, Tile};
use crate::protocol::{Action, Alert, Means};
use crate::protocol::{Body, Chore};
use crate::protocol::{Mode, Order, Task};
use crate::rules::Trait;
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
/// One key waits for at most this many ticks, since what it waits for may never happen.
const LONGEST_WAIT: u32 = 60;
/// Travel waits this long for a patrol's cone to move off the route.
const LONGEST_WAIT_FOR_A_CONE: u32 = 16;
/// Travel waits this long beside the exit for the rest of the crew.
const LONGEST_WAIT_AT_THE_EXIT: u32 = 40;
/// A guard who is this near a watched tile may be the one who watches it.
const WATCHING_RANGE: i32 = 9;

/// Something that goes on from tick to tick without a key being pressed.
#[derive(Clone, Copy)]
pub(super) enum Trip {
    To(Pos),
    Exploring,
    /// Stands still until something differs from this.
    Waiting(Outlook),
    /// The steered operative carries out her order.
    Obeying,
    /// In a fight, everyone carries out her order.
    Orders,
}

impl Trip {
    pub fn waiting(mission: &Mission) -> Self {
        Self::Waiting(Outlook::of(mission))
    }

    pub fn begin(self, session: &mut Session, cx: &mut Context) -> Focus {
        let mission = &mut session.mission;
        if let Self::To(goal) = self
            && mission.plan.is_on
            && mission.game().world().mode == Mode::Mission
        {
            if mission.game().world().mission.exits.contains(&goal) && mission.is_time_to_leave() {
                mission.order_everyone(Order::Leave);
            } else if let Some(goal) = mission.fog().chart.reachable_near(goal, mission.me().at) {
                mission.order_and_pass(Order::Do(Task::Go(goal)));
            } else {
                session.object("There is no way there.");
            }
            return Focus::Steering;
        }
        session.came_from = None;
        session.ticks_waited = 0;
        self.step(session, cx)
    }

    /// Plays one tick. Returns `Focus::Travelling` unless something has stopped the trip.
    pub fn step(self, session: &mut Session, cx: &mut Context) -> Focus {
        let (here, began) = (session.mission.me().at, session.mission.game().tick());
        // A trip never confirms a pending warning.
        session.warned = None;
        let goes_on = match self {
            Self::To(_) | Self::Exploring => self.walk(session, cx),
            Self::Waiting(before) => {
                session.attempt(Action::Wait, cx);
                Outlook::of(&session.mission) == before
            }
            Self::Obeying => {
                session.play_tick(&[], cx);
                let mission = &session.mission;
                mission.order_of(mission.steered).task().is_some()
                    && !mission.me().doing(Chore::Hold)
            }
            Self::Orders => {
                session.play_plan(cx);
                can_orders_run(&session.mission)
            }
        };
        let mission = &session.mission;
        session.ticks_waited = if mission.me().at == here {
            session.ticks_waited + 1
        } else {
            0
        };
        let is_needed =
            session.ignores_held_keys || mission.plan.is_on != matches!(self, Self::Orders);
        if goes_on
            && !is_needed
            && mission.game().tick() > began
            && session.ticks_waited < LONGEST_WAIT
        {
            Focus::Travelling(self)
        } else {
            Focus::Steering
        }
    }

    /// Takes one step of a journey, or waits. Returns whether it did as it meant to.
    fn walk(self, session: &mut Session, cx: &mut Context) -> bool {
        let next = match self.next_tile(session) {
            Ok(Some(next)) => next,
            Ok(None) => {
                session.remark = None;
                return false;
            }
            Err(why) => {
                session.object(&why);
                return false;
            }
        };
        let here = session.mission.me().at;
        let is_locked = session.mission.fog().chart.tile(next) == Tile::LockedDoor;
        let action = match here.dir_to(next) {
            Some(_) if is_locked => Action::Operate(next),
            Some(dir) => Action::Step(dir),
            None => Action::Wait,
        };
        session.attempt(action, cx);
        if session.mission.me().at != here {
            session.came_from = Some(here);
        }
        is_locked || session.mission.me().at == next
    }

    /// Returns the next tile, or `None` on arrival. Returns the operative's own tile if the way will soon clear.
    fn next_tile(self, session: &Session) -> Result<Option<Pos>, String> {
        let mission = &session.mission;
        let (world, here) = (mission.game().world(), mission.me().at);
        let to = match self {
            Self::To(to) => to,
            _ => unexplored(mission).ok_or("There is nothing left to explore.")?,
        };
        let route = route_to(mission, to).ok_or("There is no way there.")?;
        let Some(&next) = route.first() else {
            return Ok(None);
        };
        let is_no_obstacle = means_for(mission.steered, next, mission) == Some(Means::Inside);
        if mission.is_a_live_beam(next) || !mission.fog().chart.walkable(next) && !is_no_obstacle {
            let is_being_drilled = world.security.drill.is_some_and(|it| it.at == next)
                && world.drill_tender(mission.game().rules()).is_some();
            if (is_anyone_busy(mission) || is_being_drilled) && !mission.plan.is_on {
                return Ok(Some(here));
            }
            let thing = words::thing_at(world, next);
            return Err(format!(
                "A {thing} is in the way. Choose a way past it from the panel."
            ));
        }
        if mission.stranger_at(next).is_some() {
            return Err("Someone is in the way.".into());
        }
        if hazards::leaves_stragglers(mission, next)
            && session.ticks_waited < LONGEST_WAIT_AT_THE_EXIT
        {
            return Ok(Some(here));
        }
        let is_unseen = mission.me().alert != Alert::Hostile && !is_watched(mission, here);
        let watched = route
            .iter()
            .take(STOPPING_STEPS)
            .find(|&&at| is_unseen && is_watched(mission, at));
        // A route that doubles back is going round a cone that has only just moved.
        let turns_back = matches!(self, Self::To(_)) && session.came_from == Some(next);
        let Some(blocked) = watched.copied().or(turns_back.then_some(here)) else {
            return Ok(Some(next));
        };
        if session.ticks_waited < LONGEST_WAIT_FOR_A_CONE && may_move_on(mission, blocked) {
            return Ok(Some(here));
        }
        Err("The way is watched. Go round, or draw the guard off.".into())
    }
}

/// Whether the steered operative would be seen on a tile after this tick.
pub(super) fn is_watched(mission: &Mission, at: Pos) -> bool {
    mission
        .forecast
        .cones
        .iter()
        .any(|it| it.at == at && (it.keen || !mission.is_taken_for_staff(at)))
}

/// Whether the cone on a tile is likely to move. It is not if everyone in view who could be watching is keeping a post.
fn may_move_on(mission: &Mission, watched: Pos) -> bool {
    let (fog, game) = (mission.fog(), mission.game());
    let keeps_a_post = |guard: &Body| {
        let is_a_camera = game.rules().kind(guard.kind).is(Trait::Fixture);
        guard.alert.is_at_ease() && !is_a_camera && game.world().unit(guard.id).post.route.len() < 2
    };
    let mut watchers = fog
        .strangers()
        .filter(|it| it.at.within(watched, WATCHING_RANGE))
        .peekable();
    watchers.peek().is_none() || !watchers.all(keeps_a_post)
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
