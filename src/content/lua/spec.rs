//! Turns Lua values into scores, trees and lists, with errors that say what was expected.

use super::built::{Built, MAX_PARTS, built, combine};
use super::cursor::{here, script_error};
use super::inherited::is_inherited;
use super::mistakes::{check_side_only, note_use, report, watch};
use crate::ai::script::node::Shape;
use crate::ai::script::{Expr, LAYERS, Layer, Op, Tree};
use crate::content::text::{printable, unknown};
use crate::rules::Name;
use crate::rules::Named;
use mlua::{FromLua, IntoLua, Lua, MetaMethod, Table, UserData, UserDataMethods, Value};
use std::collections::BTreeMap;

const LARGEST_NUMBER: i64 = 100_000;

impl UserData for Built<Tree> {}

impl UserData for Built<Expr> {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        use MetaMethod::{Add, Concat, Div, IDiv, Mod, Mul, Pow, Sub};
        for (method, op) in [
            (Add, Op::Add),
            (Sub, Op::Subtract),
            (Mul, Op::Multiply),
            (Div, Op::Divide),
            (IDiv, Op::Divide),
        ] {
            methods.add_meta_function(method, move |lua, (left, right): (Self, Self)| {
                watch(lua, combine(lua, op, left, right)?.into_lua(lua)?)
            });
        }
        for (method, sign) in [(Mod, "%"), (Pow, "^"), (Concat, "..")] {
            methods.add_meta_function(method, move |_, ()| -> mlua::Result<()> {
                let cause = format!("`{sign}` does not work on facts, which take only + - * and /");
                Err(script_error("", cause))
            });
        }
        methods.add_meta_function(MetaMethod::Unm, |lua, (value, _): (Self, Value)| {
            let zero = Built {
                value: Expr::Number(0),
                parts: 1,
            };
            watch(lua, combine(lua, Op::Subtract, zero, value)?.into_lua(lua)?)
        });
    }
}

fn expected(what: &str, found: &Value) -> mlua::Error {
    let found = match found {
        Value::UserData(data) if data.is::<Built<Tree>>() => "an action",
        Value::UserData(_) => "a score",
        Value::Function(_) => "a function (is a `()` missing after it?)",
        Value::Nil => "nothing",
        other => other.type_name(),
    };
    script_error("", format!("expected {what}, but found {found}"))
}

pub(super) struct Number(pub i32);

impl FromLua for Number {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        let whole = match value {
            Value::Integer(whole) => whole,
            Value::Number(number) if number.fract() == 0.0 => number as i64,
            Value::Number(number) => {
                return Err(script_error(
                    "",
                    format!("{number} is not a whole number; scores are integers"),
                ));
            }
            other => return Err(expected("a number", &other)),
        };
        if !(-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&whole) {
            let cause = format!("{whole} is beyond the limit of {LARGEST_NUMBER}");
            return Err(script_error("", cause));
        }
        Ok(Self(whole as i32))
    }
}

impl FromLua for Built<Expr> {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let number = match &value {
            Value::UserData(data) if data.is::<Self>() => {
                note_use(lua, data);
                return Ok(data.borrow::<Self>()?.clone());
            }
            // `me.health == 2` is evaluated once, at load time, and would silently be false forever.
            Value::Boolean(_) => {
                return Err(script_error(
                    "",
                    "`==`, `~=` and `not` do not work on facts; use equal(a, b) and no(a), or 1 and 0",
                ));
            }
            Value::Integer(_) | Value::Number(_) => Number::from_lua(value, lua)?.0,
            other => return Err(expected("a number, a fact or a condition", other)),
        };
        Ok(Self {
            value: Expr::Number(number),
            parts: 1,
        })
    }
}

impl FromLua for Built<Tree> {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        if is_inherited(&value) {
            let gap = Tree::new(Shape::Selector(Vec::new()), here(lua).into());
            return built(lua, gap, 1);
        }
        match &value {
            Value::UserData(data) if data.is::<Self>() => Ok(data.borrow::<Self>()?.clone()),
            other => Err(expected(
                "an action, such as shoot() or first { ... }",
                other,
            )),
        }
    }
}

/// Human-readable text.
pub(super) struct Words(pub Name);

impl FromLua for Words {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        match &value {
            Value::String(text) if text.as_bytes().len() <= 400 => {
                Ok(Self(printable(&text.to_string_lossy()).into()))
            }
            Value::String(_) => Err(script_error(
                "",
                "this text is longer than the limit of 400 bytes",
            )),
            other => Err(expected("text in quotes", other)),
        }
    }
}

/// A case-insensitive name, stored in lower case.
pub(super) struct Word(pub Name);

impl FromLua for Word {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(
            Words::from_lua(value, lua)?.0.trim().to_lowercase().into(),
        ))
    }
}

impl Word {
    pub fn among<T: Copy>(
        &self,
        what: &str,
        all: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> mlua::Result<T> {
        let found = all.iter().copied().find(|&choice| name(choice) == &*self.0);
        found.ok_or_else(|| {
            script_error(
                &self.0,
                unknown(what, &self.0, all.iter().map(|&choice| name(choice))),
            )
        })
    }
}

/// A Lua table, split into its named entries and its list.
pub(super) struct Spec {
    lua: Lua,
    named: BTreeMap<String, Value>,
    list: BTreeMap<i64, Value>,
    asked: Vec<&'static str>,
}

impl FromLua for Spec {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let table: Table = value
            .as_table()
            .cloned()
            .ok_or_else(|| expected("a table: { ... }", &value))?;
        let mut spec = Self {
            lua: lua.clone(),
            named: BTreeMap::new(),
            list: BTreeMap::new(),
            asked: Vec::new(),
        };
        let mut named = Vec::new();
        for (count, entry) in table.pairs::<Value, Value>().enumerate() {
            if count >= MAX_PARTS {
                let cause = format!("a table may have at most {MAX_PARTS} entries");
                return Err(script_error("", cause));
            }
            let (key, value) = entry?;
            if let Value::Integer(index) = key {
                spec.list.insert(index, value);
            } else {
                named.push((Words::from_lua(key, lua)?.0, value));
            }
        }
        // Lua iterates over keys in an order that varies from run to run.
        named.sort_by(|(a, _), (b, _)| a.cmp(b));
        for (key, value) in named {
            let name = key.trim().to_lowercase();
            if spec.named.insert(name.clone(), value).is_some() {
                report(lua, &name, format!("`{name}` is given twice"));
            }
        }
        Ok(spec)
    }
}

impl Spec {
    pub fn take<T: FromLua>(&mut self, key: &'static str) -> mlua::Result<Option<T>> {
        self.asked.push(key);
        let Some(value) = self.named.remove(key) else {
            return Ok(None);
        };
        match T::from_lua(value, &self.lua) {
            Ok(converted) => Ok(Some(converted)),
            Err(error) => Err(script_error(key, format!("`{key}`: {error}"))),
        }
    }

    pub fn number(
        &mut self,
        key: &'static str,
        default: i32,
        low: i32,
        high: i32,
    ) -> mlua::Result<i32> {
        Ok(self.number_if_given(key, low, high)?.unwrap_or(default))
    }

    pub fn number_if_given(
        &mut self,
        key: &'static str,
        low: i32,
        high: i32,
    ) -> mlua::Result<Option<i32>> {
        let Some(Number(value)) = self.take(key)? else {
            return Ok(None);
        };
        if !(low..=high).contains(&value) {
            return Err(script_error(
                key,
                format!("`{key}` must be from {low} to {high}"),
            ));
        }
        Ok(Some(value))
    }

    /// Reads a boolean. 0 counts as false, as it does everywhere else in a script, although Lua treats it as true.
    pub fn switch(&mut self, key: &'static str) -> mlua::Result<Option<bool>> {
        let Some(value) = self.take::<Value>(key)? else {
            return Ok(None);
        };
        Ok(Some(match value {
            Value::Boolean(on) => on,
            Value::Integer(number) => number != 0,
            Value::Number(number) => number != 0.0,
            _ => {
                report(&self.lua, key, format!("`{key}` takes true or false"));
                true
            }
        }))
    }

    /// Reads a score that is evaluated for the whole side rather than for a unit.
    pub fn side_score(&mut self, key: &'static str) -> mlua::Result<Option<Expr>> {
        let score = self.score(key)?;
        if let Some(score) = &score {
            check_side_only(&self.lua, key, score);
        }
        Ok(score)
    }

    pub fn word(&mut self, key: &'static str) -> mlua::Result<Option<Name>> {
        Ok(self.take::<Word>(key)?.map(|word| word.0))
    }

    pub fn text(&mut self, key: &'static str) -> mlua::Result<Option<Name>> {
        Ok(self.take::<Words>(key)?.map(|words| words.0))
    }

    /// Reads the name of a variant of the enum `T`, such as a permit.
    pub fn choice<T: Named>(&mut self, key: &'static str) -> mlua::Result<Option<T>> {
        match self.take::<Word>(key)? {
            Some(word) => word.among(key, T::ALL, T::name).map(Some),
            None => Ok(None),
        }
    }

    pub fn score(&mut self, key: &'static str) -> mlua::Result<Option<Expr>> {
        Ok(self.take::<Built<Expr>>(key)?.map(|score| score.value))
    }

    pub fn expr(&mut self, key: &'static str, default: i32) -> mlua::Result<Built<Expr>> {
        Ok(self.take(key)?.unwrap_or(Built {
            value: Expr::Number(default),
            parts: 1,
        }))
    }

    pub fn list<T: FromLua>(&mut self, key: &'static str) -> mlua::Result<Option<Vec<T>>> {
        self.take::<Spec>(key)?.map(Spec::into_list).transpose()
    }

    pub fn weights(&mut self) -> mlua::Result<[i32; LAYERS]> {
        let mut weights = [0; LAYERS];
        for (weight, layer) in weights.iter_mut().zip(Layer::ALL) {
            *weight = self.number(layer.name(), 0, -1000, 1000)?;
        }
        Ok(weights)
    }

    pub fn into_named<T: FromLua>(self) -> mlua::Result<Vec<(Name, T)>> {
        if !self.list.is_empty() {
            let cause = "every entry of this table needs a name, as in `healer = 1`";
            report(&self.lua, "", cause.into());
        }
        self.named
            .into_iter()
            .map(|(key, value)| Ok((key.into(), T::from_lua(value, &self.lua)?)))
            .collect()
    }

    /// Converts the list part. Fails if any named entry has not been read, since it must be a misspelling.
    pub fn into_list<T: FromLua>(self) -> mlua::Result<Vec<T>> {
        if let Some(stray) = self.named.keys().next() {
            return Err(script_error(
                stray,
                unknown("key", stray, self.asked.iter().copied()),
            ));
        }
        self.list
            .into_values()
            .map(|value| T::from_lua(value, &self.lua))
            .collect()
    }

    pub fn finish(self) -> mlua::Result<()> {
        if !self.into_list::<Value>()?.is_empty() {
            let cause = "every entry of this table needs a name, as in `tree = ...`";
            return Err(script_error("", cause));
        }
        Ok(())
    }
}
