//! Finds a mod's files in its folder.

use super::text::{Error, Source, unknown};
use std::path::{Path, PathBuf};

const MOST_FILES: usize = 200;
const DEEPEST: usize = 4;

/// The files of a mod that are known by their names. Any `.lua` file is read too.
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

/// What a mod's folder holds.
#[derive(Default)]
pub(crate) struct ModFolder {
    /// Its rules and scripts, in order of path.
    pub sources: Vec<Source>,
    /// The maps that are kept with it. They are no part of its rules.
    pub maps: Vec<PathBuf>,
}

pub(crate) fn read(folder: &Path) -> Result<ModFolder, Error> {
    let mut found = ModFolder::default();
    found.add_folder(folder, 0)?;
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

/// Tells a map from a misnamed rule file, or from a page of notes.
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

/// Floor, with walls or the player's start, and no spaces as prose would have.
fn is_row_of_tiles(line: &str) -> bool {
    let row = line.trim();
    let has_floor = row.contains("..") || row.contains(",,");
    has_floor && row.contains(['#', '@']) && !row.contains(' ')
}

impl ModFolder {
    fn add_folder(&mut self, folder: &Path, depth: usize) -> Result<(), Error> {
        let unreadable = |error| {
            Error::in_file(
                folder.display(),
                format!("cannot read the mod folder: {error}"),
            )
        };
        for path in entries(folder).map_err(unreadable)? {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            if name.starts_with('.') {
                continue;
            }
            if name == "maps" {
                let files = entries(&path).unwrap_or_default();
                self.maps
                    .extend(files.into_iter().filter(|file| is_map(file)));
            } else if path.is_dir() && depth < DEEPEST {
                self.add_folder(&path, depth + 1)?;
            } else if name.ends_with(".lua") || DATA_FILES.contains(&name.as_str()) {
                self.sources.push(Source::read(&path)?);
            } else if is_map(&path) {
                self.maps.push(path);
            } else if name.ends_with(".toml") || name.ends_with(".json") {
                return Err(Error::in_file(
                    path.display(),
                    unknown("mod file", &name, DATA_FILES.into_iter()),
                ));
            }
            if self.sources.len() > MOST_FILES {
                let cause = format!("a mod may have at most {MOST_FILES} files");
                return Err(Error::in_file(folder.display(), cause));
            }
        }
        Ok(())
    }
}
