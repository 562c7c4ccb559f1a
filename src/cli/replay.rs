//! `hushfire replay`: watch, verify or export.

use super::given::SCREEN;
use super::options::Common;
use super::overwrite::FilesInUse;
use crate::content::Error;
use crate::game::Timeline;
use crate::game::disk::write_atomically;
use crate::ui;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The arguments of `replay`.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay, or a save
    file: PathBuf,
    /// Apply its events again and compare each tick's checksum, with no screen
    #[arg(long)]
    verify: bool,
    /// Write it as an asciicast v2 file, with no screen
    #[arg(long, value_name = "OUT")]
    cast: Option<PathBuf>,
}

pub(super) fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    if let Some(cast) = &args.cast {
        common
            .given
            .uses_only(&["theme", "ascii"], "on `replay --cast`");
        let mut files = FilesInUse::default();
        files.input(&args.file, "the replay");
        files.mod_files(common);
        files.output(cast, "--cast")?;
    } else if args.verify {
        common.given.uses_only(&[], "on `replay --verify`");
    } else {
        common
            .given
            .uses_only(SCREEN, "on a replay, which keeps its own setup");
    }
    let mut timeline = Timeline::load(&args.file)?;
    if args.verify {
        verify(&timeline, &args.file)?;
    }
    timeline.seek(0);
    match &args.cast {
        Some(path) => Ok(write_atomically(path, |file| {
            ui::write_cast(timeline, common.theme, common.ascii, file)
        })?),
        None if args.verify => Ok(()),
        None => super::screens::open(common, ui::Start::Replay(timeline)),
    }
}

fn verify(timeline: &Timeline, path: &Path) -> anyhow::Result<()> {
    let recording = timeline.whole_recording();
    let kinds = timeline.game().rules().kinds.len();
    let verified = recording.replay(kinds, |world, record| world.checksum() == record.checksum);
    if let Err(tick) = verified {
        let cause = format!("the checksum of tick {tick} does not match its events");
        return Err(Error::in_file(path.display(), cause).into());
    }
    let ticks = recording.records.len();
    Ok(writeln!(
        std::io::stdout(),
        "ok: {ticks} ticks match their checksums"
    )?)
}
