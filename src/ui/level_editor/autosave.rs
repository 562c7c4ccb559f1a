//! Autosaves unsaved work to the save folder, and recovers it later. The map's own file is not modified.

use crate::content::Source;
use crate::content::map::draft::Draft;
use crate::storage::disk::write_atomically;
use crate::storage::slot::Slot;
use crate::ui::store::Store;
use std::io::Write;
use std::path::Path;

/// One editor's autosave file, which is created when there is first unsaved work.
#[derive(Default)]
pub(super) struct Autosave(Option<Slot>);

/// Unsaved work on the same map, left by an earlier editing session.
#[derive(Clone)]
pub(super) struct Recovered {
    pub draft: Draft,
    pub slot: Slot,
    /// Whether the map's file is newer than the autosave, so that saving this work would overwrite other edits.
    pub file_is_newer: bool,
}

/// Returns the file name prefix of a map's autosaves: the map's file stem and a checksum of its full path.
fn stem(draft: &Draft, path: Option<&Path>) -> String {
    let whole = path.and_then(|it| it.canonicalize().or_else(|_| std::path::absolute(it)).ok());
    let whole = whole.as_deref().unwrap_or(Path::new(draft.name()));
    let mut digest = flate2::Crc::new();
    digest.update(whole.as_os_str().as_encoded_bytes());
    let name = whole.file_stem().unwrap_or_default().to_string_lossy();
    format!(
        "{}-{:08x}",
        name.chars().take(40).collect::<String>(),
        digest.sum()
    )
}

impl Autosave {
    /// Finds the newest autosave of this map that no running editor has locked.
    pub fn find(draft: &Draft, store: &Store) -> Option<Recovered> {
        let stem = stem(draft, draft.path());
        store.drafts().into_iter().find_map(|path| {
            let is_of_this_map = path.file_name()?.to_string_lossy().starts_with(&stem);
            let slot = is_of_this_map.then(|| Slot::lock(path))??;
            let recovered = draft.with_text(&Source::read(slot.path()).ok()?)?;
            let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
            Some(Recovered {
                file_is_newer: draft.path().and_then(modified) > modified(slot.path()),
                draft: recovered,
                slot,
            })
        })
    }

    pub fn adopt(&mut self, slot: Slot) {
        self.0 = Some(slot);
    }

    pub fn path(&self) -> Option<&Path> {
        self.0.as_ref().map(Slot::path)
    }

    /// Writes the autosave in the background. `path` is where the map itself would be saved.
    pub fn write(&mut self, draft: &Draft, path: Option<&Path>, store: &mut Store) {
        let new_slot = || store.new_slot_for(&format!("drafts/{}", stem(draft, path)), "toml");
        let slot = self.0.get_or_insert_with(new_slot).clone();
        let draft = draft.clone();
        store.in_background(move || {
            write_atomically(slot.path(), |file| file.write_all(draft.text().as_bytes()))
        });
    }

    pub fn clear(&mut self, store: &mut Store) {
        if let Some(slot) = self.0.take() {
            store.in_background(move || slot.clear());
        }
    }
}
