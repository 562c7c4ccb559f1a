//! The tiles of a map, and the data prepared from them.

use super::{Cell, Pos, Tile};
use crate::toolkit::Terrain;
use crate::toolkit::pathfinding::Pathfinder;
use crate::toolkit::regions::Regions;
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// A rectangle of cells. Everything outside it is wall. Clones share their memory until one changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Grid {
    width: i32,
    height: i32,
    cells: Arc<[Cell]>,
    // Each cache is a pure function of the cells, so a loaded game finds the paths that the saved one would have.
    pub(super) pathfinder: Pathfinder,
    regions: Arc<OnceLock<Regions>>,
    /// The doors that `unlocked` was first given, and the pathfinder of the grid that it returned.
    unlocked_paths: Arc<OnceLock<(Vec<Pos>, Pathfinder)>>,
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
            pathfinder: Pathfinder::default(),
            regions: Arc::default(),
            unlocked_paths: Arc::default(),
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
        crate::toolkit::terrain::positions(self)
    }

    pub(crate) fn set(&mut self, at: Pos, cell: Cell) {
        let Some(index) = self.index(at) else { return };
        let old = self.cells[index].tile();
        let new = cell.tile();
        if old.is_passage() != new.is_passage() || old.is_door() != new.is_door() {
            self.pathfinder.walls_changed();
            self.regions = Arc::default();
            self.unlocked_paths = Arc::default();
        } else if old.walkable() != new.walkable() {
            self.pathfinder.doors_changed();
            self.unlocked_paths = Arc::default();
        }
        Arc::make_mut(&mut self.cells)[index] = cell;
    }

    pub(crate) fn set_tile(&mut self, at: Pos, tile: Tile) {
        self.set(at, self.cell(at).with_tile(tile));
    }

    /// The same grid, with a plain door wherever one of these tiles holds a locked one.
    pub(crate) fn unlocked(&self, doors: impl IntoIterator<Item = Pos>) -> Self {
        let locked: Vec<Pos> = doors
            .into_iter()
            .filter(|&at| self.tile(at) == Tile::LockedDoor)
            .collect();
        let mut grid = self.clone();
        for &at in &locked {
            grid.set_tile(at, Tile::Door);
        }
        let (opened, pathfinder) = self
            .unlocked_paths
            .get_or_init(|| (locked.clone(), grid.pathfinder.clone()));
        if *opened == locked {
            grid.pathfinder = pathfinder.clone();
        }
        grid
    }

    pub(crate) fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Regions::new(self))
    }
}

impl Terrain for Grid {
    #[inline]
    fn width(&self) -> i32 {
        self.width
    }

    #[inline]
    fn height(&self) -> i32 {
        self.height
    }

    #[inline]
    fn is_walkable(&self, at: Pos) -> bool {
        self.walkable(at)
    }

    #[inline]
    fn is_opaque(&self, at: Pos) -> bool {
        self.cell(at).opaque()
    }

    #[inline]
    fn is_opaque_by_index(&self, index: usize) -> bool {
        self.cells[index].opaque()
    }

    #[inline]
    fn is_doorway(&self, at: Pos) -> bool {
        self.tile(at).is_door()
    }

    #[inline]
    fn muffling(&self, at: Pos) -> i32 {
        self.tile(at).muffling()
    }

    #[inline]
    fn contains(&self, at: Pos) -> bool {
        Grid::contains(self, at)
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
                word = word << 8 | u64::from(cell.byte());
            }
            state.write_u64(word);
        }
    }
}

/// A grid is stored as rows of two hexadecimal digits a cell.
impl From<Grid> for Vec<String> {
    fn from(grid: Grid) -> Self {
        let digits = |cell: &Cell| {
            [cell.byte() >> 4, cell.byte() & 15]
                .map(|n| char::from(b"0123456789abcdef"[usize::from(n)]))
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
