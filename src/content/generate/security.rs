//! Installs a site's security: the locks and what opens them, the objective, the beams, and their off switches.

use super::Recipe;
use super::building::FloorPlan;
use super::lattice::Lot;
use super::problem::{Problem, link};
use super::rect::Rect;
use super::style::{Hazard, Style};
use crate::grid::{Dir, Pos, Tile};
use crate::protocol::Vault;
use crate::protocol::{Find, Fitting, Objective, Zone, beyond};
use crate::rules::Random;

/// The chance of a vent into the vault. The finale has none.
const VENT_PERCENT: i32 = 25;
/// The first mission of a run has no beams, so that the player can learn the locks first.
const FIRST_FULL_STAGE: i32 = 2;
const HALLS_WITH_BEAMS: usize = 2;

/// Adds the security and the objective to a floor plan. Returns `None` if something cannot be placed.
pub(super) fn install(
    draft: &mut FloorPlan,
    problem: &Problem,
    style: &Style,
    recipe: &Recipe,
    random: &mut Random,
) -> Option<()> {
    let is_full = recipe.stage >= FIRST_FULL_STAGE;
    let vault_door = draft.doors[&link(problem.anteroom, problem.vault)];
    let vault = draft.map.site.vault?;
    let (lock, switch_rooms) = match vault {
        Vault::HeldLock => (Fitting::HeldLock, vec![problem.key_room]),
        Vault::TwoKeys => (
            Fitting::TwoKeyLock,
            vec![problem.key_room, *problem.rooms_near_the_vault().first()?],
        ),
        Vault::Drill => (Fitting::DrillLock, Vec::new()),
        Vault::Heavy | Vault::Courier => (Fitting::CardLock, Vec::new()),
    };
    draft.fit(vault_door, Tile::LockedDoor, lock);
    for room in switch_rooms {
        draft.add_console(room, Fitting::Switch { opens: vault_door }, random)?;
    }
    if let Some(entrance) = problem.locked_entrance {
        draft.fit(draft.doors[&entrance], Tile::LockedDoor, Fitting::CardLock);
    }
    if random.percent(VENT_PERCENT) && !recipe.finale {
        draft.add_vent(problem, random);
    }

    let prize = draft.deepest_tile(problem.vault, vault_door)?;
    if vault == Vault::Courier {
        draft.map.finds.push((prize, Find::Loot));
    } else if draft.map.objective != Objective::Eliminate {
        draft.map.finds.push((prize, Find::Objective));
        // Beams give the third operative a console to work.
        if is_full && matches!(vault, Vault::HeldLock | Vault::Drill | Vault::Heavy) {
            draft.add_beams_before(prize, problem.vault, vault_door);
        }
    }
    if is_full && style.hazard == Hazard::Beams {
        for &hall in problem
            .side_rooms
            .iter()
            .filter(|it| !problem.hall.contains(it) && !problem.passage.contains(it))
            .take(HALLS_WITH_BEAMS)
        {
            draft.add_beams_across(hall);
        }
    }
    if is_full {
        // Both consoles go on the main loop, so that no beam can block the crew's way to the means of switching it off.
        let is_a_room = |lot: &Lot| draft.lots[lot].zone == Zone::Staff && *lot != problem.anteroom;
        let on_the_loop: Vec<Lot> = problem
            .long_arc
            .iter()
            .chain(&problem.short_arc)
            .copied()
            .filter(is_a_room)
            .collect();
        for console in [Fitting::Terminal, Fitting::PowerBox] {
            let room = *random.pick(&on_the_loop)?;
            draft.add_console(room, console, random)?;
        }
    }
    Some(())
}

impl FloorPlan {
    fn fit(&mut self, at: Pos, tile: Tile, fitting: Fitting) {
        self.map.grid.set_tile(at, tile);
        self.map.site.fittings.push((at, fitting));
    }

    /// Whether a tile is bare floor with no fitting on it, and no adjacent door, vent or console.
    pub fn is_free_floor(&self, at: Pos) -> bool {
        let grid = &self.map.grid;
        let by_an_opening = at.neighbours().iter().any(|&next| {
            grid.tile(next).is_door() || matches!(grid.tile(next), Tile::Vent | Tile::Console)
        });
        grid.tile(at) == Tile::Floor && !by_an_opening && self.map.site.fitting_at(at).is_none()
    }

    /// Whether the walkable neighbours of `at` would still be connected by a short path if `at` were blocked.
    pub fn can_be_filled(&self, at: Pos) -> bool {
        const SHORT_WAY: i32 = 6;
        let grid = &self.map.grid;
        let mut sides = at
            .neighbours()
            .into_iter()
            .filter(|&side| grid.walkable(side));
        let Some(first) = sides.next() else {
            return false;
        };
        let joined = grid.flood(first, SHORT_WAY, |it| {
            it != at && !self.map.site.has_a_beam_at(it)
        });
        sides.all(|side| joined.iter().any(|&(it, _)| it == side))
    }

    fn add_console(&mut self, lot: Lot, fitting: Fitting, random: &mut Random) -> Option<()> {
        let is_backed = |at: Pos| {
            at.neighbours()
                .iter()
                .any(|&next| self.map.grid.tile(next) == Tile::Wall)
        };
        let places: Vec<Pos> = self.lots[&lot]
            .area
            .tiles()
            .filter(|&at| self.is_free_floor(at) && is_backed(at) && self.can_be_filled(at))
            .collect();
        self.fit(*random.pick(&places)?, Tile::Console, fitting);
        Some(())
    }

    /// Adds a vent into the vault, on any side except the one with the door.
    fn add_vent(&mut self, problem: &Problem, random: &mut Random) {
        let vault = self.lots[&problem.vault].area;
        let mut places = Vec::new();
        for side in Dir::ALL.into_iter().filter(|&side| {
            ![problem.anteroom, problem.guardroom].contains(&problem.vault.step(side))
        }) {
            let is_clear = |at: &Pos| {
                self.is_free_floor(*at + side.offset()) && self.is_free_floor(*at - side.offset())
            };
            places.extend(vault.wall(side).tiles().filter(is_clear));
        }
        if let Some(&at) = random.pick(&places) {
            self.map.grid.set_tile(at, Tile::Vent);
        }
    }

    /// Returns the free tile in `lot` that is farthest from the wall that contains `door`.
    fn deepest_tile(&self, lot: Lot, door: Pos) -> Option<Pos> {
        let area = self.lots[&lot].area;
        let inward = inward(area, door)?;
        let tiles = area.tiles().filter(|&at| self.is_free_floor(at));
        tiles.max_by_key(|&at| {
            (
                (at - door).dot(inward.offset()),
                -at.distance_squared(area.centre()),
            )
        })
    }

    /// Adds a row of beams across the whole vault, two tiles in front of the objective.
    fn add_beams_before(&mut self, prize: Pos, vault: Lot, door: Pos) {
        let area = self.lots[&vault].area;
        let Some(inward) = inward(area, door) else {
            return;
        };
        let row = prize - inward.offset() * 2;
        self.add_beams(
            area.tiles()
                .filter(|&at| (at - row).dot(inward.offset()) == 0)
                .collect(),
        );
    }

    fn add_beams_across(&mut self, hall: Lot) {
        let area = self.lots[&hall].area;
        let column: Vec<Pos> = area.tiles().filter(|at| at.x == area.centre().x).collect();
        let ends = [
            beyond(column[1], column[0]),
            Pos::new(area.centre().x, area.bottom + 1),
        ];
        if ends.iter().all(|&at| !self.map.grid.tile(at).is_passage()) {
            self.add_beams(column);
        }
    }

    fn add_beams(&mut self, row: Vec<Pos>) {
        for at in row {
            if self.map.grid.tile(at).is_ground() {
                self.fit(at, Tile::Floor, Fitting::Beam);
            }
        }
    }
}

/// Returns the direction that leads into a room from a door in its wall.
fn inward(room: Rect, door: Pos) -> Option<Dir> {
    Dir::ALL
        .into_iter()
        .find(|&way| room.contains(door.step(way)))
}
