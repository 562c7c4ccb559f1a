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

pub(crate) fn write_run_record(path: &Path, run: Run) -> Result<(), Error> {
    let record = Record {
        version: VERSION,
        run: run.into(),
    };
    write_atomically(path, |file| {
        writeln!(file, "{}", serde_json::to_string(&record)?)
    })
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
