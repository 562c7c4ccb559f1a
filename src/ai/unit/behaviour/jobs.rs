//! An operative's jobs: moving into position for a task, and doing it on the go signal. The same code carries out the
//! player's orders and the jobs from the crew's planner.

use crate::ai::goal::{Gait, Job};
use crate::ai::knowledge::Contact;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::Navigator;
use crate::ai::unit::behaviour::stealth;
use crate::ai::unit::reasoning::UnitContext;
use crate::grid::Pos;
use crate::protocol::{Action, Sighting, Target, Task, UnitId};
use crate::rules::AbilityId;

/// An operative keeps stalking a guard for this many ticks after he was last seen.
const FRESH_TICKS: u32 = 6;
/// An operative who is looking for a patrolling guard spends this many ticks on each waypoint of his route.
const TICKS_A_POINT: u32 = 25;
/// The search radius for a tile from which to use an ability. If there is none, the operative heads for the target.
const VANTAGE_STEPS: i32 = 12;

pub(super) fn carry_out(navigator: &mut Navigator, cx: &mut Context, job: Job) -> Progress {
    let deed = match job.task {
        // These tasks are handled as jobs only while they wait for the go signal.
        Task::Go(_) | Task::Takedown(_) => return Progress::STAND,
        Task::Work(at) => get_to_work(navigator, cx, at),
        Task::Use(ability, at) => get_in_reach(navigator, cx, ability, at),
        Task::Lift(guard) => get_behind(navigator, cx, guard),
        Task::Pin(sleeper) => grab(navigator, cx, sleeper),
        Task::Stash(body, place) => drag_into(navigator, cx, body, place),
        Task::Second(guard) => match in_sight(cx.context, guard) {
            Some(it) => Err(creep_up(navigator, cx, it.seen.at).then(|| Progress::STAND)),
            None => Err(Progress::Failed),
        },
    };
    match deed {
        Err(on_the_way) => on_the_way,
        Ok(_) if job.waits => Progress::STAND,
        Ok(action) => {
            cx.findings.is_at_work = true;
            Progress::act(action)
        }
    }
}

/// `Ok` with the job's action once the unit is in position, or `Err` with its progress until then.
type Approach = Result<Action, Progress>;

fn gait(context: UnitContext) -> Gait {
    if context.me.is_hostile() {
        Gait::Run
    } else {
        Gait::Sneak
    }
}

/// Moves toward `to`. Callers use this only when the unit is not in position, so arriving counts as failure.
fn head_for(navigator: &mut Navigator, cx: &mut Context, to: Pos, near: i32) -> Approach {
    Err(navigator
        .travel(cx, to, near, gait(cx.context))
        .then(|| Progress::Failed))
}

fn get_to_work(navigator: &mut Navigator, cx: &mut Context, at: Pos) -> Approach {
    let UnitContext { side, .. } = cx.context;
    if cx
        .context
        .profile()
        .reaches(at, &side.briefing.site, side.chart)
    {
        // A working operative cannot swap places, so she lets the leader pass first.
        let leader = side.leader_of(cx.context.me.body.id);
        if leader.is_some_and(|it| cx.context.team.next_step(&it) == cx.context.at()) {
            return Err(Progress::STAND);
        }
        // Being seen at work would break her disguise.
        if cx.context.is_taken_for_staff(cx.context.at()) && side.cones.contains(&cx.context.at()) {
            return Err(Progress::STAND);
        }
        return Ok(Action::Operate(at));
    }
    let stand = cx.context.place_beside(at).ok_or(Progress::Failed)?;
    head_for(navigator, cx, stand, 0)
}

/// Moves into range to use an ability on a tile, and waits if the ability is still recharging.
fn get_in_reach(navigator: &mut Navigator, cx: &mut Context, name: AbilityId, at: Pos) -> Approach {
    let UnitContext { me, side, .. } = cx.context;
    let ability = side.rules.abilities.get(name).ok_or(Progress::Failed)?;
    let context = cx.context;
    let reaches_from = |from: Pos| {
        context
            .profile()
            .moved_to(from)
            .check_reach(ability, at, side.chart)
            .is_ok()
    };
    if !reaches_from(context.at()) {
        let mut near = side
            .chart
            .flood(context.at(), VANTAGE_STEPS, |_| true)
            .into_iter();
        return match near
            .find(|&(it, _)| reaches_from(it) && context.vacant(it) && !context.is_watched(it))
        {
            Some((vantage, _)) => head_for(navigator, cx, vantage, 0),
            None => head_for(navigator, cx, at, 1),
        };
    }
    if !me.body.can_use(ability, side.rules) {
        return Err(Progress::STAND);
    }
    Ok(Action::Use(name, Target::Tile(at)))
}

fn in_sight<'a>(context: UnitContext<'a>, guard: UnitId) -> Option<&'a Contact> {
    context
        .me
        .memory
        .contacts
        .get(guard)
        .filter(|it| it.age(context.side.now) <= FRESH_TICKS)
}

fn lying(context: UnitContext, guard: UnitId) -> Option<Sighting> {
    let mut downed = context.side.board.notes.downed_enemies.iter();
    let friend = || {
        context
            .team
            .wounded()
            .find(|it| it.id == guard)
            .map(|it| Sighting::of(it, 0))
    };
    downed.find(|it| it.id == guard).copied().or_else(friend)
}

fn creep_up(navigator: &mut Navigator, cx: &mut Context, guard: Pos) -> Progress {
    match stealth::stalk(navigator, cx.context, guard) {
        Progress::Failed => navigator.travel(cx, guard, 1, gait(cx.context)),
        progress => progress,
    }
}

/// Finds a guard on his patrol route, and moves into position to steal his keycard.
fn get_behind(navigator: &mut Navigator, cx: &mut Context, guard: UnitId) -> Approach {
    let context = cx.context;
    if let Some(body) = lying(context, guard) {
        return if context.at().steps_to(body.at) <= 1 {
            Ok(Action::Lift(guard))
        } else {
            head_for(navigator, cx, body.at, 1)
        };
    }
    let Some(it) = in_sight(context, guard) else {
        let (_, beat) = context
            .side
            .goals
            .security
            .card
            .as_ref()
            .ok_or(Progress::Failed)?;
        let turn = (context.side.now / TICKS_A_POINT) as usize;
        let point = beat[turn.checked_rem(beat.len()).ok_or(Progress::Failed)?];
        return Err(navigator
            .travel(cx, point, 3, gait(context))
            .then(|| Progress::STAND));
    };
    let is_beside_him = it.age(context.side.now) == 0 && context.at().steps_to(it.seen.at) == 1;
    if is_beside_him
        && context
            .profile()
            .check_card_theft(&context.profile_of(it))
            .is_ok()
    {
        return Ok(Action::Lift(guard));
    }
    // Avoiding vision cones does not lead a disguised operative behind the guard, so move there explicitly.
    let behind = it.seen.at - it.seen.facing.offset();
    if is_beside_him && context.vacant(behind) {
        return head_for(navigator, cx, behind, 0);
    }
    Err(creep_up(navigator, cx, it.seen.at).then(|| Progress::STAND))
}

fn grab(navigator: &mut Navigator, cx: &mut Context, sleeper: UnitId) -> Approach {
    if cx.context.me.body.dragging == Some(sleeper) {
        return Err(Progress::STAND);
    }
    let body = lying(cx.context, sleeper).ok_or(Progress::Failed)?;
    if cx.context.at().steps_to(body.at) <= 1 {
        return Ok(Action::Drag(Some(sleeper)));
    }
    head_for(navigator, cx, body.at, 1)
}

/// Drags a body into a hiding place. The body trails one step behind, so it ends up inside as the operative steps out.
fn drag_into(navigator: &mut Navigator, cx: &mut Context, body: UnitId, place: Pos) -> Approach {
    let context = cx.context;
    if context.me.body.dragging != Some(body) {
        return grab(navigator, cx, body);
    }
    if lying(context, body).is_some_and(|it| it.at == place) {
        return Ok(Action::Drag(None));
    }
    let way_out = context
        .place_beside(place)
        .filter(|_| context.at() == place);
    head_for(navigator, cx, way_out.unwrap_or(place), 0)
}

/// Moves to a sleeping enemy and uses an ability to keep him asleep.
pub(super) fn restrain(
    navigator: &mut Navigator,
    cx: &mut Context,
    sleeper: &Sighting,
    ability: AbilityId,
) -> Progress {
    if cx.context.team.is_being_tended(sleeper.id) {
        return Progress::Failed;
    }
    let progress = navigator.travel(cx, sleeper.at, 1, gait(cx.context));
    let is_beside_him = cx.context.at().steps_to(sleeper.at) <= 1;
    progress.then(|| {
        Progress::act_if(
            is_beside_him,
            Action::Use(ability, Target::Unit(sleeper.id)),
        )
    })
}
