//! The panels about a side: its plan and blackboard, the dealing of its roles, the director, and the log.

use super::insight::Insight;
use super::unit_panels::options;
use crate::ai::trace::Reason;
use crate::game::director::MOST_STRESS;
use crate::game::{Game, Timeline};
use crate::protocol::{Event, Mode, Side, UnitId};
use crate::rules::Name;
use crate::ui::canvas::Row;
use crate::ui::theme::Ink;
use crate::ui::watch::slots;
use crate::ui::widgets::heading;
use crate::ui::words::{self, named};
use std::collections::BTreeMap;

pub(super) fn side(game: &Game, insight: &Insight, width: u16) -> Vec<Row> {
    let (world, squad) = (game.world(), insight.decided.squad(insight.side));
    let (common, plan) = (&squad.knowledge, &squad.knowledge.plan);
    let mut rows = vec![
        Ink::side(insight.side).of(format!("{} ", insight.side))
            + Ink::Strong.of(format!("{}  ", common.doctrine))
            + slots(world, &game.content, insight.side),
        heading("Posture ")
            + Ink::Text.of(plan.posture)
            + heading("  Tactic ")
            + Ink::Text.of(plan.tactic.as_deref().unwrap_or("none")),
    ];
    for reason in &insight.reasons {
        if let Reason::Tactics(scored) = reason {
            rows.extend(options(world, scored, 6));
        }
    }
    let claims = squad
        .minds
        .iter()
        .filter(|mind| mind.behaviour.claim().is_some())
        .count();
    let belief = common.board.notes.belief.tiles.len();
    rows.extend([
        heading("Blackboard"),
        Ink::Dim.of(format!(" {claims} tiles claimed, {belief} left to search")),
    ]);
    rows.extend(common.board.contacts.values().take(8).map(|it| {
        Ink::Text.of(" ")
            + named(world, it.seen.id)
            + Ink::Text.of(format!(" at {}, {} ago", it.seen.at, it.age(world.tick)))
    }));
    let moves = &common.experience.moves;
    if !moves.0.is_empty() {
        rows.push(heading("The enemy's habit ") + Ink::Text.of(moves.habit()));
        rows.push(
            Ink::Dim.of(moves
                .0
                .iter()
                .map(|(seen, count)| format!(" {seen} {count}"))
                .collect::<String>()),
        );
    }
    for (habit, tallies) in &common.experience.tallies.0 {
        rows.push(heading(format!("Record, habit {habit}")) + Ink::Dim.of(" (dealt:taken)"));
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

fn director(game: &Game, width: u16) -> [Row; 3] {
    let (director, world) = (&game.state.director, game.world());
    let bar = |&stress: &i32| {
        ['▁', '▂', '▃', '▅', '▆', '▇']
            [(stress.clamp(0, MOST_STRESS - 1) * 6 / MOST_STRESS) as usize]
    };
    let shown = director
        .curve
        .iter()
        .skip(director.curve.len().saturating_sub(usize::from(width) - 1));
    [
        heading("Director ")
            + Ink::Text.of(format!("{} since tick {}", world.mood, director.since)),
        Ink::Dim.of(format!(
            " stress {}, alarm {}, {} guards owed",
            director.stress, world.alarm.level, director.owed
        )),
        Ink::Warn.of(format!(" {}", shown.map(bar).collect::<String>())),
    ]
}

pub(super) fn roles(timeline: &Timeline, insight: &Insight, width: u16) -> Vec<Row> {
    let mut rows = chart(timeline, insight.side, width);
    for reason in &insight.reasons {
        if let Reason::Deal { role, quota, bids } = reason
            && !bids.is_empty()
        {
            let dealt = bids.iter().filter(|bid| bid.chosen).count();
            rows.push(heading(format!("{role} {dealt}/{quota}")) + Ink::Dim.of(", by bid"));
            rows.extend(options(timeline.game().world(), bids, (dealt + 2).min(6)));
        }
    }
    rows
}

/// Who held what over the last ticks, found by undoing the events from the present.
fn chart(timeline: &Timeline, side: Side, width: u16) -> Vec<Row> {
    let (game, ticks) = (timeline.game(), u32::from(width.saturating_sub(6)));
    let (world, playbook) = (game.world(), &game.content.book.playbook);
    let members = world
        .bodies()
        .filter(|body| body.side == side && game.rules().kind(body.kind).can_fight())
        .take(12);
    let mut held: BTreeMap<UnitId, (Vec<Name>, Vec<Row>)> = members
        .map(|body| (body.id, (world.unit(body.id).roles.clone(), Vec::new())))
        .collect();
    let rank = |name: &&Name| {
        playbook
            .roles
            .iter()
            .find(|role| role.name == &***name)
            .map(|role| role.priority)
    };
    let letter = |name: &str| match name {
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
                    .map_or(Ink::Faint.of('·'), |name| letter(name)),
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
        Ink::side(side).of(format!("{:>4} ", unit.0)) + strip.into_iter().rev().sum()
    });
    let dealt = game
        .squad(side)
        .knowledge
        .doctrine(&game.content.book)
        .roles
        .iter()
        .map(|&id| playbook.role(id).name.as_str());
    let key = dealt
        .map(|name| letter(name) + Ink::Dim.of(format!(":{name} ")))
        .sum();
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
pub(super) fn log(timeline: &Timeline) -> Vec<Row> {
    let game = timeline.game();
    let events = (timeline.start()..=game.tick()).rev().flat_map(|tick| {
        timeline
            .events(tick)
            .iter()
            .rev()
            .map(move |event| (tick, event))
    });
    let lines = events.filter_map(|(tick, event)| {
        Some(Ink::Dim.of(format!("{tick} ")) + words::log_line(game.world(), game.rules(), event)?)
    });
    [heading("Events, newest first")]
        .into_iter()
        .chain(lines.take(200))
        .collect()
}
