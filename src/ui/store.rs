//! The save folder: a slot for each game in play, replays, and the record of past runs.
//! Writing is done on a thread, so that no key waits for the disk.

use crate::content::{Error, Source};
use crate::game::disk;
use crate::game::files::{self, Format, Saved};
use crate::game::run::Run;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::SystemTime;

const RECORD_VERSION: u32 = 1;

pub(super) struct Store {
    folder: PathBuf,
    writer: Option<JoinHandle<()>>,
    failure: Arc<Mutex<Option<String>>>,
}

/// Where one game is saved. It is locked while it is held, so that no other running copy writes to it.
#[derive(Clone)]
pub(super) struct Slot {
    path: PathBuf,
    _lock: Option<Arc<File>>,
}

/// A save or a replay in a list.
pub(super) struct Listed {
    pub path: PathBuf,
    pub summary: Result<String, Error>,
    pub written: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    run: Run,
}

fn lock_path(save: &Path) -> PathBuf {
    save.with_file_name(format!(
        ".{}.lock",
        save.file_stem().unwrap_or_default().to_string_lossy()
    ))
}

impl Slot {
    /// `None` if another copy holds it. Where locks do not work at all, play goes on without one.
    fn lock(path: PathBuf) -> Option<Self> {
        let lock = File::create(lock_path(&path)).ok();
        let taken = lock
            .as_ref()
            .is_some_and(|file| matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)));
        (!taken).then(|| Self {
            path,
            _lock: lock.map(Arc::new),
        })
    }

    fn remove(&self) {
        for path in [
            disk::previous(&self.path),
            self.path.clone(),
            lock_path(&self.path),
        ] {
            let _ = std::fs::remove_file(path);
        }
    }
}

impl Store {
    pub fn new(given: Option<PathBuf>) -> Self {
        let from_env = || {
            std::env::var_os("HUSHFIRE_SAVE_DIR")
                .filter(|dir| !dir.is_empty())
                .map(PathBuf::from)
        };
        let usual = || {
            directories::ProjectDirs::from("", "", "hushfire")
                .map(|dirs| dirs.data_dir().to_path_buf())
        };
        let folder = given
            .or_else(from_env)
            .or_else(usual)
            .unwrap_or_else(|| "hushfire-saves".into());
        Self {
            folder,
            writer: None,
            failure: Arc::default(),
        }
    }

    pub fn settings_path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    /// A name that no other copy, past or running, has used.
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

    pub fn new_slot(&self, stem: &str) -> Slot {
        let _ = std::fs::create_dir_all(&self.folder);
        let path = self.unused(stem, "save");
        Slot::lock(path.clone()).unwrap_or(Slot { path, _lock: None })
    }

    /// Opens a save to go on with. If another copy is playing it, or it is a fallback, play goes on in a new slot.
    pub fn resume(&self, path: &Path) -> Result<(Saved, Slot), Error> {
        let own = path
            .extension()
            .is_some_and(|it| it == "save")
            .then(|| Slot::lock(path.into()))
            .flatten();
        let saved = Saved::read(path)?;
        Ok((saved, own.unwrap_or_else(|| self.new_slot("copy"))))
    }

    /// False if another copy is playing it.
    pub fn delete(&self, path: &Path) -> bool {
        Slot::lock(path.into()).inspect(Slot::remove).is_some()
    }

    /// Jobs run in the order given: each waits for the one before.
    fn in_background(&mut self, job: impl FnOnce() -> Result<(), Error> + Send + 'static) {
        let (before, failure) = (self.writer.take(), self.failure.clone());
        self.writer = Some(std::thread::spawn(move || {
            let _ = before.map(JoinHandle::join);
            if let (Err(error), Ok(mut failure)) = (job(), failure.lock()) {
                *failure = Some(format!("Not saved. {error}"));
            }
        }));
    }

    pub fn is_busy(&self) -> bool {
        self.writer
            .as_ref()
            .is_some_and(|writer| !writer.is_finished())
    }

    pub fn flush(&mut self) {
        let _ = self.writer.take().map(JoinHandle::join);
    }

    pub fn take_failure(&self) -> Option<String> {
        self.failure.lock().ok()?.take()
    }

    pub fn save(&mut self, slot: &Slot, saved: Saved) {
        let slot = slot.clone();
        self.in_background(move || saved.write_keeping_previous(&slot.path));
    }

    /// Writes a replay, and only then clears the slot, if one is given.
    pub fn keep_replay(&mut self, saved: Saved, finished: Option<Slot>) {
        let path = self.unused("replays/mission", "replay");
        self.in_background(move || {
            saved
                .write(&path, Format::Replay)
                .map(|()| finished.iter().for_each(Slot::remove))
        });
    }

    /// Adds a run to the record, and only then clears its slot.
    pub fn keep_record(&mut self, run: Run, slot: Slot) {
        let (path, record) = (
            self.unused("runs/run", "json"),
            Record {
                version: RECORD_VERSION,
                run,
            },
        );
        let write = move |file: &mut File| writeln!(file, "{}", serde_json::to_string(&record)?);
        self.in_background(move || disk::write_atomically(&path, write).map(|()| slot.remove()));
    }

    /// Newest first.
    fn files(&self, folder: &str, extension: &str) -> Vec<(SystemTime, PathBuf)> {
        let entries = std::fs::read_dir(self.folder.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        let paths = entries
            .map(|entry| entry.path())
            .filter(|path| path.is_file() && path.extension().is_some_and(|it| it == extension));
        let mut files: Vec<_> = paths
            .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
            .collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    fn listed(&self, folders: &[&str], extension: &str) -> Vec<Listed> {
        let listed = |(written, path): (_, PathBuf)| Listed {
            summary: files::read_header(&path).map(|it| it.summary),
            path,
            written,
        };
        folders
            .iter()
            .flat_map(|folder| self.files(folder, extension))
            .map(listed)
            .collect()
    }

    pub fn saves(&self) -> Vec<Listed> {
        self.listed(&[""], "save")
    }

    pub fn replays(&self) -> Vec<Listed> {
        self.listed(&["replays", ""], "replay")
    }

    pub fn has_played(&self) -> bool {
        !self.files("replays", "replay").is_empty()
    }

    pub fn records(&self) -> Vec<Result<Run, Error>> {
        self.files("runs", "json")
            .iter()
            .map(|(_, path)| read_record(path))
            .collect()
    }
}

pub(super) fn read_record(path: &Path) -> Result<Run, Error> {
    let source = Source::read(path)?;
    if source.json::<serde_json::Value>()?["version"].as_u64() > Some(RECORD_VERSION.into()) {
        return Err(Error::in_file(
            path.display(),
            "a newer Hushfire wrote this",
        ));
    }
    Ok(source.json::<Record>()?.run)
}
