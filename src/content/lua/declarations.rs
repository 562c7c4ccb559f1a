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

use super::cursor::{current_layer, here, script_error};
use super::inherit::{Declared, Heading};
use super::inherit::{Fault, duplicates};
use super::inherited::Entry;
use super::mistakes::report_at;
use super::references::Reference;
use super::references::References;
use super::references::{ReferenceKind, refer};
use super::spec::{Spec, Word};
use super::words::define;
use crate::ai::script::node::Origin;
use crate::rules::{Name, Named};
use mlua::{Lua, Table};

const MAX_DECLARATIONS: usize = 200;

type Declare = fn(&Lua, Heading, Spec) -> mlua::Result<()>;
/// An optional list, whose entries may include `inherited`.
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

fn with_draft(lua: &Lua, change: impl FnOnce(&mut Declarations)) -> mlua::Result<()> {
    let Some(mut draft) = lua.app_data_mut::<Declarations>() else {
        return Err(script_error("", "loading is over"));
    };
    change(&mut draft);
    let count =
        draft.roles.len() + draft.routines.len() + draft.tactics.len() + draft.doctrines.len();
    if count > MAX_DECLARATIONS {
        let cause = format!("at most {MAX_DECLARATIONS} things may be declared");
        return Err(script_error("", cause));
    }
    Ok(())
}

/// Records a declaration. It replaces an earlier one of the same name, which is how a mod overrides. If either uses
/// `extends`, or both are in the same mod, both are kept and linking resolves them.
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

/// Reads a list of names, converting each with `read`.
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

/// Reads a list of names that refer to other declarations.
fn references(
    lua: &Lua,
    spec: &mut Spec,
    key: &'static str,
    referent: ReferenceKind,
) -> mlua::Result<List<Name>> {
    words(spec, key, |Word(name)| Ok(refer(lua, referent, name)))
}

/// Reads a list of variants of the enum `T`. `what` is the noun to use in error messages.
fn choices<T: Named>(spec: &mut Spec, key: &'static str, what: &str) -> mlua::Result<List<T>> {
    words(spec, key, |word| word.among(what, T::ALL, T::name))
}

/// What the scripts have declared so far.
#[derive(Default)]
pub(super) struct Declarations {
    pub roles: Vec<Declared<RoleKeys>>,
    pub routines: Vec<Declared<RoutineKeys>>,
    pub tactics: Vec<Declared<TacticKeys>>,
    pub doctrines: Vec<Declared<DoctrineKeys>>,
    /// The name and line of a declaration that has been started but has not yet been given its table.
    pub unfinished: Option<(String, usize)>,
    /// The name of every step declared, even in a tactic that has since been replaced.
    pub steps: Vec<Name>,
    pub references: References,
}

impl Declarations {
    /// Returns a fault for each name that one mod declares twice.
    pub fn duplicates(&self) -> Vec<Fault> {
        let mut faults = duplicates(&self.roles);
        faults.extend(duplicates(&self.routines));
        faults.extend(duplicates(&self.tactics));
        faults.extend(duplicates(&self.doctrines));
        faults
    }

    /// Returns a fault for each routine that no doctrine runs and no other routine extends.
    pub fn unused_routines(&self) -> Vec<Fault> {
        let is_used = |name: &Name| {
            let mut references = self.references.names.iter();
            references.any(|it| matches!(it.referent, ReferenceKind::Routine) && it.name == *name)
                || self
                    .routines
                    .iter()
                    .any(|it| it.heading.extends.as_ref() == Some(name))
        };
        let headings = self.routines.iter().map(|it| &it.heading);
        let unused = headings.filter(|it| !is_used(&it.name)).map(|it| Fault {
            origin: it.origin,
            word: it.name.clone(),
            cause: format!(
                "routine `{}` never runs: no doctrine lists it in `before` or `after`",
                it.name
            ),
        });
        unused.collect()
    }

    /// The topics of every `say`.
    pub fn topics(&self) -> impl Iterator<Item = &str> {
        let said = |it: &&Reference| matches!(it.referent, ReferenceKind::Topic);
        self.references
            .names
            .iter()
            .filter(said)
            .map(|it| &*it.name)
    }
}
