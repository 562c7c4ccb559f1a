//! The work that has been done on a game in the debugger, and keeping it.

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
    /// `None` until it is first saved, or if another running copy has the file that it came from.
    pub slot: Option<Slot>,
}

impl Study {
    /// Writes the game with every branch, and says where. False if that failed.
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
