//! Migrates version 2 to version 3, in which states and runs are serialized directly from the game's types.

pub(in crate::storage::files) mod commands;
mod extras;
mod mods;

use super::json::{self, at, fill, items, nest, rename, set};
use serde_json::{Value, json};

pub(super) fn body(body: &mut Value) {
    commands::convert(body);
    let extras = extras::mentioned_in(body);
    json::each_mod(body, |sources| {
        [extras.clone(), mods::convert(&sources)].concat()
    });
    json::each_state(body, state);
    at(body, "/run").map(run);
}

fn state(state: &mut Value) {
    fill(
        Some(state),
        json!({ "inquest": { "cases": [], "evidence": {}, "found": false } }),
    );
    items(at(state, "/inquest/cases"))
        .filter_map(|case| at(case, "/record"))
        .for_each(record);
    rename(Some(state), "inquest", "evidence_log");
    for side in items(at(state, "/squads")) {
        fill(
            at(side, "/goals"),
            json!({ "security": { "beams_off_until": 0, "power_is_out": false } }),
        );
        if let Some(board) = at(side, "/board") {
            let contacts = items(at(board, "/contacts"))
                .map(|it| (it["seen"]["id"].to_string(), it.take()))
                .collect();
            set(Some(board), "contacts", contacts);
            notebook(board);
        }
        nest(
            side,
            "knowledge",
            "side doctrine briefing chart now cap alarm goals steered board plan experience",
        );
        items(at(side, "/minds")).for_each(mind);
    }
    rename(Some(state), "squads", "sides");
}

fn mind(mind: &mut Value) {
    notebook(mind);
    rename(at(mind, "/awareness"), "stirred_at", "stimulated_at");
    let radio = json::remove(at(mind, "/awareness"), "news shouted linked jammed");
    set(Some(mind), "radio", radio);
    nest(
        mind,
        "me",
        "body voice personality post order tie_breaker awareness radio memory notebook roles",
    );
}

/// Converts a notebook's lists of names and values to maps. Version 2 omitted an empty notebook.
fn notebook(owner: &mut Value) {
    let maps = ["counters", "timers", "places"].map(|list| {
        let entries = items(at(owner, &format!("/notebook/{list}")));
        let pairs =
            entries.filter_map(|it| Some((it["name"].as_str()?.to_string(), it["value"].clone())));
        (list, pairs.collect::<Value>())
    });
    set(Some(owner), "notebook", maps.into_iter().collect());
}

fn record(pair: &mut Value) {
    *pair = json!({ "successes": pair[0], "trials": pair[1] });
}

/// Migrates a run, filling in the fields that version 2 omitted when they had their default value.
pub(super) fn run(run: &mut Value) {
    const LAST_MISSION: usize = 4;
    rename(Some(run), "perks", "upgrades");
    fill(
        Some(run),
        json!({ "captives": [], "first_crew": [], "picked": [], "heat": 0, "evidence": {}, "records": {} }),
    );
    if let Some(Value::Object(records)) = at(run, "/records") {
        records.values_mut().for_each(record);
    }
    nest(run, "dossier", "evidence records");
    for list in ["/squad", "/captives"] {
        items(at(run, list)).for_each(|it| fill(Some(it), json!({ "kind": "operative" })));
    }
    for (index, debrief) in items(at(run, "/debriefs")).enumerate() {
        // Release 1 did not store the ending, and had no commander.
        let won = debrief["won"] == true;
        let defaults = json!({
            "commander_fell": won && index == LAST_MISSION && debrief["ending"].is_string(),
            "ending": if won { "the crew got out" } else { "the mission failed" },
            "pay": 0,
            "unseen": false,
            "evidence": {},
            "countermeasures": [],
            "hired": [],
        });
        fill(Some(debrief), defaults);
    }
}
