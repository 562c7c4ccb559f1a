//! Saves and replays on disk: gzip of two JSON lines, a header and a body. `docs/formats.md` describes them.

use super::disk::{previous, write_atomically};
use super::run::Run;
use super::timeline::Recording;
use super::{Game, State, Timeline};
use crate::content::text::printable;
use crate::content::{Content, Error, Source};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;
use strum::{Display, IntoStaticStr, VariantArray};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;
const MOST_HEADER_BYTES: u64 = 4096;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Format {
    #[serde(rename = "hushfire_save")]
    #[strum(serialize = "hushfire_save")]
    Save,
    #[serde(rename = "hushfire_replay")]
    #[strum(serialize = "hushfire_replay")]
    Replay,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub format: Format,
    version: u32,
    /// The version of the AI whose work in progress the file holds.
    ai: u32,
    /// One line for a list of files.
    pub summary: String,
}

#[derive(Serialize, Deserialize)]
struct Body {
    sources: Arc<[Source]>,
    /// A replay has only the recording, and a run between missions has neither.
    state: Option<State>,
    recording: Option<Recording>,
    run: Option<Run>,
}

/// All that a save or a replay holds.
#[derive(Clone, Debug)]
pub(crate) struct Saved {
    pub content: Content,
    pub timeline: Option<Timeline>,
    pub run: Option<Run>,
}

fn open(path: &Path) -> Result<(Header, BufReader<GzDecoder<File>>), Error> {
    let fault = |cause: String| Error::in_file(path.display(), cause);
    let file = File::open(path).map_err(|error| fault(format!("cannot read it: {error}")))?;
    let (mut reader, mut line) = (BufReader::new(GzDecoder::new(file)), String::new());
    let foreign = || fault("this is not a Hushfire save or replay, or it is damaged".into());
    reader
        .by_ref()
        .take(MOST_HEADER_BYTES)
        .read_line(&mut line)
        .map_err(|_| foreign())?;
    let header: Value = serde_json::from_str(&line).map_err(|_| foreign())?;
    if let Some(version) = header["version"]
        .as_u64()
        .filter(|&version| version > VERSION.into())
    {
        return Err(fault(format!(
            "a newer Hushfire wrote this (format {version}; this one reads up to {VERSION})"
        )));
    }
    let header: Header = serde_json::from_value(header).map_err(|_| foreign())?;
    Ok((
        Header {
            summary: printable(&header.summary),
            ..header
        },
        reader,
    ))
}

pub(crate) fn read_header(path: &Path) -> Result<Header, Error> {
    Ok(open(path)?.0)
}

/// Whether a file starts as gzip does, and so is no map.
pub(crate) fn is_packed(path: &Path) -> bool {
    let mut magic = [0; 2];
    path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut magic))
            .is_ok()
        && magic == [0x1f, 0x8b]
}

/// Unpacks a file into nothing, to learn that it is whole and within the limit before any memory is spent on it.
fn check_whole(path: &Path) -> Result<(), Error> {
    match io::copy(&mut open(path)?.1.take(MOST_BYTES + 1), &mut io::sink()) {
        Ok(..=MOST_BYTES) => Ok(()),
        Ok(_) => Err(Error::in_file(
            path.display(),
            "it unpacks to more than the limit of 256 MiB",
        )),
        Err(error) => Err(Error::in_file(
            path.display(),
            format!("the file is damaged: {error}"),
        )),
    }
}

/// Drops the minds' work in progress, which only the AI that wrote it can read.
fn drop_running_layer(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, field| key != "running" || !field.is_object());
            fields.values_mut().for_each(drop_running_layer);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_running_layer),
        _ => {}
    }
}

impl Saved {
    pub fn of(timeline: &Timeline) -> Self {
        Self {
            content: timeline.game().content.clone(),
            timeline: Some(timeline.clone()),
            run: None,
        }
    }

    fn summary(&self) -> String {
        let game = self.timeline.as_ref().map(Timeline::game).map(|game| {
            let result = game
                .world()
                .outcome
                .as_ref()
                .map_or(String::new(), |(_, reason)| format!(", {reason}"));
            format!(
                "{}, tick {}{result}",
                game.state.title.chars().take(40).collect::<String>(),
                game.tick()
            )
        });
        self.run
            .iter()
            .map(Run::summary)
            .chain(game)
            .collect::<Vec<_>>()
            .join(": ")
    }

    pub fn write(&self, path: &Path, format: Format) -> Result<(), Error> {
        let header = Header {
            format,
            version: VERSION,
            ai: crate::ai::VERSION,
            summary: self.summary(),
        };
        let body = Body {
            sources: self.content.sources.clone(),
            state: self
                .timeline
                .as_ref()
                .filter(|_| format == Format::Save)
                .map(|timeline| timeline.game().state.clone()),
            recording: self.timeline.as_ref().map(Timeline::recording),
            run: self.run.clone().filter(|_| format == Format::Save),
        };
        write_atomically(path, |file| {
            let mut out = BufWriter::new(GzEncoder::new(file, Compression::fast()));
            serde_json::to_writer(&mut out, &header)?;
            out.write_all(b"\n")?;
            serde_json::to_writer(&mut out, &body)?;
            out.write_all(b"\n")?;
            out.into_inner()?.finish().map(drop)
        })
    }

    /// Writes a save, and keeps the one that it replaces if that was good.
    pub fn write_keeping_previous(&self, path: &Path) -> Result<(), Error> {
        if path.is_file() && check_whole(path).is_ok() {
            // The save itself matters more, and will report whatever is wrong with the disk.
            let _ = write_atomically(&previous(path), |copy| {
                io::copy(&mut File::open(path)?, copy).map(drop)
            });
        }
        self.write(path, Format::Save)
    }

    /// A save opens where it stopped, and a replay at its start.
    pub fn read(path: &Path) -> Result<Self, Error> {
        check_whole(path)?;
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::in_file(path.display(), format!("the file is damaged: {cause}"))
        };
        let (header, reader) = open(path)?;
        let body: serde_json::Result<Body> = match header.ai == crate::ai::VERSION {
            true => serde_json::from_reader(reader),
            false => serde_json::from_reader(reader).and_then(|mut value| {
                drop_running_layer(&mut value);
                serde_json::from_value(value)
            }),
        };
        let Body {
            sources,
            state,
            recording,
            run,
        } = body.map_err(|error| damaged(&error))?;
        let load = |sources: &[Source]| {
            Content::from_sources(sources.to_vec()).map_err(|error| damaged(&error))
        };
        let content = load(&sources)?;
        state
            .iter()
            .try_for_each(|state| state.validate(&content))
            .map_err(|cause| damaged(&cause))?;
        if run.as_ref().map_or(recording.is_none(), |run| {
            !run.is_sound(recording.is_some())
        }) {
            return Err(damaged(&"it holds no game that can be played"));
        }
        let last = state.map(|state| Game {
            content: content.clone(),
            state,
        });
        let timeline = recording.map(|recording| {
            let first = if recording.sources == sources {
                content.clone()
            } else {
                load(&recording.sources)?
            };
            recording
                .start
                .validate(&first)
                .map_err(|cause| damaged(&cause))?;
            let end = recording.start.world.tick as usize + recording.records.len();
            let joins = last.as_ref().is_none_or(|game| game.tick() as usize == end);
            let applies = recording.replay(first.book.rules.kinds.len(), |_, _| joins);
            applies.map_err(|tick| {
                damaged(&format!("the events of tick {tick} do not fit the game"))
            })?;
            Ok(Timeline::open(recording, first, last))
        });
        Ok(Self {
            content,
            timeline: timeline.transpose()?,
            run,
        })
    }
}

impl Game {
    /// Writes the whole game, with its map and rules, to a file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Saved::of(&Timeline::new(self.clone())).write_keeping_previous(path.as_ref())
    }

    /// Opens a save where it stopped, or a replay at its start.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Timeline::load(path)?.game().clone())
    }
}

impl Timeline {
    /// Opens a save where it stopped, or a replay at its start, with all the past that the file holds.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let between = || {
            Error::in_file(
                path.as_ref().display(),
                "this run is between missions, so there is no game in it",
            )
        };
        Saved::read(path.as_ref())?.timeline.ok_or_else(between)
    }
}
