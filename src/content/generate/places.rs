//! The four kinds of place: offices, a warehouse, barracks and a courtyard villa. Each stands in a dark, walled yard.

use super::Place;
use super::canvas::{Canvas, Rect};
use crate::grid::{Cell, Dir, Pos, Tile};
use crate::rules::Random;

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
                if random.percent(if shell.contains(room.wall(side).centre()) {
                    12
                } else {
                    55
                }) {
                    self.canvas.pierce(room, side, Tile::Window, random);
                }
            }
            self.canvas
                .scatter(room.inset(1), Tile::Cover, room.area() / 14, 2, random);
            if self.canvas.grid.cell(room.centre()).lit() && random.percent(70) {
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
        let (x, y) = (
            plot.centre().x + random.between(-3, 3),
            plot.centre().y + random.between(-1, 0),
        );
        self.canvas.room(plot, true);
        for (left, right) in [(plot.left, x - 2), (x + 3, plot.right)] {
            for (top, bottom) in [(plot.top, y - 2), (y + 3, plot.bottom)] {
                self.add_rooms(
                    Rect::new(left, top, right, bottom).partition(3, 8, random),
                    55,
                    random,
                );
            }
        }
        self.beats = vec![
            Rect {
                top: y,
                bottom: y + 1,
                ..plot
            },
            Rect {
                left: x,
                right: x + 1,
                ..plot
            },
        ];
        for (beat, side) in [
            (self.beats[0], Dir::West),
            (self.beats[1], Dir::North),
            (self.beats[1], Dir::South),
        ] {
            self.canvas.pierce(beat, side, Tile::Door, random);
        }
        self.fit_out(plot, random);
    }

    /// A dim hall of racks and crates, with store rooms along two sides.
    fn warehouse(&mut self, plot: Rect, random: &mut Random) {
        self.canvas.room(plot, false);
        let hall = Rect {
            right: plot.right - 7,
            top: plot.top + 5,
            ..plot
        };
        self.add_rooms(
            Rect {
                left: hall.right + 2,
                ..plot
            }
            .partition(3, 7, random),
            70,
            random,
        );
        self.add_rooms(
            Rect {
                bottom: hall.top - 2,
                right: hall.right,
                ..plot
            }
            .partition(4, 9, random),
            50,
            random,
        );
        self.fit_out(plot, random);
        self.street_doors(plot, random);
        for y in (hall.top + 2..hall.bottom - 1).step_by(3) {
            let mut x = hall.left + 2;
            while x < hall.right - 3 {
                let end = (x + random.between(2, 5)).min(hall.right - 2);
                if random.percent(22) {
                    self.canvas.lamp_post(Pos::new((x + end) / 2, y), 4);
                } else {
                    self.canvas.furnish(
                        Rect::new(x, y, end, y),
                        if random.percent(60) {
                            Tile::Wall
                        } else {
                            Tile::Cover
                        },
                    );
                }
                x = end + 3;
            }
            self.beats.push(Rect {
                top: y + 1,
                bottom: y + 1,
                ..hall
            });
        }
        self.beats.push(hall);
    }

    /// Huts round a floodlit parade ground, with lanes between.
    fn barracks(&mut self, plot: Rect, random: &mut Random) {
        let mut lots = plot.inset(-2).partition(7, 14, random);
        lots.sort_by_key(|lot| lot.centre().distance_squared(plot.centre()));
        let parade = lots.remove(0);
        let huts = lots
            .iter()
            .map(|lot| lot.inset(2))
            .flat_map(|hut| hut.partition(3, 7, random))
            .collect();
        self.add_rooms(huts, 60, random);
        self.fit_out(Rect::new(0, 0, 0, 0), random);
        self.canvas.lamp_post(parade.centre(), 5);
        self.canvas.scatter(parade, Tile::Cover, 4, 3, random);
        for lot in lots
            .iter()
            .filter(|_| random.percent(65))
            .collect::<Vec<_>>()
        {
            self.canvas
                .lamp_post(Pos::new(lot.right + 1, lot.bottom + 1), 4);
        }
        self.beats = std::iter::once(parade).chain(lots).collect();
    }

    /// A ring of rooms round a garden court.
    fn villa(&mut self, plot: Rect, random: &mut Random) {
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
            self.add_rooms(wing.partition(4, 8, random), 65, random);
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
            self.canvas.lamp_post(Pos::new(x + offset, y), 4);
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
        self.canvas.fill(self.hideout.wall(Dir::East), Cell::WALL);
        let gaps = self.hideout.wall(Dir::East);
        for y in [gaps.top, gaps.bottom]
            .into_iter()
            .filter(|&y| y == yard.top || y == yard.bottom)
        {
            self.canvas
                .grid
                .set(Pos::new(gaps.left, y), Cell::new(Tile::Door, false));
        }
        for side in [Dir::North, Dir::East, Dir::South] {
            let wall = yard.wall(side);
            for _ in 0..(wall.area() / 18).max(1) {
                let at = wall.any_tile(random) - side.offset();
                let lane_stays_open = at
                    .square(1)
                    .all(|near| !yard.contains(near) || self.canvas.grid.tile(near) == Tile::Floor);
                if at.x > plot.left && lane_stays_open {
                    self.canvas.light(at, 4);
                }
            }
        }
        self.beats.push(yard);
    }
}
