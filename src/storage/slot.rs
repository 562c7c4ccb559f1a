//! Save slots, with a lock that stops two running instances of the game from using the same save.

use crate::content::Error;
use crate::storage::disk;
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The path of one game's save. The slot holds a lock, so that no other instance of the game writes to it.
#[derive(Clone)]
pub(crate) struct Slot {
    path: PathBuf,
    _lock: Option<Arc<Lock>>,
}

/// A held lock file, which is deleted on drop.
struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Slot {
    /// Locks a slot. Returns `None` if another instance holds it. If locking is unavailable, returns an unlocked slot.
    pub fn lock(path: PathBuf) -> Option<Self> {
        let lock_path = lock_path(&disk::follow_links(&path).unwrap_or_else(|_| path.clone()));
        // An existing lock file can be locked even if it is read-only.
        let opened = File::create(&lock_path).or_else(|_| File::open(&lock_path));
        let Ok(file) = opened.and_then(Handle::from_file) else {
            return Some(Self { path, _lock: None });
        };
        if matches!(file.as_file().try_lock(), Err(TryLockError::WouldBlock)) {
            return None;
        }
        // Another instance may have deleted the file just before it was locked.
        if !Handle::from_path(&lock_path).is_ok_and(|there| there == file) {
            return None;
        }
        let lock = Lock {
            path: lock_path,
            _file: file,
        };
        Some(Self {
            path,
            _lock: Some(Arc::new(lock)),
        })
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
