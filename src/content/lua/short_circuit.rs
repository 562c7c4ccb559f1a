//! Detects the use of Lua's `and` and `or` on facts and actions.
//!
//! To Lua a fact is an object, and so always true: `a or b` is just `a`. These operators cannot be overloaded, but `|`
//! can, and it has higher precedence. So the script is run with `a or b` rewritten as `a | probe or b`. The probe
//! records what kind of value `a` is, and returns it unchanged.

use super::cursor::here;
use super::mistakes::report_at;
use super::tokens::Token;
use crate::ai::script::node::Origin;
use mlua::{Function, Lua, MetaMethod, Table, UserData, UserDataMethods, UserDataRef, Value};
use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;

const PROBES: &str = "__probes";

/// Records the kinds of left operand that one `and` or `or` has received.
#[derive(Clone, Default)]
struct Probe {
    saw_a_fact: Rc<Cell<bool>>,
    /// If the operand was ever false or nil, the operator is a real test, such as for an optional argument.
    saw_false: Rc<Cell<bool>>,
}

impl UserData for Probe {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_function(
            MetaMethod::BOr,
            |_, (left, probe): (Value, UserDataRef<Self>)| {
                match left {
                    Value::UserData(_) => probe.saw_a_fact.set(true),
                    Value::Nil | Value::Boolean(false) => probe.saw_false.set(true),
                    _ => {}
                }
                Ok(left)
            },
        );
    }
}

/// Runs a script, and reports each `and` or `or` whose result was fixed by a fact or an action on its left.
pub(super) fn run_checked(
    lua: &Lua,
    script: &str,
    tokens: &[Token],
    globals: &Table,
    compile: impl Fn(&str) -> mlua::Result<Function>,
) -> mlua::Result<()> {
    let operators = operators_to_check(tokens);
    let mut rewritten = String::new();
    let mut copied = 0;
    for (index, operator) in operators.iter().enumerate() {
        rewritten += &script[copied..operator.offset];
        rewritten += &format!(" | {PROBES}[{}] ", index + 1);
        copied = operator.offset;
    }
    rewritten += &script[copied..];

    let probes: Vec<Probe> = operators.iter().map(|_| Probe::default()).collect();
    globals.raw_set(PROBES, probes.clone())?;
    compile(&rewritten)?.call::<()>(())?;

    for (operator, probe) in operators.iter().zip(probes) {
        if probe.saw_a_fact.get() && !probe.saw_false.get() {
            let cause = match operator.text {
                "or" => {
                    "Lua's `or` does not work on facts or actions, and would ignore its right side; write any(a, b) or first { a, b }"
                }
                _ => {
                    "Lua's `and` does not work on facts or actions, and would ignore its left side; write all(a, b) or sequence { a, b }"
                }
            };
            let origin = Origin {
                line: operator.line,
                ..here(lua)
            };
            report_at(lua, origin, operator.text, cause.into());
        }
    }
    Ok(())
}

/// Returns the `and` and `or` tokens, except the `or` in two valid idioms: the conditional `switch and a or b`, and the
/// default value `parameter or a`.
fn operators_to_check<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let parameters = parameter_names(tokens);
    let mut operators = Vec::new();
    // For each open bracket, whether the current expression has contained an `and`.
    let mut has_and = vec![false];
    for (index, &token) in tokens.iter().enumerate() {
        let depth = has_and.len() - 1;
        match token.text {
            "(" | "[" | "{" => has_and.push(false),
            ")" | "]" | "}" => drop(has_and.pop()),
            "," | "=" | ";" | "if" | "elseif" | "while" | "until" | "return" => {
                has_and[depth] = false
            }
            "and" => {
                has_and[depth] = true;
                operators.push(token);
            }
            "or" => {
                // In `options.range or 5`, the parameter is `options`.
                let mut start = index - 1;
                while start >= 2 && tokens[start - 1].text == "." {
                    start -= 2;
                }
                let is_a_default = parameters.contains(tokens[start].text);
                if !std::mem::take(&mut has_and[depth]) && !is_a_default {
                    operators.push(token);
                }
            }
            _ => {}
        }
    }
    operators
}

/// The names of the parameters of every function in a script.
fn parameter_names<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let functions = tokens.split(|it| it.text == "function").skip(1);
    let lists = functions.flat_map(|rest| {
        rest.iter()
            .skip_while(|it| it.text != "(")
            .take_while(|it| it.text != ")")
    });
    lists.map(|it| it.text).collect()
}
