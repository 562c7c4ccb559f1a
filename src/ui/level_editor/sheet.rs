//! The map on the drawing board: the draft, the way back through its changes, and all that is worked out from it.

use crate::content::map::Placement;
use crate::content::map::draft::{Draft, Finding, Preview};
use crate::content::{Content, Map};
use crate::game::Setup;
use crate::game::trial::Rounds;
use crate::grid::Pos;
use crate::protocol::Mode;
use crate::ui::widgets::History;
use crate::world::World;
use std::time::{Duration, Instant};

/// The guards' rounds are followed for this long.
pub(super) const ROUND_TICKS: usize = 120;
/// The slow checks wait this long after a change, in case another is coming.
const PAUSE: Duration = Duration::from_millis(150);
const SLICE: Duration = Duration::from_millis(20);

pub(super) struct Sheet {
    draft: Draft,
    history: History<Draft>,
    content: Content,
    setup: Setup,
    preview: Preview,
    /// The map at tick 0, to be drawn.
    world: Option<World>,
    /// `None` until the check has been run on the latest change.
    findings: Option<Vec<Finding>>,
    rounds: Option<Rounds>,
}

impl Sheet {
    pub fn new(draft: Draft, content: Content, setup: Setup) -> Self {
        let mut sheet = Self {
            preview: draft.preview(&content),
            draft,
            history: History::default(),
            content,
            setup,
            world: None,
            findings: None,
            rounds: None,
        };
        sheet.read_again();
        sheet
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// As much of it as can be read.
    pub fn map(&self) -> &Map {
        &self.preview.map
    }

    /// Or else why it cannot be played.
    pub fn playable(&self) -> Result<&Map, String> {
        match &self.preview.fault {
            Some(fault) => Err(format!("Mend this first: {}.", fault.cause)),
            None => Ok(self.map()),
        }
    }

    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    pub fn findings(&self) -> Option<&[Finding]> {
        self.findings.as_deref()
    }

    pub fn rounds(&self) -> Option<&Rounds> {
        self.rounds.as_ref()
    }

    pub fn unit_at(&self, at: Pos) -> Option<&Placement> {
        self.map().units.iter().find(|unit| unit.at == at)
    }

    /// The last of those that a tile is in, with its place in the file.
    pub fn room_at(&self, at: Pos) -> Option<usize> {
        self.map()
            .site
            .rooms
            .iter()
            .rposition(|room| room.contains(at))
    }

    /// The floor that would suit a tile, if what is on it were taken away.
    pub fn floor_for(&self, at: Pos) -> char {
        let count = |floor| {
            at.square(1)
                .filter(|&near| self.draft.glyph(near) == floor)
                .count()
        };
        if count(',') > count('.') { ',' } else { '.' }
    }

    /// One step that can be undone, unless it changes nothing.
    pub fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.clone();
        change(&mut self.draft);
        if self.draft.text() != before.text() {
            self.history.record(before);
            self.read_again();
        }
    }

    /// More of the last step, as when the mouse is dragged.
    pub fn go_on_changing(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.draft);
        self.read_again();
    }

    pub fn undo(&mut self) -> bool {
        let undone = self.history.undo(&mut self.draft);
        self.read_again();
        undone
    }

    pub fn redo(&mut self) -> bool {
        let redone = self.history.redo(&mut self.draft);
        self.read_again();
        redone
    }

    fn read_again(&mut self) {
        self.preview = self.draft.preview(&self.content);
        let world = self.setup.world(self.map(), &self.content.book.rules);
        self.world = world.ok().map(|(world, _)| world);
        self.findings = None;
        self.rounds = None;
    }

    /// How soon `work` is wanted.
    pub fn pace(&self) -> Option<Duration> {
        match &self.rounds {
            _ if self.findings.is_none() => Some(PAUSE),
            Some(rounds) if rounds.worlds.len() <= ROUND_TICKS => Some(Duration::ZERO),
            _ => None,
        }
    }

    /// Checks the map, and then follows the guards round it.
    pub fn work(&mut self) {
        if self.findings.is_none() {
            self.findings = Some(self.preview.check(&self.content));
            if self.playable().is_ok_and(|map| map.mode == Mode::Mission) {
                self.rounds = Rounds::begin(self.map(), &self.content, &self.setup).ok();
            }
            return;
        }
        let started = Instant::now();
        while let Some(rounds) = &mut self.rounds
            && rounds.worlds.len() <= ROUND_TICKS
            && started.elapsed() < SLICE
        {
            rounds.step();
        }
    }
}
