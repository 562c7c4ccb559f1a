//! `hushfire arena --runs`: plays whole runs and reports the results of each mission.

use super::options::Usage;
use super::report::rate;
use crate::ai::learning::countermeasures::Evidence;
use crate::arena::Arena;
use crate::game::Setup;
use crate::game::run::{MISSIONS, Run, Stage};
use crate::rules::Symbol;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;

/// From this mission on, the guards have gathered enough evidence to adapt to the crew.
const FIRST_LATE_MISSION: usize = 3;

#[derive(Default, Serialize)]
struct RunsReport {
    runs: u32,
    won: u32,
    /// For each mission, the number of runs that reached it. `cleared` counts those that won it.
    played: [u32; MISSIONS],
    cleared: [u32; MISSIONS],
    rescues: u32,
    mean_score: i64,
    /// The number of missions for which the guards bought each countermeasure.
    countermeasures: BTreeMap<Symbol, u32>,
    /// The evidence that the guards gathered, summed over all runs.
    evidence: Evidence,
}

impl RunsReport {
    fn of(runs: &[Run]) -> Self {
        let mut report = Self::default();
        for run in runs {
            report.runs += 1;
            report.won += u32::from(run.stage == Stage::Won);
            for (index, debrief) in run.debriefs.iter().enumerate() {
                report.played[index] += 1;
                report.cleared[index] += u32::from(debrief.won);
                report.rescues += u32::from(debrief.rescued.is_some());
                for (&method, count) in &debrief.evidence {
                    *report.evidence.entry(method).or_default() += count;
                }
                for &measure in &debrief.countermeasures {
                    *report.countermeasures.entry(measure).or_default() += 1;
                }
            }
        }
        report.mean_score = runs.iter().map(Run::score).sum::<i64>() / runs.len().max(1) as i64;
        report
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{} runs; 95% intervals in brackets", self.runs)];
        for index in 0..MISSIONS {
            let played = self.played[index];
            lines.push(format!(
                "won mission {} {} of {played}",
                index + 1,
                rate(self.cleared[index], played)
            ));
        }
        let late = |counts: [u32; MISSIONS]| counts[FIRST_LATE_MISSION - 1..].iter().sum();
        let played = late(self.played);
        lines.push(format!(
            "won {FIRST_LATE_MISSION} to {MISSIONS}    {} of {played}",
            rate(late(self.cleared), played)
        ));
        lines.push(format!("won the run   {}", rate(self.won, self.runs)));
        lines.push(format!(
            "mean score {}; {} rescues",
            self.mean_score, self.rescues
        ));
        let bought: Vec<String> = self
            .countermeasures
            .iter()
            .map(|(name, count)| format!("{name} {count}"))
            .collect();
        lines.push(format!("countermeasures: {}", bought.join(", ")));
        lines
    }
}

/// Plays `count` runs on rayon's current pool.
pub(super) fn report(
    arena: &Arena,
    count: u64,
    styles: &[String],
    as_json: bool,
    bar: &ProgressBar,
) -> anyhow::Result<String> {
    let runs: Vec<Run> = (0..count)
        .into_par_iter()
        .map(|index| play(arena, index, styles))
        .inspect(|_| bar.inc(1))
        .collect::<Result<_, String>>()
        .map_err(Usage)?;
    let report = RunsReport::of(&runs);
    if as_json {
        return Ok(serde_json::to_string(&report)?);
    }
    Ok(report.lines().join("\n"))
}

/// Plays run number `index` to its end.
fn play(arena: &Arena, index: u64, styles: &[String]) -> Result<Run, String> {
    let setup = Setup {
        seed: arena.setup.seed.wrapping_add(index),
        ..arena.setup.clone()
    };
    let mut run = Run::new(&setup, &arena.content.book.rules)?;
    run.play_out(&arena.content, &setup, styles)?;
    Ok(run)
}
