//! The state shared by the spectator and the debugger, so that the user can switch between them on the same game.

mod action;
mod bots;
mod link;
mod seeking;
mod study;

pub(in crate::ui) use link::{Link, NO_LINK};
pub(in crate::ui) use seeking::{SeekState, ticks_per_frame};

use crate::bots::{BotError, BotSetup};
use crate::content::Content;
use crate::content::edits::is_file_of_edits;
use crate::game::MapSource;
use crate::game::branches::Branches;
use crate::game::input::Input;
use crate::game::{Game, Setup, Timeline};
use crate::grid::{Dir, Pos};
use crate::protocol::{Body, Find, Side, UnitId};
use crate::storage::files::{Format, Saved};
use crate::storage::slot::Slot;
use crate::ui::board::{Board, Camera, FogOfWar};
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::marks::Mark;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use bots::MatchBots;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use study::Study;

/// How many tiles the camera pans per key press.
const PAN_TILES: i32 = 6;
/// A report of an enemy is shown for this many ticks.
const REPORT_TICKS: u32 = 12;

/// A game being watched, and where the watcher is looking.
#[derive(Clone)]
pub(in crate::ui) struct Viewing {
    pub timeline: Timeline,
    /// The map source and setup for the next match. `None` for a replay.
    source: Option<(MapSource, Setup)>,
    /// Where a replay stops. Only the debugger plays on past it.
    last_tick: Option<u32>,
    pub camera: Camera,
    pub subject: Option<UnitId>,
    /// A tile that the user moved the camera to. It takes priority over the subject and the automatic focus.
    pub cursor: Option<Pos>,
    /// Whose knowledge is shown; `None` shows everything.
    pub side: Option<Side>,
    pub study: Study,
    /// Set after a long seek. `timeline` is then rebuilt from events alone, without AI state, while the full timeline
    /// catches up here.
    catching_up: Option<SeekState>,
    bots: Option<Rc<RefCell<MatchBots>>>,
}

impl Viewing {
    pub fn of(timeline: Timeline) -> Self {
        Self {
            timeline,
            source: None,
            last_tick: None,
            camera: Camera::default(),
            subject: None,
            cursor: None,
            side: None,
            study: Study::default(),
            catching_up: None,
            bots: None,
        }
    }

    pub fn study(timeline: Timeline, branches: Branches, slot: Option<Slot>) -> Self {
        let study = Study {
            branches,
            is_unsaved: false,
            slot,
        };
        // If the save has decision edits, select a unit on the side that was edited.
        let game = timeline.preview_decisions();
        let edited = game
            .content
            .sources
            .iter()
            .rfind(|it| is_file_of_edits(it))
            .and_then(|it| it.side);
        let subject = edited
            .and_then(|side| game.world().standing(side).next())
            .map(|it| it.id);
        Self {
            study,
            subject,
            ..Self::of(timeline)
        }
    }

    pub fn following(self, subject: Option<UnitId>) -> Self {
        Self {
            subject: subject.or(self.subject),
            ..self
        }
    }

    pub fn with_bots(mut self, setup: BotSetup) -> Self {
        self.start_bots(setup);
        self
    }

    fn start_bots(&mut self, setup: BotSetup) {
        self.bots = Some(Rc::new(RefCell::new(MatchBots::new(setup))));
        self.consult_bots();
    }

    /// Bots play only on the original branch. On other branches, the built-in AI controls their units.
    fn consult_bots(&mut self) {
        if let Some(bots) = &self.bots
            && self.is_on_the_original()
            && !self.is_catching_up()
        {
            bots.borrow_mut().consult(&mut self.timeline);
        }
    }

    pub fn bot_failure(&self) -> Option<String> {
        self.bots
            .as_ref()?
            .borrow()
            .failure
            .as_ref()
            .map(BotError::to_string)
    }

    fn has_bots(&self) -> bool {
        self.bots
            .as_ref()
            .is_some_and(|bots| bots.borrow().setup.commands != [None, None])
    }

    fn is_on_the_original(&self) -> bool {
        self.study.branches.current() == 0
    }

    pub fn live(timeline: Timeline, venue: MapSource, setup: Setup) -> Self {
        Self {
            source: Some((venue, setup)),
            ..Self::of(timeline)
        }
    }

    pub fn replay(mut timeline: Timeline) -> Self {
        timeline.seek(0);
        Self {
            last_tick: Some(timeline.end()),
            ..Self::of(timeline)
        }
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn fog(&self) -> FogOfWar<'_> {
        FogOfWar::of(self.game(), self.side)
    }

    pub fn is_live(&self) -> bool {
        self.source.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.game().winner().is_some()
            || self.last_tick == Some(self.game().tick()) && self.is_on_the_original()
            || self.timeline.diverged_since().is_some()
                && !self.is_catching_up()
                && self.game().tick() == self.timeline.end()
    }

    pub fn advance(&mut self) -> bool {
        let next = self.game().tick() + 1;
        if self.is_catching_up() {
            self.seek(next);
            return self.game().tick() == next;
        }
        let moved = self.bot_failure().is_none() && self.timeline.advance();
        self.consult_bots();
        moved
    }

    /// Shows an already played tick immediately. If simulating the AI up to that tick would be slow, that work is
    /// deferred to `catch_up`.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.clamp(self.timeline.start(), self.timeline.end());
        if let Some(winding) = self.catching_up.take() {
            self.catching_up = Some(SeekState::new(winding.timeline, tick));
        } else if self.timeline.ticks_to_reach(tick) > ticks_per_frame(&self.timeline) {
            let quick = self.timeline.events_only();
            self.catching_up = Some(SeekState::new(
                std::mem::replace(&mut self.timeline, quick),
                tick,
            ));
        }
        self.timeline.seek(tick);
    }

    pub fn is_catching_up(&self) -> bool {
        self.catching_up.is_some()
    }

    /// Returns the delay until `catch_up` should be called, if a seek is in progress.
    pub fn pace(&self) -> Option<Duration> {
        self.catching_up.as_ref().map(SeekState::pace)
    }

    /// Does one frame's share of a deferred seek. Returns true if this call completed it.
    pub fn catch_up(&mut self) -> bool {
        let Some(done) = self.catching_up.take_if(|winding| winding.work()) else {
            return false;
        };
        self.timeline = done.timeline;
        true
    }

    /// Blocks until any deferred seek is complete.
    pub fn settle(&mut self) {
        while self.is_catching_up() {
            self.catch_up();
        }
    }

    /// Applies an input at the current tick. First forks a branch called `name`, unless the game is at the end of a
    /// branch that the user created.
    pub fn give(&mut self, input: Input, name: &str) {
        self.settle();
        if self.study.branches.change_needs_fork(&self.timeline) {
            // A new branch also runs without the bots. Say so in its name, so that the resulting differences are not
            // attributed to this input.
            let name = if self.has_bots() {
                format!("{name}, no bot")
            } else {
                name.into()
            };
            self.study.branches.fork(&self.timeline, &name);
        }
        self.timeline.give(input);
        self.study.is_unsaved = true;
    }

    /// Switches to another branch, at the same tick or the nearest tick that has been played there.
    pub fn switch_branch(&mut self, index: usize) {
        self.settle();
        let tick = self.game().tick();
        self.study.branches.switch(index, &mut self.timeline);
        self.seek(tick);
    }

    /// Saves the game with all its branches. Returns false if the write failed.
    pub fn save_study(&mut self, cx: &mut Context) -> bool {
        self.settle();
        self.study.save(&self.timeline, cx)
    }

    /// Writes all that has been played on this branch.
    pub fn save_replay(&self, cx: &mut Context) {
        let mut whole = self.timeline.events_only();
        whole.seek(whole.end());
        let path = cx.store.unused("replays/match", "replay");
        if cx
            .report(Saved::of(&whole).write(&path, Format::Replay))
            .is_some()
        {
            cx.notice = Some(format!(
                "Saved to tick {}, under Replays: {}",
                whole.end(),
                path.display()
            ));
        }
    }

    pub fn next_match(&mut self, content: &Content) -> Result<(), String> {
        let Some((venue, setup)) = &mut self.source else {
            self.seek(0);
            return Ok(());
        };
        setup.seed = setup.seed.wrapping_add(1);
        self.timeline = Timeline::new(venue.game(content, setup)?);
        self.study = Study::default();
        self.catching_up = None;
        if let Some(setup) = self.bots.take().map(|bots| bots.borrow().setup.clone()) {
            self.start_bots(setup);
        }
        self.subject = None;
        self.cursor = None;
        Ok(())
    }

    /// Returns the selected unit. Returns `None` if there is none, or if it has not spawned by the current tick.
    pub fn subject_body(&self) -> Option<&Body> {
        Some(&self.game().world().units.get(self.subject?.index())?.body)
    }

    pub fn cycle_subject(&mut self, by: i32) {
        let fog = self.fog();
        let units: Vec<UnitId> = fog
            .world
            .bodies()
            .filter(|it| it.standing() && fog.shows(it))
            .map(|it| it.id)
            .collect();
        self.subject = cycled(&units, self.subject.as_ref(), by);
        self.cursor = None;
    }

    pub fn cycle_side(&mut self) {
        self.side = cycled(
            &[None, Some(Side::Blue), Some(Side::Red)],
            Some(&self.side),
            1,
        )
        .flatten();
    }

    /// Selects the unit on a tile, or moves the camera there if it has no visible unit.
    pub fn pick(&mut self, at: Pos) {
        let fog = self.fog();
        match fog.body_at(at) {
            Some(body) => {
                self.subject = Some(body.id);
                self.cursor = None;
            }
            None => self.cursor = Some(fog.chart.clamp(at)),
        }
    }

    pub fn pan(&mut self, dir: Dir) {
        let from = self.cursor.unwrap_or(self.camera.centre());
        let grid = &self.game().world().grid;
        self.cursor = Some(grid.clamp(from + dir.offset() * PAN_TILES));
    }

    pub fn place_camera(&mut self, area: Rect) {
        let focus = self
            .cursor
            .or(self.subject_body().map(|it| it.at))
            .unwrap_or_else(|| action::focus(self));
        self.camera
            .follow(area, &self.timeline.game().world().grid, focus);
    }

    pub fn finds<'a>(&self, fog: &'a FogOfWar) -> impl Iterator<Item = (Pos, Find)> + 'a {
        fog.world
            .finds
            .iter()
            .copied()
            .filter(|&(at, find)| find == Find::Objective || fog.sees(at))
    }

    /// If the view is limited to one side, marks the recently reported enemy positions on that side's blackboard.
    pub fn paint_reports(&self, board: &mut Board, fog: &FogOfWar) {
        let Some(side) = self.side else {
            return;
        };
        let blackboard = &self.game().side(side).knowledge.board;
        for contact in blackboard.recent(fog.world.tick, REPORT_TICKS) {
            board.mark(contact.seen.at, Mark::Suspected);
        }
    }

    pub fn headline(&self) -> Line<'static> {
        let game = self.game();
        let line = Ink::Title
            .of(format!(" {} ", game.state.title))
            .and(Ink::Strong.of(format!("tick {}", game.tick())))
            .and(Ink::Dim.of(format!(", seed {}", game.state.seed)));
        if !self.study.branches.has_forked() {
            return line;
        }
        let unsaved = if self.study.is_unsaved { "*" } else { "" };
        line.and(Ink::Good.of(format!("  ◆ {}{unsaved}", self.study.branches.name())))
    }

    pub fn standpoint(&self) -> String {
        self.side
            .map_or("all seen".into(), |side| format!("as {side} knows it"))
    }
}
