//! Resolves `extends`: finds each declaration's parent and fills in the inherited keys.

use crate::ai::script::node::Origin;
use crate::content::text::unknown;
use crate::rules::Name;

/// The default role set, for a role that specifies no set and extends no other role.
pub(super) const DEFAULT_ROLE_SET: &str = "squad";

/// The keys specified in one declaration, before inheritance.
pub(super) trait Keys {
    /// The Lua keyword for this kind of declaration.
    const WORD: &'static str;
    type Whole: Clone;

    /// Fills in the unspecified keys from the parent, or with defaults if there is no parent.
    fn over(&self, heading: &Heading, parent: Option<&Self::Whole>) -> Result<Self::Whole, String>;
}

/// A declaration's name, parent and location.
pub(super) struct Heading {
    pub name: Name,
    /// Only roles have a set. Two roles may share a name if their sets differ.
    pub set: Option<Name>,
    pub extends: Option<Name>,
    pub origin: Origin,
    pub layer: Layer,
}

/// The origin of a declaration's file. Each layer may replace the declarations of earlier layers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    BuiltIn,
    Mod,
    SideMod,
}

impl Heading {
    pub fn set(&self) -> &str {
        self.set.as_deref().unwrap_or(DEFAULT_ROLE_SET)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.set() == other.set()
    }

    fn extends_own_name(&self) -> bool {
        self.extends.as_ref() == Some(&self.name)
    }
}

pub(super) struct Declared<K> {
    pub heading: Heading,
    pub keys: K,
}

/// A problem at a location in a script. If `word` occurs on or after that line, the error points at it.
#[derive(PartialEq)]
pub(super) struct Fault {
    pub origin: Origin,
    pub word: Name,
    pub cause: String,
}

/// Returns the final definition of every name, in order of first declaration.
pub(super) fn resolve<K: Keys>(declared: &mut [Declared<K>]) -> Result<Vec<K::Whole>, Fault> {
    inherit_sets(declared);
    let mut resolver = Resolver {
        declared,
        done: vec![None; declared.len()],
        under_way: Vec::new(),
    };
    // Overridden declarations are resolved too, so that a mistake in one is not hidden.
    for index in 0..declared.len() {
        resolver.whole(index)?;
    }
    let mut wholes = Vec::new();
    for (index, one) in declared.iter().enumerate() {
        let mut earlier = declared[..index].iter();
        if !earlier.any(|other| other.heading.is_same_as(&one.heading)) {
            wholes.push(resolver.whole(resolver.final_version(index))?);
        }
    }
    Ok(wholes)
}

/// Returns a fault for each declaration that replaces another in the same mod, leaving that one with no effect. Call
/// this after `resolve`.
pub(super) fn duplicates<K: Keys>(declared: &[Declared<K>]) -> Vec<Fault> {
    let headings: Vec<&Heading> = declared
        .iter()
        .map(|it| &it.heading)
        .filter(|it| !it.extends_own_name())
        .collect();
    let mut faults = Vec::new();
    for (index, later) in headings.iter().enumerate() {
        let is_replaced = |it: &&&Heading| it.is_same_as(later) && it.layer == later.layer;
        if let Some(Heading { name, origin, .. }) = headings[..index].iter().find(is_replaced) {
            faults.push(Fault {
                origin: later.origin,
                word: name.clone(),
                cause: format!(
                    "{} `{name}` is also declared at {}:{}; keep one of the two, or give this one `extends = \"{name}\"`",
                    K::WORD, origin.file, origin.line
                ),
            });
        }
    }
    faults
}

/// Gives each role without a set its parent's set. Each pass resolves one more level of inheritance.
fn inherit_sets<K>(declared: &mut [Declared<K>]) {
    let mut settled_any = true;
    while settled_any {
        settled_any = false;
        for index in 0..declared.len() {
            let heading = &declared[index].heading;
            if heading.set.is_none()
                && let Some(parent) = &heading.extends
                && let Some(set) = set_of(declared, parent)
            {
                declared[index].heading.set = Some(set);
                settled_any = true;
            }
        }
    }
}

/// Returns the set that contains `name`, or `None` if that is not yet known. Prefers the default set.
fn set_of<K>(declared: &[Declared<K>], name: &Name) -> Option<Name> {
    let mut found = None;
    for Declared { heading, .. } in declared {
        if heading.name != *name {
            continue;
        }
        if heading.set.is_none() && heading.extends_own_name() {
            continue;
        }
        if heading.set.is_none() && heading.extends.is_some() {
            return None;
        }
        if found.is_none() || heading.set() == DEFAULT_ROLE_SET {
            found = Some(heading.set().into());
        }
    }
    found
}

struct Resolver<'a, K: Keys> {
    declared: &'a [Declared<K>],
    done: Vec<Option<K::Whole>>,
    /// The stack of declarations that are waiting for their parents. Meeting one of them again means a cycle.
    under_way: Vec<usize>,
}

impl<K: Keys> Resolver<'_, K> {
    fn heading(&self, index: usize) -> &Heading {
        &self.declared[index].heading
    }

    fn fault(&self, index: usize, word: &str, cause: String) -> Fault {
        Fault {
            origin: self.heading(index).origin,
            word: word.into(),
            cause,
        }
    }

    fn whole(&mut self, index: usize) -> Result<K::Whole, Fault> {
        if let Some(whole) = &self.done[index] {
            return Ok(whole.clone());
        }
        if let Some(start) = self.under_way.iter().position(|&other| other == index) {
            return Err(self.circle(start));
        }
        self.under_way.push(index);
        let parent = match self.parent(index)? {
            Some(parent) => Some(self.whole(parent)?),
            None => None,
        };
        self.under_way.pop();

        let Declared { heading, keys } = &self.declared[index];
        let whole = keys
            .over(heading, parent.as_ref())
            .map_err(|cause| self.fault(index, "inherited", cause))?;
        self.done[index] = Some(whole.clone());
        Ok(whole)
    }

    fn circle(&self, start: usize) -> Fault {
        let first = self.under_way[start];
        let mut cause = format!("{}s extend each other in a circle: ", K::WORD);
        for &index in &self.under_way[start..] {
            cause += &format!("`{}` extends ", self.heading(index).name);
        }
        cause += &format!("`{}`", self.heading(first).name);
        self.fault(first, "extends", cause)
    }

    /// Returns all declarations with this one's name, in override order. Those that extend their own name come last, so
    /// that it does not matter which file they are in.
    fn versions(&self, index: usize) -> Vec<usize> {
        let mut versions: Vec<usize> = (0..self.declared.len())
            .filter(|&other| self.heading(other).is_same_as(self.heading(index)))
            .collect();
        versions.sort_by_cached_key(|&other| self.heading(other).extends_own_name());
        versions
    }

    fn final_version(&self, index: usize) -> usize {
        self.versions(index).pop().unwrap_or(index)
    }

    fn parent(&self, index: usize) -> Result<Option<usize>, Fault> {
        let child = self.heading(index);
        let Some(name) = &child.extends else {
            return Ok(None);
        };
        if child.extends_own_name() {
            let versions = self.versions(index);
            if let Some(pair) = versions.windows(2).find(|pair| pair[1] == index) {
                return Ok(Some(pair[0]));
            }
        }
        let others = (0..self.declared.len()).filter(|&it| !self.heading(it).is_same_as(child));
        let named = others.clone().filter(|&it| self.heading(it).name == *name);
        // Search the child's own set first, then the default set, then the others.
        let nearest = named.min_by_key(|&other| {
            let set = self.heading(other).set();
            (set != child.set(), set != DEFAULT_ROLE_SET)
        });
        if let Some(parent) = nearest {
            return Ok(Some(self.final_version(parent)));
        }
        let mut known: Vec<&str> = others.map(|it| &*self.heading(it).name).collect();
        known.sort();
        known.dedup();
        let cause = if child.extends_own_name() {
            format!(
                "there is no other {} `{name}` for this one to extend",
                K::WORD
            )
        } else {
            unknown(K::WORD, name, known.into_iter())
        };
        Err(self.fault(index, "extends", cause))
    }
}
