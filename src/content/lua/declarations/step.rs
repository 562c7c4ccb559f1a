//! One of a tactic's `steps`: `{ "gather", done = ..., limit = 10, hold = true, say = { "gathering" } }`.

use super::with_draft;
use crate::ai::script::Step;
use crate::content::lua::cursor::script_error;
use crate::content::lua::inherited;
use crate::content::lua::mistakes::check_team_only;
use crate::content::lua::references::{ReferenceKind, refer};
use crate::content::lua::spec::{Spec, Word};
use mlua::{FromLua, Lua, Value};

const USUAL_LIMIT: i32 = 10;
const LONGEST: i32 = 100;

impl FromLua for Step {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let mut spec = Spec::from_lua(value, lua)?;
        let done = spec.expr("done", 0)?.value;
        inherited::reject_inherited(&done).map_err(|cause| script_error("inherited", cause))?;
        check_team_only(lua, "done", &done);
        let limit = spec.number("limit", USUAL_LIMIT, 1, LONGEST)?;
        let hold = spec.switch("hold")?.unwrap_or(false);
        let storm = spec.switch("storm")?.unwrap_or(false);
        let mut say = Vec::new();
        for Word(topic) in spec.list("say")?.unwrap_or_default() {
            say.push(refer(lua, ReferenceKind::Topic, topic));
        }
        let Ok([Word(name)]) = <[Word; 1]>::try_from(spec.into_list()?) else {
            let cause = "a step begins with its name, as in { \"gather\", limit = 10 }";
            return Err(script_error("", cause));
        };
        with_draft(lua, |draft| draft.steps.push(name.clone()))?;
        Ok(Self {
            name,
            done,
            limit: limit.unsigned_abs(),
            hold,
            storm,
            say,
        })
    }
}
