//! The chain of causes behind an alert, traced back through the recorded events.

use crate::game::Timeline;
use crate::protocol::{Alert, Cause, Event, Side, UnitId};
use crate::ui::names::Names;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words;
use ratatui::text::Line;

const LONGEST: usize = 8;

/// Returns the tick and unit of the first time that a guard or civilian turned hostile.
pub(super) fn detection(timeline: &Timeline) -> Option<(u32, UnitId)> {
    let world = timeline.game().world();
    for tick in timeline.start()..=world.tick {
        for event in timeline.events(tick) {
            if let Event::Alert { unit, to, .. } = *event
                && to == Alert::Hostile
                && world.body(unit).side != Side::Blue
            {
                return Some((tick, unit));
            }
        }
    }
    None
}

/// Returns the latest event, up to and including tick `last`, that matches `wanted`.
fn latest(
    timeline: &Timeline,
    last: u32,
    wanted: impl Fn(&Event) -> bool,
) -> Option<(u32, &Event)> {
    (timeline.start()..=last)
        .rev()
        .find_map(|tick| Some((tick, timeline.events(tick).iter().rfind(|it| wanted(it))?)))
}

/// Describes the events that led to a unit's alert as of tick `last`, earliest first.
pub(super) fn chain(timeline: &Timeline, mut unit: UnitId, mut last: u32) -> Vec<Line<'static>> {
    let mut links = Vec::new();
    while links.len() < LONGEST {
        let found = latest(timeline, last, |event| {
            matches!(event, Event::Alert { .. }) && event.unit() == Some(unit)
        });
        let Some((tick, alert)) = found else {
            break;
        };
        let Event::Alert {
            to, cause, source, ..
        } = *alert
        else {
            break;
        };
        if to.is_at_ease() {
            break;
        }
        links.push((tick, alert));
        if let Some(link) = latest(timeline, tick, |event| provokes(event, alert)) {
            links.push(link);
        }
        // If the alert came from a colleague's shout or radio call, continue the trace with that colleague.
        if matches!(cause, Cause::Shout | Cause::Radio)
            && let Some(colleague) = source
        {
            unit = colleague;
        }
        last = tick - 1;
    }
    links.reverse();
    links.sort_by_cached_key(|(tick, _)| *tick);
    let game = timeline.game();
    let mut rows = Vec::new();
    for (tick, event) in links {
        if let Some(told) = words::log_line(Names::of(game), event) {
            rows.push(Ink::Dim.of(format!("t{tick} ")).and(told));
        }
    }
    rows
}

/// Whether `event` matches the cause that is recorded in `alert`.
fn provokes(event: &Event, alert: &Event) -> bool {
    let Event::Alert {
        unit,
        cause,
        about,
        source,
        ..
    } = *alert
    else {
        return false;
    };
    match (cause, event) {
        (Cause::Noise | Cause::LoudNoise, Event::Noise { at, .. }) => Some(*at) == about,
        (Cause::Body | Cause::Missing, Event::Down { .. }) => event.unit() == source,
        (Cause::Woke, Event::Down { .. }) => event.unit() == Some(unit),
        (Cause::Attacked, Event::Hurt { .. } | Event::Stun { .. }) => event.unit() == Some(unit),
        _ => false,
    }
}
