//! Watching a game: a match of AI against AI, or a replay.

mod role_board;
mod viewing;

pub(super) use role_board::{role_board, slots};
pub(super) use viewing::Viewing;

use super::app::{Context, Mouse, Next, Screen};
use super::board::{Board, Effects};
use super::canvas::Canvas;
use super::debug::Debugger;
use super::keys::Act;
use super::text::{Joined, LineExt};
use super::theme::{Ink, Tint};
use super::widgets::{centred, key_line};
use super::words;
use crate::protocol::{Event, Mode, Side};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use std::time::{Duration, Instant};

/// Ticks a second. Past the last of these is flat out.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const FLAT_OUT_FRAME: Duration = Duration::from_millis(30);

const ACTS: &[Act] = {
    use Act::*;
    &[
        Pause, Faster, Slower, StepOn, StepBack, Next, Previous, Follow, View, Zoom, Debugger,
        NextMatch, Cancel, Help, Quit, Up, Down, Left, Right,
    ]
};

pub(super) struct Spectator {
    viewing: Viewing,
    speed: usize,
    paused: bool,
    effects: Effects,
}

impl Spectator {
    pub fn new(viewing: Viewing) -> Self {
        Self {
            viewing,
            speed: 2,
            paused: false,
            effects: Effects::default(),
        }
    }

    /// False when there is no more to show.
    pub fn advance(&mut self) -> bool {
        !self.viewing.is_over() && self.viewing.advance()
    }

    fn period(&self) -> Duration {
        SPEEDS
            .get(self.speed)
            .map_or(Duration::ZERO, |speed| Duration::from_secs(1) / *speed)
    }

    /// All but the line of keys.
    pub fn draw_match(&mut self, canvas: &mut Canvas) {
        use Constraint::{Fill, Length};
        let area = canvas.area();
        let [top, middle, log, _] = Layout::vertical([
            Length(1),
            Fill(1),
            Length((area.height / 7).min(7)),
            Length(1),
        ])
        .areas(area);
        let [map, panel] =
            Layout::horizontal([Fill(1), Length(if area.width < 110 { 28 } else { 40 })])
                .areas(middle);
        self.viewing.place_camera(map);
        let (viewing, fog) = (&self.viewing, self.viewing.fog());
        let mut board = Board::new(viewing.camera, canvas);
        board.ground(&fog, |_| true);
        board.finds(viewing.finds(&fog));
        board.cones_of(&fog, |it| {
            fog.world.mode == Mode::Mission && it.side != Side::Blue && fog.shows(it)
        });
        board.threats(&fog);
        viewing.paint_reports(&mut board, &fog);
        board.units(&fog);
        // One digit tells ten a side apart. In a mission, which way a guard faces matters more.
        if fog.world.mode == Mode::Skirmish && fog.world.units.len() <= 20 {
            board.numbers(&fog);
        }
        viewing
            .subject_body()
            .into_iter()
            .filter(|it| fog.shows(it))
            .for_each(|it| board.highlight(it.at));
        self.effects.paint(&mut board, &fog);
        board.draw(canvas);

        let speed = match SPEEDS.get(self.speed) {
            _ if self.paused => "paused".into(),
            Some(speed) => format!("{speed} a second"),
            None => "flat out".into(),
        };
        canvas.fill(top, Tint::Bar);
        canvas.ends(
            top,
            &viewing.headline(),
            &Ink::Dim.of(format!("{}, {speed} ", viewing.standpoint())),
        );
        let boards = Layout::vertical([Fill(1), Fill(1)]).areas::<2>(canvas.margin(panel));
        for (side, area) in Side::FIGHTING.into_iter().zip(boards) {
            canvas.lines(area, &role_board(viewing.game(), &fog, side, area));
        }
        let log = Rect {
            x: log.x + 1,
            width: log.width - 1,
            ..log
        };
        canvas.lines(log, &self.commentary(log));
        self.draw_result(canvas, map);
    }

    /// The most telling of the latest events.
    fn commentary(&self, area: Rect) -> Vec<Line<'static>> {
        let (fog, timeline) = (self.viewing.fog(), &self.viewing.timeline);
        let (now, height, mut rows) = (fog.world.tick, usize::from(area.height), Vec::new());
        for tick in (now.saturating_sub(60)..=now).rev() {
            let in_view = |event: &&Event| {
                event
                    .unit()
                    .is_none_or(|id| self.viewing.camera.shows(fog.world.body(id).at, 12))
            };
            let mut events: Vec<&Event> = timeline.events(tick).iter().filter(in_view).collect();
            events.sort_by_key(|event| matches!(event, Event::Say { .. }));
            let told = events.into_iter().filter_map(|event| {
                words::commentary(fog.world, fog.rules, event).filter(|_| fog.witnesses(event))
            });
            let told: Line<'static> = told.take(6).map(|row| row.and(Ink::Text.of(" "))).joined();
            if told.columns() > 0 {
                let lines = Ink::Dim
                    .of(format!("{tick} "))
                    .and(told)
                    .wrapped(area.width);
                rows.splice(0..0, lines.into_iter().take(2));
            }
            if rows.len() >= height {
                break;
            }
        }
        rows.split_off(rows.len().saturating_sub(height))
    }

    fn draw_result(&self, canvas: &mut Canvas, area: Rect) {
        let (game, timeline) = (self.viewing.game(), &self.viewing.timeline);
        let (world, Some(verdict)) = (game.world(), words::verdict(game.world())) else {
            return;
        };
        let count = |side: Side, wanted: fn(&Event) -> bool| {
            let events = (timeline.start()..=game.tick()).flat_map(|tick| timeline.events(tick));
            events
                .filter(|event| {
                    wanted(event) && event.unit().is_some_and(|id| world.body(id).side == side)
                })
                .count()
                .to_string()
        };
        let line = |what: &str, value: &dyn Fn(Side) -> String| {
            Ink::Dim.of(what).padded(14).and(
                Side::FIGHTING
                    .map(|side| Ink::side(side).of(value(side)).padded(14))
                    .into_iter()
                    .joined(),
            )
        };
        let rows = vec![
            Ink::Strong.of(verdict),
            Line::default(),
            line("", &|side| game.squad(side).common.doctrine.to_string()),
            line("standing", &|side| {
                world.fighters(game.rules(), side).count().to_string()
            }),
            line("attacks", &|side| {
                count(side, |it| matches!(it, Event::Attack { .. }))
            }),
            line("throws", &|side| {
                count(side, |it| matches!(it, Event::Throw { .. }))
            }),
            line("medkits used", &|side| {
                count(side, |it| matches!(it, Event::Heal { .. }))
            }),
        ];
        let inside = canvas.frame(
            centred(area, 48, 9),
            &format!("Result after {} ticks", game.tick()),
        );
        canvas.lines(inside, &rows);
    }
}

impl Screen for Spectator {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        use Act::*;
        self.draw_match(canvas);
        let again = (
            NextMatch,
            if self.viewing.is_live() {
                "next match"
            } else {
                "restart"
            },
        );
        let hints = match self.viewing.is_over() {
            true => vec![
                again,
                (StepBack, "step back"),
                (Debugger, "debug"),
                (Quit, "leave"),
            ],
            false => {
                let pause = (Pause, if self.paused { "run" } else { "pause" });
                vec![
                    pause,
                    (Faster, "faster"),
                    (StepOn, "step"),
                    (Next, "unit"),
                    (View, "view"),
                    (Debugger, "debug"),
                    (Quit, "leave"),
                    (Zoom, "zoom"),
                    again,
                ]
            }
        };
        key_line(canvas, cx, &hints);
    }

    fn acts(&self) -> &'static [Act] {
        ACTS
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        let viewing = &mut self.viewing;
        self.effects = Effects::default();
        self.paused |= matches!(act, Act::StepOn | Act::StepBack);
        match act {
            Act::Cancel | Act::Quit => return Next::Pop,
            Act::Debugger => return Next::replace(Debugger::new(viewing.clone())),
            Act::Pause => self.paused ^= true,
            Act::Faster => (self.speed, self.paused) = ((self.speed + 1).min(SPEEDS.len()), false),
            Act::Slower => self.speed = self.speed.saturating_sub(1),
            Act::StepOn => _ = viewing.advance(),
            Act::StepBack => viewing.seek(viewing.game().tick().saturating_sub(1)),
            Act::Next => viewing.cycle_subject(1),
            Act::Previous => viewing.cycle_subject(-1),
            Act::Follow => (viewing.subject, viewing.cursor) = (None, None),
            Act::View => viewing.cycle_side(),
            Act::Zoom => viewing.camera.toggle_zoom(),
            Act::NextMatch => {
                let next = viewing.next_match(&cx.content);
                self.paused &= cx.report(next).is_none();
            }
            _ => act
                .heading()
                .into_iter()
                .for_each(|(dir, _)| viewing.pan(dir)),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        match mouse {
            Mouse::Left(point) => self
                .viewing
                .camera
                .tile_at(point)
                .into_iter()
                .for_each(|at| self.viewing.pick(at)),
            Mouse::Right(_) => return self.act(Act::Follow, cx),
            Mouse::Wheel(by) => {
                return self.act(if by < 0 { Act::Faster } else { Act::Slower }, cx);
            }
        }
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        match self.effects.running() {
            true => Some(Effects::FRAME),
            false => (!self.paused && !self.viewing.is_over())
                .then(|| self.period().saturating_sub(self.effects.duration())),
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.effects.running() {
            return self.effects.advance();
        }
        let started = Instant::now();
        while self.advance() && self.period().is_zero() && started.elapsed() < FLAT_OUT_FRAME {}
        let shown = cx.settings.animations && self.period() > 4 * Effects::FRAME;
        let events = if shown {
            self.viewing.timeline.events(self.viewing.game().tick())
        } else {
            &[]
        };
        self.effects = Effects::of(&self.viewing.fog(), events);
    }
}
