//! Where one game is saved, and the lock that keeps other running copies out of it.

use crate::content::Error;
use crate::storage::disk;
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The place of one game's save. It is locked while it is held, so that no other running copy
/// writes to it.
#[derive(Clone)]
pub(crate) struct Slot {
    path: PathBuf,
    _lock: Option<Arc<Lock>>,
}

/// A lock file that is held. It is removed as it is let go.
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
    /// `None` if another copy holds it. Where locks do not work at all, play goes on without one.
    pub fn lock(path: PathBuf) -> Option<Self> {
        let lock_path = lock_path(&disk::follow_links(&path).unwrap_or_else(|_| path.clone()));
        // A lock that cannot be written can still be taken, if it is there.
        let opened = File::create(&lock_path).or_else(|_| File::open(&lock_path));
        let Ok(file) = opened.and_then(Handle::from_file) else {
            return Some(Self { path, _lock: None });
        };
        if matches!(file.as_file().try_lock(), Err(TryLockError::WouldBlock)) {
            return None;
        }
        // Another copy may have removed the file just before it was locked.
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

    /// Does away with the save and the one before it. Both are tried, whichever fails.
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

/// Removes a file, or if its folder forbids that, empties it.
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

/// Removes the locks that nobody holds and that guard no save, as a game that is killed before
/// its first save leaves one.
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
