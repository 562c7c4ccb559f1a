//! Mods that apply to one side only. That side's AI gets its own rulebook, while the world's rules stay shared.

use super::{Content, Diagnostics, Error, Layers, Source, add_new, rulebook};
use crate::ai::Rulebook;
use crate::protocol::Side;
use std::path::PathBuf;
use std::sync::Arc;

/// The non-Lua files that a one-side mod may contain. They affect only a side's decisions and call-outs.
const ONE_SIDE_FILES: [&str; 3] = ["callouts.toml", "prior.json", "network.json"];

/// The folders that a game's mods are read from.
#[derive(Clone, Debug, Default)]
pub(crate) struct ModFolders {
    pub shared: Option<PathBuf>,
    /// The folders of blue's and red's one-side mods.
    pub sides: [Option<PathBuf>; 2],
}

impl ModFolders {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.shared.iter().chain(self.sides.iter().flatten())
    }

    pub fn load(&self) -> Result<Content, Error> {
        let mut content = match &self.shared {
            Some(folder) => Content::with_mod(folder)?,
            None => Content::built_in(),
        };
        for (side, folder) in Side::FIGHTING.into_iter().zip(&self.sides) {
            if let Some(folder) = folder {
                content = content.with_folder(folder, Some(side))?;
            }
        }
        Ok(content)
    }
}

/// Returns the files shared by both sides, followed by those for `side` alone.
pub(super) fn files_for(side: Option<Side>, sources: &[Source]) -> Vec<Source> {
    let shared = sources.iter().filter(|source| source.side.is_none());
    let own = sources
        .iter()
        .filter(|source| side.is_some() && source.side == side);
    shared.chain(own).cloned().collect()
}

/// Builds a side's own rulebook. Returns `None` if the side has no files of its own.
pub(super) fn rulebook_for(
    side: Side,
    layers: Layers,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Arc<Rulebook>>, Error> {
    let own: Vec<&Source> = layers
        .modded
        .iter()
        .filter(|it| it.side == Some(side))
        .collect();
    if own.is_empty() {
        return Ok(None);
    }
    for source in own {
        if !source.is_lua() && !ONE_SIDE_FILES.iter().any(|name| source.is_named(name)) {
            let cause = "this changes the rules, which are the same for both sides; \
                a mod for one side has only Lua, call-outs and trained weights, so give it with --mod";
            return Err(Error::in_file(source.location(), cause));
        }
    }
    let modded = &files_for(Some(side), layers.modded);
    let mut found = Diagnostics::default();
    let book = rulebook(Layers { modded, ..layers }, &mut found)?;
    // The shared files have already been checked, so skip duplicate diagnostics.
    add_new(&mut diagnostics.mistakes, found.mistakes);
    add_new(&mut diagnostics.warnings, found.warnings);
    Ok(Some(Arc::new(book)))
}

impl Content {
    /// Returns the mod files that apply to `side`, or only the shared files if `side` is `None`.
    pub(crate) fn files_for(&self, side: Option<Side>) -> Vec<Source> {
        files_for(side, &self.sources)
    }

    /// Returns a copy in which the two sides' one-side mods are exchanged.
    pub(crate) fn with_sides_swapped(&self) -> Self {
        if self.book.sides.iter().all(Option::is_none) {
            return self.clone();
        }
        let mut sources = self.sources.to_vec();
        for source in &mut sources {
            source.side = source.side.map(Side::rival);
        }
        Self {
            sources: sources.into(),
            ..self.altered(|book| book.sides.reverse())
        }
    }
}
