//! The small JSON file that records a finished run.

use super::{container, migrate};
use crate::content::{Error, Source};
use crate::game::run::Run;
use crate::storage::disk::write_atomically;
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::Path;

/// Releases 1 and 2 both wrote version 1. From version 3 on, a record has the version of the save format.
const VERSION: u32 = container::VERSION;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    run: Run,
}

/// Adds a finished run to the `runs` folder of a save folder. The file name includes a hash of the contents, so a run
/// that is recorded twice is listed once.
pub(crate) fn record_run(save_folder: &Path, run: Run) -> Result<(), Error> {
    let seed = run.seed;
    let record = Record {
        version: VERSION,
        run,
    };
    let text = serde_json::json!(record).to_string();
    let mut digest = flate2::Crc::new();
    digest.update(text.as_bytes());
    let path = save_folder.join(format!("runs/run-{seed}-{:08x}.json", digest.sum()));
    write_atomically(&path, |file| writeln!(file, "{text}"))
}

pub(crate) fn read_run_record(path: &Path) -> Result<Run, Error> {
    let mut json: serde_json::Value = Source::read(path)?.json()?;
    let version = json["version"].as_u64().unwrap_or_default();
    if version > VERSION.into() {
        return Err(Error::in_file(
            path.display(),
            "a newer Hushfire wrote this",
        ));
    }
    if let Some(run) = json.get_mut("run") {
        migrate::run(version as u32, run);
    }
    let record: Record = serde_json::from_slice(json.to_string().as_bytes())
        .map_err(|error| container::damaged(path, error))?;
    Ok(record.run)
}
