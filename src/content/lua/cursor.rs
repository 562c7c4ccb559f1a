//! Tracks the file and line that are executing, and builds errors for them.

use super::inherit::Layer;
use crate::ai::script::node::Origin;
use crate::clock::Stopwatch;
use crate::rules::Symbol;
use mlua::Lua;

/// An error raised by a vocabulary function. If `word` occurs in the file, it is used to locate the error.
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

/// The execution state of the running script.
pub(super) struct Cursor {
    pub file: Symbol,
    pub line: usize,
    pub lines_run: u32,
    pub layer: Layer,
    pub started: Stopwatch,
}

/// Returns the file and line that are executing.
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

/// Returns the layer (built-in, mod or one-side mod) of the file that is executing.
pub(super) fn current_layer(lua: &Lua) -> Layer {
    lua.app_data_ref::<Cursor>()
        .map_or(Layer::BuiltIn, |cursor| cursor.layer)
}
