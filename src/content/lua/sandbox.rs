//! The Lua sandbox. Scripts can access only the vocabulary, and are stopped if they exceed a time or memory limit.

use super::built::PartCount;
use super::cursor::{Cursor, ScriptError, here, script_error};
use super::declarations::Declarations;
use super::inherit::Layer;
use super::mistakes::{Mistakes, is_tracking_mistakes, report_at};
use super::references::References;
use super::words::strict;
use super::{declarations, short_circuit, tokens, vocabulary};
use crate::ai::script::node::Origin;
use crate::clock::Stopwatch;
use crate::content::text::{Error, Source};
use crate::rules::Symbol;
use mlua::chunk::ChunkMode;
use mlua::{HookTriggers, Lua, LuaOptions, StdLib, Table, Value, VmState};
use std::time::Duration;

const MAX_MEMORY: usize = 16 << 20;
const MAX_LINES_RUN: u32 = 200_000;
/// A wall-clock limit, for scripts that run few lines but slow ones, such as concatenating huge strings.
const LONGEST: Duration = Duration::from_secs(2);
/// The standard Lua functions that scripts may use. `pairs` is excluded because its order varies between runs, and
/// `pcall` because it could catch the errors that enforce the limits.
const BORROWED: [&str; 4] = ["ipairs", "type", "error", "assert"];

pub(super) struct Sandbox {
    lua: Lua,
    words: Table,
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::NONE, LuaOptions::default())?;
        lua.set_memory_limit(MAX_MEMORY)?;
        lua.set_app_data(Declarations::default());
        lua.set_app_data(References::default());
        lua.set_app_data(PartCount::default());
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
            if cursor.lines_run > MAX_LINES_RUN || cursor.started.elapsed() > LONGEST {
                return Err(script_error(
                    "",
                    "the script runs too long (an endless loop, or a table too large?)",
                ));
            }
            Ok(VmState::Continue)
        })?;
        Ok(Self { lua, words })
    }

    pub fn watch_for_mistakes(&self) {
        self.lua.set_app_data(Mistakes::default());
    }

    /// Runs one file. Each file has its own globals, so files cannot interfere with each other.
    pub fn run(&self, source: &Source, layer: Layer) -> Result<(), Error> {
        self.lua.set_app_data(Cursor {
            file: Symbol::new(&source.name),
            line: 1,
            lines_run: 0,
            layer,
            started: Stopwatch::start(),
        });
        if let Err(error) = self.execute(source, layer) {
            return Err(explain(&error, source, here(&self.lua).line));
        }
        if let Some(mut draft) = self.lua.app_data_mut::<Declarations>()
            && let Some((name, line)) = draft.unfinished.take()
        {
            let cause = format!("`{name}` needs a {{ ... }} after it");
            return Err(locate(source, line, &name, cause));
        }
        Ok(())
    }

    fn execute(&self, source: &Source, layer: Layer) -> mlua::Result<()> {
        let lua = &self.lua;
        let globals = strict(lua, self.words.clone(), "")?;
        let compile = |script: &str| {
            let chunk = lua
                .load(script)
                .set_name("=script")
                .set_mode(ChunkMode::Text);
            chunk.set_environment(globals.clone()).into_function()
        };
        // Compile the original text first, so that syntax errors quote it and the tokenizer sees only valid Lua.
        let plain = compile(&source.text)?;
        if layer == Layer::BuiltIn || !is_tracking_mistakes(lua) {
            return plain.call(());
        }
        let tokens = tokens::of(&source.text);
        for key in tokens::repeated_keys(&tokens) {
            let origin = Origin {
                line: key.line,
                ..here(lua)
            };
            report_at(
                lua,
                origin,
                key.text,
                format!("`{}` is given twice", key.text),
            );
        }
        short_circuit::run_checked(lua, &source.text, &tokens, &globals, compile)
    }

    pub fn finish(self) -> (Declarations, Mistakes) {
        let mut draft: Declarations = self.lua.remove_app_data().unwrap_or_default();
        draft.references = self.lua.remove_app_data().unwrap_or_default();
        let mistakes = self.lua.remove_app_data().unwrap_or_default();
        (draft, mistakes)
    }
}

/// Builds an error at the first `word` on or after `line`, because Lua reports only the first line of a call.
pub(super) fn locate(source: &Source, line: usize, word: &str, cause: String) -> Error {
    let lines_above = source
        .text
        .split_inclusive('\n')
        .take(line.saturating_sub(1));
    let start: usize = lines_above.map(str::len).sum();
    let found = find_whole_word(&source.text[start..], word);
    source.error(start + found.unwrap_or(0), cause)
}

fn find_whole_word(text: &str, word: &str) -> Option<usize> {
    if word.is_empty() {
        return None;
    }
    let text = text.to_ascii_lowercase();
    let part_of_name = |c: char| c.is_alphanumeric() || c == '_';
    for (at, _) in text.match_indices(&word.to_ascii_lowercase()) {
        let before = &text[..at];
        let after = &text[at + word.len()..];
        if !before.ends_with(part_of_name) && !after.starts_with(part_of_name) {
            return Some(at);
        }
    }
    None
}

/// Lua starts its own messages with `script:LINE: `.
fn split_off_line(message: &str) -> Option<(usize, &str)> {
    let (number, cause) = message.strip_prefix("script:")?.split_once(": ")?;
    Some((number.parse().ok()?, cause))
}

fn explain(error: &mlua::Error, source: &Source, line: usize) -> Error {
    if let Some(ScriptError { word, cause }) = error.downcast_ref() {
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
    let (line, cause) = split_off_line(message).unwrap_or((line, message));
    let hint = if cause.contains("attempt to compare") {
        "; use above(a, b), below(a, b) or equal(a, b)"
    } else {
        ""
    };
    let cause = cause
        .replace("Built<Expr>", "fact")
        .replace("Built<Tree>", "tree");
    locate(source, line, "", format!("{cause}{hint}"))
}
