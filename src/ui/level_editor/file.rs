//! The map's file: what was last saved, and writing without surprises.

use crate::content::Error;
use crate::content::map::draft::Draft;
use crate::game::disk::write_atomically;
use crate::ui::app::Context;
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) struct MapFile {
    pub path: Option<PathBuf>,
    /// The draft's text when it was opened or last saved.
    saved_text: String,
    /// What was in the file then.
    on_disk: Option<Vec<u8>>,
    /// Where unsaved work goes if the program ends with no chance to ask.
    rescue: Option<PathBuf>,
}

impl MapFile {
    pub fn of(draft: &Draft) -> Self {
        Self {
            path: draft.path().map(PathBuf::from),
            saved_text: draft.text(),
            on_disk: draft.path().and_then(|path| std::fs::read(path).ok()),
            rescue: None,
        }
    }

    pub fn is_behind(&self, draft: &Draft) -> bool {
        self.saved_text != draft.text()
    }

    /// Gives up the changes, so that leaving saves nothing.
    pub fn abandon(&mut self, draft: &Draft) {
        self.saved_text = draft.text();
    }

    /// Why writing there calls for a question, if it does.
    pub fn objection(&self, path: &Path) -> Option<&'static str> {
        if !path.exists() {
            None
        } else if self.path.as_deref() != Some(path) {
            Some("There is a file of that name already")
        } else if !path.is_file() || std::fs::read(path).ok() != self.on_disk {
            Some("Something else has changed the file")
        } else {
            None
        }
    }

    pub fn write(&mut self, draft: &Draft, path: &Path) -> Result<(), Error> {
        let text = draft.text();
        let bytes = match &self.on_disk {
            Some(bytes) if text == self.saved_text => bytes.clone(),
            Some(bytes) if bytes.contains(&b'\r') => text.replace('\n', "\r\n").into_bytes(),
            _ => text.clone().into_bytes(),
        };
        write_atomically(path, |file| file.write_all(&bytes))?;
        self.path = Some(path.into());
        self.saved_text = text;
        self.on_disk = Some(bytes);
        Ok(())
    }

    /// Keeps unsaved work in the save folder. The map's own file is left as it is.
    pub fn rescue(&mut self, draft: &Draft, cx: &mut Context) {
        if !self.is_behind(draft) {
            return;
        }
        let path = self
            .rescue
            .get_or_insert_with(|| cx.store.unused("drafts/map", "toml"));
        let written = write_atomically(path, |file| file.write_all(draft.text().as_bytes()));
        if cx.report(written).is_some() {
            cx.notice = Some(format!(
                "The map was not saved, so a copy is in {}",
                path.display()
            ));
        }
    }
}
