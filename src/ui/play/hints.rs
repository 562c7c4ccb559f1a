//! The keys that the bottom line offers, most useful first.

use super::aiming::Purpose;
use super::mission::Mission;
use super::reach::within_reach;
use super::session::Session;
use super::{Focus, targets};
use crate::protocol::{Action, Alert, Fitting};
use crate::ui::keys::Act;
/// The movement hint is shown for this many ticks at the start of a mission.
const OPENING_TICKS: u32 = 10;
pub(super) fn hints(session: &Session, focus: &Focus) -> Vec<(Act, &'static str)> {
    use Act::*;
    match focus {
        Focus::Aiming(cursor) if cursor.purpose == Purpose::Examine => vec![
            (Up, "look"),
            (Next, "next"),
            (Travel, "go there"),
            (Cancel, "back"),
        ],
        Focus::Aiming(_) => vec![
            (Up, "aim"),
            (Next, "next"),
            (Confirm, "confirm"),
            (Cancel, "back"),
        ],
        Focus::Choosing(_) => vec![(Up, "select"), (Confirm, "choose"), (Cancel, "back")],
        Focus::Ended(_) => {
            let why = match session.mission.journal.found {
                Some(_) => "why was I found?",
                None => "debugger",
            };
            vec![(Confirm, "choose"), (Debugger, why), (Quit, "leave")]
        }
        _ if session.mission.plan.is_on => while_planning(&session.mission),
        _ => while_steering(&session.mission),
    }
}

fn skill(mission: &Mission) -> Option<(Act, &'static str)> {
    match mission.skill() {
        Some(ability) => Some((Act::Skill, ability.name.as_str())),
        None => mission.has_a_rifle().then_some((Act::Skill, "pin")),
    }
}

/// Returns a fitting that the operative can operate from where she stands. Locks that are already open are skipped.
fn fitting_at_hand(mission: &Mission) -> Option<Fitting> {
    let world = mission.game().world();
    within_reach(mission).into_iter().find_map(|action| {
        let Action::Operate(at) = action else {
            return None;
        };
        let is_open = world.grid.tile(at).walkable();
        world
            .site
            .fitting_at(at)
            .filter(|it| !(it.is_lock() && is_open))
    })
}

fn while_planning(mission: &Mission) -> Vec<(Act, &'static str)> {
    use Act::*;
    let mut hints = vec![
        (Confirm, "play the tick"),
        (Next, "next"),
        (Up, "step"),
        (Fire, "fire"),
    ];
    hints.extend(skill(mission));
    if !targets::candidates(mission, &Purpose::Rush).is_empty() {
        hints.push((Rush, "rush"));
    }
    if !mission.plan.is_empty() {
        hints.push((Cancel, "undo"));
    }
    hints.extend([
        (Gadget, "gadget"),
        (Travel, "run to"),
        (Orders, "orders"),
        (Wait, "stand"),
        (Reload, "reload"),
        (Plan, "stop planning"),
    ]);
    hints
}

fn while_steering(mission: &Mission) -> Vec<(Act, &'static str)> {
    use Act::*;
    let me = mission.me();
    let game = mission.game();
    let mut hints = Vec::new();
    if super::orders::is_anyone_waiting(mission) {
        hints.push((Mark, "go now"));
    }
    if me.rounds == 0 && me.spare > 0 {
        hints.push((Reload, "reload"));
    }
    if game
        .units()
        .any(|it| it.lying() && it.at.steps_to(me.at) <= 1)
    {
        let what = if me.dragging.is_some() {
            "drop"
        } else {
            "body"
        };
        hints.push((Use, what));
    } else if let Some(fitting) = fitting_at_hand(mission) {
        hints.push((Use, fitting.name()));
    }
    if game.tick() < OPENING_TICKS {
        hints.push((Up, "move"));
    }
    hints.extend([
        (
            Onward,
            if mission.has_an_unfinished_task() {
                "carry on"
            } else {
                "travel"
            },
        ),
        (WaitOn, "wait"),
    ]);
    hints.extend(skill(mission));
    if me.alert == Alert::Hostile {
        hints.extend([(Fire, "fire"), (Gadget, "gadget"), (Plan, "plan")]);
    } else {
        hints.extend([(Pebble, "pebble"), (Gadget, "gadget")]);
    }
    hints.extend([(Orders, "orders"), (Examine, "look"), (Next, "switch")]);
    if me.alert != Alert::Hostile {
        hints.push((Fire, "fire"));
    }
    hints.extend([
        (Travel, "go"),
        (Explore, "explore"),
        (Autopilot, "AI plays"),
        (Quit, "quit"),
    ]);
    hints
}
