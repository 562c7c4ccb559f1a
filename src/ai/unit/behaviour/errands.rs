//! The short jobs of a fight: first aid, ammunition, a takedown, a radio call.

use crate::ai::goal::Gait;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::Navigator;
use crate::ai::unit::reasoning::Outlook;
use crate::grid::Pos;
use crate::protocol::{Action, Condition, Sighting};
use crate::rules::{Item, Trait};

/// Goes to an ally and heals, revives or wakes him.
pub(super) fn aid(navigator: &mut Navigator, cx: &mut Context, patient: &Sighting) -> Progress {
    let Some(action) = treatment(cx.outlook, patient) else {
        return Progress::Failed;
    };
    let beside = cx.outlook.at().steps_to(patient.at) <= 1;
    let progress = navigator.travel(cx, patient.at, 1, Gait::Walk);
    progress.then(|| Progress::act_if(beside, action))
}

/// What this unit can do for a patient that nobody else is better placed to.
fn treatment(outlook: Outlook, patient: &Sighting) -> Option<Action> {
    if let Condition::Asleep(_) = patient.condition {
        let own_steps = outlook.at().steps_to(patient.at);
        let mut others = outlook.allies();
        let someone_nearer =
            others.any(|ally| ally.active() && ally.at.steps_to(patient.at) < own_steps);
        return (!someone_nearer).then_some(Action::Wake(patient.id));
    }
    let hurt = patient.health < outlook.side.rules.kind(patient.kind).health;
    let can_help =
        outlook.me.body.pouch.has(Item::Medkit) && !outlook.team.being_healed(patient.id);
    (hurt && can_help).then_some(Action::Heal(patient.id))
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
    let body = &outlook.me.body;
    let has_room = outlook
        .kind()
        .gun
        .is_some_and(|gun| body.rounds < gun.magazine);
    Progress::act_if(has_room && body.spare > 0, Action::Reload)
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
