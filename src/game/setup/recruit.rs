//! Turns a place on a map into a unit.

use crate::content::generate::open_facing;
use crate::content::map::Placement;
use crate::grid::{Facing, Grid, Pos};
use crate::protocol::{Body, Mode, Post, Recruit, Side};
use crate::rules::{AbilityId, KindId, Name, Random, Rules, Trait, capitalised};
use crate::world::World;

/// A guard with no route of his own walks at most this far from his post.
const LONGEST_PATROL_STEPS: i32 = 9;
/// In a room too small for a patrol this long, he stands still.
const SHORTEST_PATROL_STEPS: i32 = 3;

/// The next unit to enter a world, with whatever its placement leaves open filled in.
pub(crate) fn recruit(world: &World, rules: &Rules, seed: u64, placement: &Placement) -> Recruit {
    let kind = KindId::new(&placement.kind);
    let mut body = Body::new(world.next_id(), placement.side, kind, placement.at, rules);
    if let Some(item) = item_in_turn(world, rules, &body) {
        body.pouch.add_one(item);
    }
    let mut route = match &placement.patrol {
        Some(patrol) => patrol.clone(),
        None if patrols(world, rules, &body) => usual_patrol(&world.grid, body.at),
        None => Vec::new(),
    };
    if route.is_empty() {
        route.push(body.at);
    }
    body.facing = match placement.facing {
        Some(facing) => facing,
        None => usual_facing(world, body.at, route[0]),
    };
    let personality = match &placement.personality {
        Some(personality) => personality.clone(),
        None => deal_personality(rules, seed, &body),
    };
    Recruit {
        body,
        name: name(world, &body),
        personality,
        post: Post {
            route,
            facing: body.facing,
            sentry: placement.sentry,
            partner: None,
            waits: placement.waits.clone(),
        },
    }
}

/// The units of one kind on one side take that kind's `one_of` items in turn.
fn item_in_turn(world: &World, rules: &Rules, body: &Body) -> Option<AbilityId> {
    let items = &rules.kind(body.kind).one_of;
    if items.is_empty() {
        return None;
    }
    let earlier = world
        .bodies()
        .filter(|other| other.side == body.side && other.kind == body.kind)
        .count();
    Some(items[earlier % items.len()])
}

fn patrols(world: &World, rules: &Rules, body: &Body) -> bool {
    world.mode == Mode::Mission
        && body.side == Side::Red
        && !rules.kind(body.kind).is(Trait::Fixture)
}

/// To the far end of the room and back.
fn usual_patrol(grid: &Grid, at: Pos) -> Vec<Pos> {
    let room = grid.flood(at, LONGEST_PATROL_STEPS, |next| !grid.tile(next).is_door());
    match room.last() {
        Some(&(far, steps)) if steps >= SHORTEST_PATROL_STEPS => vec![far, at],
        _ => vec![at],
    }
}

/// Toward the middle in a skirmish, and along the route in a mission; failing that, into the open.
fn usual_facing(world: &World, at: Pos, first_stop: Pos) -> Facing {
    let toward = match world.mode {
        Mode::Skirmish => Pos::new(world.grid.width() / 2, at.y),
        Mode::Mission => first_stop,
    };
    Facing::toward(at, toward).unwrap_or_else(|| open_facing(&world.grid, at))
}

/// Only those who fight and talk have one. The rest get the empty name.
fn deal_personality(rules: &Rules, seed: u64, body: &Body) -> Name {
    let kind = rules.kind(body.kind);
    if !kind.is(Trait::Radio) || !kind.can_fight() {
        return Name::default();
    }
    let choices: Vec<Name> = rules.personalities.keys().cloned().collect();
    let mut random = Random::stream(seed, "personality", body.id.0.into());
    random.pick(&choices).cloned().unwrap_or_default()
}

/// Such as "Medic 4". In a skirmish a plain guard goes by his colour.
fn name(world: &World, body: &Body) -> Name {
    let kind = body.kind.as_str();
    let title = if world.mode == Mode::Skirmish && kind == "guard" {
        body.side.name()
    } else {
        kind
    };
    format!("{} {}", capitalised(title), body.id.0).into()
}
