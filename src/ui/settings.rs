//! The player's settings, in a TOML file that is also fit to edit by hand.

use super::keys::{Act, Key, Keymap};
use super::theme::ThemeName;
use crate::content::toml_file::{self, Schema};
use crate::content::{Error, Source};
use crate::game::disk::write_atomically;
use crate::rules::Named;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use toml::Spanned;

const VERSION: u32 = 1;
const SCHEMA: Schema = Schema {
    choices: &["theme"],
    range: |_| 1..=1_000_000,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    /// `None` follows the terminal's background.
    pub theme: Option<ThemeName>,
    pub ascii: bool,
    pub animations: bool,
    pub mouse: bool,
    pub keys: Keymap,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    theme: Option<Spanned<String>>,
    ascii: Option<bool>,
    animations: Option<bool>,
    mouse: Option<bool>,
    #[serde(default)]
    keys: BTreeMap<Act, Vec<Key>>,
}

/// Read by itself first, because a newer file may have keys that this version would call misspelt.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

impl Settings {
    /// A file that is not there gives the usual settings.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::parse(&if path.is_file() {
            Source::read(path)?
        } else {
            Source::new("", "")
        })
    }

    pub fn parse(source: &Source) -> Result<Self, Error> {
        if let Some(newer) = toml_file::read::<Versioned>(source, &SCHEMA)?
            .version
            .filter(|it| *it.get_ref() > VERSION)
        {
            return Err(source.error(newer.span().start, "a newer Hushfire wrote these settings"));
        }
        let file: File = toml_file::read(source, &SCHEMA)?;
        let theme = |name: Spanned<String>| {
            ThemeName::parse(name.get_ref()).map_err(|it| source.error(name.span().start, it))
        };
        Ok(Self {
            theme: file.theme.map(theme).transpose()?,
            ascii: file.ascii.unwrap_or(false),
            animations: file.animations.unwrap_or(true),
            mouse: file.mouse.unwrap_or(true),
            keys: Keymap(file.keys),
        })
    }

    pub fn to_toml(&self) -> String {
        let Self {
            theme,
            ascii,
            animations,
            mouse,
            keys,
        } = self;
        let theme = theme.map_or(String::new(), |theme| {
            format!("theme = \"{}\"\n", theme.name())
        });
        let binding = |(act, keys): (&Act, &Vec<Key>)| {
            format!(
                "{} = {}\n",
                act.name(),
                toml::Value::from(keys.iter().map(Key::name).collect::<Vec<_>>())
            )
        };
        let keys: String = keys.0.iter().map(binding).collect();
        format!(
            "version = {VERSION}\n{theme}ascii = {ascii}\nanimations = {animations}\nmouse = {mouse}\n\n[keys]\n{keys}"
        )
    }

    pub fn write(&self, path: &Path) -> Result<(), Error> {
        write_atomically(path, |file| file.write_all(self.to_toml().as_bytes()))
    }
}
