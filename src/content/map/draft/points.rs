//! Changes a list of points without losing its layout or the comments in it.
//!
//! In `toml_edit`, a comment after one point is part of the space before the next, or before the closing bracket.

use toml_edit::{Array, RawString, Value};

fn numbers(point: &Array) -> Vec<Option<i64>> {
    point.iter().map(Value::as_integer).collect()
}

fn is_same(old: &Array, index: usize, new: &[Array]) -> bool {
    old.get(index).and_then(Value::as_array).map(numbers) == new.get(index).map(numbers)
}

fn text(space: Option<&RawString>) -> String {
    space.and_then(RawString::as_str).unwrap_or_default().into()
}

/// Returns `old` edited to contain the `new` points.
pub(super) fn rewritten(mut old: Array, new: Vec<Array>) -> Array {
    while old.len() > new.len() {
        let gone = (0..old.len()).find(|&index| !is_same(&old, index, &new));
        remove(&mut old, gone.unwrap_or(new.len()));
    }
    for (index, point) in new.iter().enumerate() {
        if index == old.len() {
            push(&mut old, point.clone());
        } else if !is_same(&old, index, &new) {
            old.replace(index, point.clone());
        }
    }
    old
}

/// Removes a point and its comment, keeping the previous point's comment.
fn remove(points: &mut Array, index: usize) {
    let before = text(points.remove(index).decor().prefix());
    match points.get_mut(index) {
        Some(next) => next.decor_mut().set_prefix(before),
        None if before.contains('#') => points.set_trailing(before.trim_end_matches([' ', '\t'])),
        None => {}
    }
}

/// Appends a point. If the last point ends its line, the new one goes on the next line with the same indentation.
fn push(points: &mut Array, point: Array) {
    let trailing = text(Some(points.trailing()));
    let (Some(last), Some((comment, before_the_bracket))) =
        (points.iter().last(), trailing.rsplit_once('\n'))
    else {
        return points.push(point);
    };
    let before_the_last = text(last.decor().prefix());
    let indent = before_the_last.rsplit('\n').next().unwrap_or_default();
    points.push_formatted(Value::from(point).decorated(format!("{comment}\n{indent}"), ""));
    points.set_trailing(format!("\n{before_the_bracket}"));
}
