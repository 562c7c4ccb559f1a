//! Creates a unit from a map placement.

use crate::content::generate::open_facing;
use crate::content::map::Placement;
use crate::grid::{Facing, Grid, Pos};
use crate::protocol::{Body, Mode, Post, Recruit, Side};
use crate::rules::{AbilityId, KindId, Name, Random, Rules, Trait, capitalised};
use crate::world::World;

/// A guard with no route of his own walks at most this far from his post.
const LONGEST_PATROL_STEPS: i32 = 9;
/// If the room is too small for a patrol of this length, the guard stands still.
const SHORTEST_PATROL_STEPS: i32 = 3;

/// Builds the next unit to spawn in `world`, using defaults for whatever `placement` does not specify.
pub(crate) fn recruit(world: &World, rules: &Rules, seed: u64, placement: &Placement) -> Recruit {
    let kind = KindId::new(&placement.kind);
    let mut body = Body::new(world.next_id(), placement.side, kind, placement.at, rules);
    if let Some(item) = next_rotating_item(world, rules, &body) {
        body.pouch.add_one(item);
    }
    let mut route = match &placement.patrol {
        Some(patrol) => patrol.clone(),
        None if placement.squad.is_none() && patrols(world, rules, &body) => {
            usual_patrol(&world.grid, body.at)
        }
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
        name: name(world, rules, seed, &body),
        personality,
        post: Post {
            route,
            facing: body.facing,
            sentry: placement.sentry,
            partner: None,
            waits: placement.waits.clone(),
            squad: placement.squad,
        },
    }
}

/// Units of the same kind and side receive that kind's `one_of` items in rotation.
fn next_rotating_item(world: &World, rules: &Rules, body: &Body) -> Option<AbilityId> {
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

/// Returns the default patrol route: to the far end of the room and back.
fn usual_patrol(grid: &Grid, at: Pos) -> Vec<Pos> {
    let room = grid.flood(at, LONGEST_PATROL_STEPS, |next| !grid.tile(next).is_door());
    match room.last() {
        Some(&(far, steps)) if steps >= SHORTEST_PATROL_STEPS => vec![far, at],
        _ => vec![at],
    }
}

/// Returns the default facing: toward the map's middle in a skirmish, or the first waypoint in a mission. A unit that
/// is already there faces the most open direction.
fn usual_facing(world: &World, at: Pos, first_stop: Pos) -> Facing {
    let toward = match world.mode {
        Mode::Skirmish => Pos::new(world.grid.width() / 2, at.y),
        Mode::Mission => first_stop,
    };
    Facing::toward(at, toward).unwrap_or_else(|| open_facing(&world.grid, at))
}

/// Picks a random personality for a unit that can fight and has a radio. Other units get an empty name.
fn deal_personality(rules: &Rules, seed: u64, body: &Body) -> Name {
    let kind = rules.kind(body.kind);
    if !kind.is(Trait::Radio) || !kind.can_fight() {
        return Name::default();
    }
    let choices: Vec<Name> = rules.personalities.keys().cloned().collect();
    let mut random = Random::stream(seed, "personality", body.id.0.into());
    random.pick(&choices).cloned().unwrap_or_default()
}

/// Gives a surname to a unit that fights. Any other is named after its kind, as "Camera 4".
fn name(world: &World, rules: &Rules, seed: u64, body: &Body) -> Name {
    let kind = rules.kind(body.kind);
    if kind.can_fight() && !kind.is(Trait::Infiltrator) {
        return super::surnames::surname(world, body.id, seed).into();
    }
    format!("{} {}", capitalised(body.kind.as_str()), body.id.0).into()
}
