//! The game under study: where in time it stands, and what has been changed in it.

use super::breakpoint::Breakpoint;
use super::causes;
use super::insight::Insight;
use crate::game::input::Input;
use crate::game::{Game, Timeline};
use crate::grid::Pos;
use crate::protocol::{Side, UnitId};
use crate::ui::theme::Ink;
use crate::ui::watch::Viewing;
use ratatui::text::Line;
use std::rc::Rc;
use std::time::Instant;

/// A game that can be stepped both ways, with the reasons for its next tick kept up to date.
pub(super) struct Probe {
    pub viewing: Viewing,
    /// The next tick, played on a copy with tracing on. Dropped whenever the present changes.
    insight: Option<Rc<Insight>>,
    /// How many of the next tick's phases are shown as done.
    pub phases_done: usize,
    /// What came of the last key.
    pub remark: Option<Line<'static>>,
    /// How the squad came to be found, and on which tick.
    causes: Option<(u32, Vec<Line<'static>>)>,
}

impl Probe {
    /// With no subject, it takes the guard nearest to the middle of the view.
    pub fn new(mut viewing: Viewing) -> Self {
        if viewing.subject.is_none() {
            let centre = viewing.camera.centre();
            let guards = viewing.game().world().standing(Side::Red);
            let nearest = guards.min_by_key(|it| it.at.distance_squared(centre));
            viewing.subject = Some(nearest.map_or(UnitId(0), |it| it.id));
        }
        viewing.cursor = None;
        Self {
            viewing,
            insight: None,
            phases_done: 0,
            remark: None,
            causes: None,
        }
    }

    pub fn at_detection(timeline: Timeline) -> Self {
        let Some((tick, unit)) = causes::detection(&timeline) else {
            let mut viewing = Viewing::of(timeline);
            viewing.seek(0);
            return Self::new(viewing);
        };
        let chain = causes::chain(&timeline, unit, tick);
        let mut viewing = Viewing::of(timeline);
        viewing.subject = Some(unit);
        viewing.seek(tick);
        Self {
            causes: Some((tick, chain)),
            ..Self::new(viewing)
        }
    }

    pub fn game(&self) -> &Game {
        self.viewing.game()
    }

    pub fn insight(&mut self) -> Rc<Insight> {
        let insight = self
            .insight
            .get_or_insert_with(|| Rc::new(Insight::of(&self.viewing)));
        Rc::clone(insight)
    }

    /// How the squad came to be found, if that happened on this tick.
    pub fn causes(&self) -> Option<&[Line<'static>]> {
        match &self.causes {
            Some((tick, chain)) if *tick == self.game().tick() => Some(chain),
            _ => None,
        }
    }

    fn leave_the_present(&mut self) {
        self.insight = None;
        self.phases_done = 0;
    }

    pub fn seek(&mut self, tick: u32) {
        self.leave_the_present();
        self.viewing.seek(tick);
    }

    /// False at the end of the game.
    pub fn step(&mut self) -> bool {
        self.leave_the_present();
        self.viewing.advance()
    }

    /// In the middle of a tick, goes back only to its start.
    pub fn step_back(&mut self) {
        let now = self.game().tick();
        if self.phases_done > 0 {
            self.seek(now);
        } else {
            self.seek(now.saturating_sub(1));
        }
    }

    pub fn step_phase(&mut self) {
        self.phases_done += 1;
        if self.phases_done >= self.insight().phases.len() {
            self.step();
        }
    }

    /// Plays on toward a breakpoint. True if time ran out before it, or the end, was reached.
    pub fn hunt(&mut self, breakpoint: &Breakpoint, deadline: Instant) -> bool {
        while self.step() {
            if let Some((unit, what)) = breakpoint.hit(&self.viewing.timeline) {
                self.remark = Some(what);
                self.viewing.subject = unit.or(self.viewing.subject);
                self.viewing.cursor = None;
                return false;
            }
            if Instant::now() >= deadline {
                return true;
            }
        }
        false
    }

    pub fn cycle_subject(&mut self, by: i32) {
        self.viewing.cycle_subject(by);
        self.insight = None;
    }

    /// Chooses the unit on a tile, or else puts the cursor there.
    pub fn pick(&mut self, at: Pos) {
        self.viewing.pick(at);
        self.insight = None;
    }

    /// The tile that a what-if applies to.
    pub fn spot(&self) -> Pos {
        let subject = self.viewing.subject_body().map(|it| it.at);
        self.viewing
            .cursor
            .or(subject)
            .unwrap_or(self.viewing.camera.centre())
    }

    pub fn move_cursor(&mut self, by: Pos) {
        self.viewing.cursor = Some(self.game().world().grid.clamp(self.spot() + by));
    }

    /// Changes the present, so that the game goes on along a new branch.
    pub fn give(&mut self, input: Input) {
        self.viewing.timeline.give(input);
        self.leave_the_present();
        self.causes = None;
        self.remark = Some(Ink::Good.of("Changed. Step on to see what comes of it."));
    }
}
