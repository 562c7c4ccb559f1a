//! The vocabulary functions that query a role, kind, ability, status or step by name.

use super::built::built;
use super::references::{ReferenceKind, refer};
use super::spec::Word;
use super::words::define;
use crate::ai::script::{Expr, Question};
use crate::rules::Named;
use mlua::{Lua, Table};

pub(super) fn install(lua: &Lua, words: &Table) -> mlua::Result<()> {
    for &question in Question::ALL {
        let referent = match question {
            Question::ItHolds | Question::Holders | Question::Jobs | Question::JobCost => {
                ReferenceKind::Role
            }
            Question::IsKind | Question::ItIsKind => ReferenceKind::Kind,
            Question::CanUse | Question::CanTarget => ReferenceKind::Ability,
            Question::HasStatus | Question::ItHasStatus => ReferenceKind::Status,
            Question::InStep => ReferenceKind::Step,
        };
        define(lua, words, question.name(), move |lua, Word(name)| {
            let name = (*refer(lua, referent, name)).into();
            built(lua, Expr::Ask(question, name), 1)
        })?;
    }
    Ok(())
}
