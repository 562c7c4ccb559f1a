//! The candidate tiles that the cursor cycles through.

use super::aiming::Purpose;
use super::mission::Mission;
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Body, Fitting, Side};
use crate::rules::{Ability, Effect, Targeting};

/// The radius within which lamps are offered as targets.
const LAMP_RANGE: i32 = 9;
/// The limits on how far from a guard a lure is suggested. Within them, the distance depends on the lure's loudness.
const NEAREST_LURE: i32 = 2;
const FARTHEST_LURE: i32 = 5;

/// Returns the candidate tiles for a purpose, best first.
pub(super) fn candidates(mission: &Mission, purpose: &Purpose) -> Vec<Pos> {
    match purpose {
        Purpose::Examine => [places_of(&nearest_first(mission)), sights(mission)].concat(),
        Purpose::Travel | Purpose::Send(_) => sights(mission),
        Purpose::Work(_) => work(mission),
        Purpose::Stalk(_) | Purpose::HaveUsed(..) => places_of(&nearest_first(mission)),
        Purpose::Fire => shots(mission),
        Purpose::Suppress => lanes(mission),
        Purpose::Rush => {
            let mut places = places_of(&nearest_first(mission));
            places.retain(|&at| purpose.action_at(at, mission).is_ok());
            places
        }
        Purpose::Use(ability) => throws(mission, mission.game().rules().ability(*ability)),
    }
}

fn places_of(bodies: &[Body]) -> Vec<Pos> {
    bodies.iter().map(|body| body.at).collect()
}

/// Returns the visible units of other sides, nearest first.
fn nearest_first(mission: &Mission) -> Vec<Body> {
    let here = mission.me().at;
    let mut strangers: Vec<Body> = mission.fog().strangers().copied().collect();
    strangers.sort_by_cached_key(|it| here.distance_squared(it.at));
    strangers
}

/// The goal, the locks and consoles, the finds that have been seen, and the exits.
fn sights(mission: &Mission) -> Vec<Pos> {
    let mut places = Vec::new();
    if let Some(goal) = mission.goal() {
        places.push(goal);
    }
    let fittings = mission.game().world().site.fittings.iter();
    places.extend(
        fittings
            .filter(|(_, fitting)| *fitting != Fitting::Beam)
            .map(|&(at, _)| at),
    );
    places.extend(mission.journal.finds.iter().map(|&(at, _)| at));
    places.extend(&mission.game().world().mission.exits);
    places
}

/// Returns the tiles that a follower could be ordered to work on. The switch that opens the next lock comes first.
fn work(mission: &Mission) -> Vec<Pos> {
    let world = mission.game().world();
    let next_lock = mission.next_obstacle().map(|ways| ways.obstacle.at);
    let mut fittings = world.site.fittings.clone();
    fittings.sort_by_key(|&(at, fitting)| {
        (
            !matches!(fitting, Fitting::Switch { opens } if Some(opens) == next_lock),
            Some(at) != next_lock,
            at.steps_to(mission.me().at),
        )
    });
    let mut places: Vec<Pos> = fittings
        .into_iter()
        .map(|(at, _)| at)
        .chain(world.bodies().map(|it| it.at))
        .collect();
    places.retain(|&at| super::orders::task_at(at, mission).is_some());
    places
}

/// Returns the targets for a shot: guards first, then lamps.
fn shots(mission: &Mission) -> Vec<Pos> {
    let mut enemies = nearest_first(mission);
    enemies.sort_by_cached_key(|enemy| ShotRank::of(enemy, mission));
    let mut places = places_of(&enemies);
    let chart = mission.fog().chart;
    for at in mission.me().at.square(LAMP_RANGE) {
        if chart.tile(at) == Tile::Lamp && Purpose::Fire.action_at(at, mission).is_ok() {
            places.push(at);
        }
    }
    places
}

/// For each enemy in view, the nearest tile to him that can be suppressed.
fn lanes(mission: &Mission) -> Vec<Pos> {
    let nearest_to = |enemy: &Body| {
        let tiles = enemy.at.square(1);
        tiles
            .filter(|&at| mission.check(Action::Suppress(at)).is_ok())
            .min_by_key(|at| at.steps_to(enemy.at))
    };
    nearest_first(mission)
        .iter()
        .filter_map(nearest_to)
        .collect()
}

/// The sort key for shooting targets, best first. Fields are compared in declaration order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ShotRank {
    cannot_be_hit: bool,
    is_a_new_target: bool,
    harmless: bool,
    idle: bool,
    half_shots_to_kill: i32,
}

impl ShotRank {
    fn of(enemy: &Body, mission: &Mission) -> Self {
        let rules = mission.game().rules();
        let damage = mission
            .game()
            .world()
            .shot_damage(rules, &mission.me(), enemy);
        Self {
            cannot_be_hit: Purpose::Fire.action_at(enemy.at, mission).is_err(),
            is_a_new_target: mission.last_target != Some(enemy.id),
            harmless: !rules.kind(enemy.kind).can_fight(),
            idle: enemy.chore.is_none() && enemy.aim.is_none(),
            half_shots_to_kill: enemy.health * 2 / damage.max(1),
        }
    }
}

fn throws(mission: &Mission, ability: &Ability) -> Vec<Pos> {
    let enemies = places_of(&nearest_first(mission));
    let mut places = match ability.target {
        Targeting::Door | Targeting::Wall => mission.me().at.neighbours().to_vec(),
        Targeting::Ally => mission
            .game()
            .world()
            .standing(Side::Blue)
            .map(|ally| ally.at)
            .collect(),
        Targeting::Enemy => enemies,
        Targeting::Fixture => enemies
            .into_iter()
            .chain(mission.me().at.square(LAMP_RANGE))
            .collect(),
        _ if ability.has(Effect::Leap) => {
            let me = mission.me();
            let mut landings: Vec<Pos> = me.at.square(mission.reach(ability)).collect();
            landings.retain(|&at| !mission.game().world().site.has_a_beam_at(at));
            let goal = mission.goal().unwrap_or(me.at);
            mission.case(|casing, _| {
                let way = casing.route(me.at, goal, |_| 0).unwrap_or_default();
                // Sort the landing tiles that are farthest along the route to the goal first.
                landings.sort_by_key(|at| std::cmp::Reverse(way.iter().position(|it| it == at)));
            });
            landings
        }
        _ if ability.harmful => enemies,
        _ => enemies
            .iter()
            .filter_map(|&guard| lure(mission, ability, guard))
            .collect(),
    };
    places.retain(|&at| can_throw(mission, ability, at));
    places
}

fn can_throw(mission: &Mission, ability: &Ability, at: Pos) -> bool {
    Purpose::Use(ability.name).action_at(at, mission).is_ok()
}

/// Picks a tile for a lure that the guard would hear, as far as possible from both him and the thrower.
fn lure(mission: &Mission, ability: &Ability, guard: Pos) -> Option<Pos> {
    let fog = mission.fog();
    let thrower = mission.me().at;
    let earshot = if ability.has(Effect::FakeCall) {
        FARTHEST_LURE
    } else {
        ability.noise.clamp(NEAREST_LURE, FARTHEST_LURE)
    };
    let heard = fog
        .chart
        .flood(guard, earshot, |at| !fog.chart.tile(at).is_door());
    heard
        .into_iter()
        .map(|(at, _)| at)
        .filter(|&at| can_throw(mission, ability, at))
        .max_by_key(|at| 2 * at.distance(guard) + 3 * at.distance(thrower))
}
