//! What an action would risk, as far as the squad can tell.

use super::mission::Mission;
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Alert, Chore, Event, Means, Target, beyond};
use crate::protocol::{Body, Order};
use crate::rules::{Effect, Stat};
use crate::ui::words;

/// Returns a warning if an action is risky.
pub(super) fn peril(mission: &Mission, action: Action) -> Option<String> {
    let me = mission.me();
    let world = mission.game().world();
    let to = end_of(mission, action);
    match action {
        _ if to != me.at => left_behind(mission, to)
            .or_else(|| peril_of_move(mission, action, to).map(String::from)),
        Action::Takedown(target)
            if world
                .profile(mission.game().rules(), world.body(target))
                .has(Stat::FallNoise)
                && me.alert != Alert::Hostile =>
        {
            Some("His siren will wail as he falls.".into())
        }
        Action::Wait if breaks_cover(mission, me.at) => {
            Some("A cone is about to pass over you.".into())
        }
        Action::Operate(at)
            if super::orders::means_for(me.id, at, mission) == Some(Means::Drill)
                && world.grid.tile(at) == Tile::LockedDoor
                && me.chore.is_none() =>
        {
            Some("The drill brings the squad, and you must stay near it.".into())
        }
        Action::Operate(at) if is_forcing(mission, at) && !me.doing(Chore::Force) => {
            let forcer = world.profile(mission.game().rules(), &me);
            let ticks = forcer.ticks_to_open(world.site.fitting_at(at)?, Means::Force);
            Some(format!(
                "Forcing it takes {}, and is heard as far as the ring.",
                words::ticks(ticks)
            ))
        }
        _ => None,
    }
}

/// Returns the steered operative's position after an action, including leaps and climbs.
fn end_of(mission: &Mission, action: Action) -> Pos {
    let (game, me) = (mission.game(), mission.me());
    let is_an_opening = |at| matches!(game.world().grid.tile(at), Tile::Vent | Tile::Window);
    match action {
        Action::Use(ability, Target::Tile(at))
            if game.rules().ability(ability).has(Effect::Leap) =>
        {
            at
        }
        Action::Operate(at) if is_an_opening(at) && !me.doing(Chore::Climb) => beyond(me.at, at),
        _ => game.world().pose_after(&me, action.into()).0,
    }
}

fn is_forcing(mission: &Mission, at: Pos) -> bool {
    let (world, me) = (mission.game().world(), mission.me());
    world.grid.tile(at) == Tile::LockedDoor
        && world
            .profile(mission.game().rules(), &me)
            .means_to_open(at, &world.site)
            == Means::Force
}

/// Whether an action ends the mission with someone left behind.
pub(super) fn leaves_crew_behind(mission: &Mission, action: Action) -> bool {
    let to = end_of(mission, action);
    to != mission.me().at && left_behind(mission, to).is_some()
}

/// Whether stepping onto `at` would end the mission before someone who is on her way has caught up.
pub(super) fn leaves_stragglers(mission: &Mission, at: Pos) -> bool {
    let (game, me) = (mission.game(), mission.me());
    let is_on_her_way = |it: &Body| {
        it.active()
            && matches!(mission.order_of(it.id), Order::Follow | Order::Leave)
            && !game.world().gets_out(game.rules(), it, at)
    };
    game.world().leaves_by(&me, at) && mission.others().any(is_on_her_way)
}

fn peril_of_move(mission: &Mission, action: Action, to: Pos) -> Option<&'static str> {
    let mut crossed = [to].into_iter().chain(match action {
        Action::Sprint(first, _) => Some(mission.me().at.step(first)),
        _ => None,
    });
    if crossed.any(|at| mission.is_a_live_beam(at)) {
        Some("That would set off the beam.")
    } else if mission.plan.is_on && mission.is_in_a_fight() {
        // While planning, the forecast shows the remaining risks before the tick is played.
        None
    } else if in_blast(mission, to) && !in_blast(mission, mission.me().at) {
        Some("That is into a blast or a fire.")
    } else if breaks_cover(mission, to) {
        Some("You would be seen there.")
    } else if starts_loud_sprint(mission, action) {
        Some("A sprint is heard as far as the ring.")
    } else {
        None
    }
}

fn left_behind(mission: &Mission, to: Pos) -> Option<String> {
    let game = mission.game();
    let world = game.world();
    let stranded = mission
        .others()
        .filter(|body| !world.gets_out(game.rules(), body, to));
    let names: Vec<&str> = stranded.map(|body| words::name(world, body.id)).collect();
    (world.leaves_by(&mission.me(), to) && !names.is_empty()).then(|| {
        format!(
            "{} would be left behind, and captured.",
            names.join(" and ")
        )
    })
}

/// Whether the steered operative is unseen now, and would be in a cone at `at` next tick.
fn breaks_cover(mission: &Mission, at: Pos) -> bool {
    let me = mission.me();
    let unseen = me.alert != Alert::Hostile && !mission.journal.watched(me.at);
    let mut cones = mission.forecast.cones.iter();
    unseen
        && cones.any(|it| {
            it.at == at
                && it.alert != Alert::Hostile
                && (it.keen || !mission.is_taken_for_staff(at))
        })
}

/// Whether an action starts a noisy sprint. In a series of sprints, only the first gets a warning.
fn starts_loud_sprint(mission: &Mission, action: Action) -> bool {
    let me = mission.me();
    let sprinting = mission
        .latest_events()
        .iter()
        .any(|event| matches!(event, Event::Sprint { unit, .. } if *unit == me.id));
    matches!(action, Action::Sprint(..))
        && me.alert != Alert::Hostile
        && noise_of(mission, action).is_some()
        && !sprinting
}

/// Whether a tile is on fire, or within reach of a grenade that the squad knows of.
pub(super) fn in_blast(mission: &Mission, at: Pos) -> bool {
    let fog = mission.fog();
    let mut live = fog
        .world
        .devices
        .iter()
        .filter(|it| it.is_live_grenade(fog.rules) && fog.knows_of(it));
    fog.chart.cell(at).burning()
        || live.any(|it| {
            fog.chart
                .bursts_onto(it.at, fog.rules.ability(it.ability).radius, at)
        })
}

/// Where an action would make a noise, and how loud.
pub(super) fn noise_of(mission: &Mission, action: Action) -> Option<(Pos, i32)> {
    let me = mission.me();
    let world = mission.game().world();
    let rules = mission.game().rules();
    let profile = world.profile(rules, &me);
    let (source, loudness) = match action {
        Action::Shoot(_) | Action::ShootLamp(_) => (me.at, profile.gunshot_loudness()),
        Action::Use(ability, Target::Tile(at)) => (at, rules.ability(ability).noise),
        Action::Use(ability, Target::Unit(id)) => (world.body(id).at, rules.ability(ability).noise),
        Action::Operate(at) if is_forcing(mission, at) => (at, rules.numbers.noise.forcing),
        Action::Takedown(target) => {
            let victim = world.profile(rules, world.body(target));
            (victim.at, profile.takedown_loudness(&victim))
        }
        Action::Sprint(..) => {
            let (to, _) = world.pose_after(&me, action.into());
            (to, profile.sprint_loudness())
        }
        _ => return None,
    };
    (loudness > 0).then_some((source, loudness))
}
