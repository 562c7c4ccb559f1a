//! The vocabulary functions that query a role, kind, ability, status or step by name.

use super::built::built;
use super::references::{ReferenceKind, refer};
use super::spec::Word;
use super::words::define;
use crate::ai::script::Witnessed;
use crate::ai::script::{Expr, Question};
use crate::protocol::SquadState;
use crate::rules::Named;
use crate::rules::Symbol;
use mlua::{Lua, Table};

pub(super) fn install(lua: &Lua, words: &Table) -> mlua::Result<()> {
    for &question in Question::ALL {
        define(lua, words, question.name(), move |lua, word: Word| {
            built(lua, Expr::Ask(question, subject(lua, question, word)?), 1)
        })?;
    }
    Ok(())
}

/// Checks the name that a question asks about.
fn subject(lua: &Lua, question: Question, word: Word) -> mlua::Result<Symbol> {
    let referent = match question {
        Question::ItHolds
        | Question::Holders
        | Question::Jobs
        | Question::JobCost
        | Question::ToKit => ReferenceKind::Role,
        Question::IsKind | Question::ItIsKind => ReferenceKind::Kind,
        Question::CanUse | Question::CanTarget => ReferenceKind::Ability,
        Question::HasStatus | Question::ItHasStatus => ReferenceKind::Status,
        Question::InStep => ReferenceKind::Step,
        Question::SquadIs => {
            return Ok(word
                .among("squad state", SquadState::ALL, SquadState::name)?
                .name()
                .into());
        }
        Question::TicksSince => {
            return Ok(word
                .among("event", Witnessed::ALL, Witnessed::name)?
                .name()
                .into());
        }
        // Rooms and markers belong to a map, so their names cannot be checked as the script loads.
        Question::InRoom | Question::ItInRoom | Question::Marker => return Ok((*word.0).into()),
    };
    Ok((*refer(lua, referent, word.0)).into())
}
