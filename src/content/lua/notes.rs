//! Script variables ("notes"): `me.counter "x"`, timers and places, and the actions that write them.

use super::built::{Built, built};
use super::cursor::{here, script_error};
use super::inherit::Fault;
use super::inherited;
use super::references::References;
use super::spec::Word;
use super::words::{define, node};
use crate::ai::script::Question;
use crate::ai::script::node::Shape;
use crate::ai::script::{Expr, Keeper, Note, NoteKind, Place, Spot, Tree, Verb, Writing};
use crate::rules::{Named, Symbol};
use mlua::{FromLua, Lua, Table, Value};

type Score = Built<Expr>;

/// Adds `counter`, `timer` and `place` to the facts of `me` and of `side`.
pub(super) fn install_facts(lua: &Lua, facts: &Table, scope: &str) -> mlua::Result<()> {
    let keeper = match scope {
        "me" => Keeper::Me,
        "side" => Keeper::Side,
        _ => return Ok(()),
    };
    for &kind in NoteKind::ALL {
        define(lua, facts, kind.name(), move |lua, Word(name)| {
            let name = Symbol::new(&name);
            let note = Note { keeper, kind, name };
            if let Some(mut references) = lua.app_data_mut::<References>() {
                references.named_notes.push((note, here(lua)));
            }
            built(lua, Expr::Note(note), 1)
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
            move |lua, (note, amount): (Score, Score)| {
                let note = note_of_kind(&note, word, kind)?;
                inherited::reject_inherited(&amount.value)
                    .map_err(|cause| script_error("inherited", cause))?;
                write(lua, note, writing(amount.value), amount.parts)
            },
        )?;
    }
    define(
        lua,
        words,
        "remember",
        |lua, (note, spot): (Score, Spot)| {
            let note = note_of_kind(&note, "remember", NoteKind::Place)?;
            write(lua, note, Writing::Remember(spot), 0)
        },
    )?;
    define(lua, words, "forget", |lua, note: Score| {
        write(lua, any_note(&note, "forget")?, Writing::Forget, 0)
    })?;
    define(lua, words, "remembers", |lua, note: Score| {
        built(lua, Expr::Remembers(any_note(&note, "remembers")?), 1)
    })
}

fn write(lua: &Lua, note: Note, writing: Writing, parts: usize) -> mlua::Result<Built<Tree>> {
    if !matches!(writing, Writing::Forget)
        && let Some(mut references) = lua.app_data_mut::<References>()
    {
        references.written_notes.insert(note);
    }
    let leaf = node(lua, Shape::Leaf(Verb::Write(note, writing)));
    built(lua, leaf, parts + 1)
}

fn any_note(score: &Score, word: &str) -> mlua::Result<Note> {
    let Expr::Note(note) = score.value else {
        let cause =
            format!("`{word}` takes a counter, a timer or a place, such as me.place \"name\"");
        return Err(script_error(word, cause));
    };
    Ok(note)
}

fn note_of_kind(score: &Score, word: &str, kind: NoteKind) -> mlua::Result<Note> {
    match score.value {
        Expr::Note(note) if note.kind == kind => Ok(note),
        _ => {
            let cause = format!(
                "`{word}` takes a {kind} first: me.{kind} \"name\" or side.{kind} \"name\""
            );
            Err(script_error(word, cause))
        }
    }
}

/// Fails if a note is never written. It would always be empty, and its name is probably misspelt.
pub(super) fn check_all_written(references: &References) -> Result<(), Fault> {
    for &(note, origin) in &references.named_notes {
        if references.written_notes.contains(&note) {
            continue;
        }
        let writers = match note.kind {
            NoteKind::Counter => "`set` or `add`",
            NoteKind::Timer => "`start`",
            NoteKind::Place => "`remember`",
        };
        return Err(Fault {
            origin,
            word: note.name.as_str().into(),
            cause: format!("{note} is never written: no {writers} names it"),
        });
    }
    Ok(())
}

impl FromLua for Spot {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        if !value.as_userdata().is_some_and(|data| data.is::<Score>()) {
            let word = Word::from_lua(value, lua)?;
            return Ok(Self::Named(word.among("place", Place::ALL, Place::name)?));
        }
        match Score::from_lua(value, lua)?.value {
            Expr::Note(note) if note.kind == NoteKind::Place => Ok(Self::Remembered(note)),
            Expr::Ask(Question::Marker, marker) => Ok(Self::Marked { marker }),
            _ => Err(script_error(
                "",
                "expected a place, such as \"target\" or me.place \"name\", but found a score",
            )),
        }
    }
}
