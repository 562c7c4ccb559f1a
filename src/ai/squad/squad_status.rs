//! Counts what a squad's members are doing, for the `team.*` facts.

use crate::ai::knowledge::squad::SquadStatus;
use crate::ai::knowledge::{Contact, SideView, Squad};
use crate::ai::script::Place;
use crate::ai::squad::membership::{TARGET_RANGE, members};
use crate::ai::unit::Mind;
use crate::protocol::Aim;
use crate::rules::KindId;

/// A member this near the enemy is ready to attack.
pub(super) const READY_STEPS: i32 = 10;

pub(super) fn count(squad: &Squad, minds: &[Mind], side: &SideView) -> SquadStatus {
    let members: Vec<&Mind> = members(squad, minds).collect();
    let count =
        |test: &dyn Fn(&Mind) -> bool| members.iter().filter(|mind| test(mind)).count() as i32;
    let has_line = |mind: &Mind, shooter: &dyn Fn(&Contact) -> KindId| {
        let mut contacts = mind.me.memory.contacts.iter();
        contacts.any(|it| it.in_line(mind.me.body.at, side.rules.kind(shooter(it)), side.now))
    };
    let is_ready = |mind: &Mind| {
        let at = mind.me.body.at;
        // The estimate is slow to look up on a large map, and is never below the plain count of steps.
        at.steps_to(squad.target) <= READY_STEPS
            && side.chart.estimate(at, squad.target) <= READY_STEPS
            || at.within(squad.target, READY_STEPS) && side.chart.line_clear(at, squad.target)
    };
    let is_going_round = |mind: &Mind| match mind.behaviour.flank() {
        Some(flank) => side.chart.estimate(mind.me.body.at, flank) > 2,
        None => mind.behaviour.bound_for() == Some(Place::SideDoor),
    };
    let is_in_place = |mind: &Mind| {
        let at = mind.me.body.at;
        match (mind.me.assignment.place, &squad.entry) {
            (Some(place), Some(entry)) => {
                let doors = [entry.door]
                    .into_iter()
                    .chain(entry.side_door)
                    .map(|it| it.outside);
                doors.chain([place]).any(|it| it.steps_to(at) <= 1)
            }
            (Some(place), None) => place.steps_to(at) <= 1,
            (None, _) => is_ready(mind),
        }
    };
    let in_the_air = side
        .board
        .thrown
        .iter()
        .filter(|it| it.at.within(squad.target, TARGET_RANGE));
    SquadStatus {
        ready: count(&is_ready),
        in_place: count(&is_in_place),
        exposed: count(&|mind| has_line(mind, &|it| it.seen.kind)),
        shots: count(&|mind| has_line(mind, &|_| mind.me.body.kind)),
        going_round: count(&is_going_round),
        pinning: count(&|mind| mind.me.body.lane().is_some()),
        grenades: count(&|mind| mind.me.body.abilities(side.rules).any(|it| it.is_grenade())),
        throwing: count(&|mind| matches!(mind.me.body.aim, Some(Aim::Throw(..))))
            .max(in_the_air.count() as i32),
    }
}
