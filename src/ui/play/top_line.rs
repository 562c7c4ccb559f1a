//! The top line of a mission: the task, and the alarm.

use super::mission::Mission;
use crate::game::director::ALARM_LEVELS;
use crate::protocol::{Mode, Objective, Side};
use crate::ui::canvas::Canvas;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::{Ink, Tint};
use crate::ui::words;
use ratatui::layout::Rect;
use ratatui::text::Line;

/// What the next alarm level brings is announced this far ahead.
const WARNING_TICKS: i32 = 30;
const HIGHEST_ALARM: i32 = 5;

pub(super) fn draw(mission: &Mission, canvas: &mut Canvas, line: Rect) {
    let world = mission.game().world();
    canvas.fill(line, Tint::Bar);
    match world.mode {
        Mode::Skirmish => canvas.line(line, &skirmish_task(mission)),
        Mode::Mission => canvas.ends(line, &task(mission), &alarm(mission)),
    }
}

fn task(mission: &Mission) -> Line<'static> {
    let world = mission.game().world();
    let task = Ink::Strong.of(match world.mission.bearer {
        Some(bearer) => format!(" Get {} to the exit", words::name(world, bearer)),
        None if world.mission.aborted_by.is_some() => " Called off: get to an exit".into(),
        None if let Some(drill) = world.security.drill => {
            match world.drill_tender(mission.game().rules()) {
                Some(_) => {
                    return Ink::Strong.of(format!(
                        " Guard the drill: {} left",
                        words::ticks(drill.left)
                    ));
                }
                None => {
                    let way = words::bearing(mission.me().at, drill.at);
                    return Ink::Strong.of(format!(" The drill has stopped. Go back to it, {way}"));
                }
            }
        }
        None if mission.journal.objective_dropped => " Pick up the objective".into(),
        None if let Some(quarry) = world.mission.quarry => {
            format!(" Take down {}", words::name(world, quarry))
        }
        None if let machines @ 2.. = world.sites().count()
            && world.mission.objective == Objective::Sabotage =>
        {
            format!(" Sabotage {machines} machines")
        }
        None => format!(" {}", words::task(world.mission.objective)),
    });
    // Measure from the objective's carrier, who has to reach the exit, rather than from the steered operative.
    let from = mission.bearer().at;
    match mission
        .goal()
        .filter(|&goal| goal != from && !world.leaves_by(mission.bearer(), from))
    {
        Some(goal) => task.and(Ink::Dim.of(format!(", {}", words::bearing(from, goal)))),
        None => task,
    }
}

/// Returns the task line for a skirmish. Until an enemy is seen, it also says where the enemy started.
fn skirmish_task(mission: &Mission) -> Line<'static> {
    let task = Ink::Strong.of(" Be the last side standing");
    let front = mission.game().side(Side::Blue).knowledge.briefing.front;
    let here = mission.me().at;
    match front.filter(|&front| front != here && !mission.journal.has_seen_anyone()) {
        Some(front) => task.and(Ink::Dim.of(format!(
            ". The enemy started {}",
            words::bearing(here, front)
        ))),
        None => task,
    }
}

fn alarm(mission: &Mission) -> Line<'static> {
    let world = mission.game().world();
    let level = world.alarm.level;
    let dark_for = world
        .security
        .terminal
        .and_then(|it| it.until.checked_sub(world.tick));
    let coming = match ALARM_LEVELS.get(level as usize) {
        Some(_) if world.security.power_cut.is_some() => Ink::Good.of(" the power is out "),
        Some(_) if let Some(ticks) = dark_for => {
            Ink::Good.of(format!(" cameras, beams off {ticks} "))
        }
        Some(next) => match world.ticks_to_next_alarm(mission.game().rules()) {
            Some(ticks @ 1..=WARNING_TICKS) => Ink::Warn.of(format!(" {next} in {ticks} ")),
            _ => Ink::Text.of(" "),
        },
        None => {
            let ticks = world.time_limit.saturating_sub(world.tick);
            Ink::Bad.of(format!(" exits seal in {ticks} "))
        }
    };
    Ink::Dim
        .of("Alarm ")
        .and(meter(Ink::Bad, level, HIGHEST_ALARM, HIGHEST_ALARM))
        .and(coming)
}
