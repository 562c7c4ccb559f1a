//! Checks the entries of `kinds.toml` against the other rules, and against each other.

use super::{gadget_names, unknown_name_error};
use crate::content::Error;
use crate::content::entries::Entry;
use crate::grid::Cell;
use crate::rules::{
    Catalog, Delivery, Effect, Firepower, Kind, KindId, Pouch, Rules, Symbol, Targeting, Trait,
};
use std::collections::BTreeMap;

/// Letters that the map format has other uses for.
const RESERVED: &str = "$>!%E";
/// A call sign has to fit in the panel.
const LONGEST_CALL_SIGN: usize = 8;

/// Validates the kinds and builds their catalog. The rules that kinds refer to must already be loaded in `rules`.
pub(super) fn finish(mut entries: Vec<Entry<Kind>>, rules: &Rules) -> Result<Catalog<Kind>, Error> {
    for entry in &mut entries {
        add_specialty(&mut entry.value);
        check_kit(entry, rules)?;
        entry.value.name = entry.name;
        entry.value.spell = spell(&entry.value, rules);
    }
    for entry in &entries {
        check_specialty(entry, &entries)?;
        if let Some(model) = entry.value.looks_like
            && let Some(cause) = unknown_name_error("kind", model, entries.iter().map(|it| it.name))
        {
            return Err(entry.written.error(model.as_str(), cause));
        }
    }
    entries.sort_by_cached_key(|entry| entry.name);
    let mut kinds = Catalog::default();
    let operative = entries.iter().find(|it| it.name == "operative");
    let operatives_glyph = operative.map_or('@', |it| it.value.glyph);
    for mut entry in entries {
        if entry.value.specialty.is_some() && entry.value.glyph == '@' {
            entry.value.glyph = operatives_glyph;
        }
        kinds.insert(entry.name, entry.value);
    }
    Ok(kinds)
}

fn add_specialty(kind: &mut Kind) {
    let Some(specialty) = kind.specialty.clone() else {
        return;
    };
    kind.health = (kind.health + specialty.extra_health).max(1);
    kind.traits.add(specialty.traits);
    kind.abilities.extend(specialty.abilities);
    for (gadget, count) in specialty.carries.iter() {
        kind.carries.set(gadget, kind.carries.get(gadget) + count);
    }
    for (resource, amount) in specialty.resources.iter() {
        kind.resources.set(resource, amount);
    }
}

fn check_specialty(entry: &Entry<Kind>, all: &[Entry<Kind>]) -> Result<(), Error> {
    let Some(own) = &entry.value.specialty else {
        return Ok(());
    };
    let others = all.iter().filter(|other| other.name != entry.name);
    let mut others = others.filter_map(|other| other.value.specialty.as_ref());
    let is_a_plain_word = |name: &str| {
        !name.is_empty() && name.chars().all(|it| it.is_ascii_lowercase() || it == '_')
    };
    let cause = if entry.name == "operative" || !entry.value.is(Trait::Infiltrator) {
        "only a kind that `extends = \"operative\"` can have a specialty".into()
    } else if !is_a_plain_word(own.name.as_str()) {
        "a specialty's `name` is one word in small letters".into()
    } else if !(1..=LONGEST_CALL_SIGN).contains(&own.call_sign.chars().count()) {
        format!("a `call_sign` has from 1 to {LONGEST_CALL_SIGN} letters")
    } else if others.any(|other| other.name == own.name || other.call_sign == own.call_sign) {
        "another specialist has this `name` or `call_sign`".into()
    } else {
        return Ok(());
    };
    Err(entry.written.error("specialty", cause))
}

fn check_kit(entry: &Entry<Kind>, rules: &Rules) -> Result<(), Error> {
    let kind = &entry.value;
    let check = |name: Symbol, fault: Option<String>| match fault {
        Some(cause) => Err(entry.written.error(name.as_str(), cause)),
        None => Ok(()),
    };
    let gadgets = || kind.carries.names().chain(kind.one_of.iter().copied());
    for name in gadgets() {
        check(
            name,
            unknown_name_error("gadget", name, gadget_names(rules)),
        )?;
    }
    let abilities = rules.abilities.iter().filter(|ability| !ability.carried);
    for &name in &kind.abilities {
        check(
            name,
            unknown_name_error(
                "ability",
                name,
                abilities.clone().map(|ability| ability.name),
            ),
        )?;
    }
    for name in kind.resources.names() {
        check(
            name,
            unknown_name_error("resource", name, rules.resources.names()),
        )?;
    }
    let mut pouch = Pouch::default();
    for name in gadgets().chain(kind.resources.names()) {
        check(
            name,
            (!pouch.has_room_for(name))
                .then(|| "a unit has no room for so many different things".into()),
        )?;
        pouch.add_one(name);
    }
    Ok(())
}

fn spell(kind: &Kind, rules: &Rules) -> Option<Firepower> {
    let mut abilities = kind.abilities.iter().map(|&name| rules.ability(name));
    let spell = abilities.find(|it| it.target == Targeting::Enemy && it.has(Effect::Damage))?;
    Some(Firepower {
        damage: spell.power,
        range: spell.reach.max(1),
        aimed: spell.delivery == Delivery::Aimed,
    })
}

/// Maps each map glyph to its kind. `stages` holds the kinds after each file, and a later file's glyph wins.
pub(super) fn map_letters(
    stages: &[Vec<Entry<Kind>>],
    warnings: &mut Vec<Error>,
) -> Result<BTreeMap<char, KindId>, Error> {
    let mut letters = BTreeMap::new();
    let mut before: &[Entry<Kind>] = &[];
    for stage in stages {
        let is_new = |entry: &Entry<Kind>| {
            let mut earlier = before.iter();
            !earlier.any(|it| it.name == entry.name && it.value.glyph == entry.value.glyph)
        };
        for entry in stage.iter().filter(|it| is_new(it)) {
            check_glyph(entry)?;
            if !is_drawn_on_maps(entry) {
                continue;
            }
            let (name, glyph) = (entry.name, entry.value.glyph);
            let rival = stage
                .iter()
                .find(|it| it.name != name && it.value.glyph == glyph && is_drawn_on_maps(it));
            match rival {
                Some(rival) if is_new(rival) => {
                    let cause = format!("the glyph `{glyph}` is taken by `{}`", rival.name);
                    return Err(entry.written.error("glyph", cause));
                }
                Some(rival) => warnings.push(entry.written.error(
                    "glyph",
                    format!(
                        "`{glyph}` is also the glyph of `{}`: the two will look alike, and in your maps it means `{name}`",
                        rival.name
                    ),
                )),
                None => {}
            }
            letters.insert(glyph, name);
        }
        before = stage;
    }
    Ok(letters)
}

/// Whether a kind can be placed by its glyph. Decoys and prisoners appear only during play, and specialists replace the
/// operatives on a map.
fn is_drawn_on_maps(entry: &Entry<Kind>) -> bool {
    entry.name != "decoy" && entry.name != "prisoner" && entry.value.specialty.is_none()
}

fn check_glyph(entry: &Entry<Kind>) -> Result<(), Error> {
    let glyph = entry.value.glyph;
    let cause = if !glyph.is_ascii_graphic() {
        format!("the glyph `{glyph}` is not an ASCII character")
    } else if RESERVED.contains(glyph) || Cell::from_glyph(glyph).is_some() {
        format!("the glyph `{glyph}` is taken: it is part of the map format")
    } else {
        return Ok(());
    };
    Err(entry.written.error("glyph", cause))
}
