//! The actions that write script variables. They set no goal and take no time, so the tree continues.

use crate::ai::knowledge::Notebook;
use crate::ai::script::{Note, Writing};
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::reasoning::Places;
use crate::grid::Pos;

/// A pending write to a script variable, with its expression evaluated or its place resolved.
pub(super) enum Entry {
    Counter(i32),
    Timer(i32),
    Place(Pos),
    Blank,
}

impl Entry {
    /// Returns `None` if the notebook is inaccessible or the place is unknown.
    pub fn of(note: Note, writing: &Writing, facts: FactReader) -> Option<Self> {
        let notebook = facts.context.notebook(note.keeper)?;
        Some(match writing {
            Writing::Set(value) => Self::Counter(facts.value(value)),
            Writing::Add(amount) => Self::Counter(
                notebook
                    .counter(note.name)
                    .saturating_add(facts.value(amount)),
            ),
            Writing::Start(ticks) => Self::Timer(facts.value(ticks)),
            Writing::Remember(spot) => {
                Self::Place(Places(facts.context).locate(*spot, facts.it)?.at)
            }
            Writing::Forget => Self::Blank,
        })
    }

    pub fn write(self, note: Note, notebook: &mut Notebook, now: u32) {
        match self {
            Self::Counter(value) => notebook.set_counter(note.name, value),
            Self::Timer(ticks) => notebook.start_timer(note.name, ticks, now),
            Self::Place(at) => {
                notebook.places.insert(note.name, at);
            }
            Self::Blank => notebook.forget(note),
        }
    }
}
