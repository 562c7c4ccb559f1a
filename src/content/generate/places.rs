//! The four kinds of place: offices, a warehouse, barracks and a courtyard villa. Each stands in a dark, walled yard.

use super::Place;
use super::canvas::Canvas;
use super::rect::Rect;
use crate::grid::{Cell, Dir, Pos, Tile};
use crate::rules::Random;

/// The chance of a window in a wall between rooms, and in an outside wall.
const INNER_WINDOW_PERCENT: i32 = 12;
const OUTER_WINDOW_PERCENT: i32 = 55;
/// The chance that a lit room has a lamp to switch off.
const LAMP_PERCENT: i32 = 70;
const TILES_PER_FURNITURE: i32 = 14;
/// How far a lamp lights the ground.
const LAMP_REACH: i32 = 4;
const FLOODLIGHT_REACH: i32 = 5;
/// The yard has a lamp for about this many tiles of its wall.
const WALL_PER_LAMP: i32 = 18;

/// An empty place, ready for its garrison.
pub(super) struct Site {
    pub canvas: Canvas,
    pub rooms: Vec<Rect>,
    /// Corridors, halls, lanes and courts: the ground that patrols walk.
    pub beats: Vec<Rect>,
    /// The sheltered corner where the operatives start and leave.
    pub hideout: Rect,
}

pub(super) fn build(place: Place, (width, height): (i32, i32), random: &mut Random) -> Site {
    let canvas = Canvas::walled(width, height, false);
    let top = random.between(1, height - 5);
    let mut site = Site {
        canvas,
        rooms: Vec::new(),
        beats: Vec::new(),
        hideout: Rect::new(1, top, 2, top + 3),
    };
    let plot = Rect::new(7, 4, width - 5, height - 5);
    match place {
        Place::Offices => site.offices(plot, random),
        Place::Warehouse => site.warehouse(plot, random),
        Place::Barracks => site.barracks(plot, random),
        Place::Villa => site.villa(plot, random),
    }
    site.grounds(plot, random);
    site
}

impl Site {
    fn add_rooms(&mut self, rooms: Vec<Rect>, lit_percent: i32, random: &mut Random) {
        for room in rooms {
            self.canvas.room(room, random.percent(lit_percent));
            self.rooms.push(room);
        }
    }

    /// Doors, windows, lamps and furniture. Rooms open inward where they can, so the outside has few ways in.
    fn fit_out(&mut self, shell: Rect, random: &mut Random) {
        for room in self.rooms.clone() {
            let inward = |side: Dir| shell.contains(room.wall(side).centre());
            self.canvas.two_ways_in(room, Tile::Door, inward, random);
        }
        for room in self.rooms.clone() {
            for side in Dir::ALL {
                let chance = if shell.contains(room.wall(side).centre()) {
                    INNER_WINDOW_PERCENT
                } else {
                    OUTER_WINDOW_PERCENT
                };
                if random.percent(chance) {
                    self.canvas.pierce(room, side, Tile::Window, random);
                }
            }
            self.canvas.scatter(
                room.inset(1),
                Tile::Cover,
                room.area() / TILES_PER_FURNITURE,
                2,
                random,
            );
            if self.canvas.grid.cell(room.centre()).lit() && random.percent(LAMP_PERCENT) {
                self.canvas.against_wall(room, Tile::Lamp, random);
            }
        }
    }

    fn street_doors(&mut self, shell: Rect, random: &mut Random) {
        for side in Dir::ALL {
            if !self.canvas.has_door(shell, side) {
                self.canvas.pierce(shell, side, Tile::Door, random);
            }
        }
    }

    /// Small rooms off a lit corridor with a cross passage.
    fn offices(&mut self, plot: Rect, random: &mut Random) {
        const LIT_PERCENT: i32 = 55;
        let x = plot.centre().x + random.between(-3, 3);
        let y = plot.centre().y + random.between(-1, 0);
        self.canvas.room(plot, true);
        for (left, right) in [(plot.left, x - 2), (x + 3, plot.right)] {
            for (top, bottom) in [(plot.top, y - 2), (y + 3, plot.bottom)] {
                let rooms = Rect::new(left, top, right, bottom).partition(3, 8, random);
                self.add_rooms(rooms, LIT_PERCENT, random);
            }
        }
        let corridor = Rect {
            top: y,
            bottom: y + 1,
            ..plot
        };
        let passage = Rect {
            left: x,
            right: x + 1,
            ..plot
        };
        self.canvas.pierce(corridor, Dir::West, Tile::Door, random);
        self.canvas.pierce(passage, Dir::North, Tile::Door, random);
        self.canvas.pierce(passage, Dir::South, Tile::Door, random);
        self.beats = vec![corridor, passage];
        self.fit_out(plot, random);
    }

    /// A dim hall of racks and crates, with store rooms along two sides.
    fn warehouse(&mut self, plot: Rect, random: &mut Random) {
        const EAST_LIT_PERCENT: i32 = 70;
        const NORTH_LIT_PERCENT: i32 = 50;
        self.canvas.room(plot, false);
        let hall = Rect {
            right: plot.right - 7,
            top: plot.top + 5,
            ..plot
        };
        let east = Rect {
            left: hall.right + 2,
            ..plot
        };
        let north = Rect {
            bottom: hall.top - 2,
            right: hall.right,
            ..plot
        };
        self.add_rooms(east.partition(3, 7, random), EAST_LIT_PERCENT, random);
        self.add_rooms(north.partition(4, 9, random), NORTH_LIT_PERCENT, random);
        self.fit_out(plot, random);
        self.street_doors(plot, random);
        for y in (hall.top + 2..hall.bottom - 1).step_by(3) {
            self.row_of_racks(hall, y, random);
            let aisle = Rect {
                top: y + 1,
                bottom: y + 1,
                ..hall
            };
            self.beats.push(aisle);
        }
        self.beats.push(hall);
    }

    /// Tall racks, low crates and the odd lamp, with gaps between.
    fn row_of_racks(&mut self, hall: Rect, y: i32, random: &mut Random) {
        const LAMP_POST_PERCENT: i32 = 22;
        const TALL_PERCENT: i32 = 60;
        let mut x = hall.left + 2;
        while x < hall.right - 3 {
            let end = (x + random.between(2, 5)).min(hall.right - 2);
            let rack = Rect::new(x, y, end, y);
            if random.percent(LAMP_POST_PERCENT) {
                self.canvas.lamp_post(rack.centre(), LAMP_REACH);
            } else if random.percent(TALL_PERCENT) {
                self.canvas.furnish(rack, Tile::Wall);
            } else {
                self.canvas.furnish(rack, Tile::Cover);
            }
            x = end + 3;
        }
    }

    /// Huts round a floodlit parade ground, with lanes between.
    fn barracks(&mut self, plot: Rect, random: &mut Random) {
        const LIT_PERCENT: i32 = 60;
        const LAMP_POST_PERCENT: i32 = 65;
        let mut lots = plot.inset(-2).partition(7, 14, random);
        lots.sort_by_cached_key(|lot| lot.centre().distance_squared(plot.centre()));
        let parade = lots.remove(0);
        let huts = lots
            .iter()
            .map(|lot| lot.inset(2))
            .flat_map(|hut| hut.partition(3, 7, random))
            .collect();
        self.add_rooms(huts, LIT_PERCENT, random);
        // Huts have no shell round them: every wall is an outside wall.
        self.fit_out(Rect::new(0, 0, 0, 0), random);
        self.canvas.lamp_post(parade.centre(), FLOODLIGHT_REACH);
        self.canvas.scatter(parade, Tile::Cover, 4, 3, random);
        self.beats = vec![parade];
        for lot in lots {
            if random.percent(LAMP_POST_PERCENT) {
                let crossing = Pos::new(lot.right + 1, lot.bottom + 1);
                self.canvas.lamp_post(crossing, LAMP_REACH);
            }
            self.beats.push(lot);
        }
    }

    /// A ring of rooms round a garden court.
    fn villa(&mut self, plot: Rect, random: &mut Random) {
        const LIT_PERCENT: i32 = 65;
        let depth = (plot.height() / 4).clamp(3, 6);
        let court = Rect {
            left: plot.left + depth + 2,
            right: plot.right - depth - 2,
            ..plot.inset(depth + 1)
        };
        self.canvas.room(plot, false);
        let wings = [
            Rect {
                bottom: court.top - 2,
                ..plot
            },
            Rect {
                top: court.bottom + 2,
                ..plot
            },
            Rect {
                left: plot.left,
                right: court.left - 2,
                ..court
            },
            Rect {
                left: court.right + 2,
                right: plot.right,
                ..court
            },
        ];
        for wing in wings {
            self.add_rooms(wing.partition(4, 8, random), LIT_PERCENT, random);
        }
        for side in Dir::ALL {
            self.canvas.pierce(court, side, Tile::Door, random);
            self.canvas.pierce(court, side, Tile::Window, random);
        }
        self.fit_out(plot, random);
        self.street_doors(plot, random);
        let Pos { x, y } = court.centre();
        self.canvas
            .furnish(Rect::new(x, y, x + 1, y + 1), Tile::Cover);
        for offset in [-court.width() / 4, court.width() / 4 + 1] {
            self.canvas.lamp_post(Pos::new(x + offset, y), LAMP_REACH);
        }
        self.canvas
            .scatter(court.inset(1), Tile::Wall, court.area() / 50, 1, random);
        self.canvas
            .scatter(court.inset(1), Tile::Cover, court.area() / 45, 3, random);
        self.beats = vec![court, court];
    }

    /// The yard: a hideout, and lamps on the outer wall so that the long way round is not all dark.
    fn grounds(&mut self, plot: Rect, random: &mut Random) {
        let yard = self.canvas.inside();
        let shelter = self.hideout.wall(Dir::East);
        self.canvas.fill(shelter, Cell::WALL);
        // Where the shelter meets the yard's wall, a door keeps that way out open.
        for y in [shelter.top, shelter.bottom] {
            if y == yard.top || y == yard.bottom {
                let door = Cell::new(Tile::Door, false);
                self.canvas.grid.set(Pos::new(shelter.left, y), door);
            }
        }
        for side in [Dir::North, Dir::East, Dir::South] {
            let wall = yard.wall(side);
            for _ in 0..(wall.area() / WALL_PER_LAMP).max(1) {
                let at = wall.any_tile(random) - side.offset();
                let lane_stays_open = at
                    .square(1)
                    .all(|near| !yard.contains(near) || self.canvas.grid.tile(near) == Tile::Floor);
                if at.x > plot.left && lane_stays_open {
                    self.canvas.light(at, LAMP_REACH);
                }
            }
        }
        self.beats.push(yard);
    }
}
