//! The `it.*` facts.

use crate::ai::knowledge::entry::room_around;
use crate::ai::knowledge::{Contact, FAR, THREAT_TICKS};
use crate::ai::script::TargetFact;
use crate::ai::unit::reasoning::{Evasion, FirstAid, Targeting, UnitContext, crossfire};
use crate::grid::Pos;
use crate::mechanics::Exposure;
use crate::protocol::{Aim, Alert, Chore, Condition};
use crate::rules::{Ability, Effect};

pub(super) fn read(fact: TargetFact, it: Option<&Contact>, context: UnitContext) -> i32 {
    match (it, fact) {
        (Some(it), _) => about(it, fact, context),
        (None, TargetFact::Distance | TargetFact::Walk | TargetFact::Age) => FAR,
        (None, _) => 0,
    }
}

fn about(it: &Contact, fact: TargetFact, context: UnitContext) -> i32 {
    let UnitContext { me, side, team } = context;
    let body = &me.body;
    let seen = &it.seen;
    let bag = || side.rules.abilities.get(seen.bag?);
    match fact {
        TargetFact::Distance => body.at.distance(seen.at),
        TargetFact::Walk => context.walk_to(seen.at),
        TargetFact::Health => seen.health,
        TargetFact::Wounds => context.kind_of(it).health - seen.health,
        TargetFact::Armed => context.seems_armed(it).into(),
        TargetFact::QuickDraw => context
            .kind_of(it)
            .firepower()
            .is_some_and(|firepower| !firepower.aimed)
            .into(),

        TargetFact::Age => it.age(side.now) as i32,
        TargetFact::Confidence => it.confidence(side.now, side.rules.numbers.alert.memory_ticks),
        TargetFact::Still => it.tick.saturating_sub(it.moved_at) as i32,

        TargetFact::InLine => it.in_line(body.at, context.kind(), side.now).into(),
        TargetFact::Damage => Targeting(context).damage_to(it),
        TargetFact::InCover => side.chart.shelters(seen.at, body.at).into(),
        TargetFact::CanDuck => (Evasion(context).steps_to_safety(it) == 1).into(),
        TargetFact::StepsToSafety => Evasion(context).steps_to_safety(it),
        TargetFact::SureDamage => crossfire::sure_damage(context, it),
        TargetFact::OpenToTakedown => Targeting(context).open_to_takedown(it).into(),

        TargetFact::Incoming => team.incoming(seen.id, body.id),
        TargetFact::CoveredBy => crossfire::covering(context, it).count() as i32,
        TargetFact::Witnesses => witnesses(it, context),
        TargetFact::Throng => context.allies_closer_to(seen.at),

        TargetFact::Aiming => seen.aim.is_some().into(),
        TargetFact::AimsAtMe => seen.aims_at(body.id).into(),
        TargetFact::InMySights => body.aims_at(seen.id).into(),
        TargetFact::Locked => me.tracker.is_locked_on(seen.id).into(),
        TargetFact::Marked => is_marked(it, context).into(),
        TargetFact::IsMe => (seen.id == body.id).into(),

        TargetFact::Hostile => (seen.alert == Alert::Hostile).into(),
        TargetFact::Alerted => (!seen.alert.is_at_ease()).into(),
        TargetFact::SeesUs => sees_us(it, context).into(),
        TargetFact::Reloading => (seen.chore == Some(Chore::Reload)).into(),
        TargetFact::Calling => (seen.chore == Some(Chore::Radio)).into(),
        TargetFact::Pinned => seen.pinned.into(),
        TargetFact::Flanked => {
            (context.profile_of(it).exposure_to(body.at, side.chart) == Exposure::Flanked).into()
        }
        TargetFact::Suppressing => seen.lane().is_some().into(),
        TargetFact::WindingUp => matches!(seen.aim, Some(Aim::Throw(..))).into(),
        TargetFact::Rushing => matches!(seen.aim, Some(Aim::Rush(_))).into(),
        TargetFact::Reviving => (seen.chore == Some(Chore::Revive)).into(),
        TargetFact::Range => context.kind_of(it).range(),
        TargetFact::Kills => context.casualties_in_line_of(it),
        TargetFact::Exposed => {
            let beside = FirstAid(context).place_to_kneel(seen.at);
            context.exposure(beside.unwrap_or(seen.at)) as i32
        }
        TargetFact::TicksLeft => seen
            .dies_at
            .map_or(FAR, |tick| tick.saturating_sub(side.now) as i32),
        TargetFact::HasMedkits => bag().is_some_and(|it| it.has(Effect::Heal)).into(),
        TargetFact::HasGrenades => bag().is_some_and(Ability::is_grenade).into(),
        TargetFact::FacesMe => context.profile_of(it).faces(body.at).into(),
        TargetFact::InMyRoom => {
            let room = room_around(side.chart, &side.briefing.site, body.at);
            room.is_some_and(|floor| floor.contains(&seen.at)).into()
        }
        TargetFact::Winded => seen.winded.into(),
        TargetFact::Stunned => matches!(seen.condition, Condition::Stunned(_)).into(),
        TargetFact::Down => (seen.condition == Condition::Wounded).into(),
        TargetFact::Asleep => matches!(seen.condition, Condition::Asleep(_)).into(),
    }
}

/// Whether `it` is the target of a takedown order or, for the leader, the mission's target.
fn is_marked(it: &Contact, context: UnitContext) -> bool {
    let UnitContext { me, side, .. } = context;
    let ordered = me.order.target() == Some(it.seen.id);
    ordered
        || side.is_leader(me.body.id)
            && side.chart.connected(me.body.at, it.seen.at)
            && side.goals.quarry == Some(it.seen.id)
}

/// Counts the allies of `it` who are close enough to see him go down or to find him soon afterwards.
fn witnesses(it: &Contact, context: UnitContext) -> i32 {
    const NEAR_STEPS: i32 = 9;
    let others = context
        .contacts()
        .filter(|other| other.seen.id != it.seen.id && other.age(context.side.now) <= THREAT_TICKS);
    let near =
        others.filter(|other| context.side.chart.estimate(other.seen.at, it.seen.at) <= NEAR_STEPS);
    near.filter(|other| !context.profile_of(other).is_blind())
        .count() as i32
}

fn sees_us(it: &Contact, context: UnitContext) -> bool {
    let seen = &it.seen;
    let guard = context.profile_of(it);
    let sees = |at: Pos| guard.can_see(context.side.chart, seen.at, seen.facing, at);
    let sees = |at: Pos| {
        sees(at)
            && (guard.kind.is_watchful() || at != context.at() || !context.is_taken_for_staff(at))
    };
    it.current(context.side.now)
        && !context.profile_of(it).is_blind()
        && (sees(context.at()) || context.allies().any(|ally| sees(ally.at)))
}
