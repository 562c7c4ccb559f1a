//! Threads and locks on Linux, macOS and Windows.

use super::NotLocked;
use rayon::prelude::*;
use same_file::Handle;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::JoinHandle;
use std::time::Duration;

/// Whether keys that are pressed with Ctrl reach the game.
pub(crate) const HAS_CTRL_KEYS: bool = true;

/// Whether the player can run other commands, such as `hushfire arena`.
pub(crate) const HAS_A_COMMAND_LINE: bool = true;

/// Sets up the process. Call it before anything else.
pub(crate) fn prepare() {
    // A write past `ulimit -f` raises a signal that kills the process. With any handler in place, the write fails
    // instead, and is reported like a full disk.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Work on a thread of its own. It runs to its end even if this is dropped.
pub(crate) struct Task(JoinHandle<()>);

impl Task {
    pub fn start(work: impl FnOnce() + Send + 'static) -> Self {
        Self(std::thread::spawn(work))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) {
        let _ = self.0.join();
    }
}

/// Numbered jobs that are spread over the cores, and whose results come in any order.
pub(crate) struct Batch<T>(Receiver<T>);

impl<T: Send + 'static> Batch<T> {
    pub fn start(count: u64, job: impl Fn(u64) -> T + Send + Sync + 'static) -> Self {
        let (sender, results) = channel();
        // Sending fails once the batch is dropped, so no more jobs are started after that.
        Task::start(move || {
            drop(
                (0..count)
                    .into_par_iter()
                    .try_for_each(|index| sender.send(job(index))),
            )
        });
        Self(results)
    }

    /// Waits a limited time for the next result. The error is `Disconnected` when there are no more.
    pub fn next_within(&mut self, wait: Duration) -> Result<T, RecvTimeoutError> {
        self.0.recv_timeout(wait)
    }
}

/// A locked file, which is deleted on drop. The OS releases the lock however the program ends.
pub(crate) struct LockFile {
    path: PathBuf,
    _file: Handle,
}

impl LockFile {
    pub fn take(path: PathBuf) -> Result<Self, NotLocked> {
        // An existing lock file can be locked even if it is read-only.
        let opened = File::create(&path).or_else(|_| File::open(&path));
        let file = opened
            .and_then(Handle::from_file)
            .map_err(|_| NotLocked::Unavailable)?;
        if matches!(file.as_file().try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(NotLocked::Held);
        }
        // Another instance may have deleted the file just before it was locked.
        if !Handle::from_path(&path).is_ok_and(|there| there == file) {
            return Err(NotLocked::Held);
        }
        Ok(Self { path, _file: file })
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
