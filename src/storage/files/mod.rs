//! Saves, replays and run records. `docs/formats.md` describes them.
//!
//! A file holds the game's own types, as serde writes them. The JSON of an older file is migrated before it is parsed.

mod body;
mod branches;
mod container;
mod legend;
mod migrate;
mod reading;
mod run_record;
mod validate;

#[cfg(test)]
mod tests;

pub(crate) use container::{Format, is_from_a_newer_release, is_gzip, read_header};
pub(crate) use reading::read_recording;
pub(crate) use run_record::{read_run_record, record_run};

use crate::content::{Content, Error};
use crate::game::branches::Branches;
use crate::game::run::Run;
use crate::game::{Game, Timeline};
use crate::storage::disk::{previous, write_atomically};
use body::{Body, SavedRecording};
use branches::SavedBranches;
use container::{Header, Written};
use legend::Legend;
use std::fs::File;
use std::io;
use std::path::Path;

/// The maximum number of characters of a map's name in a summary.
const MAX_TITLE_CHARS: usize = 40;

/// The contents of a save or a replay.
#[derive(Clone, Debug)]
pub(crate) struct Saved {
    pub content: Content,
    pub timeline: Option<Timeline>,
    pub run: Option<Run>,
    /// The alternative timelines created in the debugger.
    pub branches: Branches,
}

impl Saved {
    pub fn of(timeline: &Timeline) -> Self {
        Self {
            content: timeline.game().content.clone(),
            timeline: Some(timeline.clone()),
            run: None,
            branches: Branches::default(),
        }
    }

    /// Reads a file. A save opens at the tick where it was saved, and a replay opens at its start.
    pub fn read(path: &Path) -> Result<Self, Error> {
        reading::read(path, &Content::from_sources)
    }

    pub fn write(&self, path: &Path, format: Format) -> Result<(), Error> {
        self.write_within(path, format, container::MAX_BYTES)
    }

    /// Writes a save, first backing up the existing file if it is intact.
    pub fn write_keeping_previous(&self, path: &Path) -> Result<(), Error> {
        if path.is_file() && container::check_integrity(path).is_ok() {
            // Ignore a failed backup. The save matters more, and writing it will report any disk error.
            let _ = write_atomically(&previous(path), |copy| {
                io::copy(&mut File::open(path)?, copy).map(drop)
            });
        }
        self.write(path, Format::Save)
    }

    /// Writes the file with a size limit. A save that exceeds the limit is written without its history. A replay or a
    /// save with branches needs its history, so writing it fails instead.
    fn write_within(&self, path: &Path, format: Format, max_bytes: u64) -> Result<(), Error> {
        self.check(format).map_err(|cause| {
            let cause = format!("it was not written, because it could not be read back: {cause}");
            Error::in_file(path.display(), cause)
        })?;
        let header = Header {
            format,
            version: container::VERSION,
            ai: crate::ai::VERSION,
            summary: self.summary(),
            finished: format == Format::Save && self.run.as_ref().is_some_and(Run::is_over),
        };
        let write =
            |timeline| container::write(path, &header, &self.body(timeline, format), max_bytes);
        let mut written = write(self.timeline.as_ref())?;
        if written == Written::TooLong && format == Format::Save && !self.branches.has_forked() {
            let timeline = self.timeline.as_ref();
            let present = timeline.map(|timeline| Timeline::new(timeline.game().clone()));
            written = write(present.as_ref())?;
        }
        match written {
            Written::Whole => Ok(()),
            Written::TooLong => Err(Error::in_file(
                path.display(),
                "it was not written: it would unpack to more than the limit of 256 MiB, and could not be read back",
            )),
        }
    }

    /// Runs the same checks on a save's current state and run that reading it would.
    fn check(&self, format: Format) -> validate::Checked {
        let rules = &self.content.book.rules;
        if let Some(state) = self.timeline.as_ref().map(|it| &it.game().state)
            && format == Format::Save
        {
            validate::state(state)?;
            validate::state_names(state, rules)?;
        }
        self.run
            .iter()
            .try_for_each(|run| validate::run_names(run, rules))
    }

    fn body(&self, timeline: Option<&Timeline>, format: Format) -> Body {
        let mut file = Body {
            sources: self.content.sources.clone(),
            legend: Legend::of(&self.content.book.rules),
            state: None,
            recording: None,
            run: None,
            branches: None,
        };
        if let Some(recording) = timeline.map(Timeline::recording) {
            file.recording = Some(SavedRecording {
                sources: Some(recording.sources).filter(|first| *first != file.sources),
                opening: recording.opening,
                start: recording.start,
                records: recording.records,
            });
        }
        if format == Format::Save {
            file.state = timeline.map(|timeline| timeline.game().state.clone());
            file.run = self.run.clone();
            file.branches =
                timeline.and_then(|timeline| SavedBranches::of(&self.branches, timeline));
        }
        file
    }

    fn summary(&self) -> String {
        let mut parts = Vec::new();
        if let Some(run) = &self.run {
            parts.push(run.summary());
        }
        if let Some(game) = self.timeline.as_ref().map(Timeline::game) {
            let title: String = game.state.title.chars().take(MAX_TITLE_CHARS).collect();
            parts.push(match &game.world().outcome {
                Some((_, reason)) => format!("{title}, tick {}, {reason}", game.tick()),
                None => format!("{title}, tick {}", game.tick()),
            });
        }
        if self.branches.has_forked() {
            parts.push(format!("{} branches", self.branches.count()));
        }
        parts.join(": ")
    }
}

pub(crate) fn between_missions(path: &Path) -> Error {
    Error::in_file(
        path.display(),
        "this run is between missions, so there is no game in it",
    )
}

impl Game {
    /// Writes the whole game, with its map and its mod, to a file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Saved::of(&Timeline::new(self.clone())).write_keeping_previous(path.as_ref())
    }

    /// Opens a save at the tick where it was saved, or a replay at its start. The AI takes over any operative that the
    /// player was steering.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let mut game = Timeline::load(path)?.game().clone();
        for input in game.hand_over_to_the_ai() {
            game.give(input);
        }
        Ok(game)
    }
}

impl Timeline {
    /// Opens a save at the tick where it was saved, or a replay at its start, with all the history in the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Saved::read(path)?
            .timeline
            .ok_or_else(|| between_missions(path))
    }
}
