//! The level editor's overlays, and their legends.

use super::sheet::{ROUND_TICKS, Sheet};
use super::trial::Trial;
use crate::arena::trial::IncidentKind;
use crate::grid::Pos;
use crate::protocol::{Fitting, Post, Side, Zone};
use crate::ui::board::{Board, FogOfWar};
use crate::ui::theme::{Ink, Tint};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlay {
    /// The guards' vision cones at one tick of the patrol preview.
    Cones,
    Coverage,
    Rooms,
    Nothing,
    Heat(IncidentKind),
}

impl Overlay {
    pub const ALL: [Self; 7] = [
        Self::Cones,
        Self::Coverage,
        Self::Rooms,
        Self::Nothing,
        Self::Heat(IncidentKind::Detection),
        Self::Heat(IncidentKind::Fall(Side::Blue)),
        Self::Heat(IncidentKind::Fall(Side::Red)),
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Cones => "Cones",
            Self::Coverage => "Coverage over time",
            Self::Rooms => "Rooms",
            Self::Nothing => "Nothing",
            Self::Heat(IncidentKind::Detection) => "Where the crew is found",
            Self::Heat(IncidentKind::Fall(Side::Blue)) => "Where blue falls",
            Self::Heat(IncidentKind::Fall(_)) => "Where red falls",
        }
    }
}

pub(super) fn cones(board: &mut Board, guards: &FogOfWar) -> String {
    board.cones_of(guards, |body| body.side == Side::Red);
    format!(
        "at tick {}; . and , step the guards' rounds",
        guards.world.tick
    )
}

pub(super) fn coverage(board: &mut Board, sheet: &Sheet, cursor: Pos) -> String {
    if sheet.is_simulating_patrols() {
        return "is being worked out".into();
    }
    let Some(rounds) = sheet.rounds() else {
        return "needs a mission that can be played".into();
    };
    for at in board.tiles().filter(|&at| sheet.map().grid.walkable(at)) {
        let percent = rounds.percent_watched(at);
        if percent > 0 {
            let tenths = (percent / 10).min(9);
            board.shade(
                at,
                &tenths.to_string(),
                Ink::Text,
                Tint::heat(tenths as u8 / 2),
            );
        }
    }
    format!(
        "tenths of {ROUND_TICKS} ticks in a cone; here {}%",
        rounds.percent_watched(cursor)
    )
}

pub(super) fn rooms(board: &mut Board, sheet: &Sheet) -> String {
    for at in board.tiles() {
        if let Some(index) = sheet.room_at(at) {
            let room = &sheet.map().site.rooms[index];
            let tint = match room.zone {
                Zone::Grounds => Tint::Path,
                Zone::Staff => Tint::Cold,
                Zone::Core => Tint::Danger,
            };
            let initial = room
                .name
                .chars()
                .find(char::is_ascii_graphic)
                .unwrap_or('?');
            board.shade(at, &initial.to_string(), Ink::Dim, tint);
        }
    }
    "by initial: grounds green, staff blue, core purple".into()
}

/// Draws a trial's heat map and returns its legend. It is drawn over the units, so that no count is hidden.
pub(super) fn heat(board: &mut Board, trial: &Trial, what: IncidentKind) -> String {
    let heat = trial.heat(what);
    let Some(&(_, most)) = heat.first() else {
        return "nowhere".into();
    };
    for (at, count) in heat {
        board.put(at, &format!("{:<2}", count.min(99)), Ink::Strong);
        board.tint(at, Tint::heat((2 + 2 * count / most) as u8));
    }
    "and how often. > finds a hot tile; Enter opens it".into()
}

/// Draws a guard's route with numbered waypoints, and returns a description of it.
pub(super) fn patrol(board: &mut Board, sheet: &Sheet, unit: Pos) -> String {
    let Some(stops) = sheet.draft().patrol(unit) else {
        return "walks the length of his room".into();
    };
    let grid = sheet.unlocked_grid();
    if let Some(&(first, _)) = stops.first().filter(|(at, _)| grid.contains(*at)) {
        for step in grid.path(unit, first).unwrap_or_default() {
            board.write_on_floor(step, "•", Ink::Good);
        }
    }
    let mut waits = Vec::new();
    for (index, &(at, wait)) in stops.iter().enumerate() {
        let (next, _) = stops[(index + 1) % stops.len()];
        if grid.contains(at) && grid.contains(next) {
            for step in grid.path(at, next).unwrap_or_default() {
                board.shade(step, "•", Ink::Good, Tint::Path);
            }
        }
        waits.push(wait.unwrap_or(Post::USUAL_WAIT).to_string());
    }
    for (index, &(at, _)) in stops.iter().enumerate() {
        board.put(at, &(index + 1).to_string(), Ink::Title);
        board.tint(at, Tint::Path);
    }
    match stops.len() {
        0 => "keeps his post".into(),
        1 => format!(
            "of one point, where he stays. With more, he will wait {} ticks there",
            waits[0]
        ),
        _ => format!(
            "of {} points, with waits of {} ticks",
            stops.len(),
            waits.join(", ")
        ),
    }
}

/// Highlights the lock that the switch at `at` opens.
pub(super) fn wiring(board: &mut Board, sheet: &Sheet, at: Pos) {
    if let Some(Fitting::Switch { opens }) = sheet.map().site.fitting_at(at) {
        board.tint(opens, Tint::Blast);
    }
}
