//! Picks a focus for the camera when the user has not selected a unit or a tile.

use super::Viewing;
use crate::grid::Pos;
use crate::protocol::{Alert, Event, Mode, Side};
use crate::ui::board::FogOfWar;

/// The camera considers attacks from the last this many ticks.
const CLASH_TICKS: u32 = 6;
/// When there is no fighting, the camera looks ahead of the foremost unit by up to half this many tiles.
const LOOK_AHEAD: i32 = 8;

/// Returns the location of the recent fighting that is nearest to the current view. If there is none, follows the
/// side's leading unit.
pub(in crate::ui) fn focus(viewing: &Viewing) -> Pos {
    let fog = viewing.fog();
    let here = viewing.camera.centre();
    let nearest = clashes(viewing, &fog)
        .into_iter()
        .min_by_key(|at| at.distance_squared(here));
    nearest.or_else(|| vanguard(viewing, &fog)).unwrap_or(here)
}

/// The midpoints of the latest aims and attacks.
fn clashes(viewing: &Viewing, fog: &FogOfWar) -> Vec<Pos> {
    let world = fog.world;
    let mut clashes = Vec::new();
    for tick in world.tick.saturating_sub(CLASH_TICKS)..=world.tick {
        for event in viewing.timeline.events(tick) {
            if let Event::Aim { unit, target, .. } | Event::Attack { unit, target, .. } = *event
                && fog.shows(world.body(unit))
                && let Some(midpoint) = Pos::mean([world.body(unit).at, world.body(target).at])
            {
                clashes.push(midpoint);
            }
        }
    }
    clashes
}

/// Returns the leader's position in a mission, or otherwise a point just ahead of the unit nearest to the enemy.
fn vanguard(viewing: &Viewing, fog: &FogOfWar) -> Option<Pos> {
    let game = viewing.game();
    let side = viewing.side.unwrap_or(Side::Blue);
    if fog.world.mode == Mode::Mission
        && let Some(leader) = game.side(side).leader(&game.content.book)
    {
        return Some(leader.at);
    }
    let enemies = fog.strangers().filter(|it| it.side.opposes(side));
    let front = Pos::mean(enemies.map(|it| it.at)).unwrap_or(viewing.camera.centre());
    let members = fog.world.standing(side);
    let foremost =
        members.min_by_key(|it| (it.alert != Alert::Hostile, it.at.distance_squared(front)))?;
    let lead = foremost.at.distance(front).min(LOOK_AHEAD) / 2;
    Some(foremost.at + (front - foremost.at).scaled_to(lead))
}
