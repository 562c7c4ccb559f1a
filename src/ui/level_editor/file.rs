//! Tracks the map file's last saved state, and detects when saving would overwrite something unexpectedly.

use crate::content::Error;
use crate::content::map::draft::Draft;
use crate::storage::disk::write_atomically;
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) struct MapFile {
    pub path: Option<PathBuf>,
    /// The draft when it was opened or last saved.
    saved: Draft,
    /// The file's contents at that time.
    on_disk: Option<Vec<u8>>,
    /// Whether the file is known to hold edits that the draft lacks.
    pub changed_elsewhere: bool,
}

impl MapFile {
    pub fn of(draft: &Draft) -> Self {
        Self {
            path: draft.path().map(PathBuf::from),
            saved: draft.clone(),
            changed_elsewhere: false,
            on_disk: draft.path().and_then(|path| std::fs::read(path).ok()),
        }
    }

    pub fn has_unsaved_changes(&self, draft: &Draft) -> bool {
        !self.saved.is_same_as(draft)
    }

    /// Marks the changes as discarded, so that nothing is saved on exit.
    pub fn abandon(&mut self, draft: &Draft) {
        self.saved = draft.clone();
    }

    /// Returns the reason to ask for confirmation before writing to `path`, if there is one.
    pub fn objection(&self, path: &Path) -> Option<&'static str> {
        if !path.exists() {
            None
        } else if self.path.as_deref() != Some(path) {
            Some("There is a file of that name already")
        } else if self.changed_elsewhere
            || !path.is_file()
            || std::fs::read(path).ok() != self.on_disk
        {
            Some("Something else has changed the file")
        } else if path.metadata().is_ok_and(|it| it.permissions().readonly()) {
            Some("The file is read-only")
        } else {
            None
        }
    }

    pub fn write(&mut self, draft: &Draft, path: &Path) -> Result<(), Error> {
        let text = draft.text();
        let bytes = match &self.on_disk {
            Some(bytes) if !self.has_unsaved_changes(draft) => bytes.clone(),
            Some(bytes) if bytes.contains(&b'\r') => text.replace('\n', "\r\n").into_bytes(),
            _ => text.into_bytes(),
        };
        write_atomically(path, |file| file.write_all(&bytes))?;
        self.path = Some(path.into());
        self.saved = draft.clone();
        self.on_disk = Some(bytes);
        self.changed_elsewhere = false;
        Ok(())
    }
}
