//! The keys and clicks of ordinary play.

use super::aiming::{Cursor, Purpose};
use super::choices::{Choice, Popup};
use super::mission::Mission;
use super::session::Session;
use super::travel::Trip;
use super::{Focus, Route};
use crate::grid::{Dir, Pos, Tile};
use crate::protocol::{Action, Chore, Fitting, Order, Refusal, Task, UnitId};
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::keys::Act;
use crate::ui::screen::{Mouse, Next};
use crate::ui::theme::Ink;
use crate::ui::words;

pub(super) const ACTS: &[Act] = {
    use Act::*;
    &[
        Wait, WaitOn, Way1, Way2, Way3, Way4, Fire, Skill, Rush, Pebble, Gadget, Use, Reload, Next,
        Previous, Orders, Mark, Plan, Confirm, Examine, Travel, Onward, Explore, Autopilot, Zoom,
        History, Retry, Hint, Debugger, Cancel, Help, Quit, Up, Down, Left, Right, FarUp, FarDown,
        FarLeft, FarRight,
    ]
};

pub(super) fn act(act: Act, session: &mut Session, cx: &mut Context) -> Route {
    let takes_time = act.heading().is_some() || matches!(act, Act::Wait | Act::WaitOn);
    if (takes_time || act == Act::Confirm) && session.ignores_held_keys && cx.blind {
        return Route::Stay;
    }
    let warned = session.warned.take();
    session.ignores_held_keys = false;

    session.remark = None;
    match act {
        Act::Quit => return Route::Away(Next::Pop),
        Act::History => return Choice::History.carry_out(session, cx),
        Act::Retry | Act::Hint => return super::lesson::act(act, session, cx),
        Act::Autopilot if session.lesson_state.is_some() => {
            session.object("This one is yours to play.");
        }
        Act::Zoom => session.camera.cycle_zoom(),
        _ if act == Act::Autopilot || session.mission.autopilot => toggle_autopilot(session),
        _ => {
            return match warned {
                Some(action) => answer_warning(act, action, session, cx),
                None => command(act, session, cx),
            };
        }
    }
    Route::Stay
}

fn answer_warning(act: Act, warned: Action, session: &mut Session, cx: &mut Context) -> Route {
    match act {
        Act::Cancel => session.mission.steer(session.mission.steered),
        Act::Confirm => session.perform(warned, cx),
        _ => return command(act, session, cx),
    }
    Route::Stay
}

/// Handles the keys that open a cursor or a menu, or start a trip.
fn command(act: Act, session: &mut Session, cx: &mut Context) -> Route {
    let counts = session.run.as_ref().is_some_and(|run| !run.practice);
    let focus = match act {
        Act::Debugger if counts => Focus::Choosing(Popup::practice()),
        Act::Debugger => return Choice::Debug.carry_out(session, cx),
        Act::Cancel if session.mission.plan.is_empty() => {
            Focus::Choosing(Popup::pause(session, cx))
        }
        Act::Fire => Cursor::open(Purpose::Fire, session),
        Act::Skill => match session.mission.skill() {
            Some(ability) => {
                return super::reach::choice_of(&session.mission, ability).carry_out(session, cx);
            }
            None => Cursor::open(Purpose::Suppress, session),
        },
        Act::Rush => Cursor::open(Purpose::Rush, session),
        Act::Pebble => Cursor::open(Purpose::Use("pebble".into()), session),
        Act::Examine => Cursor::open(Purpose::Examine, session),
        Act::Travel => Cursor::open(Purpose::Travel, session),
        Act::WaitOn if !session.mission.plan.is_on => {
            Trip::waiting(&session.mission).begin(session, cx)
        }
        Act::Way1 | Act::Way2 | Act::Way3 | Act::Way4 => {
            super::obstacles::take_way(act, session, cx)
        }
        Act::Confirm if session.mission.plan.is_on => Trip::Orders.begin(session, cx),
        Act::Onward => go_onward(session, cx),
        Act::Explore => Trip::Exploring.begin(session, cx),
        Act::Gadget => Focus::Choosing(Popup::gadgets(&session.mission)),
        Act::Use => Popup::uses(session, cx),
        Act::Orders => Popup::orders(session),
        _ => {
            command_at_once(act, session, cx);
            Focus::Steering
        }
    };
    Route::To(focus)
}

/// Handles the keys that need no further input.
fn command_at_once(act: Act, session: &mut Session, cx: &mut Context) {
    match act {
        Act::Cancel => {
            let mission = &mut session.mission;
            for unit in mission.standing() {
                mission.take_back(unit);
            }
            mission.steer_on();
        }
        Act::Confirm => {
            let (wait, plan) = (cx.key(Act::Wait), cx.key(Act::Plan));
            session.object(&format!(
                "There is no plan to play. Press {wait} to wait a tick, or {plan} to plan."
            ));
        }
        Act::Plan => {
            session.mission.plan.toggle();
            session.mission.steer(session.mission.steered);
        }
        Act::Wait | Act::WaitOn => session.attempt(Action::Wait, cx),
        Act::Reload => session.attempt(Action::Reload, cx),
        Act::Mark => super::orders::give_mark(session, cx),
        Act::Next => switch_by(1, session),
        Act::Previous => switch_by(-1, session),
        _ => {
            if let Some((dir, far)) = act.heading() {
                session.attempt(action_toward(&session.mission, dir, far), cx);
            }
        }
    }
}

fn go_onward(session: &mut Session, cx: &mut Context) -> Focus {
    if session.mission.has_an_unfinished_task() {
        return Trip::Obeying.begin(session, cx);
    }
    match session.mission.goal() {
        // Already at the goal, which happens at the exit while the prisoner is catching up, so just wait.
        Some(goal) if goal == session.mission.me().at => {
            Trip::waiting(&session.mission).begin(session, cx)
        }
        Some(goal) => Trip::To(goal).begin(session, cx),
        None => {
            session.object("There is no goal to go to here.");
            Focus::Steering
        }
    }
}

fn toggle_autopilot(session: &mut Session) {
    let mission = &mut session.mission;
    mission.autopilot = !mission.autopilot;
    mission
        .plan
        .begin_tick(mission.is_in_a_fight() && !mission.autopilot);
    if mission.autopilot {
        let everyone: Vec<UnitId> = mission.squad().map(|body| body.id).collect();
        mission.give_order(&everyone, Order::Follow);
    }
    mission.steer(mission.steered);
}

fn switch_by(places: i32, session: &mut Session) {
    let mission = &session.mission;
    if let Some(unit) = cycled(&mission.standing(), Some(&mission.steered), places) {
        switch_to(unit, session);
    }
}

/// Switches control to another operative. If that operative was not following, the previous one holds her position
/// instead of walking over to join her.
fn switch_to(unit: UnitId, session: &mut Session) {
    let mission = &mut session.mission;
    if unit == mission.steered {
        return;
    }
    if let Some(attempt) = &mut mission.attempt {
        attempt.note_switch(mission.timeline.game());
    }
    if mission.plan.is_on {
        mission.steered = unit;
        return;
    }
    let order = match mission.order_of(unit) {
        _ if let Some(task) = ongoing_task(mission) => Order::Do(task),
        together @ (Order::Follow | Order::WeaponsFree) => together,
        _ => Order::Hold,
    };
    let left = mission.steered;
    mission.give_order(&[left], order);
    mission.steer(unit);
    if order == Order::Hold {
        let name = words::name(mission.game().world(), left);
        session.remark = Some(Ink::Text.of(format!(
            "{name} holds where she is, until she is ordered to follow."
        )));
    }
}

/// Returns the steered operative's ongoing task, if she is holding a switch or holding down an unconscious guard. She
/// continues it when the player switches to another operative.
fn ongoing_task(mission: &Mission) -> Option<Task> {
    let me = mission.me();
    let world = mission.game().world();
    if !me.doing(Chore::Hold) {
        return me
            .dragging
            .filter(|&it| world.body(it).wakes_by_itself())
            .map(Task::Pin);
    }
    let profile = world.profile(mission.game().rules(), &me);
    let is_in_hand = |&&(at, fitting): &&(Pos, Fitting)| {
        matches!(fitting, Fitting::Switch { .. }) && profile.reaches(at, &world.site, &world.grid)
    };
    world
        .site
        .fittings
        .iter()
        .find(is_in_hand)
        .map(|&(at, _)| Task::Work(at))
}

/// Returns the action for a movement key: a takedown or strike if an enemy is in the way, operating the tile if it can
/// be operated, and otherwise a step or sprint.
fn action_toward(mission: &Mission, dir: Dir, far: bool) -> Action {
    let ahead = mission.me().at.step(dir);
    if let Some(enemy) = mission.stranger_at(ahead) {
        return match mission.check(Action::Takedown(enemy.id)) {
            Err(Refusal::OnGuard) => Action::Strike(enemy.id),
            _ => Action::Takedown(enemy.id),
        };
    }
    let chart = mission.fog().chart;
    match chart.tile(ahead) {
        Tile::Lamp
        | Tile::LampOff
        | Tile::WedgedDoor
        | Tile::Locker
        | Tile::LockedDoor
        | Tile::Console
        | Tile::Vent => Action::Operate(ahead),
        Tile::Window if mission.check(Action::Operate(ahead)).is_ok() => Action::Operate(ahead),
        _ if far && chart.walkable(ahead.step(dir)) => Action::Sprint(dir, dir),
        _ => Action::Step(dir),
    }
}

/// A left click travels to a tile, selects an operative or aims at a guard. A right click examines a tile.
pub(super) fn click(mouse: Mouse, session: &mut Session, cx: &mut Context) -> Route {
    if session.mission.autopilot {
        return Route::Stay;
    }
    let Some(at) = mouse.point().and_then(|point| session.tile_at(point)) else {
        return Route::Stay;
    };
    session.remark = None;
    Route::To(match mouse {
        Mouse::Right(_) => Focus::Aiming(Cursor {
            purpose: Purpose::Examine,
            at,
        }),
        _ => left_click(at, session, cx),
    })
}

fn left_click(at: Pos, session: &mut Session, cx: &mut Context) -> Focus {
    let mission = &session.mission;
    let friend = mission
        .squad()
        .find(|body| body.at == at && body.standing())
        .map(|body| body.id);
    if friend == Some(mission.steered) {
        session.attempt(Action::Wait, cx);
    } else if let Some(friend) = friend {
        switch_to(friend, session);
    } else if let Some(dir) = mission.me().at.dir_to(at) {
        session.attempt(action_toward(mission, dir, false), cx);
    } else if mission.stranger_at(at).is_some() {
        return Focus::Aiming(Cursor {
            purpose: Purpose::Fire,
            at,
        });
    } else {
        return Trip::To(at).begin(session, cx);
    }
    Focus::Steering
}
