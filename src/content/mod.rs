//! Loads maps, rules and Lua scripts, and generates maps.

pub(crate) mod generate;
mod lua;
pub(crate) mod map;
mod rule_files;
pub(crate) mod text;
pub(crate) mod toml_file;

pub use map::Map;
pub use text::Error;
pub(crate) use text::Source;

use crate::ai::Rulebook;
use crate::ai::learning::Learned;
use crate::ai::rulebook::Deferred;
use crate::ai::script::Playbook;
use crate::rules::Rules;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

macro_rules! assets {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../assets/", $name))),)*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "rules.toml",
    "kinds.toml",
    "gadgets.toml",
    "personalities.toml",
    "callouts.toml",
    "prior.json",
    "network.json",
    "doctrines.lua",
    "roles/attacker.lua",
    "roles/fighter.lua",
    "roles/flanker.lua",
    "roles/grenadier.lua",
    "roles/healer.lua",
    "roles/lookout.lua",
    "roles/marksman.lua",
    "roles/solo.lua",
    "routines/duty.lua",
    "routines/habits.lua",
    "routines/operative.lua",
    "routines/survival.lua",
    "tactics/bound.lua",
    "tactics/flush.lua",
    "tactics/hold_exits.lua",
    "tactics/pincer.lua",
    "tactics/push.lua",
    "tactics/regroup.lua",
];

const MOST_MOD_FILES: usize = 200;
const DEEPEST_MOD_FOLDER: usize = 4;

/// The rules, roles and learned weights that a game is played by. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Content {
    pub(crate) book: Arc<Rulebook>,
    /// The files it was built from, later ones overriding earlier. A save keeps these, and so outlives the files.
    pub(crate) sources: Arc<[Source]>,
}

impl Content {
    /// What the game ships with.
    pub fn built_in() -> Self {
        static BUILT: OnceLock<Content> = OnceLock::new();
        const SOUND: &str = "the built-in files are sound";
        let playbook =
            || lua::load(&built_in_sources(), &Self::built_in().book.rules).expect(SOUND);
        let build = || {
            Self::assemble(built_in_sources(), |_, _| {
                Ok(Deferred::Later(OnceLock::new(), playbook))
            })
        };
        BUILT.get_or_init(|| build().expect(SOUND)).clone()
    }

    /// The built-in content, added to and overridden by the files in a mod folder.
    pub fn with_mod(folder: &Path) -> Result<Self, Error> {
        let mut paths = Vec::new();
        list_mod(folder, 0, &mut paths)?;
        if paths.is_empty() {
            return Err(Error::in_file(
                folder.display(),
                "there are no .lua, .toml or .json files in this mod folder",
            ));
        }
        let mut sources = built_in_sources();
        for path in paths {
            sources.push(Source::read(&path)?);
        }
        Self::from_sources(sources)
    }

    pub(crate) fn from_sources(sources: Vec<Source>) -> Result<Self, Error> {
        Self::assemble(sources, |sources, rules| {
            lua::load(sources, rules).map(Deferred::Ready)
        })
    }

    fn assemble(
        sources: Vec<Source>,
        playbook: impl FnOnce(&[Source], &Rules) -> Result<Deferred<Playbook>, Error>,
    ) -> Result<Self, Error> {
        let rules = rule_files::load(&sources)?;
        let playbook = playbook(&sources, &rules)?;
        let learned = learned(&sources)?;
        Ok(Self {
            book: Arc::new(Rulebook {
                rules,
                playbook,
                learned,
            }),
            sources: sources.into(),
        })
    }

    /// The same content with its rulebook changed, for training and for measuring. Such a change is not saved.
    pub(crate) fn altered(&self, change: impl FnOnce(&mut Rulebook)) -> Self {
        let mut altered = self.clone();
        change(Arc::make_mut(&mut altered.book));
        altered
    }

    /// The names of the doctrines that a side can play.
    pub fn doctrines(&self) -> impl Iterator<Item = &str> + Clone {
        self.book
            .playbook
            .doctrines
            .iter()
            .map(|doctrine| &*doctrine.name)
            .filter(|&name| name != "civilian")
    }
}

pub(crate) fn built_in_sources() -> Vec<Source> {
    ASSETS
        .iter()
        .map(|&(name, text)| Source::new(format!("assets/{name}"), text))
        .collect()
}

fn learned(sources: &[Source]) -> Result<Learned, Error> {
    let last = |name| sources.iter().rfind(|source| source.is_named(name));
    let mut learned = Learned::default();
    if let Some(source) = last("prior.json") {
        learned.prior = source.json()?;
    }
    if let Some(source) = last("network.json") {
        learned.network = source.json()?;
        if let Some((key, cause)) = learned.network.flaw() {
            return Err(source.error(
                source.text.find(&format!("\"{key}\"")).unwrap_or(0),
                text::printable(&cause),
            ));
        }
    }
    Ok(learned)
}

fn list_mod(folder: &Path, depth: usize, paths: &mut Vec<PathBuf>) -> Result<(), Error> {
    let unreadable = |error| {
        Error::in_file(
            folder.display(),
            format!("cannot read the mod folder: {error}"),
        )
    };
    let entries = std::fs::read_dir(folder)
        .map_err(unreadable)?
        .map(|entry| entry.map(|entry| entry.path()));
    let mut entries = entries.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
    entries.sort();
    for path in entries {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        if name.starts_with('.') || name == "maps" {
            continue;
        } else if path.is_dir() && depth < DEEPEST_MOD_FOLDER {
            list_mod(&path, depth + 1, paths)?;
        } else if name.ends_with(".lua") || ASSETS.iter().any(|(asset, _)| *asset == name) {
            paths.push(path);
        } else if name.ends_with(".toml") || name.ends_with(".json") {
            let known = ASSETS
                .iter()
                .map(|(asset, _)| *asset)
                .filter(|asset| !asset.ends_with(".lua"));
            return Err(Error::in_file(
                path.display(),
                text::unknown("mod file", &name, known),
            ));
        }
        if paths.len() > MOST_MOD_FILES {
            return Err(Error::in_file(
                folder.display(),
                format!("a mod may have at most {MOST_MOD_FILES} files"),
            ));
        }
    }
    Ok(())
}
