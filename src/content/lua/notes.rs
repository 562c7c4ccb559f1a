//! The words with which a script remembers: `me.counter "x"` and its like, and the actions that write them.

use super::link::{Draft, Referent, refer};
use super::sandbox::complain;
use super::spec::{Built, Word, built};
use super::vocabulary::{define, node};
use crate::ai::kit::tree::Shape;
use crate::ai::script::{Expr, Keeper, Note, NoteKind, Place, Spot, Tree, Verb, Writing};
use crate::rules::Named;
use mlua::{FromLua, Lua, Table, Value};

/// Adds `counter`, `timer` and `place` to the facts of `me` and of `side`.
pub(super) fn install_facts(lua: &Lua, facts: &Table, scope: &str) -> mlua::Result<()> {
    let keeper = match scope {
        "me" => Keeper::Me,
        "side" => Keeper::Side,
        _ => return Ok(()),
    };
    for &kind in NoteKind::ALL {
        define(lua, facts, kind.name(), move |lua, Word(name)| {
            let name = (*refer(lua, Referent::Note(keeper, kind), name)).into();
            built(lua, Expr::Note(Note { keeper, kind, name }), 1)
        })?;
    }
    Ok(())
}

pub(super) fn install(lua: &Lua, words: &Table) -> mlua::Result<()> {
    for (word, kind, writing) in [
        (
            "set",
            NoteKind::Counter,
            Writing::Set as fn(Expr) -> Writing,
        ),
        ("add", NoteKind::Counter, Writing::Add),
        ("start", NoteKind::Timer, Writing::Start),
    ] {
        define(
            lua,
            words,
            word,
            move |lua, (note, amount): (Value, Built<Expr>)| {
                let note = note_of_kind(&note, word, kind)?;
                write(lua, note, writing(amount.value), amount.parts)
            },
        )?;
    }
    define(
        lua,
        words,
        "remember",
        |lua, (note, spot): (Value, Spot)| {
            let note = note_of_kind(&note, "remember", NoteKind::Place)?;
            write(lua, note, Writing::Remember(spot), 0)
        },
    )?;
    define(lua, words, "forget", |lua, note: Value| {
        write(lua, any_note(&note, "forget")?, Writing::Forget, 0)
    })?;
    define(lua, words, "remembers", |lua, note: Value| {
        built(lua, Expr::Remembers(any_note(&note, "remembers")?), 1)
    })
}

fn write(lua: &Lua, note: Note, writing: Writing, parts: usize) -> mlua::Result<Built<Tree>> {
    if !matches!(writing, Writing::Forget)
        && let Some(mut draft) = lua.app_data_mut::<Draft>()
        && !draft.written.contains(&note)
    {
        draft.written.push(note);
    }
    built(
        lua,
        node(lua, Shape::Leaf(Verb::Write(note, writing))),
        parts + 1,
    )
}

fn as_note(value: &Value) -> Option<Note> {
    match value.as_userdata()?.borrow::<Built<Expr>>().ok()?.value {
        Expr::Note(note) => Some(note),
        _ => None,
    }
}

fn any_note(value: &Value, word: &str) -> mlua::Result<Note> {
    as_note(value).ok_or_else(|| {
        complain(
            word,
            format!("`{word}` takes a counter, a timer or a place, such as me.place \"name\""),
        )
    })
}

fn note_of_kind(value: &Value, word: &str, kind: NoteKind) -> mlua::Result<Note> {
    let note = as_note(value).filter(|note| note.kind == kind);
    note.ok_or_else(|| {
        complain(
            word,
            format!("`{word}` takes a {kind} first: me.{kind} \"name\" or side.{kind} \"name\""),
        )
    })
}

/// What an error calls a note that is read, and that no script writes.
pub(super) fn unwritten(keeper: Keeper, kind: NoteKind, name: &str) -> String {
    let writers = match kind {
        NoteKind::Counter => "`set` or `add`",
        NoteKind::Timer => "`start`",
        NoteKind::Place => "`remember`",
    };
    format!("{keeper}.{kind} \"{name}\" is never written: no {writers} names it")
}

impl FromLua for Spot {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        match as_note(&value) {
            Some(note) if note.kind == NoteKind::Place => Ok(Self::Remembered(note)),
            Some(note) => Err(complain("", format!("expected a place, but found {note}"))),
            None => {
                let word = Word::from_lua(value, lua)?;
                Ok(Self::Named(word.among("place", Place::ALL, Place::name)?))
            }
        }
    }
}
