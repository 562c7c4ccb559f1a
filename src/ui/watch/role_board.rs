//! A side at a glance: its tactic, its attacker slots, and who holds which roles.

use crate::ai::script::Permit;
use crate::content::Content;
use crate::game::Game;
use crate::game::setup::capitalised;
use crate::protocol::{Body, Side};
use crate::ui::board::FogOfWar;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::Ink;
use crate::ui::words;
use crate::world::World;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::collections::BTreeMap;

fn may_attack(content: &Content, role: &str) -> bool {
    content
        .book
        .playbook
        .roles
        .iter()
        .any(|it| *it.name == *role && it.permit == Some(Permit::Attack))
}

/// `Attackers 2/2`.
pub(in crate::ui) fn slots(world: &World, content: &Content, side: Side) -> Line<'static> {
    let holders = world
        .standing(side)
        .filter(|it| {
            world
                .unit(it.id)
                .roles
                .iter()
                .any(|role| may_attack(content, role))
        })
        .count();
    match world.cap(side) {
        Some(cap) => {
            if holders > 0 { Ink::Bad } else { Ink::Dim }.of(format!("Attackers {holders}/{cap}"))
        }
        None => Ink::Dim.of("No attacker cap"),
    }
}

pub(in crate::ui) fn role_board(
    game: &Game,
    fog: &FogOfWar,
    side: Side,
    area: Rect,
) -> Vec<Line<'static>> {
    let (world, own) = (fog.world, fog.side.is_none_or(|own| own == side));
    let members: Vec<&Body> = world.standing(side).filter(|it| fog.shows(it)).collect();
    let heading = Ink::side(side)
        .of(format!(" {} ", capitalised(side.name())))
        .and(Ink::Strong.of(&game.squad(side).common.doctrine));
    let mut rows = vec![heading.and(Ink::Dim.of(format!(
        ", {} {}",
        members.len(),
        if own { "standing" } else { "in view" }
    )))];
    if own {
        let tactic = world.tactics[side as usize]
            .as_deref()
            .filter(|&name| name != "none")
            .unwrap_or_default();
        rows.push(
            Ink::Text
                .of(" ")
                .and(slots(world, &game.content, side))
                .and(Ink::Title.of(format!(" {}", tactic.replace('_', " ")))),
        );
    }
    let ink = |role: &str| {
        if may_attack(&game.content, role) {
            Ink::Bad
        } else {
            Ink::Text
        }
    };
    if members.len() + rows.len() > usize::from(area.height) {
        let mut holders = BTreeMap::<&str, usize>::new();
        for body in &members {
            let roles = world.unit(body.id).roles.iter().map(|role| &**role);
            roles
                .chain(
                    [body.alert.name()]
                        .into_iter()
                        .filter(|&it| it != "hostile"),
                )
                .for_each(|role| *holders.entry(role).or_default() += 1);
        }
        rows.extend(
            holders
                .into_iter()
                .map(|(role, count)| ink(role).of(format!(" {count:>4} {role}"))),
        );
        return rows;
    }
    let line = |body: &&Body| {
        let (unit, full) = (world.unit(body.id), fog.rules.kind(body.kind).health);
        let name = if area.width < 32 && unit.name.contains(' ') {
            body.id.0.to_string()
        } else {
            unit.name.to_string()
        };
        let mut row = Ink::side(side)
            .of(format!(" {name} "))
            .padded(if area.width < 32 { 5 } else { 12 })
            .and(meter(Ink::Good, body.health, full, 4));
        // As many as fit, in the order that their trees are run.
        let mut roles: Vec<&str> = unit.roles.iter().map(|role| &**role).collect();
        let priority = |name: &str| {
            game.content
                .book
                .playbook
                .roles
                .iter()
                .find(|it| *it.name == *name)
                .map(|it| it.priority)
        };
        roles.sort_by_key(|role| std::cmp::Reverse(priority(role)));
        if roles.is_empty() {
            row = row.and(Ink::Text.of(" ")).and(words::state(body));
        }
        for (role, rank) in roles
            .into_iter()
            .map(|role| ink(role).of(format!(" {role}")))
            .zip(0..)
        {
            if rank > 0 && row.columns() + role.columns() > area.width {
                return row.and(Ink::Dim.of("+"));
            }
            row = row.and(role);
        }
        row
    };
    rows.extend(members.iter().map(line));
    rows
}
