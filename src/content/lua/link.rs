//! Once every file has run: checks the names they use of each other, and ties them into a playbook.

use super::declarations::{DoctrineDraft, DoctrineKeys, RoleKeys, RoutineKeys, TacticKeys};
use super::inherit::{Declared, Fault, duplicates, resolve};
use super::sandbox::here;
use crate::ai::kit::tree::Origin;
use crate::ai::script::{Doctrine, Note, Playbook, RoleId};
use crate::content::text::unknown;
use crate::rules::{Name, Rules, Symbol};
use mlua::Lua;
use std::collections::HashSet;

/// The kind of thing that a name stands for.
#[derive(Clone, Copy)]
pub(super) enum Referent {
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

struct Reference {
    referent: Referent,
    name: Name,
    origin: Origin,
}

/// What the scripts have declared so far.
#[derive(Default)]
pub(super) struct Draft {
    pub roles: Vec<Declared<RoleKeys>>,
    pub routines: Vec<Declared<RoutineKeys>>,
    pub tactics: Vec<Declared<TacticKeys>>,
    pub doctrines: Vec<Declared<DoctrineKeys>>,
    /// A declaration that has been named, with its line, and not yet given its table.
    pub unfinished: Option<(String, usize)>,
    pub parts: usize,
    /// The name of every step declared, even in a tactic that has since been replaced.
    pub steps: Vec<Name>,
    /// The notes that scripts name, and those of them that some action writes.
    pub named_notes: Vec<(Note, Origin)>,
    pub written_notes: HashSet<Note>,
    references: Vec<Reference>,
}

impl Draft {
    /// Each name that one mod declares twice.
    pub fn duplicates(&self) -> Vec<Fault> {
        let mut faults = duplicates(&self.roles);
        faults.extend(duplicates(&self.routines));
        faults.extend(duplicates(&self.tactics));
        faults.extend(duplicates(&self.doctrines));
        faults
    }

    /// The routines that no doctrine runs and that nothing extends.
    pub fn unused_routines(&self) -> Vec<Fault> {
        let is_used = |name: &Name| {
            let mut references = self.references.iter();
            references.any(|it| matches!(it.referent, Referent::Routine) && it.name == *name)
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
        let said = |it: &&Reference| matches!(it.referent, Referent::Topic);
        self.references.iter().filter(said).map(|it| &*it.name)
    }
}

/// Notes that the running script uses a name, which may be declared by a file that has not run yet.
pub(super) fn refer(lua: &Lua, referent: Referent, name: Name) -> Name {
    if let Some(mut draft) = lua.app_data_mut::<Draft>() {
        draft.references.push(Reference {
            referent,
            name: name.clone(),
            origin: here(lua),
        });
    }
    name
}

pub(super) fn link(draft: &mut Draft, rules: &Rules) -> Result<Playbook, Fault> {
    let mut playbook = Playbook {
        roles: resolve(&mut draft.roles)?,
        routines: resolve(&mut draft.routines)?,
        tactics: resolve(&mut draft.tactics)?,
        doctrines: Vec::new(),
    };
    let doctrines = resolve(&mut draft.doctrines)?;
    for reference in &draft.references {
        let (what, mut names) = known(reference.referent, draft, &playbook, &doctrines, rules);
        if !names.contains(&&*reference.name) {
            names.sort();
            names.dedup();
            return Err(Fault {
                origin: reference.origin,
                word: reference.name.clone(),
                cause: unknown(what, &reference.name, names.into_iter()),
            });
        }
    }
    super::notes::check_all_written(draft)?;
    for role in &mut playbook.roles {
        role.give_addresses();
    }
    for routine in &mut playbook.routines {
        routine.give_addresses();
    }
    playbook.doctrines = doctrines.iter().map(|it| tie(it, &playbook)).collect();
    Ok(playbook)
}

/// What a kind of thing is called, and every name that it has.
fn known<'a>(
    referent: Referent,
    draft: &'a Draft,
    playbook: &'a Playbook,
    doctrines: &'a [DoctrineDraft],
    rules: &'a Rules,
) -> (&'static str, Vec<&'a str>) {
    match referent {
        Referent::Role => {
            let names = playbook.roles.iter().map(|it| it.name.as_str());
            ("role", names.collect())
        }
        Referent::Routine => {
            let names = playbook.routines.iter().map(|it| it.name.as_str());
            ("routine", names.collect())
        }
        Referent::Tactic => {
            let names = playbook.tactics.iter().map(|it| &*it.name);
            ("tactic", names.collect())
        }
        Referent::Topic => {
            let names = rules.callouts.0.keys().map(|it| &**it);
            ("call-out topic", names.collect())
        }
        Referent::Ability => {
            let names = rules.abilities.names().map(Symbol::as_str);
            ("ability", names.collect())
        }
        Referent::Kind => ("kind", rules.kinds.names().map(Symbol::as_str).collect()),
        Referent::Status => (
            "status",
            rules.statuses.names().map(Symbol::as_str).collect(),
        ),
        Referent::Step => ("step", draft.steps.iter().map(|it| &**it).collect()),
        Referent::Stock => {
            let gadgets = rules.abilities.iter().filter(|it| it.carried);
            let names = gadgets.map(|it| it.name).chain(rules.resources.names());
            ("item", names.map(Symbol::as_str).collect())
        }
        Referent::Set => {
            let names = doctrines.iter().filter_map(|it| it.set.as_deref());
            ("role set", names.collect())
        }
        Referent::DealtSet => {
            let names = playbook.roles.iter().map(|it| &*it.set);
            ("role set", names.collect())
        }
    }
}

/// Turns the names in a doctrine into indexes.
fn tie(draft: &DoctrineDraft, playbook: &Playbook) -> Doctrine {
    let mut roles = Vec::new();
    for (index, role) in playbook.roles.iter().enumerate() {
        if draft.set.as_ref() == Some(&role.set) {
            roles.push(RoleId(index));
        }
    }
    roles.sort_by_cached_key(|&id| -playbook.role(id).priority);

    let mut tactics = Vec::new();
    for (index, tactic) in playbook.tactics.iter().enumerate() {
        let allowed = draft.tactics.as_ref();
        if allowed.is_none_or(|names| names.contains(&tactic.name)) {
            tactics.push(index);
        }
    }
    Doctrine {
        name: draft.name.clone(),
        about: draft.about.clone(),
        before: routine_indexes(&draft.before, playbook),
        after: routine_indexes(&draft.after, playbook),
        roles,
        tactics,
        systems: draft.systems.clone(),
        blind_to: Vec::new(),
    }
}

fn routine_indexes(names: &[Name], playbook: &Playbook) -> Vec<usize> {
    let index_of = |name: &Name| playbook.routines.iter().position(|it| it.name == &**name);
    names.iter().filter_map(index_of).collect()
}
