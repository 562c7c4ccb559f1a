//! Reads user-written TOML. Keys and choices are case-insensitive, and errors suggest the nearest valid choice.

use super::text::{Error, Source, printable, unknown};
use serde::de::DeserializeOwned;
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

/// How to read the values under a key.
pub(crate) struct Schema {
    /// Keys whose string values are choices from a list, and so are case-insensitive.
    pub choices: &'static [&'static str],
    pub range: fn(&str) -> RangeInclusive<i64>,
}

pub(crate) fn read<T: DeserializeOwned>(source: &Source, schema: &Schema) -> Result<T, Error> {
    read_layers(&[source], schema)
}

/// Reads files that override each other key by key. Each file is validated as soon as it is merged, so errors are
/// attributed to the most recently merged file.
pub(crate) fn read_layers<T: DeserializeOwned>(
    layers: &[&Source],
    schema: &Schema,
) -> Result<T, Error> {
    let mut merged = DeTable::new();
    let mut result = Err(Error::in_file("rules", "a rule file is missing"));
    for source in layers {
        merge(&mut merged, parse(source, schema)?);
        let read = T::deserialize(Deserializer::from(Spanned::new(0..0, merged.clone())));
        result = Ok(read.map_err(|error| explain(source, &error))?);
    }
    result
}

/// Parses a file into a table, converts its keys and choices to lower case, and range-checks its numbers.
pub(super) fn parse<'a>(source: &'a Source, schema: &Schema) -> Result<DeTable<'a>, Error> {
    let table = DeTable::parse(&source.text).map_err(|error| explain(source, &error))?;
    tidy_table(table.into_inner(), source, schema)
}

/// Merges `over` into `base`. Nested tables are merged recursively, and all other values are replaced.
pub(super) fn merge<'a>(base: &mut DeTable<'a>, over: DeTable<'a>) {
    for (key, value) in over {
        let span = value.span();
        let merged = match (
            base.remove(&key).map(Spanned::into_inner),
            value.into_inner(),
        ) {
            (Some(DeValue::Table(mut below)), DeValue::Table(above)) => {
                merge(&mut below, above);
                DeValue::Table(below)
            }
            (_, above) => above,
        };
        base.insert(key, Spanned::new(span, merged));
    }
}

fn tidy_table<'a>(
    table: DeTable<'a>,
    source: &Source,
    schema: &Schema,
) -> Result<DeTable<'a>, Error> {
    let mut tidy = DeTable::new();
    for (key, value) in table {
        let span = key.span();
        let name = printable(key.get_ref()).to_lowercase();
        let value = tidy_value(&name, value, source, schema)?;
        if tidy
            .insert(Spanned::new(span.clone(), name.clone().into()), value)
            .is_some()
        {
            return Err(source.error(
                span.start,
                format!("`{name}` is given twice, in different letter case"),
            ));
        }
    }
    Ok(tidy)
}

fn tidy_value<'a>(
    key: &str,
    value: Spanned<DeValue<'a>>,
    source: &Source,
    schema: &Schema,
) -> Result<Spanned<DeValue<'a>>, Error> {
    let span = value.span();
    let tidy = match value.into_inner() {
        DeValue::Table(table) => DeValue::Table(tidy_table(table, source, schema)?),
        DeValue::Array(items) => DeValue::Array(
            items
                .into_iter()
                .map(|item| tidy_value(key, item, source, schema))
                .collect::<Result<_, _>>()?,
        ),
        DeValue::String(text) if schema.choices.contains(&key) => {
            DeValue::String(text.trim().to_lowercase().into())
        }
        DeValue::String(text) if key != "grid" => DeValue::String(printable(&text).into()),
        DeValue::Integer(number) => {
            let range = (schema.range)(key);
            if !i64::from_str_radix(number.as_str(), number.radix())
                .is_ok_and(|value| range.contains(&value))
            {
                let (low, high) = range.into_inner();
                return Err(source.error(
                    span.start,
                    format!("`{key}` must be from {low} to {high}, not {number}"),
                ));
            }
            DeValue::Integer(number)
        }
        other => other,
    };
    Ok(Spanned::new(span, tidy))
}

pub(super) fn explain(source: &Source, error: &toml::de::Error) -> Error {
    let message = error.message();
    let offset = error.span().map_or(0, |span| span.start);
    let mut quoted = message.split('`').skip(1).step_by(2);
    let curly = source
        .text
        .get(offset..)
        .is_some_and(|rest| rest.starts_with(['“', '”', '‘', '’']));
    let line = source
        .text
        .lines()
        .nth(source.place(offset).0 - 1)
        .unwrap_or_default();
    let cause = match quoted.next() {
        Some(name) if message.starts_with("unknown field") => unknown("key", name, quoted),
        Some(name) if message.starts_with("unknown variant") => unknown("choice", name, quoted),
        Some(name) if message.starts_with("missing field") => format!("`{name}` is missing"),
        _ if curly => "these are curly quotes; use straight ones (\")".to_string(),
        _ if line.starts_with("```") => {
            "this is a Markdown fence, not TOML; remove the line".to_string()
        }
        _ if line.contains(['\u{a0}', '\u{3000}']) => {
            "this line has a space that is not a plain one; retype it".to_string()
        }
        _ => message
            .replace("expected i32", "expected a whole number")
            .replace("expected u32", "expected a whole number"),
    };
    source.error(offset, cause)
}
