//! Loads maps, rules and Lua scripts, and generates maps.

pub(crate) mod changes;
pub(crate) mod edits;
mod entries;
pub(crate) mod generate;
mod lua;
pub(crate) mod map;
mod map_loading;
pub(crate) mod mod_folder;
mod one_side;
mod rule_files;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod toml_editing;
pub(crate) mod toml_file;

pub(crate) use lua::{print, tokens as lua_tokens};
pub use map::Map;
pub(crate) use one_side::ModFolders;
pub use text::Error;
pub(crate) use text::Source;

use crate::ai::Rulebook;
use crate::ai::learning::Learned;
use crate::ai::rulebook::{Lazy, lazy};
use crate::ai::script::Playbook;
use crate::protocol::Side;
use generate::drawings::{self, Drawing};
use std::path::Path;
use std::sync::{Arc, OnceLock};

macro_rules! assets {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../assets/", $name))),)*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "rules.toml",
    "kinds.toml",
    "gadgets.toml",
    "abilities.toml",
    "statuses.toml",
    "resources.toml",
    "rooms.toml",
    "upgrades.toml",
    "weapons.toml",
    "countermeasures.toml",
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
    "roles/heist.lua",
    "roles/lookout.lua",
    "roles/marksman.lua",
    "roles/solo.lua",
    "routines/assault.lua",
    "routines/duty.lua",
    "routines/habits.lua",
    "routines/operative.lua",
    "routines/squad.lua",
    "routines/survival.lua",
    "tactics/bound.lua",
    "tactics/contain.lua",
    "tactics/flush.lua",
    "tactics/hold_exits.lua",
    "tactics/pincer.lua",
    "tactics/push.lua",
    "tactics/regroup.lua",
];

const SOUND: &str = "the built-in files are sound";

/// The rules, roles and learned weights that a game uses. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Content {
    pub(crate) book: Arc<Rulebook>,
    /// The mod's files, which override the built-in ones. Saves include these, so they load without the mod's folder.
    pub(crate) sources: Arc<[Source]>,
    pub(crate) diagnostics: Arc<Diagnostics>,
    /// The room templates for generated sites.
    pub(crate) rooms: Lazy<Vec<Drawing>>,
}

/// Problems in a mod that do not prevent it from running.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnostics {
    /// Text that does not do what it appears to. A mod folder with any mistakes is rejected. The copy of a mod inside a
    /// save is accepted, since it cannot be edited.
    pub mistakes: Vec<Error>,
    /// Text that is harmless, but probably not what the author meant.
    pub warnings: Vec<Error>,
}

impl Diagnostics {
    /// The mistakes, and then the warnings.
    pub fn all(&self) -> impl Iterator<Item = &Error> {
        self.mistakes.iter().chain(&self.warnings)
    }

    /// Returns the first diagnostic that is not also in `earlier`.
    pub fn first_new(&self, earlier: &Self) -> Option<&Error> {
        self.all()
            .find(|it| !earlier.all().any(|old| old.cause() == it.cause()))
    }
}

/// The files that content is built from. Later ones override earlier.
#[derive(Clone, Copy)]
pub(crate) struct Layers<'a> {
    pub built_in: &'a [Source],
    pub modded: &'a [Source],
}

impl<'a> Layers<'a> {
    fn all(self) -> impl DoubleEndedIterator<Item = &'a Source> {
        self.built_in.iter().chain(self.modded)
    }

    fn named(self, file_name: &str) -> Vec<&'a Source> {
        self.all()
            .filter(|source| source.is_named(file_name))
            .collect()
    }
}

impl Content {
    /// The content that the game ships with.
    pub fn built_in() -> Self {
        static BUILT: OnceLock<Content> = OnceLock::new();
        BUILT
            .get_or_init(|| Self::without_scripts().expect(SOUND))
            .clone()
    }

    /// Builds the built-in content. Its scripts and room templates are loaded lazily, on first use.
    fn without_scripts() -> Result<Self, Error> {
        let layers = Layers {
            built_in: &built_in_sources(),
            modded: &[],
        };
        let book = Rulebook {
            rules: rule_files::load(layers, &mut Vec::new())?,
            playbook: lazy(built_in_playbook),
            learned: learned(layers)?,
            sides: Default::default(),
        };
        Ok(Self {
            book: Arc::new(book),
            sources: Arc::default(),
            diagnostics: Arc::default(),
            rooms: lazy(built_in_rooms),
        })
    }

    /// The built-in content, added to and overridden by the files in a mod folder.
    pub fn with_mod(folder: &Path) -> Result<Self, Error> {
        Self::built_in().with_folder(folder, None)
    }

    /// This content with a mod folder's files added, for one side or for both.
    pub(crate) fn with_folder(&self, folder: &Path, side: Option<Side>) -> Result<Self, Error> {
        let found = mod_folder::read(folder)?;
        let mut sources = self.sources.to_vec();
        sources.extend(found.sources.into_iter().map(|it| Source { side, ..it }));
        let mut content = Self::from_sources(&sources)?;
        if let Some(mistake) = content.diagnostics.mistakes.first() {
            return Err(mistake.clone());
        }
        let warnings = &mut Arc::make_mut(&mut content.diagnostics).warnings;
        warnings.extend(found.warnings);
        add_new(warnings, self.diagnostics.warnings.iter().cloned());
        Ok(content)
    }

    /// Builds the built-in content with a mod's files merged over it.
    pub(crate) fn from_sources(modded: &[Source]) -> Result<Self, Error> {
        if modded.is_empty() {
            return Ok(Self::built_in());
        }
        Self::from_layers(Layers {
            built_in: &built_in_sources(),
            modded,
        })
    }

    pub(crate) fn from_layers(layers: Layers) -> Result<Self, Error> {
        let mut diagnostics = Diagnostics::default();
        let for_both = one_side::files_for(None, layers.modded);
        let shared = Layers {
            modded: &for_both,
            ..layers
        };
        let mut book = rulebook(shared, &mut diagnostics)?;
        for side in Side::FIGHTING {
            book.sides[side as usize] = one_side::rulebook_for(side, layers, &mut diagnostics)?;
        }
        Ok(Self {
            book: Arc::new(book),
            sources: layers.modded.into(),
            diagnostics: diagnostics.into(),
            rooms: drawings::load(shared).map(|rooms| lazy(|| rooms))?,
        })
    }

    /// Returns a copy with a modified rulebook, for training and experiments. The modification is not stored in saves.
    pub(crate) fn altered(&self, change: impl FnOnce(&mut Rulebook)) -> Self {
        let mut altered = self.clone();
        change(Arc::make_mut(&mut altered.book));
        altered
    }

    /// Like `altered`, but modifies the rulebook that one side's AI uses.
    pub(crate) fn altered_for(&self, side: Side, change: impl FnOnce(&mut Rulebook)) -> Self {
        self.altered(|book| match &mut book.sides[side as usize] {
            Some(own) => change(Arc::make_mut(own)),
            None => change(book),
        })
    }

    /// The names of the doctrines that a side can play.
    pub fn doctrines(&self) -> impl Iterator<Item = &str> + Clone {
        self.book.playbook.doctrine_names()
    }
}

fn add_new(list: &mut Vec<Error>, errors: impl IntoIterator<Item = Error>) {
    for error in errors {
        if !list.contains(&error) {
            list.push(error);
        }
    }
}

fn rulebook(layers: Layers, diagnostics: &mut Diagnostics) -> Result<Rulebook, Error> {
    let rules = rule_files::load(layers, &mut diagnostics.warnings)?;
    Ok(Rulebook {
        playbook: lua::load(layers, &rules, Some(diagnostics)).map(|playbook| lazy(|| playbook))?,
        learned: learned(layers)?,
        rules,
        sides: Default::default(),
    })
}

pub(crate) fn built_in_sources() -> Vec<Source> {
    ASSETS
        .iter()
        .map(|&(name, text)| Source::new(format!("assets/{name}"), text))
        .collect()
}

fn built_in_playbook() -> Playbook {
    let layers = Layers {
        built_in: &built_in_sources(),
        modded: &[],
    };
    lua::load(layers, &Content::built_in().book.rules, None).expect(SOUND)
}

fn built_in_rooms() -> Vec<Drawing> {
    let layers = Layers {
        built_in: &built_in_sources(),
        modded: &[],
    };
    drawings::load(layers).expect(SOUND)
}

/// Loads the learned weights. A mod's file replaces the built-in one entirely.
fn learned(layers: Layers) -> Result<Learned, Error> {
    let mut learned = Learned::default();
    if let Some(source) = layers.named("prior.json").last() {
        learned.prior = source.json()?;
    }
    if let Some(source) = layers.named("network.json").last() {
        learned.network = source.json()?;
        if let Some((key, cause)) = learned.network.flaw() {
            let offset = source.text.find(&format!("\"{key}\""));
            return Err(source.error(offset.unwrap_or(0), cause));
        }
    }
    Ok(learned)
}
