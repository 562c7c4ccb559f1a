//! Save slots, with a lock that stops two running instances of the game from using the same save.

use crate::content::Error;
use crate::platform::{LockFile, NotLocked};
use crate::storage::disk;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The path of one game's save. The slot holds a lock, so that no other instance of the game writes to it.
#[derive(Clone)]
pub(crate) struct Slot {
    path: PathBuf,
    _lock: Option<Arc<LockFile>>,
}

impl Slot {
    /// Locks a slot. Returns `None` if another instance holds it. If locking is unavailable, returns an unlocked slot.
    pub fn lock(path: PathBuf) -> Option<Self> {
        let lock_path = lock_path(&disk::follow_links(&path).unwrap_or_else(|_| path.clone()));
        let lock = match LockFile::take(lock_path) {
            Ok(lock) => Some(Arc::new(lock)),
            Err(NotLocked::Unavailable) => None,
            Err(NotLocked::Held) => return None,
        };
        Some(Self { path, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Deletes the save and its backup. Both deletions are attempted even if one fails.
    pub fn clear(&self) -> Result<(), Error> {
        let previous = destroy(&disk::previous(&self.path));
        let latest = destroy(&self.path);
        latest.and(previous)
    }
}

fn lock_path(save: &Path) -> PathBuf {
    let stem = save.file_stem().unwrap_or_default().to_string_lossy();
    save.with_file_name(format!(".{stem}.lock"))
}

/// Deletes a file, or truncates it if it cannot be deleted.
fn destroy(path: &Path) -> Result<(), Error> {
    let Err(error) = fs::remove_file(path) else {
        return Ok(());
    };
    let absent = matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
    if absent || File::create(path).is_ok() {
        return Ok(());
    }
    Err(Error::in_file(
        path.display(),
        format!("cannot remove it: {error}"),
    ))
}

/// Deletes the lock files that are not held and have no save. A game that is killed before its first save leaves one.
pub(crate) fn sweep_locks(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else {
        return;
    };
    for entry in entries.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let Some(stem) = name
            .strip_prefix('.')
            .and_then(|it| it.strip_suffix(".lock"))
        else {
            continue;
        };
        // The folder may be shared with other programs, whose locks are not ours to remove.
        let is_ours = ["run-", "mission-", "copy-", "study-"]
            .iter()
            .any(|it| stem.starts_with(it));
        if is_ours
            && !folder.join(format!("{stem}.save")).exists()
            && let Ok(lock) = File::open(entry.path())
            && lock.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
