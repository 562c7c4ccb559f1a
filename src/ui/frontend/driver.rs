//! Hands input events to the screens, and turns their frames into escape sequences.

use crate::ui::app::App;
use crate::ui::keys::Key;
use crate::ui::paint::paint_changes;
use crate::ui::screen::Mouse;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use std::io;
use std::time::{Duration, Instant};
use terminput::{Event, MouseButton, MouseEvent, MouseEventKind, ScrollDirection};

/// A key that repeats within this time is assumed to be held down. Systems repeat a key every 30 to 120 ms.
const REPEAT: Duration = Duration::from_millis(130);

/// A key counts as typed ahead if it arrived before the last frame was drawn, and within this time of the previous key.
const TYPED_AHEAD: Duration = Duration::from_millis(280);
/// The maximum size that is drawn. The rest of a larger window is left blank.
const MAX_COLUMNS: u16 = 1000;
const MAX_ROWS: u16 = 500;

pub(super) struct Driver {
    pub app: App,
    /// What the terminal shows; empty when that is unknown.
    shown: Buffer,
    shown_at: Instant,
    last_key: Option<(Key, Instant)>,
}

impl Driver {
    pub fn new(app: App) -> Self {
        Self {
            app,
            shown: Buffer::default(),
            shown_at: Instant::now(),
            last_key: None,
        }
    }

    /// Draws the next frame, and returns what to send to the terminal.
    pub fn frame(&mut self, columns: u16, rows: u16) -> io::Result<Vec<u8>> {
        let frame = self.app.draw(Rect::new(
            0,
            0,
            columns.min(MAX_COLUMNS),
            rows.min(MAX_ROWS),
        ));
        let changes = paint_changes(&self.shown, &frame)?;
        self.shown = frame;
        self.shown_at = Instant::now();
        Ok(changes)
    }

    /// Makes the next frame draw everything, because the terminal may show something else by now.
    pub fn forget_the_screen(&mut self) {
        self.shown = Buffer::default();
    }

    pub fn resize(&mut self, (columns, rows): (u16, u16)) {
        self.forget_the_screen();
        self.app.resize(Rect::new(0, 0, columns, rows));
    }

    /// Handles a key, a click or a paste that arrived at the given time.
    pub fn handle(&mut self, event: Event, at: Instant) {
        match event {
            Event::Mouse(event) => {
                if let Some(mouse) = mouse(event) {
                    self.app.mouse(mouse);
                } else if event.kind == MouseEventKind::Drag(MouseButton::Left) {
                    self.app.drag(Position::new(event.column, event.row));
                }
            }
            Event::Key(event) => {
                if let Some(key) = Key::pressed(event) {
                    self.app.key(&key, self.is_blind(&key, at));
                    self.last_key = Some((key, at));
                }
            }
            Event::Paste(text) => self.app.paste(&text),
            _ => {}
        }
    }

    /// Whether a key is an auto-repeat, or was pressed before the player could see the previous key's result.
    fn is_blind(&self, key: &Key, at: Instant) -> bool {
        let Some((last, last_at)) = &self.last_key else {
            return false;
        };
        let gap = at.duration_since(*last_at);
        let held = last == key && gap < REPEAT;
        let typed_ahead = at < self.shown_at && gap < TYPED_AHEAD;
        let not_drawn_since = *last_at > self.shown_at;
        held || typed_ahead || not_drawn_since
    }
}

fn mouse(event: MouseEvent) -> Option<Mouse> {
    let at = Position::new(event.column, event.row);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Mouse::Left(at)),
        MouseEventKind::Down(MouseButton::Right) => Some(Mouse::Right(at)),
        MouseEventKind::Scroll(ScrollDirection::Up) => Some(Mouse::Wheel(-1)),
        MouseEventKind::Scroll(ScrollDirection::Down) => Some(Mouse::Wheel(1)),
        _ => None,
    }
}
