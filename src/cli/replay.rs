//! `hushfire replay`: watch, verify, print or export.

use super::given::SCREEN;
use super::options::Common;
use super::overwrite::{FilesInUse, Output};
use crate::content::Error;
use crate::game::timeline::Recording;
use crate::game::{Timeline, json};
use crate::storage::disk::write_atomically;
use crate::storage::files::read_recording;
use crate::ui;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// The arguments of `replay`.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay, or a save
    file: PathBuf,
    /// Apply its events again and compare each tick's checksum, with no screen
    #[arg(long)]
    verify: bool,
    /// Print its events as `sim --events` does, with no screen
    #[arg(long, conflicts_with_all = ["json", "verify"])]
    events: bool,
    /// Print its result as `sim --json` does, with no screen
    #[arg(long, conflicts_with = "verify")]
    json: bool,
    /// Write it as an asciicast v2 file, with no screen
    #[arg(long, value_name = "OUT")]
    cast: Option<PathBuf>,
    /// Write it as one web page that plays it, with no screen
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
}

impl Args {
    /// Whether anything is to be printed. Printing needs only the file's events, not its rules or scripts.
    fn prints(&self) -> bool {
        self.verify || self.events || self.json
    }

    fn exports(&self) -> bool {
        self.cast.is_some() || self.html.is_some()
    }
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    if args.exports() {
        let circumstance = if args.cast.is_some() {
            "on `replay --cast`"
        } else {
            "on `replay --html`"
        };
        common.given.uses_only(&["theme", "ascii"], circumstance);
        let mut files = FilesInUse::default();
        files.input(&args.file, "the replay");
        files.mod_files(common);
        for (path, kind, option) in [
            (&args.cast, Output::Cast, "--cast"),
            (&args.html, Output::Html, "--html"),
        ] {
            if let Some(path) = path {
                files.output(path, kind, option)?;
            }
        }
    } else if args.prints() {
        common.given.uses_only(&[], "on a replay with no screen");
    } else {
        common
            .given
            .uses_only(SCREEN, "on a replay, which keeps its own setup");
    }
    if args.prints() {
        print(args)?;
        if !args.exports() {
            return Ok(());
        }
    }
    let mut timeline = Timeline::load(&args.file)?;
    timeline.seek(0);
    if !args.exports() {
        return super::screens::open(common, ui::Start::Replay(timeline));
    }
    let film = || ui::Film::new(timeline.clone(), common.theme, common.ascii);
    if let Some(path) = &args.cast {
        write_atomically(path, |file| ui::write_cast(film(), file))?;
    }
    if let Some(path) = &args.html {
        write_atomically(path, |file| ui::write_html(film(), file))?;
    }
    Ok(())
}

fn print(args: &Args) -> anyhow::Result<()> {
    let recording = read_recording(&args.file)?;
    let verified = verify(&recording, &args.file);
    if args.verify {
        verified?;
    } else if let Err(mismatch) = verified {
        super::warn(format_args!("warning: {mismatch}"));
    }
    let seed = recording.start.seed;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.events {
        print_events(&recording, &mut out)?;
        json::print_end(&mut out, seed, &recording.end())?;
    } else if args.json {
        json::print_summary(&mut out, seed, &recording.end())?;
    } else {
        writeln!(
            out,
            "ok: {} ticks match their checksums",
            recording.records.len()
        )?;
    }
    Ok(out.flush()?)
}

fn verify(recording: &Recording, path: &Path) -> Result<(), Error> {
    let verified = recording.replay(|world, record| world.checksum() == record.checksum);
    verified.map(drop).map_err(|tick| {
        let cause = format!("the checksum of tick {tick} does not match its events");
        Error::in_file(path.display(), cause)
    })
}

fn print_events(recording: &Recording, out: &mut impl Write) -> io::Result<()> {
    let mut printed = json::print_events(out, &recording.start.world, &recording.opening);
    // The events were validated when the file was read, so only printing can fail.
    let _ = recording.replay(|world, record| {
        if printed.is_ok() {
            printed = json::print_events(out, world, &record.turn.events);
        }
        printed.is_ok()
    });
    printed
}
