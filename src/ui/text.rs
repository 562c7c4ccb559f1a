//! Lines of text in inks. They are ratatui's `Line`s, and hold no control codes.

use super::theme::{Ink, Tint};
use crate::content::text::printable;
use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use std::fmt::Display;

/// No text counts as wider than this, so that sums of widths cannot overflow.
const MAX_COLUMNS: usize = 10_000;

impl Ink {
    /// All text comes to the screen through here, which keeps other people's text from steering
    /// the terminal.
    pub fn of(self, text: impl Display) -> Line<'static> {
        Line::from(Span::styled(printable(&text.to_string()), self))
    }
}

/// What the screens need of a `Line` beyond ratatui's own methods.
pub(super) trait LineExt: Sized {
    /// This, and then `more` on the same line.
    fn and(self, more: Self) -> Self;

    /// The width, in the type that a `Rect` uses.
    fn columns(&self) -> u16;

    /// With spaces added, up to a width.
    fn padded(self, width: u16) -> Self;

    /// All in one ink.
    fn inked(self, ink: Ink) -> Self;

    /// All on one tint.
    fn tinted(self, tint: Tint) -> Self;

    /// Broken between words. Later lines keep the first one's indent.
    fn wrapped(self, width: u16) -> Vec<Self>;
}

impl LineExt for Line<'static> {
    fn and(mut self, more: Self) -> Self {
        self.spans.extend(more.spans);
        self
    }

    fn columns(&self) -> u16 {
        Line::width(self).min(MAX_COLUMNS) as u16
    }

    fn padded(self, width: u16) -> Self {
        let gap = width.saturating_sub(self.columns());
        self.and(Ink::Text.of(" ".repeat(gap.into())))
    }

    fn inked(mut self, ink: Ink) -> Self {
        for span in &mut self.spans {
            span.style = ink.into();
        }
        self
    }

    fn tinted(mut self, tint: Tint) -> Self {
        for span in &mut self.spans {
            span.style = span.style.patch(tint);
        }
        self
    }

    fn wrapped(self, width: u16) -> Vec<Self> {
        if self.columns() <= width {
            return vec![self];
        }
        let text = self.to_string();
        let spaces = text.len() - text.trim_start_matches(' ').len();
        let indent = spaces.min(usize::from(width / 2)) as u16;
        // `Paragraph` lets a wide character overhang the edge, if its first column fits.
        let graphemes = self.styled_graphemes(Ink::Text);
        let widest = graphemes.map(|it| it.symbol.cell_width()).fold(1, u16::max);
        // It also drops any character that is wider than the room.
        let room = (width - indent).saturating_sub(widest - 1).max(widest);
        // Any two lines running hold a line's worth between them.
        let most_lines = 2 * self.columns() / room + 2;
        let paragraph = Paragraph::new(self).wrap(Wrap { trim: true });
        let mut lines = Vec::new();
        for mut line in lines_of(paragraph, room, most_lines) {
            if indent > 0 {
                line.spans
                    .insert(0, Span::styled(" ".repeat(indent.into()), Ink::Text));
            }
            lines.push(line);
        }
        lines
    }
}

/// Puts pieces of text end to end.
pub(super) trait Joined: Iterator<Item = Line<'static>> + Sized {
    fn joined(self) -> Line<'static> {
        self.flat_map(|line| line.spans).collect()
    }
}

impl<I: Iterator<Item = Line<'static>>> Joined for I {}

pub(super) fn wrap(
    lines: impl IntoIterator<Item = Line<'static>>,
    width: u16,
) -> Vec<Line<'static>> {
    lines
        .into_iter()
        .flat_map(|line| line.wrapped(width))
        .collect()
}

/// The lines in which a widget draws some ink, so that they can be counted, cut short and scrolled
/// among others.
pub(super) fn lines_of(widget: impl Widget, width: u16, height: u16) -> Vec<Line<'static>> {
    // The spare column is for a wide character that overhangs.
    let mut buffer = Buffer::empty(Rect::new(0, 0, width + 1, height));
    widget.render(Rect::new(0, 0, width, height), &mut buffer);
    let mut lines = Vec::new();
    for y in 0..height {
        let line = read_line(&buffer, y);
        if !line.spans.is_empty() {
            lines.push(line);
        }
    }
    lines
}

/// One row of a buffer, as far as its first cell with no ink.
fn read_line(buffer: &Buffer, y: u16) -> Line<'static> {
    let mut spans: Vec<Span> = Vec::new();
    let mut x = 0;
    while let Some(cell) = buffer.cell((x, y))
        && cell.fg != Color::Reset
    {
        match spans.last_mut() {
            Some(span) if span.style.fg == Some(cell.fg) => {
                span.content.to_mut().push_str(cell.symbol())
            }
            _ => spans.push(Span::styled(cell.symbol().to_string(), cell.fg)),
        }
        x += cell.symbol().cell_width().max(1);
    }
    Line::from(spans)
}

/// `value` out of `full`, as so many `cells`.
pub(super) fn meter(ink: Ink, value: i32, full: i32, cells: i32) -> Line<'static> {
    health_meter(ink, value, 0, full, cells)
}

/// A meter of health, in which what is about to be lost stands apart.
pub(super) fn health_meter(
    ink: Ink,
    health: i32,
    loss: i32,
    full: i32,
    cells: i32,
) -> Line<'static> {
    let filled = filled_cells(health, full, cells);
    let kept = filled_cells(health - loss, full, cells);
    ink.of("■".repeat(kept))
        .and(Ink::Bad.of("×".repeat(filled - kept)))
        .and(Ink::Faint.of("□".repeat(cells as usize - filled)))
}

/// Any value above nothing fills at least one.
fn filled_cells(value: i32, full: i32, cells: i32) -> usize {
    let value = value.clamp(0, full.max(0));
    ((value * cells + full - 1) / full.max(1)).clamp(0, cells) as usize
}

pub(super) fn heading(text: impl std::fmt::Display) -> Line<'static> {
    Ink::Title.of(text)
}
