//! Steps through a list that wraps around.

/// Returns the item `by` positions after `now`, wrapping around. If `now` is not in `items`, returns the first item
/// when moving forward, or the last when moving back.
pub(super) fn cycled<T: PartialEq + Clone>(items: &[T], now: Option<&T>, by: i32) -> Option<T> {
    let index = match items.iter().position(|item| Some(item) == now) {
        Some(index) => index as i32 + by,
        None => by.min(0),
    };
    let index = index.checked_rem_euclid(items.len() as i32)?;
    items.get(index as usize).cloned()
}
