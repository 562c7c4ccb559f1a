//! `hushfire arena`: many games, with win rates and faults.

use super::given::{GAME, warn_of};
use super::options::{Common, Ground, Usage};
use super::{progress_bar, thread_pool};
use crate::content::Content;
use crate::content::text::unknown;
use crate::game::arena::{Arena, Bout, FightReport, MissionReport, Report, interval};
use crate::game::run::Run;
use crate::protocol::Mode;
use crate::rules::Name;
use clap::value_parser;
use indicatif::ProgressBar;

use std::io::Write;

/// The report lists at most this many stalls and dithers.
const MOST_STALLS_LISTED: usize = 10;
/// The one part for `--without` that is in no doctrine.
const DIRECTOR: &str = "director";

/// The arguments of `arena`.
#[derive(clap::Args)]
pub(super) struct Args {
    /// How many games; their seeds run upward from --seed
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Swap the doctrines' sides in every other skirmish; "blue" in the report is then the --blue doctrine
    #[arg(long)]
    swap: bool,
    /// Carry learning from game to game, starting afresh after every N games [default: never afresh]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1000000", value_parser = value_parser!(u64).range(1..=1_000_000))]
    carry: Option<u64>,
    /// Take a system, role, routine, tactic or influence map away from blue, or in a mission from the guards; `director` stills the director
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    without: Vec<String>,
    /// Play whole five-mission runs instead of single games
    #[arg(long, conflicts_with_all = ["map", "generator", "swap", "carry"])]
    runs: bool,
    /// With --runs, the crew plays by each of these doctrines in turn, a mission each
    #[arg(
        long,
        value_name = "DOCTRINE,...",
        value_delimiter = ',',
        requires = "runs",
        conflicts_with = "blue"
    )]
    styles: Vec<String>,
    #[command(flatten)]
    ground: Ground,
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    common.given.uses_only(GAME, "on `arena`");
    let arena = arena(args, common)?;
    let pool = thread_pool(args.jobs)?;
    let bar = progress_bar(args.games, "playing");
    let text = if args.runs {
        pool.install(|| super::runs::report(&arena, args.games, &args.styles, args.json, &bar))
    } else {
        pool.install(|| games(args, &arena, &bar))
    };
    bar.finish_and_clear();
    Ok(writeln!(std::io::stdout(), "{}", text?)?)
}

fn arena(args: &Args, common: &Common) -> anyhow::Result<Arena> {
    let mut content = common.content()?;
    let mut setup = common.setup();
    let venue = args.ground.venue(common, &content)?;
    let mode = venue.mode();
    if args.swap && mode == Mode::Mission {
        let cause = "--swap needs a skirmish: name one, or add --mode skirmish";
        return Err(Usage(cause.into()).into());
    }
    if args.runs {
        common
            .given
            .ignores(&["countermeasures"], "on a run, whose guards buy their own");
    }
    if args.runs && setup.red.is_none() {
        setup.red = Some(Run::usual_guards(setup.difficulty).into());
    }
    let [mut blue, mut red] = setup.doctrines(mode, &content)?;
    let lessened = match mode {
        Mode::Mission => &mut red,
        Mode::Skirmish => &mut blue,
    };
    for part in &args.without {
        if part == DIRECTOR {
            setup.undirected = true;
        } else {
            *lessened = add_doctrine_without(&mut content, lessened, part)?;
        }
    }
    if setup.undirected && mode == Mode::Skirmish {
        warn_of("without director", "on a skirmish, which has none");
    }
    setup.blue = Some(blue.to_string());
    setup.red = Some(red.to_string());
    Ok(Arena {
        content,
        venue,
        setup,
        swap: args.swap,
        series: args.carry.unwrap_or(1),
    })
}

/// Adds a copy of a doctrine that lacks one part, and returns the copy's name.
fn add_doctrine_without(content: &mut Content, doctrine: &str, part: &str) -> Result<Name, Usage> {
    let playbook = &content.book.playbook;
    let Some(whole) = playbook.doctrine(doctrine) else {
        return Err(Usage(unknown("doctrine", doctrine, content.doctrines())));
    };
    let parts = playbook.parts(whole);
    if !parts.contains(&part) {
        let what = format!("part of {doctrine}");
        return Err(Usage(unknown(&what, part, parts.into_iter())));
    }
    let less = playbook.without(whole, part);
    let name = less.name.clone();
    *content = content.altered(|book| book.playbook.doctrines.push(less));
    Ok(name)
}

/// A count, its percentage and its interval, in columns.
pub(super) fn rate(count: u32, of: u32) -> String {
    let percent = 100.0 * f64::from(count) / f64::from(of.max(1));
    let [low, high] = interval(count, of);
    format!("{count:>6}  {percent:>5.1}%  ({low:.1} to {high:.1})")
}

fn games(args: &Args, arena: &Arena, bar: &ProgressBar) -> anyhow::Result<String> {
    let bouts = arena.play(args.games, || bar.inc(1)).map_err(Usage)?;
    let report = Report::of(&bouts, arena.venue.mode());
    if args.json {
        return Ok(serde_json::to_string(&report)?);
    }
    let mut lines = result_lines(&report, arena);
    lines.extend(stall_lines(&bouts, arena.setup.seed));
    lines.extend(fight_lines(&report.fights));
    lines.extend(tactic_lines(&report));
    if let Some(mission) = &report.mission {
        lines.extend(mission_lines(mission));
    }
    Ok(lines.join("\n"))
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
    let blue = arena.setup.blue.as_deref().unwrap_or_default();
    let red = arena.setup.red.as_deref().unwrap_or_default();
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

fn stall_lines(bouts: &[Bout], first_seed: u64) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, bout) in bouts.iter().enumerate() {
        let seed = first_seed.wrapping_add(index as u64);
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
    lines.truncate(MOST_STALLS_LISTED);
    lines
}

fn fight_lines(report: &FightReport) -> [String; 2] {
    let FightReport {
        aims,
        aims_landed,
        attacks,
        callouts,
        rushes,
        suppression_ticks,
        revivals,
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
