//! Edits a user's TOML file while preserving its comments and the letter case of its keys.

use toml_edit::{Decor, Item, RawString, TableLike, Value};

/// Returns `key` in the letter case that the file uses.
pub(crate) fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(written, _)| written);
    keys.find(|written| written.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .into()
}

pub(crate) fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// Sets a key, keeping any comment beside the old value. `None` removes the key.
pub(crate) fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (None, Some(new)) => {
            table.insert(&key, new.into());
        }
        (_, None) => remove_key(table, &key),
    }
}

/// Removes a key. Comments on the lines above it move to the next key.
fn remove_key(table: &mut dyn TableLike, key: &str) {
    let above = table
        .key(key)
        .map(|it| comments(it.leaf_decor()))
        .unwrap_or_default();
    let following = table.iter().skip_while(|(name, _)| *name != key).nth(1);
    let next = following
        .filter(|(_, item)| item.is_value())
        .map(|(name, _)| name.to_string());
    if let Some(mut next) = next.and_then(|name| table.key_mut(&name)) {
        prepend(&above, next.leaf_decor_mut());
    }
    table.remove(key);
}

/// The lines above a key or a table's header, if there is a comment among them.
pub(crate) fn comments(decor: &Decor) -> String {
    let text = decor
        .prefix()
        .and_then(RawString::as_str)
        .filter(|it| it.contains('#'));
    text.unwrap_or_default().into()
}

pub(crate) fn prepend(comments: &str, decor: &mut Decor) {
    if !comments.is_empty() {
        let own = decor
            .prefix()
            .and_then(RawString::as_str)
            .unwrap_or_default();
        decor.set_prefix(format!("{comments}{own}"));
    }
}
