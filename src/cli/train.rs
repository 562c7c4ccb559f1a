//! `hushfire train`: rebuilds the prior and the network.

use super::options::Common;
use super::overwrite::FilesInUse;
use super::progress_bar;
use crate::game::disk::write_atomically;
use crate::game::train::{PAIRS, Trainer};
use clap::value_parser;
use std::io::Write;
use std::path::PathBuf;

/// The learning curve has at most this many rows.
const CURVE_ROWS: usize = 20;
const PRIOR_FILE: &str = "prior.json";
const NETWORK_FILE: &str = "network.json";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder for prior.json and network.json; it can be given to --mod
    #[arg(long, value_name = "DIR", default_value = "learned")]
    out: PathBuf,
    /// Generations of the network
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// Games of each tactic against each opponent, for the prior
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    common.given.uses_only(&["seed", "mod"], "on `train`");
    let mut files = FilesInUse::default();
    files.mod_files(common);
    files.output(&args.out.join(PRIOR_FILE), "--out")?;
    files.output(&args.out.join(NETWORK_FILE), "--out")?;
    // Find out now, and not after a quarter of an hour, that the result has nowhere to go.
    std::fs::create_dir_all(&args.out).map_err(|error| {
        anyhow::anyhow!("{}: cannot make the folder: {error}", args.out.display())
    })?;
    let mut trainer = Trainer::new(&common.content()?, common.setup().seed);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.jobs.unwrap_or(0).into())
        .build()?;
    let bar = progress_bar(trainer.prior_games(args.games), "prior");
    pool.install(|| trainer.count_prior(args.games, || bar.inc(1)))
        .map_err(anyhow::Error::msg)?;
    bar.finish_and_clear();

    super::warn("generation  decided games that its candidates won against squad");
    let (bar, generations) = (
        progress_bar(args.generations.into(), "network"),
        (1..=args.generations).collect::<Vec<_>>(),
    );
    for row in generations.chunks(generations.len().div_ceil(CURVE_ROWS)) {
        let mut sum = 0;
        for _ in row {
            sum += pool
                .install(|| trainer.evolve(PAIRS))
                .map_err(anyhow::Error::msg)?;
            bar.inc(1);
        }
        let won = sum as usize / row.len();
        bar.suspend(|| {
            super::warn(format_args!(
                "{:>10}  {won:>3}% {}",
                row[row.len() - 1],
                "#".repeat(won / 2)
            ))
        });
    }
    bar.finish_and_clear();

    let learned = &trainer.learned;
    for (name, json) in [
        (PRIOR_FILE, serde_json::to_string(&learned.prior)?),
        (NETWORK_FILE, serde_json::to_string(&learned.network)?),
    ] {
        let path = args.out.join(name);
        write_atomically(&path, |file| writeln!(file, "{json}"))?;
        writeln!(std::io::stdout(), "wrote {}", path.display())?;
    }
    Ok(())
}
