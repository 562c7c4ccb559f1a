//! `doctrine "name" { ... }`.

use super::{List, add, choices, references, with_draft};
use crate::ai::script::System;
use crate::content::lua::inherit::{Heading, Keys};
use crate::content::lua::inherited::{self, Entry};
use crate::content::lua::references::{ReferenceKind, refer};
use crate::content::lua::spec::Spec;
use crate::rules::Name;
use mlua::Lua;

/// The keys specified in a `doctrine` declaration.
pub(in crate::content::lua) struct DoctrineKeys {
    about: Option<Name>,
    set: Option<Name>,
    before: List<Name>,
    after: List<Name>,
    tactics: List<Name>,
    systems: List<System>,
}

/// A doctrine after inheritance has been resolved, which still refers to its parts by name.
#[derive(Clone)]
pub(in crate::content::lua) struct DoctrineDraft {
    pub name: Name,
    pub about: Name,
    pub set: Option<Name>,
    pub before: Vec<Name>,
    pub after: Vec<Name>,
    /// `None` means all tactics, so that a mod's new tactic is used without the doctrine being edited.
    pub tactics: Option<Vec<Name>>,
    pub systems: Vec<System>,
}

pub(super) fn declare(lua: &Lua, heading: Heading, mut spec: Spec) -> mlua::Result<()> {
    let set = spec.word("roles")?;
    let keys = DoctrineKeys {
        about: spec.text("about")?,
        set: set.map(|set| refer(lua, ReferenceKind::DoctrineSet, set)),
        before: references(lua, &mut spec, "before", ReferenceKind::Routine)?,
        after: references(lua, &mut spec, "after", ReferenceKind::Routine)?,
        tactics: references(lua, &mut spec, "tactics", ReferenceKind::Tactic)?,
        systems: choices(&mut spec, "systems", "system")?,
    };
    spec.finish()?;
    with_draft(lua, |draft| add(&mut draft.doctrines, heading, keys))
}

impl Keys for DoctrineKeys {
    const WORD: &'static str = "doctrine";
    type Whole = DoctrineDraft;

    fn over(&self, heading: &Heading, parent: Option<&Self::Whole>) -> Result<Self::Whole, String> {
        let about = self.about.as_ref().or(parent.map(|it| &it.about));
        let set = self.set.as_ref().or(parent.and_then(|it| it.set.as_ref()));
        Ok(DoctrineDraft {
            name: heading.name.clone(),
            about: about.cloned().unwrap_or_default(),
            set: set.cloned(),
            before: inherited::list(&self.before, parent.map(|it| &it.before))?,
            after: inherited::list(&self.after, parent.map(|it| &it.after))?,
            tactics: self.tactics_over(parent)?,
            systems: inherited::list(&self.systems, parent.map(|it| &it.systems))?,
        })
    }
}

impl DoctrineKeys {
    fn tactics_over(&self, parent: Option<&DoctrineDraft>) -> Result<Option<Vec<Name>>, String> {
        let parents = parent.and_then(|it| it.tactics.as_ref());
        let Some(entries) = &self.tactics else {
            return Ok(parents.cloned());
        };
        let parent_has_all = parent.is_some() && parents.is_none();
        if parent_has_all && entries.iter().any(|it| matches!(it, Entry::Inherited)) {
            return Ok(None);
        }
        inherited::list(&self.tactics, parents).map(Some)
    }
}
