//! `hushfire train`: rebuilds the prior and the network.

use super::options::Common;
use super::overwrite::{FilesInUse, Output};
use super::{progress_bar, thread_pool, warn};
use crate::storage::disk::write_atomically;
use crate::training::{GAMES_PER_GENERATION, Trainer};
use clap::value_parser;
use rayon::ThreadPool;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The learning curve has at most this many rows.
const CURVE_ROWS: usize = 20;
/// Each `#` in the learning curve represents this many percentage points.
const PERCENT_PER_MARK: usize = 2;
const PRIOR_FILE: &str = "prior.json";
const NETWORK_FILE: &str = "network.json";

/// The arguments of `train`.
#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder for prior.json and network.json; it can be given to --mod
    #[arg(long, value_name = "DIR", default_value = "learned")]
    out: PathBuf,
    /// Generations of the network; each forks 350 more games, and fits it again
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// Games to fork against each of four opponents, for the prior
    #[arg(long, value_name = "N", default_value_t = 150, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    common.given.uses_only(&["seed", "mod"], "on `train`");
    let mut files = FilesInUse::default();
    files.mod_files(common);
    files.output(&args.out.join(PRIOR_FILE), Output::Weights, "--out")?;
    files.output(&args.out.join(NETWORK_FILE), Output::Weights, "--out")?;
    // Check that the output folder can be created before spending time on training.
    std::fs::create_dir_all(&args.out).map_err(|error| {
        anyhow::anyhow!("{}: cannot make the folder: {error}", args.out.display())
    })?;
    let mut trainer = Trainer::new(&common.content()?, common.setup().seed);
    let pool = thread_pool(args.jobs)?;
    count_prior(&mut trainer, args.games, &pool).map_err(anyhow::Error::msg)?;
    train_network(&mut trainer, args.generations, &pool).map_err(anyhow::Error::msg)?;
    write_json(&args.out.join(PRIOR_FILE), &trainer.learned.prior)?;
    write_json(&args.out.join(NETWORK_FILE), &trainer.learned.network)
}

fn count_prior(trainer: &mut Trainer, games: u64, pool: &ThreadPool) -> Result<(), String> {
    let bar = progress_bar(Trainer::prior_games(games), "prior");
    pool.install(|| trainer.count_prior(games, || bar.inc(1)))?;
    bar.finish_and_clear();
    Ok(())
}

/// Trains the network and prints the learning curve as it goes. Each row is the mean of a few generations.
fn train_network(trainer: &mut Trainer, generations: u32, pool: &ThreadPool) -> Result<(), String> {
    warn("generation  missions won against assault, before its fit");
    let bar = progress_bar(u64::from(generations) * GAMES_PER_GENERATION, "network");
    let generations: Vec<u32> = (1..=generations).collect();
    for row in generations.chunks(generations.len().div_ceil(CURVE_ROWS)) {
        let mut sum = 0;
        for _ in row {
            sum += pool.install(|| trainer.improve(GAMES_PER_GENERATION, || bar.inc(1)))?;
        }
        let last = row[row.len() - 1];
        let won = sum as usize / row.len();
        let marks = "#".repeat(won / PERCENT_PER_MARK);
        bar.suspend(|| warn(format_args!("{last:>10}  {won:>3}% {marks}")));
    }
    bar.finish_and_clear();
    Ok(())
}

fn write_json(path: &Path, value: &impl serde::Serialize) -> anyhow::Result<()> {
    let json = serde_json::to_string(value)?;
    write_atomically(path, |file| writeln!(file, "{json}"))?;
    Ok(writeln!(std::io::stdout(), "wrote {}", path.display())?)
}
