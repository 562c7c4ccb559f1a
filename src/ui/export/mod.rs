//! Exports a replay for viewing without the game, by rendering the spectator screen once per tick.

mod cast;
mod html;

pub(crate) use cast::write_cast;
pub(crate) use html::write_html;

use super::canvas::Canvas;
use super::theme::{Abilities, Theme, ThemeName};
use crate::game::Timeline;
use crate::ui::viewing::Viewing;
use crate::ui::watch::Spectator;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

const AREA: Rect = Rect::new(0, 0, 120, 36);
const TICKS_A_SECOND: u32 = 4;

/// The frames of a replay, in order.
pub(crate) struct Film {
    title: String,
    first_tick: u32,
    theme: Theme,
    /// `None` after the last frame.
    spectator: Option<Spectator>,
}

impl Film {
    pub fn new(timeline: Timeline, theme: Option<ThemeName>, ascii: bool) -> Self {
        Self {
            title: timeline.game().state.title.clone(),
            first_tick: timeline.start(),
            theme: Theme::new(theme, ascii, Abilities::FULL),
            spectator: Some(Spectator::new(Viewing::replay(timeline))),
        }
    }
}

impl Iterator for Film {
    type Item = Buffer;

    fn next(&mut self) -> Option<Buffer> {
        let mut canvas = Canvas::new(AREA, self.theme);
        self.spectator.as_mut()?.draw_match(&mut canvas);
        self.spectator.take_if(|spectator| !spectator.advance());
        Some(canvas.finish())
    }
}
