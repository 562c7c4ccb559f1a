//! A map's `[[unit]]`, `[[part]]` and `[[room]]` tables, however they are written: as tables or inline, and with keys
//! in any letter case.

use crate::grid::Pos;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, TableLike, Value};

/// The key as the file spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(written, _)| written);
    keys.find(|written| written.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .into()
}

pub(super) fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// A comment beside the old value stays beside the new one. `None` takes the key out.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => {
            table.insert(&key, new.into());
        }
        (_, None) => {
            table.remove(&key);
        }
    }
}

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

/// `is_doomed` is given each table with its place in the list.
pub(super) fn remove(
    document: &mut DocumentMut,
    name: &str,
    is_doomed: impl Fn(usize, &dyn TableLike) -> bool,
) {
    let mut places = 0..;
    let mut keeps = |table: &dyn TableLike| !is_doomed(places.next().unwrap_or_default(), table);
    match list(document, name) {
        Some(Item::ArrayOfTables(tables)) => tables.retain(|table| keeps(table)),
        Some(Item::Value(Value::Array(values))) => {
            values.retain(|it| it.as_inline_table().is_none_or(|table| keeps(table)))
        }
        _ => {}
    }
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

/// Sets a key in the table that is `at` a tile, and makes that table if need be.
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
