//! Refuses a command whose output would destroy one of its inputs, another of its outputs, or a file of another kind.

use super::options::{Common, Usage};
use crate::content::{Map, mod_folder};
use crate::storage::disk;
use crate::storage::files::{self, Format};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

/// The kinds of file that commands write.
#[derive(Clone, Copy)]
pub(super) enum Output {
    Save,
    Replay,
    Rows,
    Cast,
    Html,
    Weights,
}

impl Output {
    fn description(self) -> &'static str {
        match self {
            Self::Save => "a save",
            Self::Replay => "a replay",
            Self::Rows => "a file of rows",
            Self::Cast => "an asciicast",
            Self::Html => "a replay's web page",
            Self::Weights => "JSON",
        }
    }

    /// Whether `path` is safe to overwrite: it is missing, empty, or holds an earlier file of the same kind.
    fn may_replace(self, path: &Path) -> bool {
        const HEAD_BYTES: u64 = 4096;
        let mut head = Vec::new();
        let read =
            std::fs::File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        if !path.exists() || read.is_ok_and(|length| length == 0) {
            return true;
        }
        let head = String::from_utf8_lossy(&head);
        let is_json_with = |key: &str| head.trim_start().starts_with('{') && head.contains(key);
        // A file that is too damaged to read is identified by its extension.
        let is_packed_as = |format: Format, extension: &str| match files::read_header(path) {
            Ok(header) => header.format == format,
            Err(_) => {
                !files::is_from_a_newer_release(path)
                    && path.file_name().is_some_and(|it| {
                        it.to_string_lossy()
                            .trim_end_matches(".previous")
                            .ends_with(extension)
                    })
            }
        };
        match self {
            Self::Save => is_packed_as(Format::Save, ".save"),
            Self::Replay => is_packed_as(Format::Replay, ".replay"),
            Self::Rows => is_json_with("\"timed_out\""),
            Self::Cast => {
                // An asciicast's first line is a complete JSON header. A Tiled map also has a version and a width, but
                // its version is not an integer.
                let header = head
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .parse::<serde_json::Value>();
                header.is_ok_and(|it| it["version"] == 2 && it["width"].is_u64())
            }
            Self::Html => head.contains("<title>Hushfire"),
            Self::Weights => is_json_with(""),
        }
    }
}

/// The files that a command uses. Register the inputs first, then the outputs, before writing anything.
#[derive(Default)]
pub(super) struct FilesInUse {
    /// Each file, with a description of its role in the command.
    files: Vec<(PathBuf, String)>,
}

impl FilesInUse {
    /// Registers a file that the command reads. `what` completes the message "it is also...".
    pub fn input(&mut self, path: &Path, what: &str) {
        self.files.push((path.into(), what.into()));
    }

    /// Registers a map file as an input. Built-in maps are skipped, since they are not files.
    pub fn map(&mut self, path: &Path) {
        if Map::is_a_file(path) {
            self.input(path, "the map");
        }
    }

    /// Registers every file of every mod as an input.
    pub fn mod_files(&mut self, common: &Common) {
        for folder in common.mods().all() {
            self.mod_folder(folder);
        }
    }

    pub fn mod_folder(&mut self, folder: &Path) {
        // A mod that cannot be read is reported by the command that needs it.
        let Ok(found) = mod_folder::read(folder) else {
            return;
        };
        for path in found.sources.iter().flat_map(|it| &it.path) {
            self.input(path, "a file of the mod");
        }
    }

    /// Registers a file that `option` writes. Fails if the file is already in use or holds another kind of data.
    pub fn output(&mut self, path: &Path, kind: Output, option: &str) -> Result<(), Usage> {
        if disk::is_special(path) {
            return Ok(());
        }
        for (other, what) in &self.files {
            if is_same_file(path, other) {
                return Err(Usage(format!(
                    "{option} would overwrite {}, which is also {what}; choose another name",
                    path.display()
                )));
            }
        }
        if !kind.may_replace(path) {
            return Err(Usage(format!(
                "{option} would overwrite {}, which is not {}; choose another name, or remove it first",
                path.display(),
                kind.description()
            )));
        }
        self.input(path, &format!("written by {option}"));
        Ok(())
    }
}

/// Whether two paths refer to the same file, or will once it has been created.
pub(super) fn is_same_file(first: &Path, second: &Path) -> bool {
    let first = real_path(first);
    let second = real_path(second);
    if first.is_file() && second.is_file() {
        // Hard links have different paths.
        return same_file::is_same_file(&first, &second).unwrap_or(first == second);
    }
    first == second
}

/// Like `canonicalize`, but the file and its folders need not exist, since writing will create them.
fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let mut real = PathBuf::new();
    for component in absolute.components() {
        if component == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(component);
        if let Ok(existing) = real.canonicalize() {
            real = existing;
        } else if let Ok(target) = disk::follow_links(&real) {
            real = with_real_folder(target);
        }
    }
    real
}

/// Canonicalizes the parent folder of a path that does not exist yet, if that folder exists.
fn with_real_folder(path: PathBuf) -> PathBuf {
    if let Some(folder) = path.parent()
        && let Some(name) = path.file_name()
        && let Ok(folder) = folder.canonicalize()
    {
        return folder.join(name);
    }
    path
}
