//! Detects script mistakes that Lua accepts silently but that do not do what the author meant.

use super::built::Built;
use super::cursor::here;
use super::inherit::Fault;
use crate::ai::script::node::Origin;
use crate::ai::script::{Expr, Fact, Keeper, Question};
use mlua::{AnyUserData, FromLuaMulti, LightUserData, Lua, MultiValue, Value};

const MAX_MISTAKES: usize = 100;
const UNUSED: &str = "a fact or condition is built here and never used; \
    Lua's `if`, `not` and `==` do not work on facts: write when(...), no(a) or equal(a, b)";

/// The mistakes found so far.
#[derive(Default)]
pub(super) struct Mistakes {
    faults: Vec<Fault>,
    /// Where each score was returned to a script. An entry is cleared when the script uses that score.
    unused: Vec<Option<Origin>>,
}

impl Mistakes {
    /// Records a fault unless it is a duplicate, so that a line in a loop is reported only once.
    fn add(&mut self, fault: Fault) {
        if self.faults.len() < MAX_MISTAKES && !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    pub fn finish(mut self) -> Vec<Fault> {
        for origin in std::mem::take(&mut self.unused).into_iter().flatten() {
            self.add(Fault {
                origin,
                word: "".into(),
                cause: UNUSED.into(),
            });
        }
        self.faults
    }
}

/// Records a mistake on the line that is executing.
pub(super) fn report(lua: &Lua, word: &str, cause: String) {
    report_at(lua, here(lua), word, cause);
}

pub(super) fn report_at(lua: &Lua, origin: Origin, word: &str, cause: String) {
    if let Some(mut mistakes) = lua.app_data_mut::<Mistakes>() {
        mistakes.add(Fault {
            origin,
            word: word.into(),
            cause,
        });
    }
}

pub(super) fn is_tracking_mistakes(lua: &Lua) -> bool {
    lua.app_data_ref::<Mistakes>().is_some()
}

/// Tags a score with an index into `unused`, which `note_use` clears. Other values are returned unchanged.
pub(super) fn watch(lua: &Lua, value: Value) -> mlua::Result<Value> {
    if !is_tracking_mistakes(lua) {
        return Ok(value);
    }
    let Some(Ok(score)) = value.as_userdata().map(|it| it.borrow::<Built<Expr>>()) else {
        return Ok(value);
    };
    // Tag a copy, because all uses of the same fact would otherwise share one tag.
    let copy = lua.create_userdata(score.clone())?;
    if let Some(mut mistakes) = lua.app_data_mut::<Mistakes>() {
        copy.set_user_value(mistakes.unused.len())?;
        mistakes.unused.push(Some(here(lua)));
    }
    Ok(Value::UserData(copy))
}

pub(super) fn note_use(lua: &Lua, score: &AnyUserData) {
    if is_tracking_mistakes(lua)
        && let Ok(ticket) = score.user_value::<usize>()
        && let Some(mut mistakes) = lua.app_data_mut::<Mistakes>()
    {
        mistakes.unused[ticket] = None;
    }
}

/// Converts a vocabulary function's arguments, and reports a mistake if there are too many.
pub(super) fn read_arguments<A: FromLuaMulti>(
    lua: &Lua,
    word: &str,
    given: MultiValue,
) -> mlua::Result<A> {
    if !is_tracking_mistakes(lua) {
        return A::from_lua_multi(given, lua);
    }
    let arguments = A::from_lua_multi(given.clone(), lua)?;
    // No function accepts light userdata. If conversion still succeeds with that in place of the last argument, the
    // last argument is being ignored.
    let mut spoilt = given;
    let Some(last) = spoilt.pop_back() else {
        return Ok(arguments);
    };
    spoilt.push_back(Value::LightUserData(LightUserData(std::ptr::null_mut())));
    if !last.is_nil() && A::from_lua_multi(spoilt, lua).is_ok() {
        let hint = match word {
            "when" | "say" | "cooldown" => {
                "; put several actions in first { ... } or sequence { ... }"
            }
            _ => "",
        };
        report(
            lua,
            word,
            format!("`{word}` is given more arguments than it takes{hint}"),
        );
        if let Some(score) = last.as_userdata() {
            note_use(lua, score);
        }
    }
    Ok(arguments)
}

/// Reports a mistake if a score that is evaluated for the whole side reads something that requires a unit.
pub(super) fn check_side_only(lua: &Lua, key: &str, score: &Expr) {
    if let Some(part) = score.parts().into_iter().find(|part| needs_a_unit(part)) {
        let part = super::print::score(part);
        let cause = format!(
            "`{key}` is worked out for the whole side, so it cannot read `{part}`; use `side.*` facts"
        );
        report(lua, key, cause);
    }
}

pub(super) fn check_team_only(lua: &Lua, key: &str, score: &Expr) {
    let is_about_one =
        |part: &&Expr| needs_a_unit(part) && !matches!(part, Expr::Fact(Fact::Team(_)));
    if let Some(part) = score.parts().into_iter().find(is_about_one) {
        let part = super::print::score(part);
        let cause = format!(
            "`{key}` is worked out for a whole squad, so it cannot read `{part}`; use `team.*` and `side.*` facts"
        );
        report(lua, key, cause);
    }
}

fn needs_a_unit(part: &Expr) -> bool {
    match part {
        Expr::Fact(fact) => !matches!(fact, Fact::Side(_)),
        Expr::Holds(_) | Expr::Carries(_) | Expr::Is(..) | Expr::Ordered(_) => true,
        Expr::Ask(question, _) => !matches!(question, Question::Holders | Question::Jobs),
        Expr::Note(note) | Expr::Remembers(note) => note.keeper == Keeper::Me,
        Expr::Number(_) | Expr::Share(_) | Expr::Inherited => false,
        Expr::Not(_) | Expr::Binary(..) | Expr::Term(..) => false,
    }
}
