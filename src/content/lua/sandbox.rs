//! A Lua that can reach nothing but the vocabulary, and is stopped quickly if it runs long or grows large.

use super::link::Draft;
use super::{declarations, vocabulary};
use crate::ai::kit::tree::Origin;
use crate::content::text::{Error, Source, unknown};
use crate::rules::Symbol;
use mlua::chunk::ChunkMode;
use mlua::{HookTriggers, Lua, LuaOptions, StdLib, Table, Value, VmState};
use std::time::{Duration, Instant};

const MOST_MEMORY: usize = 16 << 20;
const MOST_LINES_RUN: u32 = 200_000;
/// A backstop for the few lines that are slow in themselves, such as joining huge strings.
const LONGEST: Duration = Duration::from_secs(2);
/// `pairs` is left out because its order varies between runs, and `pcall` because it would swallow the limits.
const BORROWED: [&str; 4] = ["ipairs", "type", "error", "assert"];

/// A fault found by the vocabulary. `word`, if it is in the file, pins down the place.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct Complaint {
    word: String,
    cause: String,
}

pub(super) fn complain(word: &str, cause: impl Into<String>) -> mlua::Error {
    mlua::Error::external(Complaint {
        word: word.into(),
        cause: cause.into(),
    })
}

/// Where the running script has got to.
pub(super) struct Cursor {
    pub file: Symbol,
    pub line: usize,
    lines_run: u32,
    started: Instant,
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

pub(super) struct Sandbox {
    lua: Lua,
    words: Table,
}

/// Makes a table answer names in any letter case, and refuse unknown ones with the nearest that it knows.
pub(super) fn strict(lua: &Lua, words: Table, prefix: &'static str) -> mlua::Result<Table> {
    let lookup = lua.create_function(move |_, (_, name): (Value, String)| {
        match words.raw_get(name.to_lowercase())? {
            Value::Nil => {
                let mut known: Vec<String> = words
                    .pairs::<String, Value>()
                    .flatten()
                    .map(|(key, _)| format!("{prefix}{key}"))
                    .collect();
                known.sort();
                Err(complain(
                    &name,
                    unknown(
                        "name",
                        &format!("{prefix}{name}"),
                        known.iter().map(String::as_str),
                    ),
                ))
            }
            found => Ok(found),
        }
    })?;
    let table = lua.create_table()?;
    table.set_metatable(Some(lua.create_table_from([("__index", lookup)])?))?;
    Ok(table)
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::NONE, LuaOptions::default())?;
        lua.set_memory_limit(MOST_MEMORY)?;
        lua.set_app_data(Draft::default());
        let words = lua.create_table()?;
        for name in BORROWED {
            words.set(name, lua.globals().get::<Value>(name)?)?;
        }
        vocabulary::install(&lua, &words)?;
        declarations::install(&lua, &words)?;
        lua.set_hook(HookTriggers::EVERY_LINE, |lua, debug| {
            let Some(mut cursor) = lua.app_data_mut::<Cursor>() else {
                return Ok(VmState::Continue);
            };
            cursor.line = debug.current_line().unwrap_or(cursor.line);
            cursor.lines_run += 1;
            if cursor.lines_run > MOST_LINES_RUN || cursor.started.elapsed() > LONGEST {
                return Err(complain(
                    "",
                    "the script runs too long (an endless loop, or a table too large?)",
                ));
            }
            Ok(VmState::Continue)
        })?;
        Ok(Self { lua, words })
    }

    /// Each file has globals of its own, so none can disturb another.
    pub fn run(&self, source: &Source) -> Result<(), Error> {
        self.lua.set_app_data(Cursor {
            file: Symbol::new(&source.name),
            line: 1,
            lines_run: 0,
            started: Instant::now(),
        });
        let ran = strict(&self.lua, self.words.clone(), "").and_then(|globals| {
            self.lua
                .load(&source.text)
                .set_name("=script")
                .set_mode(ChunkMode::Text)
                .set_environment(globals)
                .exec()
        });
        let line = self
            .lua
            .app_data_ref::<Cursor>()
            .map_or(1, |cursor| cursor.line);
        ran.map_err(|error| explain(&error, source, line))?;
        let unfinished = self
            .lua
            .app_data_mut::<Draft>()
            .and_then(|mut draft| draft.unfinished.take());
        unfinished.map_or(Ok(()), |(name, line)| {
            Err(locate(
                source,
                line,
                &name,
                format!("`{name}` needs a {{ ... }} after it"),
            ))
        })
    }

    pub fn finish(self) -> Draft {
        self.lua.remove_app_data().unwrap_or_default()
    }
}

/// An error at the first `word` on or after a line, since Lua blames a whole call on the line where it starts.
pub(super) fn locate(source: &Source, line: usize, word: &str, cause: String) -> Error {
    let start: usize = source
        .text
        .split_inclusive('\n')
        .take(line.saturating_sub(1))
        .map(str::len)
        .sum();
    let rest = source.text[start..].to_ascii_lowercase();
    let part_of_name = |c: char| c.is_alphanumeric() || c == '_';
    let whole = |&at: &usize| {
        !rest[..at].ends_with(part_of_name) && !rest[at + word.len()..].starts_with(part_of_name)
    };
    let found = rest
        .match_indices(&word.to_ascii_lowercase())
        .map(|(at, _)| at)
        .find(whole)
        .filter(|_| !word.is_empty());
    source.error(start + found.unwrap_or(0), cause)
}

fn explain(error: &mlua::Error, source: &Source, line: usize) -> Error {
    if let Some(Complaint { word, cause }) = error.downcast_ref() {
        return locate(source, line, word, cause.clone());
    }
    let message = match error {
        mlua::Error::CallbackError { cause, .. } => return explain(cause, source, line),
        mlua::Error::MemoryError(_) => "the script needs more than 16 MiB of memory".to_string(),
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => {
            message.clone()
        }
        other => other.to_string(),
    };
    let message = message.lines().next().unwrap_or_default();
    let numbered = message
        .strip_prefix("script:")
        .and_then(|rest| rest.split_once(": "));
    let (line, cause) = numbered
        .and_then(|(number, cause)| Some((number.parse().ok()?, cause)))
        .unwrap_or((line, message));
    let hint = if cause.contains("attempt to compare") {
        "; use above(a, b), below(a, b) or equal(a, b)"
    } else {
        ""
    };
    locate(source, line, "", format!("{cause}{hint}"))
}
