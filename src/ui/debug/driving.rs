//! Manual control of one unit, while the AI continues to control the others.

use super::probe::Probe;
use super::what_if::WhatIf;
use super::{Choice, Focus};
use crate::game::Game;
use crate::game::input::Input;
use crate::protocol::{Action, Body, Target};
use crate::ui::keys::Act;
use crate::ui::names::Names;
use crate::ui::widgets::{Entry, Menu};
use crate::ui::words;

/// Handles a key while a unit is under manual control. Returns `None` if the key keeps its usual meaning.
pub(super) fn act(act: Act, probe: &mut Probe) -> Option<Focus> {
    let action = match (act, act.heading()) {
        (_, Some((dir, true))) => Action::Sprint(dir, dir),
        (_, Some((dir, false))) => Action::Step(dir),
        (Act::StepOn, _) => Action::Wait,
        (Act::Confirm, _) => return Some(menu(probe).map_or(Focus::Driving, Focus::Choosing)),
        (Act::Cancel, _) => return Some(Focus::Looking),
        _ => return None,
    };
    command(action, probe);
    Some(Focus::Driving)
}

/// Plays one tick in which the selected unit performs `action`, or shows why it cannot.
pub(super) fn command(action: Action, probe: &mut Probe) {
    let Some(unit) = probe.viewing.subject else {
        return;
    };
    if let Err(refusal) = probe.game().check(unit, action) {
        probe.remark = Some(words::refusal(refusal));
        return;
    }
    probe.give(
        Input::Drive {
            unit,
            command: action.into(),
        },
        "in control",
    );
    probe.step();
    probe.remark = None;
}

fn menu(probe: &Probe) -> Option<Menu<Choice>> {
    let game = probe.game();
    let me = probe.viewing.subject_body()?;
    let mut entries = Vec::new();
    for action in possible_actions(game, me) {
        let label = match action {
            Action::Use(_, Target::Tile(at)) => {
                format!("{} at {at}", words::action(Names::of(game), me, action))
            }
            _ => words::action(Names::of(game), me, action),
        };
        entries.push(Entry::new(label, "", Choice::WhatIf(WhatIf::Do(action))));
    }
    Some(Menu::new(words::name(game.world(), me.id), entries))
}

/// Returns the legal actions that a unit could take next, other than moving.
fn possible_actions(game: &Game, me: &Body) -> Vec<Action> {
    let mut actions = Vec::new();
    for other in game.units() {
        actions.extend([
            Action::Shoot(other.id),
            Action::Strike(other.id),
            Action::Takedown(other.id),
            Action::Wake(other.id),
        ]);
        for ability in me.abilities(game.rules()) {
            if ability.targets_a_unit() {
                actions.push(Action::Use(ability.name, Target::Unit(other.id)));
            } else if other.side.opposes(me.side) && other.standing() {
                actions.push(Action::Use(ability.name, Target::Tile(other.at)));
            }
        }
    }
    actions.extend(me.at.neighbours().map(Action::Operate));
    actions.extend([Action::Reload, Action::Wait]);
    actions.retain(|&action| game.check(me.id, action).is_ok());
    actions
}
