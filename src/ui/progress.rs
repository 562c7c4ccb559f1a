//! The player's saved progress: exercises passed and explanations seen.

use crate::content::toml_file::{self, Schema};
use crate::content::{Error, Source};
use crate::storage::disk::write_atomically;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;
use toml::Spanned;

const VERSION: u32 = 1;
const SCHEMA: Schema = Schema {
    choices: &[],
    range: |_| 0..=1_000_000,
};

/// The exercises that have been passed, and the things that have been explained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Progress {
    version: u32,
    /// The keys of the topics that have been explained, such as `kind:officer`.
    pub explained: BTreeSet<String>,
    /// The fewest ticks in which each exercise has been passed, by its map's name.
    passed: BTreeMap<String, u32>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: VERSION,
            explained: BTreeSet::new(),
            passed: BTreeMap::new(),
        }
    }
}

/// Parsed first, so that a file from a newer version gets a version error instead of an unknown-key error.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

impl Progress {
    /// Reads the progress file. A missing file gives empty progress.
    pub fn read(path: &Path) -> Result<Self, Error> {
        if !path.is_file() {
            return Ok(Self::default());
        }
        let source = Source::read(path)?;
        let versioned: Versioned = toml_file::read(&source, &SCHEMA)?;
        if let Some(version) = versioned.version
            && *version.get_ref() > VERSION
        {
            return Err(source.error(version.span().start, "a newer Hushfire wrote this file"));
        }
        toml_file::read(&source, &SCHEMA)
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let text = toml::to_string(self).expect("names and numbers are all TOML");
        write_atomically(path, |file| file.write_all(text.as_bytes()))
    }

    /// The fewest ticks in which an exercise has been passed, if it has.
    pub fn best(&self, name: &str) -> Option<u32> {
        self.passed.get(name).copied()
    }

    pub fn has_passed_any(&self) -> bool {
        !self.passed.is_empty()
    }

    pub fn pass(&mut self, name: &str, ticks: u32) {
        let best = self.passed.entry(name.into()).or_insert(ticks);
        *best = ticks.min(*best);
    }
}
