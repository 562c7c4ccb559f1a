//! The map being edited: the draft, its undo history, and the data derived from it.
//!
//! For a large map, the derived data is computed in the background and lags behind the draft, so that input stays
//! responsive.

use super::job::Job;
use crate::arena::trial::Rounds;
use crate::content::map::Placement;
use crate::content::map::draft::{Draft, Finding, Preview};
use crate::content::{Content, Map};
use crate::game::Setup;
use crate::grid::{Grid, Pos};
use crate::protocol::Mode;
use crate::ui::widgets::History;
use crate::world::World;
use std::sync::Arc;
use std::time::Duration;

/// The length of the patrol preview, in ticks.
pub(super) const ROUND_TICKS: usize = 120;
/// The slow checks wait this long after a change, in case another follows.
const PAUSE: Duration = Duration::from_millis(150);
/// Each undo step may hold a copy of all the map's tables, so a large map keeps fewer steps.
const LARGE_MAP_UNDO_STEPS: usize = 30;

/// A draft, parsed into a map.
struct Reading {
    draft: Draft,
    preview: Preview,
    /// The world at tick 0, for drawing.
    world: Option<World>,
    /// The grid with its locks removed, for finding the guards' paths.
    unlocked: Grid,
}

impl Reading {
    fn of(draft: Draft, content: &Content, setup: &Setup) -> Arc<Self> {
        let preview = draft.preview(content);
        let map = &preview.map;
        let unlocked = map.site.without_locks(&map.grid);
        // Prepare the pathfinding data now, so that drawing a patrol does not have to wait for it.
        unlocked.prepare_paths();
        let world = setup
            .world(map, &content.book.rules)
            .ok()
            .map(|(world, _)| world);
        Arc::new(Self {
            draft,
            preview,
            world,
            unlocked,
        })
    }
}

/// A slow computation on a `Reading`, with its cached result. At most one job runs, however fast the map changes.
struct Derived<T> {
    value: Option<T>,
    job: Option<Job<T>>,
    /// Whether the running job was started for an earlier draft.
    is_stale: bool,
}

impl<T: Send + 'static> Derived<T> {
    const NONE: Self = Self {
        value: None,
        job: None,
        is_stale: false,
    };

    fn forget(&mut self) {
        self.value = None;
        self.is_stale = self.job.is_some();
    }

    /// Starts the work if it is needed, and takes the result if it is ready.
    fn advance(&mut self, is_slow: bool, work: impl FnOnce() -> T + Send + 'static) {
        if self.value.is_none() && self.job.is_none() {
            self.job = Some(Job::start(is_slow, work));
        }
        if let Some(value) = Job::take_ready(&mut self.job)
            && !std::mem::take(&mut self.is_stale)
        {
            self.value = Some(value);
        }
    }
}

pub(super) struct Sheet {
    draft: Draft,
    history: History<Draft>,
    content: Content,
    setup: Setup,
    reading: Arc<Reading>,
    next_reading: Option<Job<Arc<Reading>>>,
    findings: Derived<Vec<Finding>>,
    /// The patrol preview. Its value is `None` if the map is not a playable mission.
    rounds: Derived<Option<Rounds>>,
    /// Whether to compute the patrol preview. For a large map this is done only on request.
    wants_rounds: bool,
    /// Whether the draft has changed since `take_change` was last called.
    has_changed: bool,
}

impl Sheet {
    pub fn new(draft: Draft, content: Content, setup: Setup) -> Self {
        Self {
            reading: Reading::of(draft.clone(), &content, &setup),
            wants_rounds: !draft.is_large(),
            draft,
            history: History::default(),
            content,
            setup,
            next_reading: None,
            findings: Derived::NONE,
            rounds: Derived::NONE,
            has_changed: false,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Returns as much of the map as could be parsed.
    pub fn map(&self) -> &Map {
        &self.reading.preview.map
    }

    pub fn unlocked_grid(&self) -> &Grid {
        &self.reading.unlocked
    }

    /// Returns the glyph painted on a tile since the map was last parsed, if any.
    pub fn fresh_paint(&self, at: Pos) -> Option<char> {
        Some(self.draft.glyph(at)).filter(|&glyph| glyph != self.reading.draft.glyph(at))
    }

    /// Returns the map, or the reason why it cannot be played.
    pub fn playable(&self) -> Result<&Map, String> {
        match &self.reading.preview.fault {
            Some(fault) => Err(format!("Mend this first: {}.", fault.cause)),
            None => Ok(self.map()),
        }
    }

    pub fn world(&self) -> Option<&World> {
        self.reading.world.as_ref()
    }

    /// `None` until the check has been run on the latest change.
    pub fn findings(&self) -> Option<&[Finding]> {
        self.findings.value.as_deref()
    }

    pub fn rounds(&self) -> Option<&Rounds> {
        self.rounds.value.as_ref()?.as_ref()
    }

    pub fn is_simulating_patrols(&self) -> bool {
        self.wants_rounds && self.rounds.value.is_none()
    }

    pub fn ask_for_rounds(&mut self) {
        self.wants_rounds = true;
    }

    pub fn unit_at(&self, at: Pos) -> Option<&Placement> {
        self.map().units.iter().find(|unit| unit.at == at)
    }

    /// Returns the index of the last room in the file that contains `at`.
    pub fn room_at(&self, at: Pos) -> Option<usize> {
        self.map()
            .site
            .rooms
            .iter()
            .rposition(|room| room.contains(at))
    }

    /// Returns the floor glyph (lit or dark) that matches a tile's surroundings, for use when the tile is cleared.
    pub fn floor_for(&self, at: Pos) -> char {
        let count = |floor| {
            at.square(1)
                .filter(|&near| self.draft.glyph(near) == floor)
                .count()
        };
        if count(',') > count('.') { ',' } else { '.' }
    }

    /// Applies a change as one undo step. A change that has no effect is not recorded.
    pub fn change(&mut self, change: impl FnOnce(&mut Draft)) {
        let before = self.draft.clone();
        change(&mut self.draft);
        if !self.draft.is_same_as(&before) {
            self.history.record(before);
            if self.draft.is_large() {
                self.history.keep_only(LARGE_MAP_UNDO_STEPS);
            }
            self.note_change();
        }
    }

    /// Applies a change as part of the previous undo step, as when the mouse is dragged.
    pub fn amend_last_change(&mut self, change: impl FnOnce(&mut Draft)) {
        change(&mut self.draft);
        self.note_change();
    }

    pub fn undo(&mut self) -> bool {
        let undone = self.history.undo(&mut self.draft);
        self.note_change();
        undone
    }

    pub fn redo(&mut self) -> bool {
        let redone = self.history.redo(&mut self.draft);
        self.note_change();
        redone
    }

    fn note_change(&mut self) {
        self.has_changed = true;
        self.findings.forget();
        self.rounds.forget();
        self.wants_rounds = !self.draft.is_large();
        self.read_again();
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    fn is_read(&self) -> bool {
        self.next_reading.is_none() && self.reading.draft.is_same_as(&self.draft)
    }

    fn read_again(&mut self) {
        if self.next_reading.is_none() && !self.is_read() {
            let (draft, content, setup) =
                (self.draft.clone(), self.content.clone(), self.setup.clone());
            self.next_reading = Some(Job::start(draft.is_large(), move || {
                Reading::of(draft, &content, &setup)
            }));
        }
        if let Some(reading) = Job::take_ready(&mut self.next_reading) {
            self.reading = reading;
        }
    }

    /// Blocks until `map` reflects the current draft. This is for commands that depend on the map's units and rooms.
    pub fn catch_up(&mut self) {
        while !self.is_read() {
            self.read_again();
            if let Some(job) = self.next_reading.take() {
                self.reading = job.wait().expect("reading a map does not panic");
            }
        }
    }

    /// How soon `work` should be called, or `None` if there is nothing to do.
    pub fn pace(&self) -> Option<Duration> {
        (self.has_changed || self.findings.value.is_none() || self.is_simulating_patrols())
            .then_some(PAUSE)
    }

    /// Advances the background work: parsing the map, checking it, and simulating the patrols.
    pub fn work(&mut self) {
        self.read_again();
        if !self.is_read() {
            return;
        }
        let is_slow = self.draft.is_large();
        let (reading, content) = (self.reading.clone(), self.content.clone());
        self.findings
            .advance(is_slow, move || reading.preview.check(&content));
        if self.wants_rounds {
            let (reading, content, setup) = (
                self.reading.clone(),
                self.content.clone(),
                self.setup.clone(),
            );
            self.rounds.advance(true, move || {
                follow_rounds(&reading.preview, &content, &setup)
            });
        }
    }
}

fn follow_rounds(preview: &Preview, content: &Content, setup: &Setup) -> Option<Rounds> {
    if preview.fault.is_some() || preview.map.mode != Mode::Mission {
        return None;
    }
    let mut rounds = Rounds::begin(&preview.map, content, setup).ok()?;
    for _ in 0..ROUND_TICKS {
        rounds.step();
    }
    Some(rounds)
}
