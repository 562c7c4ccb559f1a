//! A site's security as it was built: its zones, locks, consoles and beams. None of this changes during a game.

use super::UnitId;
use crate::grid::{Grid, Pos};
use crate::rules::{KindId, Name, StatusId};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// The kind of place that a mission is in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Place {
    Offices,
    Warehouse,
    Barracks,
    Villa,
    Museum,
    Docks,
}

/// What stands between the crew and the objective.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Vault {
    /// One operative holds a switch while another goes in.
    HeldLock,
    /// Two switches have to be held at the same moment.
    TwoKeys,
    /// The door has to be drilled, which is loud and slow.
    Drill,
    /// Whoever carries the objective cannot shoot or sprint.
    Heavy,
    /// A guard carries the objective round the site, with an escort.
    Courier,
}

/// The security level of a room, from lowest to highest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Zone {
    Grounds,
    #[default]
    Staff,
    /// The crew does not know what is inside, and no disguise works there.
    Core,
}

/// A named rectangle of a site. Both corners are inside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub name: Name,
    pub zone: Zone,
    pub from: Pos,
    pub to: Pos,
}

impl Room {
    pub fn contains(&self, at: Pos) -> bool {
        (self.from.x..=self.to.x).contains(&at.x) && (self.from.y..=self.to.y).contains(&at.y)
    }

    pub fn tiles(&self) -> impl Iterator<Item = Pos> {
        (self.from.y..=self.to.y)
            .flat_map(|y| (self.from.x..=self.to.x).map(move |x| Pos::new(x, y)))
    }
}

/// A security device that occupies one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Fitting {
    /// A door that a keycard opens.
    CardLock,
    /// A door that is open only while its switch is held.
    HeldLock,
    /// A door that unlocks when all its switches are held at once.
    TwoKeyLock,
    /// A door that opens from outside only to a drill.
    DrillLock,
    Switch {
        opens: Pos,
    },
    /// Reveals the site's core, and turns the cameras and beams off for a while.
    Terminal,
    /// Powers the lights, cameras and beams.
    PowerBox,
    /// Floor on which an intruder sets off the alarm.
    Beam,
}

impl Fitting {
    pub fn is_lock(self) -> bool {
        matches!(
            self,
            Self::CardLock | Self::HeldLock | Self::TwoKeyLock | Self::DrillLock
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CardLock => "card lock",
            Self::HeldLock => "held lock",
            Self::TwoKeyLock => "two-key lock",
            Self::DrillLock => "vault door",
            Self::Switch { .. } => "switch",
            Self::Terminal => "terminal",
            Self::PowerBox => "power box",
            Self::Beam => "beam",
        }
    }
}

/// A map's rooms and security setup. All of it is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Site {
    pub place: Option<Place>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vault: Option<Vault>,
    pub rooms: Vec<Room>,
    pub fittings: Vec<(Pos, Fitting)>,
    /// Whether taking the objective brings a response team.
    pub response: bool,
    /// Extra units in the response team, in addition to the usual ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub responders: Vec<KindId>,
    /// The statuses that every guard with a radio wears.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub issued: Vec<StatusId>,
    /// The name of the one to be rescued, if the crew knows her.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prisoner: Option<Name>,
    /// Named tiles that scripts can refer to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<(Name, Pos)>,
    /// Each lock that has the same zone on both sides, with the tile on its inner side.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inner_sides: Vec<(Pos, Pos)>,
}

/// Whether a script's word is the name of a room or a marker. Scripts may write `_` for a space.
pub(crate) fn is_same_name(word: &str, name: &str) -> bool {
    let plain = |letter: char| if letter == '_' { ' ' } else { letter };
    let letters = |text: &str| text.to_lowercase().chars().map(plain).collect::<String>();
    letters(word) == letters(name)
}

impl Site {
    pub fn marker(&self, word: &str) -> Option<Pos> {
        let &(_, at) = self
            .markers
            .iter()
            .find(|(name, _)| is_same_name(word, name))?;
        Some(at)
    }

    pub fn fitting_at(&self, at: Pos) -> Option<Fitting> {
        let &(_, fitting) = self.fittings.iter().find(|(place, _)| *place == at)?;
        Some(fitting)
    }

    pub fn places_of(&self, wanted: Fitting) -> impl Iterator<Item = Pos> {
        let matching = self
            .fittings
            .iter()
            .filter(move |(_, fitting)| *fitting == wanted);
        matching.map(|&(at, _)| at)
    }

    pub fn locks(&self) -> impl Iterator<Item = Pos> {
        let locks = self
            .fittings
            .iter()
            .filter(|(_, fitting)| fitting.is_lock());
        locks.map(|&(at, _)| at)
    }

    pub fn has_a_lock_at(&self, at: Pos) -> bool {
        self.fitting_at(at).is_some_and(Fitting::is_lock)
    }

    pub fn has_a_beam_at(&self, at: Pos) -> bool {
        self.fitting_at(at) == Some(Fitting::Beam)
    }

    /// Returns the room that contains a tile. If rooms overlap, the one listed last wins.
    pub fn room_at(&self, at: Pos) -> Option<&Room> {
        self.rooms.iter().rfind(|room| room.contains(at))
    }

    pub fn zone_at(&self, at: Pos) -> Zone {
        self.room_at(at).map_or(Zone::Staff, |room| room.zone)
    }

    /// Every tile of the core.
    pub fn core(&self) -> impl Iterator<Item = Pos> {
        let rooms = self.rooms.iter().filter(|room| room.zone == Zone::Core);
        rooms.flat_map(Room::tiles)
    }

    /// Whether `at` is next to a lock, on the side with the higher security zone. Anyone can open a lock from that
    /// side.
    pub fn is_inside(&self, lock: Pos, at: Pos) -> bool {
        at.steps_to(lock) == 1
            && (self.zone_at(at) > self.zone_at(beyond(at, lock))
                || self.inner_sides.contains(&(lock, at)))
    }

    /// Returns a copy of the grid with every lock open, for units that can pass through locked doors.
    pub fn without_locks(&self, grid: &Grid) -> Grid {
        grid.unlocked(self.locks())
    }
}

/// The tile on the far side of a door, a window or a vent.
pub(crate) fn beyond(from: Pos, opening: Pos) -> Pos {
    opening + (opening - from)
}

/// A drill that has been set on a vault door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Drill {
    pub at: Pos,
    /// The ticks of drilling that remain.
    pub left: u32,
}

/// The latest use of a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TerminalUse {
    pub by: UnitId,
    /// The tick at whose end the cameras and beams come back.
    pub until: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PowerCut {
    pub by: UnitId,
    pub power_box: Pos,
    /// The tiles that went dark.
    pub lights: Vec<Pos>,
}

/// A response team that has been announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Response {
    pub entrance: Pos,
    /// The exit that it covers.
    pub exit: Pos,
    pub due: u32,
}
