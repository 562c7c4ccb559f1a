//! What scripts have remembered. Names are values here and never keys, so that a check by key cannot mistake one.

use crate::ai::knowledge;
use crate::grid::Pos;
use crate::rules::Symbol;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Serialize, Deserialize)]
pub(in crate::game::files) struct Notebook {
    counters: Vec<Entry<i32>>,
    /// The tick at which each runs out.
    timers: Vec<Entry<u32>>,
    places: Vec<Entry<Pos>>,
}

#[derive(Serialize, Deserialize)]
struct Entry<T> {
    name: Symbol,
    value: T,
}

impl Notebook {
    pub fn is_blank(&self) -> bool {
        self.counters.is_empty() && self.timers.is_empty() && self.places.is_empty()
    }
}

fn listed<T>(map: BTreeMap<Symbol, T>) -> Vec<Entry<T>> {
    map.into_iter()
        .map(|(name, value)| Entry { name, value })
        .collect()
}

fn by_name<T>(list: Vec<Entry<T>>) -> BTreeMap<Symbol, T> {
    list.into_iter()
        .map(|entry| (entry.name, entry.value))
        .collect()
}

impl From<knowledge::Notebook> for Notebook {
    fn from(notebook: knowledge::Notebook) -> Self {
        Self {
            counters: listed(notebook.counters),
            timers: listed(notebook.timers),
            places: listed(notebook.places),
        }
    }
}

impl From<Notebook> for knowledge::Notebook {
    fn from(notebook: Notebook) -> Self {
        Self {
            counters: by_name(notebook.counters),
            timers: by_name(notebook.timers),
            places: by_name(notebook.places),
        }
    }
}
