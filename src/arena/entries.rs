//! Counts the guards' entries into rooms with two doors, and those in which fire came from both.

use crate::ai::knowledge::entry::room_around;
use crate::grid::Pos;
use crate::protocol::Zone;
use crate::protocol::{Event, Side, SquadState, UnitId};
use crate::world::World;

/// Fire counts as part of an entry for this long after the squad goes in.
const ENTRY_TICKS: u32 = 12;
/// Openings that are closer together than this are one door.
const MIN_DOOR_GAP: i32 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entries {
    /// Entries under fire into a room that has an operative in it, and at least two doors.
    pub two_doors: u32,
    pub fire_from_both: u32,
}

#[derive(Default)]
pub(super) struct EntryWatch {
    pub entries: Entries,
    began: u32,
    /// The door that each member was nearest to when the squad went in.
    doors: Vec<(UnitId, Pos)>,
    fired_from: Vec<Pos>,
}

/// The doors of the room that an operative is in, if the squad is at one of them.
fn doors_at(members: &[UnitId], world: &World) -> Option<Vec<Pos>> {
    let grid = world.site.without_locks(&world.grid);
    let gap = |at: Pos| {
        members
            .iter()
            .map(|&id| world.body(id).at.steps_to(at))
            .min()
    };
    let operative = world.standing(Side::Blue).min_by_key(|it| gap(it.at))?;
    let room = room_around(&grid, &world.site, operative.at)?;
    if members.iter().all(|&id| room.contains(&world.body(id).at)) {
        return None;
    }
    let mut doors: Vec<Pos> = Vec::new();
    for at in room.iter().flat_map(|at| at.neighbours()) {
        // The vault is a dead end, and no way in.
        let leads_nowhere = at
            .neighbours()
            .iter()
            .any(|it| !room.contains(it) && world.site.zone_at(*it) == Zone::Core);
        if grid.walkable(at)
            && !room.contains(&at)
            && !leads_nowhere
            && doors.iter().all(|door| door.steps_to(at) >= MIN_DOOR_GAP)
        {
            doors.push(at);
        }
    }
    doors
        .iter()
        .any(|&door| gap(door) <= Some(2))
        .then_some(doors)
}

impl EntryWatch {
    pub fn watch(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match *event {
                Event::Squad {
                    side: Side::Red,
                    state: SquadState::Entering,
                    ref members,
                    ..
                } if self.doors.is_empty() || world.tick > self.began + ENTRY_TICKS => {
                    let doors = doors_at(members, world)
                        .filter(|it| it.len() >= 2)
                        .unwrap_or_default();
                    let nearest = |&id: &UnitId| {
                        Some((
                            id,
                            *doors
                                .iter()
                                .min_by_key(|it| it.steps_to(world.body(id).at))?,
                        ))
                    };
                    self.doors = members.iter().filter_map(nearest).collect();
                    self.fired_from.clear();
                    self.began = world.tick;
                }
                Event::Aim { unit, .. }
                | Event::Suppress { unit, .. }
                | Event::WindUp { unit, .. }
                    if world.tick <= self.began + ENTRY_TICKS =>
                {
                    self.note_fire(unit)
                }
                _ => {}
            }
        }
    }

    fn note_fire(&mut self, unit: UnitId) {
        let door = self
            .doors
            .iter()
            .find(|&&(id, door)| id == unit && !self.fired_from.contains(&door));
        if let Some(&(_, door)) = door {
            self.fired_from.push(door);
            self.entries.two_doors += u32::from(self.fired_from.len() == 1);
            self.entries.fire_from_both += u32::from(self.fired_from.len() == 2);
        }
    }
}
