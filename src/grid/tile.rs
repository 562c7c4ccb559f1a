//! The kinds of tile, with one table of their properties, and the byte that holds a tile and its state.

use serde::{Deserialize, Serialize};

/// What stands on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Stops everything.
    Wall,
    /// Open ground.
    Floor,
    /// A shut door: blocks sight, and opens to whoever steps into it.
    Door,
    /// A door that stands open.
    OpenDoor,
    /// A door that has to be forced.
    WedgedDoor,
    /// Low cover: seen and shot over, but not crossed.
    Cover,
    /// Seen and shot through, but not crossed.
    Window,
    /// A lamp that is on.
    Lamp,
    /// A lamp that was switched off.
    LampOff,
    /// A lamp that was shot out.
    LampBroken,
    /// Holds rifle ammunition.
    Locker,
    /// A shut door that opens to a guard, and to nobody else until it is unlocked.
    LockedDoor,
    /// A grille in a wall, which only a climber gets through.
    Vent,
    /// A cupboard, or a thicket: whoever is in it is seen only from close by.
    HidingPlace,
    /// A terminal, a power box or a switch.
    Console,
    /// Ground that is loud underfoot.
    Gravel,
}

// What a tile can be. A row of `TILES` joins these with `|`.
/// Plain ground: a unit can stand on it, and it is no doorway.
const GROUND: u8 = 1;
const WALKABLE: u8 = 1 << 1;
const DOOR: u8 = 1 << 2;
/// It stops sight, shots and blasts.
const SOLID: u8 = 1 << 3;
/// A unit beside it can operate it.
const OPERABLE: u8 = 1 << 4;

/// One row for each tile, in the order of the enum: the tile, its map letters when lit and when dark, the loudness that
/// a noise loses in it, and what it can be. There is room for 32.
#[rustfmt::skip]
const TILES: [(Tile, [char; 2], i32, u8); 16] = [
    (Tile::Wall,        ['#', '#'],   7, SOLID),
    (Tile::Floor,       ['.', ','],   1, GROUND | WALKABLE),
    (Tile::Door,        ['+', '+'],   4, DOOR | OPERABLE | SOLID | WALKABLE),
    (Tile::OpenDoor,    ['\'', '\''], 1, DOOR | OPERABLE | WALKABLE),
    (Tile::WedgedDoor,  ['+', '+'],   4, DOOR | OPERABLE | SOLID),
    (Tile::Cover,       ['=', '='],   1, 0),
    (Tile::Window,      ['"', '"'],   3, OPERABLE),
    (Tile::Lamp,        ['*', '*'],   1, OPERABLE),
    (Tile::LampOff,     ['*', '*'],   1, OPERABLE),
    (Tile::LampBroken,  ['*', '*'],   1, 0),
    (Tile::Locker,      ['L', 'L'],   1, 0),
    (Tile::LockedDoor,  ['D', 'D'],   4, DOOR | OPERABLE | SOLID),
    (Tile::Vent,        ['V', 'V'],   4, OPERABLE | SOLID),
    (Tile::HidingPlace, ['H', 'H'],   1, GROUND | WALKABLE),
    (Tile::Console,     ['T', 'T'],   1, OPERABLE),
    (Tile::Gravel,      [':', ';'],   1, GROUND | WALKABLE),
];

const _: () = {
    assert!(TILES.len() <= 32);
    let mut row = 0;
    while row < TILES.len() {
        assert!(
            TILES[row].0 as usize == row,
            "the rows are in the order of the enum"
        );
        row += 1;
    }
};

/// For each value of a cell's byte, its tile and whether it is opaque. Sight and paths read this for every step.
static DECODED: [(Tile, bool); 256] = {
    let mut decoded = [(Tile::Wall, true); 256];
    let mut byte = 0;
    while byte < decoded.len() {
        let row = Cell::row_of(byte as u8);
        if row < TILES.len() {
            decoded[byte] = (
                TILES[row].0,
                TILES[row].3 & SOLID != 0 || byte as u8 & Cell::SMOKE != 0,
            );
        }
        byte += 1;
    }
    decoded
};

impl Tile {
    #[inline]
    fn has(self, property: u8) -> bool {
        TILES[self as usize].3 & property != 0
    }

    /// Whether a unit can step onto it. A shut door opens as one does.
    pub fn walkable(self) -> bool {
        self.has(WALKABLE)
    }

    pub(crate) fn is_ground(self) -> bool {
        self.has(GROUND)
    }

    pub(crate) fn is_door(self) -> bool {
        self.has(DOOR)
    }

    pub(crate) fn is_solid(self) -> bool {
        self.has(SOLID)
    }

    pub(crate) fn can_be_worked(self) -> bool {
        self.has(OPERABLE)
    }

    /// Whether it is walkable, or is a door that could become so.
    pub(crate) fn is_passage(self) -> bool {
        self.has(GROUND | DOOR)
    }

    pub(crate) fn muffling(self) -> i32 {
        TILES[self as usize].2
    }

    /// Its bits in a cell.
    const fn bits(self) -> u8 {
        self as u8 & 0x0f | (self as u8 & 0x10) << 3
    }
}

/// A tile with its light, smoke and fire, packed into a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Cell(u8);

impl Cell {
    /// A tile's number has five bits. The fifth is the byte's highest.
    const TILE: u8 = 0x8f;
    const LIT: u8 = 0x10;
    const SMOKE: u8 = 0x20;
    const FIRE: u8 = 0x40;
    pub(crate) const WALL: Self = Self(Tile::Wall.bits());

    const fn row_of(byte: u8) -> usize {
        (byte & 0x0f | (byte & 0x80) >> 3) as usize
    }

    /// All of it, as checksums and files have it.
    pub(crate) fn byte(self) -> u8 {
        self.0
    }

    pub(crate) fn new(tile: Tile, lit: bool) -> Self {
        Self(tile.bits()).with_light(lit)
    }

    /// The terrain that a character of the map format stands for.
    pub(crate) fn from_glyph(glyph: char) -> Option<Self> {
        let tile = match glyph {
            '#' | ' ' => return Some(Self::WALL),
            ',' => return Some(Self::new(Tile::Floor, false)),
            '.' => Tile::Floor,
            '+' => Tile::Door,
            '\'' => Tile::OpenDoor,
            '=' => Tile::Cover,
            '"' => Tile::Window,
            '*' => Tile::Lamp,
            'L' => Tile::Locker,
            _ => return None,
        };
        Some(Self::new(tile, true))
    }

    pub(crate) fn glyph(self) -> char {
        TILES[self.tile() as usize].1[usize::from(!self.lit())]
    }

    /// What stands here.
    pub fn tile(self) -> Tile {
        DECODED[usize::from(self.0)].0
    }

    /// Whether light falls here.
    pub fn lit(self) -> bool {
        self.0 & (Self::LIT | Self::FIRE) != 0
    }

    /// Whether smoke hangs here.
    pub fn smoky(self) -> bool {
        self.0 & Self::SMOKE != 0
    }

    /// Whether the ground is on fire.
    pub fn burning(self) -> bool {
        self.0 & Self::FIRE != 0
    }

    pub(crate) fn opaque(self) -> bool {
        DECODED[usize::from(self.0)].1
    }

    pub(crate) fn with_tile(self, tile: Tile) -> Self {
        Self(self.0 & !Self::TILE | tile.bits())
    }

    pub(crate) fn with_light(self, on: bool) -> Self {
        self.with(Self::LIT, on)
    }

    pub(crate) fn with_smoke(self, on: bool) -> Self {
        self.with(Self::SMOKE, on)
    }

    pub(crate) fn with_fire(self, on: bool) -> Self {
        self.with(Self::FIRE, on)
    }

    fn with(self, bit: u8, on: bool) -> Self {
        Self(if on { self.0 | bit } else { self.0 & !bit })
    }
}

impl TryFrom<u8> for Cell {
    type Error = String;
    fn try_from(byte: u8) -> Result<Self, String> {
        if Self::row_of(byte) < TILES.len() {
            Ok(Self(byte))
        } else {
            Err(format!("{byte} is not a tile"))
        }
    }
}
