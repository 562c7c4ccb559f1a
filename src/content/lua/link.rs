//! Links the declarations into a playbook after every file has run, and checks the names that they refer to.

use super::declarations::Declarations;
use super::declarations::DoctrineDraft;
use super::inherit::{Fault, resolve};
use super::references::ReferenceKind;
use crate::ai::script::{Doctrine, Playbook, RoleId};
use crate::content::text::unknown;
use crate::rules::{Name, Rules, Symbol};

pub(super) fn link(draft: &mut Declarations, rules: &Rules) -> Result<Playbook, Fault> {
    let mut playbook = Playbook {
        roles: resolve(&mut draft.roles)?,
        routines: resolve(&mut draft.routines)?,
        tactics: resolve(&mut draft.tactics)?,
        doctrines: Vec::new(),
    };
    let doctrines = resolve(&mut draft.doctrines)?;
    for reference in &draft.references.names {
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
    super::notes::check_all_written(&draft.references)?;
    for role in &mut playbook.roles {
        role.give_addresses();
    }
    for routine in &mut playbook.routines {
        routine.give_addresses();
    }
    playbook.doctrines = doctrines.iter().map(|it| tie(it, &playbook)).collect();
    Ok(playbook)
}

/// Returns the noun for a kind of reference, and all the valid names of that kind.
fn known<'a>(
    referent: ReferenceKind,
    draft: &'a Declarations,
    playbook: &'a Playbook,
    doctrines: &'a [DoctrineDraft],
    rules: &'a Rules,
) -> (&'static str, Vec<&'a str>) {
    match referent {
        ReferenceKind::Role => {
            let names = playbook.roles.iter().map(|it| it.name.as_str());
            ("role", names.collect())
        }
        ReferenceKind::Routine => {
            let names = playbook.routines.iter().map(|it| it.name.as_str());
            ("routine", names.collect())
        }
        ReferenceKind::Tactic => {
            let names = playbook.tactics.iter().map(|it| &*it.name);
            ("tactic", names.collect())
        }
        ReferenceKind::Topic => {
            let names = rules.callouts.0.keys().map(|it| &**it);
            ("call-out topic", names.collect())
        }
        ReferenceKind::Ability => {
            let names = rules.abilities.names().map(Symbol::as_str);
            ("ability", names.collect())
        }
        ReferenceKind::Kind => ("kind", rules.kinds.names().map(Symbol::as_str).collect()),
        ReferenceKind::Status => (
            "status",
            rules.statuses.names().map(Symbol::as_str).collect(),
        ),
        ReferenceKind::Step => ("step", draft.steps.iter().map(|it| &**it).collect()),
        ReferenceKind::Stock => {
            let gadgets = rules.abilities.iter().filter(|it| it.carried);
            let names = gadgets.map(|it| it.name).chain(rules.resources.names());
            ("item", names.map(Symbol::as_str).collect())
        }
        ReferenceKind::Set => {
            let names = doctrines.iter().filter_map(|it| it.set.as_deref());
            ("role set", names.collect())
        }
        ReferenceKind::DoctrineSet => {
            let names = playbook.roles.iter().map(|it| &*it.set);
            ("role set", names.collect())
        }
    }
}

/// Builds a doctrine from its draft by resolving names to indexes.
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
