//! `hushfire arena`: many games, with win rates and faults.

use super::given::{GAME, warn_of};
use super::options::{Common, Ground, Usage};
use super::progress_bar;
use crate::content::text::unknown;
use crate::game::arena::{Arena, Report, interval};
use crate::game::run::{MISSIONS, Run};
use crate::protocol::Mode;
use clap::value_parser;
use rayon::prelude::*;
use std::io::Write;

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
    #[command(flatten)]
    ground: Ground,
}

fn arena(args: &Args, common: &Common) -> anyhow::Result<Arena> {
    let (mut content, mut setup) = (common.content()?, common.setup());
    let venue = args.ground.venue(common, &content)?;
    if args.swap && venue.mode() == Mode::Mission {
        return Err(
            Usage("--swap needs a skirmish: name one, or add --mode skirmish".into()).into(),
        );
    }
    if args.runs && setup.red.is_none() {
        setup.red = Some(Run::usual_guards(setup.difficulty).into());
    }
    if venue.mode() == Mode::Skirmish && args.without.iter().any(|part| part == "director") {
        warn_of("without director", "on a skirmish, which has none");
    }
    let mut doctrines = setup.doctrines(venue.mode(), &content)?;
    let lessened = &mut doctrines[usize::from(venue.mode() == Mode::Mission)];
    for part in &args.without {
        let playbook = &content.book.playbook;
        let Some(whole) = playbook.doctrine(lessened).filter(|_| part != "director") else {
            setup.undirected = true;
            continue;
        };
        if !playbook.parts(whole).contains(&part.as_str()) {
            return Err(Usage(unknown(
                &format!("part of {lessened}"),
                part,
                playbook.parts(whole).into_iter(),
            ))
            .into());
        }
        let less = playbook.without(whole, part);
        *lessened = less.name.clone();
        content = content.altered(|book| book.playbook.doctrines.push(less));
    }
    [setup.blue, setup.red] = doctrines.map(|name| Some(name.to_string()));
    Ok(Arena {
        content,
        venue,
        setup,
        swap: args.swap,
        series: args.carry.unwrap_or(1),
    })
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    common.given.uses_only(GAME, "on `arena`");
    let arena = arena(args, common)?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.jobs.unwrap_or(0).into())
        .build()?;
    let bar = progress_bar(args.games, "playing");
    let text = pool.install(|| {
        if args.runs {
            runs(args, &arena, || bar.inc(1))
        } else {
            games(args, &arena, || bar.inc(1))
        }
    });
    bar.finish_and_clear();
    Ok(writeln!(std::io::stdout(), "{}", text?)?)
}

fn rate(count: u32, of: u32) -> String {
    let [low, high] = interval(count, of);
    format!(
        "{count:>6}  {:>5.1}%  ({low:.1} to {high:.1})",
        100.0 * f64::from(count) / f64::from(of.max(1))
    )
}

fn games(args: &Args, arena: &Arena, played: impl Fn() + Sync) -> anyhow::Result<String> {
    let bouts = arena.play(args.games, played).map_err(Usage)?;
    let report = Report::of(&bouts, arena.venue.mode());
    if args.json {
        return Ok(serde_json::to_string(&report)?);
    }
    let Report {
        games,
        wins,
        faults,
        distinct,
        throws,
        timed_out,
        mean_ticks,
        ..
    } = report;
    let [blue, red] =
        [&arena.setup.blue, &arena.setup.red].map(|name| name.as_deref().unwrap_or_default());
    let width = blue.len().max(red.len());
    let mut lines = vec![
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
    ];
    let stalls = bouts
        .iter()
        .zip(0..)
        .flat_map(|(bout, index)| bout.audit.stalls.iter().map(move |&stall| (index, stall)));
    lines.extend(stalls.take(10).map(|(index, (unit, tick))| {
        format!(
            "  stall: seed {}, unit {}, tick {tick}",
            arena.setup.seed.wrapping_add(index),
            unit.0
        )
    }));
    for (side, tactics) in report
        .tactics
        .iter()
        .filter(|(_, tactics)| !tactics.is_empty())
    {
        let shares: Vec<String> = tactics
            .iter()
            .map(|(tactic, share)| format!("{tactic} {share}%"))
            .collect();
        lines.push(format!("{side}'s tactics: {}", shares.join(", ")));
    }
    if let Some(it) = report.mission {
        lines.push(format!("stealth: {} wins undetected; followers were seen first in {} of {} detections, and stayed near {}% of the time", it.undetected_wins, it.detections_by_followers, it.detections, it.followers_near_percent));
        lines.push(format!(
            "pacing: {} of {} stress peaks were followed by a lull",
            it.lulls, it.peaks
        ));
    }
    Ok(lines.join("\n"))
}

fn runs(args: &Args, arena: &Arena, played: impl Fn() + Sync) -> anyhow::Result<String> {
    let missions_won = |index: u64| {
        let mut run = Run::new(
            arena.setup.seed.wrapping_add(index),
            arena.setup.difficulty,
            &arena.content.book.rules,
        );
        run.play_out_with(&arena.content, &arena.setup)?;
        played();
        Ok(run.debriefs.iter().filter(|debrief| debrief.won).count())
    };
    let won: Vec<usize> = (0..args.games)
        .into_par_iter()
        .map(missions_won)
        .collect::<Result<_, String>>()
        .map_err(Usage)?;
    let cleared: Vec<u32> = (1..=MISSIONS)
        .map(|mission| won.iter().filter(|&&won| won >= mission).count() as u32)
        .collect();
    if args.json {
        return Ok(serde_json::json!({ "runs": args.games, "cleared": cleared }).to_string());
    }
    let lines = cleared.iter().zip(1..).map(|(&count, mission)| {
        format!("won mission {mission} {}", rate(count, args.games as u32))
    });
    Ok(format!(
        "{} runs; 95% intervals in brackets\n{}",
        args.games,
        lines.collect::<Vec<_>>().join("\n")
    ))
}
