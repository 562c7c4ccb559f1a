//! Reads rule files that consist of named entries, such as `kinds.toml`, and merges a mod's over the built-in ones.
//!
//! A mod's entry overrides only the keys that it sets, unless it has `replace = true`. An entry that `extends` another
//! inherits every key that it does not set, using the parent's values after the mod's overrides.

use super::text::{Error, Source, unknown};
use super::toml_file::{Schema, explain, merge, parse};
use crate::rules::Symbol;
use serde::de::DeserializeOwned;
use std::fmt::Display;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

const MAX_ENTRIES: usize = 200;
/// The key that makes an entry replace the earlier entry of the same name, instead of being merged with it.
const REPLACE: &str = "replace";
const EXTENDS: &str = "extends";
/// A kind that inherited `glyph` would replace its parent in every map, and one that inherited `specialty` would
/// replace it in every crew.
const NEVER_INHERITED: [&str; 2] = ["glyph", "specialty"];

/// The location of an entry's most recent definition.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    source: &'a Source,
    offset: usize,
}

impl Written<'_> {
    /// Builds an error that points at the first `word` in the entry, or at the entry's name if `word` is not found.
    pub fn error(self, word: &str, cause: impl Display) -> Error {
        let rest = self.source.text[self.offset..].to_ascii_lowercase();
        let entry = rest.split("\n[").next().unwrap_or_default();
        self.source
            .error(self.offset + entry.find(word).unwrap_or(0), cause)
    }
}

/// One entry of a rule file, with all overrides and inherited keys applied.
pub(super) struct Entry<'a, T> {
    pub name: Symbol,
    pub value: T,
    pub written: Written<'a>,
}

/// An entry's own keys, merged from the layers read so far, without inherited keys.
struct PendingEntry<'a> {
    name: String,
    keys: DeTable<'a>,
    written: Written<'a>,
}

/// Returns the entries in order of first definition. `what` is the noun for an entry in error messages.
pub(super) fn read<'a, T: DeserializeOwned>(
    layers: &[&'a Source],
    schema: &Schema,
    what: &str,
) -> Result<Vec<Entry<'a, T>>, Error> {
    Ok(read_stages(layers, schema, what)?.pop().unwrap_or_default())
}

/// Returns the entries as they stand after each layer. Each layer is validated as soon as it is merged, so errors are
/// attributed to the most recently merged file.
pub(super) fn read_stages<'a, T: DeserializeOwned>(
    layers: &[&'a Source],
    schema: &Schema,
    what: &str,
) -> Result<Vec<Vec<Entry<'a, T>>>, Error> {
    let mut drafts = Vec::new();
    let mut stages = Vec::new();
    for source in layers {
        let known = drafts.len();
        for draft in drafts_in(source, schema, what)? {
            merge_entry(&mut drafts, draft)?;
        }
        let mut entries = Vec::new();
        for (index, draft) in drafts.iter().enumerate() {
            let value = match deserialize(with_inherited_keys(draft, &drafts, what)?, draft) {
                Ok(value) => value,
                Err(error) if index >= known => {
                    return Err(explain_new(draft, &drafts[..known], what, &error));
                }
                Err(error) => return Err(explain(source, &error)),
            };
            entries.push(Entry {
                name: Symbol::new(&draft.name),
                value,
                written: draft.written,
            });
        }
        stages.push(entries);
    }
    Ok(stages)
}

fn drafts_in<'a>(
    source: &'a Source,
    schema: &Schema,
    what: &str,
) -> Result<Vec<PendingEntry<'a>>, Error> {
    let mut drafts = Vec::new();
    for (key, value) in parse(source, schema)? {
        let offset = key.span().start;
        let name = key.into_inner().to_string();
        let DeValue::Table(keys) = value.into_inner() else {
            return Err(source.error(
                offset,
                format!("`{name}` must come under a {what}'s name, in [brackets]"),
            ));
        };
        if drafts.len() == MAX_ENTRIES {
            return Err(source.error(
                offset,
                format!("a file may have at most {MAX_ENTRIES} entries"),
            ));
        }
        let written = Written { source, offset };
        drafts.push(PendingEntry {
            name,
            keys,
            written,
        });
    }
    drafts.sort_by_cached_key(|draft| draft.written.offset);
    Ok(drafts)
}

fn merge_entry<'a>(
    drafts: &mut Vec<PendingEntry<'a>>,
    mut new: PendingEntry<'a>,
) -> Result<(), Error> {
    let replaces = match new.keys.remove(REPLACE).map(Spanned::into_inner) {
        None => false,
        Some(DeValue::Boolean(replaces)) => replaces,
        Some(_) => return Err(new.written.error(REPLACE, "`replace` takes true or false")),
    };
    match drafts.iter_mut().find(|old| old.name == new.name) {
        None => drafts.push(new),
        Some(old) if replaces => *old = new,
        Some(old) => {
            merge(&mut old.keys, new.keys);
            old.written = new.written;
        }
    }
    Ok(())
}

fn with_inherited_keys<'a>(
    draft: &PendingEntry<'a>,
    drafts: &[PendingEntry<'a>],
    what: &str,
) -> Result<DeTable<'a>, Error> {
    let mut line = vec![draft];
    let mut child = draft;
    while let Some(parent) = child.keys.get(EXTENDS) {
        let fault = |cause: String| child.written.error(EXTENDS, cause);
        let name = parent
            .get_ref()
            .as_str()
            .ok_or_else(|| fault(format!("`{EXTENDS}` takes a name in quotes")))?;
        let names = drafts.iter().map(|draft| draft.name.as_str());
        let parent = drafts
            .iter()
            .find(|it| it.name == name)
            .ok_or_else(|| fault(unknown(what, name, names)))?;
        if line.iter().any(|it| it.name == parent.name) {
            return Err(fault(format!("`{name}` would extend itself")));
        }
        line.push(parent);
        child = parent;
    }
    let mut keys = DeTable::new();
    for ancestor in line.into_iter().rev() {
        for key in NEVER_INHERITED {
            keys.remove(key);
        }
        merge(&mut keys, ancestor.keys.clone());
    }
    Ok(keys)
}

fn deserialize<T: DeserializeOwned>(
    mut keys: DeTable,
    draft: &PendingEntry,
) -> Result<T, toml::de::Error> {
    keys.remove(EXTENDS);
    let offset = draft.written.offset;
    T::deserialize(Deserializer::from(Spanned::new(offset..offset, keys)))
}

/// Explains an error in a new entry. If a required key is missing, the name may be a misspelling of an existing
/// entry's, so the message suggests that too.
fn explain_new(
    draft: &PendingEntry,
    known: &[PendingEntry],
    what: &str,
    error: &toml::de::Error,
) -> Error {
    let Written { source, offset } = draft.written;
    let is_about_the_entry = error.span().is_none_or(|span| span.start == offset);
    match error.message().strip_prefix("missing field ") {
        Some(key)
            if is_about_the_entry && !known.is_empty() && !draft.keys.contains_key(EXTENDS) =>
        {
            let names = known.iter().map(|draft| draft.name.as_str());
            let guess = unknown(what, &draft.name, names);
            source.error(
                offset,
                format!("{guess} (if it is a new one, it needs {key}, or `{EXTENDS}`)"),
            )
        }
        _ => explain(source, error),
    }
}
