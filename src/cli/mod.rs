//! The command-line interface. Each subcommand has its own file.

mod arena;
mod compare;
mod given;
mod map;
mod mods;
mod options;
mod overwrite;
mod replay;
mod report;
mod runs;
mod screens;
mod sim;
mod tournament;
mod train;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use given::Given;
use indicatif::{ProgressBar, ProgressStyle};
use options::{Common, Usage};
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// The exit status for invalid arguments, which matches clap's.
const BAD_USAGE: u8 = 2;

/// A stealth tactics roguelike. With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "hushfire", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

// The subcommands. Clap shows doc comments as help, so each is written for the user.
#[derive(Subcommand)]
enum Command {
    /// Play one mission, or lead a skirmish
    Play(options::Ground),
    /// Watch AI against AI
    Spectate(screens::Watched),
    /// Step through a map, a save or a replay
    Debug(screens::Watched),
    /// Draw a map, or change one
    Edit {
        /// A file, which need not exist yet, or a built-in map's name
        map: Option<std::path::PathBuf>,
    },
    /// Play AI against AI with no screen
    Sim(sim::Args),
    /// Watch, verify or export a replay
    Replay(replay::Args),
    /// Play many games, and report win rates and faults
    Arena(arena::Args),
    /// Play every pair of some doctrines, and rank them
    Tournament(tournament::Args),
    /// Rebuild the learned prior and network
    Train(train::Args),
    /// List, check and generate maps, and find paths on them
    #[command(subcommand)]
    Map(map::Command),
    /// Check a mod, or print a role as Lua
    #[command(subcommand)]
    Mod(mods::Command),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn run(Cli { command, common }: Cli) -> anyhow::Result<()> {
    match command {
        None => screens::title(&common),
        Some(Command::Play(ground)) => screens::play(&ground, &common),
        Some(Command::Spectate(args)) => screens::spectate(&args, &common),
        Some(Command::Debug(args)) => screens::debug(&args, &common),
        Some(Command::Edit { map }) => screens::edit(map.as_deref(), &common),
        Some(Command::Sim(args)) => sim::run(&args, &common),
        Some(Command::Replay(args)) => replay::run(&args, &common),
        Some(Command::Arena(args)) => arena::run(&args, &common),
        Some(Command::Tournament(args)) => tournament::run(&args, &common),
        Some(Command::Train(args)) => train::run(&args, &common),
        Some(Command::Map(command)) => map::run(&command, &common),
        Some(Command::Mod(command)) => mods::run(&command, &common),
        Some(Command::Completions { shell }) => completions(shell, &common),
    }
}

fn completions(shell: clap_complete::Shell, common: &Common) -> anyhow::Result<()> {
    common.given.uses_only(&[], "on `completions`");
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hushfire", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

/// Parses the arguments. On bad usage or `--help`, clap prints a message and exits.
fn parse() -> Cli {
    let matches = Cli::command().get_matches();
    let mut cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.common.given = Given::read(&Cli::command(), &matches);
    cli
}

/// Runs the `hushfire` program on this process's arguments.
pub fn main() -> ExitCode {
    crate::platform::prepare();
    let Err(error) = run(parse()) else {
        return ExitCode::SUCCESS;
    };
    // A broken pipe means that the reader wants no more output, which is not an error.
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    warn(format_args!("error: {error}"));
    if error.is::<Usage>() || error.is::<crate::game::SetupError>() {
        ExitCode::from(BAD_USAGE)
    } else {
        ExitCode::FAILURE
    }
}

/// Prints a line to standard error. Unlike `eprintln!`, this does not panic if standard error is closed.
fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(
        std::io::stderr(),
        "{}",
        crate::content::text::printable(&message.to_string())
    );
}

fn progress_bar(length: u64, what: &'static str) -> ProgressBar {
    let template = "{prefix} [{bar:30}] {pos}/{len} {msg} ({eta} left)";
    let style = match ProgressStyle::with_template(template) {
        Ok(style) => style.progress_chars("=> "),
        Err(_) => ProgressStyle::default_bar(),
    };
    ProgressBar::new(length).with_style(style).with_prefix(what)
}

/// Builds a pool of `jobs` threads, or one thread per core by default.
fn thread_pool(jobs: Option<u16>) -> anyhow::Result<rayon::ThreadPool> {
    const ONE_A_CORE: u16 = 0;
    let threads = jobs.unwrap_or(ONE_A_CORE);
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(threads.into())
        .build()?)
}
