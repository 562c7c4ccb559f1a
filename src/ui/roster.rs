//! A side in a fight, in rows for a side panel: its plan, its attacker slots, and what each of it is doing.

use super::board::{FogOfWar, portrait};
use super::names::Names;
use super::text::{LineExt, health_meter, meter};
use super::theme::Ink;
use crate::protocol::{Body, Nerve, Side};
use ratatui::text::Line;

/// With more slots than this, the holders are counted and not named.
const MAX_NAMED: i32 = 3;
const HEALTH_CELLS: i32 = 5;

/// The side's tactic and the step that its foremost team in view is on, or `None` if it has no plan.
pub(super) fn plan(fog: &FogOfWar, side: Side, label: &str, width: u16) -> Option<Line<'static>> {
    let world = fog.world;
    let tactic = world.tactics[side as usize].as_deref()?;
    if tactic == "none" {
        return None;
    }
    let label = match world.nerves[side as usize] {
        Nerve::Broken => Ink::Good.of(" They break: "),
        Nerve::Shaken => Ink::Good.of(" They waver: "),
        _ => Ink::Dim.of(format!(" {label}: ")),
    };
    let row = label.and(Ink::Title.of(tactic.replace('_', " ")));
    let mut in_view = world.standing(side).filter(|it| fog.shows(it));
    let team = in_view.find_map(|it| world.team_of(it.id));
    let Some(team) = team.filter(|team| *team.step != *tactic) else {
        return Some(row);
    };
    let with_step = row.clone().and(Ink::Text.of(format!(", {}", team.step)));
    Some(if with_step.columns() < width {
        with_step
    } else {
        row
    })
}

/// `Attackers 2/2`, the badges of the holders, and the slots that are out of use. One who is out of sight is a `?`.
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

/// A unit's badge, its health less the `loss` that is coming, its first resource, and what it is `doing`.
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
    // What a specialist is doing needs the room more than her charges do.
    if let Some((resource, most)) = kind.resources.iter().next()
        && kind.specialty.is_none()
    {
        let left = body.pouch.get(resource) as i32;
        row = row.and(meter(Ink::Glass, left, most as i32, 3).padded(4));
    }
    row.and(doing)
}
