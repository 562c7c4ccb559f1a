//! Release 1's checksum. It hashed each value's index in a list, so those lists are reproduced here.

use super::sources::Kinds;
use crate::protocol::{Aim, Body, Condition};
use crate::rules::Named;
use crate::world::{Digest, Unit, World};

const MODES: &str = "mission skirmish";
const DIFFICULTIES: &str = "easy normal hard";
const SIDES: &str = "blue red civilian";
const FACINGS: &str = "north northeast east southeast south southwest west northwest";
const ALERTS: &str = "calm suspicious hostile searching wary";
const CHORES: &str = "reload radio force rouse";
const FINDS: &str = "objective supplies loot";
const OBJECTIVES: &str = "steal rescue sabotage eliminate";
const MOODS: &str = "build_up peak fade relax";
const WINNERS: &str = "blue red draw";
const ITEMS: &str = "pebble noisemaker smoke flash frag fire dart jammer wedge breach decoy medkit";
const PERKS: &str = "soft_soles suppressors chokehold sedative night_cloak ambush piercing_rounds scavenger \
    field_surgeon blast_vests wiretap forged_logs stethoscope short_fuses cleaner mimic grit";

fn place(list: &str, name: &str) -> u64 {
    list.split(' ')
        .take_while(|&earlier| earlier != name)
        .count() as u64
}

pub(super) fn of(world: &World, kinds: &Kinds) -> u64 {
    let mut digest = Digest::default();
    digest.count(world.tick);
    digest.count(world.time_limit);
    digest.word(place(MODES, world.mode.name()));
    digest.word(place(DIFFICULTIES, world.difficulty.name()));
    digest.grid(&world.grid);
    digest.list(world.altered.iter().copied(), Digest::pos);
    digest.list(&world.units, |digest, unit| add_unit(digest, unit, kinds));
    digest.list(&world.devices, |digest, device| {
        digest.word(place(ITEMS, device.ability.as_str()));
        digest.pos(device.at);
        digest.unit(device.by);
        digest.count(device.due);
        digest.flag(device.running);
    });
    digest.list(&world.finds, |digest, &(at, find)| {
        digest.pos(at);
        digest.word(place(FINDS, find.name()));
    });
    digest.word(place(OBJECTIVES, world.mission.objective.name()));
    digest.progress(&world.mission, &world.alarm);
    let mut perks: Vec<u64> = world
        .upgrades
        .iter()
        .map(|perk| place(PERKS, perk.as_str()))
        .collect();
    perks.sort();
    digest.list(perks, Digest::word);
    digest.caps_and_tactics(world);
    digest.word(place(MOODS, world.mood.name()));
    digest.option(world.outcome.as_ref(), |digest, (winner, reason)| {
        digest.word(place(WINNERS, winner.name()));
        digest.text(reason);
    });
    digest.finish()
}

fn add_unit(digest: &mut Digest, unit: &Unit, kinds: &Kinds) {
    add_body(digest, &unit.body, kinds);
    digest.text(&unit.name);
    digest.text(&unit.personality);
    digest.tiles(&unit.post.route);
    digest.word(place(FACINGS, unit.post.facing.name()));
    digest.visible_ai_state(unit);
}

fn add_body(digest: &mut Digest, body: &Body, kinds: &Kinds) {
    digest.unit(body.id);
    digest.word(place(SIDES, body.side.name()));
    digest.pos(body.at);
    digest.word(place(FACINGS, body.facing.name()));
    digest.number(body.health);
    digest.number(body.rounds);
    digest.number(body.spare);
    add_condition(digest, body.condition);
    digest.word(place(ALERTS, body.alert.name()));
    digest.word(kinds.number(body.kind) as u64);
    let pouch: Vec<u32> = ITEMS
        .split(' ')
        .map(|item| body.pouch.get(item.into()))
        .collect();
    digest.list(pouch, Digest::count);
    digest.option(body.aim, add_aim);
    digest.option(body.chore, |digest, (chore, ticks)| {
        digest.word(place(CHORES, chore.name()));
        digest.count(ticks);
    });
    digest.count(body.rested_at);
    digest.option(body.dragging, Digest::unit);
    digest.flag(body.low);
}

fn add_condition(digest: &mut Digest, condition: Condition) {
    let (place, until) = match condition {
        Condition::Active => (0, None),
        Condition::Stunned(until) => (1, Some(until)),
        Condition::Asleep(until) => (2, Some(until)),
        Condition::Wounded => (3, None),
        Condition::Dead => (4, None),
        Condition::Gone => (5, None),
    };
    digest.word(place);
    if let Some(until) = until {
        digest.count(until);
    }
}

fn add_aim(digest: &mut Digest, aim: Aim) {
    match aim {
        Aim::Shot(target) | Aim::Ability(_, target) => {
            digest.word(0);
            digest.unit(target);
        }
        Aim::Strike(target) | Aim::Rush(target) => {
            digest.word(1);
            digest.unit(target);
        }
        // Version 1 had only `Aim::Ground`.
        Aim::Ground(at) | Aim::Lane(at) | Aim::Throw(_, at) => {
            digest.word(2);
            digest.pos(at);
        }
    }
}
