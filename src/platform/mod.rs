//! What differs between a desktop and a browser, apart from the screen: threads and locks.
//!
//! Files and clocks need nothing here, because Emscripten gives the standard library both. `web/page/storage.js` keeps those
//! files between visits. `ui/frontend` has the screen and its input.

#[cfg_attr(target_os = "emscripten", path = "browser.rs")]
#[cfg_attr(not(target_os = "emscripten"), path = "desktop.rs")]
mod system;

pub(crate) use system::{Batch, HAS_A_COMMAND_LINE, HAS_CTRL_KEYS, LockFile, Task, prepare};

/// Why a lock was not taken.
pub(crate) enum NotLocked {
    /// Another instance of the game holds it.
    Held,
    /// The lock file cannot be made, as in a read-only folder.
    Unavailable,
}
