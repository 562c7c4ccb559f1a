//! The tiles of a map, and the data prepared from them.

use super::Pos;
use super::landmarks::{Components, Landmarks};
use super::regions::Regions;
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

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

impl Tile {
    /// Saves store a tile's place in this list: add to its end only.
    const ALL: [Self; 16] = {
        use Tile::*;
        [
            Wall,
            Floor,
            Door,
            OpenDoor,
            WedgedDoor,
            Cover,
            Window,
            Lamp,
            LampOff,
            LampBroken,
            Locker,
            LockedDoor,
            Vent,
            HidingPlace,
            Console,
            Gravel,
        ]
    };

    /// Whether a unit can step here.
    pub fn walkable(self) -> bool {
        self.is_ground() || matches!(self, Self::Door | Self::OpenDoor)
    }

    /// Walkable, and no doorway.
    pub(crate) fn is_ground(self) -> bool {
        matches!(self, Self::Floor | Self::HidingPlace | Self::Gravel)
    }

    pub(crate) fn is_door(self) -> bool {
        matches!(
            self,
            Self::Door | Self::OpenDoor | Self::WedgedDoor | Self::LockedDoor
        )
    }

    pub(crate) fn is_solid(self) -> bool {
        matches!(
            self,
            Self::Wall | Self::Door | Self::WedgedDoor | Self::LockedDoor | Self::Vent
        )
    }

    /// Whether someone could do something to it by hand.
    pub(crate) fn can_be_worked(self) -> bool {
        self.is_door()
            || matches!(
                self,
                Self::Console | Self::Lamp | Self::LampOff | Self::Vent | Self::Window
            )
    }

    /// Walkable once every wedge is out and every lock is open.
    pub(crate) fn is_passage(self) -> bool {
        self.is_ground() || self.is_door()
    }
}

/// A tile with its light, smoke and fire, packed into a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Cell(u8);

impl Cell {
    const TILE: u8 = 0x0f;
    const LIT: u8 = 0x10;
    const SMOKE: u8 = 0x20;
    const FIRE: u8 = 0x40;
    pub(crate) const WALL: Self = Self(Tile::Wall as u8);

    /// All of it, as checksums and files have it.
    pub(crate) fn byte(self) -> u8 {
        self.0
    }

    pub(crate) fn new(tile: Tile, lit: bool) -> Self {
        Self(tile as u8).with_light(lit)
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
        match self.tile() {
            Tile::Wall => '#',
            Tile::Floor if self.lit() => '.',
            Tile::Floor => ',',
            Tile::Door | Tile::WedgedDoor => '+',
            Tile::OpenDoor => '\'',
            Tile::Cover => '=',
            Tile::Window => '"',
            Tile::Lamp | Tile::LampOff | Tile::LampBroken => '*',
            Tile::Locker => 'L',
            Tile::LockedDoor => 'D',
            Tile::Vent => 'V',
            Tile::HidingPlace => 'H',
            Tile::Console => 'T',
            Tile::Gravel if self.lit() => ':',
            Tile::Gravel => ';',
        }
    }

    /// What stands here.
    pub fn tile(self) -> Tile {
        Tile::ALL[usize::from(self.0 & Self::TILE)]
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
        const SOLID: u16 = 1 << Tile::Wall as u8
            | 1 << Tile::Door as u8
            | 1 << Tile::WedgedDoor as u8
            | 1 << Tile::LockedDoor as u8
            | 1 << Tile::Vent as u8;
        SOLID >> (self.0 & Self::TILE) & 1 != 0 || self.smoky()
    }

    pub(crate) fn with_tile(self, tile: Tile) -> Self {
        Self(self.0 & !Self::TILE | tile as u8)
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
        if byte & !(Self::TILE | Self::LIT | Self::SMOKE | Self::FIRE) == 0 {
            Ok(Self(byte))
        } else {
            Err(format!("{byte} is not a tile"))
        }
    }
}

/// A rectangle of cells. Everything outside it is wall. Clones share their memory until one changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Grid {
    width: i32,
    height: i32,
    cells: Arc<[Cell]>,
    // Each cache is a pure function of the cells, so a loaded game finds the paths that the saved one would have.
    landmarks: Arc<OnceLock<Landmarks>>,
    regions: Arc<OnceLock<Regions>>,
    components: Arc<OnceLock<Components>>,
}

impl Grid {
    /// No map is wider or higher than this, and none has more tiles than `MAX_TILES`.
    pub(crate) const MAX_SIDE: i32 = 4096;
    pub(crate) const MAX_TILES: usize = 2_000_000;

    /// Why a map cannot have this size, if it cannot.
    pub(crate) fn size_error(width: usize, height: usize) -> Option<String> {
        let is_too_large =
            width.max(height) > Self::MAX_SIDE as usize || width * height > Self::MAX_TILES;
        is_too_large.then(|| {
            format!(
                "a map may have at most {} tiles, and {} on a side",
                Self::MAX_TILES,
                Self::MAX_SIDE
            )
        })
    }

    pub(crate) fn solid(width: i32, height: i32) -> Self {
        Self::from_cells(width, height, vec![Cell::WALL; (width * height) as usize])
    }

    pub(crate) fn from_cells(width: i32, height: i32, cells: Vec<Cell>) -> Self {
        assert_eq!(cells.len(), (width * height) as usize);
        Self {
            width,
            height,
            cells: cells.into(),
            landmarks: Arc::default(),
            regions: Arc::default(),
            components: Arc::default(),
        }
    }

    /// Columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The cell at a position.
    pub fn cell(&self, at: Pos) -> Cell {
        self.index(at).map_or(Cell::WALL, |index| self.cells[index])
    }

    /// The tile at a position.
    pub fn tile(&self, at: Pos) -> Tile {
        self.cell(at).tile()
    }

    /// In reading order.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub(crate) fn walkable(&self, at: Pos) -> bool {
        self.tile(at).walkable()
    }

    pub(crate) fn contains(&self, at: Pos) -> bool {
        (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32
    }

    pub(crate) fn index(&self, at: Pos) -> Option<usize> {
        self.contains(at)
            .then(|| (at.y * self.width + at.x) as usize)
    }

    pub(crate) fn clamp(&self, at: Pos) -> Pos {
        Pos::new(
            at.x.clamp(0, self.width - 1),
            at.y.clamp(0, self.height - 1),
        )
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }

    pub(crate) fn set(&mut self, at: Pos, cell: Cell) {
        let Some(index) = self.index(at) else { return };
        let old = self.cells[index].tile();
        let new = cell.tile();
        if old.is_passage() != new.is_passage() || old.is_door() != new.is_door() {
            forget(&mut self.landmarks);
            forget(&mut self.regions);
        }
        if old.walkable() != new.walkable() {
            forget(&mut self.components);
        }
        Arc::make_mut(&mut self.cells)[index] = cell;
    }

    pub(crate) fn set_tile(&mut self, at: Pos, tile: Tile) {
        self.set(at, self.cell(at).with_tile(tile));
    }

    /// The same grid, with a plain door wherever one of these tiles holds a locked one.
    pub(crate) fn unlocked(&self, doors: impl IntoIterator<Item = Pos>) -> Self {
        let mut grid = self.clone();
        for at in doors {
            if grid.tile(at) == Tile::LockedDoor {
                grid.set_tile(at, Tile::Door);
            }
        }
        grid
    }

    pub(super) fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::new(self))
    }

    pub(super) fn components(&self) -> &Components {
        self.components
            .get_or_init(|| Components::new(self, Tile::walkable))
    }

    pub(crate) fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::new(self))
    }
}

/// Empties a cache without touching the clones that share it.
fn forget<T>(cache: &mut Arc<OnceLock<T>>) {
    match Arc::get_mut(cache) {
        Some(own) => drop(own.take()),
        None => *cache = Arc::default(),
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.cells == other.cells
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.width.hash(state);
        for eight in self.cells.chunks(8) {
            let mut word = 0;
            for cell in eight {
                word = word << 8 | u64::from(cell.0);
            }
            state.write_u64(word);
        }
    }
}

/// A grid is stored as rows of two hexadecimal digits a cell.
impl From<Grid> for Vec<String> {
    fn from(grid: Grid) -> Self {
        let digits = |cell: &Cell| {
            [cell.0 >> 4, cell.0 & 15].map(|n| char::from(b"0123456789abcdef"[usize::from(n)]))
        };
        grid.cells
            .chunks(grid.width as usize)
            .map(|row| row.iter().flat_map(digits).collect())
            .collect()
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = String;
    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let width = rows.first().map_or(0, |row| row.len() / 2);

        let even = rows
            .iter()
            .all(|row| row.len() == width * 2 && row.is_ascii());
        if width == 0 || Self::size_error(width, rows.len()).is_some() || !even {
            return Err("the grid is not a rectangle of a legal size".into());
        }
        let mut cells = Vec::with_capacity(width * rows.len());
        for row in &rows {
            for x in 0..width {
                let digits = &row[2 * x..2 * x + 2];
                let byte = u8::from_str_radix(digits, 16).map_err(|error| error.to_string())?;
                cells.push(Cell::try_from(byte)?);
            }
        }
        Ok(Self::from_cells(width as i32, rows.len() as i32, cells))
    }
}
