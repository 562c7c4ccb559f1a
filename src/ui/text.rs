//! Styled text. Lines are ratatui `Line`s, coloured with `Ink`s, and never contain control codes.

use super::theme::{Ink, Tint};
use crate::content::text::printable;
use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use std::fmt::Display;

/// Text widths are capped at this value, so that sums of widths cannot overflow.
const MAX_COLUMNS: usize = 10_000;

impl Ink {
    /// Creates a line in this ink. All displayed text passes through here and has its control codes replaced, so
    /// untrusted text cannot inject escape sequences.
    pub fn of(self, text: impl Display) -> Line<'static> {
        Line::from(Span::styled(printable(&text.to_string()), self))
    }
}

/// What the screens need of a `Line` beyond ratatui's own methods.
pub(super) trait LineExt: Sized {
    /// Appends `more` to this line.
    fn and(self, more: Self) -> Self;

    /// The width, in the type that a `Rect` uses.
    fn columns(&self) -> u16;

    /// Pads the line with spaces to `width` columns.
    fn padded(self, width: u16) -> Self;

    /// Sets the ink of the whole line.
    fn inked(self, ink: Ink) -> Self;

    /// Sets the background tint of the whole line.
    fn tinted(self, tint: Tint) -> Self;

    /// Drops whole words from the end until the line fits.
    fn shortened(self, width: u16) -> Self;
    /// Wraps the line at word boundaries. Continuation lines keep the first line's indent.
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

    fn shortened(mut self, width: u16) -> Self {
        while self.columns() > width
            && let Some(last) = self.spans.pop()
        {
            let kept = last
                .content
                .trim_end()
                .rsplit_once(' ')
                .map(|(kept, _)| kept.trim_end_matches([',', ':']));
            self.spans
                .extend(kept.map(|kept| Span::styled(kept.to_string(), last.style)));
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
        // `Paragraph` also drops any character that is wider than the available width.
        let room = (width - indent).saturating_sub(widest - 1).max(widest);
        // An upper bound: any two consecutive wrapped lines together hold at least one full line of text.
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

/// Concatenates pieces of text into one line.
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

/// Renders a widget and returns its non-empty rows as lines, so that they can be counted, truncated and scrolled along
/// with other lines.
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

/// Reads one row of a buffer, up to the first cell that has no ink.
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

/// Returns a bar, `cells` wide, that shows `value` out of `full`.
pub(super) fn meter(ink: Ink, value: i32, full: i32, cells: i32) -> Line<'static> {
    health_meter(ink, value, 0, full, cells)
}

/// Returns a health bar in which the expected `loss` is marked separately.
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

/// Returns how many cells of a bar are filled. Rounds up, so any positive value fills at least one.
pub(super) fn filled_cells(value: i32, full: i32, cells: i32) -> usize {
    let value = value.clamp(0, full.max(0));
    ((value * cells + full - 1) / full.max(1)).clamp(0, cells) as usize
}

pub(super) fn heading(text: impl std::fmt::Display) -> Line<'static> {
    Ink::Title.of(text)
}
