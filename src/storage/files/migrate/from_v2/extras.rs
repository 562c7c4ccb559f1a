//! Gives an older file the gadgets, upgrades and countermeasures that it mentions and that are no longer built in. They
//! become part of its mod, so that its game goes on as it was.

use crate::content::Source;
use serde_json::Value;
use std::collections::BTreeSet;
use toml_edit::DocumentMut;

macro_rules! extras {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../../../../examples/extras/", $file)))),*] };
}

/// An entry may mention those in the files after its own.
const EXTRAS: [(&str, &str); 4] = extras![
    "upgrades.toml",
    "countermeasures.toml",
    "gadgets.toml",
    "statuses.toml"
];

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_')
        .map(str::to_ascii_lowercase)
}

fn collect_words(value: &Value, all: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => all.extend(words(text)),
        Value::Array(items) => items.iter().for_each(|it| collect_words(it, all)),
        Value::Object(fields) => {
            for (key, field) in fields {
                if !all.contains(key) {
                    all.insert(key.clone());
                }
                collect_words(field, all);
            }
        }
        _ => {}
    }
}

pub(super) fn mentioned_in(body: &Value) -> Vec<Source> {
    let mut mentioned = BTreeSet::new();
    collect_words(body, &mut mentioned);
    let mut sources = Vec::new();
    for (file, text) in EXTRAS {
        let mut document: DocumentMut = text.parse().expect("a test loads the extras");
        document.retain(|name, _| mentioned.contains(name));
        if !document.is_empty() {
            let text = document.to_string();
            mentioned.extend(words(&text));
            sources.push(Source::new(format!("extras/{file}"), &text));
        }
    }
    sources
}
