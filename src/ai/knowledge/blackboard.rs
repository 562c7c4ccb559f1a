//! The blackboard: what a side has reported. Only units that are in touch write to it or read from it.

use crate::ai::knowledge::belief::Belief;
use crate::ai::knowledge::heist::HeistPlan;
use crate::ai::knowledge::memory::Contact;
use crate::ai::knowledge::notebook::Notebook;
use crate::grid::{Pos, TileSet};
use crate::protocol::{Body, Hazard, Sighting, UnitId};
use crate::rules::{Name, Symbol};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The reports that a side shares.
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
    /// What the side's scripts have written down.
    pub notebook: Notebook,
    #[serde(default)]
    pub notes: Notes,
}

/// What the side has worked out from its reports. It can do without these, and build them up again.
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
    /// Who holds which role as the tick begins, of those still standing.
    pub roster: Vec<(UnitId, Symbol)>,
    /// Colleagues who are known to have been shot down lately, oldest first.
    pub fallen: Vec<Fallen>,
    /// When the present fight began.
    pub met_at: u32,
    /// What has been called out lately: the topic, where and when.
    pub said: Vec<(Name, Pos, u32)>,
    /// The guards whom a crew has seen lying on the floor.
    pub downed_enemies: Vec<Sighting>,
    pub heist: HeistPlan,
    /// Guards who have fallen without the side's knowing.
    pub presumed_standing: Vec<Presumed>,
}

/// A guard as he was just before an unreported fall. His colleagues go on counting him.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Presumed {
    pub body: Body,
    pub roles: Vec<Symbol>,
    /// Whether a colleague has seen him lying there, and has yet to report it.
    pub is_found: bool,
}

/// A colleague as he was when his fall was reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fallen {
    pub seen: Sighting,
    pub tick: u32,
}

impl Blackboard {
    /// The contacts no older than `ticks`.
    pub fn recent(&self, now: u32, ticks: u32) -> impl Iterator<Item = &Contact> + Clone {
        let contacts = self.contacts.values();
        contacts.filter(move |contact| contact.age(now) <= ticks)
    }

    /// One who falls a second time is still one loss, but a fresh one.
    pub fn note_fall(&mut self, seen: Sighting, now: u32) {
        let fallen = &mut self.notes.fallen;
        match fallen.iter_mut().find(|it| it.seen.id == seen.id) {
            Some(known) if known.seen.dies_at == seen.dies_at => known.seen = seen,
            Some(known) => *known = Fallen { seen, tick: now },
            None => fallen.push(Fallen { seen, tick: now }),
        }
    }

    pub fn holders(&self, role: Symbol) -> impl Iterator<Item = UnitId> {
        let roster = self.notes.roster.iter();
        roster
            .filter(move |(_, held)| *held == role)
            .map(|&(unit, _)| unit)
    }

    /// The point of a quarry's beat that is to be tried next.
    pub fn site_to_try(&self, sites: &[Pos]) -> Option<Pos> {
        let index = self.notes.sites_tried.checked_rem(sites.len())?;
        Some(sites[index])
    }
}
