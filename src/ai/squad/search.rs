//! Directs units that have no known enemy to search for one: in pairs over the belief map, or together across a
//! battlefield.

use crate::ai::knowledge::belief::Belief;
use crate::ai::knowledge::{Duty, SideKnowledge};
use crate::ai::rulebook::Rulebook;
use crate::ai::script::System;
use crate::ai::squad::formation::march_abreast;
use crate::ai::unit::Mind;
use crate::grid::{Buckets, Grid, Pos};
use crate::protocol::Body;
use crate::rules::{Random, Rules, Trait};
use std::collections::BTreeMap;

/// A searcher gets a new destination once in this many ticks, or sooner if he arrives.
const REDIRECT_TICKS: u32 = 6;
/// A contact older than this counts as lost, and the search follows its trail instead.
const LOST_TICKS: u32 = 2;
/// Up to this many units search as one party, in line abreast. In a larger side, each keeps its starting place in the
/// line.
const PARTY: usize = 12;
/// The maximum range at which a searcher clears tiles from the belief map.
const CLEARING_RANGE: i32 = 9;

/// Assigns a search destination to each roused unit that is in contact with its side.
pub(super) fn direct(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    random: &mut Random,
    book: &Rulebook,
) {
    let doctrine = knowledge.doctrine(book);
    let duty = knowledge.duty();
    if duty == Duty::Intruder || !doctrine.uses(System::Reports) {
        return;
    }
    let mut party = Vec::new();
    for mind in minds {
        mind.me.assignment.lane = None;
        let walks = !book.rules.kind(mind.me.body.kind).is(Trait::Fixture);
        if mind.me.in_touch() && mind.me.body.alert.is_roused() && walks {
            party.push(mind);
        }
    }
    let in_contact = knowledge
        .board
        .recent(knowledge.now, LOST_TICKS)
        .next()
        .is_some();
    if party.is_empty() || in_contact {
        knowledge.board.notes.belief = Belief::default();
        knowledge.board.notes.hunt = None;
        return move_toward_gunfire(knowledge, &mut party);
    }
    if doctrine.uses(System::Belief) {
        update_belief(knowledge, &party, &book.rules);
    }
    if knowledge.board.notes.belief.tile_count() > 0 {
        sweep_rooms(knowledge, &mut party);
    } else if duty == Duty::Soldier {
        hunt(knowledge, &mut party, random);
    }
    if duty == Duty::Soldier
        && party.len() <= PARTY
        && let Some(tactic) = knowledge.plan.tactic(&book.playbook)
    {
        march_abreast(&knowledge.chart, tactic.spacing, &mut party);
    }
}

/// Sends units that are too far away to have received any contact toward the nearest reported enemy.
fn move_toward_gunfire(knowledge: &SideKnowledge, party: &mut [&mut Mind]) {
    for me in party.iter_mut().map(|mind| &mut mind.me) {
        let due = (knowledge.now + me.tie_breaker).is_multiple_of(2 * REDIRECT_TICKS);
        if !me.memory.contacts.is_empty() {
            me.assignment.sweep = None;
        } else if due || me.assignment.sweep.is_none() {
            let places = knowledge
                .board
                .recent(knowledge.now, LOST_TICKS)
                .map(|contact| contact.seen.at);
            me.assignment.sweep = places.min_by_key(|at| at.distance_squared(me.body.at));
        }
    }
}

/// Restarts the belief map from any newer lead, spreads it one step, and clears the tiles that the party can see.
fn update_belief(knowledge: &mut SideKnowledge, party: &[&mut Mind], rules: &Rules) {
    let lead = newest_lead(knowledge, party);
    let chart = &knowledge.chart;
    let belief = &mut knowledge.board.notes.belief;
    if let Some((tick, at)) = lead
        && belief
            .origin
            .is_none_or(|(origin, since)| tick > since && at != origin)
    {
        *belief = Belief::starting_at(at, tick);
    }
    let eyes: Buckets<&Body> = party
        .iter()
        .map(|mind| (mind.me.body.at, &mind.me.body))
        .collect();
    belief.advance(chart, |at| {
        let mut watched = false;
        eyes.visit(at, CLEARING_RANGE, |eye, body| {
            watched = watched
                || eye.steps_to(at) <= 1
                || body
                    .profile(rules, &[])
                    .can_see(chart, eye, body.facing, at);
        });
        watched
    });
}

/// Returns the tick and position of the latest sighting of an enemy. In a mission, whatever last alerted a searcher
/// also counts.
fn newest_lead(knowledge: &SideKnowledge, party: &[&mut Mind]) -> Option<(u32, Pos)> {
    let mut newest = knowledge
        .board
        .contacts
        .values()
        .map(|it| (it.tick, it.seen.at))
        .max();
    if knowledge.briefing.front.is_none() {
        for mind in party {
            let awareness = &mind.me.awareness;
            newest = newest.max(awareness.focus.map(|at| (awareness.since, at)));
        }
    }
    newest
}

/// The part of the belief map that lies in one room.
#[derive(Default)]
struct Room {
    weight: i32,
    tiles: Vec<Pos>,
}

impl Room {
    /// The room's likelihood, discounted by its distance from `from`.
    fn worth(&self, chart: &Grid, from: Pos) -> i32 {
        const MAX_WEIGHT: i32 = 600;
        const STEPS_TO_SEARCH: i32 = 6;
        100 * self.weight.min(MAX_WEIGHT) / (STEPS_TO_SEARCH + chart.estimate(from, self.tiles[0]))
    }
}

fn likely_rooms(knowledge: &SideKnowledge) -> BTreeMap<usize, Room> {
    let mut rooms: BTreeMap<usize, Room> = BTreeMap::new();
    for (at, weight) in knowledge.board.notes.belief.likelihood.iter() {
        if let Some(id) = knowledge.chart.regions().at(at) {
            let room = rooms.entry(id).or_default();
            room.weight += weight;
            room.tiles.push(at);
        }
    }
    rooms
}

/// Sends each pair to the room with the best likelihood for its distance. No two pairs get the same room.
fn sweep_rooms(knowledge: &SideKnowledge, party: &mut [&mut Mind]) {
    let chart = &knowledge.chart;
    let mut rooms = likely_rooms(knowledge);
    // Soldiers who split up are beaten piecemeal, so they search as one party.
    let size = if knowledge.duty() == Duty::Soldier {
        PARTY
    } else {
        2
    };
    let mut waiting: Vec<usize> = (0..party.len()).collect();
    while let Some(lead) = waiting.pop() {
        let here = party[lead].me.body.at;
        // Two units that are searching one room stay paired, or neighbours would swap rooms at every step.
        let room_of = |index: usize| chart.regions().at(party[index].me.assignment.sweep?);
        waiting.sort_by_cached_key(|&index| {
            let is_his_partner = room_of(lead).is_some() && room_of(index) == room_of(lead);
            (is_his_partner, -party[index].me.body.at.steps_to(here))
        });
        let wings = waiting.split_off(waiting.len().saturating_sub(size - 1));
        waiting.sort_unstable();

        let old = party[lead].me.assignment.sweep;
        let kept = old
            .and_then(|at| chart.regions().at(at))
            .filter(|id| rooms.contains_key(id));
        let best = || {
            rooms
                .iter()
                .max_by_key(|(_, room)| room.worth(chart, here))
                .map(|(&id, _)| id)
        };
        let Some(Room { tiles, .. }) = kept.or_else(best).and_then(|id| rooms.remove(&id)) else {
            continue;
        };
        let to = match old {
            Some(at) if tiles.contains(&at) && !knowledge.now.is_multiple_of(REDIRECT_TICKS) => {
                Some(at)
            }
            _ => tiles
                .iter()
                .copied()
                .min_by_key(|&at| chart.estimate(here, at)),
        };
        party[lead].me.assignment.sweep = to;
        // The partner takes the far end of the same room, so that the two vision cones cover different tiles.
        let far_end = to.and_then(|to| tiles.iter().copied().max_by_key(|at| at.steps_to(to)));
        for wing in wings {
            let sweep = &mut party[wing].me.assignment.sweep;
            *sweep = sweep.filter(|at| tiles.contains(at)).or(far_end);
        }
    }
}

/// Searches with no trail to follow: first the enemy's end of the map, then the room that has gone longest unvisited.
fn hunt(knowledge: &mut SideKnowledge, party: &mut [&mut Mind], random: &mut Random) {
    let notes = &mut knowledge.board.notes;
    // Until a unit reaches the far end, each member of a large side keeps its own place in the line.
    let marching = knowledge.board.contacts.is_empty()
        && notes.searched.is_empty()
        && !party
            .iter()
            .any(|mind| mind.behaviour.roam.crossed_the_field);
    if party.len() > PARTY && marching {
        return;
    }
    let here = party[0].me.body.at;
    if let Some(goal) = notes.hunt {
        let reached = party.iter().any(|mind| mind.me.body.at.steps_to(goal) <= 2);
        if reached || !knowledge.chart.connected(here, goal) {
            notes.hunt = None;
            notes.searched.retain(|&(at, _)| at != goal);
            notes.searched.push((goal, knowledge.now));
        }
    }
    if notes.hunt.is_none() {
        let goal = enemy_end(knowledge, here).or_else(|| stalest_room(knowledge, here, random));
        knowledge.board.notes.hunt = goal;
    }
    for mind in party {
        mind.me.assignment.sweep = knowledge.board.notes.hunt;
    }
}

/// Returns the enemy's starting area, if the side has neither searched anywhere nor fought yet.
fn enemy_end(knowledge: &SideKnowledge, here: Pos) -> Option<Pos> {
    if !knowledge.board.notes.searched.is_empty() || knowledge.board.blood_at != 0 {
        return None;
    }
    knowledge
        .chart
        .reachable_near(knowledge.briefing.front?, here)
}

fn stalest_room(knowledge: &SideKnowledge, here: Pos, random: &mut Random) -> Option<Pos> {
    const STALEST: u32 = 200;
    const SEEN_FROM: i32 = 5;
    const CHANCE: i32 = 12;
    let chart = &knowledge.chart;
    let mut best = None;
    for room in &chart.regions().all {
        if room.size <= 3 || !chart.connected(here, room.centre) {
            continue;
        }
        let looks = knowledge
            .board
            .notes
            .searched
            .iter()
            .filter(|(at, _)| at.within(room.centre, SEEN_FROM));
        let last_look = looks.map(|&(_, tick)| tick).max();
        let staleness = last_look.map_or(STALEST, |tick| {
            knowledge.now.saturating_sub(tick).min(STALEST)
        });
        let worth =
            staleness as i32 - chart.estimate(here, room.centre) + random.between(0, CHANCE);
        best = best.max(Some((worth, room.centre)));
    }
    best.map(|(_, centre)| centre)
}
