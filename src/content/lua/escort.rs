//! A role's `formation = { leader = ..., slots = { { right, ahead }, ... } }`.

use super::built::Built;
use super::cursor::script_error;
use super::inherited;
use super::mistakes::report;
use super::spec::{Number, Spec};
use crate::ai::script::{Escort, Expr, Fact, Question};
use crate::grid::Pos;
use mlua::{FromLua, Lua, Value};

const MAX_SLOTS: usize = 24;
const FARTHEST: i32 = 6;

impl FromLua for Escort {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let mut spec = Spec::from_lua(value, lua)?;
        let leader = spec.take::<Built<Expr>>("leader")?;
        let pairs = spec.take::<Spec>("slots")?;
        spec.finish()?;
        let (Some(leader), Some(pairs)) = (leader, pairs) else {
            return Err(script_error(
                "",
                "it needs both `leader = ...` and `slots = { ... }`",
            ));
        };
        inherited::reject_inherited(&leader.value)
            .map_err(|cause| script_error("inherited", cause))?;
        if !leader.value.parts().into_iter().any(asks_about_it) {
            let cause = "`leader` asks nothing about `it`, the ally who might lead; write `it_is_kind` or `it_holds`";
            report(lua, "leader", cause.into());
        }
        let mut slots = Vec::new();
        for pair in pairs.into_list::<Spec>()? {
            let slot = read_slot(pair)?;
            if slots.contains(&slot) {
                return Err(script_error(
                    "",
                    format!("the slot {{ {}, {} }} is given twice", slot.x, slot.y),
                ));
            }
            slots.push(slot);
        }
        if !(1..=MAX_SLOTS).contains(&slots.len()) {
            return Err(script_error(
                "",
                format!("it needs from 1 to {MAX_SLOTS} slots"),
            ));
        }
        Ok(Self {
            leader: leader.value,
            slots,
        })
    }
}

fn asks_about_it(part: &Expr) -> bool {
    use Question::{CanTarget, ItHasStatus, ItHolds, ItIsKind};
    matches!(
        part,
        Expr::Fact(Fact::Target(_))
            | Expr::Is(_, true)
            | Expr::Ask(ItHolds | ItIsKind | ItHasStatus | CanTarget, _)
    )
}

fn read_slot(pair: Spec) -> mlua::Result<Pos> {
    let [Number(right), Number(ahead)] = pair.into_list()?[..] else {
        return Err(script_error(
            "",
            "each slot is { tiles to the right, tiles ahead }",
        ));
    };
    let slot = Pos::new(right, ahead);
    if !(1..=FARTHEST).contains(&slot.ring(Pos::default())) {
        return Err(script_error(
            "",
            format!("a slot must be from 1 to {FARTHEST} tiles from the leader"),
        ));
    }
    Ok(slot)
}
