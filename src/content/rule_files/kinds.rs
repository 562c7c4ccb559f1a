//! Checks the entries of `kinds.toml` against the other rules, and against each other.

use super::{SCHEMA, gadget_names, stranger};
use crate::content::entries::{self, Entry};
use crate::content::{Error, Layers};
use crate::grid::Cell;
use crate::rules::{
    Catalog, Delivery, Effect, Firepower, Kind, Pouch, Rules, Symbol, Targeting, Trait,
};

/// Letters that the map format has other uses for.
const RESERVED: &str = "$>!%E";
/// It has to fit in the panel.
const LONGEST_CALL_SIGN: usize = 8;

/// `rules` has all but its kinds already.
pub(super) fn finish(
    mut entries: Vec<Entry<Kind>>,
    layers: Layers,
    rules: &Rules,
    warnings: &mut Vec<Error>,
) -> Result<Catalog<Kind>, Error> {
    let stock_glyphs = stock_glyphs(&entries, layers)?;
    for entry in &mut entries {
        add_specialty(&mut entry.value);
        check_kit(entry, rules)?;
        entry.value.name = entry.name;
        entry.value.stock_glyph = stock_glyphs.get(entry.name).copied();
        entry.value.spell = spell(&entry.value, rules);
    }
    for entry in &entries {
        check_glyph(entry, &entries, warnings)?;
        check_specialty(entry, &entries)?;
        if let Some(model) = entry.value.looks_like
            && let Some(cause) = stranger("kind", model, entries.iter().map(|it| it.name))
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

/// Each built-in kind's letter, before any mod.
fn stock_glyphs(entries: &[Entry<Kind>], layers: Layers) -> Result<Catalog<char>, Error> {
    let unmodded = Layers {
        modded: &[],
        ..layers
    };
    let stock = match layers.modded {
        [] => entries,
        _ => &entries::read(&unmodded.named("kinds.toml"), &SCHEMA, "kind")?,
    };
    let mut glyphs = Catalog::default();
    for entry in stock {
        glyphs.insert(entry.name, entry.value.glyph);
    }
    Ok(glyphs)
}

fn check_kit(entry: &Entry<Kind>, rules: &Rules) -> Result<(), Error> {
    let kind = &entry.value;
    let check = |name: Symbol, fault: Option<String>| match fault {
        Some(cause) => Err(entry.written.error(name.as_str(), cause)),
        None => Ok(()),
    };
    let gadgets = || kind.carries.names().chain(kind.one_of.iter().copied());
    for name in gadgets() {
        check(name, stranger("gadget", name, gadget_names(rules)))?;
    }
    let abilities = rules.abilities.iter().filter(|ability| !ability.carried);
    for &name in &kind.abilities {
        check(
            name,
            stranger(
                "ability",
                name,
                abilities.clone().map(|ability| ability.name),
            ),
        )?;
    }
    for name in kind.resources.names() {
        check(name, stranger("resource", name, rules.resources.names()))?;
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

/// A mod's letter wins over a built-in kind's, so that a kind that arrives later breaks no mod.
fn check_glyph(
    entry: &Entry<Kind>,
    all: &[Entry<Kind>],
    warnings: &mut Vec<Error>,
) -> Result<(), Error> {
    let glyph = entry.value.glyph;
    let is_stock = |kind: &Kind| kind.stock_glyph == Some(kind.glyph);
    // A specialist is never drawn on a map: she takes an operative's place.
    if is_stock(&entry.value) || entry.value.specialty.is_some() && glyph == '@' {
        return Ok(());
    }
    let fault = |cause: String| entry.written.error("glyph", cause);
    if !glyph.is_ascii_graphic() {
        return Err(fault(format!(
            "the glyph `{glyph}` is not an ASCII character"
        )));
    }
    if RESERVED.contains(glyph) || Cell::from_glyph(glyph).is_some() {
        return Err(fault(format!(
            "the glyph `{glyph}` is taken: it is part of the map format"
        )));
    }
    for other in all.iter().filter(|other| {
        other.name != entry.name && other.value.glyph == glyph && other.value.specialty.is_none()
    }) {
        if !is_stock(&other.value) {
            return Err(fault(format!(
                "the glyph `{glyph}` is taken by `{}`",
                other.name
            )));
        }
        let own = entry.name;
        let stock = other.name;
        warnings.push(fault(format!(
            "`{glyph}` is also the glyph of `{stock}`: the two will look alike, and in your maps it means `{own}`"
        )));
    }
    Ok(())
}
