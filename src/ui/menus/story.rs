//! A run's score, its mission history, and the command line that starts the same run.

use crate::game::run::{Debrief, Run};
use crate::ui::text::LineExt;
use crate::ui::text::heading;
use crate::ui::theme::Ink;
use crate::ui::words;
use ratatui::text::Line;

pub(super) fn story(run: &Run) -> Vec<Line<'static>> {
    let score = Ink::Strong.of(format!("   Score {}", run.score()));
    let mut rows = vec![heading(run.summary()).and(score)];
    for (debrief, number) in run.debriefs.iter().zip(1..) {
        rows.push(chapter(debrief, number));
    }
    rows.extend(upgrades(run));
    let mut command = format!(
        "hushfire --seed {} --difficulty {}",
        run.seed, run.difficulty
    );
    if !run.first_crew.is_empty() {
        command += &format!(" --crew {}", run.first_crew.join(","));
    }
    rows.push(heading("To share it: ").and(Ink::Text.of(command)));
    rows
}

pub(super) fn chapter(debrief: &Debrief, number: usize) -> Line<'static> {
    let ink = if debrief.won { Ink::Good } else { Ink::Bad };
    let verdict = if debrief.won { "done" } else { "failed" };
    ink.of(format!("{number}. {}, {verdict}. ", debrief.title))
        .and(Ink::Text.of(words::run::chapter(debrief)))
}

pub(super) fn upgrades(run: &Run) -> Option<Line<'static>> {
    let names: Vec<String> = run.upgrades.iter().map(|&it| words::spaced(it)).collect();
    (!names.is_empty()).then(|| heading("Upgrades ").and(Ink::Dim.of(names.join(", "))))
}
