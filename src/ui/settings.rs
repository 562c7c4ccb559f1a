//! The player's settings, in a TOML file that is also fit to edit by hand.

use super::keys::{Act, Key, Keymap};
use super::theme::ThemeName;
use crate::content::toml_file::{self, Schema};
use crate::content::{Error, Source};
use crate::game::disk::write_atomically;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use toml::Spanned;

const VERSION: u32 = 1;
const SCHEMA: Schema = Schema {
    choices: &["theme"],
    range: |_| 1..=1_000_000,
};

/// What the player has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    /// `None` follows the terminal's background.
    pub theme: Option<ThemeName>,
    pub ascii: bool,
    pub animations: bool,
    pub mouse: bool,
    /// Whether each thing is explained when it is first seen.
    pub explanations: bool,
    pub keys: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: None,
            ascii: false,
            animations: true,
            mouse: true,
            explanations: true,
            keys: Keymap::default(),
        }
    }
}

/// The file as it is read, in which anything may be left out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    theme: Option<Spanned<String>>,
    ascii: Option<bool>,
    animations: Option<bool>,
    mouse: Option<bool>,
    explanations: Option<bool>,
    #[serde(default)]
    keys: BTreeMap<Act, KeyList>,
}

/// An act's keys in the file: a list of names, or one name by itself.
struct KeyList(Vec<Key>);

impl<'de> Deserialize<'de> for KeyList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KeyListVisitor)
    }
}

/// Reads a `KeyList`. An untagged enum would do so too, but would hide what is wrong with a name.
struct KeyListVisitor;

impl<'de> Visitor<'de> for KeyListVisitor {
    type Value = KeyList;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a key's name in quotes, or a list of them")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<KeyList, E> {
        let key = Key::try_from(name.to_string()).map_err(E::custom)?;
        Ok(KeyList(vec![key]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<KeyList, A::Error> {
        let mut keys = Vec::new();
        while let Some(key) = names.next_element()? {
            keys.push(key);
        }
        Ok(KeyList(keys))
    }
}

/// The file as it is written.
#[derive(Serialize)]
struct Written<'a> {
    version: u32,
    theme: Option<ThemeName>,
    ascii: bool,
    animations: bool,
    mouse: bool,
    /// Left out unless it is off, so that release 1 can still read the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanations: Option<bool>,
    keys: &'a BTreeMap<Act, Vec<Key>>,
}

/// Read by itself first, because a newer file may have keys that this version would call misspelt.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

impl Settings {
    /// A file that is not there gives the usual settings.
    pub fn read(path: &Path) -> Result<Self, Error> {
        if !path.is_file() {
            return Ok(Self::default());
        }
        Self::parse(&Source::read(path)?)
    }

    pub fn parse(source: &Source) -> Result<Self, Error> {
        let versioned: Versioned = toml_file::read(source, &SCHEMA)?;
        if let Some(version) = versioned.version
            && *version.get_ref() > VERSION
        {
            return Err(source.error(
                version.span().start,
                "a newer Hushfire wrote these settings",
            ));
        }
        let file: File = toml_file::read(source, &SCHEMA)?;
        let mut settings = Self::default();
        if let Some(name) = file.theme {
            let theme = ThemeName::parse(name.get_ref())
                .map_err(|cause| source.error(name.span().start, cause))?;
            settings.theme = Some(theme);
        }
        settings.ascii = file.ascii.unwrap_or(settings.ascii);
        settings.animations = file.animations.unwrap_or(settings.animations);
        settings.mouse = file.mouse.unwrap_or(settings.mouse);
        settings.explanations = file.explanations.unwrap_or(settings.explanations);
        for (act, KeyList(keys)) in file.keys {
            settings.keys.0.insert(act, keys);
        }
        Ok(settings)
    }

    pub fn to_toml(&self) -> String {
        let written = Written {
            version: VERSION,
            theme: self.theme,
            ascii: self.ascii,
            animations: self.animations,
            mouse: self.mouse,
            explanations: (!self.explanations).then_some(false),
            keys: &self.keys.0,
        };
        toml::to_string(&written).expect("names, switches and lists of names are all TOML")
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        write_atomically(path, |file| file.write_all(self.to_toml().as_bytes()))
    }
}
