//! The lowest layer of a board: walls, floors, light, furniture and a site's fittings.

use super::{Board, FogOfWar, Mark};
use crate::grid::{Pos, Tile};
use crate::protocol::{Fitting, Room, Zone};
use crate::ui::theme::Tint;
use crate::world::FARTHEST;

fn mark_of(tile: Tile, fitting: Option<Fitting>) -> Option<Mark> {
    Some(match tile {
        Tile::Floor | Tile::Gravel => return None,
        Tile::Wall => Mark::Wall,
        Tile::LockedDoor => Mark::Lock,
        Tile::Vent => Mark::Vent,
        Tile::HidingPlace => Mark::HidingPlace,
        Tile::Console => match fitting {
            Some(Fitting::Switch { .. }) => Mark::Switch,
            Some(Fitting::PowerBox) => Mark::PowerBox,
            _ => Mark::Terminal,
        },
        Tile::Door => Mark::Door,
        Tile::OpenDoor => Mark::OpenDoor,
        Tile::WedgedDoor => Mark::Wedged,
        Tile::Cover => Mark::Cover,
        Tile::Window => Mark::Window,
        Tile::Lamp => Mark::Lamp,
        Tile::LampOff | Tile::LampBroken => Mark::DarkLamp,
        Tile::Locker => Mark::Locker,
    })
}

impl Board {
    /// Draws the terrain. `explored` says whether an out-of-sight tile has been seen before.
    pub fn ground(&mut self, fog: &FogOfWar, explored: impl Fn(Pos) -> bool) {
        let world = fog.world;
        let camera = self.camera;
        let is_near =
            |room: &&Room| camera.shows(camera.centre().clamped(room.from, room.to), FARTHEST);
        let rooms: Vec<&Room> = world.site.rooms.iter().filter(is_near).collect();
        let knows_the_core = fog.side.is_none() || world.security.terminal.is_some();
        for at in self.tiles().filter(|&at| fog.chart.contains(at)) {
            let room = rooms.iter().rfind(|room| room.contains(at));
            let is_unknown = room.is_some_and(|room| room.zone == Zone::Core)
                && !knows_the_core
                && !world.site.has_a_beam_at(at)
                && !explored(at)
                && !fog.sees(at);
            if is_unknown && fog.chart.tile(at).is_ground() {
                self.place(at, Mark::Core);
            } else if fog.chart.tile(at) != Tile::Wall {
                self.open_tile(fog, at);
            } else if at.square(1).any(|near| fog.chart.tile(near) != Tile::Wall) {
                self.place(at, Mark::Wall);
            }
        }
        self.ways_in_and_out(fog);
    }

    fn ways_in_and_out(&mut self, fog: &FogOfWar) {
        let world = fog.world;
        for &at in &world.mission.entrances {
            let is_due = world.pending_response().is_some_and(|it| it.entrance == at)
                || world
                    .alarm
                    .incoming
                    .is_some_and(|(entrance, ..)| entrance == at);
            if is_due {
                self.place(at, Mark::Arrival);
            } else if fog.side.is_none() {
                self.place(at, Mark::Entrance);
            }
        }
        for &at in &world.mission.exits {
            let is_covered = world.covered_exit() == Some(at);
            self.place(
                at,
                if is_covered {
                    Mark::CoveredExit
                } else {
                    Mark::Exit
                },
            );
        }
    }

    fn open_tile(&mut self, fog: &FogOfWar, at: Pos) {
        let world = fog.world;
        let cell = fog.chart.cell(at);
        let seen = fog.sees(at);
        if let Some(square) = self.square(at) {
            square.bare = true;
            square.tint = if seen { Tint::Dark } else { Tint::None };
        }
        // In a fight the guards use torches, so the light no longer matters.
        if cell.lit() && !self.is_subdued {
            self.mark(at, Mark::Lit);
            if !seen {
                self.tint(at, Tint::Remembered);
            }
        }
        let fitting = world.site.fitting_at(at);
        let is_wall = |y| fog.chart.tile(at + Pos::new(0, y)) == Tile::Wall;
        match mark_of(cell.tile(), fitting) {
            Some(Mark::HidingPlace) if self.is_subdued && !seen => {}
            Some(mark) if is_wall(-1) || is_wall(1) => {
                self.place_as(at, mark, mark.upright(self.theme))
            }
            Some(mark) => self.place(at, mark),
            None if cell.smoky() => self.place(at, Mark::Smoke),
            None if cell.burning() => self.place(at, Mark::Fire),
            None if fitting == Some(Fitting::Beam) => {
                let is_live = world.beams_turned_off_by(world.tick + 1).is_none();
                self.place(at, if is_live { Mark::Beam } else { Mark::DeadBeam });
            }
            None if cell.tile() == Tile::Gravel && !self.is_subdued => self.mark(at, Mark::Gravel),
            None => {}
        }
        let is_structure = cell.tile().is_door()
            || matches!(cell.tile(), Tile::Cover | Tile::Window)
            || fitting.is_some_and(|it| it == Fitting::Beam);
        let is_a_hazard = cell.smoky() || cell.burning();
        if (self.is_subdued || !seen && fitting.is_none())
            && !is_structure
            && !is_a_hazard
            && let Some(square) = self.square(at)
        {
            square.ink = crate::ui::theme::Ink::Faint;
        }
    }
}
