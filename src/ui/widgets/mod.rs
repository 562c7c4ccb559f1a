//! The parts that screens share.

mod history;
mod menu;
mod page;
mod pager;
mod prompt;

pub(super) use history::History;
pub(super) use menu::{Entry, MENU_ACTS, Menu, Outcome};
pub(super) use page::{Page, Paged};
pub(super) use pager::Pager;
pub(super) use prompt::{PROMPT_ACTS, Prompt};

use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::text::LineExt;
use super::theme::{Ink, Tint};
use crate::ui::context::Context;
use ratatui::layout::Rect;
use ratatui::text::Line;

/// The key bar offers at most this many keys. Help lists the rest.
const MOST_HINTS: usize = 8;
const MAX_DIGITS: usize = 20;

/// How far a notch of the wheel scrolls text.
pub(super) const WHEEL_LINES: isize = 3;

/// From this width on, side panels are wider.
pub(super) const WIDE_WINDOW: u16 = 110;

/// An area without its first column.
pub(super) fn indented(area: Rect) -> Rect {
    Rect {
        x: area.x + 1,
        width: area.width.saturating_sub(1),
        ..area
    }
}

/// Draws the bottom line: as many of the key hints as fit, and the help key.
pub(super) fn key_line(canvas: &mut Canvas, cx: &Context, hints: &[(Act, &str)]) {
    let area = canvas.area();
    let line = Rect {
        y: area.bottom().saturating_sub(1),
        height: 1,
        ..area
    };
    let help = hint(Act::Help, "help", cx);
    let mut fitting = Line::default();
    canvas.shown.keys = hints
        .iter()
        .map(|&(act, what)| (act, what.into()))
        .collect();
    for &(act, what) in hints.iter().take(MOST_HINTS) {
        let hint = hint(act, what, cx);
        if fitting.columns() + hint.columns() + help.columns() >= line.width {
            break;
        }
        fitting = fitting.and(hint);
    }
    canvas.fill(line, Tint::Bar);
    canvas.ends(line, &fitting, &help);
}

pub(super) fn hint(act: Act, what: &str, cx: &Context) -> Line<'static> {
    let key = match act {
        Act::Up => "arrows".into(),
        _ => cx.key(act),
    };
    Ink::Title
        .of(format!(" {key}"))
        .and(Ink::Dim.of(format!(" {what} ")))
}

/// Returns a rectangle of the given size centred in `area`, shrunk to fit if necessary.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    )
}

/// Applies a digit or Backspace to a numeric field. Returns false for any other key.
pub(super) fn type_number(number: &mut String, key: &Key) -> bool {
    if key.name() == "backspace" {
        number.pop();
        return true;
    }
    if key.digit().is_none() {
        return false;
    }
    let longer = format!("{number}{}", key.name());
    if longer.len() <= MAX_DIGITS && longer.parse::<u64>().is_ok() {
        *number = longer;
    }
    true
}
