//! `routine "name" { ... }`.

use super::{add, with_draft};
use crate::ai::script::node::Shape;
use crate::ai::script::{Routine, Tree};
use crate::content::lua::inherit::{Heading, Keys};
use crate::content::lua::inherited;
use crate::content::lua::spec::Spec;
use crate::content::lua::vocabulary::branch;
use crate::rules::Symbol;
use mlua::Lua;

/// The contents of a `routine` declaration: its actions, combined into one tree.
pub(in crate::content::lua) struct RoutineKeys {
    tree: Option<Tree>,
}

pub(super) fn declare(lua: &Lua, heading: Heading, spec: Spec) -> mlua::Result<()> {
    let actions = spec.into_list()?;
    let tree = if actions.is_empty() && heading.extends.is_some() {
        None
    } else {
        Some(branch(lua, actions, Shape::Selector)?.value)
    };
    with_draft(lua, |draft| {
        add(&mut draft.routines, heading, RoutineKeys { tree });
    })
}

impl Keys for RoutineKeys {
    const WORD: &'static str = "routine";
    type Whole = Routine;

    fn over(&self, heading: &Heading, parent: Option<&Routine>) -> Result<Routine, String> {
        Ok(Routine {
            name: Symbol::new(&heading.name),
            tree: inherited::tree(&self.tree, parent.map(|it| &it.tree))?,
        })
    }
}
