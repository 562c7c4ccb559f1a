//! The parts that screens share.

mod menu;
mod page;
mod pager;

pub(super) use menu::{Entry, MENU_ACTS, Menu, Outcome};
pub(super) use page::{Page, Paged};
pub(super) use pager::Pager;

use super::app::Context;
use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::text::{Joined, LineExt};
use super::theme::{Ink, Tint};
use ratatui::layout::Rect;
use ratatui::text::Line;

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

/// The bottom line: as many of these keys as fit, and the key for help.
pub(super) fn key_line(canvas: &mut Canvas, cx: &Context, hints: &[(Act, &str)]) {
    let area = canvas.area();
    let line = Rect {
        y: area.bottom().saturating_sub(1),
        height: 1,
        ..area
    };
    let hint = |&(act, what): &(Act, &str)| {
        let key = if act == Act::Up {
            "arrows".into()
        } else {
            cx.key(act)
        };
        Ink::Title
            .of(format!(" {key}"))
            .and(Ink::Dim.of(format!(" {what} ")))
    };
    let (help, mut used) = (hint(&(Act::Help, "keys")), 0);
    let fitting = hints.iter().map(hint).take_while(|row| {
        used += row.columns();
        used + help.columns() < line.width
    });
    canvas.fill(line, Tint::Bar);
    canvas.ends(line, &fitting.joined(), &help);
}

/// A box of a size in the middle of `area`.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y + (area.height - height) / 2,
        width,
        height,
    )
}

/// Types a key into a number. False if the key is not for typing.
pub(super) fn type_number(number: &mut String, key: &Key) -> bool {
    match key.digit() {
        Some(_)
            if format!("{number}{}", key.name()).parse::<u64>().is_ok() && number.len() < 20 =>
        {
            *number += key.name()
        }
        None if key.name() == "backspace" => drop(number.pop()),
        other => return other.is_some(),
    }
    true
}

/// The item `by` places on from `now`, going round; the first or last if `now` is not among them.
pub(super) fn cycled<T: PartialEq + Clone>(items: &[T], now: Option<&T>, by: i32) -> Option<T> {
    let index = items
        .iter()
        .position(|item| Some(item) == now)
        .map_or(by.min(0), |index| index as i32 + by);
    items
        .get(index.checked_rem_euclid(items.len() as i32)? as usize)
        .cloned()
}

pub(super) fn heading(text: impl std::fmt::Display) -> Line<'static> {
    Ink::Title.of(text)
}
