//! The debugger: steps a game both ways, and says why each mind is about to do what it does.

mod breakpoint;
mod causes;
mod insight;
mod overlay;
mod side_panels;
mod unit_panels;
mod view;
mod what_if;

use super::app::{Context, Mouse, Next, Screen};
use super::canvas::Canvas;
use super::keys::{Act, Key};
use super::watch::{Spectator, Viewing};
use super::widgets::{MENU_ACTS, Menu, Outcome, cycled, type_number};
use crate::game::Timeline;
use crate::protocol::{Side, UnitId};
use crate::rules::Named;
use breakpoint::Breakpoint;
use insight::Insight;
use overlay::Overlay;
use ratatui::layout::Rect;
use ratatui::text::Line;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};
use strum::{Display, IntoStaticStr, VariantArray};

/// How long a hunt for a breakpoint or a far tick runs between frames.
const SLICE: Duration = Duration::from_millis(30);

const ACTS: &[Act] = {
    use Act::*;
    &[
        StepOn, StepBack, Phase, MarkOn, MarkBack, Jump, Break, Pause, Next, Previous, Confirm,
        PanelOn, PanelBack, PageUp, PageDown, Overlay, WhatIf, View, Zoom, Debugger, Cancel, Help,
        Quit, Up, Down, Left, Right, FarUp, FarDown, FarLeft, FarRight,
    ]
};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum Panel {
    Why,
    Senses,
    Trees,
    Side,
    Roles,
    Log,
}

#[derive(Clone)]
enum Choice {
    Overlay(Overlay),
    Break(Breakpoint),
    WhatIf(what_if::WhatIf),
}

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

pub(super) struct Debugger {
    viewing: Viewing,
    /// The next tick, played on a copy with tracing on. Dropped whenever the present changes.
    insight: Option<Insight>,
    /// How many of the next tick's phases are shown as done.
    phases_done: usize,
    focus: Focus,
    panel: Panel,
    scroll: usize,
    overlay: Overlay,
    remark: Option<Line<'static>>,
    /// How the squad came to be found, and on which tick.
    causes: Option<(u32, Vec<Line<'static>>)>,
    /// Where the timeline and each panel's tab were drawn.
    timeline_area: Rect,
    tabs: Vec<(Rect, Panel)>,
}

impl Debugger {
    pub fn new(mut viewing: Viewing) -> Self {
        let (world, centre) = (viewing.game().world(), viewing.camera.centre());
        let nearest = world
            .standing(Side::Red)
            .min_by_key(|it| it.at.distance_squared(centre))
            .map(|it| it.id);
        (viewing.subject, viewing.cursor) = (viewing.subject.or(nearest).or(Some(UnitId(0))), None);
        Self {
            viewing,
            insight: None,
            phases_done: 0,
            focus: Focus::Looking,
            panel: Panel::Why,
            scroll: 0,
            overlay: Overlay::Cones,
            remark: None,
            causes: None,
            timeline_area: Rect::default(),
            tabs: Vec::new(),
        }
    }

    /// Opens on the guard who first turned hostile, at that moment, with the chain of causes.
    pub fn at_detection(timeline: Timeline) -> Self {
        let (mut viewing, found) = (Viewing::of(timeline.clone()), causes::detection(&timeline));
        viewing.subject = found.map(|(_, unit)| unit);
        viewing.seek(found.map_or(0, |(tick, _)| tick));
        Self {
            causes: found.map(|(tick, unit)| (tick, causes::chain(&timeline, unit, tick))),
            ..Self::new(viewing)
        }
    }

    fn seek(&mut self, tick: u32) {
        self.viewing.seek(tick);
        (self.insight, self.phases_done) = (None, 0);
    }

    /// False at the end of the game.
    fn step(&mut self) -> bool {
        (self.insight, self.phases_done) = (None, 0);
        self.viewing.advance()
    }

    fn now(&self) -> u32 {
        self.viewing.game().tick()
    }

    fn step_phase(&mut self) {
        self.phases_done += 1;
        if self.phases_done
            >= self
                .insight
                .get_or_insert_with(|| Insight::of(&self.viewing))
                .phases
                .len()
        {
            self.step();
        }
    }

    fn look(&mut self, act: Act, cx: &mut Context) -> Next {
        let viewing = &mut self.viewing;
        match act {
            Act::Cancel if viewing.cursor.take().is_some() => {}
            Act::Cancel | Act::Quit => return Next::Pop,
            Act::Debugger => {
                viewing.cursor = None;
                return Next::replace(Spectator::new(viewing.clone()));
            }
            Act::StepOn => _ = self.step(),
            Act::StepBack => self.seek(self.now().saturating_sub((self.phases_done == 0).into())),
            Act::Phase => self.step_phase(),
            Act::MarkOn => self.focus = Focus::Hunting(Breakpoint::Mark),
            Act::MarkBack => self.seek(breakpoint::last_mark(&self.viewing.timeline)),
            Act::Pause => self.focus = Focus::Playing,
            Act::Jump => self.focus = Focus::Jumping(String::new()),
            Act::Break => self.focus = Focus::Choosing(breakpoint::menu(viewing)),
            Act::Overlay => self.focus = Focus::Choosing(overlay::menu(self.overlay)),
            Act::WhatIf => self.open_what_ifs(cx),
            Act::Next | Act::Previous => {
                viewing.cycle_subject(if act == Act::Next { 1 } else { -1 });
                self.insight = None;
            }
            Act::Confirm => {
                viewing.cursor.into_iter().for_each(|at| viewing.pick(at));
                self.insight = None;
            }
            Act::PanelOn | Act::PanelBack => {
                self.panel = cycled(
                    Panel::ALL,
                    Some(&self.panel),
                    if act == Act::PanelOn { 1 } else { -1 },
                )
                .unwrap_or(self.panel);
                self.scroll = 0;
            }
            Act::PageUp => self.scroll = self.scroll.saturating_sub(10),
            Act::PageDown => self.scroll += 10,
            Act::View => viewing.cycle_side(),
            Act::Zoom => viewing.camera.toggle_zoom(),
            _ => {
                let step = act
                    .heading()
                    .map(|(dir, far)| dir.offset() * if far { 6 } else { 1 })
                    .unwrap_or_default();
                self.viewing.cursor =
                    Some(self.viewing.game().world().grid.clamp(self.spot() + step));
            }
        }
        Next::Stay
    }

    /// The tile that a what-if applies to.
    fn spot(&self) -> crate::grid::Pos {
        self.viewing
            .cursor
            .or(self.viewing.subject_body().map(|it| it.at))
            .unwrap_or(self.viewing.camera.centre())
    }

    fn follow_menu(&mut self, outcome: Outcome<Choice>, cx: &mut Context) -> Next {
        match outcome {
            Outcome::Chosen(Choice::Overlay(overlay)) => {
                (self.overlay, self.focus) = (overlay, Focus::Looking)
            }
            Outcome::Chosen(Choice::Break(breakpoint)) => self.focus = Focus::Hunting(breakpoint),
            Outcome::Chosen(Choice::WhatIf(what_if)) => self.suppose(what_if, 1, cx),
            Outcome::Nudged(Choice::WhatIf(what_if), by) if what_if.is_dial() => {
                self.suppose(what_if, by, cx)
            }
            Outcome::Cancelled => self.focus = Focus::Looking,
            Outcome::Open | Outcome::Nudged(..) => {}
        }
        Next::Stay
    }
}

impl Screen for Debugger {
    fn draw(&mut self, canvas: &mut Canvas, cx: &Context) {
        self.draw_debugger(canvas, cx);
    }

    fn acts(&self) -> &'static [Act] {
        if matches!(self.focus, Focus::Choosing(_) | Focus::Jumping(_)) {
            MENU_ACTS
        } else {
            ACTS
        }
    }

    fn key(&mut self, key: &Key, cx: &mut Context) -> Option<Next> {
        self.remark = None;
        match &mut self.focus {
            Focus::Choosing(menu) => menu.key(key).map(|outcome| self.follow_menu(outcome, cx)),
            Focus::Jumping(digits) => type_number(digits, key).then_some(Next::Stay),
            _ => None,
        }
    }

    fn act(&mut self, act: Act, cx: &mut Context) -> Next {
        if matches!(self.focus, Focus::Driving) && self.drive(act) {
            return Next::Stay;
        }
        match &mut self.focus {
            Focus::Choosing(menu) => {
                let outcome = menu.act(act);
                return self.follow_menu(outcome, cx);
            }
            Focus::Jumping(digits) if act == Act::Confirm && !digits.is_empty() => {
                let tick = digits.parse().unwrap_or(u32::MAX);
                self.focus = if tick > self.viewing.timeline.end() {
                    Focus::Hunting(Breakpoint::Tick(tick))
                } else {
                    Focus::Looking
                };
                self.seek(tick.min(self.viewing.timeline.end()));
            }
            Focus::Jumping(_) => self.focus = Focus::Looking,
            Focus::Playing | Focus::Hunting(_) if matches!(act, Act::Pause | Act::Cancel) => {
                self.focus = Focus::Looking
            }

            Focus::Hunting(_) => {
                self.focus = Focus::Looking;
                return self.look(act, cx);
            }
            _ => return self.look(act, cx),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Next {
        match (&mut self.focus, mouse) {
            (Focus::Choosing(menu), _) => {
                let outcome = menu.mouse(mouse);
                return self.follow_menu(outcome, cx);
            }
            (_, Mouse::Wheel(by)) => {
                self.scroll = self.scroll.saturating_add_signed(3 * by as isize)
            }
            (_, Mouse::Left(point)) if self.timeline_area.contains(point) => {
                self.seek(self.tick_at(point.x - self.timeline_area.x))
            }
            (_, Mouse::Left(point) | Mouse::Right(point)) => {
                self.panel = self
                    .tabs
                    .iter()
                    .find(|(tab, _)| tab.contains(point))
                    .map_or(self.panel, |(_, panel)| *panel);
                self.viewing
                    .camera
                    .tile_at(point)
                    .into_iter()
                    .for_each(|at| self.viewing.pick(at));
                self.insight = None;
            }
        }
        Next::Stay
    }

    fn pace(&self) -> Option<Duration> {
        match self.focus {
            Focus::Playing => Some(Duration::from_millis(200)),
            Focus::Hunting(_) => Some(Duration::ZERO),
            _ => None,
        }
    }

    fn tick(&mut self, _: &mut Context) {
        let (started, hunted) = (
            Instant::now(),
            if let Focus::Hunting(it) = &self.focus {
                Some(it.clone())
            } else {
                None
            },
        );
        while started.elapsed() < SLICE {
            if !self.step() {
                self.focus = Focus::Looking;
                return;
            }
            let Some(breakpoint) = &hunted else { return };
            if let Some((unit, what)) = breakpoint.hit(&self.viewing.timeline) {
                (self.focus, self.remark) = (Focus::Looking, Some(what));
                (self.viewing.subject, self.viewing.cursor) = (unit.or(self.viewing.subject), None);
                return;
            }
        }
    }
}
