//! The messages sent to a bot. Like the AI, this module reads only the side's own knowledge, never the true world.

use super::commands::Refused;
use crate::ai::knowledge::Contact;
use crate::ai::squad::SideAi;
use crate::ai::unit::Mind;
use crate::protocol::{Aim, Condition, Hazard, Sighting, UnitId, Winner};
use crate::rules::Rules;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The protocol version. It increases only when a field is removed or changed, not when one is added.
const PROTOCOL: u32 = 1;

pub(super) fn start(squad: &SideAi, map: &[String]) -> Value {
    let known = &squad.knowledge;
    json!({
        "type": "start",
        "protocol": PROTOCOL,
        "side": known.side,
        "mode": known.briefing.mode,
        "map": map,
        "home": known.briefing.home,
        "front": known.briefing.front,
        "exits": known.briefing.exits,
    })
}

/// `tiles` are those that have changed since the last message.
pub(super) fn tick(squad: &SideAi, rules: &Rules, tiles: &[Value], refused: &[Refused]) -> Value {
    let known = &squad.knowledge;
    let units: Vec<Value> = squad
        .minds
        .iter()
        .map(|mind| unit(mind, rules, known.now))
        .collect();
    let enemies: Vec<Value> = contacts(squad).into_values().map(enemy).collect();
    let bodies: Vec<Value> = known
        .board
        .notes
        .downed_enemies
        .iter()
        .map(sighting)
        .collect();
    json!({
        "type": "tick",
        "tick": known.now,
        "cap": known.cap,
        "alarm": known.alarm,
        "units": units,
        "enemies": enemies,
        "bodies": bodies,
        "hazards": hazards(squad),
        "tiles": tiles,
        "objectives": known.goals.sites,
        "bearer": known.goals.bearer,
        "refused": refused,
    })
}

pub(super) fn end(tick: u32, winner: Option<Winner>) -> Value {
    json!({ "type": "end", "tick": tick, "winner": winner })
}

/// Returns the most recent contact with each enemy, across all of the side's standing units.
pub(super) fn contacts(squad: &SideAi) -> BTreeMap<UnitId, &Contact> {
    let mut newest = BTreeMap::<UnitId, &Contact>::new();
    for mind in squad.minds.iter().filter(|mind| mind.me.body.standing()) {
        for contact in mind.me.memory.contacts.iter() {
            let known = newest.entry(contact.seen.id).or_insert(contact);
            if contact.tick > known.tick {
                *known = contact;
            }
        }
    }
    newest
}

fn unit(mind: &Mind, rules: &Rules, now: u32) -> Value {
    let body = &mind.me.body;
    let mut unit = sighting(&Sighting::of(body, 0));
    unit["rounds"] = body.rounds.into();
    unit["spare"] = body.spare.into();
    unit["range"] = rules.kind(body.kind).range().into();
    unit["roles"] = mind
        .me
        .roles
        .iter()
        .map(|held| held.role.as_str())
        .collect();
    unit["items"] = body
        .pouch
        .iter()
        .map(|(item, count)| (item.as_str(), count))
        .collect();
    unit["heard"] = match mind.me.memory.heard {
        Some((at, level, tick)) if tick == now => json!({ "x": at.x, "y": at.y, "level": level }),
        _ => Value::Null,
    };
    unit
}

fn enemy(contact: &Contact) -> Value {
    let mut enemy = sighting(&contact.seen);
    enemy["seen"] = contact.tick.into();
    enemy
}

fn sighting(it: &Sighting) -> Value {
    let state = match it.condition {
        Condition::Active => "active",
        Condition::Stunned(_) => "stunned",
        Condition::Asleep(_) => "asleep",
        Condition::Wounded => "wounded",
        Condition::Dead => "dead",
        Condition::Gone => "gone",
    };
    json!({
        "id": it.id,
        "kind": it.kind,
        "x": it.at.x,
        "y": it.at.y,
        "facing": it.facing,
        "health": it.health,
        "state": state,
        "alert": it.alert,
        "pinned": it.pinned,
        "aim": it.aim.map(aim),
    })
}

/// Describes an announced attack in the form of the bot command that would carry it out.
fn aim(aim: Aim) -> Value {
    match aim {
        Aim::Shot(target) => json!({ "do": "shoot", "target": target }),
        Aim::Strike(target) => json!({ "do": "strike", "target": target }),
        Aim::Rush(target) => json!({ "do": "rush", "target": target }),
        Aim::Ground(at) => json!({ "do": "overwatch", "x": at.x, "y": at.y }),
        Aim::Lane(at) => json!({ "do": "suppress", "x": at.x, "y": at.y }),
        Aim::Ability(item, target) => json!({ "do": "use", "item": item, "target": target }),
        Aim::Throw(item, at) => json!({ "do": "throw", "item": item, "x": at.x, "y": at.y }),
    }
}

fn hazards(squad: &SideAi) -> Vec<Value> {
    let mut known: Vec<Hazard> = squad.knowledge.board.thrown.clone();
    for mind in squad.minds.iter().filter(|mind| mind.me.body.standing()) {
        for &hazard in &mind.me.memory.hazards {
            if !known.contains(&hazard) {
                known.push(hazard);
            }
        }
    }
    let hazard =
        |it: Hazard| json!({ "x": it.at.x, "y": it.at.y, "item": it.ability, "due": it.due });
    known.into_iter().map(hazard).collect()
}
