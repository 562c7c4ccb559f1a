//! The box that compares the two sides when a match is over.

use crate::game::Timeline;
use crate::protocol::{Event, Side};
use crate::ui::canvas::Canvas;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::widgets::centred;
use crate::ui::words;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::fmt::Display;

const WIDTH: u16 = 48;
const HEIGHT: u16 = 9;
const COLUMN_WIDTH: u16 = 14;

/// One side's match statistics.
#[derive(Default)]
struct Tally {
    doctrine: String,
    standing: usize,
    attacks: usize,
    throws: usize,
    medkits: usize,
}

impl Tally {
    fn of(side: Side, timeline: &Timeline) -> Self {
        let game = timeline.game();
        let world = game.world();
        let mut tally = Self {
            doctrine: game.side(side).knowledge.doctrine.to_string(),
            standing: world.fighters(game.rules(), side).count(),
            ..Self::default()
        };
        for tick in timeline.start()..=game.tick() {
            for event in timeline.events(tick) {
                if event.unit().is_some_and(|id| world.body(id).side == side) {
                    tally.count(event);
                }
            }
        }
        tally
    }

    fn count(&mut self, event: &Event) {
        match event {
            Event::Attack { .. } => self.attacks += 1,
            Event::Throw { .. } => self.throws += 1,
            Event::Heal { .. } => self.medkits += 1,
            _ => {}
        }
    }
}

/// Draws the result box. Does nothing if the game is not over.
pub(super) fn draw(timeline: &Timeline, canvas: &mut Canvas, area: Rect) {
    let game = timeline.game();
    let Some(verdict) = words::verdict(game.world()) else {
        return;
    };
    let blue = Tally::of(Side::Blue, timeline);
    let red = Tally::of(Side::Red, timeline);
    let rows = [
        Ink::Strong.of(verdict),
        Line::default(),
        row("", blue.doctrine, red.doctrine),
        row("standing", blue.standing, red.standing),
        row("attacks", blue.attacks, red.attacks),
        row("throws", blue.throws, red.throws),
        row("medkits used", blue.medkits, red.medkits),
    ];
    let title = format!("Result after {} ticks", game.tick());
    let inside = canvas.frame(centred(area, WIDTH, HEIGHT), &title);
    canvas.lines(inside, &rows);
}

fn row(what: &str, blue: impl Display, red: impl Display) -> Line<'static> {
    Ink::Dim
        .of(what)
        .padded(COLUMN_WIDTH)
        .and(Ink::Blue.of(blue).padded(COLUMN_WIDTH))
        .and(Ink::Red.of(red))
}
