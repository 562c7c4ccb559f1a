//! Recognises files of other formats that were passed as maps. The format is guessed from the start of the file, and
//! only after loading has failed, so that the error can name the real problem.

use crate::content::Error;
use std::io::Read;
use std::path::Path;

const HEAD_BYTES: u64 = 2048;
const GZIP: [u8; 2] = [0x1f, 0x8b];
/// The header line prefixes of Dungeon Crawl, Angband and NetHack vault files.
const VAULT_KEYS: [&str; 7] = [
    "NAME:", "TAGS:", "DEPTH:", "name:", "N:", "MAZE:", "des.map(",
];
const DRAW_IT: &str = "`hushfire edit` draws a map, and docs/maps.md has the format";

/// Adds a guess at the file's format to an error. Keeps any original line and its cause, in case the guess is wrong.
pub(super) fn explained(error: Error, path: &Path) -> Error {
    match (guess(path), error.place()) {
        (None, _) => error,
        (Some(guess), None) => Error::in_file(path.display(), guess),
        (Some(guess), Some(place)) => {
            let cause = format!(
                "{guess}; if it is meant as a Hushfire map: {}",
                error.cause()
            );
            Error::at(path.display(), place, cause)
        }
    }
}

fn guess(path: &Path) -> Option<String> {
    // A pipe has already been consumed, and reading it again would block.
    if !path.is_file() {
        return None;
    }
    let mut head = Vec::new();
    std::fs::File::open(path)
        .ok()?
        .take(HEAD_BYTES)
        .read_to_end(&mut head)
        .ok()?;
    let (text, ..) = encoding_rs::UTF_8.decode(&head);
    let text = text.trim_start();
    let is_named = |extension| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };
    let what = if head.starts_with(&GZIP) && !is_named("xp") {
        return Some("this is packed with gzip; unpack it if it is a map, or open a save or a replay with `hushfire debug`".into());
    } else if head.starts_with(&GZIP) {
        "a REXPaint image"
    } else if text.contains("tiledversion") || text.starts_with('<') && text.contains("<map") {
        "a Tiled map"
    } else if text.starts_with('{') && text.contains("\":") {
        "JSON"
    } else if text
        .lines()
        .any(|line| VAULT_KEYS.iter().any(|key| line.starts_with(key)))
    {
        "another game's vault"
    } else {
        return None;
    };
    Some(format!(
        "this looks like {what}, which Hushfire does not read; {DRAW_IT}"
    ))
}
