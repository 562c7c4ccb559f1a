//! Side panel rows that describe a side in a fight: its plan, its attack slots, and what each unit is doing.

use super::board::FogOfWar;
use super::names::Names;
use super::text::{LineExt, meter};
use super::theme::Ink;
use super::{plan_line, words};
use crate::game::Game;
use crate::protocol::{Body, Side};
use ratatui::text::Line;

/// A larger attacker cap than this is shown as a number.
const MOST_SLOTS_DRAWN: i32 = 6;
/// The column at which a unit's health starts.
const HEALTH_COLUMN: u16 = 8;

/// The plan line, wrapped to `width`.
pub(super) fn plan(
    fog: &FogOfWar,
    game: &Game,
    side: Side,
    camera: Option<super::board::Camera>,
    width: u16,
) -> Vec<Line<'static>> {
    let sentence =
        plan_line::sentence(fog, game, side, camera).map(|it| Ink::Strong.of(format!(" {it}")));
    sentence.map(|it| it.wrapped(width)).unwrap_or_default()
}

/// Shows how many of a side's attack slots are taken, and how many are blocked because their holders were pinned.
pub(super) fn attack_slots(fog: &FogOfWar, side: Side) -> Line<'static> {
    let Some(cap) = fog.world.cap(side) else {
        return Ink::Dim.of("No attacker cap");
    };
    let names = fog.names();
    let taken = fog
        .world
        .standing(side)
        .filter(|it| names.holds_a_slot(it.id))
        .count() as i32;
    let usable = fog
        .world
        .attack_slots(fog.rules, side)
        .usable()
        .map_or(cap, |it| it as i32);
    let ink = if side == Side::Blue {
        Ink::Blue
    } else {
        Ink::Bad
    };
    let row = Ink::Dim.of("Attack slots ").and(match cap {
        ..=MOST_SLOTS_DRAWN => meter(ink, taken, cap, cap),
        _ => ink.of(format!("{taken} of {cap}")),
    });
    match cap - usable.max(taken) {
        blocked @ 1.. => row.and(Ink::Warn.of(format!(" {blocked} blocked"))),
        _ => row,
    }
}

/// Returns a unit's row, at most `width` wide: his badge, name and health, and what he is `doing`. His role is named
/// too. If both do not fit, the role is left out only for what is `urgent`.
pub(super) fn member(
    names: Names,
    body: &Body,
    doing: Line<'static>,
    urgent: bool,
    width: u16,
) -> Line<'static> {
    let health = match body.standing() {
        true => Ink::Good.of(format!("{} ", body.health)),
        false => Ink::Text.of("  "),
    };
    let start = names
        .portrait(body)
        .and(Ink::Text.of(" "))
        .padded(HEALTH_COLUMN)
        .and(health);
    let room = width.saturating_sub(start.columns());
    let Some(role) = names
        .main_role(body)
        .filter(|_| body.active() && !names.is_own(body.side))
    else {
        return start.and(doing.shortened(room));
    };
    let role = Ink::Dim.of(words::spaced(role.name));
    let both = role.clone().and(Ink::Dim.of(", ")).and(doing.clone());
    start.and(match both.columns() <= room {
        true => both,
        false if urgent => doing.shortened(room),
        false => role.shortened(room),
    })
}

/// Whether what a unit is doing matters more than his role: an announced attack, or a revival.
pub(super) fn is_urgent(body: &Body) -> bool {
    body.aim.is_some() || body.doing(crate::protocol::Chore::Revive)
}
