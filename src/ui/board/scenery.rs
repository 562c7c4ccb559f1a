//! The lowest layer of a board: walls, floors, light, furniture and a site's fittings.

use super::{Board, FogOfWar, glyphs};
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::{Fitting, Place, Room, Zone};
use crate::ui::theme::{Ink, ThemeName, Tint};
use crate::world::FARTHEST;

/// Lit floor is drawn brightest within `GLOW_RANGE` of a lamp, and dimmest beyond `POOL_RANGE`.
const GLOW_RANGE: i32 = 1;
const POOL_RANGE: i32 = 2;

/// Selects about one tile in `rarity` by hashing its position, so the selection is the same in every frame.
fn is_picked(at: Pos, rarity: i32) -> bool {
    (at.x * 7 + at.y * 13 + at.x * at.y).rem_euclid(rarity) == 0
}

/// How brightly a lit tile is drawn. It makes no difference to the rules.
fn pool(grid: &Grid, at: Pos, tick: u32) -> Tint {
    let is_near = |range: i32| {
        at.square(range)
            .any(|it| grid.tile(it) == Tile::Lamp && it.within(at, range))
    };
    let is_by_a_fire = at.square(1).any(|it| grid.cell(it).burning());
    if is_near(GLOW_RANGE) || is_by_a_fire && is_picked(at + Pos::new(tick as i32, 0), 2) {
        Tint::Glow
    } else if is_near(POOL_RANGE) {
        Tint::Lit
    } else {
        Tint::Dusk
    }
}

impl Board {
    /// Draws the terrain. `explored` says whether an out-of-sight tile has been seen before.
    pub fn ground(&mut self, fog: &FogOfWar, explored: impl Fn(Pos) -> bool) {
        let world = fog.world;
        self.theme.place = world.site.place;
        let camera = self.camera;
        let rooms: Vec<&Room> = world
            .site
            .rooms
            .iter()
            .filter(|room| camera.shows(camera.centre().clamped(room.from, room.to), FARTHEST))
            .collect();
        let knows_the_core = fog.side.is_none() || world.security.terminal.is_some();
        for at in self.tiles().filter(|&at| fog.chart.contains(at)) {
            let zone = rooms
                .iter()
                .rfind(|room| room.contains(at))
                .map(|room| room.zone);
            if zone == Some(Zone::Core)
                && !knows_the_core
&& !fog.world.site.has_a_beam_at(at)
                && !explored(at)
                && !fog.sees(at)
                && fog.chart.tile(at).is_ground()
            {
                self.put(at, if is_picked(at, 5) { "?" } else { "" }, Ink::Faint);
                self.tint(at, Tint::Unknown);
            } else if fog.chart.tile(at) == Tile::Wall {
                self.wall(fog, at, zone);
            } else {
                self.open_tile(fog, at, explored(at), zone == Some(Zone::Grounds));
            }
        }
        self.ways_in_and_out(fog);
    }

    fn ways_in_and_out(&mut self, fog: &FogOfWar) {
        let world = fog.world;
        for &at in &world.mission.entrances {
            self.put(at, "E", Ink::Dim);
        }
        for &at in &world.mission.exits {
            let is_covered = world.covered_exit() == Some(at);
            self.put(
                at,
                if is_covered { ">!" } else { ">>" },
                if is_covered { Ink::Bad } else { Ink::Good },
            );
            self.protect(at);
        }
        let due = world
            .pending_response()
            .map(|it| it.entrance)
            .filter(|at| world.mission.entrances.contains(at));
        for at in due
            .into_iter()
            .chain(world.alarm.incoming.map(|(at, ..)| at))
        {
            self.put(at, "E!", Ink::Bad);
        }
    }

    /// Draws a wall tile in one muted colour, whether or not it is in view. A wall surrounded by walls is left blank,
    /// or drawn as water at the docks.
    fn wall(&mut self, fog: &FogOfWar, at: Pos, zone: Option<Zone>) {
        let place = fog.world.site.place;
        let has_trees = matches!(place, Some(Place::Villa | Place::Museum | Place::Offices));
        if at.square(1).all(|near| fog.chart.tile(near) == Tile::Wall) {
            if place == Some(Place::Docks) {
                self.put(at, if is_picked(at, 3) { "~~" } else { "" }, Ink::Faint);
                self.tint(at, Tint::Water);
            }
        } else if zone == Some(Zone::Grounds) && has_trees {
            self.put(at, "♣♣", Ink::Good);
            self.tint(at, Tint::Grounds);
        } else {
            let glyphs = match self.theme {
                theme if theme.ascii || theme.name == ThemeName::Monochrome => "##",
                theme if theme.tints() => "",
                _ => "██",
            };
            self.put(at, glyphs, Ink::Wall);
            self.tint(at, Tint::Wall);
        }
    }

    fn open_tile(&mut self, fog: &FogOfWar, at: Pos, explored: bool, is_outdoors: bool) {
        let world = fog.world;
        let cell = fog.chart.cell(at);
        let seen = fog.sees(at);
        let fitting = world.site.fitting_at(at);
        let is_live = world.beams_turned_off_by(world.tick + 1).is_none();
        let (glyphs, ink) = match glyphs::furniture(fog.chart, at, fitting) {
            ("", _) if cell.smoky() => ("░░", Ink::Dim),
            ("", _) if cell.burning() => ("^^", Ink::Bad),
            ("", _) if fitting == Some(Fitting::Beam) => glyphs::beam(is_live),
            ("", _) if cell.tile() == Tile::Gravel => ("∴", Ink::Floor),
            ("", _) if seen && cell.lit() => ("·", Ink::Floor),
            ("", _) if seen && !self.tints => (",", Ink::Dim),
            ("", _) if cell.lit() && (explored || !self.tints) => ("·", Ink::Faint),
            ("", _) if is_outdoors && self.tints && is_picked(at, 6) => (" ,", Ink::Faint),
            other => other,
        };
        let tint = match (seen, cell.lit()) {
            _ if matches!(cell.tile(), Tile::Window | Tile::Vent) => Tint::Wall,
            (true, true) => pool(fog.chart, at, world.tick),
            (false, true) => Tint::Remembered,
            (true, false) => Tint::Dark,
            (false, false) if is_outdoors => Tint::Grounds,
            (false, false) => Tint::None,
        };
        self.put(at, glyphs, ink);
        self.tint(at, tint);
        if let Some(square) = self.square(at) {
            let is_plain = matches!(cell.tile(), Tile::Floor | Tile::Gravel) && fitting.is_none();
            square.bare = is_plain && !cell.smoky() && !cell.burning();
            square.vital = cell.burning()
                || fitting.is_some()
                || cell.tile().is_door()
                || cell.tile() == Tile::Cover;
        }
    }
}
