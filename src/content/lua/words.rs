//! Helpers for defining vocabulary functions and looking them up by name.

use super::cursor::{here, script_error};
use super::mistakes::{read_arguments, watch};
use crate::ai::script::node::Shape;
use crate::ai::script::{Decorator, Tree, Verb};
use crate::content::text::unknown;
use mlua::{FromLuaMulti, IntoLua, Lua, Table, Value};

pub(super) fn define<A: FromLuaMulti, R: IntoLua>(
    lua: &Lua,
    words: &Table,
    name: &str,
    function: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<()> {
    let word = name.to_string();
    let checked = lua.create_function(move |lua, given| {
        let arguments = read_arguments(lua, &word, given)?;
        watch(lua, function(lua, arguments)?.into_lua(lua)?)
    })?;
    words.set(name, checked)
}

pub(super) fn node(lua: &Lua, shape: Shape<Decorator, Verb>) -> Tree {
    Tree::new(shape, here(lua).into())
}

/// Wraps a table so that lookups ignore case, and an unknown name raises an error that suggests the nearest match.
pub(super) fn strict(lua: &Lua, words: Table, prefix: &'static str) -> mlua::Result<Table> {
    let lookup = lua.create_function(move |lua, (_, name): (Value, String)| {
        match words.raw_get(name.to_lowercase())? {
            Value::Nil => Err(unknown_name(&words, prefix, &name)),
            word if prefix.is_empty() => Ok(word),
            fact => watch(lua, fact),
        }
    })?;
    let table = lua.create_table()?;
    table.set_metatable(Some(lua.create_table_from([("__index", lookup)])?))?;
    Ok(table)
}

fn unknown_name(words: &Table, prefix: &str, name: &str) -> mlua::Error {
    let mut known = Vec::new();
    for (word, _) in words.pairs::<String, Value>().flatten() {
        known.push(format!("{prefix}{word}"));
    }
    known.sort();
    let in_full = format!("{prefix}{name}");
    script_error(
        name,
        unknown("name", &in_full, known.iter().map(String::as_str)),
    )
}
