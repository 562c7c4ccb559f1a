//! The names that scripts use. They are checked once every file has run.

use super::cursor::here;
use crate::ai::script::Note;
use crate::ai::script::node::Origin;
use crate::rules::Name;
use mlua::Lua;
use std::collections::HashSet;

/// The kind of thing that a name stands for.
#[derive(Clone, Copy)]
pub(super) enum ReferenceKind {
    Role,
    Routine,
    Tactic,
    Topic,
    Ability,
    Kind,
    Status,
    /// A step of any tactic.
    Step,
    /// What a pouch can hold: a gadget or a resource.
    Stock,
    /// A role's set, which some doctrine must deal.
    Set,
    /// A doctrine's set, which some role must be in.
    DealtSet,
}

pub(super) struct Reference {
    pub referent: ReferenceKind,
    pub name: Name,
    pub origin: Origin,
}

/// Every name and note that the scripts use.
#[derive(Default)]
pub(super) struct References {
    pub names: Vec<Reference>,
    /// The notes that scripts name, and those of them that some action writes.
    pub named_notes: Vec<(Note, Origin)>,
    pub written_notes: HashSet<Note>,
}

/// Notes that the running script uses a name, which may be declared by a file that has not run yet.
pub(super) fn refer(lua: &Lua, referent: ReferenceKind, name: Name) -> Name {
    if let Some(mut references) = lua.app_data_mut::<References>() {
        references.names.push(Reference {
            referent,
            name: name.clone(),
            origin: here(lua),
        });
    }
    name
}
