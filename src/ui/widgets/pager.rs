//! A screen of text that scrolls: help, the message history, past runs.

use super::{WHEEL_LINES, centred, key_line};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keys::{Act, Key};
use crate::ui::screen::{Mouse, Next, Screen};
use crate::ui::text::wrap;
use crate::ui::theme::Ink;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

const WIDEST: u16 = 100;
const PAGE_LINES: isize = 20;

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
