//! The stack of screens. Nothing here touches a terminal, so tests can drive
//! it directly.

use super::canvas::Canvas;
use super::context::Context;
use super::keys::{Act, Key};
use super::router;
use super::screen::{Mouse, Next, Screen};
use super::text::LineExt;
use super::theme::{Ink, Tint};
use crate::content::text::printable;
use crate::ui::viewing::{Link, NO_LINK};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use std::time::Duration;

const MIN_WIDTH: u16 = 80;
const MIN_HEIGHT: u16 = 24;
const MAX_NOTICE_ROWS: usize = 5;
const MAX_PASTE_CHARS: usize = 2000;

/// A pending confirmation prompt. The key that confirms is never the key that opened the prompt, because that key may
/// still be held down.
struct Question {
    text: String,
    raised_by: Option<Key>,
    /// True if the app is asking whether to leave a game that could not be saved. False if a screen asked the question.
    is_about_leaving: bool,
}

impl Question {
    fn agreeing_key(&self) -> Key {
        let yes = Key::of_letter('y');
        if self.raised_by.as_ref() == Some(&yes) {
            Key::of_letter('!')
        } else {
            yes
        }
    }
}

/// The open screens. The last one is drawn, and gets the keys.
pub(super) struct App {
    pub cx: Context,
    stack: Vec<Box<dyn Screen>>,
    /// Whether the window is below the minimum size. The game is paused while it is.
    is_too_small: bool,
    /// What the last frame showed.
    shown: super::canvas::Shown,
    question: Option<Question>,
    /// Explains why the last key or paste did nothing. Unlike a notice, a hint does not consume an Esc press.
    hint: Option<String>,
}

impl App {
    pub fn new(cx: Context, first: Box<dyn Screen>) -> Self {
        Self {
            cx,
            stack: vec![first],
            is_too_small: false,
            shown: Default::default(),
            hint: None,
            question: None,
        }
    }

    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn resize(&mut self, area: Rect) {
        self.is_too_small = area.width < MIN_WIDTH || area.height < MIN_HEIGHT;
    }

    #[cfg(test)]
    pub fn shown(&self) -> &super::canvas::Shown {
        &self.shown
    }

    pub fn draw(&mut self, area: Rect) -> Buffer {
        self.resize(area);
        if let Some(failure) = self.cx.store.take_failure() {
            self.cx.notice = Some(failure);
        }
        let mut canvas = Canvas::new(area, self.cx.theme());
        if self.is_too_small {
            let needs = format!(
                "Hushfire needs {MIN_WIDTH}x{MIN_HEIGHT}; this is {}x{}. \
                 Enlarge the window to go on.",
                area.width, area.height
            );
            canvas.text(area, [Ink::Warn.of(needs)]);
        } else if let Some(screen) = self.stack.last_mut() {
            self.cx.listening = screen.acts();
            screen.draw(&mut canvas, &self.cx);
            if let Some(question) = &self.question {
                let text = format!(
                    "{} Press {} for yes, or Esc for no.",
                    question.text,
                    question.agreeing_key()
                );
                draw_notice(&text, &mut canvas);
            } else if let Some(notice) = self.cx.notice.as_ref().or(self.hint.as_ref()) {
                draw_notice(notice, &mut canvas);
            }
        }
        self.shown = std::mem::take(&mut canvas.shown);
        canvas.finish()
    }

    pub fn key(&mut self, key: &Key, blind: bool) {
        match self.question.take() {
            Some(question) if key.narrowed() == question.agreeing_key() => self.agree(&question),
            // The key that opened the prompt is dispatched and opens it again. Any other key, or Esc, cancels.
            Some(question) if question.raised_by.as_ref() != Some(key) || key.name() == "esc" => {}
            _ => self.dispatch(key, blind),
        }
        if let Some(question) = &mut self.question {
            question.raised_by = Some(key.clone());
        }
    }

    fn agree(&mut self, question: &Question) {
        if question.is_about_leaving {
            self.pop();
        } else if let Some(screen) = self.stack.last_mut() {
            let next = screen.confirmed(&mut self.cx);
            self.go(next);
        }
    }

    fn dispatch(&mut self, key: &Key, blind: bool) {
        let Some(screen) = self.stack.last_mut() else {
            return;
        };
        let cx = &mut self.cx;
        cx.blind = blind;
        self.hint = None;
        let had_a_notice = cx.notice.take().is_some();
        if self.is_too_small {
            if cx.settings.keys.find(key, &[Act::Quit]).is_some() {
                self.close();
            }
            return;
        }
        // While a notice is showing, Esc only dismisses the notice.
        if had_a_notice && key.name() == "esc" {
            return;
        }
        let key = &if screen.takes_text() {
            key.clone()
        } else {
            key.narrowed()
        };
        if let Some(next) = screen.key(key, cx) {
            return self.go(next);
        }
        let next = match cx.settings.keys.find(key, screen.acts()) {
            Some(Act::Help) => Next::push(super::help::help(screen.as_ref(), &self.shown, cx)),
            Some(Act::Share) => {
                let notice = |link: Link| format!("To come back here: {}", link.command());
                self.cx.notice = Some(self.link().map_or_else(String::from, notice));
                Next::Stay
            }
            Some(act) => screen.act(act, cx),
            None => {
                self.hint = cx.settings.keys.hint(key, screen.acts());
                Next::Stay
            }
        };
        self.go(next);
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        if !self.is_too_small
            && let Some(screen) = self.stack.last_mut()
        {
            self.cx.blind = false;
            self.question = None;
            self.hint = None;
            self.cx.notice = None;
            let next = screen.mouse(mouse, &mut self.cx);
            self.go(next);
        }
    }

    /// Types pasted text into the active text field, if there is one. A paste is never interpreted as commands.
    pub fn paste(&mut self, text: &str) {
        let Some(screen) = self.stack.last_mut().filter(|_| !self.is_too_small) else {
            return;
        };
        self.cx.notice = None;
        if !screen.takes_text() {
            self.hint = Some("Nothing is being typed here, so what was pasted is left out.".into());
            return;
        }
        let start: String = text.chars().take(MAX_PASTE_CHARS).collect();
        for letter in printable(start.trim()).chars() {
            screen.key(&Key::of_letter(letter), &mut self.cx);
        }
    }

    pub fn drag(&mut self, point: Position) {
        if !self.is_too_small
            && let Some(screen) = self.stack.last_mut()
        {
            screen.drag(point, &mut self.cx);
        }
    }

    /// Describes the moment that is on screen, or says why that cannot be done.
    pub fn link(&self) -> Result<Link, &'static str> {
        self.stack
            .last()
            .and_then(|screen| screen.link(&self.cx))
            .ok_or(NO_LINK)
    }

    pub fn failure(&self) -> Option<String> {
        self.stack.last()?.failure()
    }

    pub fn pace(&self) -> Option<Duration> {
        if self.is_too_small {
            return None;
        }
        self.stack.last()?.pace()
    }

    /// Whether a background write may still report a failure, in which case the app must redraw without a key press.
    #[cfg_attr(
        target_os = "emscripten",
        expect(dead_code, reason = "a browser writes nothing in the background")
    )]
    pub fn may_report_failure(&self) -> bool {
        self.cx.store.may_report_failure()
    }

    pub fn tick(&mut self) {
        if let Some(screen) = self.stack.last_mut() {
            screen.tick(&mut self.cx);
        }
    }

    fn go(&mut self, next: Next) {
        self.question = self.cx.question.take().map(|text| Question {
            text,
            raised_by: None,
            is_about_leaving: false,
        });
        match next {
            Next::Stay => {}
            Next::Push(screen) => self.stack.push(screen),
            Next::Replace(screen) => {
                self.stack.pop();
                self.stack.push(screen);
            }
            Next::Open(destination) => self
                .stack
                .push(router::screen_for(*destination, &mut self.cx)),
            Next::SwitchTo(destination) => {
                let screen = router::screen_for(*destination, &mut self.cx);
                self.go(Next::Replace(screen));
            }
            Next::Pop => self.leave(),
        }
    }

    fn leave(&mut self) {
        if let Some(screen) = self.stack.last_mut() {
            screen.save(&mut self.cx);
        }
        self.cx.store.flush();
        match self.cx.store.take_failure() {
            None => self.pop(),
            Some(failure) => {
                self.question = Some(Question {
                    text: format!("{failure}. Leave anyway, and lose the game?"),
                    raised_by: None,
                    is_about_leaving: true,
                });
            }
        }
    }

    fn pop(&mut self) {
        self.stack.pop();
        if let Some(screen) = self.stack.last_mut() {
            screen.resume(&mut self.cx);
        }
    }

    /// Saves whatever is open, and waits until it is on the disk.
    pub fn save(&mut self) {
        for screen in &mut self.stack {
            screen.save(&mut self.cx);
        }
        self.cx.store.flush();
    }

    /// Saves and closes all screens. Afterwards, `cx.notice` holds any message about where the user's work was saved.
    pub fn close(&mut self) {
        if self.is_open() {
            self.cx.notice = None;
        }
        self.save();
        self.stack.clear();
    }
}

/// Draws a notice over the bottom rows of the screen.
fn draw_notice(notice: &str, canvas: &mut Canvas) {
    let area = canvas.area();
    let rows = Ink::Warn.of(notice).wrapped(area.width);
    let height = rows.len().min(MAX_NOTICE_ROWS) as u16;
    let strip = Rect {
        y: area.bottom() - height,
        height,
        ..area
    };
    canvas.fill(strip, Tint::Bar);
    canvas.lines(strip, &rows);
}
