//! Threads and locks in a browser, which gives the game one thread and no file locks.

use super::NotLocked;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

/// Whether keys that are pressed with Ctrl reach the game. The page leaves them to the browser.
pub(crate) const HAS_CTRL_KEYS: bool = false;

/// Whether the player can run other commands, such as `hushfire arena`.
pub(crate) const HAS_A_COMMAND_LINE: bool = false;

/// Sets up the process. Call it before anything else.
pub(crate) fn prepare() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread();
    pool.build_global().expect("nothing has used rayon yet");
}

/// Work that is done as soon as it is started.
pub(crate) struct Task;

impl Task {
    pub fn start(work: impl FnOnce() + Send + 'static) -> Self {
        work();
        Self
    }

    pub fn is_finished(&self) -> bool {
        true
    }

    pub fn wait(self) {}
}

/// Numbered jobs. Each is done when its result is asked for, so that the page can draw between them.
pub(crate) struct Batch<T>(Box<dyn Iterator<Item = T>>);

impl<T: Send + 'static> Batch<T> {
    pub fn start(count: u64, job: impl Fn(u64) -> T + Send + Sync + 'static) -> Self {
        Self(Box::new((0..count).map(job)))
    }

    /// Does the next job, however long it takes. The error is `Disconnected` when there are no more.
    pub fn next_within(&mut self, _wait: Duration) -> Result<T, RecvTimeoutError> {
        self.0.next().ok_or(RecvTimeoutError::Disconnected)
    }
}

/// A file whose existence is the lock, and which is deleted on drop.
///
/// `web/page/storage.js` holds a Web Lock for each lock file that the game makes, and makes a lock file for each Web Lock
/// that another tab holds.
pub(crate) struct LockFile(PathBuf);

impl LockFile {
    pub fn take(path: PathBuf) -> Result<Self, NotLocked> {
        match File::create_new(&path) {
            Ok(_) => Ok(Self(path)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(NotLocked::Held),
            Err(_) => Err(NotLocked::Unavailable),
        }
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
