//! Escort formations: gives each holder of an escort role a slot around a leader, and updates its tile on every tick.

use crate::ai::knowledge::{Contact, SideView, TeamIntents};
use crate::ai::script::{Escort, Role};
use crate::ai::unit::Mind;
use crate::ai::unit::me::Slot;
use crate::grid::{Facing, Grid, Pos, PosSet};
use crate::protocol::{Body, Sighting};

/// The leader's heading is measured over this many steps, so that a glance aside or a zigzag does not rotate the slots.
const HEADING_STEPS: i32 = 2;

pub(super) fn assign(minds: &mut [Mind], side: &SideView, team: &TeamIntents) {
    if side.roles().all(|role| role.formation.is_none()) {
        return;
    }
    // Existing holders keep their slots before any newcomer chooses one.
    for index in 0..minds.len() {
        minds[index].me.assignment.slot = kept(&minds[index], minds, side, team);
    }
    let mut taken = PosSet::default();
    for index in 0..minds.len() {
        let mind = &minds[index];
        let slot = mind
            .me
            .assignment
            .slot
            .or_else(|| vacancy(mind, minds, side, team));
        let placed = slot.and_then(|slot| place(slot, mind, side, team, &taken));
        taken.extend(placed.map(|slot| slot.at));
        minds[index].me.assignment.slot = placed;
    }
}

/// Returns the unit's highest-priority role that has a formation.
fn formation_of<'a>(mind: &Mind, side: &SideView<'a>) -> Option<(&'a Role, &'a Escort)> {
    let mut held = side.roles().filter(|role| mind.me.holds(role.name));
    held.find_map(|role| Some((role, role.formation.as_ref()?)))
}

/// Whether `leader` may lead `mind`. Holders of a role never lead each other, because two would circle each other
/// forever.
fn can_lead(leader: &Mind, mind: &Mind, side: &SideView, team: &TeamIntents) -> bool {
    let Some((role, escort)) = formation_of(mind, side) else {
        return false;
    };
    let it = Contact::new(Sighting::of(&leader.me.body, 0), side.now);
    leader.me.body.standing()
        && !leader.me.holds(role.name)
        && mind
            .facts(side, team)
            .about(Some(&it))
            .holds(&escort.leader)
}

/// Returns the unit's current slot, if its role and its leader are still valid.
fn kept(mind: &Mind, minds: &[Mind], side: &SideView, team: &TeamIntents) -> Option<Slot> {
    let slot = mind.me.assignment.slot?;
    let (role, escort) = formation_of(mind, side)?;
    let leader = minds.iter().find(|it| it.me.body.id == slot.leader)?;
    let stands = role.name == slot.role && slot.index < escort.slots.len();
    (stands && can_lead(leader, mind, side, team)).then_some(slot)
}

/// The nearest free slot of any leader.
fn vacancy(mind: &Mind, minds: &[Mind], side: &SideView, team: &TeamIntents) -> Option<Slot> {
    let (role, escort) = formation_of(mind, side)?;
    let mut free = Vec::new();
    for leader in minds.iter().filter(|it| can_lead(it, mind, side, team)) {
        let leader = &leader.me.body;
        let filled: Vec<Slot> = minds
            .iter()
            .filter_map(|other| other.me.assignment.slot)
            .filter(|slot| slot.role == role.name && slot.leader == leader.id)
            .collect();
        let (heading, judged_at) = match filled.first() {
            Some(slot) => (slot.heading, slot.judged_at),
            None => (leader.facing, leader.at),
        };
        for (index, &offset) in escort.slots.iter().enumerate() {
            if filled.iter().all(|slot| slot.index != index) {
                free.push(Slot {
                    role: role.name,
                    leader: leader.id,
                    index,
                    heading,
                    judged_at,
                    at: leader.at + turned(offset, heading),
                });
            }
        }
    }
    free.into_iter()
        .min_by_key(|slot| slot.at.steps_to(mind.me.body.at))
}

/// Moves a slot along with its leader.
fn place(
    mut slot: Slot,
    mind: &Mind,
    side: &SideView,
    team: &TeamIntents,
    taken: &PosSet,
) -> Option<Slot> {
    let (_, escort) = formation_of(mind, side)?;
    let leader = team.everyone().find(|body| body.id == slot.leader)?;
    if slot.judged_at.steps_to(leader.at) >= HEADING_STEPS {
        slot.heading = Facing::toward(slot.judged_at, leader.at)?;
        slot.judged_at = leader.at;
    }
    let wanted = leader.at + turned(escort.slots[slot.index], slot.heading);
    let his_way = team.next_step(leader);
    let is_free = |at: Pos| at != leader.at && at != his_way && !taken.contains(&at);
    slot.at = nearest_to(wanted, leader, side.chart, is_free).unwrap_or(mind.me.body.at);
    Some(slot)
}

/// Rotates a slot's offset to match the leader's heading.
fn turned(offset: Pos, heading: Facing) -> Pos {
    let ahead = heading.offset();
    let right = Pos::new(-ahead.y, ahead.x);
    let sum = right * offset.x + ahead * offset.y;
    if ahead.x == 0 || ahead.y == 0 {
        return sum;
    }
    // A diagonal is longer by the square root of 2, which is about 10/7.
    let shorten = |length: i32| (7 * length + 5 * length.signum()) / 10;
    Pos::new(shorten(sum.x), shorten(sum.y))
}

/// Returns the free tile nearest to `wanted` that is on the leader's side of any wall and not in a doorway. In a
/// corridor, the formation therefore collapses into single file.
fn nearest_to(
    wanted: Pos,
    leader: &Body,
    chart: &Grid,
    is_free: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    let near_him = chart.flood(leader.at, leader.at.steps_to(wanted) + 1, |_| true);
    let tiles = near_him.into_iter().map(|(at, _)| at);
    tiles
        .filter(|&at| is_free(at) && !chart.tile(at).is_door())
        .min_by_key(|at| at.distance_squared(wanted))
}
