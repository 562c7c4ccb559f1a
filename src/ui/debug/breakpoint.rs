//! Breakpoints, and the event markers on the timeline bar.

use super::{Choice, PromptKind};
use crate::ai::script::Expr;
use crate::game::{Game, Timeline};
use crate::protocol::{Cause, Event, Side, UnitId};
use crate::rules::Name;
use crate::ui::names::Names;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::viewing::Viewing;
use crate::ui::widgets::{Entry, Menu};
use crate::ui::words;
use ratatui::text::Line;
use std::collections::BTreeSet;

/// A predicate that matches one kind of event.
type Test = fn(&Event) -> bool;

/// A condition that stops the debugger when it is running forward.
#[derive(Clone)]
pub(super) enum Breakpoint {
    Tick(u32),
    Mark,
    /// Any event about this unit that appears in the log.
    Unit(UnitId),
    Kind(Test),
    Role(Name),
    /// A typed condition becomes true for `unit`, or for any unit of `side` if `unit` is `None`.
    Condition {
        text: String,
        condition: Expr,
        side: Side,
        unit: Option<UnitId>,
    },
}

/// A timeline marker, in increasing order of priority. A column that covers several markers shows the highest.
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
    /// Returns the units for which a `Condition` breakpoint is currently true.
    pub fn met_by(&self, game: &Game) -> Vec<UnitId> {
        let Self::Condition {
            condition,
            side,
            unit,
            ..
        } = self
        else {
            return Vec::new();
        };
        let mut values = game.side(*side).evaluate(&game.content.book, condition);
        values.retain(|&(id, value)| value != 0 && unit.is_none_or(|wanted| wanted == id));
        values.into_iter().map(|(id, _)| id).collect()
    }

    /// If the tick just played triggers the breakpoint, returns the unit involved and a description. `meeting` holds
    /// the units that met the condition on the previous tick, and is updated for this one.
    pub fn hit(
        &self,
        timeline: &Timeline,
        meeting: &mut Vec<UnitId>,
    ) -> Option<(Option<UnitId>, Line<'static>)> {
        let game = timeline.game();
        if let Self::Condition { text, .. } = self {
            let before = std::mem::replace(meeting, self.met_by(game));
            let &unit = meeting.iter().find(|unit| !before.contains(unit))?;
            let told = Ink::Text.of(format!(" now meets {text}."));
            return Some((Some(unit), words::named(game.world(), unit).and(told)));
        }
        if let Self::Tick(tick) = *self
            && game.tick() >= tick
        {
            return Some((None, Line::default()));
        }
        for event in timeline.events(game.tick()) {
            if self.is_met_by(event)
                && let Some(told) = words::log_line(Names::of(game), event)
            {
                return Some((event.unit(), told));
            }
        }
        None
    }

    fn is_met_by(&self, event: &Event) -> bool {
        match self {
            Self::Tick(_) | Self::Condition { .. } => false,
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
    if let Some(body) = viewing.subject_body() {
        let about = "Any condition that a script could write, such as below(me.health, 3).";
        let name = words::name(game.world(), body.id);
        for (whom, unit) in [
            (format!("any of {}", body.side), None),
            (name.into(), Some(body.id)),
        ] {
            let asking = PromptKind::Condition(body.side, unit);
            entries.insert(
                0,
                Entry::new(
                    format!("a condition holds for {whom}…"),
                    about,
                    Choice::Ask(asking),
                ),
            );
        }
    }
    let names: BTreeSet<&str> = game
        .content
        .book
        .all_roles()
        .map(|role| role.name.as_str())
        .collect();
    for role in names {
        let label = format!("{role} changing hands");
        entries.push(entry(&label, Breakpoint::Role(role.into())));
    }
    Menu::new("Run until", entries)
}
