//! `hushfire arena`: plays many games and reports win rates and faults.

use super::compare::Experiment;
use super::given::{BOTS, GAME, warn_of};
use super::options::{Common, Ground, Usage};
use super::overwrite::{FilesInUse, Output};
use super::{progress_bar, report, thread_pool};
use crate::arena::{Arena, ArenaError, Report, Row};
use crate::content::text::unknown;
use crate::content::{Content, Error};
use crate::game::run::Run;
use crate::protocol::{Mode, Side};
use crate::rules::Name;
use crate::storage::disk::write_atomically;
use clap::value_parser;
use indicatif::ProgressBar;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// The only `--without` value that is not part of a doctrine.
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
    /// Write a line of JSON for each game
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    rows: Option<PathBuf>,
    /// Play each seed with and without this folder of Lua on blue, and report the difference
    #[arg(long, value_name = "DIR", conflicts_with = "runs")]
    compare: Option<PathBuf>,
    /// With --compare, give the mod to red instead: in a mission, to the guards
    #[arg(long, requires = "compare")]
    on_red: bool,
    #[command(flatten)]
    ground: Ground,
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let bots = if args.runs { &[] } else { BOTS };
    let circumstance = if args.runs {
        "on `arena --runs`"
    } else {
        "on `arena`"
    };
    common.given.uses_only(&[GAME, bots].concat(), circumstance);
    refuse_overwriting(args, common)?;
    let whole = arena(args, common)?;
    let arena = without_parts(whole.clone(), &args.without)?;
    let pool = thread_pool(args.jobs)?;
    let bar = progress_bar(args.games, "playing");
    let played = if let Some(folder) = &args.compare {
        let side = if args.on_red { Side::Red } else { Side::Blue };
        let with = without_parts(with_mod(whole, side, folder)?, &args.without)?;
        let experiment = Experiment {
            side,
            with,
            without: arena,
        };
        pool.install(|| experiment.play(args.games, args.json, &bar))
    } else if args.runs {
        let text =
            pool.install(|| super::runs::report(&arena, args.games, &args.styles, args.json, &bar));
        text.map(|text| (text, Vec::new()))
    } else {
        pool.install(|| games(args, &arena, &bar))
    };
    bar.finish_and_clear();
    let (text, rows) = played?;
    // The report is printed even if writing the rows fails, and the rows are written even if printing fails.
    let printed = writeln!(std::io::stdout(), "{text}");
    if let Some(path) = &args.rows {
        write_rows(path, &rows)?;
    }
    Ok(printed?)
}

/// Classifies an arena error: a setup failure is a usage error, but a bot failure is not.
pub(super) fn blame(error: ArenaError) -> anyhow::Error {
    match error {
        ArenaError::Setup(cause) => Usage(cause).into(),
        ArenaError::Bot { .. } => error.into(),
    }
}

fn refuse_overwriting(args: &Args, common: &Common) -> Result<(), Usage> {
    let Some(rows) = &args.rows else {
        return Ok(());
    };
    if rows.is_dir() {
        return Err(Usage(format!(
            "--rows needs a file, and {} is a folder",
            rows.display()
        )));
    }
    let mut files = FilesInUse::default();
    files.mod_files(common);
    if let Some(folder) = &args.compare {
        files.mod_folder(folder);
    }
    if let Some(map) = &args.ground.map {
        files.map(map);
    }
    files.output(rows, Output::Rows, "--rows")
}

fn write_rows(path: &Path, rows: &[Row]) -> Result<(), Error> {
    write_atomically(path, |file| {
        let mut out = BufWriter::new(file);
        for row in rows {
            writeln!(out, "{}", serde_json::to_string(row)?)?;
        }
        out.flush()
    })
}

fn with_mod(arena: Arena, side: Side, folder: &Path) -> Result<Arena, Error> {
    let content = arena.content.with_folder(folder, Some(side))?;
    for warning in content.diagnostics.warnings.iter() {
        if !arena.content.diagnostics.warnings.contains(warning) {
            super::warn(format_args!("warning: {warning}"));
        }
    }
    Ok(Arena { content, ..arena })
}

/// Removes the `--without` parts from blue's doctrine, or from the guards' doctrine in a mission.
fn without_parts(mut arena: Arena, parts: &[String]) -> Result<Arena, Usage> {
    let (side, doctrine) = match arena.venue.mode() {
        Mode::Mission => (Side::Red, arena.setup.red.get_or_insert_default()),
        Mode::Skirmish => (Side::Blue, arena.setup.blue.get_or_insert_default()),
    };
    for part in parts.iter().filter(|part| *part != DIRECTOR) {
        *doctrine = add_doctrine_without(&mut arena.content, side, doctrine, part)?.to_string();
    }
    Ok(arena)
}

/// Builds the arena with both doctrines intact, before any `--without` parts are removed from them.
fn arena(args: &Args, common: &Common) -> anyhow::Result<Arena> {
    let content = common.content()?;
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
    let [blue, red] = setup.doctrines(mode, &content)?;
    setup.undirected = args.without.iter().any(|part| part == DIRECTOR);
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
        bots: common.bots(),
    })
}

/// Adds a copy of a doctrine that lacks one part, and returns the copy's name.
fn add_doctrine_without(
    content: &mut Content,
    side: Side,
    doctrine: &str,
    part: &str,
) -> Result<Name, Usage> {
    let playbook = &content.book.of(side).playbook;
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
    *content = content.altered_for(side, |book| {
        book.change_playbook(|playbook| playbook.doctrines.push(less))
    });
    Ok(name)
}

fn games(args: &Args, arena: &Arena, bar: &ProgressBar) -> anyhow::Result<(String, Vec<Row>)> {
    let bouts = arena.play(args.games, || bar.inc(1)).map_err(blame)?;
    let rows = bouts.iter().map(|bout| Row::of(bout, None)).collect();
    let report = Report::of(&bouts, arena.venue.mode());
    if args.json {
        return Ok((serde_json::to_string(&report)?, rows));
    }
    Ok((report::in_words(&report, &bouts, arena), rows))
}
