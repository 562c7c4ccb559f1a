//! The panels about a side: its plan and blackboard, the dealing of its roles, the director, and the log.

use super::insight::Insight;
use super::unit_panels::options;
use crate::ai::trace::Reason;
use crate::game::director::MOST_STRESS;
use crate::game::{Game, Timeline};
use crate::protocol::{Event, Mode, Side, UnitId};
use crate::rules::Name;
use crate::ui::text::{Joined, LineExt, lines_of};
use crate::ui::theme::Ink;
use crate::ui::watch::slots;
use crate::ui::widgets::heading;
use crate::ui::words::{self, named};
use ratatui::symbols::bar;
use ratatui::text::Line;
use ratatui::widgets::Sparkline;
use std::collections::BTreeMap;

pub(super) fn side(game: &Game, insight: &Insight, width: u16) -> Vec<Line<'static>> {
    let (world, squad) = (game.world(), insight.decided.squad(insight.side));
    let (common, plan) = (&squad.common, &squad.common.plan);
    let mut rows = vec![
        Ink::side(insight.side)
            .of(format!("{} ", insight.side))
            .and(Ink::Strong.of(format!("{}  ", common.doctrine)))
            .and(slots(world, &game.content, insight.side)),
        heading("Posture ")
            .and(Ink::Text.of(plan.posture))
            .and(heading("  Tactic "))
            .and(Ink::Text.of(plan.tactic.as_deref().unwrap_or("none"))),
    ];
    for reason in &insight.reasons {
        if let Reason::Tactics(scored) = reason {
            rows.extend(options(world, scored, 6));
        }
    }
    let claims = squad
        .minds
        .iter()
        .filter(|mind| mind.running.spot.is_some())
        .count();
    let belief = common.board.running.belief.tiles.len();
    rows.extend([
        heading("Blackboard"),
        Ink::Dim.of(format!(" {claims} tiles claimed, {belief} left to search")),
    ]);
    rows.extend(common.board.contacts.values().take(8).map(|it| {
        Ink::Text
            .of(" ")
            .and(named(world, it.seen.id))
            .and(Ink::Text.of(format!(" at {}, {} ago", it.seen.at, it.age(world.tick))))
    }));
    let moves = &common.experience.moves;
    if !moves.0.is_empty() {
        rows.push(heading("The enemy's habit ").and(Ink::Text.of(moves.habit())));
        rows.push(
            Ink::Dim.of(moves
                .0
                .iter()
                .map(|(seen, count)| format!(" {seen} {count}"))
                .collect::<String>()),
        );
    }
    for (habit, tallies) in &common.experience.tallies.0 {
        rows.push(heading(format!("Record, habit {habit}")).and(Ink::Dim.of(" (dealt:taken)")));
        rows.push(
            Ink::Text.of(tallies
                .iter()
                .map(|(tactic, it)| format!(" {tactic} {}:{}", it.successes, it.failures))
                .collect::<String>()),
        );
    }
    if world.mode == Mode::Mission {
        rows.extend(director(game, width));
    }
    rows
}

/// Bars that have ASCII stand-ins, and that show even when there is no stress.
const STRESS_BARS: bar::Set = bar::Set {
    empty: "▁",
    one_eighth: "▁",
    one_quarter: "▂",
    three_eighths: "▃",
    half: "▅",
    five_eighths: "▅",
    three_quarters: "▆",
    seven_eighths: "▇",
    full: "▇",
};

fn director(game: &Game, width: u16) -> Vec<Line<'static>> {
    let director = &game.state.director;
    let world = game.world();
    let mut rows = vec![
        heading("Director ")
            .and(Ink::Text.of(format!("{} since tick {}", world.mood, director.since))),
        Ink::Dim.of(format!(
            " stress {}, alarm {}, {} guards owed",
            director.stress, world.alarm.level, director.owed
        )),
    ];
    let room = width - 1;
    let too_old = director.curve.len().saturating_sub(room.into());
    let shown = director.curve.iter().skip(too_old);
    let curve = Sparkline::default()
        .data(shown.map(|&stress| stress.clamp(0, MOST_STRESS) as u64))
        .max(MOST_STRESS as u64)
        .bar_set(STRESS_BARS)
        .style(Ink::Warn);
    for line in lines_of(curve, room, 1) {
        rows.push(Ink::Text.of(" ").and(line));
    }
    rows
}

pub(super) fn roles(timeline: &Timeline, insight: &Insight, width: u16) -> Vec<Line<'static>> {
    let mut rows = chart(timeline, insight.side, width);
    for reason in &insight.reasons {
        if let Reason::Deal { role, quota, bids } = reason
            && !bids.is_empty()
        {
            let dealt = bids.iter().filter(|bid| bid.chosen).count();
            rows.push(heading(format!("{role} {dealt}/{quota}")).and(Ink::Dim.of(", by bid")));
            rows.extend(options(timeline.game().world(), bids, (dealt + 2).min(6)));
        }
    }
    rows
}

/// Who held what over the last ticks, found by undoing the events from the present.
fn chart(timeline: &Timeline, side: Side, width: u16) -> Vec<Line<'static>> {
    let (game, ticks) = (timeline.game(), u32::from(width.saturating_sub(6)));
    let (world, playbook) = (game.world(), &game.content.book.playbook);
    let members = world
        .bodies()
        .filter(|body| body.side == side && game.rules().kind(body.kind).can_fight())
        .take(12);
    let mut held: BTreeMap<UnitId, (Vec<Name>, Vec<Line<'static>>)> = members
        .map(|body| (body.id, (world.unit(body.id).roles.clone(), Vec::new())))
        .collect();
    let rank = |name: &&Name| {
        playbook
            .roles
            .iter()
            .find(|role| role.name == **name)
            .map(|role| role.priority)
    };
    let letter = |name: &Name| match &**name {
        "attacker" => Ink::Bad.of('A'),
        "grenadier" => Ink::Warn.of('G'),
        "flanker" => Ink::Search.of('F'),
        other => Ink::Glass.of(other.chars().next().filter(char::is_ascii).unwrap_or('?')),
    };
    let first = (world.tick + 1).saturating_sub(ticks).max(timeline.start());
    for tick in (first..=world.tick).rev() {
        held.values_mut().for_each(|(roles, strip)| {
            strip.push(
                roles
                    .iter()
                    .max_by_key(rank)
                    .map_or(Ink::Faint.of('·'), letter),
            )
        });
        for event in timeline.events(tick).iter().rev() {
            match (event, event.unit().and_then(|unit| held.get_mut(&unit))) {
                (Event::RoleGranted { role, .. }, Some((roles, _))) => {
                    roles.retain(|it| it != role)
                }
                (Event::RoleReleased { role, .. }, Some((roles, _))) => roles.push(role.clone()),
                _ => {}
            }
        }
    }
    let strips = held.into_iter().map(|(unit, (_, strip))| {
        Ink::side(side)
            .of(format!("{:>4} ", unit.0))
            .and(strip.into_iter().rev().joined())
    });
    let dealt = game
        .squad(side)
        .common
        .doctrine(&game.content.book)
        .roles
        .iter()
        .map(|&id| &playbook.role(id).name);
    let key = dealt
        .map(|name| letter(name).and(Ink::Dim.of(format!(":{name} "))))
        .joined();
    [heading(format!(
        "Who held what, ticks {first} to {}",
        world.tick
    ))]
    .into_iter()
    .chain(strips)
    .chain([key])
    .collect()
}

/// Newest first.
pub(super) fn log(timeline: &Timeline) -> Vec<Line<'static>> {
    let game = timeline.game();
    let events = (timeline.start()..=game.tick()).rev().flat_map(|tick| {
        timeline
            .events(tick)
            .iter()
            .rev()
            .map(move |event| (tick, event))
    });
    let lines = events.filter_map(|(tick, event)| {
        Some(Ink::Dim.of(format!("{tick} ")).and(words::log_line(
            game.world(),
            game.rules(),
            event,
        )?))
    });
    [heading("Events, newest first")]
        .into_iter()
        .chain(lines.take(200))
        .collect()
}
