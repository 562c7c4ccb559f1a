//! Finds a mod's files in its folder.

use super::text::{Error, Source, unknown};
use std::path::{Path, PathBuf};
use toml::de::DeTable;

const MAX_FILES: usize = 200;
/// Folders nested deeper than this are probably a symlink loop.
const MAX_DEPTH: usize = 16;
/// The suffixes of backup files left by editors and version control. These files are ignored without a warning.
const BACKUP_ENDINGS: [&str; 5] = ["~", "#", ".bak", ".old", ".orig"];

/// The names of the data files that a mod can contain. All `.lua` files are read too.
const DATA_FILES: [&str; 14] = [
    "rules.toml",
    "kinds.toml",
    "gadgets.toml",
    "abilities.toml",
    "statuses.toml",
    "resources.toml",
    "upgrades.toml",
    "weapons.toml",
    "countermeasures.toml",
    "rooms.toml",
    "personalities.toml",
    "callouts.toml",
    "prior.json",
    "network.json",
];

/// The contents of a mod folder.
#[derive(Default)]
pub(crate) struct ModFolder {
    /// The rule files and scripts, sorted by path.
    pub sources: Vec<Source>,
    /// The map files in the folder. They are not part of the mod's rules.
    pub maps: Vec<PathBuf>,
    /// Warnings about files that appear to be meant for the mod but are not read.
    pub warnings: Vec<Error>,
}

pub(crate) fn read(folder: &Path) -> Result<ModFolder, Error> {
    let mut found = ModFolder::default();
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    found.add_folder(folder, &[&name])?;
    if found.sources.is_empty() && found.maps.is_empty() {
        let cause = "there are no .lua, .toml or .json files in this mod folder";
        return Err(Error::in_file(folder.display(), cause));
    }
    Ok(found)
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}

/// Whether a file is a map, as opposed to a misnamed rule file or a page of notes.
fn is_map(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_sign_of_a_map = match extension.to_str() {
        _ if !path.is_file() => return false,
        Some("map") => return true,
        Some("toml") => is_grid_key,
        Some("txt") => is_row_of_tiles,
        _ => return false,
    };
    Source::read(path).is_ok_and(|source| source.text.lines().any(is_sign_of_a_map))
}

fn is_grid_key(line: &str) -> bool {
    line.split_once('=')
        .is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("grid"))
}

/// Whether a line looks like a grid row: it has floor, a wall or the player's start, and (unlike prose) no spaces.
fn is_row_of_tiles(line: &str) -> bool {
    let row = line.trim();
    let has_floor = row.contains("..") || row.contains(",,");
    has_floor && row.contains(['#', '@']) && !row.contains(' ')
}

impl ModFolder {
    /// Adds a folder's files recursively. `names` is the path from the mod's root folder to this one, inclusive.
    fn add_folder(&mut self, folder: &Path, names: &[&str]) -> Result<(), Error> {
        let fault = |cause: String| Error::in_file(folder.display(), cause);
        if names.len() > MAX_DEPTH {
            return Err(fault(format!(
                "a mod's folders may be at most {MAX_DEPTH} deep"
            )));
        }
        let paths = entries(folder)
            .map_err(|error| fault(format!("cannot read the mod folder: {error}")))?;
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') {
                continue;
            }
            let names = [names, &[&name]].concat();
            if path.is_dir() {
                self.add_folder(&path, &names)?;
            } else {
                self.add_file(&path, &names)?;
            }
            if self.sources.len() > MAX_FILES {
                return Err(fault(format!("a mod may have at most {MAX_FILES} files")));
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, names: &[&str]) -> Result<(), Error> {
        let fault = |cause: String| Error::in_file(path.display(), cause);
        let name = names[names.len() - 1].to_lowercase();
        let is_among_maps = names[1..].iter().any(|it| it.eq_ignore_ascii_case("maps"));
        if is_map(path) {
            self.maps.push(path.into());
        } else if is_read(&name) {
            let source = Source {
                name: names.join("/"),
                ..Source::read(path)?
            };
            self.refuse_a_second_copy(&source, &name)?;
            self.sources.push(source);
        } else if let Some(meant) = name.strip_suffix(".txt").filter(|it| is_read(it)) {
            return Err(fault(format!(
                "a .txt file is not read; rename it to {meant}, or move it out of the mod"
            )));
        } else if name.ends_with(".toml") || name.ends_with(".json") {
            let error = fault(unknown("mod file", &name, DATA_FILES.into_iter()));
            if !is_among_maps {
                return Err(error);
            }
            self.warnings.push(error);
        } else if looks_misnamed(&name) {
            let cause =
                "this is not read: a script's name ends in .lua, and a rule file's in .toml";
            self.warnings.push(fault(cause.into()));
        }
        Ok(())
    }

    /// Rejects an entry that is defined in two rule files of the same name, since the later one would silently win.
    /// Such files are allowed if their entries differ.
    fn refuse_a_second_copy(&self, source: &Source, name: &str) -> Result<(), Error> {
        if source.is_lua() {
            return Ok(());
        }
        for other in self.sources.iter().filter(|it| it.is_named(name)) {
            let cause = |what: &str| {
                format!(
                    "{what} is also given in {}; keep one of the two",
                    other.location()
                )
            };
            if name.ends_with(".json") {
                return Err(Error::in_file(source.location(), cause(name)));
            }
            let taken = entry_names(other);
            for (entry, offset) in entry_names(source) {
                if taken.iter().any(|(it, _)| *it == entry) {
                    return Err(source.error(offset, cause(&format!("`{entry}`"))));
                }
            }
        }
        Ok(())
    }
}

fn is_read(name: &str) -> bool {
    name.ends_with(".lua") || DATA_FILES.contains(&name)
}

/// Whether a file looks like a misnamed mod file, such as `kinds.yaml`, `spotter.luau` or `rules.toml.rtf`.
fn looks_misnamed(name: &str) -> bool {
    let stem = |name: &str| name.split('.').next().map(String::from);
    let resembles = name.contains(".lua") || DATA_FILES.iter().any(|it| stem(it) == stem(name));
    resembles && !name.ends_with(".md") && !BACKUP_ENDINGS.iter().any(|it| name.ends_with(it))
}

/// The top-level names in a TOML file, each with its offset. A file that does not parse has none.
pub(super) fn entry_names(source: &Source) -> Vec<(String, usize)> {
    let mut names = Vec::new();
    if let Ok(table) = DeTable::parse(&source.text) {
        for (key, _) in table.into_inner() {
            names.push((key.get_ref().to_lowercase(), key.span().start));
        }
    }
    names
}
