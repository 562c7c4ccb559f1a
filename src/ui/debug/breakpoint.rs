//! Things to run until, and the marks on the timeline.

use super::Choice;
use crate::game::Timeline;
use crate::protocol::{Cause, Event, UnitId};
use crate::rules::Name;
use crate::ui::names::Names;
use crate::ui::theme::Ink;
use crate::ui::watch::Viewing;
use crate::ui::widgets::{Entry, Menu};
use crate::ui::words;
use ratatui::text::Line;
use std::collections::BTreeSet;

/// Picks out one kind of event.
type Test = fn(&Event) -> bool;

/// What the debugger can run until.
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
        match self {
            Self::Role => ('r', Ink::Dim),
            Self::Alert => ('!', Ink::Warn),
            Self::Fall => ('x', Ink::Bad),
        }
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
        if let Self::Tick(tick) = *self
            && game.tick() >= tick
        {
            return Some((None, Line::default()));
        }
        for event in timeline.events(game.tick()) {
            if self.is_met_by(event)
                && let Some(told) = words::log_line(Names::full(game), event)
            {
                return Some((event.unit(), told));
            }
        }
        None
    }

    fn is_met_by(&self, event: &Event) -> bool {
        match self {
            Self::Tick(_) => false,
            Self::Mark => Mark::of(event).is_some(),
            Self::Unit(unit) => event.unit() == Some(*unit),
            Self::Kind(is) => is(event),
            Self::Role(wanted) => match event {
                Event::RoleGranted { role, .. } | Event::RoleReleased { role, .. } => {
                    role == wanted
                }
                _ => false,
            },
        }
    }
}

const KINDS: [(&str, Test); 8] = [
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

fn entry(label: &str, breakpoint: Breakpoint) -> Entry<Choice> {
    Entry::new(label, "", Choice::Break(breakpoint))
}

pub(super) fn menu(viewing: &Viewing) -> Menu<Choice> {
    let game = viewing.game();
    let mut entries = Vec::new();
    if let Some(unit) = viewing.subject {
        let label = format!("anything about {}", words::name(game.world(), unit));
        entries.push(entry(&label, Breakpoint::Unit(unit)));
    }
    for (label, is) in KINDS {
        entries.push(entry(label, Breakpoint::Kind(is)));
    }
    let roles = &game.content.book.playbook.roles;
    let names: BTreeSet<&str> = roles.iter().map(|role| role.name.as_str()).collect();
    for role in names {
        let label = format!("{role} changing hands");
        entries.push(entry(&label, Breakpoint::Role(role.into())));
    }
    Menu::new("Run until", entries)
}
