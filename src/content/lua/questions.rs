//! The words that ask about a role, a kind, an ability, a status or a step by its name.

use super::link::{Referent, refer};
use super::spec::{Word, built};
use super::vocabulary::define;
use crate::ai::script::{Expr, Question};
use crate::rules::Named;
use mlua::{Lua, Table};

pub(super) fn install(lua: &Lua, words: &Table) -> mlua::Result<()> {
    for &question in Question::ALL {
        let referent = match question {
            Question::ItHolds | Question::Holders | Question::Jobs | Question::JobCost => {
                Referent::Role
            }
            Question::IsKind | Question::ItIsKind => Referent::Kind,
            Question::CanUse | Question::CanTarget => Referent::Ability,
            Question::HasStatus | Question::ItHasStatus => Referent::Status,
            Question::InStep => Referent::Step,
        };
        define(lua, words, question.name(), move |lua, Word(name)| {
            let name = (*refer(lua, referent, name)).into();
            built(lua, Expr::Ask(question, name), 1)
        })?;
    }
    Ok(())
}
