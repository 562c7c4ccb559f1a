//! What an action would risk, as far as the squad can tell.

use super::mission::Mission;
use crate::grid::Pos;
use crate::protocol::{Action, Alert, Event, Target};

/// Why an action deserves a second thought, if it does.
pub(super) fn peril(mission: &Mission, action: Action) -> Option<&'static str> {
    let me = mission.me();
    let (to, _) = mission.game().world().pose_after(&me, action.into());
    match action {
        Action::Step(_) | Action::Sprint(..) => peril_of_move(mission, action, to),
        Action::Wait if breaks_cover(mission, me.at) => Some("A cone is about to pass over you."),
        _ => None,
    }
}

fn peril_of_move(mission: &Mission, action: Action, to: Pos) -> Option<&'static str> {
    if abandons_someone(mission, to) {
        Some("Someone would be left behind for good.")
    } else if mission.plan.is_on && mission.is_in_a_fight() {
        // The forecast will show the rest before the tick is played.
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

fn abandons_someone(mission: &Mission, to: Pos) -> bool {
    let game = mission.game();
    let world = game.world();
    world.leaves_by(&mission.me(), to)
        && mission
            .others()
            .any(|body| !world.gets_out(game.rules(), body, to))
}

/// Whether the steered operative is unseen now, and would be in a cone at `at` next tick.
fn breaks_cover(mission: &Mission, at: Pos) -> bool {
    let me = mission.me();
    let unseen = me.alert != Alert::Hostile && !mission.journal.watched(me.at);
    let mut cones = mission.forecast.cones.iter();
    unseen && cones.any(|it| it.at == at && it.alert != Alert::Hostile)
}

/// Only the first sprint of several is warned of.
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
    let (source, loudness) = match action.spelt_out() {
        Action::Shoot(_) | Action::ShootLamp(_) => (me.at, profile.gunshot_loudness()),
        Action::Use(ability, Target::Tile(at)) => (at, rules.ability(ability).noise),
        Action::Use(ability, Target::Unit(id)) => (world.body(id).at, rules.ability(ability).noise),
        Action::Takedown(target) => (world.body(target).at, rules.numbers.noise.takedown),
        Action::Sprint(..) => {
            let (to, _) = world.pose_after(&me, action.into());
            (to, profile.sprint_loudness())
        }
        _ => return None,
    };
    (loudness > 0).then_some((source, loudness))
}
