//! `hushfire map`: list, check, generate and paths.

use super::options::{Common, Generator, Usage};
use super::warn;
use crate::content::map::{Severity, moving_ai};
use crate::content::{Content, Error, Map, Source};
use crate::protocol::{Find, Mode, Side};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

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
    let (content, mut out) = (common.content()?, BufWriter::new(std::io::stdout().lock()));
    match command {
        Command::List => {
            for name in Map::built_in_names() {
                let map = Map::load(name, &content)?;
                writeln!(
                    out,
                    "{name:<11} {:<8} {:>3}x{:<3}  {}",
                    map.mode,
                    map.grid.width(),
                    map.grid.height(),
                    map.about
                )?;
            }
        }
        Command::Check { files } => {
            let mut bad = 0;
            for path in files {
                match check(path, &content)
                    .unwrap_or_else(|error| (warn(format_args!("error: {error}")), None).1)
                {
                    Some(map) => writeln!(out, "{}", contents(&map))?,
                    None => bad += 1,
                }
                out.flush()?;
            }
            anyhow::ensure!(bad == 0, "{bad} of {} failed the check", files.len());
        }
        Command::Generate(generator) => {
            let recipe = generator.recipe(common);
            if recipe.mode == Mode::Skirmish {
                common.given.ignores(&["difficulty"], "on a skirmish's map");
            } else if recipe.units.is_some() {
                common
                    .given
                    .ignores(&["difficulty"], "on a map whose --units are given");
            }
            let text = recipe
                .to_toml(common.setup().seed, &content)
                .map_err(Usage)?;
            write!(out, "{text}")?;
        }
        Command::Paths { map, scen } => {
            let grid = Map::load(map, &content)?.grid;
            for (from, to) in moving_ai::read_queries(&Source::read(scen)?, &grid)? {
                writeln!(
                    out,
                    "{}",
                    grid.path(from, to).map_or(-1, |path| path.len() as i64)
                )?;
            }
        }
    }
    Ok(out.flush()?)
}

/// Reports what is wrong with a map that can be read, and returns it if none of that is an error.
fn check(path: &Path, content: &Content) -> Result<Option<Map>, Error> {
    if path
        .as_os_str()
        .eq_ignore_ascii_case(crate::content::generate::BATTLE)
    {
        return Map::load(path, content).map(Some);
    }
    let (map, layout) = Map::read(&Map::source(path)?, content)?;
    let findings = map.lint(&layout, &content.book.rules);
    for (severity, finding) in &findings {
        warn(format_args!(
            "{}: {finding}",
            if *severity == Severity::Error {
                "error"
            } else {
                "warning"
            }
        ));
    }
    Ok(findings
        .iter()
        .all(|(severity, _)| *severity != Severity::Error)
        .then_some(map))
}

fn contents(map: &Map) -> String {
    let finds = |wanted: Find| {
        map.finds
            .iter()
            .filter(|&&(_, find)| find == wanted)
            .count()
    };
    let units = |side| map.starts(side).count();
    let counts = [
        (units(Side::Blue), "blue", "blue"),
        (units(Side::Red), "red", "red"),
        (units(Side::Civilian), "civilian", "civilians"),
        (map.sites().count(), "objective", "objectives"),
        (map.exits.len(), "exit", "exits"),
        (map.entrances.len(), "entrance", "entrances"),
        (finds(Find::Supplies), "supply crate", "supply crates"),
        (finds(Find::Loot), "loot", "loot"),
    ];
    let counts = counts
        .iter()
        .filter(|it| it.0 > 0)
        .map(|&(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }));
    let purpose = if map.mode == Mode::Mission {
        format!("mission ({})", map.objective)
    } else {
        map.mode.to_string()
    };
    format!(
        "{}: ok, {}x{} {purpose}, {}",
        map.name,
        map.grid.width(),
        map.grid.height(),
        counts.collect::<Vec<_>>().join(", ")
    )
}
