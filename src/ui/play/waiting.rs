//! Decides when time may run by itself, and when something has changed that the player should see.

use super::mission::Mission;
use super::orders::is_anyone_busy;
use super::travel::{is_watched, route_to};
use crate::protocol::{Action, Order, Task};

/// Waiting watches this much of the route to the goal.
const WATCHED_STEPS: usize = 6;
/// A follower who is this near has arrived.
const ARRIVED_STEPS: i32 = 4;
/// A guard who is this near, and facing away, could be crept up on.
const WITHIN_REACH_STEPS: i32 = 3;

/// Everything that a player could be waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Outlook {
    is_the_way_watched: bool,
    is_the_way_open: bool,
    is_anyone_busy: bool,
    has_everyone_arrived: bool,
    is_a_back_turned: bool,
}

impl Outlook {
    pub fn of(mission: &Mission) -> Self {
        let (game, here) = (mission.game(), mission.me().at);
        let route = mission
            .goal()
            .and_then(|goal| route_to(mission, goal))
            .unwrap_or_default();
        let is_blocked = |&at| !mission.fog().chart.walkable(at) || mission.is_a_live_beam(at);
        let mut followers = mission
            .others()
            .filter(|it| it.active() && mission.order_of(it.id) == Order::Follow);
        let is_anyone_busy = is_anyone_busy(mission);
        Self {
            // While an order is being carried out, the cones that come and go on the route do not matter yet.
            is_the_way_watched: !is_anyone_busy
                && route
                    .iter()
                    .take(WATCHED_STEPS)
                    .any(|&at| is_watched(mission, at)),
            is_the_way_open: !route.iter().any(is_blocked),
            is_anyone_busy,
            has_everyone_arrived: is_anyone_busy
                || followers.all(|it| it.at.steps_to(here) <= ARRIVED_STEPS),
            is_a_back_turned: mission.fog().strangers().any(|it| {
                it.at.steps_to(here) <= WITHIN_REACH_STEPS
                    && !game.world().profile(game.rules(), it).faces(here)
            }),
        }
    }
}

/// Whether every operative in a fight is on her way somewhere, and the next tick would hurt none of them.
pub(super) fn can_orders_run(mission: &Mission) -> bool {
    let forecast = &mission.forecast;
    let is_under_way = |&unit: &_| match mission.order_of(unit) {
        Order::Do(Task::Work(_)) => !mission
            .game()
            .world()
            .body(unit)
            .doing(crate::protocol::Chore::Hold),
        Order::Do(Task::Go(_)) | Order::Leave | Order::Withdraw => {
            forecast.command(unit).action != Action::Wait
        }
        _ => false,
    };
    let crew = mission.standing();
    let is_safe = |&unit: &_| {
        forecast.outcome.damage_to(unit) == 0 && mission.order_of(unit) != Order::Follow
    };
    crew.iter().any(is_under_way)
        && crew.iter().all(is_safe)
        && forecast
            .evasions
            .iter()
            .all(|&(_, action)| action == Action::Wait)
        && !crew.iter().any(|&unit| {
            matches!(
                mission.order_of(unit),
                Order::FireAt(_) | Order::WeaponsFree
            )
        })
}
