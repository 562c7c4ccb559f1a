//! Side panel rows that describe a side in a fight: its plan, its attacker slots, and what each unit is doing.

use super::board::{FogOfWar, portrait};
use super::names::Names;
use super::plan_line;
use super::text::{LineExt, health_meter, meter};
use super::theme::Ink;
use crate::game::Game;
use crate::protocol::{Body, Side};
use ratatui::text::Line;

/// If a side has more attacker slots than this, only the number of holders is shown.
const MAX_NAMED: i32 = 3;
const HEALTH_CELLS: i32 = 5;

/// The plan line, wrapped to `width`.
pub(super) fn plan(fog: &FogOfWar, game: &Game, side: Side, width: u16) -> Vec<Line<'static>> {
    let sentence = plan_line::sentence(fog, game, side).map(|it| Ink::Title.of(format!(" {it}")));
    sentence.map(|it| it.wrapped(width)).unwrap_or_default()
}

/// Returns a row such as `Attackers 2/2`, followed by the slot holders' badges and the number of blocked slots. Holders
/// who are out of sight are shown as `?`.
pub(super) fn attackers(fog: &FogOfWar, side: Side) -> Line<'static> {
    let Some(cap) = fog.world.cap(side) else {
        return Ink::Dim.of("No attacker cap");
    };
    let names = fog.names();
    let standing = fog.world.standing(side);
    let holders: Vec<&Body> = standing.filter(|it| names.holds_a_slot(it.id)).collect();
    let ink = if holders.is_empty() {
        Ink::Dim
    } else {
        Ink::Text
    };
    let mut row = ink.of(format!("Attackers {}/{cap}", holders.len()));
    if cap > MAX_NAMED {
        return row;
    }
    let usable = fog
        .world
        .attack_slots(fog.rules, side)
        .usable()
        .map_or(cap, |it| it as i32);
    let lost = cap - usable.max(holders.len() as i32);
    for holder in holders {
        let name = if fog.shows(holder) {
            names.line(holder.id)
        } else {
            Ink::Bad.of("?")
        };
        row = row.and(Ink::Text.of(" ")).and(name);
    }
    if lost > 0 {
        row = row.and(Ink::Warn.of(format!(", {lost} blocked")));
    }
    row
}

/// Returns a unit's row: its badge, its health with the expected `loss` marked, its first resource, and what it is
/// `doing`.
pub(super) fn member(names: Names, body: &Body, loss: i32, doing: Line<'static>) -> Line<'static> {
    let kind = names.book.rules.kind(body.kind);
    let name = match names.badge(body) {
        Some(badge) => badge.line().padded(3),
        None => portrait(names.world, &names.book.rules, body).padded(7),
    };
    let health = health_meter(
        Ink::Good,
        body.health,
        loss,
        kind.health,
        kind.health.min(HEALTH_CELLS),
    );
    let mut row = name
        .and(Ink::Text.of(" "))
        .and(health.padded(HEALTH_CELLS as u16 + 1));
    // Specialists get no resource meter, to leave room for their activity text.
    if let Some((resource, most)) = kind.resources.iter().next()
        && kind.specialty.is_none()
    {
        let left = body.pouch.get(resource) as i32;
        row = row.and(meter(Ink::Glass, left, most as i32, 3).padded(4));
    }
    row.and(doing)
}
