//! Opens a file of any version: migrates it, checks it, and only then loads its rules.

use super::body::Body;
use super::branches::SavedBranches;
use super::container::{self, damaged};
use super::legend::Legend;
use super::{Saved, migrate, validate};
use crate::content::{Content, Error, Source};
use crate::game::branches::Branches;
use crate::game::run::Run;
use crate::game::timeline::{Recording, replay_mismatch};
use crate::game::{Game, State, Timeline};
use std::path::Path;
use std::sync::Arc;

/// A file's parsed contents, before any rules or scripts have been loaded.
struct Unpacked {
    sources: Arc<[Source]>,
    legend: Legend,
    state: Option<State>,
    recording: Option<Recording>,
    run: Option<Run>,
    branches: Option<SavedBranches>,
}

/// A function that loads a mod's files on top of the built-in ones.
type Load<'a> = &'a dyn Fn(&[Source]) -> Result<Content, Error>;

pub(super) fn read(path: &Path, load: Load) -> Result<Saved, Error> {
    unpack(path)?
        .with_rules(load)
        .map_err(|cause| damaged(path, cause))
}

/// Reads only a file's recording, without loading its rules or scripts.
pub(crate) fn read_recording(path: &Path) -> Result<Recording, Error> {
    unpack(path)?
        .recording
        .ok_or_else(|| super::between_missions(path))
}

fn unpack(path: &Path) -> Result<Unpacked, Error> {
    container::check_integrity(path)?;
    let opened = container::open(path)?;
    let header = opened.header.clone();
    let text = opened.into_body().map_err(|error| damaged(path, error))?;
    migrate::body(&header, &text)
        .and_then(Unpacked::of)
        .map_err(|cause| damaged(path, cause))
}

/// Validates a state, and copies into each side's briefing the fields that the file stores only in the world.
fn restore(mut state: State) -> Result<State, String> {
    validate::state(&state)?;
    for squad in &mut state.sides {
        let knowledge = &mut squad.knowledge;
        knowledge.briefing.upgrades = state.world.upgrades_of(knowledge.side).to_vec();
        knowledge.briefing.site = state.world.site.clone();
    }
    Ok(state)
}

/// Loads a mod's content, and checks that it defines every name and doctrine that `state` uses.
fn content_for(sources: &[Source], state: Option<&State>, load: Load) -> Result<Content, String> {
    let content = load(sources).map_err(|error| error.to_string())?;
    if let Some(state) = state {
        validate::state_names(state, &content.book.rules)?;
        validate::doctrines(state, &content)?;
    }
    Ok(content)
}

impl Unpacked {
    fn of(file: Body) -> Result<Self, String> {
        let mut recording = None;
        if let Some(past) = file.recording {
            recording = Some(Recording {
                sources: past.sources.unwrap_or_else(|| file.sources.clone()),
                opening: past.opening,
                start: restore(past.start)?,
                records: past.records,
            });
        }
        let unpacked = Self {
            sources: file.sources,
            legend: file.legend,
            state: file.state.map(restore).transpose()?,
            recording,
            run: file.run,
            branches: file.branches,
        };
        unpacked.check_parts_agree()?;
        Ok(unpacked)
    }

    fn check_parts_agree(&self) -> validate::Checked {
        let is_playable = match &self.run {
            Some(run) => run.is_valid(self.recording.is_some()),
            None => self.recording.is_some(),
        };
        if !is_playable {
            return Err("it holds no game that can be played".into());
        }
        let Some(recording) = &self.recording else {
            return Ok(());
        };
        if !recording.opening.iter().all(|event| {
            event
                .unit()
                .is_none_or(|id| id.index() < recording.start.world.units.len())
        }) {
            return Err(replay_mismatch(0));
        }
        let end = recording.replay(|_, _| true).map_err(replay_mismatch)?;
        match &self.state {
            Some(state) if state.world.tick != end.tick => Err(replay_mismatch(end.tick)),
            _ => Ok(()),
        }
    }

    fn with_rules(self, load: Load) -> Result<Saved, String> {
        let Some(state) = self.state else {
            return match self.recording {
                Some(recording) => open_replay(recording, &self.legend, load),
                None => Self::between_missions(&self.sources, self.run, load),
            };
        };
        let content = content_for(&self.sources, Some(&state), load)?;
        if let Some(run) = &self.run {
            validate::run_names(run, &content.book.rules)?;
        }
        let recording = self
            .recording
            .ok_or("it holds no game that can be played")?;
        validate::recording_names(&recording, &content.book.rules)?;
        let first = if recording.sources == self.sources {
            validate::doctrines(&recording.start, &content)?;
            content.clone()
        } else {
            content_for(&recording.sources, Some(&recording.start), load)?
        };
        let last = Game {
            content: content.clone(),
            state,
            opening: recording.opening.clone(),
        };
        let (timeline, branches) = match self.branches {
            Some(branches) => branches.restore(&recording, &first, last)?,
            None => (
                Timeline::open(recording, first, Some(last)),
                Branches::default(),
            ),
        };
        Ok(Saved {
            content,
            timeline: Some(timeline),
            run: self.run,
            branches,
        })
    }

    fn between_missions(sources: &[Source], run: Option<Run>, load: Load) -> Result<Saved, String> {
        let content = content_for(sources, None, load)?;
        if let Some(run) = &run {
            validate::run_names(run, &content.book.rules)?;
        }
        Ok(Saved {
            content,
            timeline: None,
            run,
            branches: Branches::default(),
        })
    }
}

/// Opens a replay. It plays from its events, so it still opens if its rules and scripts fail to load. Only the debugger
/// needs them, to explain decisions.
fn open_replay(recording: Recording, legend: &Legend, load: Load) -> Result<Saved, String> {
    let own = content_for(&recording.sources, Some(&recording.start), load);
    let timeline = match own {
        Ok(content) if validate::recording_names(&recording, &content.book.rules).is_ok() => {
            Timeline::open(recording, content, None)
        }
        _ => {
            let content = legend.stand_in();
            validate::recording_names(&recording, &content.book.rules)?;
            Timeline::without_minds(recording, content)
        }
    };
    Ok(Saved::of(&timeline))
}
