//! Reads the five TOML files of rules, each as overridden by a mod.

use super::text::{Error, Source};
use super::toml_file::{Schema, read_layers};
use crate::grid::Cell;
use crate::rules::Named;
use crate::rules::{Gadget, Item, Kind, Name, Numbers, Rules};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

const SCHEMA: Schema = Schema {
    choices: &["spread", "traits", "one_of"],
    range: |key| match key {
        // The map view is 19 rows high at 80×24, so nobody may attack from more than 9 tiles away.
        "range" | "reach" => 1..=9,
        "sight" | "night_sight" | "torch" | "radius" | "lamp_reach" => 0..=12,
        "noise" | "takedown" | "sprint" | "gunshot" | "suppressed" | "shout" | "footsteps" => {
            0..=30
        }
        "health" | "magazine" | "damage" | "breath_ticks" | "memory_ticks" | "reload_ticks"
        | "floor" | "ceiling" => 1..=200,
        "level_points" | "mission" | "skirmish" => 1..=100_000,
        "smoothing" => 0..=95,
        "radio_reach" | "seek_range" | "wave" => 0..=64,
        _ => 0..=1000,
    },
};

/// Letters that the map format has other uses for.
const RESERVED: &str = "$>!%E";

fn layers<'a>(sources: &'a [Source], name: &str) -> Vec<&'a Source> {
    sources
        .iter()
        .filter(|source| source.is_named(name))
        .collect()
}

fn read<T: DeserializeOwned>(sources: &[Source], name: &str) -> Result<T, Error> {
    read_layers(&layers(sources, name), &SCHEMA)
}

/// An error at the last mention of `word` in the last file of that name.
fn blame(sources: &[Source], name: &str, word: &str, cause: String) -> Error {
    match layers(sources, name).last() {
        Some(source) => source.error(source.text.rfind(word).unwrap_or(0), cause),
        None => Error::in_file(name, cause),
    }
}

pub(super) fn load(sources: &[Source]) -> Result<Rules, Error> {
    let numbers: Numbers = read(sources, "rules.toml")?;
    if numbers.attackers.floor > numbers.attackers.ceiling {
        return Err(blame(
            sources,
            "rules.toml",
            "floor",
            "the attackers' floor is above their ceiling".into(),
        ));
    }
    let kinds: BTreeMap<Name, Kind> = read(sources, "kinds.toml")?;
    let kinds: Vec<Kind> = kinds
        .into_iter()
        .map(|(name, kind)| Kind { name, ..kind })
        .collect();
    for (index, kind) in kinds.iter().enumerate() {
        let taken = RESERVED.contains(kind.glyph) || Cell::from_glyph(kind.glyph).is_some();
        if taken
            || !kind.glyph.is_ascii_graphic()
            || kinds[..index].iter().any(|other| other.glyph == kind.glyph)
        {
            let cause = format!(
                "the glyph `{}` is taken or is not an ASCII character",
                kind.glyph
            );
            return Err(blame(
                sources,
                "kinds.toml",
                &format!("\"{}\"", kind.glyph),
                cause,
            ));
        }
    }
    let gadgets: BTreeMap<Item, Gadget> = read(sources, "gadgets.toml")?;
    if gadgets.len() != Item::ALL.len() || kinds.is_empty() {
        return Err(Error::in_file(
            "gadgets.toml",
            "a gadget or a kind is missing",
        ));
    }
    let (personalities, callouts) = (
        read(sources, "personalities.toml")?,
        read(sources, "callouts.toml")?,
    );
    Ok(Rules {
        numbers,
        kinds,
        gadgets: gadgets.into_values().collect(),
        personalities,
        callouts,
    })
}
