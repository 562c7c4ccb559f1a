//! Paints a mission's map from what the squad knows.

use super::journal::FAMILIAR_TICKS;
use super::mission::Mission;
use super::prospects;
use crate::protocol::Watched;
use crate::protocol::{Alert, Event, Mode};
use crate::ui::board::{Board, Effects, FogOfWar};
use crate::ui::marks::Mark;
use crate::ui::theme::Ink;
use crate::ui::words;

/// Paints the map's layers from bottom to top.
pub(super) fn paint(mission: &Mission, effects: &Effects, board: &mut Board) {
    let fog = mission.forecast.fog();
    let journal = &mission.journal;
    board.is_subdued = mission.is_in_a_fight();
    board.ground(&fog, |at| journal.explored.contains(&at));
    board.finds(mission.known_finds());
    if fog.world.mode == Mode::Mission {
        // In a fight, what matters about a hostile guard is his aim.
        let matters = |it: &&Watched| it.alert != Alert::Hostile || !mission.is_in_a_fight();
        for next in mission
            .forecast
            .cones
            .iter()
            .filter(|it| it.alert != Alert::Hostile)
        {
            board.mark(next.at, Mark::NextCone);
        }
        for watched in journal.cones.iter().filter(matters) {
            board.mark(watched.at, Mark::Cone);
        }
    }
    paint_sounds(mission, &fog, board);
    paint_remembered(mission, &fog, board);
    if mission.plan.is_on {
        prospects::paint_attacks(mission, board);
    }
    board.threats(&fog);
    if mission.plan.is_on || mission.is_in_a_fight() {
        prospects::paint_steps(mission, board);
    }
    for at in mission.suspected() {
        board.mark(at, Mark::Suspected);
    }
    board.units(&fog);
    board.highlight(mission.me().at);
    effects.paint(board, &fog);
    if fog.world.mode == Mode::Mission {
        for other in mission.others() {
            let initial = words::name(fog.world, other.id).chars().next();
            board.point_to(other.at, initial.unwrap_or('@'), Ink::side(other.side));
        }
    }
    if let Some(goal) = mission.goal() {
        let glyph = if fog.world.mission.exits.contains(&goal) {
            '>'
        } else {
            '$'
        };
        board.point_to(goal, glyph, Ink::Title);
    }
}

/// Shows where the crew heard something that it cannot see.
fn paint_sounds(mission: &Mission, fog: &FogOfWar, board: &mut Board) {
    for event in mission
        .latest_events()
        .iter()
        .filter(|_| !mission.is_in_a_fight())
    {
        if let Event::Noise { at, .. } = *event
            && !fog.sees(at)
            && fog.witnesses(event)
        {
            board.mark(at, Mark::Heard);
        }
    }
    for &at in &mission.journal.footsteps {
        board.mark(at, Mark::Heard);
    }
}

/// Draws out-of-sight units at their last known positions, if they are down or were seen recently.
fn paint_remembered(mission: &Mission, fog: &FogOfWar, board: &mut Board) {
    let now = fog.world.tick;
    for (body, seen) in mission.journal.last_seen.values() {
        let lingers = !body.standing() || seen + FAMILIAR_TICKS > now;
        if *seen < now && lingers && !fog.sees(body.at) {
            board.remembered_unit(body.at, mission.journal.last_badges[&body.id].0);
        }
    }
}
