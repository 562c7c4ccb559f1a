//! Refuses a command whose output would destroy one of its inputs, or another of its outputs.

use super::options::{Common, Usage};
use crate::content::{Map, mod_folder};
use crate::game::disk;
use std::path::{Component, Path, PathBuf};

/// The files that a command has named so far. Name the inputs, then the outputs, and only then
/// write anything.
#[derive(Default)]
pub(super) struct FilesInUse {
    /// Each file, with what it is to the command.
    files: Vec<(PathBuf, String)>,
}

impl FilesInUse {
    /// Notes a file that the command reads. `what` completes "it is also...".
    pub fn input(&mut self, path: &Path, what: &str) {
        self.files.push((path.into(), what.into()));
    }

    /// Notes a map, unless it is a built-in one and so no file.
    pub fn map(&mut self, path: &Path) {
        if Map::is_a_file(path) {
            self.input(path, "the map");
        }
    }

    /// Notes every file of the mods, if there are any.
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
        for source in &found.sources {
            if let Ok(name) = Path::new(&source.name).strip_prefix(folder.display().to_string()) {
                self.input(&folder.join(name), "a file of the mod");
            }
        }
    }

    /// Notes a file that `option` writes, unless it is already in use.
    pub fn output(&mut self, path: &Path, option: &str) -> Result<(), Usage> {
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
        self.input(path, &format!("written by {option}"));
        Ok(())
    }
}

/// Whether two paths lead to one file, or will once it is written.
pub(super) fn is_same_file(first: &Path, second: &Path) -> bool {
    let first = real_path(first);
    let second = real_path(second);
    if first.is_file() && second.is_file() {
        // Hard links have different paths.
        return same_file::is_same_file(&first, &second).unwrap_or(first == second);
    }
    first == second
}

/// Like `canonicalize`, but the file and its folders need not exist, since a write makes them.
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

/// A path that names nothing yet, with its folder made canonical if that exists.
fn with_real_folder(path: PathBuf) -> PathBuf {
    if let Some(folder) = path.parent()
        && let Some(name) = path.file_name()
        && let Ok(folder) = folder.canonicalize()
    {
        return folder.join(name);
    }
    path
}
