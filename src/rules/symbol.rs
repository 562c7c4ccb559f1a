//! `Symbol`: interned strings for the names in data files, which are as cheap to copy and compare as integers.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, PoisonError, RwLock};

/// An interned name: of a kind, an ability, a role.
///
/// It sorts, hashes, prints and saves as its text. The number inside depends on what else the program has loaded, so
/// nothing in a game may depend on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symbol(u32);

/// Every text that has been made a symbol. It only grows.
struct Interner {
    texts: Vec<&'static str>,
    numbers: BTreeMap<&'static str, u32>,
}

static INTERNER: LazyLock<RwLock<Interner>> = LazyLock::new(|| {
    RwLock::new(Interner {
        texts: vec![""],
        numbers: BTreeMap::from([("", 0)]),
    })
});

thread_local! {
    // Each thread copies the entries that it uses, so that a tick never waits for the lock.
    static SYMBOLS: RefCell<FxHashMap<&'static str, Symbol>> = RefCell::default();
    static TEXTS: RefCell<Vec<&'static str>> = RefCell::default();
}

impl Symbol {
    /// The empty text.
    pub(super) const BLANK: Self = Self(0);

    /// The symbol for a text. The same text always gives the same symbol.
    pub fn new(text: &str) -> Self {
        SYMBOLS.with_borrow_mut(|known| {
            known.get(text).copied().unwrap_or_else(|| {
                let symbol = Self::intern(text);
                known.insert(symbol.as_str(), symbol);
                symbol
            })
        })
    }

    fn intern(text: &str) -> Self {
        let mut interner = INTERNER.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&number) = interner.numbers.get(text) {
            return Self(number);
        }
        let text: &'static str = String::from(text).leak();
        let number = interner.texts.len() as u32;
        interner.texts.push(text);
        interner.numbers.insert(text, number);
        Self(number)
    }

    /// For indexing a table; see `Catalog`.
    pub(super) fn number(self) -> usize {
        self.0 as usize
    }

    /// Its text.
    pub fn as_str(self) -> &'static str {
        TEXTS.with_borrow_mut(|known| {
            if known.len() <= self.number() {
                let interner = INTERNER.read().unwrap_or_else(PoisonError::into_inner);
                known.extend(&interner.texts[known.len()..]);
            }
            known[self.number()]
        })
    }
}

impl Default for Symbol {
    fn default() -> Self {
        Self::BLANK
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<&str> for Symbol {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            Ordering::Equal
        } else {
            self.as_str().cmp(other.as_str())
        }
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(deserializer)?))
    }
}
