//! `hushfire sim`: one game with no screen.

use super::options::{Common, Ground, Usage};
use crate::game::files::{Format, Saved};
use crate::game::{Game, Timeline};
use crate::protocol::{Event, Side};
use std::io::{BufWriter, ErrorKind, Write};
use std::path::PathBuf;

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

fn begin(args: &Args, common: &Common) -> anyhow::Result<(Timeline, Vec<Event>)> {
    if let Some(path) = &args.load {
        return Ok((Timeline::load(path)?, Vec::new()));
    }
    let (content, setup) = (common.content()?, common.setup());
    let map = args
        .ground
        .venue(common, &content)?
        .map(setup.seed, &content)
        .map_err(Usage)?;
    let (game, events) = Game::begin(&map, &content, &setup)?;
    Ok((Timeline::new(game), events))
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let (mut timeline, mut events) = begin(args, common)?;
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
    args.save
        .iter()
        .try_for_each(|path| Saved::of(&timeline).write_keeping_previous(path))?;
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
            game.squad(side).knowledge.doctrine,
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
