//! Explains what a command needs in order to succeed. A chosen command can fail, as other units act in the same tick.

use crate::protocol::{Action, Aim, Body, Event, UnitId};
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words::name;
use crate::world::World;
use ratatui::text::Line;

/// Describes what could make `action` fail, and whether it does fail in `events`, the predicted events of the tick.
/// Returns `None` for an action that succeeds and needs no comment.
pub(super) fn precondition_line(
    world: &World,
    me: &Body,
    action: Action,
    events: &[Event],
) -> Option<Line<'static>> {
    let is_due = me
        .aim
        .is_some_and(|aim| aim.is_due() && aim.action() == action);
    let needs = match me.aim.and_then(Aim::target) {
        Some(target) if is_due => {
            let place = if matches!(me.aim, Some(Aim::Strike(_) | Aim::Rush(_))) {
                "reach"
            } else {
                "line"
            };
            format!(
                "That needs {} still in his {place} once all have moved.",
                name(world, target)
            )
        }
        _ if is_due => "That needs him still on his feet once all have moved.".into(),
        _ if action == Action::Wait || is_carried_out(me.id, action, events) => return None,
        _ if is_a_move(action) => "That needs the tile to be free.".into(),
        _ => "A wound, or another's move, could stop that.".into(),
    };
    let outcome = if is_carried_out(me.id, action, events) {
        Ink::Good.of(" As things stand, it comes off.")
    } else {
        Ink::Warn.of(" As things stand, it does not come off.")
    };
    Some(Ink::Text.of(needs).and(outcome))
}

fn is_a_move(action: Action) -> bool {
    matches!(action, Action::Step(_) | Action::Sprint(..))
}

/// Whether the tick's events show that the unit carried out `action`.
fn is_carried_out(unit: UnitId, action: Action, events: &[Event]) -> bool {
    let mut own = events.iter().filter(|event| event.unit() == Some(unit));
    if is_a_move(action) {
        return own.any(|event| matches!(event, Event::Move { .. }));
    }
    if matches!(
        action,
        Action::Shoot(_) | Action::Strike(_) | Action::Rush(_)
    ) {
        let is_spoiled = own
            .clone()
            .any(|event| matches!(event, Event::Cease { spoiled: true, .. }));
        return own.any(|event| match event {
            Event::Attack { .. } => true,
            Event::Aim { .. } => !is_spoiled,
            _ => false,
        });
    }
    !own.any(|event| matches!(event, Event::Cease { spoiled: true, .. }))
}
