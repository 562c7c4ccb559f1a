//! The player's settings, stored in a TOML file that can also be edited by hand.

use super::keys::{Act, Key, Keymap};
use super::theme::ThemeName;
use crate::content::toml_editing::{set, spelling};
use crate::content::toml_file::{self, Schema};
use crate::content::{Error, Source};
use crate::rules::Named;
use crate::storage::disk::write_atomically;
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use toml::Spanned;
use toml_edit::{Array, DocumentMut};

const VERSION: u32 = 1;
const SCHEMA: Schema = Schema {
    choices: &["theme"],
    range: |_| 1..=1_000_000,
};

/// What the player has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Settings {
    /// With `None`, the theme is chosen to suit the terminal's background.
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

/// The settings file as deserialised. Every field is optional.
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
    keys: BTreeMap<Act, Spanned<KeyList>>,
}

/// An act's keys in the file: a list of names, or one name by itself.
struct KeyList(Vec<Key>);

impl<'de> Deserialize<'de> for KeyList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(KeyListVisitor)
    }
}

/// Deserialises a `KeyList`. An untagged enum would also work, but would hide the error message for an invalid key
/// name.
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

/// Parsed first, so that a file from a newer version gets a version error instead of an unknown-key error.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

impl Settings {
    /// Reads the settings. Also returns a warning for each key binding that can never work.
    pub fn read(path: &Path) -> Result<(Self, Vec<Error>), Error> {
        Self::parse(&source_at(path)?)
    }

    pub fn parse(source: &Source) -> Result<(Self, Vec<Error>), Error> {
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
        let mut warnings = Vec::new();
        for (act, list) in file.keys {
            let offset = list.span().start;
            let KeyList(keys) = list.into_inner();
            for key in &keys {
                let is_taken = key.is_fixed() && !act.usual().any(|usual| usual == *key);
                if let Some(why) = key
                    .why_never_sent()
                    .or(is_taken.then_some("it always keeps its usual meaning"))
                {
                    warnings.push(
                        source.error(offset, format!("`{}` will never work: {why}", key.name())),
                    );
                }
            }
            settings.keys.0.insert(act, keys);
        }
        Ok((settings, warnings))
    }

    /// Rereads the file, applies a change and writes it back. The rest of the file keeps its formatting and comments.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let source = source_at(path)?;
        let (old, _) = Self::parse(&source)?;
        let mut new = old.clone();
        change(&mut new);
        let mut document: DocumentMut = source
            .text
            .parse()
            .map_err(|error| source.error(0, error))?;
        new.write_changes(&old, &mut document);
        let mut text = document.to_string();
        if std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r')) {
            text = text.replace('\n', "\r\n");
        }
        write_atomically(path, |file| file.write_all(text.as_bytes()))
    }

    fn write_changes(&self, old: &Self, document: &mut DocumentMut) {
        let table = document.as_table_mut();
        if self.theme != old.theme {
            set(table, "theme", self.theme.map(|theme| theme.name().into()));
        }
        for (key, is_on, was_on) in [
            ("ascii", self.ascii, old.ascii),
            ("animations", self.animations, old.animations),
            ("mouse", self.mouse, old.mouse),
            ("explanations", self.explanations, old.explanations),
        ] {
            if is_on != was_on {
                set(table, key, Some(is_on.into()));
            }
        }
        for act in Act::ALL {
            let keys = self.keys.0.get(act);
            if keys != old.keys.0.get(act)
                && let Some(bindings) = table
                    .entry(&spelling(table, "keys"))
                    .or_insert_with(toml_edit::table)
                    .as_table_like_mut()
            {
                let names = keys.map(|keys| keys.iter().map(Key::name).collect::<Array>().into());
                set(bindings, act.name(), names);
            }
        }
    }
}

/// Reads the settings file. A missing file is treated as one with no settings.
fn source_at(path: &Path) -> Result<Source, Error> {
    if path.is_file() {
        Source::read(path)
    } else {
        Ok(Source::new(
            path.display().to_string(),
            &format!("version = {VERSION}\n"),
        ))
    }
}
