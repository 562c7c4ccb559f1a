//! Lays out a mission's lock-and-key puzzle (the `Problem`) before any rooms are built. It is a loop from the entry
//! point to the vault door: a short arc with a lock on it, and a long arc with the key. All other lots are then
//! attached to that loop as side loops.

use super::lattice::{Lattice, Lot};
use super::rect::Rect;
use crate::grid::Dir;
use crate::protocol::Zone;
use crate::rules::Random;
use std::collections::BTreeSet;

/// The minimum and maximum distance from the entry point to the vault, in lots, ignoring walls.
const DEPTHS: (i32, i32) = (3, 9);
/// The minimum and maximum distance from the vault's anteroom to the key room, in lots.
const KEY_DISTANCES: (i32, i32) = (1, 2);
/// The least and greatest number of lots between the guardroom and the anteroom.
const GUARDROOM_DISTANCES: (i32, i32) = (2, 3);
/// The chance that a side room's second door is allowed to lead outdoors.
const OUTSIDE_DOOR_PERCENT: i32 = 30;

/// Two adjacent lots that are connected. The smaller position comes first.
pub(super) type Link = (Lot, Lot);

pub(super) fn link(one: Lot, other: Lot) -> Link {
    (one.min(other), one.max(other))
}

pub(super) struct Problem {
    pub start: Lot,
    /// Where the second exit is.
    pub far_exit: Lot,
    pub vault: Lot,
    /// The room that the vault's door is in.
    pub anteroom: Lot,
    /// The room that contains the vault's switch, or the guard who carries its keycard.
    pub key_room: Lot,
    pub short_arc: Vec<Lot>,
    pub long_arc: Vec<Lot>,
    /// The staff rooms that are on neither arc.
    pub side_rooms: Vec<Lot>,
    /// Where the standby squad waits. It has one door, and no route passes through it.
    pub guardroom: Lot,
    /// The lots that are joined into one large room.
    pub hall: Vec<Lot>,
    /// The two lots that are joined into a passage, if there was room for one.
    pub passage: Vec<Lot>,
    pub links: BTreeSet<Link>,
    /// The link where the short arc enters the building, unless the long arc uses it too.
    pub locked_entrance: Option<Link>,
}

fn links_along(arc: &[Lot]) -> impl Iterator<Item = Link> {
    arc.windows(2).map(|pair| link(pair[0], pair[1]))
}

fn any_of(lots: impl Iterator<Item = Lot>, random: &mut Random) -> Option<Lot> {
    random.pick(&lots.collect::<Vec<Lot>>()).copied()
}

fn is_between((least, most): (i32, i32), one: Lot, other: Lot) -> bool {
    (least..=most).contains(&one.steps_to(other))
}

/// Picks a square of four lots, or failing that a row of three. A hall that includes the anteroom is preferred, so
/// that a fight at the vault has room.
fn choose_hall(
    lattice: &Lattice,
    anteroom: Lot,
    guardroom: Lot,
    random: &mut Random,
) -> Option<Vec<Lot>> {
    let mut halls: Vec<Vec<Lot>> = Vec::new();
    for corner in lattice.lots_of(Zone::Staff) {
        for (width, height) in [(2, 2), (3, 1), (1, 3)] {
            halls.push(
                Rect::new(
                    corner.x,
                    corner.y,
                    corner.x + width - 1,
                    corner.y + height - 1,
                )
                .tiles()
                .collect(),
            );
        }
    }
    halls.retain(|hall| {
        hall.iter()
            .all(|&lot| lattice.is(lot, Zone::Staff) && lot != guardroom)
    });
    random.shuffle(&mut halls);
    halls
        .into_iter()
        .max_by_key(|hall| (hall.contains(&anteroom), hall.len()))
}

impl Problem {
    /// Lays out the loop and marks one room of the lattice as the vault. Returns `None` if the loop does not fit.
    pub fn lay_out(lattice: &mut Lattice, random: &mut Random) -> Option<Self> {
        let side = Dir::ALL[random.index(Dir::ALL.len())];
        let start = any_of(
            lattice
                .lots_of(Zone::Grounds)
                .filter(|&lot| lattice.is_at_the_edge(lot, side)),
            random,
        )?;
        let vault = any_of(
            lattice
                .lots_of(Zone::Staff)
                .filter(|&lot| is_between(DEPTHS, lot, start)),
            random,
        )?;
        lattice.zones.insert(vault, Zone::Core);
        let lattice = &*lattice;
        let anteroom = any_of(
            vault
                .neighbours()
                .into_iter()
                .filter(|&lot| lattice.is(lot, Zone::Staff)),
            random,
        )?;

        let short_arc = lattice.path(start, anteroom, |_| true, random)?;
        let is_free = |lot: Lot| lattice.is(lot, Zone::Grounds) || !short_arc.contains(&lot);
        let key_room = any_of(
            lattice
                .lots_of(Zone::Staff)
                .filter(|&lot| is_free(lot) && is_between(KEY_DISTANCES, lot, anteroom)),
            random,
        )?;
        let mut long_arc = lattice.path(start, key_room, is_free, random)?;
        let is_new = |lot: Lot| lot == anteroom || is_free(lot) && !long_arc.contains(&lot);
        let onward = lattice.path(key_room, anteroom, is_new, random)?;
        long_arc.extend(&onward[1..]);

        let mut links: BTreeSet<Link> = links_along(&long_arc).collect();
        let enters = |&(one, other): &Link| {
            lattice.is(one, Zone::Grounds) != lattice.is(other, Zone::Grounds)
        };
        let locked_entrance = links_along(&short_arc)
            .find(enters)
            .filter(|it| !links.contains(it));
        links.extend(links_along(&short_arc));

        let outside = lattice.lots_of(Zone::Grounds).filter(|&lot| {
            Dir::ALL
                .iter()
                .any(|&side| lattice.is_at_the_edge(lot, side))
        });
        let is_near_enough = |lot: &Lot| *lot != start && lot.steps_to(vault) <= DEPTHS.1;
        let far_exit = outside
            .filter(is_near_enough)
            .max_by_key(|lot| lot.steps_to(start).min(4) * 4 - (lot.steps_to(vault) - 3).abs())?;
        let is_off_the_loop = |lot: &Lot| !short_arc.contains(lot) && !long_arc.contains(lot);
        let mut side_rooms: Vec<Lot> = lattice
            .lots_of(Zone::Staff)
            .filter(is_off_the_loop)
            .collect();
        let is_well_placed =
            |&lot: &Lot| lot.steps_to(start) >= 2 && is_between(GUARDROOM_DISTANCES, lot, anteroom);
        let guardroom = any_of(side_rooms.iter().copied().filter(is_well_placed), random)?;
        let hall = choose_hall(lattice, anteroom, guardroom, random)?;
        side_rooms.retain(|&lot| lot != guardroom);
        if hall.contains(&key_room) {
            return None;
        }
        let is_spare = |lot: &Lot| {
            lattice.is(*lot, Zone::Staff)
                && !hall.contains(lot)
                && ![guardroom, anteroom, key_room].contains(lot)
        };
        let pairs = lattice
            .lots_of(Zone::Staff)
            .flat_map(|lot| [Dir::East, Dir::South].map(|side| vec![lot, lot.step(side)]));
        let pairs: Vec<Vec<Lot>> = pairs.filter(|pair| pair.iter().all(is_spare)).collect();
        let passage = random.pick(&pairs).cloned().unwrap_or_default();
        links.extend(links_along(&passage));
        let mut problem = Self {
            start,
            far_exit,
            vault,
            anteroom,
            key_room,
            short_arc,
            long_arc,
            side_rooms,
            guardroom,
            hall,
            passage,
            links,
            locked_entrance,
        };
        problem.add_side_loops(lattice, random)?;
        Some(problem)
    }

    pub fn is_one_room(&self, one: Lot, other: Lot) -> bool {
        [&self.hall, &self.passage]
            .iter()
            .any(|room| room.contains(&one) && room.contains(&other))
    }

    /// The side rooms that are not part of the hall, nearest to the vault first.
    pub fn rooms_near_the_vault(&self) -> Vec<Lot> {
        let mut rooms = self.side_rooms.clone();
        rooms.retain(|lot| !self.hall.contains(lot));
        rooms.sort_by_key(|lot| lot.steps_to(self.anteroom));
        rooms
    }

    /// Connects every remaining lot to the loop, with two links if the lot has at least two neighbours.
    fn add_side_loops(&mut self, lattice: &Lattice, random: &mut Random) -> Option<()> {
        let reached = lattice.spread(self.start, |lot| lot != self.guardroom, random);
        // Only the vault and the guardroom may be left out.
        if reached.len() + 2 < lattice.zones.len() {
            return None;
        }
        let outside = lattice.neighbours(self.guardroom, random).into_iter();
        let lobby = outside
            .filter(|&lot| lot != self.start)
            .min_by_key(|lot| lot.steps_to(self.anteroom))?;
        self.links.insert(link(self.guardroom, lobby));
        for (lot, before) in reached {
            if self.short_arc.contains(&lot) || self.long_arc.contains(&lot) {
                continue;
            }
            self.links.insert(link(lot, before));
            let may_go_out = lattice.is(lot, Zone::Grounds) || random.percent(OUTSIDE_DOOR_PERCENT);
            let mut others = lattice.neighbours(lot, random);
            others.retain(|&other| other != before && other != self.guardroom);
            others.sort_by_key(|&other| lattice.is(other, Zone::Grounds) != may_go_out);
            if let Some(&other) = others.first() {
                self.links.insert(link(lot, other));
            }
        }
        Some(())
    }
}
