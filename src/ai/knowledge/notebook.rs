//! Script variables. Each unit has its own notebook of variables, and each side has one that its units share.

use crate::ai::script::{Note, NoteKind};
use crate::grid::Pos;
use crate::rules::Symbol;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The largest number that a save may hold.
const LIMIT: i32 = 1_000_000;

/// Counters, timers and places, by name. The engine gives them no meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notebook {
    pub counters: BTreeMap<Symbol, i32>,
    /// The tick at which each timer expires.
    pub timers: BTreeMap<Symbol, u32>,
    pub places: BTreeMap<Symbol, Pos>,
}

impl Notebook {
    pub fn counter(&self, name: Symbol) -> i32 {
        self.counters.get(&name).copied().unwrap_or(0)
    }

    pub fn set_counter(&mut self, name: Symbol, value: i32) {
        self.counters.insert(name, value.clamp(-LIMIT, LIMIT));
    }

    pub fn ticks_left(&self, name: Symbol, now: u32) -> i32 {
        let end = self.timers.get(&name).copied().unwrap_or(0);
        end.saturating_sub(now) as i32
    }

    pub fn start_timer(&mut self, name: Symbol, ticks: i32, now: u32) {
        let end = now.saturating_add(ticks.max(0) as u32);
        self.timers.insert(name, end.min(LIMIT as u32));
    }

    pub fn place(&self, name: Symbol) -> Option<Pos> {
        self.places.get(&name).copied()
    }

    /// Whether the variable is set. An expired timer stays set, so that scripts can tell it from one that never
    /// started.
    pub fn has(&self, note: Note) -> bool {
        match note.kind {
            NoteKind::Counter => self.counters.contains_key(&note.name),
            NoteKind::Timer => self.timers.contains_key(&note.name),
            NoteKind::Place => self.places.contains_key(&note.name),
        }
    }

    pub fn forget(&mut self, note: Note) {
        match note.kind {
            NoteKind::Counter => self.counters.retain(|&name, _| name != note.name),
            NoteKind::Timer => self.timers.retain(|&name, _| name != note.name),
            NoteKind::Place => self.places.retain(|&name, _| name != note.name),
        }
    }

    /// Returns a variable's numeric value. `steps_to` gives the distance to a place, and gets `None` if it is not set.
    pub fn read(&self, note: Note, now: u32, steps_to: impl FnOnce(Option<Pos>) -> i32) -> i32 {
        match note.kind {
            NoteKind::Counter => self.counter(note.name),
            NoteKind::Timer => self.ticks_left(note.name, now),
            NoteKind::Place => steps_to(self.place(note.name)),
        }
    }
}
