//! A list to choose from, by arrows, number or mouse.

use super::centred;
use crate::ui::app::Mouse;
use crate::ui::canvas::{Canvas, Row, wrap};
use crate::ui::keys::{Act, Key};
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::Rect;
use std::fmt::Display;

pub(in crate::ui) const MENU_ACTS: &[Act] = {
    use Act::*;
    &[
        Up, Down, Left, Right, Confirm, Cancel, PageUp, PageDown, Help, Quit,
    ]
};

#[derive(Clone)]
pub(in crate::ui) struct Entry<T> {
    label: Row,
    /// Shown under the list while this entry is selected.
    about: String,
    /// `None` when it cannot be chosen just now.
    value: Option<T>,
}

impl<T> Entry<T> {
    pub fn new(label: impl Display, about: impl Display, value: T) -> Self {
        Self {
            label: Ink::Text.of(label),
            about: about.to_string(),
            value: Some(value),
        }
    }

    /// Adds a second column.
    pub fn with(self, column: u16, detail: Row) -> Self {
        Self {
            label: self.label.padded(column - 1) + Ink::Text.of(" ") + detail,
            ..self
        }
    }

    /// Adds a value that left and right change.
    pub fn set_to(self, value: impl Display) -> Self {
        self.with(
            14,
            Ink::Dim.of("◂ ") + Ink::Strong.of(value) + Ink::Dim.of(" ▸"),
        )
    }

    pub fn only_if(self, possible: bool) -> Self {
        if possible {
            self
        } else {
            Self {
                label: self.label.inked(Ink::Faint),
                value: None,
                ..self
            }
        }
    }
}

pub(in crate::ui) enum Outcome<T> {
    Open,
    Chosen(T),
    /// Left or right was pressed on an entry.
    Nudged(T, i32),
    Cancelled,
}

pub(in crate::ui) struct Menu<T> {
    pub title: String,
    entries: Vec<Entry<T>>,
    pub selected: usize,
    /// Where it was last drawn, and the first entry shown there.
    shown: (Rect, usize),
}

impl<T: Clone> Menu<T> {
    pub fn new(title: impl Display, entries: Vec<Entry<T>>) -> Self {
        let selected = entries
            .iter()
            .position(|entry| entry.value.is_some())
            .unwrap_or(0);
        Self {
            title: title.to_string(),
            entries,
            selected,
            shown: Default::default(),
        }
    }

    pub fn refill(&mut self, entries: Vec<Entry<T>>) {
        self.selected = self.selected.min(entries.len().saturating_sub(1));
        self.entries = entries;
    }

    pub fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        self.selected = self
            .entries
            .iter()
            .position(|it| it.value.as_ref().is_some_and(&wanted))
            .unwrap_or(self.selected);
    }

    pub fn len(&self) -> u16 {
        self.entries.len().min(1000) as u16
    }

    pub fn current(&self) -> Option<&T> {
        self.entries.get(self.selected)?.value.as_ref()
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().filter_map(|entry| entry.value.as_ref())
    }

    pub fn about(&self) -> Row {
        Ink::Dim.of(self
            .entries
            .get(self.selected)
            .map_or("", |entry| &entry.about))
    }

    fn choose(&mut self, index: usize) -> Outcome<T> {
        let Some(entry) = self.entries.get(index) else {
            return Outcome::Open;
        };
        self.selected = index;
        entry.value.clone().map_or(Outcome::Open, Outcome::Chosen)
    }

    pub fn key(&mut self, key: &Key) -> Option<Outcome<T>> {
        Some(self.choose(key.digit()?.checked_sub(1)?))
    }

    pub fn act(&mut self, act: Act) -> Outcome<T> {
        let count = self.entries.len().max(1);
        match act {
            Act::Up => self.selected = (self.selected + count - 1) % count,
            Act::Down => self.selected = (self.selected + 1) % count,
            Act::PageUp => self.selected = self.selected.saturating_sub(10),
            Act::PageDown => self.selected = (self.selected + 10).min(count - 1),
            Act::Confirm => return self.choose(self.selected),
            Act::Cancel | Act::Quit => return Outcome::Cancelled,
            Act::Left | Act::Right => {
                let by = if act == Act::Left { -1 } else { 1 };
                return self
                    .current()
                    .map_or(Outcome::Open, |value| Outcome::Nudged(value.clone(), by));
            }
            _ => {}
        }
        Outcome::Open
    }

    pub fn mouse(&mut self, mouse: Mouse) -> Outcome<T> {
        let (area, first) = self.shown;
        match mouse {
            Mouse::Left(at) if area.contains(at) => self.choose(first + usize::from(at.y - area.y)),
            Mouse::Left(_) => Outcome::Open,
            Mouse::Right(_) => Outcome::Cancelled,
            Mouse::Wheel(by) => self.act(if by < 0 { Act::Up } else { Act::Down }),
        }
    }

    pub fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let height = usize::from(area.height);
        let first = self
            .selected
            .saturating_sub(height / 2)
            .min(self.entries.len().saturating_sub(height));
        self.shown = (area, first);
        for (line, (index, entry)) in area.rows().zip(self.entries.iter().enumerate().skip(first)) {
            let chosen = index == self.selected;
            canvas.fill(line, if chosen { Tint::Chosen } else { Tint::None });
            let number = if index < 9 {
                (index + 1).to_string()
            } else {
                " ".into()
            };
            let row = Ink::Strong.of(if chosen { "▸" } else { " " })
                + Ink::Title.of(number)
                + Ink::Text.of(" ");
            let more = match () {
                () if index == first && first > 0 => "↑",
                () if index + 1 == first + height && index + 1 < self.entries.len() => "↓",
                () => "",
            };
            // Faint ink is lost on the bar.
            let label = if chosen && entry.value.is_none() {
                entry.label.clone().inked(Ink::Dim)
            } else {
                entry.label.clone()
            };
            canvas.ends(line, &(row + label), &Ink::Dim.of(more));
        }
    }

    /// In a box in the middle of `area`, under some lines of text.
    pub fn draw_box(&mut self, canvas: &mut Canvas, area: Rect, intro: Vec<Row>) {
        let widest = self
            .entries
            .iter()
            .map(|entry| entry.label.width() + 4)
            .chain(intro.iter().map(Row::width))
            .max()
            .unwrap_or(0);
        let width = widest.clamp(46, 70).min(area.width.saturating_sub(4));
        let intro = wrap(intro, width);
        let about_rows = |entry: &Entry<T>| {
            if entry.about.is_empty() {
                0
            } else {
                Ink::Dim.of(&entry.about).wrapped(width).len() + 1
            }
        };
        let (above, below) = (
            intro.len() as u16,
            self.entries.iter().map(about_rows).max().unwrap_or(0) as u16,
        );
        let inside = canvas.frame(
            centred(area, width + 4, above + self.len() + below + 2),
            &self.title,
        );
        let listed = inside
            .height
            .saturating_sub(above + below)
            .max(self.len().min(4))
            .min(inside.height);
        let above = above.min(inside.height - listed);
        canvas.rows(
            Rect {
                height: above,
                ..inside
            },
            &intro,
        );
        self.draw_list(
            canvas,
            Rect {
                y: inside.y + above,
                height: listed,
                ..inside
            },
        );
        let rest = Rect {
            y: inside.y + above + listed + 1,
            height: below,
            ..inside
        };
        canvas.text(rest.intersection(inside), [self.about()]);
    }
}
