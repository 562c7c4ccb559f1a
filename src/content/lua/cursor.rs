//! The file and line that are running, and the errors that are raised there.

use super::inherit::Layer;
use crate::ai::script::node::Origin;
use crate::clock::Stopwatch;
use crate::rules::Symbol;
use mlua::Lua;

/// A fault found by the vocabulary. `word`, if it is in the file, pins down the place.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct ScriptError {
    pub word: String,
    pub cause: String,
}

pub(super) fn script_error(word: &str, cause: impl Into<String>) -> mlua::Error {
    mlua::Error::external(ScriptError {
        word: word.into(),
        cause: cause.into(),
    })
}

/// Where the running script has got to.
pub(super) struct Cursor {
    pub file: Symbol,
    pub line: usize,
    pub lines_run: u32,
    pub layer: Layer,
    pub started: Stopwatch,
}

/// The file and line that are running.
pub(super) fn here(lua: &Lua) -> Origin {
    match lua.app_data_ref::<Cursor>() {
        Some(cursor) => Origin {
            file: cursor.file,
            line: cursor.line,
        },
        None => Origin {
            file: "".into(),
            line: 1,
        },
    }
}

/// Whose file is running.
pub(super) fn current_layer(lua: &Lua) -> Layer {
    lua.app_data_ref::<Cursor>()
        .map_or(Layer::BuiltIn, |cursor| cursor.layer)
}
