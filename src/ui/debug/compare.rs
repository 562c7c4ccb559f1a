//! Two branches side by side, stepped together from the first tick on which they differ.

use crate::game::Timeline;
use crate::game::branches::{Branch, first_difference};
use crate::grid::Pos;
use crate::protocol::{Event, Mode, Side, UnitId};
use crate::ui::board::{Board, Camera, FogOfWar};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::keys::Act;
use crate::ui::names::Names;
use crate::ui::screen::{Next, Screen};
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use crate::ui::viewing::ticks_per_frame;
use crate::ui::widgets::{indented, key_line};
use crate::ui::words;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use std::time::Duration;

const PLAYING_PACE: Duration = Duration::from_millis(250);
const LOG_ROWS: u16 = 5;
const PAN_TILES: i32 = 4;

const ACTS: &[Act] = {
    use Act::*;
    &[
        StepOn, StepBack, Pause, MarkOn, MarkBack, Next, Previous, Zoom, Cancel, Help, Quit, Up,
        Down, Left, Right,
    ]
};

/// The target that both branches are seeking to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    /// Play forward until the branches differ.
    Difference,
    Tick(u32),
    Nowhere,
}

/// The branch comparison screen. It works on copies, so playing forward here changes neither branch.
pub(super) struct Comparison {
    pair: [Branch; 2],
    first_difference: Option<u32>,
    bound: Bound,
    playing: bool,
    /// Both halves share one camera, so that they show the same area.
    camera: Camera,
    subject: Option<UnitId>,
    /// The position that the user has panned to. It takes precedence over following the subject.
    panned_to: Option<Pos>,
}

impl Comparison {
    pub fn new(pair: [Branch; 2]) -> Self {
        Self {
            pair,
            first_difference: None,
            bound: Bound::Difference,
            playing: false,
            camera: Camera::default(),
            subject: None,
            panned_to: None,
        }
    }

    /// The current tick: the later of the two branches' ticks, since one game may have ended earlier.
    fn now(&self) -> u32 {
        let [one, other] = &self.pair;
        one.timeline.game().tick().max(other.timeline.game().tick())
    }

    /// Seeks both branches toward `tick` by one frame's worth of ticks. Returns true once neither has further to go.
    fn wind(&mut self, tick: u32) -> bool {
        let mut arrived = true;
        for Branch { timeline, .. } in &mut self.pair {
            arrived &= timeline.seek_limited(tick, ticks_per_frame(timeline));
        }
        arrived
    }

    fn look_for_the_difference(&mut self) {
        let [one, other] = &self.pair;
        self.first_difference = first_difference(&one.timeline, &other.timeline);
        if let Some(tick) = self.first_difference {
            let subject = [1, 0]
                .into_iter()
                .find_map(|half| self.only_in(half, tick).find_map(Event::unit));
            self.subject = subject;
            self.bound = Bound::Tick(tick);
        } else if self.wind(u32::MAX) {
            let [one, other] = &self.pair;
            if first_difference(&one.timeline, &other.timeline).is_none() {
                self.bound = Bound::Nowhere;
            }
        }
    }

    /// Returns the events of a tick that occur in branch `half` but not in the other.
    fn only_in(&self, half: usize, tick: u32) -> impl Iterator<Item = &Event> {
        let others = self.pair[1 - half].timeline.events(tick);
        let own = self.pair[half].timeline.events(tick);
        own.iter().filter(move |event| !others.contains(event))
    }

    fn go_to(&mut self, tick: u32) {
        self.bound = if self.wind(tick) {
            Bound::Nowhere
        } else {
            Bound::Tick(tick)
        };
    }

    fn focus(&self) -> Pos {
        let world = self.pair[1].timeline.game().world();
        let subject = world
            .bodies()
            .find(|it| Some(it.id) == self.subject)
            .or(world.bodies().next());
        self.panned_to
            .or(subject.map(|it| it.at))
            .unwrap_or_default()
    }

    fn top_line(&self) -> Line<'static> {
        let found = match self.first_difference {
            Some(tick) => format!("They first differ on tick {tick}. "),
            None if self.bound == Bound::Difference => "Playing both until they differ. ".into(),
            None => "They never differ: the change makes no difference to this game. ".into(),
        };
        Ink::Strong
            .of(format!(" Tick {}. ", self.now()))
            .and(Ink::Text.of(found))
    }

    fn draw_half(&mut self, half: usize, canvas: &mut Canvas, area: Rect) {
        use Constraint::{Fill, Length};
        let [name, score, map, log] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(LOG_ROWS)]).areas(area);
        let focus = self.focus();
        let timeline = &self.pair[half].timeline;
        let game = timeline.game();
        self.camera.follow(map, &game.world().grid, focus);
        canvas.line(indented(name), &Ink::Title.of(&self.pair[half].name));
        canvas.line(indented(score), &standing(timeline));

        let fog = FogOfWar::of(game, None);
        let mut board = Board::new(self.camera, canvas);
        board.ground(&fog, |_| true);
        board.finds(game.world().finds.iter().copied());
        if game.world().mode == Mode::Mission {
            board.cones_of(&fog, |it| it.side != Side::Blue);
        }
        board.threats(&fog);
        board.units(&fog);
        if let Some(subject) = game.units().find(|it| Some(it.id) == self.subject) {
            board.highlight(subject.at);
        }
        board.draw(canvas);
        canvas.text(indented(log), self.differences(half));
    }

    /// Describes the current tick's events that occur only in this branch, with the subject's first.
    fn differences(&self, half: usize) -> Vec<Line<'static>> {
        let game = self.pair[half].timeline.game();
        if let Some(verdict) = words::verdict(game.world()) {
            return vec![
                Ink::Dim.of(format!("It ended on tick {}.", game.tick())),
                Ink::Strong.of(verdict),
            ];
        }
        let mut events: Vec<&Event> = self.only_in(half, self.now()).collect();
        events.sort_by_key(|event| event.unit() != self.subject);
        let mut rows = vec![Ink::Dim.of("Only here, on this tick:")];
        for event in events {
            let told = match *event {
                Event::Move { unit, at } => Some(
                    words::named(game.world(), unit).and(Ink::Text.of(format!(" moves to {at}."))),
                ),
                Event::Heading { unit, to: Some(to) } => Some(
                    words::named(game.world(), unit).and(Ink::Text.of(format!(" makes for {to}."))),
                ),
                _ => words::log_line(Names::of(game), event),
            };
            rows.extend(told);
        }
        if rows.len() == 1 {
            rows.push(Ink::Dim.of("nothing of note"));
        }
        rows
    }
}

fn standing(timeline: &Timeline) -> Line<'static> {
    let mut line = Line::default();
    for side in Side::FIGHTING {
        let health: Vec<i32> = timeline
            .game()
            .world()
            .standing(side)
            .map(|it| it.health)
            .collect();
        let total: i32 = health.iter().sum();
        line = line.and(Ink::side(side).of(format!("{side} {} up, {total} hp  ", health.len())));
    }
    line
}

impl Screen for Comparison {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        use Constraint::{Fill, Length};
        let [top, middle, _] =
            Layout::vertical([Length(1), Fill(1), Length(1)]).areas(canvas.area());
        let width = (middle.width - 1) / 2;
        let [left, right] = Layout::horizontal([Length(width), Length(width + 1)]).areas(middle);
        canvas.fill(top, Tint::Bar);
        canvas.line(top, &self.top_line());
        let right = canvas.margin(right);
        self.draw_half(0, canvas, left);
        self.draw_half(1, canvas, right);
        let hints = [
            (Act::StepOn, "on"),
            (Act::StepBack, "back"),
            (Act::Pause, if self.playing { "stop" } else { "run" }),
            (Act::MarkOn, "to the end"),
            (Act::MarkBack, "to the start"),
            (Act::Cancel, "leave"),
            (Act::Next, "unit"),
        ];
        key_line(canvas, cx, &hints);
    }

    fn acts(&self) -> &'static [Act] {
        ACTS
    }

    fn about(&self, act: Act) -> &'static str {
        match act {
            Act::MarkOn => "play both to the end",
            Act::MarkBack => "back to the first tick on which they differ",
            Act::Cancel | Act::Quit => "back to the debugger",
            _ => act.about(),
        }
    }

    fn act(&mut self, act: Act, _: &mut Context) -> Next {
        self.playing = act == Act::Pause && !self.playing;
        let heading_for = match self.bound {
            Bound::Tick(tick) if tick != u32::MAX => tick,
            _ => self.now(),
        };
        match act {
            Act::Cancel | Act::Quit => return Next::Pop,
            Act::Zoom => self.camera.cycle_zoom(),
            Act::Next | Act::Previous => {
                let units = self.pair[1]
                    .timeline
                    .game()
                    .units()
                    .filter(|it| it.standing());
                let units: Vec<UnitId> = units.map(|it| it.id).collect();
                self.subject = cycled(
                    &units,
                    self.subject.as_ref(),
                    if act == Act::Next { 1 } else { -1 },
                );
                self.panned_to = None;
            }
            _ if act.heading().is_some() => {
                let grid = &self.pair[1].timeline.game().world().grid;
                self.panned_to = Some(grid.clamp(self.focus() + act.offset(1) * PAN_TILES));
            }
            _ if self.bound == Bound::Difference => {}
            Act::StepOn => self.go_to(heading_for + 1),
            Act::StepBack => self.go_to(heading_for.saturating_sub(1)),
            Act::MarkOn => self.go_to(u32::MAX),
            Act::MarkBack => self.go_to(self.first_difference.unwrap_or(0)),
            _ => self.bound = Bound::Nowhere,
        }
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        match self.bound {
            Bound::Nowhere => self.playing.then_some(PLAYING_PACE),
            _ => Some(Duration::ZERO),
        }
    }

    fn tick(&mut self, _: &mut Context) {
        match self.bound {
            Bound::Difference => self.look_for_the_difference(),
            Bound::Tick(tick) => self.go_to(tick),
            Bound::Nowhere => {
                let before = self.now();
                self.go_to(before + 1);
                self.playing = self.now() > before;
            }
        }
    }
}
