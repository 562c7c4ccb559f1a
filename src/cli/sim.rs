//! `hushfire sim`: plays one game headless.

use super::given::{BOTS, GAME};
use super::options::{Common, Ground, Usage};
use super::overwrite::{FilesInUse, Output, is_same_file};
use crate::bots::Bots;
use crate::content::Error;
use crate::content::text::printable;
use crate::game::branches::Branches;
use crate::game::run::{Run, Stage};
use crate::game::{Game, Timeline, json};
use crate::protocol::{Event, Side};
use crate::rules::capitalised;
use crate::storage::disk::{folder_of, is_special, previous};
use crate::storage::files::{self, Format, Saved};
use crate::storage::slot::Slot;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The arguments of `sim`.
#[derive(clap::Args)]
pub(super) struct Args {
    /// Stop at this tick
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Print the result as one JSON object
    #[arg(long, conflicts_with = "events")]
    json: bool,
    /// Print every event as a line of JSON
    #[arg(long)]
    events: bool,
    /// Write the game where it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "generator"])]
    load: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    ground: Ground,
}

impl Args {
    fn writes_files(&self) -> bool {
        self.save.is_some() || self.record.is_some()
    }

    fn stops_at(&self, game: &Game) -> bool {
        game.winner().is_some() || self.ticks.is_some_and(|last| game.tick() >= last)
    }
}

/// The initial state of a simulation.
struct Opening {
    timeline: Timeline,
    /// The events of tick 0, in a new game.
    events: Vec<Event>,
    /// The run that a loaded mission is part of.
    run: Option<Run>,
    /// The debugger's other branches of a loaded game.
    branches: Branches,
}

fn refuse_overwriting(args: &Args, common: &Common) -> Result<(), Usage> {
    if !args.writes_files() {
        return Ok(());
    }
    let mut files = FilesInUse::default();
    files.mod_files(common);
    if let Some(map) = &args.ground.map {
        files.map(map);
    }
    if let Some(load) = &args.load
        && !args.save.as_ref().is_some_and(|save| updates(save, load))
    {
        files.input(load, "read by --load");
    }
    if let Some(save) = &args.save {
        files.output(save, Output::Save, "--save")?;
        if save.is_file() {
            files.output(&previous(save), Output::Save, "the backup of --save")?;
        }
    }
    if let Some(record) = &args.record {
        files.output(record, Output::Replay, "--record")?;
    }
    Ok(())
}

/// Whether writing `save` only updates the loaded game, because `load` is that same save or its backup.
fn updates(save: &Path, load: &Path) -> bool {
    let in_place =
        is_same_file(load, save) || (save.is_file() && is_same_file(load, &previous(save)));
    in_place && !files::read_header(load).is_ok_and(|header| header.format == Format::Replay)
}

fn in_play(path: &Path) -> Error {
    let cause = "another copy of Hushfire is playing this save; leave it there first";
    Error::in_file(path.display(), cause)
}

/// Locks the `--save` file until the game has been written.
fn lock_output(args: &Args) -> Result<Option<Slot>, Error> {
    let lock = |path: &PathBuf| Slot::lock(path.clone()).ok_or_else(|| in_play(path));
    args.save
        .as_ref()
        .filter(|it| !is_special(it))
        .map(lock)
        .transpose()
}

/// Loads a save or replay. `is_locked` says whether this command already holds the file's lock.
fn load(path: &Path, is_locked: bool) -> Result<Opening, Error> {
    let saved = Saved::read(path)?;
    // A run has permadeath, so it must not be continued here while someone is playing it.
    if saved.run.is_some() && !is_locked && Slot::lock(path.into()).is_none() {
        return Err(in_play(path));
    }
    let mut timeline = saved
        .timeline
        .ok_or_else(|| files::between_missions(path))?;
    // Hand over to the AI only at the end of the timeline. Before that, the player's inputs are recorded.
    if timeline.game().tick() == timeline.end() && timeline.game().winner().is_none() {
        for input in timeline.game().hand_over_to_the_ai() {
            timeline.give(input);
        }
    }
    Ok(Opening {
        timeline,
        events: Vec::new(),
        run: saved.run,
        branches: saved.branches,
    })
}

/// Saves the game and its run. As in normal play, a finished mission is debriefed and a finished run is recorded.
fn save(
    path: &Path,
    common: &Common,
    timeline: &Timeline,
    mut run: Option<Run>,
    branches: Branches,
) -> Result<(), Error> {
    if let Some(run) = &mut run
        && run.stage == Stage::Mission
        && timeline.game().winner().is_some()
    {
        run.debrief(timeline.game());
    }
    let saved = Saved {
        run,
        branches,
        ..Saved::of(timeline)
    };
    if let Some(run) = saved.run.clone().filter(Run::is_over) {
        files::record_run(common.save_dir.as_deref().unwrap_or(folder_of(path)), run)?;
    }
    saved.write_keeping_previous(path)
}

fn begin(args: &Args, common: &Common) -> anyhow::Result<Opening> {
    if let Some(path) = &args.load {
        common
            .given
            .uses_only(BOTS, "with --load: a save keeps its own setup and rules");
        let is_locked = args
            .save
            .as_ref()
            .is_some_and(|save| is_same_file(save, path));
        return Ok(load(path, is_locked)?);
    }
    common.given.uses_only(&[GAME, BOTS].concat(), "on `sim`");
    let content = common.content()?;
    let setup = common.setup();
    let map = args
        .ground
        .venue(common, &content)?
        .map(setup.seed, &content)
        .map_err(Usage)?;
    let game = Game::new(&map, &content, &setup)?;
    let events = game.opening.to_vec();
    Ok(Opening {
        timeline: Timeline::new(game),
        events,
        run: None,
        branches: Branches::default(),
    })
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    refuse_overwriting(args, common)?;
    let _slot = lock_output(args)?;
    let opening = begin(args, common)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let mut bots = Bots::start(&common.bots(), opening.timeline.game())?;
    let game = if args.writes_files() {
        play_and_write(args, common, opening, &mut bots, &mut out)?
    } else {
        play(args, opening, &mut bots, &mut out)?
    };
    bots.end(&game);
    if args.events {
        json::print_end(&mut out, game.state.seed, game.world())?;
    } else if args.json {
        json::print_summary(&mut out, game.state.seed, game.world())?;
    } else {
        writeln!(out, "{}", in_words(&game))?;
    }
    Ok(out.flush()?)
}

/// Plays without a timeline, because recording history costs time and memory.
fn play(
    args: &Args,
    opening: Opening,
    bots: &mut Bots,
    out: &mut impl Write,
) -> anyhow::Result<Game> {
    let mut game = opening.timeline.game().clone();
    let mut events = opening.events;
    loop {
        if args.events {
            json::print_events(out, game.world(), &events)?;
        }
        if args.stops_at(&game) {
            return Ok(game);
        }
        for input in bots.ask(&game)? {
            game.give(input);
        }
        events = game.step();
    }
}

fn play_and_write(
    args: &Args,
    common: &Common,
    opening: Opening,
    bots: &mut Bots,
    out: &mut impl Write,
) -> anyhow::Result<Game> {
    let mut timeline = opening.timeline;
    // Write the files even if a bot fails, so that the game can be inspected up to that point.
    let played = play_timeline(args, &mut timeline, opening.events, bots, out);
    if let Some(path) = &args.save {
        save(path, common, &timeline, opening.run, opening.branches)?;
    }
    if let Some(path) = &args.record {
        Saved::of(&timeline).write(path, Format::Replay)?;
    }
    played.map(|()| timeline.game().clone())
}

fn play_timeline(
    args: &Args,
    timeline: &mut Timeline,
    mut events: Vec<Event>,
    bots: &mut Bots,
    out: &mut impl Write,
) -> anyhow::Result<()> {
    let mut printing = args.events;
    loop {
        if printing {
            match json::print_events(out, timeline.game().world(), &events) {
                // The reader has closed the pipe, but the game must continue so that the files can be written.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => printing = false,
                other => other?,
            }
        }
        if args.stops_at(timeline.game()) {
            return Ok(());
        }
        for input in bots.ask(timeline.game())? {
            timeline.give(input);
        }
        if !timeline.advance() {
            return Ok(());
        }
        events = timeline.events(timeline.game().tick()).to_vec();
    }
}

fn in_words(game: &Game) -> String {
    let title = &game.state.title;
    let seed = game.state.seed;
    let tick = game.tick();
    let result = crate::ui::verdict(game.world()).unwrap_or("Stopped.".into());
    let blue = capitalised(&side_in_words(game, Side::Blue));
    let red = side_in_words(game, Side::Red);
    printable(&format!(
        "{title}, seed {seed}, tick {tick}. {result} {blue}; {red}."
    ))
}

fn side_in_words(game: &Game, side: Side) -> String {
    let doctrine = &game.side(side).knowledge.doctrine;
    let standing = game.world().fighters(game.rules(), side).count();
    format!("{side} ({doctrine}) has {standing} standing")
}
