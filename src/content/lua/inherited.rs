//! The `inherited` keyword, a placeholder for the parent's value of a key. It is replaced when the scripts are linked.
//!
//! In a score it is `Expr::Inherited`. In a tree it is a selector with no children, which scripts cannot otherwise
//! build.

use super::built::{Built, MAX_PARTS};
use crate::ai::script::node::Shape;
use crate::ai::script::{Expr, Tree};
use mlua::{FromLua, Lua, Value};

const NO_PARENT: &str = "`inherited` needs an `extends = \"...\"` beside it, to say from what";

pub(super) fn is_inherited(value: &Value) -> bool {
    let Value::UserData(data) = value else {
        return false;
    };
    data.borrow::<Built<Expr>>()
        .is_ok_and(|score| score.value == Expr::Inherited)
}

/// An entry of a list, in which `inherited` stands for all of the parent's entries.
pub(super) enum Entry<T> {
    Own(T),
    Inherited,
}

impl<T: FromLua> FromLua for Entry<T> {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        if is_inherited(&value) {
            return Ok(Self::Inherited);
        }
        T::from_lua(value, lua).map(Self::Own)
    }
}

/// Each level of inheritance could double the size, so the size limit also applies to the resolved value.
fn check_size(parts: usize) -> Result<(), String> {
    if parts > MAX_PARTS {
        return Err(format!(
            "with what it inherits, this is too large: it may have at most {MAX_PARTS} parts"
        ));
    }
    Ok(())
}

/// Resolves a list: the given list with `inherited` expanded, or else the parent's, or else an empty one.
pub(super) fn list<T: Clone>(
    given: &Option<Vec<Entry<T>>>,
    parent: Option<&Vec<T>>,
) -> Result<Vec<T>, String> {
    let Some(entries) = given else {
        return Ok(parent.cloned().unwrap_or_default());
    };
    let mut list = Vec::new();
    for entry in entries {
        match entry {
            Entry::Own(own) => list.push(own.clone()),
            Entry::Inherited => list.extend_from_slice(parent.ok_or(NO_PARENT)?),
        }
        check_size(list.len())?;
    }
    Ok(list)
}

/// Resolves a score: the given score with `inherited` expanded, or else the parent's, or else `default`.
pub(super) fn score(
    given: &Option<Expr>,
    parent: Option<&Expr>,
    default: i32,
) -> Result<Expr, String> {
    let Some(mut score) = given.clone() else {
        return Ok(parent.cloned().unwrap_or(Expr::Number(default)));
    };
    fill_score(&mut score, parent)?;
    check_size(score.parts().len())?;
    Ok(score)
}

fn fill_score(score: &mut Expr, parent: Option<&Expr>) -> Result<(), String> {
    if *score == Expr::Inherited {
        *score = parent.ok_or(NO_PARENT)?.clone();
        return Ok(());
    }
    for operand in score.operands_mut() {
        fill_score(operand, parent)?;
    }
    Ok(())
}

/// Resolves a tree: the given tree with `inherited` expanded, or else the parent's.
pub(super) fn tree(given: &Option<Tree>, parent: Option<&Tree>) -> Result<Tree, String> {
    let Some(mut tree) = given.clone() else {
        return Ok(parent.ok_or(NO_PARENT)?.clone());
    };
    let parent_size = parent.map_or(1, |parent| parent.rows().len());
    let mut size = 0;
    for (_, node) in tree.rows() {
        size += if is_inherited_placeholder(node) {
            parent_size
        } else {
            1
        };
        if let Shape::Decorator(decorator, _) = &node.shape {
            for score in decorator.scores() {
                reject_inherited(score)?;
            }
        }
    }
    check_size(size)?;
    fill_tree(&mut tree, parent)?;
    Ok(tree)
}

/// Rejects `inherited` in a score that is not the value of a key, and so has no counterpart in the parent.
pub(super) fn reject_inherited(score: &Expr) -> Result<(), String> {
    if score.parts().contains(&&Expr::Inherited) {
        let cause = "`inherited` cannot be a score or condition here: the parent has no such key";
        return Err(cause.into());
    }
    Ok(())
}

fn is_inherited_placeholder(node: &Tree) -> bool {
    matches!(&node.shape, Shape::Selector(children) if children.is_empty())
}

fn fill_tree(node: &mut Tree, parent: Option<&Tree>) -> Result<(), String> {
    if is_inherited_placeholder(node) {
        let is_off = node.off;
        *node = parent.ok_or(NO_PARENT)?.clone();
        node.off |= is_off;
        return Ok(());
    }
    for child in node.children_mut() {
        fill_tree(child, parent)?;
    }
    Ok(())
}
