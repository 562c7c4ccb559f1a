//! Reads and decodes all user-supplied text files, and defines the error type for problems in them.

use crate::protocol::Side;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 16 << 20;
/// The maximum length of the cause, and of an unknown name, in an error message.
const LONGEST_CAUSE: usize = 600;
const LONGEST_NAME: usize = 60;
/// A known name with at least this Jaro similarity to an unknown one is a plausible correction.
const ALIKE: f64 = 0.7;
/// An error lists the valid choices when there are this many.
const CHOICES_WORTH_LISTING: RangeInclusive<usize> = 2..=24;
const NOT_TEXT: &str = "this is not UTF-8 text, nor UTF-16 with a byte order mark; \
    if it is in another encoding, such as Windows-1252 or GBK, save it as UTF-8";

/// A problem in a file, with its location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: String,
    /// Line and column, from 1.
    place: Option<(usize, usize)>,
    cause: String,
}

impl Error {
    pub(crate) fn in_file(file: impl Display, cause: impl Display) -> Self {
        Self {
            file: file.to_string(),
            place: None,
            cause: cause.to_string(),
        }
    }

    pub(crate) fn at(
        file: impl Display,
        (line, column): (usize, usize),
        cause: impl Display,
    ) -> Self {
        Self {
            place: Some((line, column)),
            ..Self::in_file(file, cause)
        }
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The line and column, counted from 1, if the error has a location in the file.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.file))?;
        if let Some((line, column)) = self.place {
            write!(f, ":{line}:{column}")?;
        }
        let cause: String = self.cause.chars().take(LONGEST_CAUSE).collect();
        write!(f, ": {}", printable(&cause))
    }
}

impl std::error::Error for Error {}

/// Sanitizes user text for display, by replacing control characters and bidirectional formatting characters.
pub(crate) fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    text.chars().map(printable_glyph).collect()
}

/// Returns the ASCII equivalent of a full-width character.
pub(crate) fn narrow(glyph: char) -> Option<char> {
    const OFFSET: u32 = 0xfee0;
    match glyph {
        '\u{3000}' => Some(' '),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(glyph as u32 - OFFSET),
        _ => None,
    }
}

fn printable_glyph(glyph: char) -> char {
    let reorders = matches!(glyph, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_the_line = matches!(glyph, '\u{2028}' | '\u{2029}');
    if breaks_the_line || glyph.is_control() && glyph.is_whitespace() {
        ' '
    } else if glyph.is_control() || reorders {
        char::REPLACEMENT_CHARACTER
    } else {
        glyph
    }
}

/// Builds an "unknown name" message that suggests the nearest known name.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name: String = name.chars().take(LONGEST_NAME).collect();
    let known: Vec<&str> = known.collect();
    let nearest = known
        .iter()
        .min_by_key(|choice| strsim::damerau_levenshtein(&name.to_lowercase(), choice));
    let mut message = format!("unknown {what} `{name}`");
    let is_listed = CHOICES_WORTH_LISTING.contains(&known.len());
    // When all the choices are listed, suggesting one that is not similar to the name would only mislead.
    if let Some(nearest) = nearest
        && (!is_listed || strsim::jaro(&name.to_lowercase(), nearest) >= ALIKE)
    {
        message += &format!("; did you mean `{nearest}`?");
    }
    if is_listed {
        message += &format!(" (one of: {})", known.join(", "));
    }
    message
}

/// A decoded text file, with line endings normalized to line feeds.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    /// A mod file's name is a path that starts at the mod's folder, so that saves do not reveal the folders above it.
    pub name: String,
    /// The path that the file was read from, if known. Error messages prefer this to `name`.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    pub text: String,
    /// The side that it is for, if it is part of a mod for one side only.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.side == other.side && self.text == other.text
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        // A DOS editor may end a file with Ctrl-Z.
        let text = text
            .trim_start_matches('\u{feff}')
            .trim_end_matches('\u{1a}');
        let text = if text.contains('\r') {
            text.replace("\r\r\n", "\n")
                .replace("\r\n", "\n")
                .replace('\r', "\n")
        } else {
            text.into()
        };
        Self {
            name: name.into(),
            path: None,
            text,
            side: None,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| Error::in_file(&name, format!("cannot read it: {error}")))?;
        Ok(Self {
            path: Some(path.into()),
            ..Self::decode(name, &bytes)?
        })
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Error::in_file(
                name,
                "the file is larger than the limit of 16 MiB",
            ));
        }
        // A byte order mark overrides UTF-8. Whatever is malformed becomes the replacement character.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        let is_fault = |glyph| glyph == '\0' || (malformed && glyph == char::REPLACEMENT_CHARACTER);
        match source.text.find(is_fault) {
            Some(offset) => Err(source.error(offset, NOT_TEXT)),
            None => Ok(source),
        }
    }

    /// The file's name for use in messages.
    pub fn location(&self) -> String {
        match &self.path {
            Some(path) => path.display().to_string(),
            None => self.name.clone(),
        }
    }

    pub fn is_lua(&self) -> bool {
        self.name.to_lowercase().ends_with(".lua")
    }

    pub fn is_named(&self, file_name: &str) -> bool {
        self.name
            .rsplit(['/', '\\'])
            .next()
            .is_some_and(|own| own.eq_ignore_ascii_case(file_name))
    }

    /// The line and column of a byte offset.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let start_of_line = before.rsplit('\n').next().unwrap_or_default();
        (line, start_of_line.chars().count() + 1)
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> Error {
        Error::at(self.location(), self.place(offset), cause)
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_str(&self.text).map_err(|error| {
            let line = error.line();
            let column = error.column();
            let cause = error.to_string();
            let cause = cause.trim_end_matches(&format!(" at line {line} column {column}"));
            Error::at(self.location(), (line, column.max(1)), cause)
        })
    }
}
