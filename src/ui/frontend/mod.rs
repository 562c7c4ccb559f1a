//! Connects the screens to a terminal, or to xterm.js in a browser. Both speak in escape sequences, so they share
//! everything but their event loops.

#[cfg(any(unix, test))]
mod decoder;
mod driver;

#[cfg_attr(target_os = "emscripten", path = "browser.rs")]
#[cfg_attr(not(target_os = "emscripten"), path = "terminal/mod.rs")]
mod host;

pub(super) use host::{drive, require};
