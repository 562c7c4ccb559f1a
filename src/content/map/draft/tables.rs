//! Access to a map's `[[unit]]`, `[[part]]` and `[[room]]` tables, in standard or inline form, ignoring key case.

use crate::content::toml_editing::{comments, get, prepend, set, spelling};
use crate::grid::Pos;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

pub(super) fn point(at: Pos) -> Array {
    [i64::from(at.x), i64::from(at.y)].into_iter().collect()
}

pub(super) fn read_point(value: &Value) -> Option<Pos> {
    let coordinate = |index| value.as_array()?.get(index)?.as_integer()?.try_into().ok();
    Some(Pos::new(coordinate(0)?, coordinate(1)?))
}

pub(super) fn point_in(table: &dyn TableLike, key: &str) -> Option<Pos> {
    read_point(get(table, key)?.as_value()?)
}

fn list<'a>(document: &'a mut DocumentMut, name: &str) -> Option<&'a mut Item> {
    let key = spelling(document.as_table(), name);
    document.get_mut(&key)
}

pub(super) fn all<'a>(document: &'a mut DocumentMut, name: &str) -> Vec<&'a mut dyn TableLike> {
    let mut all: Vec<&mut dyn TableLike> = Vec::new();
    match list(document, name) {
        Some(Item::ArrayOfTables(tables)) => {
            for table in tables.iter_mut() {
                all.push(table);
            }
        }
        Some(Item::Value(Value::Array(values))) => {
            for table in values.iter_mut().filter_map(Value::as_inline_table_mut) {
                all.push(table);
            }
        }
        _ => {}
    }
    all
}

/// The read-only version of `all`.
pub(super) fn each<'a>(document: &'a DocumentMut, name: &str) -> Vec<&'a dyn TableLike> {
    match get(document.as_table(), name) {
        Some(Item::ArrayOfTables(tables)) => tables.iter().map(|it| it as &dyn TableLike).collect(),
        Some(Item::Value(Value::Array(values))) => values
            .iter()
            .filter_map(Value::as_inline_table)
            .map(|it| it as &dyn TableLike)
            .collect(),
        _ => Vec::new(),
    }
}

/// Removes the tables for which `should_remove`, called with each table's index and contents, returns true.
pub(super) fn remove(
    document: &mut DocumentMut,
    name: &str,
    should_remove: impl Fn(usize, &dyn TableLike) -> bool,
) {
    let mut orphans = Vec::new();
    let mut places = 0..;
    let mut keeps =
        |table: &dyn TableLike| !should_remove(places.next().unwrap_or_default(), table);
    match list(document, name) {
        Some(Item::ArrayOfTables(tables)) => tables.retain(|table| {
            let is_kept = keeps(table);
            if !is_kept {
                orphans.push((table.position(), unrelated_comments(table)));
            }
            is_kept
        }),
        Some(Item::Value(Value::Array(values))) => {
            values.retain(|it| it.as_inline_table().is_none_or(|table| keeps(table)))
        }
        _ => {}
    }
    for (position, comments) in orphans.into_iter().rev() {
        put_back(document, position, &comments);
    }
}

/// Returns the comments above a table that are separated from it by a blank line, and so do not belong to it.
fn unrelated_comments(table: &Table) -> String {
    let above = comments(table.decor());
    let lines: Vec<&str> = above.split_inclusive('\n').collect();
    let last_blank = lines
        .iter()
        .rposition(|line| line.ends_with('\n') && line.trim().is_empty());
    Some(lines[..last_blank.unwrap_or(0)].concat())
        .filter(|it| it.contains('#'))
        .unwrap_or_default()
}

/// Puts comments above the first table that comes after `position` in the file, or else at its end.
fn put_back(document: &mut DocumentMut, position: Option<isize>, comments: &str) {
    if comments.is_empty() {
        return;
    }
    let mut later: Vec<&mut Table> = Vec::new();
    for (_, item) in document.iter_mut() {
        match item {
            Item::Table(table) => later.push(table),
            Item::ArrayOfTables(tables) => later.extend(tables.iter_mut()),
            _ => {}
        }
    }
    later.retain(|table| table.position() > position);
    if let Some(next) = later.into_iter().min_by_key(|table| table.position()) {
        return prepend(comments, next.decor_mut());
    }
    let trailing = format!(
        "{comments}{}",
        document.trailing().as_str().unwrap_or_default()
    );
    document.set_trailing(trailing);
}

pub(super) fn push(document: &mut DocumentMut, name: &str, keys: Vec<(&str, Value)>) {
    let table: InlineTable = keys.into_iter().collect();
    match list(document, name) {
        Some(Item::ArrayOfTables(tables)) => tables.push(table.into_table()),
        Some(Item::Value(Value::Array(values))) => values.push(table),
        _ => {
            let tables: ArrayOfTables = [table.into_table()].into_iter().collect();
            document.insert(name, tables.into());
        }
    }
}

/// Sets a key in the table whose `at` is the given tile, creating the table if necessary.
pub(super) fn set_at(
    document: &mut DocumentMut,
    name: &str,
    at: Pos,
    key: &str,
    value: Option<Value>,
) {
    let mut tables = all(document, name).into_iter();
    if let Some(table) = tables.rfind(|table| point_in(*table, "at") == Some(at)) {
        return set(table, key, value);
    }
    if let Some(value) = value {
        push(document, name, vec![("at", point(at).into()), (key, value)]);
    }
}
