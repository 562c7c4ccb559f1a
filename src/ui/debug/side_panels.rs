//! The panels about a side: its plan and blackboard, the director, and the event log.

use super::insight::Insight;
use super::notebook;
use super::scores::{lasting, options};
use crate::ai::trace::{Candidate, Scored};
use crate::game::director::MAX_STRESS;
use crate::game::{Game, Timeline};
use crate::protocol::{Mode, Side};
use crate::ui::board::FogOfWar;
use crate::ui::names::Names;
use crate::ui::roster;
use crate::ui::text::heading;
use crate::ui::text::{LineExt, lines_of};
use crate::ui::theme::Ink;
use crate::ui::words::{self, named};
use ratatui::symbols::bar;
use ratatui::text::Line;
use ratatui::widgets::Sparkline;

const MAX_OPTIONS: usize = 6;
/// The number of rejected countermeasures to show.
const RUNNERS_UP: usize = 2;
const MAX_CONTACTS: usize = 8;
const MAX_LOGGED: usize = 200;

pub(super) fn side(game: &Game, insight: &Insight, width: u16) -> Vec<Line<'static>> {
    let world = game.world();
    let squad = insight.decided.side(insight.side);
    let common = &squad.knowledge;
    let plan = &squad.knowledge.plan;
    let mut rows = vec![
        Ink::side(insight.side)
            .of(format!("{} ", insight.side))
            .and(Ink::Strong.of(format!("{}  ", common.doctrine)))
            .and(roster::attack_slots(
                &FogOfWar::of(game, None),
                insight.side,
            )),
        heading("Posture ")
            .and(Ink::Text.of(plan.posture))
            .and(heading("  Tactic "))
            .and(Ink::Text.of(plan.tactic.as_deref().unwrap_or("none"))),
    ];
    rows.push(heading("Morale ").and(Ink::Text.of(format!(
        "{}, with {}% lately fallen",
        plan.appraisal.morale, plan.appraisal.losses
    ))));
    for group in &plan.squads {
        let members: Vec<String> = group
            .members
            .iter()
            .map(|&id| words::name(world, id).to_string())
            .collect();
        let mut text = format!("{}: {}", members.join(" "), group.state);
        if let Some(step) = group.step(plan.tactic(&game.content.book.of(insight.side).playbook)) {
            text += &format!(
                ", step \"{}\" since {}, {} in place",
                step.name, group.since, group.status.in_place
            );
        } else if group.has_a_lead {
            text += &format!(", bound for {}", group.target);
        }
        rows.push(heading("Squad ").and(Ink::Text.of(text)));
    }
    if let Some(tactics) = insight.tactics()
        && plan.tactic.is_some()
    {
        rows.extend(lasting(world, "tactic", tactics, MAX_OPTIONS));
    }
    if insight.side == Side::Red {
        rows.extend(countermeasures(game));
    }
    let claims = squad
        .minds
        .iter()
        .filter(|mind| mind.behaviour.claim().is_some())
        .count();
    let belief = common.board.notes.belief.tile_count();
    rows.extend([
        heading("Blackboard"),
        Ink::Dim.of(format!(" {claims} tiles claimed, {belief} left to search")),
    ]);
    rows.extend(common.board.contacts.values().take(MAX_CONTACTS).map(|it| {
        Ink::Text
            .of(" ")
            .and(named(world, it.seen.id))
            .and(Ink::Text.of(format!(" at {}, {} ago", it.seen.at, it.age(world.tick))))
    }));
    let remembered = &game.side(insight.side).knowledge.board.notebook;
    rows.extend(notebook::rows(remembered, world.tick));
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

/// Shows how the guards scored each countermeasure, and the evidence gathered in this mission so far.
fn countermeasures(game: &Game) -> Vec<Line<'static>> {
    let evidence_log = &game.state.evidence_log;
    if evidence_log.cases.is_empty() {
        return Vec::new();
    }
    let mut rows = vec![heading("Countermeasures")];
    let bought = evidence_log.cases.iter().filter(|case| case.bought).count();
    for case in evidence_log.cases.iter().take(bought + RUNNERS_UP) {
        let scored = Scored::new(
            Candidate::Countermeasure(case.measure),
            case.terms().into(),
            case.bought,
        );
        rows.extend(options(game.world(), &[scored], 1));
        let mut counts = words::run::evidence(&case.evidence);
        if counts.is_empty() {
            counts = "no evidence".into();
        }
        let record = case.record;
        rows.push(Ink::Dim.of(format!(
            "   {counts}; worked {} of {}",
            record.successes, record.trials
        )));
    }
    let so_far = words::run::evidence(&evidence_log.evidence);
    if !so_far.is_empty() {
        rows.push(Ink::Text.of(format!(" This time: {so_far}")));
    }
    rows
}

/// Bar glyphs that all have ASCII fallbacks. Zero stress is still drawn as a low bar.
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
        .data(shown.map(|&stress| stress.clamp(0, MAX_STRESS) as u64))
        .max(MAX_STRESS as u64)
        .bar_set(STRESS_BARS)
        .style(Ink::Warn);
    for line in lines_of(curve, room, 1) {
        rows.push(Ink::Text.of(" ").and(line));
    }
    rows
}

/// Returns the event log, newest first.
pub(super) fn log(timeline: &Timeline) -> Vec<Line<'static>> {
    let game = timeline.game();
    let mut rows = vec![heading("Events, newest first")];
    for tick in (timeline.start()..=game.tick()).rev() {
        for event in timeline.events(tick).iter().rev() {
            if rows.len() > MAX_LOGGED {
                return rows;
            }
            if let Some(told) = words::log_line(Names::of(game).on_tick(tick), event) {
                rows.push(Ink::Dim.of(format!("{tick} ")).and(told));
            }
        }
    }
    rows
}
