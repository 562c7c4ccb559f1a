//! A study: the branches created for a game in the debugger, and saving them.

use crate::game::Timeline;
use crate::game::branches::Branches;
use crate::storage::files::Saved;
use crate::storage::slot::Slot;
use crate::ui::context::Context;

/// A game's branches, and where they are saved.
#[derive(Clone, Default)]
pub(in crate::ui) struct Study {
    pub branches: Branches,
    /// Whether leaving would lose anything.
    pub is_unsaved: bool,
    /// `None` until the study is first saved, or if another running instance has locked its original file.
    pub slot: Option<Slot>,
}

impl Study {
    /// Saves the game with every branch, and shows the path in a notice. Returns false if the write failed.
    pub fn save(&mut self, now: &Timeline, cx: &mut Context) -> bool {
        let path = self
            .slot
            .get_or_insert_with(|| cx.store.new_slot("studies/study"))
            .path();
        let saved = Saved {
            branches: self.branches.clone(),
            ..Saved::of(now)
        };
        if cx.report(saved.write_keeping_previous(path)).is_none() {
            return false;
        }
        self.is_unsaved = false;
        cx.notice = Some(format!(
            "Saved, with every branch. Open it from Replays, or by: hushfire debug {}",
            path.display()
        ));
        true
    }
}
