//! `hushfire sim`: one game with no screen.

use super::given::GAME;
use super::options::{Common, Ground, Usage};
use super::overwrite::{FilesInUse, is_same_file};
use crate::content::Error;
use crate::game::disk::previous;
use crate::game::files::{self, Format, Saved};
use crate::game::run::{Run, Stage};
use crate::game::{Game, Timeline};
use crate::protocol::{Event, Side};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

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

/// Where a simulation starts.
struct Opening {
    timeline: Timeline,
    /// The events of tick 0, in a new game.
    events: Vec<Event>,
    /// The run that a loaded mission is part of.
    run: Option<Run>,
}

fn refuse_overwriting(args: &Args, common: &Common) -> Result<(), Usage> {
    if args.save.is_none() && args.record.is_none() {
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
        files.output(save, "--save")?;
        if save.is_file() {
            files.output(&previous(save), "the backup of --save")?;
        }
    }
    if let Some(record) = &args.record {
        files.output(record, "--record")?;
    }
    Ok(())
}

/// Whether writing `save` only carries the loaded game forward: `load` is that save, or its backup.
fn updates(save: &Path, load: &Path) -> bool {
    let in_place =
        is_same_file(load, save) || (save.is_file() && is_same_file(load, &previous(save)));
    in_place && !files::read_header(load).is_ok_and(|header| header.format == Format::Replay)
}

fn load(path: &Path) -> Result<Opening, Error> {
    let saved = Saved::read(path)?;
    let Some(timeline) = saved.timeline else {
        let cause = "this run is between missions, so there is no game in it";
        return Err(Error::in_file(path.display(), cause));
    };
    Ok(Opening {
        timeline,
        events: Vec::new(),
        run: saved.run,
    })
}

/// Writes the game with its run. A mission that has ended is debriefed, as it is in play.
fn save(path: &Path, timeline: &Timeline, mut run: Option<Run>) -> Result<(), Error> {
    if let Some(run) = &mut run
        && run.stage == Stage::Mission
        && timeline.game().winner().is_some()
    {
        run.debrief(timeline.game());
    }
    let saved = Saved {
        run,
        ..Saved::of(timeline)
    };
    saved.write_keeping_previous(path)
}

fn begin(args: &Args, common: &Common) -> anyhow::Result<Opening> {
    if let Some(path) = &args.load {
        common
            .given
            .uses_only(&[], "with --load: a save keeps its own setup and rules");
        return Ok(load(path)?);
    }
    common.given.uses_only(GAME, "on `sim`");
    let (content, setup) = (common.content()?, common.setup());
    let map = args
        .ground
        .venue(common, &content)?
        .map(setup.seed, &content)
        .map_err(Usage)?;
    let (game, events) = Game::begin(&map, &content, &setup)?;
    Ok(Opening {
        timeline: Timeline::new(game),
        events,
        run: None,
    })
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    refuse_overwriting(args, common)?;
    let Opening {
        mut timeline,
        mut events,
        run,
    } = begin(args, common)?;
    // A past is kept only when it is to be written.
    let mut forgetful =
        (args.save.is_none() && args.record.is_none()).then(|| timeline.game().clone());
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut printing = args.events;
    loop {
        let game = forgetful.as_ref().unwrap_or(timeline.game());
        let printed = events
            .iter()
            .filter(|_| printing)
            .try_for_each(|event| writeln!(out, "{}", game.event_json(event)?));
        match printed {
            // The files that were asked for are still owed.
            Err(error) if error.kind() == ErrorKind::BrokenPipe && forgetful.is_none() => {
                printing = false
            }
            other => other?,
        }
        if game.winner().is_some() || args.ticks.is_some_and(|last| game.tick() >= last) {
            break;
        }
        events = match &mut forgetful {
            Some(game) => game.step(),
            None if timeline.advance() => timeline.events(timeline.game().tick()).to_vec(),
            None => break,
        };
    }
    if let Some(path) = &args.save {
        save(path, &timeline, run)?;
    }
    args.record
        .iter()
        .try_for_each(|path| Saved::of(&timeline).write(path, Format::Replay))?;

    let game = forgetful.as_ref().unwrap_or(timeline.game());
    match () {
        () if args.events => writeln!(out, "{}", game.end_json()?)?,
        () if args.json => writeln!(out, "{}", serde_json::to_string(&game.summary())?)?,
        () => writeln!(out, "{}", in_words(game))?,
    }
    Ok(out.flush()?)
}

fn in_words(game: &Game) -> String {
    let side = |side| {
        format!(
            "{side} ({}) has {} standing",
            game.squad(side).common.doctrine,
            game.world().standing(side).count()
        )
    };
    let (title, seed, tick) = (&game.state.title, game.state.seed, game.tick());
    let result = crate::ui::verdict(game.world()).unwrap_or("Stopped.".into());
    crate::content::text::printable(&format!(
        "{title}, seed {seed}, tick {tick}. {result} {}; {}.",
        crate::game::setup::capitalised(&side(Side::Blue)),
        side(Side::Red)
    ))
}
