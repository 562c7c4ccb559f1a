//! Explains each thing once, at the foot of the panel, while the thing is in view.

use super::mission::Mission;
use super::topics::{self, Subject, Topic};
use crate::ui::board::{Board, Camera};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use ratatui::layout::Rect;
use ratatui::text::Line;

/// A tip has been read once it has been on screen for this many key presses.
const READING_KEYS: u32 = 4;

#[derive(Default)]
pub(super) struct Tips {
    /// The topic that the last frame showed.
    shown: Option<String>,
    keys: u32,
}

/// A tip's topic and text.
pub(super) type Tip = (String, Line<'static>);

impl Tips {
    pub fn count_key(&mut self, cx: &mut Context) {
        let Some(key) = self.shown.clone().filter(|_| !cx.blind) else {
            return;
        };
        self.keys += 1;
        if self.keys >= READING_KEYS {
            cx.note_progress(move |progress| _ = progress.explained.insert(key.clone()));
        }
    }

    /// Chooses the tip to show. One that is being read is kept for as long as its subject is in view.
    pub fn choose(
        &self,
        mission: &Mission,
        board: &mut Board,
        camera: Camera,
        cx: &Context,
    ) -> Option<Tip> {
        let topics = topics::in_view(mission, camera, board.tiles().collect());
        let unexplained = topics
            .into_iter()
            .filter(|it| !cx.progress.explained.contains(&it.key));
        let Topic {
            key,
            name,
            about,
            subject,
        } = unexplained.min_by_key(|it| Some(&it.key) != self.shown.as_ref())?;
        let mut text = Ink::Text.of(" ").and(match subject {
            Subject::Tile(at) => board.drawn_at(at),
            Subject::Unit(unit) => board.drawn_at(mission.game().world().body(unit).at),
            Subject::Nowhere => Line::default(),
        });
        if !name.is_empty() {
            text = text.and(Ink::Text.of(format!("{name}. ")));
        }
        Some((key, text.and(Ink::Dim.of(about))))
    }

    /// Draws a tip at the bottom of `area`, if there is room for all of it.
    pub fn draw(&mut self, tip: Option<Tip>, canvas: &mut Canvas, area: Rect) {
        let wrapped = tip.map(|(key, text)| (key, text.wrapped(area.width)));
        let fitting = wrapped.filter(|(_, lines)| lines.len() <= area.height.into());
        if let Some((_, lines)) = &fitting {
            let height = lines.len() as u16;
            canvas.lines(
                Rect {
                    y: area.bottom() - height,
                    height,
                    ..area
                },
                lines,
            );
        }
        let shown = fitting.map(|(key, _)| key);
        if shown != self.shown {
            *self = Self { shown, keys: 0 };
        }
    }
}
