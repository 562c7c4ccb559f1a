//! The four things a script can declare: `role`, `routine`, `tactic` and `doctrine`.

mod doctrine;
mod role;
mod routine;
mod step;
mod tactic;

pub(super) use doctrine::{DoctrineDraft, DoctrineKeys};
pub(super) use role::RoleKeys;
pub(super) use routine::RoutineKeys;
pub(super) use tactic::TacticKeys;

use super::inherit::{Declared, Heading};
use super::inherited::Entry;
use super::link::{Draft, Referent, refer};
use super::mistakes::report_at;
use super::sandbox::{complain, current_layer, here};
use super::spec::{Spec, Word};
use super::vocabulary::define;
use crate::ai::kit::tree::Origin;
use crate::rules::{Name, Named};
use mlua::{Lua, Table};

const MOST_DECLARATIONS: usize = 200;

type Declare = fn(&Lua, Heading, Spec) -> mlua::Result<()>;
/// A list, if one was given.
type List<T> = Option<Vec<Entry<T>>>;

pub(super) fn install(lua: &Lua, words: &Table) -> mlua::Result<()> {
    define_declaration(lua, words, "role", role::declare)?;
    define_declaration(lua, words, "routine", routine::declare)?;
    define_declaration(lua, words, "tactic", tactic::declare)?;
    define_declaration(lua, words, "doctrine", doctrine::declare)
}

/// `role "name" { ... }` is two calls: the first returns the function that takes the table.
fn define_declaration(lua: &Lua, words: &Table, word: &str, declare: Declare) -> mlua::Result<()> {
    define(lua, words, word, move |lua, Word(name)| {
        let origin = here(lua);
        let mut unfinished = None;
        with_draft(lua, |draft| {
            unfinished = draft.unfinished.replace((name.to_string(), origin.line));
        })?;
        if let Some((name, line)) = unfinished {
            let cause = format!("`{name}` needs a {{ ... }} after it");
            report_at(lua, Origin { line, ..origin }, &name, cause);
        }
        lua.create_function(move |lua, mut spec: Spec| {
            with_draft(lua, |draft| draft.unfinished = None)?;
            let heading = Heading {
                name: name.clone(),
                set: None,
                extends: spec.word("extends")?,
                origin,
                layer: current_layer(lua),
            };
            declare(lua, heading, spec)
        })
    })
}

fn with_draft(lua: &Lua, change: impl FnOnce(&mut Draft)) -> mlua::Result<()> {
    let Some(mut draft) = lua.app_data_mut::<Draft>() else {
        return Err(complain("", "loading is over"));
    };
    change(&mut draft);
    let count =
        draft.roles.len() + draft.routines.len() + draft.tactics.len() + draft.doctrines.len();
    if count > MOST_DECLARATIONS {
        let cause = format!("at most {MOST_DECLARATIONS} things may be declared");
        return Err(complain("", cause));
    }
    Ok(())
}

/// A later declaration of a name replaces the earlier, which is how a mod overrides. Where either extends something,
/// or both are in one mod, both are kept for linking to settle.
fn add<K>(list: &mut Vec<Declared<K>>, heading: Heading, keys: K) {
    let new = Declared { heading, keys };
    if new.heading.extends.is_none()
        && let Some(old) = list
            .iter_mut()
            .rfind(|old| old.heading.is_same_as(&new.heading))
        && old.heading.extends.is_none()
        && old.heading.layer != new.heading.layer
    {
        *old = new;
    } else {
        list.push(new);
    }
}

/// A list of words, each read by `read`.
fn words<T>(
    spec: &mut Spec,
    key: &'static str,
    read: impl Fn(Word) -> mlua::Result<T>,
) -> mlua::Result<List<T>> {
    let Some(entries) = spec.list::<Entry<Word>>(key)? else {
        return Ok(None);
    };
    let mut list = Vec::new();
    for entry in entries {
        list.push(match entry {
            Entry::Own(word) => Entry::Own(read(word)?),
            Entry::Inherited => Entry::Inherited,
        });
    }
    Ok(Some(list))
}

/// A list of the names of things that scripts declare.
fn references(
    lua: &Lua,
    spec: &mut Spec,
    key: &'static str,
    referent: Referent,
) -> mlua::Result<List<Name>> {
    words(spec, key, |Word(name)| Ok(refer(lua, referent, name)))
}

/// A list of the engine's own words for `what`.
fn choices<T: Named>(spec: &mut Spec, key: &'static str, what: &str) -> mlua::Result<List<T>> {
    words(spec, key, |word| word.among(what, T::ALL, T::name))
}
