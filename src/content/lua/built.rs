//! Lua wrappers for scores and trees, which enforce limits on their size.

use super::cursor::script_error;
use crate::ai::script::{Expr, Op};
use mlua::Lua;

/// No score or tree may have more parts than this, nor all scripts together more than `MAX_PARTS_IN_ALL`.
/// Scores are copied as they are combined, so without a limit a short loop could double one until memory ran out.
pub(super) const MAX_PARTS: usize = 400;
const MAX_PARTS_IN_ALL: usize = 1_000_000;

/// The total number of parts that all scripts have built so far.
#[derive(Default)]
pub(super) struct PartCount(usize);

/// A score or tree stored as Lua userdata, with a count of its parts.
#[derive(Clone)]
pub(super) struct Built<T> {
    pub value: T,
    pub parts: usize,
}

pub(super) fn built<T>(lua: &Lua, value: T, parts: usize) -> mlua::Result<Built<T>> {
    let mut in_all = 0;
    if let Some(mut count) = lua.app_data_mut::<PartCount>() {
        count.0 += parts;
        in_all = count.0;
    }
    if parts > MAX_PARTS || in_all > MAX_PARTS_IN_ALL {
        return Err(script_error(
            "",
            format!("this is too large: a score or tree may have at most {MAX_PARTS} parts"),
        ));
    }
    Ok(Built { value, parts })
}

pub(super) fn combine(
    lua: &Lua,
    op: Op,
    left: Built<Expr>,
    right: Built<Expr>,
) -> mlua::Result<Built<Expr>> {
    built(
        lua,
        Expr::binary(op, left.value, right.value),
        left.parts + right.parts + 1,
    )
}
