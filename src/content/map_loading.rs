//! Loads a map by name, whether it is built in, generated or in a file.

use super::map::{BATTLE, drawn};
use super::{Content, Error, Map, generate};
use std::path::Path;

impl Map {
    /// Returns a built-in map's one-line description, without the cost of generating the battle map.
    pub(crate) fn built_in_about(name: &str, content: &Content) -> Option<String> {
        match drawn().find(|(built_in, _)| *built_in == name) {
            Some((name, text)) => Self::parse(name, text, content).ok().map(|map| map.about),
            None => (name == BATTLE).then(|| generate::BATTLE_ABOUT.into()),
        }
    }

    /// Loads a built-in map by name, or else a map file.
    pub fn load(name_or_path: impl AsRef<Path>, content: &Content) -> Result<Self, Error> {
        let path = name_or_path.as_ref();
        if path.as_os_str().eq_ignore_ascii_case(BATTLE) {
            return Ok(generate::battle());
        }
        Ok(Self::open(path, content)?.0)
    }
}
