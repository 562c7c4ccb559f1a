//! Records the names that scripts refer to. They are checked after every file has run.

use super::cursor::here;
use crate::ai::script::Note;
use crate::ai::script::node::Origin;
use crate::rules::Name;
use mlua::Lua;
use std::collections::HashSet;

/// The kind of thing that a name refers to.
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
    /// An inventory item: a gadget or a resource.
    Stock,
    /// The set named by a role. Some doctrine must use it.
    Set,
    /// The set named by a doctrine. Some role must belong to it.
    DoctrineSet,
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
    /// The notes that scripts mention. `written_notes` holds those that some action writes.
    pub named_notes: Vec<(Note, Origin)>,
    pub written_notes: HashSet<Note>,
}

/// Records that the running script refers to `name`, which may be declared in a file that has not run yet.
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
