//! What confirming the cursor would do, painted on the map and put in words.

use super::aiming::{Cursor, Purpose};
use super::mission::Mission;
use super::{examine, hazards, travel};
use crate::grid::Pos;
use crate::mechanics::{Exposure, Lane};
use crate::protocol::{Action, Aim, Body, Side, UnitId};
use crate::rules::capitalised;
use crate::rules::{Ability, Effect};
use crate::toolkit::hearing::Noise;
use crate::ui::board::Board;
use crate::ui::text::LineExt;
use crate::ui::theme::{Ink, Tint};
use crate::ui::words;
use crate::world::FARTHEST;
use ratatui::text::Line;

pub(super) fn preview(cursor: &Cursor, mission: &Mission, board: &mut Board) -> Line<'static> {
    match cursor.purpose {
        Purpose::Examine => examine::examine(mission, cursor.at, board),
        Purpose::Send(_) => Ink::Title.of("Send them where? They sneak there, then hold."),
        Purpose::Work(address) => match (
            super::orders::task_at(cursor.at, mission),
            address.best_for(cursor.at, mission),
        ) {
            (Some(task), Some(unit)) => {
                let world = mission.game().world();
                let job = words::order(world, address.order(task));
                let how =
                    super::orders::means_for(unit, cursor.at, mission).map_or("", words::means);
                let place = words::whereabouts(world, cursor.at);
                words::named(world, unit).and(Ink::Title.of(format!(": {job}{place}. {how}")))
            }
            _ => Ink::Warn.of("There is nothing to work there."),
        },
        Purpose::HaveUsed(_, ability) => throw(
            mission,
            mission.game().rules().ability(ability),
            cursor.at,
            board,
        ),
        Purpose::Stalk(_) => {
            Ink::Title.of("Which guard? They creep up on him and wait for your mark.")
        }
        Purpose::Travel => route(mission, cursor.at, board),
        Purpose::Fire | Purpose::Suppress | Purpose::Rush | Purpose::Use(_) => {
            for at in mission.me().at.square(FARTHEST) {
                if cursor.purpose.action_at(at, mission).is_ok() {
                    board.tint(at, Tint::Path);
                }
            }
            match cursor.purpose.action_at(cursor.at, mission) {
                Ok(action) => attack(mission, action, cursor.at, board),
                Err(refusal) => words::refusal(refusal)
                    .and(Ink::Text.of(" "))
                    .and(Ink::Dim.of(reach(mission, &cursor.purpose))),
            }
        }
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
    if let Purpose::Use(ability) = purpose {
        let gadget = rules.ability(*ability);
        return format!("It reaches {}. {}", mission.reach(gadget), gadget.about);
    }
    if *purpose == Purpose::Rush {
        return format!(
            "A rush runs up to {} steps, at one who is pinned or reloading.",
            Aim::RUSH_STEPS
        );
    }
    let range = rules.kind(mission.me().kind).range();
    format!("Your gun reaches {range} tiles, along a clear line.")
}

fn attack(mission: &Mission, action: Action, at: Pos, board: &mut Board) -> Line<'static> {
    let said = match action {
        Action::Shoot(target) => shot(mission, target),
        Action::Use(ability, _) => {
            throw(mission, mission.game().rules().ability(ability), at, board)
        }
        Action::Suppress(onto) => {
            board.lane(
                &mission.fog(),
                Lane {
                    from: mission.me().at,
                    onto,
                },
                Side::Blue,
            );
            return Ink::Title.of(
                "Suppress, for a round a tick. Whoever is there is hit if he moves or shoots, and his side loses a slot. \
                 An aim that he takes this tick still lands.",
            );
        }
        Action::Rush(_) => Ink::Title
            .of("Rush him: next tick you knock him back and stun him, unless you are hurt or he gets away. "),
        Action::Overwatch(_) => {
            Ink::Title.of("Cover this ground: whoever shows near it is aimed at already. ")
        }
        _ => Ink::Title.of("Shoot out the lamp. "),
    };
    board.line(mission.me().at, at, Side::Blue);
    match hazards::noise_of(mission, action) {
        Some((source, loudness)) if !mission.is_in_a_fight() => {
            said.and(noise(mission, source, loudness, board))
        }
        _ => said,
    }
}

fn shot(mission: &Mission, target: UnitId) -> Line<'static> {
    let world = mission.game().world();
    let body = world.body(target);
    let damage = world.shot_damage(mission.game().rules(), &mission.me(), body);
    let fog = mission.forecast.fog();
    let why = match world
        .profile(fog.rules, body)
        .exposure_to(mission.me().at, fog.chart)
    {
        _ if damage == 0 => "his shield is up",
        Exposure::Covered => "he is in cover",
        Exposure::Open => "he faces you",
        Exposure::Flanked => "you have his side",
        Exposure::Pinned => "he is pinned",
        Exposure::Unaware => "he is off his guard",
    };
    let gun = fog.rules.kind(mission.me().kind).gun.filter(|_| damage > 0);
    let mut fate = String::from(match gun {
        _ if damage >= body.health => " He falls.",
        Some(gun) if gun.knocks_back => " He is knocked back.",
        Some(gun) if gun.stun_ticks > 0 => " He is stunned.",
        _ => "",
    });
    for other in world.scattered_onto(fog.rules, &mission.me(), body) {
        if fog.shows(other) {
            fate += &format!(" It hits {} too.", words::name(world, other.id));
        }
    }
    let (verb, delay) = if mission.has_a_rifle() {
        ("Aim at ", " It lands next tick.")
    } else {
        ("Fire at ", "")
    };
    if fog.rules.kind(body.kind).is(crate::rules::Trait::Fixture) && damage >= body.health {
        return Ink::Title.of(format!("Shoot out {}.{delay} ", words::name(world, target)));
    }
    let harm = format!(" for {damage} of his {}: {why}.{fate}{delay} ", body.health);
    Ink::Title
        .of(verb)
        .and(fog.names().line(target))
        .and(Ink::Title.of(harm))
}

fn throw(mission: &Mission, ability: &Ability, at: Pos, board: &mut Board) -> Line<'static> {
    let fog = mission.fog();
    board.blast(&fog, ability, at);
    let mut said = Ink::Title.of(format!("{}. ", capitalised(&ability.title)));
    let target = fog.world.standing_at(at).map(|body| body.id);
    for id in fog
        .world
        .affected_by(fog.rules, mission.me().side, ability, at, target)
    {
        let body = fog.world.body(id);
        if let Some(fate) = fate(mission, ability, at, body)
            && fog.shows(body)
        {
            said = said
                .and(fog.names().line(id))
                .and(Ink::Bad.of(format!(" {fate}. ")));
        }
    }
    said.and(Ink::Dim.of(format!("{} ", ability.about)))
}

/// Describes what an ability used at `at` would do to a unit that it affects.
fn fate(mission: &Mission, ability: &Ability, at: Pos, body: &Body) -> Option<String> {
    let world = mission.game().world();
    let rules = mission.game().rules();
    let mut fates = Vec::new();
    for &effect in &ability.effects {
        fates.push(match effect {
            Effect::Damage => format!(
                "takes {}",
                world.ability_damage(rules, &mission.me(), ability, at, body)
            ),
            Effect::Fire => "burns".into(),
            Effect::Heal => "is healed".into(),
            Effect::Stun => "is stunned".into(),
            Effect::Sleep => "falls asleep".into(),
            Effect::Shove => "is thrown back".into(),
            Effect::Status(status) => format!("is {}", words::spaced(status)),
            _ => continue,
        });
    }
    (!fates.is_empty()).then(|| fates.join(" and "))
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
        "It is heard as far as the ring (≈): by {hearers} of those in view."
    ))
}
