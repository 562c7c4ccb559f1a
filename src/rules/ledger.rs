//! `Ledger`: a small fixed-capacity map from names to numbers. It is `Copy`, so that `Body` can be too.

use super::Symbol;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many of each gadget and resource a unit has.
pub(crate) type Pouch = Ledger<20>;

/// The statuses that a unit is under, each with the tick at whose end it wears off.
pub(crate) type Statuses = Ledger<8>;

/// Up to `N` names, each with a number. A name that is not there has 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Symbol, u32>", into = "BTreeMap<Symbol, u32>")]
pub(crate) struct Ledger<const N: usize> {
    /// The first `len` are in use, in order of name. The rest are blank, so that equal ledgers compare equal.
    entries: [(Symbol, u32); N],
    len: u8,
}

impl<const N: usize> Default for Ledger<N> {
    fn default() -> Self {
        Self {
            entries: [(Symbol::BLANK, 0); N],
            len: 0,
        }
    }
}

impl<const N: usize> Ledger<N> {
    pub fn iter(&self) -> impl Iterator<Item = (Symbol, u32)> {
        self.entries[..self.len.into()].iter().copied()
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.iter().map(|(name, _)| name)
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn get(&self, name: Symbol) -> u32 {
        let entry = self.iter().find(|&(own, _)| own == name);
        entry.map_or(0, |(_, number)| number)
    }

    pub fn has(&self, name: Symbol) -> bool {
        self.get(name) > 0
    }

    pub fn has_room_for(&self, name: Symbol) -> bool {
        usize::from(self.len) < N || self.has(name)
    }

    /// Sets a name's number, and removes the name if it is 0. A new name is ignored when the ledger is full.
    pub fn set(&mut self, name: Symbol, number: u32) {
        let place = self.names().position(|own| own == name);
        match place {
            Some(place) if number > 0 => self.entries[place].1 = number,
            Some(place) => {
                self.entries[place] = (Symbol::BLANK, 0);
                self.entries[place..self.len.into()].rotate_left(1);
                self.len -= 1;
            }
            None if number > 0 && usize::from(self.len) < N => {
                self.entries[usize::from(self.len)] = (name, number);
                self.len += 1;
                self.entries[..self.len.into()].sort();
            }
            None => {}
        }
    }

    pub fn add_one(&mut self, name: Symbol) {
        self.set(name, self.get(name).saturating_add(1));
    }
}

impl<const N: usize> TryFrom<BTreeMap<Symbol, u32>> for Ledger<N> {
    type Error = String;

    fn try_from(numbers: BTreeMap<Symbol, u32>) -> Result<Self, String> {
        if numbers.len() > N {
            return Err(format!(
                "there is room here for {N} different things at most"
            ));
        }
        let mut ledger = Self::default();
        for (name, number) in numbers {
            ledger.set(name, number);
        }
        Ok(ledger)
    }
}

impl<const N: usize> From<Ledger<N>> for BTreeMap<Symbol, u32> {
    fn from(ledger: Ledger<N>) -> Self {
        ledger.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ledgers_are_equal_whatever_order_they_were_filled_in() {
        let [apple, pear, plum] = ["apple", "pear", "plum"].map(Symbol::new);
        let mut one = Ledger::<2>::default();
        one.set(plum, 1);
        one.set(pear, 2);
        one.set(apple, 3);
        assert_eq!(one.get(apple), 0, "there was no room");
        one.set(plum, 0);
        one.set(apple, 3);
        let other = Ledger::try_from(BTreeMap::from([(apple, 3), (pear, 2)]));
        assert_eq!(Ok(one), other);
    }
}
