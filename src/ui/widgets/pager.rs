//! A screen of text that scrolls: help, the message history, past runs.

use super::{WHEEL_LINES, centred, key_line};
use crate::ui::board::legend;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::{Act, Key};
use crate::ui::screen::{Mouse, Next, Screen};
use crate::ui::text::{LineExt, wrap};
use crate::ui::theme::Ink;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

const WIDEST: u16 = 100;
const PAGE_LINES: isize = 20;
/// The column at which the help screen's key descriptions start.
const ABOUT_COLUMN: u16 = 19;

/// Lines of text in a box.
pub(in crate::ui) struct Pager {
    title: String,
    rows: Vec<Line<'static>>,
    /// The first visible row. It is clamped to the valid range when drawing.
    top: usize,
}

impl Pager {
    pub fn new(title: &str, rows: Vec<Line<'static>>) -> Self {
        Self {
            title: title.into(),
            rows,
            top: 0,
        }
    }

    pub fn at_end(self) -> Self {
        Self {
            top: usize::MAX,
            ..self
        }
    }

    /// Builds the help page for a screen: its keys, and the map legend if it has a map.
    pub fn help(screen: &dyn Screen, cx: &Context) -> Self {
        let acts = screen.acts();
        let (moves, others): (Vec<Act>, Vec<Act>) =
            acts.iter().partition(|act| act.heading().is_some());
        let mut rows: Vec<Line> = screen
            .guide()
            .iter()
            .map(|line| Ink::Text.of(line))
            .collect();
        if !rows.is_empty() {
            rows.push(Line::default());
        }
        for act in others.into_iter().chain(moves) {
            let keys = cx.settings.keys.live(act, acts);
            let names: Vec<String> = keys.iter().map(Key::to_string).collect();
            rows.push(
                Ink::Title
                    .of(names.join(" "))
                    .padded(ABOUT_COLUMN)
                    .and(Ink::Text.of(screen.about(act))),
            );
        }
        if acts.contains(&Act::Zoom) {
            rows.extend(legend(&cx.content.book.rules));
        }
        Self::new("Keys", rows)
    }
}

impl Screen for Pager {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        let area = Rect {
            height: canvas.area().height - 1,
            ..canvas.area()
        };
        let width = area.width.min(WIDEST);
        let rows = wrap(self.rows.iter().cloned(), width - 4);
        let outside = centred(area, width, rows.len().min(1000) as u16 + 2);
        let inside = canvas.frame(outside, &self.title);
        let last_top = rows.len().saturating_sub(inside.height.into());
        self.top = self.top.min(last_top);
        canvas.lines(inside, &rows[self.top..]);
        canvas.scrollbar(outside.inner(Margin::new(0, 1)), self.top, rows.len());
        if self.top < last_top {
            canvas.ends(
                Rect {
                    y: outside.bottom() - 1,
                    ..inside
                },
                &Line::default(),
                &Ink::Warn.of(" ↓ more "),
            );
        }
        key_line(
            canvas,
            cx,
            &[
                (Act::Up, "scroll"),
                (Act::PageDown, "page"),
                (Act::Cancel, "back"),
            ],
        );
    }

    fn acts(&self) -> &'static [Act] {
        &[
            Act::Up,
            Act::Down,
            Act::PageUp,
            Act::PageDown,
            Act::Pause,
            Act::Confirm,
            Act::Cancel,
            Act::Quit,
        ]
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        cx.settings
            .keys
            .find(key, &[Act::Help, Act::History])
            .map(|_| Next::Pop)
    }

    fn act(&mut self, act: Act, _: &mut Context) -> Next {
        let by = match act {
            Act::Up => -1,
            Act::Down => 1,
            Act::PageUp => -PAGE_LINES,
            Act::PageDown | Act::Pause => PAGE_LINES,
            _ => return Next::Pop,
        };
        self.top = self.top.saturating_add_signed(by);
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut Context) -> Next {
        let Mouse::Wheel(by) = mouse else {
            return Next::Pop;
        };
        self.top = self.top.saturating_add_signed(WHEEL_LINES * by as isize);
        Next::Stay
    }
}
