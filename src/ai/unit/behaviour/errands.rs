//! The short jobs of a fight: first aid, ammunition, a takedown, a radio call.

use crate::ai::goal::Gait;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::Navigator;
use crate::ai::unit::reasoning::{FirstAid, Outlook};
use crate::grid::Pos;
use crate::protocol::{Action, Chore, Sighting, Target};
use crate::rules::{AbilityId, Trait};

/// Goes to a sleeping ally and brings him round, unless someone else is nearer.
pub(super) fn wake(navigator: &mut Navigator, cx: &mut Context, sleeper: &Sighting) -> Progress {
    let own_steps = cx.outlook.at().steps_to(sleeper.at);
    let mut others = cx.outlook.allies();
    if others.any(|ally| ally.active() && ally.at.steps_to(sleeper.at) < own_steps) {
        return Progress::Failed;
    }
    let progress = navigator.travel(cx, sleeper.at, 1, Gait::Walk);
    progress.then(|| Progress::act_if(own_steps <= 1, Action::Wake(sleeper.id)))
}

/// Gets within an ability's reach of an ally and uses it on him, unless it would do him no good.
pub(super) fn tend(
    navigator: &mut Navigator,
    cx: &mut Context,
    patient: &Sighting,
    name: AbilityId,
) -> Progress {
    let Outlook { side, team, .. } = cx.outlook;
    let ability = side.rules.ability(name);
    if patient.profile(side.rules).check_benefit(ability).is_err()
        || team.is_being_tended(patient.id)
    {
        return Progress::Failed;
    }
    // A blast passes over the fallen, so he is safer where he lies.
    if !patient.condition.is_upright() && cx.outlook.danger(patient.at) > 0 {
        return Progress::Failed;
    }
    if patient.dies_at.is_some() && !cx.outlook.me.body.doing(Chore::Revive) {
        let Some(beside) = FirstAid(cx.outlook).place_to_kneel(patient.at) else {
            return Progress::Failed;
        };
        let progress = navigator.travel(cx, beside, 0, Gait::Skirt);
        if progress != Progress::Done {
            return progress;
        }
    }
    if cx
        .outlook
        .profile()
        .check_reach(ability, patient.at, side.chart)
        .is_ok()
    {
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
    let me = cx.outlook.me;
    let Some(gun) = cx.outlook.kind().gun else {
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

pub(super) fn reload(outlook: Outlook) -> Progress {
    Progress::act_if(
        outlook.me.body.can_reload(outlook.side.rules),
        Action::Reload,
    )
}

pub(super) fn take_down(outlook: Outlook, guard: &Sighting) -> Progress {
    let contact = outlook.me.memory.contact(guard.id);
    let in_sight = contact.is_some_and(|it| it.age(outlook.side.now) == 0);
    let beside = outlook.at().steps_to(guard.at) == 1;
    Progress::act_if(in_sight && beside, Action::Takedown(guard.id))
}

pub(super) fn report(outlook: Outlook) -> Progress {
    let awareness = &outlook.me.awareness;
    let Some(news) = awareness.news else {
        return Progress::Failed;
    };
    Progress::act_if(
        outlook.kind().is(Trait::Radio) && !awareness.jammed,
        Action::Radio(news),
    )
}

/// Stands, facing a tile; or with none, the locked enemy or else what it last noticed.
pub(super) fn watch(outlook: Outlook, at: Option<Pos>) -> Progress {
    let enemy = outlook.target().map(|it| it.seen.at);
    match at.or(enemy).or(outlook.me.awareness.focus) {
        Some(at) => Progress::look(outlook.at(), at),
        None => Progress::STAND,
    }
}
