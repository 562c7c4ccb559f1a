//! The debugger: steps a game both ways, and says why each mind is about to do what it does.

mod breakpoint;
mod causes;
mod driving;
mod insight;
mod notebook;
mod overlay;
mod panels;
mod probe;
mod scores;
mod side_panels;
mod timeline_bar;
mod unit_panels;
mod view;
mod what_if;

use super::app::{Context, Mouse, Next, Screen};
use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::watch::{Spectator, Viewing};
use super::widgets::{MENU_ACTS, Menu, Outcome, WHEEL_LINES, type_number};
use crate::game::Timeline;
use breakpoint::Breakpoint;
use overlay::Overlay;
use probe::Probe;
use ratatui::layout::Position;
use std::time::{Duration, Instant};
use view::View;
use what_if::WhatIf;

/// How long a hunt for a breakpoint or a far tick runs between frames.
const SLICE: Duration = Duration::from_millis(30);
const PLAYING_PACE: Duration = Duration::from_millis(200);
/// How many tiles the cursor moves for a sprint key.
const FAR: i32 = 6;
const PAGE_LINES: isize = 10;

const ACTS: &[Act] = {
    use Act::*;
    &[
        StepOn, StepBack, Phase, MarkOn, MarkBack, Jump, Break, Pause, Next, Previous, Confirm,
        PanelOn, PanelBack, PageUp, PageDown, Overlay, WhatIf, View, Zoom, Debugger, Cancel, Help,
        Quit, Up, Down, Left, Right, FarUp, FarDown, FarLeft, FarRight,
    ]
};

/// What an entry of one of the debugger's menus does.
#[derive(Clone)]
enum Choice {
    Overlay(Overlay),
    Break(Breakpoint),
    WhatIf(WhatIf),
}

/// What the keys are doing just now.
enum Focus {
    Looking,
    Choosing(Menu<Choice>),
    /// The digits typed so far.
    Jumping(String),
    Playing,
    Hunting(Breakpoint),
    /// The arrows move the chosen unit.
    Driving,
}

/// The debugger's screen. It routes keys to the game under study, and to the view of it.
pub(super) struct Debugger {
    probe: Probe,
    view: View,
    focus: Focus,
}

impl Debugger {
    pub fn new(viewing: Viewing) -> Self {
        Self {
            probe: Probe::new(viewing),
            view: View::default(),
            focus: Focus::Looking,
        }
    }

    /// Opens on the guard who first turned hostile, at that moment, with the chain of causes.
    pub fn at_detection(timeline: Timeline) -> Self {
        Self {
            probe: Probe::at_detection(timeline),
            view: View::default(),
            focus: Focus::Looking,
        }
    }

    fn look(&mut self, act: Act, cx: &mut Context) -> Next {
        let probe = &mut self.probe;
        match act {
            Act::Cancel if probe.viewing.cursor.is_some() => probe.viewing.cursor = None,
            Act::Cancel | Act::Quit => return Next::Pop,
            Act::Debugger => {
                probe.viewing.cursor = None;
                return Next::replace(Spectator::new(probe.viewing.clone()));
            }
            Act::StepOn => {
                probe.step();
            }
            Act::StepBack => probe.step_back(),
            Act::Phase => probe.step_phase(),
            Act::MarkOn => self.focus = Focus::Hunting(Breakpoint::Mark),
            Act::MarkBack => probe.seek(breakpoint::last_mark(&probe.viewing.timeline)),
            Act::Pause => self.focus = Focus::Playing,
            Act::Jump => self.focus = Focus::Jumping(String::new()),
            Act::Break => self.focus = Focus::Choosing(breakpoint::menu(&probe.viewing)),
            Act::Overlay => self.focus = Focus::Choosing(overlay::menu(self.view.overlay)),
            Act::WhatIf => self.focus = Focus::Choosing(what_if::menu(probe, cx)),
            Act::Next => probe.cycle_subject(1),
            Act::Previous => probe.cycle_subject(-1),
            Act::Confirm => {
                if let Some(at) = probe.viewing.cursor {
                    probe.pick(at);
                }
            }
            Act::PanelOn => self.view.tabs.cycle(1),
            Act::PanelBack => self.view.tabs.cycle(-1),
            Act::PageUp => self.view.tabs.scroll_by(-PAGE_LINES),
            Act::PageDown => self.view.tabs.scroll_by(PAGE_LINES),
            Act::View => probe.viewing.cycle_side(),
            Act::Zoom => probe.viewing.camera.toggle_zoom(),
            _ => probe.move_cursor(act.offset(FAR)),
        }
        Next::Stay
    }

    fn follow_menu(&mut self, outcome: Outcome<Choice>, cx: &mut Context) {
        match outcome {
            Outcome::Chosen(Choice::Overlay(overlay)) => {
                self.view.overlay = overlay;
                self.focus = Focus::Looking;
            }
            Outcome::Chosen(Choice::Break(breakpoint)) => self.focus = Focus::Hunting(breakpoint),
            Outcome::Chosen(Choice::WhatIf(what_if)) => self.suppose(what_if, 1, cx),
            Outcome::Nudged(Choice::WhatIf(what_if), by) if what_if.is_dial() => {
                self.suppose(what_if, by, cx)
            }
            Outcome::Cancelled => self.focus = Focus::Looking,
            Outcome::Open | Outcome::Nudged(..) => {}
        }
    }

    fn suppose(&mut self, what_if: WhatIf, by: i32, cx: &mut Context) {
        let is_dial = what_if.is_dial();
        let mut focus = what_if.apply(by, &mut self.probe, cx);
        // A dial's menu opens again to show the new value, and stays on its line.
        if is_dial
            && let Focus::Choosing(before) = &self.focus
            && let Focus::Choosing(after) = &mut focus
        {
            after.selected = before.selected;
        }
        self.focus = focus;
    }

    /// A tick that has not been played yet is hunted for.
    fn jump(&mut self, tick: u32) {
        let end = self.probe.viewing.timeline.end();
        self.probe.seek(tick.min(end));
        self.focus = if tick > end {
            Focus::Hunting(Breakpoint::Tick(tick))
        } else {
            Focus::Looking
        };
    }

    fn click(&mut self, point: Position) {
        self.view.tabs.click(point);
        if let Some(at) = self.probe.viewing.camera.tile_at(point) {
            self.probe.pick(at);
        }
    }
}

impl Screen for Debugger {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.view.draw(&mut self.probe, &mut self.focus, canvas, cx);
    }

    fn acts(&self) -> &'static [Act] {
        match self.focus {
            Focus::Choosing(_) | Focus::Jumping(_) => MENU_ACTS,
            _ => ACTS,
        }
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        self.probe.remark = None;
        match &mut self.focus {
            Focus::Choosing(menu) => {
                let outcome = menu.key(key)?;
                self.follow_menu(outcome, cx);
                Some(Next::Stay)
            }
            Focus::Jumping(digits) => type_number(digits, key).then_some(Next::Stay),
            _ => None,
        }
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        match &mut self.focus {
            Focus::Choosing(menu) => {
                let outcome = menu.act(act);
                self.follow_menu(outcome, cx);
            }
            Focus::Jumping(digits) if act == Act::Confirm && !digits.is_empty() => {
                let tick = digits.parse().unwrap_or(u32::MAX);
                self.jump(tick);
            }
            Focus::Jumping(_) => self.focus = Focus::Looking,
            Focus::Playing | Focus::Hunting(_) if matches!(act, Act::Pause | Act::Cancel) => {
                self.focus = Focus::Looking
            }
            Focus::Hunting(_) => {
                self.focus = Focus::Looking;
                return self.look(act, cx);
            }
            Focus::Driving => match driving::act(act, &mut self.probe) {
                Some(focus) => self.focus = focus,
                None => return self.look(act, cx),
            },
            Focus::Looking | Focus::Playing => return self.look(act, cx),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        if let Focus::Choosing(menu) = &mut self.focus {
            let outcome = menu.mouse(mouse);
            self.follow_menu(outcome, cx);
            return Next::Stay;
        }
        match mouse {
            Mouse::Wheel(by) => self.view.tabs.scroll_by(WHEEL_LINES * by as isize),
            Mouse::Left(point) => match self
                .view
                .bar
                .tick_under(point, &self.probe.viewing.timeline)
            {
                Some(tick) => self.probe.seek(tick),
                None => self.click(point),
            },
            Mouse::Right(point) => self.click(point),
        }
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        match self.focus {
            Focus::Playing => Some(PLAYING_PACE),
            Focus::Hunting(_) => Some(Duration::ZERO),
            _ => None,
        }
    }

    fn tick(&mut self, _: &mut Context) {
        let goes_on = match &self.focus {
            Focus::Hunting(breakpoint) => self.probe.hunt(breakpoint, Instant::now() + SLICE),
            _ => self.probe.step(),
        };
        if !goes_on {
            self.focus = Focus::Looking;
        }
    }
}
