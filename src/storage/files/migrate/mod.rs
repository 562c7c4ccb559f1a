//! Migrates the JSON of an older file to the newest version, one version at a time.
//!
//! To start a new version, add a module that converts from the last one, and a line to [`body`] and to [`run`].

mod from_v1;
pub(super) mod from_v2;
mod json;

use super::body::Body;
use super::container::{Header, VERSION};
use json::{at, items};
use serde_json::Value;

/// The error says why a file cannot be migrated.
type Migrated<T = ()> = Result<T, String>;

/// Parses the body of a save or a replay of any version.
pub(super) fn body(header: &Header, text: &[u8]) -> Migrated<Body> {
    let parse =
        |text: &[u8]| serde_json::from_slice::<Body>(text).map_err(|error| error.to_string());
    if header.version == VERSION && header.ai == crate::ai::VERSION {
        return parse(text);
    }
    let mut json: Value = serde_json::from_slice(text).map_err(|error| error.to_string())?;
    let release_1_kinds = (header.version < 2)
        .then(|| from_v1::body(&mut json))
        .transpose()?;
    if header.version < 3 {
        from_v2::body(&mut json);
    }
    json::each_state(&mut json, drop_work_in_progress);
    let mut body = parse(json.to_string().as_bytes())?;
    if let (Some(kinds), Some(recording)) = (release_1_kinds, &mut body.recording) {
        from_v1::complete_recording(recording, &kinds)?;
    }
    Ok(body)
}

/// Converts a run that was written in the given version of the save format.
pub(super) fn run(version: u32, run: &mut Value) {
    if version < 3 {
        from_v2::run(run);
    }
}

/// Removes the transient state written by another version of the AI: routes, goals, cooldowns and claimed tiles. Each
/// of these fields has a default, and the AI recomputes them within a few ticks.
fn drop_work_in_progress(state: &mut Value) {
    for side in items(at(state, "/sides")) {
        json::remove(at(side, "/knowledge/board"), "notes");
        json::remove(at(side, "/knowledge/plan"), "appraisal teams squads");
        for mind in items(at(side, "/minds")) {
            json::remove(Some(mind), "role behaviour base own_chart");
            json::remove(
                at(mind, "/me"),
                "assignment tracker urges clocks empty_posts",
            );
        }
    }
}
