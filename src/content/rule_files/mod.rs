//! Reads the TOML rule files, applies a mod's overrides, and checks the references between them.

mod abilities;
mod kinds;
mod run;

use super::Layers;
use super::entries;
use super::text::{Error, unknown};
use super::toml_file::{Schema, read_layers};
use crate::rules::{Catalog, Modifier, Numbers, Resource, Rules, Symbol};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

const SCHEMA: Schema = Schema {
    choices: &[
        "spread",
        "duty",
        "traits",
        "one_of",
        "abilities",
        "extends",
        "target",
        "delivery",
        "effects",
        "status",
        "summon",
        "looks_like",
        "only_on",
        "suits",
        "issues",
        "escorts",
        "responders",
        "mission",
        "skirmish",
    ],
    range: |key| match key {
        // The map view is 19 rows high at 80×24, so nobody may attack from more than 9 tiles away.
        "range" | "reach" | "revive_reach" => 1..=9,
        "sight" | "night_sight" | "torch" | "radius" | "lamp_reach" | "hack_reach"
        | "listening_range" => 0..=12,
        "noise" | "takedown" | "sprint" | "gunshot" | "suppressed" | "shout" | "footsteps"
        | "gravel" | "prying" | "forcing" | "drill" | "burden" => 0..=Rules::LOUDEST as i64,
        "health" | "magazine" | "damage" | "breath_ticks" | "memory_ticks" | "reload_ticks"
        | "floor" | "ceiling" => 1..=200,
        "level_points" | "mission" | "skirmish" => 1..=100_000,
        "from_mission" => 1..=5,
        "extra_health" => -200..=200,
        "count" | "lamps" | "pairs" => 0..=64,
        "smoothing" => 0..=95,
        "radio_reach" | "seek_range" | "wave" => 0..=64,
        _ => 0..=1000,
    },
};

/// Call-out keys are arbitrary names and every string is a spoken line, so no string is treated as a choice.
const SPEECH_SCHEMA: Schema = Schema {
    choices: &[],
    range: SCHEMA.range,
};

/// Modifiers may be negative.
const MODIFIER_SCHEMA: Schema = Schema {
    choices: &["extends", "suits", "specialist"],
    range: |_| -1000..=1000,
};

pub(super) fn load(layers: Layers, warnings: &mut Vec<Error>) -> Result<Rules, Error> {
    let mut rules = Rules {
        numbers: read(layers, "rules.toml")?,
        kinds: Catalog::default(),
        armed_kinds: Catalog::default(),
        map_letters: BTreeMap::new(),
        weapons: catalog(layers, "weapons.toml", &SCHEMA, "weapon")?,
        countermeasures: Catalog::default(),
        abilities: Catalog::default(),
        statuses: statuses(layers)?,
        upgrades: Catalog::default(),
        resources: catalog::<Resource>(layers, "resources.toml", &SCHEMA, "resource")?,
        personalities: read(layers, "personalities.toml")?,
        callouts: read_layers(&layers.named("callouts.toml"), &SPEECH_SCHEMA)?,
    };
    let mut stages = entries::read_stages(&layers.named("kinds.toml"), &SCHEMA, "kind")?;
    rules.map_letters = kinds::map_letters(&stages, warnings)?;
    let kinds = stages.pop().unwrap_or_default();
    let kind_names: Vec<Symbol> = kinds.iter().map(|kind| kind.name).collect();
    rules.abilities = abilities::load(layers, &rules, &kind_names, warnings)?;
    rules.kinds = kinds::finish(kinds, &rules)?;
    rules.armed_kinds = run::armed_kinds(&rules);
    rules.upgrades = run::upgrades(layers, &rules, warnings)?;
    rules.countermeasures = run::countermeasures(layers, &rules)?;
    check_numbers(&rules.numbers, layers, &rules)?;
    Ok(rules)
}

fn read<T: DeserializeOwned>(layers: Layers, file: &str) -> Result<T, Error> {
    read_layers(&layers.named(file), &SCHEMA)
}

fn catalog<T: DeserializeOwned>(
    layers: Layers,
    file: &str,
    schema: &Schema,
    what: &str,
) -> Result<Catalog<T>, Error> {
    let mut catalog = Catalog::default();
    for entry in entries::read(&layers.named(file), schema, what)? {
        catalog.insert(entry.name, entry.value);
    }
    Ok(catalog)
}

fn statuses(layers: Layers) -> Result<Catalog<Modifier>, Error> {
    let mut statuses = Catalog::default();
    for entry in
        entries::read::<Modifier>(&layers.named("statuses.toml"), &MODIFIER_SCHEMA, "status")?
    {
        if entry.value.stats().any(|stat| stat.is_crew_wide()) {
            let cause = "this changes a stat of the whole crew, which only an upgrade can";
            return Err(entry.written.error("", cause));
        }
        let status = &entry.value;
        if status.specialist.is_some()
            || status.drawback.is_some()
            || !status.suits.is_empty()
            || !status.issues.is_empty()
        {
            let cause = "only an upgrade can have `specialist`, `drawback`, `suits` or `issues`";
            return Err(entry.written.error("", cause));
        }
        if status.mark.is_some_and(|mark| !mark.is_ascii_graphic()) {
            return Err(entry
                .written
                .error("mark", "a `mark` is one ASCII character"));
        }
        statuses.insert(entry.name, entry.value);
    }
    Ok(statuses)
}

/// Returns an error message if `name` is not in `known`.
fn unknown_name_error(
    what: &str,
    name: Symbol,
    mut known: impl Iterator<Item = Symbol> + Clone,
) -> Option<String> {
    let choices = known.clone().map(Symbol::as_str);
    (!known.any(|it| it == name)).then(|| unknown(what, name.as_str(), choices))
}

fn gadget_names(rules: &Rules) -> impl Iterator<Item = Symbol> + Clone {
    let gadgets = rules.abilities.iter().filter(|ability| ability.carried);
    gadgets.map(|gadget| gadget.name)
}

fn check_numbers(numbers: &Numbers, layers: Layers, rules: &Rules) -> Result<(), Error> {
    let fault = |word: &str, cause: &str| match layers.named("rules.toml").last() {
        Some(source) => source.error(source.text.rfind(word).unwrap_or(0), cause),
        None => Error::in_file("rules.toml", cause),
    };
    if numbers.attackers.floor > numbers.attackers.ceiling {
        return Err(fault(
            "floor",
            "the attackers' floor is above their ceiling",
        ));
    }
    let supplies = numbers
        .supplies
        .mission
        .iter()
        .chain(&numbers.supplies.skirmish);
    for gadget in supplies
        .copied()
        .chain(numbers.kits.values().flat_map(|kit| kit.names()))
    {
        if let Some(cause) = unknown_name_error("gadget", gadget, gadget_names(rules)) {
            return Err(fault(gadget.as_str(), &cause));
        }
    }
    Ok(())
}
