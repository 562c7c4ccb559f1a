//! Watching a game: a match of AI against AI, or a replay.

mod commentary;
mod pacing;
mod result;

use super::board::{Board, Effects, FogOfWar, Overview};
use super::canvas::Canvas;
use super::keys::Act;
use super::theme::{Ink, Tint};
use crate::protocol::{Mode, Side};
use crate::ui::context::Context;
use crate::ui::role_board;
use crate::ui::screen::Destination;
use crate::ui::screen::{Mouse, Next, Screen};
use crate::ui::viewing::Link;
use crate::ui::viewing::Viewing;
use crate::ui::widgets::{WIDE_WINDOW, indented, key_line};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use role_board::RoleBoard;
use std::time::{Duration, Instant};
/// The playback speeds, in ticks per second. One step beyond the last runs as fast as possible.
const SPEEDS: [u32; 6] = [1, 2, 4, 8, 16, 32];
const FIRST_SPEED: usize = 2;
const NARROW_PANEL: u16 = 30;
const WIDE_PANEL: u16 = 40;
/// A battle of more units than this opens on the overview.
const LARGE_BATTLE: usize = 200;
const FLAT_OUT_FRAME: Duration = Duration::from_millis(30);
const ACTS: &[Act] = {
    use Act::*;
    &[
        Pause, Faster, Slower, StepOn, StepBack, Next, Previous, Follow, View, Zoom, Overview,
        Debugger, NextMatch, Save, Share, Cancel, Help, Quit, Up, Down, Left, Right,
    ]
};
/// The screen on which a game plays by itself.
pub(super) struct Spectator {
    viewing: Viewing,
    /// An index into `SPEEDS`, or `SPEEDS.len()` for unlimited speed. If it is `None`, the speed follows the action.
    speed: Option<usize>,
    paused: bool,
    effects: Effects,
    /// The overview's layout in the last frame, or `None` if the overview is off.
    overview: Option<Overview>,
}

impl Spectator {
    pub fn new(viewing: Viewing) -> Self {
        let is_large = viewing.game().units().count() > LARGE_BATTLE;
        Self {
            overview: is_large.then(Overview::default),
            viewing,
            speed: is_large.then_some(FIRST_SPEED),
            paused: false,
            effects: Effects::default(),
        }
    }

    /// A game that was opened at a later tick waits there.
    pub fn paused_unless_new(viewing: Viewing) -> Self {
        Self {
            paused: viewing.game().tick() > 0,
            ..Self::new(viewing)
        }
    }

    /// Plays one tick. Returns false if there are no more to show.
    pub fn advance(&mut self) -> bool {
        !self.viewing.is_over() && self.viewing.advance()
    }

    fn period(&self) -> Duration {
        let Some(speed) = self.speed else {
            return pacing::period(&self.viewing);
        };
        SPEEDS
            .get(speed)
            .map_or(Duration::ZERO, |speed| Duration::from_secs(1) / *speed)
    }

    /// Draws everything except the line of key hints.
    pub fn draw_match(&mut self, canvas: &mut Canvas) {
        use Constraint::{Fill, Length};
        let area = canvas.area();
        let log_height = (area.height / 8).clamp(3, 6);
        let panel_width = if area.width < WIDE_WINDOW {
            NARROW_PANEL
        } else {
            WIDE_PANEL
        };
        let [top, middle, log, _] =
            Layout::vertical([Length(1), Fill(1), Length(log_height), Length(1)]).areas(area);
        let [map, panel] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(middle);
        self.viewing.place_camera(map);
        let viewing = &self.viewing;
        let fog = viewing.fog();
        match &mut self.overview {
            Some(overview) => {
                let [field, foot] = Layout::vertical([Fill(1), Length(1)]).areas(map);
                *overview = Overview::fitted(&fog, field);
                overview.draw(&fog, canvas);
                canvas.line(foot, &overview.legend(canvas.theme));
            }
            None => self.draw_map(&fog, canvas),
        }
        self.draw_top_line(canvas, top);
        canvas.lines(panel, &self.role_boards(&fog, panel));
        let [caption, log] = Layout::vertical([Length(1), Fill(1)]).areas(indented(log));
        canvas.line(caption, &pacing::caption(viewing).unwrap_or_default());
        commentary::draw(viewing, canvas, log);
        result::draw(&viewing.timeline, canvas, map);
    }

    /// Returns both sides' role boards. Blue gets up to half of the panel, and red gets the rest.
    fn role_boards(&self, fog: &FogOfWar, panel: Rect) -> Vec<Line<'static>> {
        let board = |side| RoleBoard {
            game: self.viewing.game(),
            fog,
            side,
            width: panel.width,
            camera: self.overview.is_none().then_some(self.viewing.camera),
        };
        let height = usize::from(panel.height);
        let mut rows = board(Side::Blue).rows(height / 2);
        rows.truncate(height / 2);
        if fog.world.mode == Mode::Skirmish {
            rows.resize(height / 2, Line::default());
        }
        rows.push(Line::default());
        rows.extend(board(Side::Red).rows(height.saturating_sub(rows.len())));
        rows
    }

    fn draw_map(&self, fog: &FogOfWar, canvas: &mut Canvas) {
        let viewing = &self.viewing;
        let mut board = Board::new(viewing.camera, canvas);
        board.ground(fog, |_| true);
        board.finds(viewing.finds(fog));
        if fog.world.mode == Mode::Mission {
            board.cones_of(fog, |it| {
                it.side != Side::Blue
                    && it.alert != crate::protocol::Alert::Hostile
                    && fog.shows(it)
            });
        }
        board.routes(fog, viewing.game());
        board.threats(fog);
        viewing.paint_reports(&mut board, fog);
        board.units(fog);
        if let Some(subject) = viewing.subject_body()
            && fog.shows(subject)
        {
            board.highlight(subject.at);
        }
        self.effects.paint(&mut board, fog);
        board.draw(canvas);
    }

    fn draw_top_line(&self, canvas: &mut Canvas, line: Rect) {
        let speed = match self.speed.map(|speed| SPEEDS.get(speed)) {
            _ if self.paused => "paused".into(),
            None => "speed follows the action".into(),
            Some(Some(speed)) => format!("{speed} ticks a second"),
            Some(None) => "flat out".to_string(),
        };
        let state = Ink::Dim.of(match self.viewing.side {
            Some(_) => format!("{}, {speed} ", self.viewing.standpoint()),
            None => format!("{speed} "),
        });
        canvas.fill(line, Tint::Bar);
        canvas.ends(line, &self.viewing.headline(), &state);
    }

    fn hints(&self) -> Vec<(Act, &'static str)> {
        use Act::*;
        let again = if self.viewing.is_live() {
            "next match"
        } else {
            "restart"
        };
        if self.viewing.is_over() {
            return vec![
                (NextMatch, again),
                (StepBack, "step back"),
                (Debugger, "debug"),
                (Save, "save a replay"),
                (Quit, "leave"),
            ];
        }
        vec![
            (Pause, if self.paused { "run" } else { "pause" }),
            (Faster, "faster"),
            (StepOn, "step"),
            (
                Overview,
                if self.overview.is_some() {
                    "close up"
                } else {
                    "overview"
                },
            ),
            (Next, "unit"),
            (View, "view"),
            (Debugger, "debug"),
            (Quit, "leave"),
            (Zoom, "zoom"),
            (NextMatch, again),
        ]
    }
}

impl Screen for Spectator {
    fn link(&self, cx: &Context) -> Option<Link> {
        self.viewing.link("spectate", cx)
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.draw_match(canvas);
        key_line(canvas, cx, &self.hints());
    }

    fn acts(&self) -> &'static [Act] {
        ACTS
    }

    fn about(&self, act: Act) -> &'static str {
        match act {
            Act::Save => "save the match so far as a replay",
            _ => act.about(),
        }
    }

    fn failure(&self) -> Option<String> {
        self.viewing.bot_failure()
    }

    fn save(&mut self, cx: &mut Context) {
        if self.viewing.study.is_unsaved {
            self.viewing.save_study(cx);
        }
    }

    fn confirmed(&mut self, cx: &mut Context) -> Next {
        self.viewing.study.is_unsaved = false;
        self.act(Act::NextMatch, cx)
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        let viewing = &mut self.viewing;
        self.effects = Effects::default();
        if matches!(act, Act::StepOn | Act::StepBack) {
            self.paused = true;
        }
        match act {
            Act::Cancel | Act::Quit if viewing.study.is_unsaved => {
                return Next::switch_to(Destination::LeavingDebugger(viewing.clone()));
            }
            Act::Cancel | Act::Quit => return Next::Pop,
            Act::Save => viewing.save_replay(cx),
            Act::NextMatch if viewing.study.is_unsaved && viewing.is_live() => {
                cx.ask("This match has branches that are not saved. Lose them?");
            }
            Act::Debugger => return Next::switch_to(Destination::Debugger(viewing.clone())),
            Act::Pause => self.paused = !self.paused,
            Act::Faster => {
                self.speed = Some((self.speed.unwrap_or(FIRST_SPEED) + 1).min(SPEEDS.len()));
                self.paused = false;
            }

            Act::Slower => self.speed = Some(self.speed.unwrap_or(FIRST_SPEED).saturating_sub(1)),
            Act::StepOn => {
                viewing.advance();
            }
            Act::StepBack => viewing.seek(viewing.game().tick().saturating_sub(1)),
            Act::Next => viewing.cycle_subject(1),
            Act::Previous => viewing.cycle_subject(-1),
            Act::Follow => {
                self.speed = None;
                viewing.subject = None;
                viewing.cursor = None;
            }

            Act::View => viewing.cycle_side(),
            Act::Zoom => viewing.camera.cycle_zoom(),
            Act::Overview if self.overview.is_some() => self.overview = None,
            Act::Overview => self.overview = Some(Overview::default()),
            Act::NextMatch => {
                let next = viewing.next_match(&cx.content);
                if cx.report(next).is_some() {
                    self.paused = false;
                }
            }
            _ => {
                if let Some((dir, _)) = act.heading() {
                    viewing.pan(dir);
                }
            }
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        match mouse {
            Mouse::Left(point) => {
                let tile = match self.overview {
                    Some(overview) => overview.tile_at(point),
                    None => self.viewing.camera.tile_at(point),
                };
                if let Some(at) = tile {
                    self.overview = None;
                    self.viewing.pick(at);
                }
            }
            Mouse::Right(_) => return self.act(Act::Follow, cx),
            Mouse::Wheel(by) => {
                return self.act(if by < 0 { Act::Faster } else { Act::Slower }, cx);
            }
        }
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        if self.viewing.is_catching_up() {
            self.viewing.pace()
        } else if self.effects.running() {
            Some(Effects::FRAME)
        } else if self.paused || self.viewing.is_over() {
            None
        } else {
            Some(self.period().saturating_sub(self.effects.duration()))
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        if self.viewing.is_catching_up() {
            self.viewing.catch_up();
            return;
        }
        if self.effects.running() {
            self.effects.advance();
            return;
        }
        let started = Instant::now();
        let flat_out = self.period().is_zero();
        while self.advance() {
            if !flat_out || started.elapsed() >= FLAT_OUT_FRAME {
                break;
            }
        }
        let shown = cx.settings.animations && self.period() > 4 * Effects::FRAME;
        let events = if shown {
            self.viewing.timeline.events(self.viewing.game().tick())
        } else {
            &[]
        };
        self.effects = Effects::of(&self.viewing.fog(), events);
    }
}
