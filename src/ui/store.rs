//! The save folder: a slot for each game in progress, replays, past runs and the player's progress. Writes happen on a
//! background thread, so that input never waits for the disk.

use super::progress::Progress;
use crate::content::Error;
use crate::game::run::Run;
use crate::platform::Task;
use crate::storage::disk;
use crate::storage::files::{self, Format, Saved};
use crate::storage::slot::{self, Slot};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

/// The save folder, and the thread that writes to it.
pub(super) struct Store {
    folder: PathBuf,
    writer: Option<Task>,
    failure: Arc<Mutex<Option<String>>>,
}

/// Why a save was not opened.
pub(super) enum NotOpened {
    Unreadable(Error),
    /// Another running instance is playing this run. Runs cannot be copied, because losing one is permanent.
    OpenElsewhere,
}

/// A save or a replay in a list.
pub(super) struct Listed {
    pub path: PathBuf,
    pub summary: Result<String, Error>,
    pub written: SystemTime,
}

fn usual_folder() -> PathBuf {
    if let Some(folder) = std::env::var_os("HUSHFIRE_SAVE_DIR")
        && !folder.is_empty()
    {
        return folder.into();
    }
    match directories::ProjectDirs::from("", "", "hushfire") {
        Some(dirs) => dirs.data_dir().into(),
        None => "hushfire-saves".into(),
    }
}

impl Store {
    pub fn new(given: Option<PathBuf>) -> Self {
        let folder = given.unwrap_or_else(usual_folder);
        Self {
            folder,
            writer: None,
            failure: Arc::default(),
        }
    }

    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    /// The level editor's unsaved work, newest first.
    pub fn drafts(&self) -> Vec<PathBuf> {
        self.files("drafts", "toml")
            .into_iter()
            .map(|(_, path)| path)
            .collect()
    }

    pub fn progress_path(&self) -> PathBuf {
        self.folder.join("progress.toml")
    }

    /// Returns a unique path, made from the current time and a random number.
    pub fn unused(&self, stem: &str, extension: &str) -> PathBuf {
        let seconds = SystemTime::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs();
        self.folder.join(format!(
            "{stem}-{seconds}-{:06}.{extension}",
            super::fresh_seed()
        ))
    }

    /// Creates and locks a new save slot. Saves in a subfolder are not listed under Continue.
    pub fn new_slot(&self, stem: &str) -> Slot {
        self.new_slot_for(stem, "save")
    }

    pub fn new_slot_for(&self, stem: &str, extension: &str) -> Slot {
        let folder = self
            .folder
            .join(Path::new(stem).parent().unwrap_or(Path::new("")));
        let _ = std::fs::create_dir_all(&folder);
        slot::sweep_locks(&folder);
        loop {
            if let Some(slot) = Slot::lock(self.unused(stem, extension)) {
                return slot;
            }
        }
    }

    /// Opens a save to continue it. If another running instance is playing the same single mission, play continues in a
    /// new slot.
    pub fn resume(&self, path: &Path) -> Result<(Saved, Slot), NotOpened> {
        let own = Slot::lock(path.into());
        let saved = Saved::read(path).map_err(NotOpened::Unreadable)?;
        match own {
            Some(slot) => Ok((saved, slot)),
            None if saved.run.is_some() => Err(NotOpened::OpenElsewhere),
            None => Ok((saved, self.new_slot("copy"))),
        }
    }

    /// Opens the previous version of an unreadable save, leaving the unreadable file untouched. Play continues in a new
    /// slot.
    pub fn resume_previous(&self, unreadable: &Path) -> Result<(Saved, Slot), NotOpened> {
        let own = Slot::lock(unreadable.into());
        let previous = disk::previous(unreadable);
        let saved = Saved::read(&previous).map_err(NotOpened::Unreadable)?;
        if saved.run.is_none() {
            return Ok((saved, self.new_slot("copy")));
        }
        if own.is_none() {
            return Err(NotOpened::OpenElsewhere);
        }
        // Move a run's save instead of copying it, so that the player cannot use it again after losing.
        let slot = self.new_slot("run");
        if let Err(error) = std::fs::rename(&previous, slot.path()) {
            let cause = format!("cannot move it: {error}");
            return Err(NotOpened::Unreadable(Error::in_file(
                previous.display(),
                cause,
            )));
        }
        Ok((saved, slot))
    }

    pub fn delete(&self, path: &Path) -> Result<(), String> {
        match Slot::lock(path.into()) {
            Some(slot) => slot.clear().map_err(|error| error.to_string()),
            None => Err("Another copy of Hushfire is playing it.".into()),
        }
    }

    /// Runs a job on a background thread. Jobs run one at a time, in the order submitted.
    pub fn in_background(&mut self, job: impl FnOnce() -> Result<(), Error> + Send + 'static) {
        let before = self.writer.take();
        let failure = self.failure.clone();
        self.writer = Some(Task::start(move || {
            if let Some(before) = before {
                before.wait();
            }
            if let Err(error) = job()
                && let Ok(mut failure) = failure.lock()
            {
                *failure = Some(format!("Not saved. {error}"));
            }
        }));
    }

    pub fn is_busy(&self) -> bool {
        self.writer
            .as_ref()
            .is_some_and(|writer| !writer.is_finished())
    }

    /// Whether a write is in progress or has an unreported failure, in which case the screen must be redrawn.
    pub fn may_report_failure(&self) -> bool {
        self.is_busy() || self.failure.lock().is_ok_and(|failure| failure.is_some())
    }

    pub fn flush(&mut self) {
        if let Some(writer) = self.writer.take() {
            writer.wait();
        }
    }

    pub fn take_failure(&self) -> Option<String> {
        self.failure.lock().ok()?.take()
    }

    pub fn save(&mut self, slot: &Slot, saved: Saved) {
        let slot = slot.clone();
        self.in_background(move || saved.write_keeping_previous(slot.path()));
    }

    pub fn change_progress(&mut self, change: impl FnOnce(&mut Progress) + Send + 'static) {
        let path = self.progress_path();
        self.in_background(move || {
            let mut progress = Progress::read(&path)?;
            change(&mut progress);
            progress.write(&path)
        });
    }

    /// Writes a replay, and only then clears the slot, if one is given.
    pub fn keep_replay(&mut self, saved: Saved, finished: Option<Slot>) {
        let path = self.unused("replays/mission", "replay");
        self.in_background(move || {
            saved.write(&path, Format::Replay)?;
            match finished {
                Some(slot) => slot.clear(),
                None => Ok(()),
            }
        });
    }

    /// Adds a run to the past runs and deletes its save, blocking until both are done. The save is deleted even if the
    /// record cannot be written.
    pub fn end_run(&mut self, run: Run, slot: Slot) {
        let folder = self.folder.clone();
        self.in_background(move || {
            let recorded = files::record_run(&folder, run);
            slot.clear().and(recorded)
        });
        self.flush();
    }

    /// Lists the files with an extension in a subfolder, newest first.
    fn files(&self, folder: &str, extension: &str) -> Vec<(SystemTime, PathBuf)> {
        let Ok(entries) = std::fs::read_dir(self.folder.join(folder)) else {
            return Vec::new();
        };
        let mut files = Vec::new();
        for entry in entries.flatten() {
            let path = entry.path();
            if path.is_file()
                && path.extension().is_some_and(|it| it == extension)
                && let Ok(written) = path.metadata().and_then(|it| it.modified())
            {
                files.push((written, path));
            }
        }
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    fn listed(&self, folders: &[&str], extension: &str) -> Vec<Listed> {
        let mut listed = Vec::new();
        for folder in folders {
            for (written, path) in self.files(folder, extension) {
                let header = files::read_header(&path);
                // Skip finished runs: `sim` records them in the past runs but leaves their saves behind.
                if header.as_ref().is_ok_and(|header| header.finished) {
                    continue;
                }
                let summary = header.map(|header| header.summary);
                listed.push(Listed {
                    path,
                    summary,
                    written,
                });
            }
        }
        listed
    }

    pub fn saves(&self) -> Vec<Listed> {
        self.listed(&[""], "save")
    }

    /// Lists the debugger's saves, followed by the replays.
    pub fn replays(&self) -> Vec<Listed> {
        let mut listed = self.listed(&["studies"], "save");
        listed.extend(self.listed(&["replays", ""], "replay"));
        listed
    }

    pub fn has_played(&self) -> bool {
        !self.files("replays", "replay").is_empty()
    }

    pub fn records(&self) -> Vec<Result<Run, Error>> {
        self.files("runs", "json")
            .iter()
            .map(|(_, path)| files::read_run_record(path))
            .collect()
    }
}
