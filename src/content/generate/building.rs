//! Fills the lots with room templates, and cuts the doors and windows that the `Problem` requires.

use super::canvas::Canvas;
use super::drawings::Drawing;
use super::lattice::{Lattice, Lot};
use super::passage::Passage;
use super::problem::{Link, Problem, link};
use super::rect::Rect;
use super::style::{Hazard, Style};
use crate::content::Map;
use crate::grid::{Cell, Dir, Grid, Pos, Tile};
use crate::protocol::{Mode, Room, Zone};
use crate::rules::Random;
use std::collections::BTreeMap;

const LAMP_REACH: i32 = 3;
const FLOODLIGHT_REACH: i32 = 5;
/// The chance that a template's lamp, or its optional cover, is placed.
const LAMP_PERCENT: i32 = 85;
const COVER_PERCENT: i32 = 50;
/// The chance of a window in an outside wall, and in a wall between two rooms.
const OUTER_WINDOW_PERCENT: i32 = 60;
const INNER_WINDOW_PERCENT: i32 = 10;
/// A glass wall has up to this many panes.
const PANES: usize = 3;
const PILLAR_SPACING: i32 = 3;
/// In a site with gravel paths, the percentage of the border between two outdoor lots that is gravel.
const GRAVEL_PERCENT: i32 = 75;

/// A furnished lot, with the positions that its room template marks for guards.
pub(super) struct Furnished {
    pub area: Rect,
    pub zone: Zone,
    pub posts: Vec<Pos>,
    pub camera_places: Vec<Pos>,
    /// The patrol waypoints, in order.
    pub patrol: Vec<Pos>,
}

/// A mission map under construction.
pub(super) struct FloorPlan {
    pub map: Map,
    pub lots: BTreeMap<Lot, Furnished>,
    /// The position of the doorway for each link between lots.
    pub doors: BTreeMap<Link, Pos>,
}

struct Builder<'a> {
    canvas: Canvas,
    lattice: &'a Lattice,
    style: &'a Style,
    /// Each lamp's position and light radius.
    lamps: Vec<(Pos, i32)>,
    random: &'a mut Random,
}

/// Builds the floor plan. Returns `None` if no template fits some lot, or there is no place for a required door.
pub(super) fn build(
    lattice: &Lattice,
    problem: &Problem,
    style: &Style,
    drawings: &[Drawing],
    random: &mut Random,
) -> Option<FloorPlan> {
    let (width, height) = lattice.size();

    let mut builder = Builder {
        canvas: Canvas {
            grid: Grid::solid(width, height),
        },
        lattice,
        style,
        lamps: Vec::new(),
        random,
    };

    // Each template moves to the back of the deck when it is used, so that room names repeat as little as possible.
    let mut deck: Vec<&Drawing> = drawings.iter().collect();
    builder.random.shuffle(&mut deck);
    let mut lots = BTreeMap::new();
    let mut rooms = Vec::new();
    for (&lot, &zone) in &lattice.zones {
        let area = lattice.interior(lot);
        if lot == problem.guardroom {
            lots.insert(lot, builder.furnish_guardroom(area));
            let [from, _, to, _] = area.corners();
            rooms.push(Room {
                name: "guardroom".into(),
                zone,
                from,
                to,
            });
            continue;
        }
        if problem.passage.contains(&lot) {
            continue;
        }
        let drawing = deck.remove(
            deck.iter()
                .position(|it| it.suits(style.place, zone, area.width(), area.height()))?,
        );
        deck.push(drawing);
        lots.insert(lot, builder.furnish(area, drawing));
        if problem.hall.contains(&lot) {
            continue;
        }
        let [from, _, to, _] = builder.extent(lot).corners();
        rooms.push(Room {
            name: drawing.name.clone(),
            zone,
            from,
            to,
        });
    }
    let [from, _, to, _] = builder.open_the_hall(&problem.hall)?.corners();
    rooms.push(Room {
        name: style.hall.into(),
        zone: Zone::Staff,
        from,
        to,
    });
    if let [first, second] = problem.passage[..] {
        let passage = Passage::between(
            lattice.interior(first),
            lattice.interior(second),
            builder.random,
        );
        builder.lamps.push((
            passage.draw(&mut builder.canvas, builder.random)?,
            FLOODLIGHT_REACH,
        ));
        rooms.extend(passage.rooms());
        lots.extend([first, second].map(|lot| (lot, passage.furnished(lattice.interior(lot)))));
    }
    builder.open_the_grounds();
    let doors = builder.cut_doors(problem)?;
    builder.cut_windows(problem);
    builder.fill_pockets(*doors.values().next()?);
    for (at, reach) in builder.lamps {
        builder.canvas.light(at, reach);
    }

    let mut map = Map::bare("", Mode::Mission, builder.canvas.grid);
    map.site.place = Some(style.place);
    map.site.rooms = rooms;
    Some(FloorPlan { map, lots, doors })
}

impl Builder<'_> {
    /// A guardroom is bare and dark, so that an operative has a chance of creeping in behind the squad.
    fn furnish_guardroom(&mut self, area: Rect) -> Furnished {
        self.canvas.fill(area, Cell::new(Tile::Floor, false));
        Furnished {
            area,
            zone: Zone::Staff,
            posts: Vec::new(),
            camera_places: Vec::new(),
            patrol: Vec::new(),
        }
    }

    /// Removes the walls between the hall's lots, and leaves a pillar at intervals. Returns the hall's floor.
    fn open_the_hall(&mut self, lots: &[Lot]) -> Option<Rect> {
        let (first, last) = (
            self.lattice.interior(*lots.first()?),
            self.lattice.interior(*lots.last()?),
        );
        let hall = Rect::new(first.left, first.top, last.right, last.bottom);
        for at in hall.tiles() {
            let is_a_partition = lots
                .iter()
                .all(|&lot| !self.lattice.interior(lot).contains(at));
            let is_a_pillar = (at.x + at.y) % PILLAR_SPACING == 0 && hall.inset(1).contains(at);
            if is_a_partition && !is_a_pillar {
                self.canvas.grid.set(at, Cell::new(Tile::Floor, false));
            }
        }
        Some(hall)
    }

    fn furnish(&mut self, area: Rect, drawing: &Drawing) -> Furnished {
        let mut lot = Furnished {
            area,
            zone: drawing.zone,
            posts: Vec::new(),
            camera_places: Vec::new(),
            patrol: Vec::new(),
        };
        let is_floodlit = self.style.hazard == Hazard::Floodlights && drawing.zone == Zone::Grounds;
        let mut patrol = BTreeMap::new();
        let glyphs = drawing
            .fitted_to(area.width(), area.height(), self.random)
            .into_iter()
            .flatten();
        for (at, glyph) in area.tiles().zip(glyphs) {
            let mut tile = Tile::Floor;
            match glyph {
                '#' => tile = Tile::Wall,
                '=' => tile = Tile::Cover,
                '"' => tile = Tile::Window,
                'L' => tile = Tile::Locker,
                'H' => tile = Tile::HidingPlace,
                ':' => tile = Tile::Gravel,
                '?' if self.random.percent(COVER_PERCENT) => tile = Tile::Cover,
                '*' if is_floodlit || self.random.percent(LAMP_PERCENT) => {
                    tile = Tile::Lamp;
                    self.lamps.push((
                        at,
                        if is_floodlit {
                            FLOODLIGHT_REACH
                        } else {
                            LAMP_REACH
                        },
                    ));
                }
                'g' => lot.posts.push(at),
                'c' => lot.camera_places.push(at),
                '1'..='4' => drop(patrol.insert(glyph, at)),
                _ => {}
            }
            self.canvas.grid.set(at, Cell::new(tile, false));
        }
        lot.patrol = patrol.into_values().collect();
        lot
    }

    fn is_open_air(&self, lot: Lot) -> bool {
        self.lattice.is(lot, Zone::Grounds)
    }

    /// Returns a lot's tiles. An outdoor lot includes its east and south borders where they have no wall.
    fn extent(&self, lot: Lot) -> Rect {
        let mut area = self.lattice.interior(lot);
        if self.is_open_air(lot) && self.is_open_air(lot.step(Dir::East)) {
            area.right += 1;
        }
        if self.is_open_air(lot) && self.is_open_air(lot.step(Dir::South)) {
            area.bottom += 1;
        }
        area
    }

    /// Removes the walls between outdoor lots.
    fn open_the_grounds(&mut self) {
        for lot in self.lattice.lots_of(Zone::Grounds) {
            let area = self.lattice.interior(lot);
            let mut line = Vec::new();
            for side in [Dir::East, Dir::South] {
                if self.is_open_air(lot.step(side)) {
                    line.extend(area.wall(side).tiles());
                }
            }
            if [Pos::new(1, 0), Pos::new(0, 1), Pos::new(1, 1)]
                .iter()
                .all(|&by| self.is_open_air(lot + by))
            {
                line.push(Pos::new(area.right + 1, area.bottom + 1));
            }
            for at in line {
                let is_gravel =
                    self.style.hazard == Hazard::GravelPaths && self.random.percent(GRAVEL_PERCENT);
                self.canvas.grid.set(
                    at,
                    Cell::new(if is_gravel { Tile::Gravel } else { Tile::Floor }, false),
                );
            }
        }
    }

    fn cut_doors(&mut self, problem: &Problem) -> Option<BTreeMap<Link, Pos>> {
        let vault_door = link(problem.anteroom, problem.vault);
        let mut doors = BTreeMap::new();
        for &(one, other) in problem.links.iter().chain([&vault_door]) {
            if problem.is_one_room(one, other) || self.is_open_air(one) && self.is_open_air(other) {
                continue;
            }
            let side = one.dir_to(other)?;
            let at =
                self.canvas
                    .pierce(self.lattice.interior(one), side, Tile::Door, self.random)?;
            doors.insert((one, other), at);
            let joins_two_rooms =
                self.lattice.is(one, Zone::Staff) && self.lattice.is(other, Zone::Staff);
            if joins_two_rooms
                && ![one, other]
                    .iter()
                    .any(|it| *it == problem.guardroom || problem.passage.contains(it))
                && self.random.percent(self.style.arch_percent)
            {
                self.widen_to_an_arch(at, side);
            }
        }
        Some(doors)
    }

    /// Fills unreachable floor with cover. Omitting optional cover at random can leave such pockets.
    fn fill_pockets(&mut self, door: Pos) {
        let grid = &mut self.canvas.grid;
        let is_a_pocket = |&at: &Pos| grid.walkable(at) && !grid.connected(door, at);
        for at in grid.positions().filter(is_a_pocket).collect::<Vec<Pos>>() {
            grid.set_tile(at, Tile::Cover);
        }
    }

    fn widen_to_an_arch(&mut self, door: Pos, through: Dir) {
        let grid = &mut self.canvas.grid;
        grid.set_tile(door, Tile::Floor);
        for at in through.sideways().map(|hand| door.step(hand)) {
            if grid.tile(at + through.offset()) == Tile::Floor
                && grid.tile(at - through.offset()) == Tile::Floor
            {
                grid.set_tile(at, Tile::Floor);
            }
        }
    }

    fn cut_windows(&mut self, problem: &Problem) {
        for lot in self.lattice.lots_of(Zone::Staff) {
            let area = self.lattice.interior(lot);
            for side in Dir::ALL {
                let is_inner = self.lattice.is(lot.step(side), Zone::Staff) && lot < lot.step(side);
                let lots = [lot, lot.step(side)];
                let has_no_glass =
                    lots.contains(&problem.guardroom) || problem.is_one_room(lots[0], lots[1]);
                let windows = if has_no_glass {
                    0
                } else if is_inner && self.style.hazard == Hazard::GlassWalls {
                    self.random.index(PANES + 1)
                } else if is_inner {
                    self.random.percent(INNER_WINDOW_PERCENT).into()
                } else if self.is_open_air(lot.step(side)) {
                    self.random.percent(OUTER_WINDOW_PERCENT).into()
                } else {
                    0
                };
                for _ in 0..windows {
                    self.canvas.pierce(area, side, Tile::Window, self.random);
                }
            }
        }
    }
}
