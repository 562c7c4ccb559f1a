//! Once every file has run: checks the names they use of each other, and ties them into a playbook.

use super::sandbox::{Cursor, locate};
use crate::ai::script::{
    Doctrine, Keeper, Note, NoteKind, Playbook, Role, RoleId, Routine, System, Tactic,
};
use crate::content::text::{Error, Source, unknown};
use crate::rules::{Name, Rules, Symbol};
use mlua::Lua;

#[derive(Clone, Copy)]
pub(super) enum Referent {
    Role,
    Routine,
    Tactic,
    Topic,
    Ability,
    Kind,
    Status,
    /// A counter, a timer or a place, which some action must write.
    Note(Keeper, NoteKind),
    /// What a pouch can hold: a gadget or a resource.
    Stock,
    /// A role's set, which some doctrine must deal.
    Set,
    /// A doctrine's set, which some role must be in.
    DealtSet,
}

struct Reference {
    referent: Referent,
    name: Name,
    file: String,
    line: usize,
}

pub(super) struct DoctrineDraft {
    pub name: Name,
    pub about: Name,
    pub set: Option<Name>,
    pub before: Vec<Name>,
    pub after: Vec<Name>,
    /// `None` for all of them, so that a mod's tactic is used with no other edit.
    pub tactics: Option<Vec<Name>>,
    pub systems: Vec<System>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub roles: Vec<Role>,
    pub routines: Vec<Routine>,
    pub tactics: Vec<Tactic>,
    pub doctrines: Vec<DoctrineDraft>,
    /// A declaration that has been named, with its line, and not yet given its table.
    pub unfinished: Option<(String, usize)>,
    pub parts: usize,
    /// The notes that some action writes.
    pub written: Vec<Note>,
    references: Vec<Reference>,
}

/// Notes that the running script uses a name, which may be declared by a file that has not run yet.
pub(super) fn refer(lua: &Lua, referent: Referent, name: Name) -> Name {
    if let (Some(mut draft), Some(cursor)) =
        (lua.app_data_mut::<Draft>(), lua.app_data_ref::<Cursor>())
    {
        draft.references.push(Reference {
            referent,
            name: name.clone(),
            file: cursor.file.clone(),
            line: cursor.line,
        });
    }
    name
}

impl Draft {
    fn known<'a>(&'a self, referent: Referent, rules: &'a Rules) -> (&'static str, Vec<&'a str>) {
        match referent {
            Referent::Role => (
                "role",
                self.roles.iter().map(|it| it.name.as_str()).collect(),
            ),
            Referent::Routine => (
                "routine",
                self.routines.iter().map(|it| it.name.as_str()).collect(),
            ),
            Referent::Tactic => ("tactic", self.tactics.iter().map(|it| &*it.name).collect()),
            Referent::Topic => (
                "call-out topic",
                rules.callouts.0.keys().map(|it| &**it).collect(),
            ),
            Referent::Ability => (
                "ability",
                rules.abilities.names().map(Symbol::as_str).collect(),
            ),
            Referent::Kind => ("kind", rules.kinds.names().map(Symbol::as_str).collect()),
            Referent::Status => (
                "status",
                rules.statuses.names().map(Symbol::as_str).collect(),
            ),
            Referent::Note(keeper, kind) => {
                let written = self
                    .written
                    .iter()
                    .filter(|it| it.keeper == keeper && it.kind == kind);
                (kind.into(), written.map(|it| it.name.as_str()).collect())
            }
            Referent::Stock => {
                let gadgets = rules
                    .abilities
                    .iter()
                    .filter(|it| it.carried)
                    .map(|it| it.name);
                (
                    "item",
                    gadgets
                        .chain(rules.resources.names())
                        .map(Symbol::as_str)
                        .collect(),
                )
            }
            Referent::Set => (
                "role set",
                self.doctrines
                    .iter()
                    .filter_map(|it| it.set.as_deref())
                    .collect(),
            ),
            Referent::DealtSet => ("role set", self.roles.iter().map(|it| &*it.set).collect()),
        }
    }

    fn tie(&self, draft: &DoctrineDraft) -> Doctrine {
        let routines = |names: &[Name]| {
            names
                .iter()
                .filter_map(|name| self.routines.iter().position(|it| it.name == &**name))
                .collect()
        };
        let mut roles: Vec<RoleId> = (0..self.roles.len())
            .filter(|&id| Some(&self.roles[id].set) == draft.set.as_ref())
            .map(RoleId)
            .collect();
        roles.sort_by_key(|id| -self.roles[id.0].priority);
        let allowed = |&index: &usize| {
            draft
                .tactics
                .as_ref()
                .is_none_or(|names| names.contains(&self.tactics[index].name))
        };
        Doctrine {
            name: draft.name.clone(),
            about: draft.about.clone(),
            before: routines(&draft.before),
            after: routines(&draft.after),
            roles,
            tactics: (0..self.tactics.len()).filter(allowed).collect(),
            systems: draft.systems.clone(),
            blind_to: Vec::new(),
        }
    }
}

pub(super) fn link(mut draft: Draft, sources: &[Source], rules: &Rules) -> Result<Playbook, Error> {
    for Reference {
        referent,
        name,
        file,
        line,
    } in &draft.references
    {
        let (what, mut known) = draft.known(*referent, rules);
        if let Some(source) = sources
            .iter()
            .rfind(|source| source.name == *file)
            .filter(|_| !known.contains(&&**name))
        {
            known.sort();
            known.dedup();
            let cause = match *referent {
                Referent::Note(keeper, kind) => super::notes::unwritten(keeper, kind, name),
                _ => unknown(what, name, known.into_iter()),
            };
            return Err(locate(source, *line, name, cause));
        }
    }
    for role in &mut draft.roles {
        role.tree
            .give_addresses(&format!("{} role {}", role.set, role.name));
    }
    for routine in &mut draft.routines {
        routine
            .tree
            .give_addresses(&format!("routine {}", routine.name));
    }
    let doctrines = draft
        .doctrines
        .iter()
        .map(|doctrine| draft.tie(doctrine))
        .collect();
    Ok(Playbook {
        roles: draft.roles,
        routines: draft.routines,
        tactics: draft.tactics,
        doctrines,
    })
}
