//! `hushfire map`: list, check, generate and paths.

use super::options::{Common, Generator, Usage};
use super::warn;
use crate::content::map::BATTLE;
use crate::content::map::{Severity, moving_ai};
use crate::content::{Content, Error, Map, Source};
use crate::protocol::{Find, Mode, Side};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

/// The subcommands of `map`.
#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// List the built-in maps
    List,
    /// Report a map's errors and warnings, or its size and contents
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a new map file
    Generate(Generator),
    /// Print the length in steps of each query in a Moving AI scenario, or -1 for none
    Paths { map: PathBuf, scen: PathBuf },
}

pub(super) fn run(command: &Command, common: &Common) -> anyhow::Result<()> {
    match command {
        Command::Generate(_) => common
            .given
            .uses_only(&["seed", "difficulty", "mod"], "on `map generate`"),
        _ => common
            .given
            .uses_only(&["mod"], "on a map that is only read"),
    }
    let content = common.content()?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    match command {
        Command::List => list(&content, &mut out)?,
        Command::Check { files } => check_all(files, &content, &mut out)?,
        Command::Generate(generator) => generate(generator, common, &content, &mut out)?,
        Command::Paths { map, scen } => paths(map, scen, &content, &mut out)?,
    }
    Ok(out.flush()?)
}

fn list(content: &Content, out: &mut impl Write) -> anyhow::Result<()> {
    for name in Map::built_in_names() {
        let Map {
            mode, grid, about, ..
        } = Map::load(name, content)?;
        let width = grid.width();
        let height = grid.height();
        writeln!(out, "{name:<17} {mode:<8} {width:>3}x{height:<3}  {about}")?;
    }
    Ok(())
}

fn generate(
    generator: &Generator,
    common: &Common,
    content: &Content,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let recipe = generator.recipe(common);
    if recipe.mode == Mode::Skirmish {
        common.given.ignores(&["difficulty"], "on a skirmish's map");
    } else if recipe.units.is_some() {
        common
            .given
            .ignores(&["difficulty"], "on a map whose --units are given");
    }
    let text = recipe
        .to_toml(common.setup().seed, content)
        .map_err(Usage)?;
    Ok(write!(out, "{text}")?)
}

fn paths(
    map: &Path,
    scenario: &Path,
    content: &Content,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let grid = load(map, content)?.grid;
    for (from, to) in moving_ai::read_queries(&Source::read(scenario)?, &grid)? {
        match grid.path(from, to) {
            Some(path) => writeln!(out, "{}", path.len())?,
            None => writeln!(out, "-1")?,
        }
    }
    Ok(())
}

/// Loads a map, and prints warnings about anything that may have been parsed incorrectly.
pub(super) fn load(path: &Path, content: &Content) -> Result<Map, Error> {
    if !Map::is_a_file(path) {
        return Map::load(path, content);
    }
    let (map, layout) = Map::open(path, content)?;
    for warning in layout.warnings {
        warn(format_args!("warning: {warning}"));
    }
    Ok(map)
}

pub(super) fn check_all(
    files: &[PathBuf],
    content: &Content,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut bad = 0;
    for path in files {
        match check(path, content) {
            Ok(Some(map)) => writeln!(out, "{}", contents(&map))?,
            Ok(None) => bad += 1,
            Err(error) => {
                warn(format_args!("error: {error}"));
                bad += 1;
            }
        }
        // Flushing keeps each map's summary line next to its warnings on standard error.
        out.flush()?;
    }
    anyhow::ensure!(bad == 0, "{bad} of {} failed the check", files.len());
    Ok(())
}

/// Prints the problems in a map that parses. Returns the map if none of them is an error.
fn check(path: &Path, content: &Content) -> Result<Option<Map>, Error> {
    if path.as_os_str().eq_ignore_ascii_case(BATTLE) {
        return Map::load(path, content).map(Some);
    }
    let (map, layout) = Map::open(path, content)?;
    let mut passed = true;
    for (severity, finding) in map.lint(&layout, &content.book.rules) {
        match severity {
            Severity::Warning => warn(format_args!("warning: {finding}")),
            Severity::Error => {
                warn(format_args!("error: {finding}"));
                passed = false;
            }
        }
    }
    Ok(passed.then_some(map))
}

fn count_finds(map: &Map, wanted: Find) -> usize {
    map.finds
        .iter()
        .filter(|&&(_, find)| find == wanted)
        .count()
}

/// Returns a one-line summary of a map's contents.
fn contents(map: &Map) -> String {
    let counts = [
        (map.starts(Side::Blue).count(), "blue", "blue"),
        (map.starts(Side::Red).count(), "red", "red"),
        (map.starts(Side::Civilian).count(), "civilian", "civilians"),
        (map.sites().count(), "objective", "objectives"),
        (map.exits.len(), "exit", "exits"),
        (map.entrances.len(), "entrance", "entrances"),
        (
            count_finds(map, Find::Supplies),
            "supply crate",
            "supply crates",
        ),
        (count_finds(map, Find::Loot), "loot", "loot"),
    ];
    let mut things = Vec::new();
    for (count, one, many) in counts {
        match count {
            0 => {}
            1 => things.push(format!("1 {one}")),
            _ => things.push(format!("{count} {many}")),
        }
    }
    let purpose = match map.mode {
        Mode::Mission => format!("mission ({})", map.objective),
        Mode::Skirmish => map.mode.to_string(),
    };
    format!(
        "{}: ok, {}x{} {purpose}, {}",
        map.name,
        map.grid.width(),
        map.grid.height(),
        things.join(", ")
    )
}
