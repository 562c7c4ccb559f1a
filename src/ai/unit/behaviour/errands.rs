//! Short tasks: first aid, resupply, takedowns and radio calls.

use crate::ai::goal::Gait;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::Navigator;
use crate::ai::unit::reasoning::{FirstAid, UnitContext};
use crate::grid::Pos;
use crate::protocol::{Action, Chore, Sighting, Target};
use crate::rules::Delivery;
use crate::rules::{AbilityId, Trait};

/// Goes to a sleeping ally and wakes him, unless another ally is nearer.
pub(super) fn wake(navigator: &mut Navigator, cx: &mut Context, sleeper: &Sighting) -> Progress {
    let own_steps = cx.context.at().steps_to(sleeper.at);
    let mut others = cx.context.allies();
    if others.any(|ally| ally.active() && ally.at.steps_to(sleeper.at) < own_steps) {
        return Progress::Failed;
    }
    let progress = navigator.travel(cx, sleeper.at, 1, Gait::Walk);
    progress.then(|| Progress::act_if(own_steps <= 1, Action::Wake(sleeper.id)))
}

/// Gets within an ability's reach of an ally and uses it on him, unless it would do him no good.
pub(super) fn give_first_aid(
    navigator: &mut Navigator,
    cx: &mut Context,
    patient: &Sighting,
    name: AbilityId,
) -> Progress {
    let UnitContext { side, team, .. } = cx.context;
    let ability = side.rules.ability(name);
    if patient.profile(side.rules).check_benefit(ability).is_err()
        || team.is_being_tended(patient.id)
    {
        return Progress::Failed;
    }
    // Blasts pass over units that are lying down, so do not revive an ally on a dangerous tile.
    if !patient.condition.is_upright() && cx.context.danger(patient.at) > 0 {
        return Progress::Failed;
    }
    if patient.dies_at.is_some() && !cx.context.me.body.doing(Chore::Revive) {
        let Some(beside) = FirstAid(cx.context).place_to_kneel(patient.at) else {
            return Progress::Failed;
        };
        let progress = navigator.travel(cx, beside, 0, Gait::Skirt);
        if progress != Progress::Done {
            return progress;
        }
    }
    let me = cx.context.profile();
    let can_revive = patient.dies_at.is_some()
        && ability.delivery == Delivery::Touch
        && me.can_revive_at(patient.at, side.chart);
    if can_revive || me.check_reach(ability, patient.at, side.chart).is_ok() {
        return Progress::act(Action::Use(name, Target::Unit(patient.id)));
    }
    navigator
        .travel(cx, patient.at, 1, Gait::Walk)
        .then(|| Progress::Failed)
}

/// Refills a rifle at a locker.
pub(super) fn resupply(
    navigator: &mut Navigator,
    cx: &mut Context,
    locker: Pos,
    stand: Pos,
) -> Progress {
    let me = cx.context.me;
    let Some(gun) = cx.context.kind().gun else {
        return Progress::Failed;
    };
    if gun.instant || me.body.rounds + me.body.spare >= gun.magazine + gun.spare {
        return Progress::Failed;
    }
    let refill = Progress::act(Action::Operate(locker));
    if me.body.at.steps_to(locker) == 1 {
        return refill;
    }
    let gait = if me.is_hostile() && me.body.rounds == 0 {
        Gait::Run
    } else {
        Gait::Walk
    };
    navigator.travel(cx, stand, 0, gait).then(|| refill)
}

pub(super) fn reload(context: UnitContext) -> Progress {
    Progress::act_if(
        context.me.body.can_reload(context.side.rules),
        Action::Reload,
    )
}

pub(super) fn take_down(context: UnitContext, guard: &Sighting) -> Progress {
    let contact = context.me.memory.contacts.get(guard.id);
    let in_sight = contact.is_some_and(|it| it.age(context.side.now) == 0);
    let beside = context.at().steps_to(guard.at) == 1;
    Progress::act_if(in_sight && beside, Action::Takedown(guard.id))
}

pub(super) fn report(context: UnitContext) -> Progress {
    let radio = &context.me.radio;
    let Some(news) = radio.news else {
        return Progress::Failed;
    };
    Progress::act_if(
        context.kind().is(Trait::Radio) && !radio.jammed,
        Action::Radio(news),
    )
}

/// Stands and faces `at`. With no tile given, faces the tracked enemy, or else the last thing that the unit noticed.
pub(super) fn watch(context: UnitContext, at: Option<Pos>) -> Progress {
    let enemy = context.target().map(|it| it.seen.at);
    match at.or(enemy).or(context.me.awareness.focus) {
        Some(at) => Progress::look(context.at(), at),
        None => Progress::STAND,
    }
}

/// Goes to a fallen colleague and takes hold of him, unless somebody is dragging him already.
pub(super) fn take_hold(
    navigator: &mut Navigator,
    cx: &mut Context,
    fallen: &Sighting,
) -> Progress {
    let context = cx.context;
    if context.me.body.dragging.is_some() {
        return Progress::Done;
    }
    if context
        .allies()
        .any(|ally| ally.dragging == Some(fallen.id))
    {
        return Progress::Failed;
    }
    navigator
        .travel(cx, fallen.at, 1, Gait::Walk)
        .then(|| Progress::act(Action::Drag(Some(fallen.id))))
}
