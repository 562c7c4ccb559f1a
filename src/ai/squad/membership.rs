//! Decides who is in which squad.
//!
//! A permanent squad's members are given by the map. A patrol joins one that passes near him. When no such squad is
//! coming, the guards who are fighting one enemy form a temporary squad of their own.

use crate::ai::knowledge::{Contact, Duty, SideView, Squad, THREAT_TICKS};
use crate::ai::script::System;
use crate::ai::unit::Mind;
use crate::protocol::{SquadState, UnitId};
use crate::rules::Trait;
use rustc_hash::FxHashSet;

const MAX_TEMPORARY_MEMBERS: usize = 6;
const MAX_MEMBERS: usize = 9;
/// Temporary squads are numbered from here, above any number that a map can give.
const FIRST_TEMPORARY_NUMBER: u32 = 10_000;
/// Enemies who are this close together count as one target.
pub(super) const TARGET_RANGE: i32 = 8;
/// A guard who is farther than this from his enemy is not in the fight.
const FARTHEST_STEPS: i32 = 24;
/// A patrol joins a squad when one of its members is this near.
const JOINING_STEPS: i32 = 6;
/// How long a squad has no plan after its officer falls.
const SCATTERED_TICKS: u32 = 15;

pub(super) fn index_of(minds: &[Mind], id: UnitId) -> Option<usize> {
    minds.binary_search_by_key(&id, |mind| mind.me.body.id).ok()
}

/// The members who are really on their feet.
pub(super) fn members<'a>(
    squad: &'a Squad,
    minds: &'a [Mind],
) -> impl Iterator<Item = &'a Mind> + Clone {
    let all = squad
        .members
        .iter()
        .filter_map(|&id| Some(&minds[index_of(minds, id)?]));
    all.filter(|mind| mind.me.body.standing())
}

fn can_serve(mind: &Mind, side: &SideView) -> bool {
    let kind = side.rules.kind(mind.me.body.kind);
    kind.can_fight() && !kind.is(Trait::Fixture)
}

/// The enemy that a unit is fighting, if he is near and was seen lately.
pub(super) fn enemy_of<'m>(mind: &'m Mind, side: &SideView) -> Option<&'m Contact> {
    let me = &mind.me;
    let it = me
        .memory
        .contacts
        .first()
        .filter(|_| me.is_hostile() && me.in_touch())?;
    let is_near = side.chart.estimate(me.body.at, it.seen.at) <= FARTHEST_STEPS;
    (is_near && it.age(side.now) <= THREAT_TICKS).then_some(it)
}

pub(super) fn update(squads: &mut Vec<Squad>, minds: &[Mind], side: &SideView) {
    if side.duty == Duty::Intruder {
        return;
    }
    for squad in squads.iter_mut() {
        drop_absentees(squad, minds, side);
    }
    let enrolled: FxHashSet<UnitId> = squads
        .iter()
        .flat_map(|squad| &squad.members)
        .copied()
        .collect();
    for mind in minds {
        let id = mind.me.body.id;
        if mind.me.body.standing()
            && !enrolled.contains(&id)
            && can_serve(mind, side)
            && let Some(index) = squad_for(mind, squads, minds, side)
        {
            squads[index].members.push(id);
            squads[index].members.sort_unstable();
        }
    }
    squads.retain(|squad| !squad.members.is_empty());
}

fn drop_absentees(squad: &mut Squad, minds: &[Mind], side: &SideView) {
    let presumed = &side.board.notes.presumed_standing;
    let mut has_lost_its_officer = false;
    squad.members.retain(|&id| {
        let Some(mind) = index_of(minds, id).map(|index| &minds[index]) else {
            return false;
        };
        let body = &mind.me.body;
        if !body.standing() {
            let is_missed = presumed.iter().all(|it| it.body.id != id);
            has_lost_its_officer |= is_missed && side.rules.kind(body.kind).is(Trait::Commands);
            !is_missed && squad.is_permanent
        } else if squad.is_permanent {
            mind.me.post.squad == Some(squad.number) || body.alert.is_roused()
        } else {
            enemy_of(mind, side).is_some() && !side.is_a_squad_coming()
        }
    });
    if has_lost_its_officer {
        squad.scattered_until = side.now + SCATTERED_TICKS;
    }
}

/// Finds or makes the squad that a unit should join, and returns its index.
fn squad_for(
    mind: &Mind,
    squads: &mut Vec<Squad>,
    minds: &[Mind],
    side: &SideView,
) -> Option<usize> {
    let me = &mind.me;
    let existing_or = |found: Option<usize>, squads: &mut Vec<Squad>, new: Squad| {
        found.or_else(|| {
            squads.push(new);
            Some(squads.len() - 1)
        })
    };
    if let Some(number) = me.post.squad {
        let own = squads.iter().position(|squad| squad.number == number);
        return existing_or(own, squads, Squad::new(number, true, me.body.at, side.now));
    }
    if !me.is_hostile() || !me.in_touch() || !side.doctrine.uses(System::Tactics) {
        return None;
    }
    if side.is_a_squad_coming() {
        return squads.iter().position(|squad| {
            squad.is_permanent
                && squad.state != SquadState::Standby
                && squad.members.len() < MAX_MEMBERS
                && members(squad, minds)
                    .any(|it| side.chart.estimate(it.me.body.at, me.body.at) <= JOINING_STEPS)
        });
    }
    let enemy = enemy_of(mind, side)?.seen.at;
    let nearby = squads.iter().position(|squad| {
        !squad.is_permanent
            && squad.members.len() < MAX_TEMPORARY_MEMBERS
            && squad.target.within(enemy, TARGET_RANGE)
    });
    let number = squads
        .iter()
        .map(|squad| squad.number + 1)
        .fold(FIRST_TEMPORARY_NUMBER, u32::max);
    existing_or(nearby, squads, Squad::new(number, false, enemy, side.now))
}
