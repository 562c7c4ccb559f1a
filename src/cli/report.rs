//! Formats the arena's report as text.

use crate::arena::{Arena, FightReport, MatchResult, MissionReport, Report, interval};

/// The report lists at most this many stalls and dithers.
const MAX_STALLS_LISTED: usize = 10;

/// Formats a count, its percentage and its confidence interval in columns.
pub(super) fn rate(count: u32, of: u32) -> String {
    let percent = 100.0 * f64::from(count) / f64::from(of.max(1));
    let [low, high] = interval(count, of);
    format!("{count:>6}  {percent:>5.1}%  ({low:.1} to {high:.1})")
}

/// Formats the whole report as text.
pub(super) fn in_words(report: &Report, bouts: &[MatchResult], arena: &Arena) -> String {
    let mut lines = result_lines(report, arena);
    lines.extend(stall_lines(bouts));
    lines.extend(fight_lines(&report.fights));
    lines.extend(tactic_lines(report));
    if let Some(mission) = &report.mission {
        lines.extend(mission_lines(mission));
    }
    lines.join("\n")
}

fn result_lines(report: &Report, arena: &Arena) -> Vec<String> {
    let Report {
        games,
        wins,
        faults,
        distinct,
        throws,
        timed_out,
        mean_ticks,
        ..
    } = *report;
    let player = |doctrine: &Option<String>, bot: &Option<String>| {
        let with = if bot.is_some() { " with a bot" } else { "" };
        format!("{}{with}", doctrine.as_deref().unwrap_or_default())
    };
    let blue = player(&arena.setup.blue, &arena.bots.commands[0]);
    let red = player(&arena.setup.red, &arena.bots.commands[1]);
    let width = blue.len().max(red.len());
    vec![
        format!(
            "{games} games, {distinct} distinct, {mean_ticks} ticks on average; 95% intervals in brackets"
        ),
        format!("blue {blue:width$} {}", rate(wins.blue, games)),
        format!("red  {red:width$} {}", rate(wins.red, games)),
        format!("draw {:width$} {}", "", rate(wins.draw, games)),
        format!(
            "faults: {} cap, {} stall, {} own blast in {throws} throws; {timed_out} reached the time limit",
            faults.cap, faults.stall, faults.own_blast
        ),
        format!(
            "        {} dither, {} broken aim; {} games had a stall or a dither",
            faults.dither, faults.broken_aim, report.stuck_games
        ),
    ]
}

fn stall_lines(bouts: &[MatchResult]) -> Vec<String> {
    let mut lines = Vec::new();
    for bout in bouts {
        let seed = bout.seed;
        for (fault, cases) in [
            ("stall", &bout.audit.stalls),
            ("dither", &bout.audit.dithers),
        ] {
            for (unit, tick) in cases {
                lines.push(format!(
                    "  {fault}: seed {seed}, unit {}, tick {tick}",
                    unit.0
                ));
            }
        }
    }
    lines.truncate(MAX_STALLS_LISTED);
    lines
}

fn fight_lines(report: &FightReport) -> [String; 3] {
    let FightReport {
        aims,
        aims_landed,
        attacks,
        callouts,
        rushes,
        suppression_ticks,
        revivals,
        deployments,
        two_door_entries,
        crossfire_entries,
        median_tenure,
    } = report;
    let tenures: Vec<String> = median_tenure
        .iter()
        .map(|(role, ticks)| format!("{role} {ticks}"))
        .collect();
    [
        format!(
            "fights: {aims_landed} of {aims} aims landed; {callouts} call-outs to {attacks} attacks; \
             {suppression_ticks} ticks of suppression, {rushes} rushes, {revivals} revivals"
        ),
        format!(
            "squads: deployed in {deployments} games; fire from both doors in {crossfire_entries} of {two_door_entries} entries"
        ),
        format!("median ticks in a role: {}", tenures.join(", ")),
    ]
}

fn tactic_lines(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for (side, tactics) in &report.tactics {
        let shares: Vec<String> = tactics
            .iter()
            .map(|(tactic, share)| format!("{tactic} {share}%"))
            .collect();
        if !shares.is_empty() {
            lines.push(format!("{side}'s tactics: {}", shares.join(", ")));
        }
    }
    lines
}

fn mission_lines(report: &MissionReport) -> [String; 3] {
    let MissionReport {
        undetected_wins,
        detections,
        detections_by_followers,
        followers_near_percent,
        peaks,
        lulls,
        teamwork_wins,
        skills_used,
    } = report;
    let skills: Vec<String> = skills_used
        .iter()
        .map(|(name, games)| format!("; the {name} used a skill in {games} games"))
        .collect();
    [
        format!(
            "crew: {teamwork_wins} wins took teamwork{}",
            skills.concat()
        ),
        format!(
            "stealth: {undetected_wins} wins undetected; followers were seen first in \
             {detections_by_followers} of {detections} detections, and stayed near \
             {followers_near_percent}% of the time"
        ),
        format!("pacing: {lulls} of {peaks} stress peaks were followed by a lull"),
    ]
}
