//! The bar at the bottom of the debugger that shows the whole game's timeline and the current tick.

use super::breakpoint::Mark;
use crate::game::Timeline;
use crate::ui::canvas::Canvas;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

const LEGEND: [(Mark, &str); 3] = [
    (Mark::Alert, "alert"),
    (Mark::Role, "role"),
    (Mark::Fall, "fall"),
];

/// A column for each tick, or for each few ticks of a long game.
#[derive(Default)]
pub(super) struct TimelineBar {
    /// Where it was last drawn.
    area: Rect,
}

impl TimelineBar {
    pub fn tick_under(&self, point: Position, timeline: &Timeline) -> Option<u32> {
        if !self.area.contains(point) {
            return None;
        }
        Some(self.tick_at(point.x - self.area.x, timeline))
    }

    /// Returns the first tick that a column covers.
    fn tick_at(&self, column: u16, timeline: &Timeline) -> u32 {
        let width = u64::from(self.area.width.max(1));
        let ticks = u64::from(timeline.end() - timeline.start() + 1).max(width);
        timeline.start() + (u64::from(column) * ticks / width) as u32
    }

    pub fn draw(&mut self, timeline: &Timeline, canvas: &mut Canvas, line: Rect) {
        let mut legend = Ink::Text.of(format!(" {} ", timeline.end()));
        for (mark, what) in LEGEND {
            let (glyph, ink) = mark.glyph();
            legend = legend
                .and(ink.of(glyph))
                .and(Ink::Dim.of(format!(" {what} ")));
        }
        canvas.ends(line, &Line::default(), &legend);
        self.area = Rect {
            x: line.x + 1,
            width: line.width - legend.columns() - 1,
            ..line
        };
        for column in 0..self.area.width {
            let x = self.area.x + column;
            let ticks = self.tick_at(column, timeline)..self.tick_at(column + 1, timeline);
            if ticks.contains(&timeline.game().tick()) {
                canvas.put(x, line.y, '◆', Ink::Strong, Tint::Chosen);
                continue;
            }
            let played = ticks.start <= timeline.end();
            let events = ticks.flat_map(|tick| timeline.events(tick));
            let (glyph, ink) = match events.filter_map(Mark::of).max() {
                Some(mark) => mark.glyph(),
                None if played => ('─', Ink::Faint),
                None => ('·', Ink::Faint),
            };
            canvas.put(x, line.y, glyph, ink, Tint::None);
        }
    }
}
