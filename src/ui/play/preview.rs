//! What confirming the cursor would do, painted on the map and put in words.

use super::aiming::{Cursor, Purpose};
use super::mission::Mission;
use super::{examine, hazards, travel};
use crate::game::setup::capitalised;
use crate::grid::{Noise, Pos};
use crate::protocol::{Action, UnitId};
use crate::rules::Item;
use crate::ui::board::Board;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use crate::ui::words::{self, named};
use ratatui::text::Line;

pub(super) fn preview(cursor: &Cursor, mission: &Mission, board: &mut Board) -> Line<'static> {
    match cursor.purpose {
        Purpose::Examine => examine::examine(mission, cursor.at, board),
        Purpose::Send(_) => Ink::Title.of("Send them where? They sneak there, then hold."),
        Purpose::Stalk(_) => {
            Ink::Title.of("Which guard? They creep up on him and wait for your mark.")
        }
        Purpose::Travel => route(mission, cursor.at, board),
        Purpose::Fire | Purpose::Throw(_) => match cursor.purpose.action_at(cursor.at, mission) {
            Ok(action) => attack(mission, action, cursor.at, board),
            Err(refusal) => words::refusal(refusal)
                .and(Ink::Text.of(" "))
                .and(Ink::Dim.of(reach(mission, &cursor.purpose))),
        },
    }
}

fn route(mission: &Mission, to: Pos, board: &mut Board) -> Line<'static> {
    let Some(route) = travel::route_to(mission, to) else {
        return Ink::Warn.of("There is no way there.");
    };
    for &at in &route {
        board.shade(at, "•", Ink::Good, Tint::Path);
    }
    Ink::Title.of(format!("Go where? {} steps.", route.len()))
}

fn reach(mission: &Mission, purpose: &Purpose) -> String {
    let rules = mission.game().rules();
    if let Purpose::Throw(item) = purpose {
        let gadget = rules.gadget(*item);
        return format!("It reaches {}. {}", gadget.reach, gadget.about);
    }
    let range = rules.kind(mission.me().kind).range();
    format!("Your gun reaches {range} tiles, along a clear line.")
}

fn attack(mission: &Mission, action: Action, at: Pos, board: &mut Board) -> Line<'static> {
    let said = match action {
        Action::Shoot(target) => shot(mission, target),
        Action::Throw(item, at) => throw(mission, item, at, board),
        _ => Ink::Title.of("Shoot out the lamp. "),
    };
    board.line(mission.me().at, at, Ink::Blue);
    match hazards::noise_of(mission, action) {
        Some((source, loudness)) => said.and(noise(mission, source, loudness, board)),
        None => said,
    }
}

fn shot(mission: &Mission, target: UnitId) -> Line<'static> {
    let world = mission.game().world();
    let body = world.body(target);
    let damage = world.shot_damage(mission.game().rules(), &mission.me(), body);
    let fate = if damage >= body.health {
        ": a kill"
    } else {
        ""
    };
    let harm = format!(" for {damage} of his {}{fate}. ", body.health);
    Ink::Title
        .of("Fire at ")
        .and(named(world, target))
        .and(Ink::Title.of(harm))
}

fn throw(mission: &Mission, item: Item, at: Pos, board: &mut Board) -> Line<'static> {
    let fog = mission.fog();
    let gadget = fog.rules.gadget(item);
    board.blast(&fog, item, at);
    let mut said = Ink::Title.of(format!("{}. ", capitalised(&gadget.title)));
    for body in fog.world.bodies() {
        let caught = item.is_dangerous()
            && body.standing()
            && fog.chart.bursts_onto(at, gadget.radius, body.at);
        if caught && fog.shows(body) {
            let harm = match fog.world.blast_damage(fog.rules, item, at, body.at) {
                0 => " is stunned. ".into(),
                damage => format!(" takes {damage}. "),
            };
            said = said.and(named(fog.world, body.id)).and(Ink::Bad.of(harm));
        }
    }
    said.and(Ink::Dim.of(format!("{} ", gadget.about)))
}

fn noise(mission: &Mission, source: Pos, loudness: i32, board: &mut Board) -> Line<'static> {
    let fog = mission.fog();
    board.noise(fog.chart, source, loudness);
    let noise = Noise::new(source, loudness);
    let hearers = fog
        .strangers()
        .filter(|it| noise.level(fog.chart, it.at).is_some())
        .count();
    Ink::Glass.of(format!(
        "Heard as far as the ring (≈), and by {hearers} in view."
    ))
}
