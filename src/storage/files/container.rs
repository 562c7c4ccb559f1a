//! The container format of every save and replay version: two gzipped lines of JSON, a header and a body.

use crate::content::Error;
use crate::content::text::printable;
use crate::storage::disk::write_atomically;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

/// The version that is written, and the newest that can be read.
pub(super) const VERSION: u32 = 3;
/// The maximum size of an uncompressed body.
pub(super) const MAX_BYTES: u64 = 256 << 20;
const NEWER: &str = "a newer Hushfire wrote this";
const MAX_HEADER_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Format {
    #[serde(rename = "hushfire_save")]
    Save,
    #[serde(rename = "hushfire_replay")]
    Replay,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub format: Format,
    pub(super) version: u32,
    /// The version of the AI that wrote the file's transient AI state.
    pub(super) ai: u32,
    /// One line for a list of files.
    pub summary: String,
    /// Whether it holds a run that is over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub finished: bool,
}

/// A file whose header has been read, and whose body has not.
pub(super) struct Opened {
    pub header: Header,
    body: BufReader<GzDecoder<File>>,
}

impl Opened {
    pub fn into_body(mut self) -> io::Result<Vec<u8>> {
        let mut text = Vec::new();
        self.body.read_to_end(&mut text).map(|_| text)
    }
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::in_file(path.display(), format!("the file is damaged: {cause}"))
}

pub(super) fn open(path: &Path) -> Result<Opened, Error> {
    let fault = |cause: String| Error::in_file(path.display(), cause);
    let foreign = || fault("this is not a Hushfire save or replay, or it is damaged".into());
    let file = File::open(path).map_err(|error| fault(format!("cannot read it: {error}")))?;
    let mut body = BufReader::new(GzDecoder::new(file));
    let mut line = String::new();
    body.by_ref()
        .take(MAX_HEADER_BYTES)
        .read_line(&mut line)
        .map_err(|_| foreign())?;
    // Check the version before parsing the rest, because a newer header may have different fields.
    let header: serde_json::Value = serde_json::from_str(&line).map_err(|_| foreign())?;
    if let Some(version) = header["version"].as_u64()
        && version > VERSION.into()
    {
        return Err(fault(format!(
            "{NEWER} (format {version}; this one reads up to {VERSION})"
        )));
    }
    let mut header: Header = serde_json::from_value(header).map_err(|_| foreign())?;
    header.summary = printable(&header.summary);
    Ok(Opened { header, body })
}

pub(crate) fn read_header(path: &Path) -> Result<Header, Error> {
    Ok(open(path)?.header)
}

pub(crate) fn is_from_a_newer_release(path: &Path) -> bool {
    open(path).is_err_and(|error| error.cause().starts_with(NEWER))
}

/// Whether a file starts with the gzip magic number, which distinguishes a save or replay from a map.
pub(crate) fn is_gzip(path: &Path) -> bool {
    let mut magic = [0; 2];
    path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut magic))
            .is_ok()
        && magic == [0x1f, 0x8b]
}

/// Decompresses a file and discards the output, to check its integrity and size before allocating memory for it.
pub(super) fn check_integrity(path: &Path) -> Result<(), Error> {
    let mut body = open(path)?.body.take(MAX_BYTES + 1);
    match io::copy(&mut body, &mut io::sink()) {
        Ok(..=MAX_BYTES) => Ok(()),
        Ok(_) => Err(Error::in_file(
            path.display(),
            "it unpacks to more than the limit of 256 MiB",
        )),
        Err(error) => Err(damaged(path, error)),
    }
}

/// Whether a file was written.
#[derive(PartialEq, Eq)]
pub(super) enum Written {
    Whole,
    /// The body would have exceeded the read limit, so the existing file was left unchanged.
    TooLong,
}

/// A writer that fails once more than `room` bytes are written.
struct Limited<W> {
    inner: W,
    room: u64,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let written = self.inner.write(bytes)?;
        self.room -= written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

pub(super) fn write(
    path: &Path,
    header: &Header,
    body: &super::body::Body,
    max_bytes: u64,
) -> Result<Written, Error> {
    let mut too_long = false;
    let written = write_atomically(path, |file| {
        let mut out = BufWriter::new(GzEncoder::new(file, Compression::fast()));
        write_line(&mut out, header)?;
        let limited = Limited {
            inner: &mut out,
            room: max_bytes,
        };
        write_line(limited, body)
            .inspect_err(|error| too_long = error.kind() == io::ErrorKind::InvalidInput)?;
        out.into_inner()?.finish()?;
        Ok(())
    });
    if too_long {
        Ok(Written::TooLong)
    } else {
        written.map(|()| Written::Whole)
    }
}

fn write_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n")
}
