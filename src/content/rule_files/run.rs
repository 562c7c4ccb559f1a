//! Reads what a run deals in: upgrades, weapons and the guards' countermeasures.

use super::{MODIFIER_SCHEMA, SCHEMA, gadget_names, stranger};
use crate::content::entries::{self, Entry};
use crate::content::{Error, Layers};
use crate::rules::{Catalog, Countermeasure, Kind, Modifier, Rules, Symbol, armed_kind};

/// Fails at a name in an entry, if there is a fault with it.
fn check<T>(entry: &Entry<T>, name: Symbol, fault: Option<String>) -> Result<(), Error> {
    match fault {
        Some(cause) => Err(entry.written.error(name.as_str(), cause)),
        None => Ok(()),
    }
}

pub(super) fn armed_kinds(rules: &Rules) -> Catalog<Kind> {
    let mut armed = Catalog::default();
    for kind in rules.kinds.iter().filter(|it| it.family() == "operative") {
        for name in rules.weapons.names() {
            armed.insert(
                armed_kind(kind.name, Some(name)),
                kind.armed_with(name, &rules.weapons[name]),
            );
        }
    }
    armed
}

pub(super) fn upgrades(layers: Layers, rules: &Rules) -> Result<Catalog<Modifier>, Error> {
    let sources = layers.named("upgrades.toml");
    let mut upgrades = Catalog::default();
    for entry in entries::read::<Modifier>(&sources, &MODIFIER_SCHEMA, "upgrade")? {
        // A mod may have taken a built-in specialist's or gadget's name for something else.
        if entry.written.is_in(layers.modded) {
            check_upgrade(&entry, rules)?;
        }
        upgrades.insert(entry.name, entry.value);
    }
    Ok(upgrades)
}

fn check_upgrade(entry: &Entry<Modifier>, rules: &Rules) -> Result<(), Error> {
    let upgrade = &entry.value;
    if upgrade.mark.is_some() {
        return Err(entry
            .written
            .error("mark", "only a status can have a `mark`"));
    }
    if let Some(name) = upgrade.specialist {
        let known = rules.specialists().map(|(_, specialty)| specialty.name);
        check(entry, name, stranger("specialist", name, known))?;
    }
    for name in upgrade.issues.names() {
        check(entry, name, stranger("gadget", name, gadget_names(rules)))?;
    }
    Ok(())
}

pub(super) fn countermeasures(
    layers: Layers,
    rules: &Rules,
) -> Result<Catalog<Countermeasure>, Error> {
    let sources = layers.named("countermeasures.toml");
    let mut countermeasures = Catalog::default();
    for entry in entries::read::<Countermeasure>(&sources, &SCHEMA, "countermeasure")? {
        let measure = &entry.value;
        if let Some(name) = measure.issues {
            check(
                &entry,
                name,
                stranger("status", name, rules.statuses.names()),
            )?;
        }
        for &name in measure.escorts.iter().chain(&measure.responders) {
            check(&entry, name, stranger("kind", name, rules.kinds.names()))?;
        }
        countermeasures.insert(entry.name, entry.value);
    }
    Ok(countermeasures)
}
