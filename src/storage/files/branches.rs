//! The saved form of the debugger's branches. Every branch starts at the same state as the save's main recording.

use crate::content::Content;
use crate::content::text::printable;
use crate::game::input::Input;
use crate::game::timeline::{Record, Recording, replay_mismatch};
use crate::game::{Game, Timeline, branches};
use crate::storage::files::validate;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedBranches {
    /// The index of the branch that the saved state belongs to.
    current: usize,
    list: Vec<Branch>,
}

#[derive(Serialize, Deserialize)]
struct Branch {
    name: String,
    forked_at: u32,
    /// How many leading records this branch shares with the main recording.
    shared: usize,
    records: Vec<Arc<Record>>,
    /// The inputs given for the tick after the branch's last record.
    unplayed: Vec<Input>,
}

impl SavedBranches {
    /// Returns `None` if the game has never been forked.
    pub fn of(branches: &branches::Branches, now: &Timeline) -> Option<Self> {
        if !branches.has_forked() {
            return None;
        }
        let past = now.recording().records;
        let mut list = Vec::new();
        for branch in branches.all(now) {
            let (records, unplayed) = branch.timeline.future();
            let shared = past.iter().zip(records).take_while(|(a, b)| a == b).count();
            list.push(Branch {
                name: branch.name,
                forked_at: branch.forked_at,
                shared,
                records: records[shared..].to_vec(),
                unplayed: unplayed.to_vec(),
            });
        }
        Some(Self {
            current: branches.current(),
            list,
        })
    }

    /// Returns the current timeline, positioned at `last`, and all the branches. `first` is the content that the game
    /// began with.
    pub fn restore(
        self,
        past: &Recording,
        first: &Content,
        last: Game,
    ) -> Result<(Timeline, branches::Branches), String> {
        const MISMATCH: &str = "its branches do not fit its game";
        let own = self.list.get(self.current).ok_or(MISMATCH)?;
        if own.shared != past.records.len() {
            return Err(MISMATCH.into());
        }
        let mut list = Vec::new();
        for (index, branch) in self.list.into_iter().enumerate() {
            let shared = past.records.get(..branch.shared).ok_or(MISMATCH)?;
            let recording = Recording {
                records: [shared, &branch.records].concat(),
                ..past.clone()
            };
            recording.replay(|_, _| true).map_err(replay_mismatch)?;
            validate::recording_names(&recording, &first.book.rules)?;
            validate::input_names(&branch.unplayed, &first.book.rules)?;
            // On the first tick, `last` would replace the starting snapshot that all the branches share.
            let is_later = last.tick() > past.start.world.tick;
            let present = (index == self.current && is_later).then(|| last.clone());
            let timeline = Timeline::open(recording, first.clone(), present);
            list.push(branches::Branch {
                name: printable(&branch.name)
                    .chars()
                    .take(branches::LONGEST_NAME)
                    .collect(),
                forked_at: branch.forked_at,
                timeline: timeline.with_unplayed(branch.unplayed),
            });
        }
        let timeline = list[self.current].timeline.clone();
        Ok((timeline, branches::Branches::new(list, self.current)))
    }
}
