//! The blackboard: what a side has reported. Only units that are in touch write to it or read from it.

use super::belief::Belief;
use crate::ai::unit::memory::Contact;
use crate::grid::{Grid, Pos};
use crate::protocol::{Hazard, UnitId};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Blackboard {
    pub contacts: BTreeMap<UnitId, Contact>,
    /// The side's own live grenades, called out as they were thrown.
    pub thrown: Vec<Hazard>,
    pub wedges: Vec<Pos>,
    /// Colleagues whose fall is known, so that one body raises one alarm.
    pub mourned: BTreeSet<UnitId>,
    /// Colleagues who have fallen unnoticed: when, for the roll call.
    pub silent: BTreeMap<UnitId, u32>,
    /// When a hostile guard last had an operative in sight.
    pub spotted_at: Option<u32>,
    /// When the side last dealt or took damage.
    pub blood_at: u32,
    #[serde(default)]
    pub running: Notes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notes {
    pub belief: Belief,
    /// When each region was last stood in or sent to, by its centre.
    pub searched: Vec<(Pos, u32)>,
    /// Where a side with no lead is heading, together.
    pub hunt: Option<Pos>,
    /// Floor that a cone has been seen on.
    pub swept: TileSet,
    /// How many points of a quarry's beat have been tried.
    pub sites_tried: usize,
    /// From -100 to 100: whether the enemy has lately been backing off or coming on.
    pub closing: i32,
    /// Where and when each enemy was seen as his last move was counted toward his habit.
    pub looks: BTreeMap<UnitId, (Pos, u32)>,
}

impl Blackboard {
    /// The contacts no older than `ticks`.
    pub fn recent(&self, now: u32, ticks: u32) -> impl Iterator<Item = &Contact> + Clone {
        self.contacts
            .values()
            .filter(move |contact| contact.age(now) <= ticks)
    }
}

/// A bit for each tile of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TileSet(Vec<u32>);

impl TileSet {
    pub fn contains(&self, grid: &Grid, at: Pos) -> bool {
        grid.index(at)
            .and_then(|index| Some(self.0.get(index / 32)? >> (index % 32) & 1))
            == Some(1)
    }

    pub fn insert(&mut self, grid: &Grid, at: Pos) {
        let Some(index) = grid.index(at) else { return };
        self.0.resize(self.0.len().max(index / 32 + 1), 0);
        self.0[index / 32] |= 1 << (index % 32);
    }
}
