//! Directs a match like a broadcast: it hurries through quiet ticks, and lingers on each turn of events with a caption.

use crate::protocol::{Alert, Event, Fall, SquadState};
use crate::rules::Permit;
use crate::ui::board::FogOfWar;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::viewing::Viewing;
use crate::ui::words;
use ratatui::text::Line;
use std::time::Duration;

const QUIET: Duration = Duration::from_millis(90);
const FIGHTING: Duration = Duration::from_millis(500);
const TURN_OF_EVENTS: Duration = Duration::from_millis(1300);
/// A caption stays for this many ticks, unless another replaces it.
const CAPTION_TICKS: u32 = 6;

/// How long the current tick stays on screen.
pub(super) fn period(viewing: &Viewing) -> Duration {
    let fog = viewing.fog();
    let is_fighting =
        |it: &crate::protocol::Body| it.aim.is_some() && viewing.camera.shows(it.at, 0);
    if caption_of(viewing, &fog, fog.world.tick).is_some() {
        TURN_OF_EVENTS
    } else if fog.world.bodies().any(is_fighting) || !fog.world.devices.is_empty() {
        FIGHTING
    } else {
        QUIET
    }
}

/// The latest turn of events on screen, in a sentence.
pub(super) fn caption(viewing: &Viewing) -> Option<Line<'static>> {
    let fog = viewing.fog();
    let recent = fog.world.tick.saturating_sub(CAPTION_TICKS)..=fog.world.tick;
    // If the latest one is off screen, there is no caption, rather than an older one.
    let is_a_turn = |tick: &u32| {
        viewing
            .timeline
            .events(*tick)
            .iter()
            .any(|it| turn_of_events(&fog, it, *tick).is_some())
    };
    caption_of(viewing, &fog, recent.rev().find(is_a_turn)?)
}

fn caption_of(viewing: &Viewing, fog: &FogOfWar, tick: u32) -> Option<Line<'static>> {
    let events = viewing.timeline.events(tick).iter();
    let turns = events
        .filter_map(|event| turn_of_events(fog, event, tick).filter(|_| fog.witnesses(event)));
    let on_screen = turns.filter(|(_, at, _)| at.is_none_or(|at| viewing.camera.shows(at, 2)));
    on_screen
        .min_by_key(|&(rank, ..)| rank)
        .map(|(.., sentence)| sentence)
}

/// Returns an event's rank, lowest first, with its place and its caption.
fn turn_of_events(
    fog: &FogOfWar,
    event: &Event,
    tick: u32,
) -> Option<(u8, Option<crate::grid::Pos>, Line<'static>)> {
    let names = fog.names().on_tick(tick);
    let about = |rank, unit, text: String| {
        Some((
            rank,
            Some(fog.world.body(unit).at),
            names.line(unit).and(Ink::Strong.of(text)),
        ))
    };
    match *event {
        Event::Down {
            unit,
            how: Fall::Wounded,
            ..
        } => about(0, unit, " falls.".into()),
        Event::Up { unit } => about(1, unit, " is up again.".into()),
        Event::Pass {
            unit, from, item, ..
        } if unit != from && !fog.world.body(from).standing() => about(
            1,
            unit,
            format!(
                " takes over {}'s {}.",
                names.text(from),
                words::spaced(item)
            ),
        ),
        Event::WindUp { unit, ability, .. }
            if fog.rules.ability(ability).permit() == Some(Permit::Throw) =>
        {
            about(
                2,
                unit,
                format!(
                    " winds up to throw {}.",
                    words::a(&fog.rules.ability(ability).title)
                ),
            )
        }
        Event::Squad {
            ref members, state, ..
        } if members.len() > 1 => {
            let deed = match state {
                SquadState::Mustering => "gathers outside the room",
                SquadState::Entering => "goes in",
                SquadState::Withdrawing => "falls back",
                _ => return None,
            };
            about(3, members[0], format!("'s squad {deed}."))
        }
        Event::Takedown { unit, target, .. } => {
            about(2, unit, format!(" takes down {}.", names.text(target)))
        }
        Event::Alert {
            unit,
            to: Alert::Hostile,
            cause: crate::protocol::Cause::Sight,
            source: Some(seen),
            ..
        } if fog.world.mode == crate::protocol::Mode::Mission
            && fog.world.body(unit).side == crate::protocol::Side::Red
            && fog.world.squad_of(unit).is_none() =>
        {
            about(4, unit, format!(" spots {}.", names.text(seen)))
        }
        Event::Response { .. }
        | Event::Bearer { unit: Some(_) }
        | Event::Lock { means: Some(_), .. } => Some((4, None, words::narrate(names, event)?)),
        _ => None,
    }
}
