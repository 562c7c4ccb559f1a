//! The small JSON file that a finished run leaves.

use super::{frozen_run, through_value};
use crate::content::{Error, Source};
use crate::game::disk::write_atomically;
use crate::game::run::Run;
use serde::{Deserialize, Serialize};
use std::io::Write;
use std::path::Path;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    #[serde(with = "through_value")]
    run: frozen_run::Run,
}

/// Adds a finished run to the `runs` folder of a save folder. The file is named for its contents, so a run that is
/// recorded twice is listed once.
pub(crate) fn record_run(save_folder: &Path, run: Run) -> Result<(), Error> {
    let seed = run.seed;
    let record = Record {
        version: VERSION,
        run: run.into(),
    };
    let text = serde_json::json!(record).to_string();
    let mut digest = flate2::Crc::new();
    digest.update(text.as_bytes());
    let path = save_folder.join(format!("runs/run-{seed}-{:08x}.json", digest.sum()));
    write_atomically(&path, |file| writeln!(file, "{text}"))
}

pub(crate) fn read_run_record(path: &Path) -> Result<Run, Error> {
    let source = Source::read(path)?;
    let version = source.json::<serde_json::Value>()?["version"].as_u64();
    if version > Some(VERSION.into()) {
        return Err(Error::in_file(
            path.display(),
            "a newer Hushfire wrote this",
        ));
    }
    Ok(source.json::<Record>()?.run.into())
}
