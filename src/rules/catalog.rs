//! `Catalog`: an ordered table of the entries in a rules file, indexed by name.

use super::Symbol;
use std::ops::Index;

/// Entries in the order that they were written, which can be looked up by name as fast as by number.
#[derive(Clone, Debug)]
pub(crate) struct Catalog<T> {
    entries: Vec<(Symbol, T)>,
    /// The index of each entry in `entries`, indexed by its symbol's number.
    places: Vec<Option<u32>>,
}

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            places: Vec::new(),
        }
    }
}

impl<T> Catalog<T> {
    fn place(&self, name: Symbol) -> Option<usize> {
        let place = (*self.places.get(name.number())?)?;
        Some(place as usize)
    }

    pub fn get(&self, name: Symbol) -> Option<&T> {
        Some(&self.entries[self.place(name)?].1)
    }

    pub fn get_mut(&mut self, name: Symbol) -> Option<&mut T> {
        let place = self.place(name)?;
        Some(&mut self.entries[place].1)
    }

    pub fn contains(&self, name: Symbol) -> bool {
        self.place(name).is_some()
    }

    /// Adds an entry at the end, or replaces the one of that name where it stands.
    pub fn insert(&mut self, name: Symbol, entry: T) {
        if let Some(old) = self.get_mut(name) {
            *old = entry;
            return;
        }
        if self.places.len() <= name.number() {
            self.places.resize(name.number() + 1, None);
        }
        self.places[name.number()] = Some(self.entries.len() as u32);
        self.entries.push((name, entry));
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.entries.iter().map(|(name, _)| *name)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.entries.iter().map(|(_, entry)| entry)
    }
}

impl<T> Index<Symbol> for Catalog<T> {
    type Output = T;

    fn index(&self, name: Symbol) -> &T {
        self.get(name)
            .expect("every name in a game was checked as it was loaded")
    }
}
