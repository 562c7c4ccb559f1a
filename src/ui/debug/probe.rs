//! The game being debugged: its current position in time, and the changes made to it.

use super::breakpoint::Breakpoint;
use super::causes;
use super::insight::Insight;
use super::recall::Recall;
use crate::game::input::Input;
use crate::game::{Game, Timeline};
use crate::grid::Pos;
use crate::protocol::{Side, UnitId};
use crate::ui::theme::Ink;
use crate::ui::viewing::Viewing;
use ratatui::text::Line;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// A game that can be stepped forward and backward, with an up-to-date explanation of its next tick.
pub(super) struct Probe {
    pub viewing: Viewing,
    /// The next tick, played on a copy with tracing on. This cache is cleared whenever the current state changes.
    insight: Option<Rc<Insight>>,
    recall: Recall,
    /// How many of the next tick's phases are shown as done.
    pub phases_done: usize,
    /// The status message from the last key.
    pub remark: Option<Line<'static>>,
    /// The tick on which the crew was detected, and the chain of causes.
    causes: Option<(u32, Vec<Line<'static>>)>,
}

impl Probe {
    /// If no unit is selected, selects the guard nearest to the centre of the view.
    pub fn new(mut viewing: Viewing) -> Self {
        if viewing.subject.is_none() {
            let centre = viewing.camera.centre();
            let guards = viewing.game().world().standing(Side::Red);
            let nearest = guards.min_by_key(|it| {
                let can_decide = it.active() && viewing.game().rules().kind(it.kind).can_fight();
                (
                    !can_decide,
                    it.aim.is_none(),
                    it.at.distance_squared(centre),
                )
            });
            viewing.subject = Some(nearest.map_or(UnitId(0), |it| it.id));
        }
        viewing.cursor = None;
        Self {
            viewing,
            insight: None,
            recall: Recall::default(),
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
        Self {
            causes: Some((tick, chain)),
            ..Self::at(timeline, tick, unit)
        }
    }

    pub fn game(&self) -> &Game {
        self.viewing.game()
    }

    pub fn insight(&mut self) -> Rc<Insight> {
        let insight = self.insight.get_or_insert_with(|| {
            let mut insight = Insight::of(&self.viewing);
            for tick in insight.ticks_to_recall() {
                if let Some(reasons) = self.recall.reasons(&self.viewing, tick) {
                    insight.earlier.insert(tick, reasons);
                }
            }
            Rc::new(insight)
        });
        Rc::clone(insight)
    }

    /// How soon `work` should be called, or `None` if there is nothing to do.
    pub fn pace(&self) -> Option<Duration> {
        self.viewing.pace().or(self.recall.pace())
    }

    /// Performs one slice of the work that is too slow to finish between two frames.
    pub fn work(&mut self) {
        let has_news = if self.viewing.is_catching_up() {
            self.viewing.catch_up()
        } else {
            self.recall.work(&self.viewing)
        };
        if has_news {
            self.insight = None;
        }
    }

    /// Whether a change can be made on this tick.
    pub fn can_branch(&self) -> bool {
        self.game().winner().is_none() && self.viewing.timeline.diverged_since().is_none()
    }

    /// Clears the cached traces, which are valid only for one unit on one branch.
    fn forget_reasons(&mut self) {
        self.insight = None;
        self.recall = Recall::default();
    }

    /// Starts on a given unit, at a tick that has already been played.
    pub fn at(timeline: Timeline, tick: u32, unit: UnitId) -> Self {
        let mut viewing = Viewing::of(timeline);
        viewing.subject = Some(unit);
        viewing.seek(tick);
        Self::new(viewing)
    }

    /// Returns the chain of causes of the crew's detection, if that happened on the current tick.
    pub fn causes(&self) -> Option<&[Line<'static>]> {
        match &self.causes {
            Some((tick, chain)) if *tick == self.game().tick() => Some(chain),
            _ => None,
        }
    }

    fn clear_tick_state(&mut self) {
        self.insight = None;
        self.recall.stop();
        self.phases_done = 0;
    }

    pub fn seek(&mut self, tick: u32) {
        self.clear_tick_state();
        self.viewing.seek(tick);
    }

    /// Advances one tick. Returns false at the end of the game.
    pub fn step(&mut self) -> bool {
        self.clear_tick_state();
        self.viewing.advance()
    }

    /// Goes back one tick, or to the start of the current tick if some of its phases have been stepped through.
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

    /// Runs toward a breakpoint. Returns true if the deadline passed before the breakpoint or the game's end.
    pub fn hunt(&mut self, breakpoint: &Breakpoint, deadline: Instant) -> bool {
        let mut meeting = breakpoint.met_by(self.game());
        while self.step() {
            if let Some((unit, what)) = breakpoint.hit(&self.viewing.timeline, &mut meeting) {
                self.remark = Some(what);
                self.viewing.subject = unit.or(self.viewing.subject);
                self.viewing.cursor = None;
                self.forget_reasons();
                return false;
            }
            if Instant::now() >= deadline {
                return true;
            }
        }
        self.remark = Some(Ink::Warn.of("The game ended first."));
        false
    }

    pub fn cycle_subject(&mut self, by: i32) {
        self.viewing.cycle_subject(by);
        self.forget_reasons();
    }

    /// Selects the unit on a tile, or moves the cursor there if it is empty.
    pub fn pick(&mut self, at: Pos) {
        let subject = self.viewing.subject;
        self.viewing.pick(at);
        if self.viewing.subject != subject {
            self.forget_reasons();
        }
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

    /// Applies an input at the current tick. Any ticks already played after it are kept on their original branch.
    pub fn give(&mut self, input: Input, branch_name: &str) {
        self.viewing.give(input, branch_name);
        self.reset_for_new_timeline();
        self.remark = Some(Ink::Good.of("Changed, on a branch. Step on to see what comes of it."));
    }

    pub fn switch_branch(&mut self, index: usize) {
        self.viewing.switch_branch(index);
        self.reset_for_new_timeline();
    }

    /// Shows another timeline without creating a branch, to preview an edit.
    pub fn show(&mut self, timeline: Timeline) {
        self.viewing.timeline = timeline;
        self.reset_for_new_timeline();
    }

    fn reset_for_new_timeline(&mut self) {
        self.clear_tick_state();
        self.forget_reasons();
        self.causes = None;
    }
}
