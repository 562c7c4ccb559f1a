//! Drawing that cannot go out of bounds.
//!
//! A canvas holds inks and tints, not colours, so ratatui's widgets draw on it with no knowledge
//! of the theme. `finish` turns them into what this terminal can show.

use super::text::{LineExt, wrap};
use super::theme::{Ink, Theme, Tint, plain};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{
    Block, BorderType, Borders, Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget,
    Widget,
};

/// What a frame shows, so that help can explain just that.
#[derive(Default)]
pub(super) struct Shown {
    pub marks: std::collections::BTreeSet<super::marks::Mark>,
    /// An example of each kind of badge, and what it means.
    pub people: Vec<(Line<'static>, String)>,
    /// The keys that are of use now, and what each does.
    pub keys: Vec<(super::keys::Act, String)>,
}

/// One frame, as it is being drawn.
pub(super) struct Canvas {
    buffer: Buffer,
    pub theme: Theme,
    pub shown: Shown,
}

impl Canvas {
    pub fn new(area: Rect, theme: Theme) -> Self {
        let mut blank = Cell::EMPTY;
        blank.set_style(Ink::Text.on(Tint::None));
        Self {
            buffer: Buffer::filled(area, blank),
            theme,
            shown: Shown::default(),
        }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, ink: Ink, tint: Tint) {
        // Ink is invisible on a space, so normalise it to avoid sending needless colour changes.
        let ink = if glyph == ' ' { Ink::Text } else { ink };
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(ink.on(tint));
        }
    }

    pub fn fill(&mut self, area: Rect, tint: Tint) {
        for at in area.positions() {
            self.put(at.x, at.y, ' ', Ink::Text, tint);
        }
    }

    /// Draws over whatever tint is there, unless the widget brings its own.
    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            widget.render(area, &mut self.buffer);
            self.even_out_reversed(area);
        }
    }

    pub fn stateful<W: StatefulWidget>(&mut self, area: Rect, widget: W, state: &mut W::State) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            widget.render(area, &mut self.buffer, state);
            self.even_out_reversed(area);
        }
    }

    /// Gives all reverse-video cells the same ink. In reverse video the ink becomes the background, so mixed inks would
    /// make a highlight bar look patchy.
    fn even_out_reversed(&mut self, area: Rect) {
        for at in area.positions() {
            let cell = &mut self.buffer[at];
            if self.theme.reverses(Tint::of_cell(cell)) {
                cell.set_style(Ink::Text);
            }
        }
    }

    /// Draws a line on the first row of `area`. One that is too long loses whole words, unless it is a single word.
    pub fn line(&mut self, area: Rect, line: &Line<'static>) {
        let row = Rect {
            height: area.height.min(1),
            ..area
        };
        let shortened = (line.columns() > area.width).then(|| line.clone().shortened(area.width));
        let has_a_word = |it: &Line| it.spans.iter().any(|span| !span.content.trim().is_empty());
        self.widget(
            row,
            shortened
                .as_ref()
                .filter(|it| has_a_word(it))
                .unwrap_or(line),
        );
    }

    /// Draws left-aligned and right-aligned text on one row. If they overlap, the left text is truncated.
    pub fn ends(&mut self, area: Rect, left: &Line<'static>, right: &Line<'static>) {
        let width = right.columns().min(area.width);
        let gap = if width > 0 { 1 } else { 0 };
        let left_area = Rect {
            width: (area.width - width).saturating_sub(gap),
            ..area
        };
        let right_area = Rect {
            x: area.right() - width,
            width,
            ..area
        };
        self.line(left_area, left);
        self.line(right_area, right);
    }

    /// Draws as many lines as fit, without wrapping.
    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = &'a Line<'static>>) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Wraps the lines and draws as many as fit.
    pub fn text(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        self.lines(area, &wrap(lines, area.width));
    }

    /// Clears `area` and draws a border round it. Returns the inner area.
    pub fn frame(&mut self, area: Rect, title: &str) -> Rect {
        let area = area.intersection(self.area());
        self.fill(area, Tint::None);
        let mut block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(Ink::Dim);
        if !title.is_empty() {
            block = block.title(Ink::Dim.of('─').and(Ink::Title.of(format!(" {title} "))));
        }
        self.widget(area, block);
        area.inner(Margin::new(2, 1))
    }

    /// Draws a vertical line down the left edge of `area`. Returns the remaining area.
    pub fn margin(&mut self, area: Rect) -> Rect {
        let rule = Block::new().borders(Borders::LEFT).border_style(Ink::Faint);
        let beside = rule.inner(area);
        self.widget(area, rule);
        beside
    }

    /// Draws a scrollbar on the right edge of `area`, for `total` lines scrolled to line `top`. Draws nothing if all
    /// the lines fit.
    pub fn scrollbar(&mut self, area: Rect, top: usize, total: usize) {
        let shown = usize::from(area.height);
        if total <= shown {
            return;
        }
        let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .begin_symbol(Some("↑"))
            .end_symbol(Some("↓"))
            .track_symbol(Some("│"))
            .style(Ink::Dim);
        let mut state = ScrollbarState::new(total - shown + 1)
            .viewport_content_length(shown)
            .position(top);
        self.stateful(area, bar, &mut state);
    }

    /// Converts the frame to the theme's colours and character set.
    pub fn finish(mut self) -> Buffer {
        // Most cells have the same ink and tint as the previous one, so cache the last style.
        let mut look = (Ink::Text, Tint::None);
        let mut style = self.theme.style(Ink::Text, Tint::None);
        for cell in &mut self.buffer.content {
            let (ink, tint) = (Ink::of_cell(cell), Tint::of_cell(cell));
            if (ink, tint) != look {
                look = (ink, tint);
                style = self.theme.style(ink, tint);
            }
            cell.set_style(style);
            if self.theme.ascii && !cell.symbol().is_ascii() {
                let glyph = cell.symbol().chars().next().map_or(' ', plain);
                cell.set_char(glyph);
            }
        }
        self.buffer
    }
}
