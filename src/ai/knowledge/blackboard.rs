//! The blackboard: a side's shared reports. Only units in contact with their side (`in_touch`) read or write it.

use crate::ai::knowledge::belief::Belief;
use crate::ai::knowledge::heist::HeistPlan;
use crate::ai::knowledge::memory::Contact;
use crate::ai::knowledge::notebook::Notebook;
use crate::grid::{Pos, TileSet};
use crate::protocol::{Body, Hazard, Sighting, UnitId};
use crate::rules::Pouch;
use crate::rules::{Name, Symbol};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The reports that a side shares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Blackboard {
    pub contacts: BTreeMap<UnitId, Contact>,
    /// The side's own live grenades, which their throwers announced.
    pub thrown: Vec<Hazard>,
    pub wedges: Vec<Pos>,
    /// Allies whom the side knows to be down, so that each body raises only one alarm.
    pub mourned: BTreeSet<UnitId>,
    /// Allies who went down unnoticed, with the tick at which each fell silent. The roll call uses this.
    pub silent: BTreeMap<UnitId, u32>,
    /// When a hostile guard last had an operative in sight.
    pub spotted_at: Option<u32>,
    /// The last tick on which the side dealt or took damage.
    pub blood_at: u32,
    /// The variables that the side's scripts have stored.
    pub notebook: Notebook,
    #[serde(default)]
    pub notes: Notes,
}

/// State derived from the side's reports. It can be discarded, because the side rebuilds it as it plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notes {
    pub belief: Belief,
    /// The centre of each searched region, with the tick at which a unit last stood in it or was sent to it.
    pub searched: Vec<(Pos, u32)>,
    /// The shared destination of a side that has no lead on the enemy.
    pub hunt: Option<Pos>,
    /// Floor tiles on which a vision cone has been seen.
    pub swept: TileSet,
    /// How many waypoints of the mission target's patrol route have been checked.
    pub sites_tried: usize,
    /// The enemy's recent movement, from -100 (retreating) to 100 (approaching).
    pub closing: i32,
    /// Each enemy's position and the tick when his last move was recorded for habit detection.
    pub looks: BTreeMap<UnitId, (Pos, u32)>,
    /// The roles held by each standing unit at the start of the tick.
    pub roster: Vec<(UnitId, Symbol)>,
    /// Allies known to have been shot down recently, oldest first.
    pub fallen: Vec<Fallen>,
    /// The tick at which the current fight began.
    pub met_at: u32,
    /// Recent call-outs, as topic, position and tick.
    pub said: Vec<(Name, Pos, u32)>,
    /// The guards whom the crew has seen lying on the floor.
    pub downed_enemies: Vec<Sighting>,
    pub heist: HeistPlan,
    /// Guards who are down without their side knowing it.
    pub presumed_standing: Vec<Presumed>,
    pub bags: Vec<Bag>,
    /// Where civilians have lately been seen, and when.
    pub bystanders: Vec<(Pos, u32)>,
}

/// A snapshot of a guard from just before he went down unreported. His side still counts him as standing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Presumed {
    pub body: Body,
    pub roles: Vec<Symbol>,
    /// Whether an ally has seen his body but has not reported it yet.
    pub is_found: bool,
}

/// A snapshot of an ally from when he was reported down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fallen {
    pub seen: Sighting,
    pub tick: u32,
}

/// The kit that a colleague had on him when he fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Bag {
    pub owner: UnitId,
    pub at: Pos,
    pub contents: Pouch,
    pub dropped_at: u32,
}

impl Blackboard {
    /// The bags of those colleagues whose fall is known.
    pub fn known_bags(&self) -> impl Iterator<Item = &Bag> {
        let is_known = |bag: &&Bag| {
            self.notes
                .presumed_standing
                .iter()
                .all(|it| it.body.id != bag.owner)
        };
        self.notes.bags.iter().filter(is_known)
    }

    /// The contacts no older than `ticks`.
    pub fn recent(&self, now: u32, ticks: u32) -> impl Iterator<Item = &Contact> + Clone {
        let contacts = self.contacts.values();
        contacts.filter(move |contact| contact.age(now) <= ticks)
    }

    /// Records a casualty. A unit that goes down a second time still counts as one loss, but its tick is updated.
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

    /// Returns the next waypoint of the mission target's patrol route to check.
    pub fn site_to_try(&self, sites: &[Pos]) -> Option<Pos> {
        let index = self.notes.sites_tried.checked_rem(sites.len())?;
        Some(sites[index])
    }
}
