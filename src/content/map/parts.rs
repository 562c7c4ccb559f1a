//! Parses a site's security in a map file: its glyphs, and the tables for the details that glyphs cannot express.

use super::Map;
use super::drawing::Layout;
use super::settings::{Point, choose, read_point};
use crate::content::text::{Error, Source, printable};
use crate::grid::{Pos, Tile};
use crate::protocol::{Fitting, Room, Zone};
use serde::Deserialize;
use toml::Spanned;

/// Fittings are looked up by linear search, so their number is limited.
pub(super) const MAX_FITTINGS: usize = 500;
const MAX_ROOMS: usize = 25_000;
/// Rooms may overlap, but their total area is limited to this multiple of the map's area.
const MAX_ROOM_LAYERS: i32 = 4;
/// Room names appear in call-outs and the log, so they must be short.
pub(crate) const LONGEST_ROOM_NAME: usize = 24;
/// The placeholder target of a switch that has not yet been connected to a lock.
const UNJOINED: Pos = Pos::new(-1, -1);

/// A map feature that is drawn with one glyph. If a mod's unit kind uses the same glyph, the kind takes precedence.
pub(super) struct Part {
    pub glyph: char,
    pub name: &'static str,
    pub tile: Tile,
    pub fitting: Option<Fitting>,
}

const fn part(glyph: char, name: &'static str, tile: Tile, fitting: Option<Fitting>) -> Part {
    Part {
        glyph,
        name,
        tile,
        fitting,
    }
}

pub(super) const PARTS: [Part; 9] = [
    part('D', "lock", Tile::LockedDoor, Some(Fitting::CardLock)),
    part(
        'S',
        "switch",
        Tile::Console,
        Some(Fitting::Switch { opens: UNJOINED }),
    ),
    part('T', "terminal", Tile::Console, Some(Fitting::Terminal)),
    part('B', "power_box", Tile::Console, Some(Fitting::PowerBox)),
    part('^', "beam", Tile::Floor, Some(Fitting::Beam)),
    part('V', "vent", Tile::Vent, None),
    part('H', "hiding_place", Tile::HidingPlace, None),
    part(':', "gravel", Tile::Gravel, None),
    part(';', "dark_gravel", Tile::Gravel, None),
];

/// A fitting's letter in a map.
pub(crate) fn fitting_glyph(fitting: Fitting) -> char {
    match fitting {
        Fitting::CardLock | Fitting::HeldLock | Fitting::TwoKeyLock | Fitting::DrillLock => 'D',
        Fitting::Switch { .. } => 'S',
        Fitting::Terminal => 'T',
        Fitting::PowerBox => 'B',
        Fitting::Beam => '^',
    }
}

impl Part {
    pub fn drawn_as(glyph: char) -> Option<&'static Self> {
        PARTS.iter().find(|part| part.glyph == glyph)
    }

    /// The part that is on a tile of a map, if any.
    pub fn on(map: &Map, at: Pos) -> Option<&'static Self> {
        let cell = map.grid.cell(at);
        Self::drawn_as(map.site.fitting_at(at).map_or(cell.glyph(), fitting_glyph))
    }

    /// Whether the tile is lit, or `None` if the glyph does not determine that.
    pub fn light(&self) -> Option<bool> {
        (self.tile == Tile::Gravel).then_some(self.glyph == ':')
    }
}

/// A `[[part]]` table. It connects a switch to a lock, or places a part whose glyph a mod has reassigned.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartTable {
    at: Point,
    kind: Option<Spanned<String>>,
    opens: Option<Point>,
}

/// A `[[room]]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RoomTable {
    name: Spanned<String>,
    #[serde(default)]
    zone: Zone,
    from: Point,
    to: Point,
}

pub(super) fn add_rooms(map: &mut Map, tables: &[RoomTable], source: &Source) -> Result<(), Error> {
    let mut tiles_left = MAX_ROOM_LAYERS * map.grid.width() * map.grid.height();
    for table in tables {
        let fault = |cause: String| Err(source.error(table.name.span().start, cause));
        if map.site.rooms.len() == MAX_ROOMS {
            return fault(format!(
                "the map has more than the limit of {MAX_ROOMS} rooms"
            ));
        }
        if !(1..=LONGEST_ROOM_NAME).contains(&table.name.get_ref().chars().count()) {
            return fault(format!(
                "a room's name has from 1 to {LONGEST_ROOM_NAME} letters"
            ));
        }
        let one = read_point(&table.from, &map.grid, source)?;
        let other = read_point(&table.to, &map.grid, source)?;
        tiles_left -= ((one.x - other.x).abs() + 1) * ((one.y - other.y).abs() + 1);
        if tiles_left < 0 {
            return fault(format!(
                "the rooms cover the map more than the limit of {MAX_ROOM_LAYERS} times over"
            ));
        }
        map.site.rooms.push(Room {
            name: printable(table.name.get_ref()).into(),
            zone: table.zone,
            from: Pos::new(one.x.min(other.x), one.y.min(other.y)),
            to: Pos::new(one.x.max(other.x), one.y.max(other.y)),
        });
    }
    Ok(())
}

/// Adds the parts from `[[part]]` tables, and connects each switch to the lock that its table names, or else the
/// nearest.
pub(super) fn add_parts(
    map: &mut Map,
    tables: &[PartTable],
    layout: &Layout,
    source: &Source,
) -> Result<(), Error> {
    for table in tables {
        let at = read_point(&table.at, &map.grid, source)?;
        if let Some(word) = &table.kind {
            let names = PARTS.map(|part| part.name);
            add_by_table(map, &PARTS[choose("part", word, &names, source)?], at)
                .map_err(|cause| source.error(table.at.span().start, cause))?;
        }
    }
    for table in tables {
        let Some(opens) = &table.opens else { continue };
        let lock = read_point(opens, &map.grid, source)?;
        let switch = read_point(&table.at, &map.grid, source)?;
        if !map.site.has_a_lock_at(lock) {
            return Err(source.error(
                opens.span().start,
                format!("no lock (`D`) is drawn at [{}, {}]", lock.x, lock.y),
            ));
        }
        let cause = match map.site.fitting_at(switch) {
            Some(Fitting::Switch { opens: UNJOINED }) => {
                join(map, switch, lock);
                continue;
            }
            Some(Fitting::Switch { .. }) => {
                "a switch opens one lock, and this has one already".into()
            }
            _ => format!("no switch (`S`) is drawn at [{}, {}]", switch.x, switch.y),
        };
        return Err(source.error(table.at.span().start, cause));
    }
    let unjoined: Vec<Pos> = map
        .site
        .places_of(Fitting::Switch { opens: UNJOINED })
        .collect();
    for switch in unjoined {
        let nearest = map
            .site
            .locks()
            .min_by_key(|lock| lock.distance_squared(switch));
        let lock = nearest
            .ok_or_else(|| layout.error(switch, "this switch has no lock to open; draw a `D`"))?;
        join(map, switch, lock);
    }
    Ok(())
}

fn add_by_table(map: &mut Map, part: &Part, at: Pos) -> Result<(), String> {
    let is_taken = map.units.iter().any(|unit| unit.at == at)
        || map.finds.iter().any(|&(find, _)| find == at)
        || map.exits.contains(&at)
        || map.site.fitting_at(at).is_some();
    if is_taken {
        return Err(format!("something else is drawn at [{}, {}]", at.x, at.y));
    }
    if map.site.fittings.len() == MAX_FITTINGS {
        return Err(too_many_fittings());
    }
    let cell = map.grid.cell(at).with_tile(part.tile);
    map.grid
        .set(at, cell.with_light(part.light().unwrap_or(cell.lit())));
    map.site
        .fittings
        .extend(part.fitting.map(|fitting| (at, fitting)));
    Ok(())
}

pub(super) fn too_many_fittings() -> String {
    format!("the map has more than the limit of {MAX_FITTINGS} locks, consoles and beams")
}

/// Connects a switch to a lock. That lock then no longer accepts a keycard.
fn join(map: &mut Map, switch: Pos, lock: Pos) {
    for (at, fitting) in &mut map.site.fittings {
        if *at == switch {
            *fitting = Fitting::Switch { opens: lock };
        } else if *at == lock {
            *fitting = Fitting::HeldLock;
        }
    }
}
