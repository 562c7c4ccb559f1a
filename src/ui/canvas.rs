//! Drawing that cannot go out of bounds or let a control code through, and the bytes that bring a terminal up to date.

use super::theme::{Ink, Theme, Tint, plain};
use crate::content::text::printable;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::widgets::{Block, BorderType, Widget};
use std::fmt::Display;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// A line of text in several inks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Row(Vec<(Ink, String)>);

impl Ink {
    pub fn of(self, text: impl Display) -> Row {
        Row(vec![(self, printable(&text.to_string()))])
    }
}

impl std::ops::Add for Row {
    type Output = Self;

    fn add(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl std::iter::Sum for Row {
    fn sum<I: Iterator<Item = Self>>(rows: I) -> Self {
        Self(rows.flat_map(|row| row.0).collect())
    }
}

impl Row {
    /// `value` out of `full`, as so many `cells`.
    pub fn meter(ink: Ink, value: i32, full: i32, cells: i32) -> Self {
        let filled = ((value.clamp(0, full.max(0)) * cells + full - 1) / full.max(1))
            .clamp(0, cells) as usize;
        ink.of("■".repeat(filled)) + Ink::Faint.of("□".repeat(cells as usize - filled))
    }

    pub fn width(&self) -> u16 {
        self.0
            .iter()
            .map(|(_, text)| text.width())
            .sum::<usize>()
            .min(10_000) as u16
    }

    pub fn padded(self, width: u16) -> Self {
        let gap = " ".repeat(width.saturating_sub(self.width()).into());
        self + Ink::Text.of(gap)
    }

    pub fn inked(self, ink: Ink) -> Self {
        Self(self.0.into_iter().map(|(_, text)| (ink, text)).collect())
    }

    /// Broken between words. Later lines keep the first one's indent.
    pub fn wrapped(self, width: u16) -> Vec<Self> {
        if self.width() <= width {
            return vec![self];
        }
        let indent = self
            .0
            .first()
            .map_or(0, |(_, text)| text.len() - text.trim_start().len())
            .min(usize::from(width / 2));
        let (mut rows, mut row) = (Vec::new(), Self::default());
        for (ink, word) in self
            .0
            .iter()
            .flat_map(|(ink, text)| text.split_inclusive(' ').map(|word| (*ink, word)))
        {
            // A path or a run of Chinese may be longer than a line.
            let long = word.width() > usize::from(width) - indent;
            for piece in word.split_inclusive(|_| long) {
                let (used, needed) = (usize::from(row.width()), piece.trim_end().width());
                if needed > 0 && used > indent && used + needed > usize::from(width) {
                    // A word in two inks, such as a name and its colon, moves down whole.
                    let gap = row.0.iter().rposition(|(_, text)| text.ends_with(' '));
                    let start = gap.map_or(row.0.len(), |gap| gap + 1);
                    let stem: usize = row.0[start..].iter().map(|(_, text)| text.width()).sum();
                    let fits = !long && indent + stem + needed <= usize::from(width);
                    let stem = Self(row.0.split_off(if fits { start } else { row.0.len() }));
                    rows.push(std::mem::replace(
                        &mut row,
                        ink.of(" ".repeat(indent)) + stem,
                    ));
                }
                row.0.push((ink, piece.into()));
            }
        }
        rows.push(row);
        rows
    }
}

pub(super) fn wrap(rows: impl IntoIterator<Item = Row>, width: u16) -> Vec<Row> {
    rows.into_iter()
        .flat_map(|row| row.wrapped(width))
        .collect()
}

pub(super) struct Canvas {
    buffer: Buffer,
    pub theme: Theme,
}

impl Canvas {
    pub fn new(area: Rect, theme: Theme) -> Self {
        let mut blank = Cell::EMPTY;
        blank.set_style(theme.style(Ink::Text, Tint::None));
        Self {
            buffer: Buffer::filled(area, blank),
            theme,
        }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, ink: Ink, tint: Tint) {
        // A blank's ink does not show, and sending a change of it would waste bytes.
        let style = self
            .theme
            .style(if glyph == ' ' { Ink::Text } else { ink }, tint);
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    pub fn fill(&mut self, area: Rect, tint: Tint) {
        area.positions()
            .for_each(|at| self.put(at.x, at.y, ' ', Ink::Text, tint));
    }

    /// On the first line of `area`, cut off at its edge, over whatever tint is there.
    pub fn row(&mut self, area: Rect, row: &Row) {
        let area = area.intersection(self.area());
        let mut x = area.x;
        for (ink, text) in row.0.iter().filter(|_| !area.is_empty()) {
            let Some(under) = self.buffer.cell((x, area.y)).filter(|_| x < area.right()) else {
                return;
            };
            let mut style = self.theme.style(*ink, Tint::None).bg(under.bg);
            if under.modifier.contains(Modifier::REVERSED) {
                style = self.theme.style(Ink::Text, Tint::Chosen);
            }
            x = self
                .buffer
                .set_stringn(x, area.y, text, usize::from(area.right() - x), style)
                .0;
        }
    }

    /// A line with one row at each end. The right one is kept whole.
    pub fn ends(&mut self, area: Rect, left: &Row, right: &Row) {
        let width = right.width().min(area.width);
        self.row(
            Rect {
                width: (area.width - width).saturating_sub(u16::from(width > 0)),
                ..area
            },
            left,
        );
        self.row(
            Rect {
                x: area.right() - width,
                width,
                ..area
            },
            right,
        );
    }

    /// As many rows as fit, unwrapped.
    pub fn rows<'a>(&mut self, area: Rect, rows: impl IntoIterator<Item = &'a Row>) {
        area.rows()
            .zip(rows)
            .for_each(|(line, row)| self.row(line, row));
    }

    pub fn text(&mut self, area: Rect, rows: impl IntoIterator<Item = Row>) {
        self.rows(area, &wrap(rows, area.width));
    }

    /// A cleared box. Returns the room inside it.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let area = area.intersection(self.area());
        self.fill(area, Tint::None);
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.style(Ink::Dim, Tint::None));
        block.render(area, &mut self.buffer);
        let inside = area.inner(ratatui::layout::Margin::new(2, 1));
        if !title.is_empty() {
            self.row(
                Rect {
                    y: area.y,
                    ..inside
                },
                &Ink::Title.of(format!(" {title} ")),
            );
        }
        inside
    }

    /// A rule down the left edge of `area`. Returns the room beside it.
    pub fn margin(&mut self, area: Rect) -> Rect {
        (area.top()..area.bottom()).for_each(|y| self.put(area.x, y, '│', Ink::Faint, Tint::None));
        Rect {
            x: area.x + 1,
            width: area.width.saturating_sub(1),
            ..area
        }
    }

    pub fn finish(mut self) -> Buffer {
        for cell in self
            .buffer
            .content
            .iter_mut()
            .filter(|cell| self.theme.ascii && !cell.symbol().is_ascii())
        {
            let glyph = cell.symbol().chars().next().map_or(' ', plain);
            cell.set_char(glyph);
        }
        self.buffer
    }
}

/// What to send to a terminal that shows `old`, so that it shows `new`. Cells of one style are sent together, which
/// halves the bytes of a step.
pub(super) fn paint_changes(old: &Buffer, new: &Buffer) -> io::Result<Vec<u8>> {
    let (mut bytes, cleared) = (
        Vec::new(),
        (old.area != new.area).then(|| Buffer::empty(new.area)),
    );
    if cleared.is_some() {
        bytes.write_all(b"\x1b[0m\x1b[2J")?;
    }
    let mut changes = cleared.as_ref().unwrap_or(old).diff(new);
    let number = |colour: Color| match colour {
        Color::Rgb(red, green, blue) => u32::from_be_bytes([1, red, green, blue]),
        Color::Indexed(index) => index.into(),
        _ => 0,
    };
    if cleared.is_none() {
        changes
            .sort_by_key(|(_, _, cell)| (number(cell.bg), number(cell.fg), cell.modifier.bits()));
    }
    if !changes.is_empty() {
        CrosstermBackend::new(&mut bytes).draw(changes.into_iter())?;
    }
    Ok(basic_colours(bytes))
}

/// crossterm writes even the 16 basic colours in the form for 256, which a 16-colour terminal does not read.
fn basic_colours(bytes: Vec<u8>) -> Vec<u8> {
    let text = String::from_utf8(bytes).unwrap_or_default();
    let mut parts = text.split("\x1b[38;5;");
    let mut out = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let basic = part.split_once('m').and_then(|(codes, rest)| {
            let (fg, bg) = codes.split_once(";48;5;")?;
            let code = |index: &str| {
                index
                    .parse::<u8>()
                    .ok()
                    .filter(|&n| n < 16)
                    .map(|n| if n < 8 { 30 + n } else { 82 + n })
            };
            Some(format!("\x1b[{};{}m{rest}", code(fg)?, code(bg)? + 10))
        });
        out += &basic.unwrap_or_else(|| format!("\x1b[38;5;{part}"));
    }
    out.into_bytes()
}
