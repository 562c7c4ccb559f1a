//! Reads the rule files that runs use: upgrades, weapons and the guards' countermeasures.

use super::{MODIFIER_SCHEMA, SCHEMA, gadget_names, unknown_name_error};
use crate::content::entries::{self, Entry};
use crate::content::{Error, Layers};
use crate::rules::{Catalog, Countermeasure, Kind, Modifier, Rules, Symbol, armed_kind};

/// Converts `fault`, if any, to an error that points at `name` in the entry.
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

pub(super) fn upgrades(
    layers: Layers,
    rules: &Rules,
    warnings: &mut Vec<Error>,
) -> Result<Catalog<Modifier>, Error> {
    let sources = layers.named("upgrades.toml");
    let mut upgrades = Catalog::default();
    for mut entry in entries::read::<Modifier>(&sources, &MODIFIER_SCHEMA, "upgrade")? {
        if entry.value.mark.is_some() {
            let cause = "only a status can have a `mark`";
            return Err(entry.written.error("mark", cause));
        }
        for name in entry.value.issues.names() {
            check(
                &entry,
                name,
                unknown_name_error("gadget", name, gadget_names(rules)),
            )?;
        }
        if let Some(name) = entry.value.specialist {
            entry.value.specialist = Some(specialist_named(name, &entry, rules, warnings)?);
        }
        upgrades.insert(entry.name, entry.value);
    }
    Ok(upgrades)
}

/// Resolves an upgrade's `specialist`, which is the name of a specialty or of a kind. The built-in upgrades name the
/// kind, so that a mod can rename the specialty.
fn specialist_named(
    name: Symbol,
    upgrade: &Entry<Modifier>,
    rules: &Rules,
    warnings: &mut Vec<Error>,
) -> Result<Symbol, Error> {
    let known = rules.specialists().map(|(_, specialty)| specialty.name);
    let Some(cause) = unknown_name_error("specialist", name, known) else {
        return Ok(name);
    };
    match rules.kinds.get(name).map(|kind| &kind.specialty) {
        Some(Some(specialty)) => Ok(specialty.name),
        Some(None) => {
            let cause = format!(
                "`{}` is never offered, because the kind `{name}` has no specialty",
                upgrade.name
            );
            warnings.push(upgrade.written.error(name.as_str(), cause));
            Ok(name)
        }
        None => Err(upgrade.written.error(name.as_str(), cause)),
    }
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
                unknown_name_error("status", name, rules.statuses.names()),
            )?;
        }
        for &name in measure.escorts.iter().chain(&measure.responders) {
            check(
                &entry,
                name,
                unknown_name_error("kind", name, rules.kinds.names()),
            )?;
        }
        countermeasures.insert(entry.name, entry.value);
    }
    Ok(countermeasures)
}
