//! The player's settings, in a TOML file that is also fit to edit by hand.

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
    keys: BTreeMap<Act, Spanned<KeyList>>,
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

/// Read by itself first, because a newer file may have keys that this version would call misspelt.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<u32>>,
}

impl Settings {
    /// The settings, with a warning for each key that can never work.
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

    /// Makes a change to the file as it is now. All else in it stays as it was written.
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

/// A file that is not there reads as one with no settings in it.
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
