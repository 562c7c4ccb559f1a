//! The chain of causes behind an alert, traced back through the recorded events.

use crate::game::Timeline;
use crate::protocol::{Alert, Cause, Event, Side, UnitId};
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words;
use ratatui::text::Line;

const LONGEST: usize = 8;

/// The first time that a guard or a civilian turned hostile.
pub(super) fn detection(timeline: &Timeline) -> Option<(u32, UnitId)> {
    let world = timeline.game().world();
    let found = |event: &Event| match *event {
        Event::Alert {
            unit,
            to: Alert::Hostile,
            ..
        } if world.body(unit).side != Side::Blue => Some(unit),
        _ => None,
    };
    (timeline.start()..=world.tick)
        .find_map(|tick| Some((tick, timeline.events(tick).iter().find_map(found)?)))
}

/// The latest event up to tick `last` that is `wanted`.
fn latest(
    timeline: &Timeline,
    last: u32,
    wanted: impl Fn(&Event) -> bool,
) -> Option<(u32, &Event)> {
    (timeline.start()..=last)
        .rev()
        .find_map(|tick| Some((tick, timeline.events(tick).iter().rfind(|it| wanted(it))?)))
}

/// What led to a unit's alert on a tick, earliest first.
pub(super) fn chain(timeline: &Timeline, mut unit: UnitId, mut last: u32) -> Vec<Line<'static>> {
    let (game, mut links) = (timeline.game(), Vec::new());
    while links.len() < LONGEST {
        let alert = latest(timeline, last, |event| {
            matches!(event, Event::Alert { .. }) && event.unit() == Some(unit)
        });
        let Some((
            tick,
            event @ &Event::Alert {
                to,
                cause,
                about,
                source,
                ..
            },
        )) = alert
        else {
            break;
        };
        if to.is_at_ease() {
            break;
        }
        links.push((tick, event));
        links.extend(match cause {
            Cause::Noise | Cause::LoudNoise => latest(
                timeline,
                tick,
                |it| matches!(*it, Event::Noise { at, .. } if Some(at) == about),
            ),
            Cause::Body | Cause::Missing => latest(timeline, tick, |it| {
                matches!(it, Event::Down { .. }) && it.unit() == source
            }),
            Cause::Woke => latest(timeline, tick, |it| {
                matches!(it, Event::Down { .. }) && it.unit() == Some(unit)
            }),
            Cause::Attacked => latest(timeline, tick, |it| {
                matches!(it, Event::Hurt { .. } | Event::Stun { .. }) && it.unit() == Some(unit)
            }),
            _ => None,
        });
        // Word from a colleague has its causes in him.
        unit = source
            .filter(|_| matches!(cause, Cause::Shout | Cause::Radio))
            .unwrap_or(unit);
        last = tick - 1;
    }
    links.reverse();
    links.sort_by_key(|(tick, _)| *tick);
    let told = |(tick, event): (u32, &Event)| {
        Some(Ink::Dim.of(format!("t{tick} ")).and(words::log_line(
            game.world(),
            game.rules(),
            event,
        )?))
    };
    links.into_iter().filter_map(told).collect()
}
