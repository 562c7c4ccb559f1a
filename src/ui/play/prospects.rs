//! Displays the forecast: the crew's planned actions on the map, and the expected damage in a sentence.

use super::forecast::Forecast;
use super::mission::Mission;
use crate::grid::Facing;
use crate::mechanics::Lane;
use crate::protocol::{Action, Aim, Body, Condition, Event, Side, Target};
use crate::rules::{Effect, Rules};
use crate::ui::board::{Board, FogOfWar};
use crate::ui::marks::Mark;
use crate::ui::marks::arrow;
use crate::ui::names::Names;
use crate::ui::text::LineExt;
use crate::ui::theme::Ink;
use crate::ui::words;
use crate::world::{Device, World};
use ratatui::text::Line;

/// Draws the crew's planned attacks. This layer goes under the enemy's threats.
pub(super) fn paint_attacks(mission: &Mission, board: &mut Board) {
    let fog = mission.fog();
    for body in mission.squad().filter(|body| body.active()) {
        match mission.forecast.command(body.id).action {
            Action::Shoot(it) | Action::Rush(it) | Action::Use(_, Target::Unit(it)) => {
                let target = fog.world.body(it);
                if fog.shows(target) {
                    board.line(body.at, target.at, Side::Blue);
                }
            }
            Action::Suppress(onto) => board.lane(
                &fog,
                Lane {
                    from: body.at,
                    onto,
                },
                Side::Blue,
            ),
            Action::Use(ability, Target::Tile(at)) => {
                board.blast(&fog, fog.rules.ability(ability), at)
            }
            _ => {}
        }
    }
}

/// Draws the tiles where the steered operative would be safer, and each crew member's planned step. This layer goes
/// over the threats.
pub(super) fn paint_steps(mission: &Mission, board: &mut Board) {
    for (at, damage) in mission.forecast.ways_out(mission.steered) {
        let text = if damage == 0 {
            "ok".into()
        } else {
            format!("-{damage}")
        };
        board.mark_as(at, Mark::Safe, &text);
    }
    for body in mission
        .squad()
        .filter(|body| body.active() && mission.plan.is_on)
    {
        let to = mission.forecast.outcome.after.body(body.id).at;
        if let Some(way) = Facing::toward(body.at, to) {
            board.write_on_floor(to, &arrow(way).to_string(), Ink::Blue);
        }
    }
}

/// Says what the tick will do to each visible unit, starting with the crew.
pub(super) fn sentence(forecast: &Forecast) -> Line<'static> {
    let fog = forecast.fog();
    let mut shown: Vec<&Body> = fog.world.bodies().filter(|it| fog.shows(it)).collect();
    shown.sort_by_key(|it| it.side != Side::Blue);
    let mut clauses: Vec<Line> = shown
        .iter()
        .filter_map(|body| fate(forecast, fog.names(), body))
        .collect();
    if clauses.is_empty() {
        clauses.push(Ink::Dim.of("nobody is hurt"));
    }
    clauses.extend(
        shown
            .iter()
            .filter(|it| it.standing())
            .filter_map(|body| setback(forecast, &fog, body)),
    );
    let after = &forecast.outcome.after;
    let crew = || {
        after
            .bodies()
            .filter(|it| it.side == Side::Blue && fog.rules.kind(it.kind).can_fight())
    };
    if crew().any(|it| after.got_away(fog.rules, it)) {
        let stranded = crew().filter(|it| !after.got_away(fog.rules, it));
        clauses.splice(
            0..0,
            stranded.map(|it| fog.names().line(it.id).and(Ink::Bad.of(" is left behind"))),
        );
    }
    let mut sentence = Ink::Dim.of("If you play this: ");
    let last = clauses.len() - 1;
    for (index, clause) in clauses.into_iter().enumerate() {
        sentence = sentence
            .and(clause)
            .and(Ink::Text.of(if index == last { "." } else { ", " }));
    }
    sentence
}

fn fate(forecast: &Forecast, names: Names, body: &Body) -> Option<Line<'static>> {
    let damage = forecast.outcome.damage_to(body.id);
    let after = forecast.outcome.after.body(body.id);
    let fate = match after.condition {
        _ if !body.standing() => after.standing().then(|| " gets up".into())?,
        Condition::Wounded | Condition::Dead | Condition::Gone if damage > 0 => " falls".into(),
        Condition::Asleep(_) => " is knocked out".into(),
        _ if damage > 0 => format!(" takes {damage}"),
        Condition::Stunned(_) if body.active() => " is stunned".into(),
        _ => return None,
    };
    let ink = if body.side == Side::Blue && body.standing() {
        Ink::Bad
    } else {
        Ink::Text
    };
    Some(names.line(body.id).and(ink.of(fate)))
}

/// Describes the effect and timing of the next grenade that would hit a unit if it stayed where it is.
fn blast_to_come(world: &World, rules: &Rules, body: &Body) -> Option<String> {
    let victim = world.profile(rules, body);
    let reaches_him = |it: &&Device| {
        it.is_live_grenade(rules)
            && victim.is_caught_by(rules.ability(it.ability), it.at, &world.grid)
    };
    let grenade = world
        .devices
        .iter()
        .filter(reaches_him)
        .min_by_key(|it| it.due)?;
    let ability = rules.ability(grenade.ability);
    let ticks = grenade.due.saturating_sub(world.tick) + 1;
    if !ability.has(Effect::Damage) {
        return Some(format!(
            " is caught by {} in {}",
            words::a(&ability.title),
            words::ticks(ticks)
        ));
    }
    let damage = world.ability_damage(rules, world.body(grenade.by), ability, grenade.at, body);
    Some(format!(
        " takes {damage} from a blast in {}",
        words::ticks(ticks)
    ))
}

/// Describes a setback other than immediate damage: a pending blast, being pinned, or a failed attack.
fn setback(forecast: &Forecast, fog: &FogOfWar, body: &Body) -> Option<Line<'static>> {
    let outcome = &forecast.outcome;
    let after = outcome.after.body(body.id);
    let is_foiled = outcome.events.contains(&Event::Cease {
        unit: body.id,
        spoiled: true,
    });
    let is_ours = body.side == Side::Blue;
    let words = if is_ours && let Some(blast) = blast_to_come(&outcome.after, fog.rules, after) {
        Ink::Warn.of(blast)
    } else if after.pinned && !body.pinned {
        Ink::Warn.of(" gets pinned")
    } else if is_foiled && matches!(body.aim, Some(Aim::Shot(_) | Aim::Strike(_))) {
        Ink::Text.of(" misses")
    } else if is_foiled {
        Ink::Text.of(" is stopped")
    } else {
        return None;
    };
    Some(fog.names().line(body.id).and(words))
}
