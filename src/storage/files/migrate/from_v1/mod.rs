//! Migrates version 1 to version 2: replaces kind and role indices with names, and drops release 1's built-in files.

mod checksum;
mod events;
mod sources;

pub(super) use events::complete_recording;

use super::Migrated;
use super::json::{self, at, fill, items, rename, set};
use serde::Deserialize;
use serde_json::{Value, json};
use sources::Kinds;

/// Returns the file's kinds, which [`complete_recording`] needs.
pub(super) fn body(body: &mut Value) -> Migrated<Kinds> {
    let sources = Vec::deserialize(&body["sources"]).map_err(|error| error.to_string())?;
    let kinds = Kinds::of(&sources)?;
    json::each_mod(body, sources::modded);
    set(Some(body), "legend", json!(kinds.legend()));
    fill(at(body, "/recording"), json!({ "opening": [] }));
    json::each_object(body, &mut |fields| {
        // A number that is out of range stays a number, and is refused when the file is parsed.
        if let Some(name) = fields.get("kind").and_then(|it| kinds.name(it.as_u64()?)) {
            fields.insert("kind".into(), json!(name));
        }
        if let Some(recruit) = fields.get_mut("recruit") {
            flatten(recruit, "body");
        }
    });
    json::each_state(body, state);
    if let Some(run) = at(body, "/run").filter(|run| run["stage"] == "mission") {
        // In release 1, every mission paid the same.
        fill(Some(run), json!({ "job": { "pay": 4 } }));
    }
    Ok(kinds)
}

/// Moves the fields of the object under `key` up into `object`.
fn flatten(object: &mut Value, key: &str) {
    let inner = json::remove(Some(object), key)[key].take();
    fill(Some(object), inner);
}

fn state(state: &mut Value) {
    // Release 1 kept no record of whether the crew had been seen, so its missions earn no bonus for going unseen.
    fill(
        Some(state),
        json!({ "inquest": { "cases": [], "evidence": {}, "found": true } }),
    );
    rename(at(state, "/world"), "perks", "upgrades");
    fill(
        at(state, "/world"),
        json!({
            "site": { "rooms": [], "fittings": [], "response": false },
            "security": { "unlocked": [] },
            "nerves": ["steady", "steady"],
            "teams": [],
        }),
    );
    item_to_ability(at(state, "/world/devices"));
    let units = state["world"]["units"].clone();
    for side in items(at(state, "/squads")) {
        flatten(side, "common");
        item_to_ability(at(side, "/board/thrown"));
        if let Some(Value::Object(by_id)) = at(side, "/board/contacts") {
            let contacts = by_id.values().cloned().collect();
            set(at(side, "/board"), "contacts", contacts);
        }
        items(at(side, "/board/contacts")).for_each(|it| sighting(at(it, "/seen")));
        items(at(side, "/minds")).for_each(|it| mind(it, &units));
    }
}

fn mind(mind: &mut Value, units: &Value) {
    rename(Some(mind), "quirk", "tie_breaker");
    item_to_ability(at(mind, "/memory/hazards"));
    items(at(mind, "/memory/contacts")).for_each(|it| sighting(at(it, "/seen")));
    items(at(mind, "/memory/bodies")).for_each(|it| sighting(Some(it)));
    // Version 1 stored a unit's roles in its AI state as indices. The world has their names, in the same order.
    let id = mind["body"]["id"].as_u64().unwrap_or_default() as usize;
    for (index, held) in items(at(mind, "/roles")).enumerate() {
        set(Some(held), "role", units[id]["roles"][index].clone());
    }
}

fn sighting(sighting: Option<&mut Value>) {
    fill(sighting, json!({ "statuses": {}, "pinned": false }));
}

fn item_to_ability(list: Option<&mut Value>) {
    items(list).for_each(|it| rename(Some(it), "item", "ability"));
}
