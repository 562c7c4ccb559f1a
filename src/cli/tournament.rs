//! `hushfire tournament`: plays every doctrine against every other.

use super::arena::blame;
use super::options::{Common, Usage, size};
use super::report::rate;
use super::{progress_bar, thread_pool};
use crate::arena::{Arena, Tournament};
use crate::content::generate::Recipe;
use crate::game::MapSource;
use crate::game::Setup;
use crate::protocol::Mode;
use crate::rules::{Name, Rules};
use clap::value_parser;
use std::io::Write;
use std::path::PathBuf;

/// Wide enough for "100%".
const NARROWEST_COLUMN: usize = 4;

/// The arguments of `tournament`.
#[derive(clap::Args)]
pub(super) struct Args {
    /// Two or more doctrines
    #[arg(value_name = "DOCTRINE", required = true, num_args = 2..=32)]
    doctrines: Vec<String>,
    /// How many games each pair plays, changing sides after each; every pair gets the same seeds
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// A skirmish's map [default: one generated from each seed]
    #[arg(long, value_name = "MAP", conflicts_with_all = ["size", "units"])]
    map: Option<PathBuf>,
    /// The width and height of the generated maps
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(i32, i32)>,
    /// The units of both sides together, on the generated maps
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=Rules::MAX_UNITS as i64))]
    units: Option<u32>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    common
        .given
        .uses_only(&["seed", "attackers", "upgrades", "mod"], "on `tournament`");
    let mut arena = arena(args, common)?;
    let names = proper_names(&args.doctrines, &arena)?;
    let pairs = names.len() * (names.len() - 1) / 2;
    let pool = thread_pool(args.jobs)?;
    let bar = progress_bar(args.games * pairs as u64, "playing");
    let mut tournament = Tournament::default();
    for (index, one) in names.iter().enumerate() {
        for other in &names[index + 1..] {
            arena.setup.blue = Some(one.to_string());
            arena.setup.red = Some(other.to_string());
            let bouts = pool.install(|| arena.play(args.games, || bar.inc(1)));
            tournament.add(one, other, &bouts.map_err(blame)?);
        }
    }
    bar.finish_and_clear();
    let text = if args.json {
        serde_json::to_string(&tournament)?
    } else {
        table(&tournament, args.games)
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

fn arena(args: &Args, common: &Common) -> anyhow::Result<Arena> {
    let content = common.shared_content()?;
    let venue = match &args.map {
        Some(name) => MapSource::Fixed(Box::new(super::map::load(name, &content)?)),
        None => MapSource::Generated(Recipe {
            size: args.size,
            units: args.units.map(|units| units as usize),
            ..Recipe::new(Mode::Skirmish)
        }),
    };
    if venue.mode() == Mode::Mission {
        let cause = "--map needs a skirmish, since the doctrines change sides; this is a mission";
        return Err(Usage(cause.into()).into());
    }
    Ok(Arena {
        swap: true,
        ..Arena::new(content, venue, common.setup())
    })
}

fn proper_names(typed: &[String], arena: &Arena) -> anyhow::Result<Vec<Name>> {
    let mut names = Vec::new();
    for name in typed {
        let setup = Setup {
            blue: Some(name.clone()),
            ..Setup::default()
        };
        let [name, _] = setup.doctrines(Mode::Skirmish, &arena.content)?;
        if names.contains(&name) {
            return Err(Usage(format!("`{name}` is named twice")).into());
        }
        names.push(name);
    }
    Ok(names)
}

fn table(tournament: &Tournament, games: u64) -> String {
    let names: Vec<&str> = tournament
        .standings
        .iter()
        .map(|it| &*it.doctrine)
        .collect();
    let width = names
        .iter()
        .map(|name| name.len())
        .fold(NARROWEST_COLUMN, usize::max);
    let mut text = format!(
        "{games} games a pair, sides swapped. Each row's wins; 95% intervals in brackets\n{:width$}",
        ""
    );
    for name in &names {
        text += &format!("  {name:>width$}");
    }
    text += "  drawn     won  of all games";
    for standing in &tournament.standings {
        text += &format!("\n{:width$}", standing.doctrine);
        for &against in &names {
            let mut pairs = tournament.pairs.iter();
            let cell = match pairs
                .find(|it| it.doctrine == standing.doctrine && &*it.against == against)
            {
                Some(pair) => format!("{:.0}%", 100.0 * f64::from(pair.tally.wins) / games as f64),
                None => "-".into(),
            };
            text += &format!("  {cell:>width$}");
        }
        text += &format!(
            "  {:>5}  {}",
            standing.tally.draws,
            rate(standing.tally.wins, standing.tally.games())
        );
    }
    text
}
