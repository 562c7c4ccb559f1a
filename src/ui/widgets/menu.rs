//! A list to choose from, by arrows, number or mouse.

use super::centred;
use crate::ui::canvas::Canvas;
use crate::ui::keys::{Act, Key};
use crate::ui::screen::Mouse;
use crate::ui::text::{LineExt, wrap};
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{HighlightSpacing, List, ListState};
use std::fmt::Display;

pub(in crate::ui) const MENU_ACTS: &[Act] = {
    use Act::*;
    &[
        Up, Down, Left, Right, Confirm, Cancel, PageUp, PageDown, Help, Quit,
    ]
};

/// How many entries get a digit shortcut. The digits run from 1 to 9 and then 0, as on a keyboard.
const NUMBERED: usize = 10;
/// How many entries a page key moves by.
const PAGE: usize = 10;
/// The total width of the pointer, the entry number, the scrollbar and their spacing.
const TRIM_WIDTH: u16 = 5;
const NARROWEST_BOX: u16 = 46;
const WIDEST_BOX: u16 = 70;
/// The introduction is truncated if necessary to leave at least this many rows for the list.
const MIN_LIST_ROWS: u16 = 4;
/// Where the value of a setting starts.
const VALUE_COLUMN: u16 = 14;

/// One line of a menu.
#[derive(Clone)]
pub(in crate::ui) struct Entry<T> {
    label: Line<'static>,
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
    pub fn with(self, column: u16, detail: Line<'static>) -> Self {
        Self {
            label: self
                .label
                .padded(column - 1)
                .and(Ink::Text.of(" "))
                .and(detail),
            ..self
        }
    }

    /// Adds a value that left and right change.
    pub fn set_to(self, value: impl Display) -> Self {
        self.with(
            VALUE_COLUMN,
            Ink::Dim
                .of("◂ ")
                .and(Ink::Strong.of(value))
                .and(Ink::Dim.of(" ▸")),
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

/// What a key or a click did to a menu.
pub(in crate::ui) enum Outcome<T> {
    Open,
    Chosen(T),
    /// Left or right was pressed on an entry.
    Nudged(T, i32),
    Cancelled,
}

/// A list of entries, each of which stands for a `T`.
pub(in crate::ui) struct Menu<T> {
    pub title: String,
    entries: Vec<Entry<T>>,
    pub selected: usize,
    /// Where the list was last drawn.
    area: Rect,
    /// The first entry shown there.
    first_shown: usize,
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
            area: Rect::default(),
            first_shown: 0,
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

    pub fn about(&self) -> Line<'static> {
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
        Some(self.choose((key.digit()? + NUMBERED - 1) % NUMBERED))
    }

    /// Selects the next entry that starts with the key's letter. Returns false if there is none.
    pub fn jump_to(&mut self, key: &Key) -> bool {
        let count = self.entries.len();
        let mut onward = (1..=count).map(|step| (self.selected + step) % count);
        let begins_with_it = |&index: &usize| {
            self.entries[index]
                .label
                .to_string()
                .starts_with(key.name())
        };
        let found = onward
            .find(begins_with_it)
            .filter(|_| key.name().len() == 1);
        self.selected = found.unwrap_or(self.selected);
        found.is_some()
    }

    pub fn act(&mut self, act: Act) -> Outcome<T> {
        let count = self.entries.len().max(1);
        match act {
            Act::Up => self.selected = (self.selected + count - 1) % count,
            Act::Down => self.selected = (self.selected + 1) % count,
            Act::PageUp => self.selected = self.selected.saturating_sub(PAGE),
            Act::PageDown => self.selected = (self.selected + PAGE).min(count - 1),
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
        match mouse {
            Mouse::Left(at) if self.area.contains(at) => {
                self.choose(self.first_shown + usize::from(at.y - self.area.y))
            }
            Mouse::Left(_) => Outcome::Open,
            Mouse::Right(_) => Outcome::Cancelled,
            Mouse::Wheel(by) => self.act(if by < 0 { Act::Up } else { Act::Down }),
        }
    }

    fn numbered_label(&self, index: usize) -> Line<'static> {
        let entry = &self.entries[index];
        let mut label = entry.label.clone();
        // Faint ink is unreadable on the selection highlight.
        if index == self.selected && entry.value.is_none() {
            label = label.inked(Ink::Dim);
        }
        let number = if index < NUMBERED {
            ((index + 1) % NUMBERED).to_string()
        } else {
            " ".into()
        };
        Ink::Title.of(number).and(Ink::Text.of(" ")).and(label)
    }

    pub fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let height = usize::from(area.height);
        let count = self.entries.len();
        let list = List::new((0..count).map(|index| self.numbered_label(index)))
            .highlight_symbol(Ink::Strong.of("▸"))
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(Tint::Chosen);
        let centring = self.selected.saturating_sub(height / 2);
        let mut state = ListState::default()
            .with_selected(Some(self.selected))
            .with_offset(centring.min(count.saturating_sub(height)));
        let mut beside_bar = area;
        if count > height {
            beside_bar.width = area.width.saturating_sub(1);
        }
        canvas.stateful(beside_bar, list, &mut state);
        canvas.scrollbar(area, state.offset(), count);
        self.area = area;
        self.first_shown = state.offset();
    }

    /// Returns the rows needed for the longest description, so that the box keeps its size when the selection changes.
    fn about_height(&self, width: u16) -> u16 {
        let mut height = 0;
        for entry in &self.entries {
            if !entry.about.is_empty() {
                height = height.max(Ink::Dim.of(&entry.about).wrapped(width).len() + 1);
            }
        }
        height as u16
    }

    /// Draws the menu in a box centred in `area`, below the `intro` text.
    pub fn draw_box(&mut self, canvas: &mut Canvas, area: Rect, intro: Vec<Line<'static>>) {
        let labels = self
            .entries
            .iter()
            .map(|entry| entry.label.columns() + TRIM_WIDTH);
        let widest = labels
            .chain(intro.iter().map(Line::columns))
            .max()
            .unwrap_or(0);
        let width = widest
            .clamp(NARROWEST_BOX, WIDEST_BOX)
            .min(area.width.saturating_sub(4));
        let intro = wrap(intro, width);
        let above = intro.len() as u16;
        let below = self.about_height(width);
        let outside = centred(area, width + 4, above + self.len() + below + 2);
        let inside = canvas.frame(outside, &self.title);

        let spare = inside.height.saturating_sub(above + below);
        let listed = spare.max(self.len().min(MIN_LIST_ROWS)).min(inside.height);
        let intro_area = Rect {
            height: above.min(inside.height - listed),
            ..inside
        };
        let list_area = Rect {
            y: intro_area.bottom(),
            height: listed,
            ..inside
        };
        let about_area = Rect {
            y: list_area.bottom() + 1,
            height: below,
            ..inside
        };
        canvas.lines(intro_area, &intro);
        self.draw_list(canvas, list_area);
        canvas.text(about_area.intersection(inside), [self.about()]);
    }
}
