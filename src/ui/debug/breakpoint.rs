//! Things to run until, and the marks on the timeline.

use super::Choice;
use crate::game::Timeline;
use crate::protocol::{Cause, Event, UnitId};
use crate::rules::Name;
use crate::ui::theme::Ink;
use crate::ui::watch::Viewing;
use crate::ui::widgets::{Entry, Menu};
use crate::ui::words;
use ratatui::text::Line;
use std::collections::BTreeSet;

type Test = fn(&Event) -> bool;

#[derive(Clone)]
pub(super) enum Breakpoint {
    Tick(u32),
    Mark,
    /// Anything worth a line of the log that is about this unit.
    Unit(UnitId),
    Kind(Test),
    Role(Name),
}

/// In rising order of weight, which settles who gets a column of the timeline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    Role,
    Alert,
    Fall,
}

impl Mark {
    pub fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Down { .. } => Some(Self::Fall),
            Event::Alert { to, cause, .. } if !to.is_at_ease() && *cause != Cause::Battle => {
                Some(Self::Alert)
            }
            Event::RoleGranted { .. } | Event::RoleReleased { .. } => Some(Self::Role),
            _ => None,
        }
    }

    pub fn glyph(self) -> (char, Ink) {
        [('r', Ink::Dim), ('!', Ink::Warn), ('x', Ink::Bad)][self as usize]
    }
}

pub(super) fn last_mark(timeline: &Timeline) -> u32 {
    let marked = |&tick: &u32| {
        timeline
            .events(tick)
            .iter()
            .any(|event| Mark::of(event).is_some())
    };
    (timeline.start()..timeline.game().tick())
        .rev()
        .find(marked)
        .unwrap_or(timeline.start())
}

impl Breakpoint {
    /// Whether the tick just played meets it: whom that concerned, and what happened.
    pub fn hit(&self, timeline: &Timeline) -> Option<(Option<UnitId>, Line<'static>)> {
        let game = timeline.game();
        let meets = |event: &&Event| match (self, event) {
            (Self::Mark, _) => Mark::of(event).is_some(),
            (Self::Unit(unit), _) => event.unit() == Some(*unit),
            (Self::Kind(is), _) => is(event),
            (
                Self::Role(wanted),
                Event::RoleGranted { role, .. } | Event::RoleReleased { role, .. },
            ) => role == wanted,
            _ => false,
        };
        let told = |event: &Event| {
            Some((
                event.unit(),
                words::log_line(game.world(), game.rules(), event)?,
            ))
        };
        match self {
            Self::Tick(tick) => (game.tick() >= *tick).then(|| (None, Line::default())),
            _ => timeline
                .events(game.tick())
                .iter()
                .filter(meets)
                .find_map(told),
        }
    }
}

pub(super) fn menu(viewing: &Viewing) -> Menu<Choice> {
    let game = viewing.game();
    let entry = |label: String, breakpoint| Entry::new(label, "", Choice::Break(breakpoint));
    let kinds: [(&str, Test); 8] = [
        ("an alert", |it| Mark::of(it) == Some(Mark::Alert)),
        ("an aim", |it| matches!(it, Event::Aim { .. })),
        ("a wound", |it| matches!(it, Event::Hurt { .. })),
        ("a throw", |it| matches!(it, Event::Throw { .. })),
        ("a fall", |it| matches!(it, Event::Down { .. })),
        ("a radio call", |it| matches!(it, Event::Radio { .. })),
        ("a medkit", |it| matches!(it, Event::Heal { .. })),
        ("a change of tactic", |it| {
            matches!(it, Event::Tactic { .. })
        }),
    ];
    let unit = viewing.subject.map(|unit| {
        entry(
            format!("anything about {}", words::name(game.world(), unit)),
            Breakpoint::Unit(unit),
        )
    });
    let kinds = kinds.map(|(label, is)| entry(label.into(), Breakpoint::Kind(is)));
    let roles: BTreeSet<&Name> = game
        .content
        .book
        .playbook
        .roles
        .iter()
        .map(|role| &role.name)
        .collect();
    let roles = roles.into_iter().map(|role| {
        entry(
            format!("{role} changing hands"),
            Breakpoint::Role(role.clone()),
        )
    });
    Menu::new(
        "Run until",
        unit.into_iter().chain(kinds).chain(roles).collect(),
    )
}
