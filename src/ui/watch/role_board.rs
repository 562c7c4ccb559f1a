//! A side at a glance: its tactic, its attacker slots, and who holds which roles.

use crate::ai::script::Permit;
use crate::content::Content;
use crate::game::Game;
use crate::protocol::{Alert, Body, Side};
use crate::rules::capitalised;
use crate::ui::board::FogOfWar;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::Ink;
use crate::ui::words;
use crate::world::World;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A board narrower than this calls units by their numbers.
const NAMED_WIDTH: u16 = 32;

fn may_attack(content: &Content, role: &str) -> bool {
    content
        .book
        .playbook
        .roles
        .iter()
        .any(|it| it.name == role && it.permit == Some(Permit::Attack))
}

fn role_ink(content: &Content, role: &str) -> Ink {
    if may_attack(content, role) {
        Ink::Bad
    } else {
        Ink::Text
    }
}

/// Trees are run in the order of this, highest first.
pub(in crate::ui) fn priority(content: &Content, role: &str) -> Option<i32> {
    let mut roles = content.book.playbook.roles.iter();
    roles.find(|it| it.name == role).map(|it| it.priority)
}

/// `Attackers 2/2`.
pub(in crate::ui) fn slots(world: &World, content: &Content, side: Side) -> Line<'static> {
    let Some(cap) = world.cap(side) else {
        return Ink::Dim.of("No attacker cap");
    };
    let mut holders = 0;
    for body in world.standing(side) {
        let roles = &world.unit(body.id).roles;
        if roles.iter().any(|role| may_attack(content, role)) {
            holders += 1;
        }
    }
    let ink = if holders > 0 { Ink::Bad } else { Ink::Dim };
    ink.of(format!("Attackers {holders}/{cap}"))
}

pub(in crate::ui) fn role_board(
    game: &Game,
    fog: &FogOfWar,
    side: Side,
    area: Rect,
) -> Vec<Line<'static>> {
    let is_known = fog.side.is_none_or(|own| own == side);
    let members: Vec<&Body> = fog
        .world
        .standing(side)
        .filter(|it| fog.shows(it))
        .collect();
    let counted = if is_known { "standing" } else { "in view" };
    let heading = Ink::side(side)
        .of(format!(" {} ", capitalised(side.name())))
        .and(Ink::Strong.of(&game.squad(side).knowledge.doctrine))
        .and(Ink::Dim.of(format!(", {} {counted}", members.len())));
    let mut rows = vec![heading];
    if is_known {
        rows.push(slots_and_tactic(game, side));
    }
    if members.len() + rows.len() > usize::from(area.height) {
        rows.extend(head_count(game, &members));
    } else {
        rows.extend(members.iter().map(|body| member(game, body, area.width)));
    }
    rows
}

fn slots_and_tactic(game: &Game, side: Side) -> Line<'static> {
    let tactic = match game.world().tactics[side as usize].as_deref() {
        None | Some("none") => String::new(),
        Some(name) => name.replace('_', " "),
    };
    Ink::Text
        .of(" ")
        .and(slots(game.world(), &game.content, side))
        .and(Ink::Title.of(format!(" {tactic}")))
}

/// For a side too large to list: how many hold each role, and how many are not yet hostile.
fn head_count(game: &Game, members: &[&Body]) -> Vec<Line<'static>> {
    let mut holders = BTreeMap::<&str, usize>::new();
    for body in members {
        for role in &game.world().unit(body.id).roles {
            *holders.entry(role).or_default() += 1;
        }
        if body.alert != Alert::Hostile {
            *holders.entry(body.alert.name()).or_default() += 1;
        }
    }
    let mut rows = Vec::new();
    for (role, count) in holders {
        rows.push(role_ink(&game.content, role).of(format!(" {count:>4} {role}")));
    }
    rows
}

/// A unit's name, health and first resource, and as many of his roles as fit, in the order that their trees are
/// run.
fn member(game: &Game, body: &Body, width: u16) -> Line<'static> {
    let unit = game.world().unit(body.id);
    let ink = Ink::side(body.side);
    let name = if width >= NAMED_WIDTH {
        ink.of(format!(" {} ", unit.name)).padded(12)
    } else if unit.name.contains(' ') {
        ink.of(format!(" {} ", body.id.0)).padded(5)
    } else {
        ink.of(format!(" {} ", unit.name)).padded(5)
    };
    let full = game.rules().kind(body.kind).health;
    let mut row = name.and(meter(Ink::Good, body.health, full, 4));
    for (resource, most) in game.rules().kind(body.kind).resources.iter().take(1) {
        let left = body.pouch.get(resource) as i32;
        row = row
            .and(Ink::Text.of(" "))
            .and(meter(Ink::Glass, left, most as i32, 3));
    }
    if unit.roles.is_empty() {
        return row.and(Ink::Text.of(" ")).and(words::state(body));
    }
    let has_resource = !game.rules().kind(body.kind).resources.is_empty();
    let mut roles = unit.roles.clone();
    roles.sort_by_cached_key(|role| Reverse(priority(&game.content, role)));
    for (index, role) in roles.iter().enumerate() {
        // Beside a second meter there is room for one long name, and the permit's is the less telling.
        let is_cut = has_resource
            && width < NAMED_WIDTH
            && may_attack(&game.content, role)
            && roles.len() > 1;
        let shown = if is_cut { "atk" } else { role };
        let label = role_ink(&game.content, role).of(format!(" {shown}"));
        if index > 0 && row.columns() + label.columns() > width {
            return row.and(Ink::Dim.of("+"));
        }
        row = row.and(label);
    }
    row
}
