//! A map file that is being edited. The original text is kept and only the changed parts are rewritten, so comments,
//! order and spacing are preserved.

mod document;
mod drawing;
mod points;
mod preview;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use preview::{Finding, Preview};

use super::settings::is_toml;
use super::{Map, moving_ai};
use crate::content::map::BATTLE;
use crate::content::toml_editing::{get, set};
use crate::content::{Content, Error, Source};
use crate::grid::Pos;
use document::Document;
use drawing::Drawing;
use std::path::{Path, PathBuf};
use tables::{point, point_in};
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

const BLANK: &str = r#"name = "New map"
grid = '''
##############################
#>,,,,,,,,,#.................#
#,@,,,,,,,,#.................#
#,@@,,,,,,,+........g......$.#
#,,,,,,,,,,#.................#
#,,,,,,,,,,#.................#
#,,,,,,,,,,###################
#,,,,,,,,,,,,,,,,,,,,,,,,,,,,#
#,,,,,,,,,,,,,,,,,,,,,,,,,,,,#
#,,,,,,,,,,,,,,,,,,,,,,,,,,,,#
#,,,,,,,,,,,,,,,,,,,,,,,,,,,,#
##############################
'''
"#;

const MAX_SMALL_TILES: i32 = 128 * 128;

/// A patrol waypoint, with the ticks to wait there if they differ from the default.
pub(crate) type Stop = (Pos, Option<u32>);

#[derive(Clone)]
pub(crate) struct Draft {
    /// The name used in error messages: the file's path, or a built-in map's name.
    name: String,
    /// The file that the draft was read from, or that is to be created for it.
    path: Option<PathBuf>,
    /// For a file that contains only a grid, this is empty until a setting is added.
    document: Document,
    drawing: Drawing,
    /// The first warning about information lost in converting the map from another format.
    pub lost: Option<Error>,
}

impl Draft {
    pub fn blank() -> Self {
        Self::of(&Source::new("new-map", BLANK)).expect("the blank map is sound")
    }

    /// Opens a file or a built-in map. Starts a blank map if the file does not exist yet.
    pub fn open(name_or_path: Option<&Path>, content: &Content) -> Result<Self, Error> {
        let Some(path) = name_or_path else {
            return Ok(Self::blank());
        };
        let is_built_in =
            Map::built_in_names().any(|name| path.as_os_str().eq_ignore_ascii_case(name));
        if !is_built_in && !path.exists() {
            return Ok(Self {
                name: path.display().to_string(),
                path: Some(path.into()),
                ..Self::blank()
            });
        }
        if path.as_os_str().eq_ignore_ascii_case(BATTLE) {
            return Self::converted(path, content);
        }
        let why_not = || {
            Map::open(path, content)
                .err()
                .unwrap_or(Error::in_file(path.display(), "this cannot be edited"))
        };
        let source = Map::source(path).map_err(|_| why_not())?;
        if moving_ai::is_map(&source) {
            let (_, layout) = moving_ai::read_map(&source, "")?;
            return Ok(Self {
                lost: layout.warnings.into_iter().next(),
                ..Self::converted(path, content)?
            });
        }
        // An invalid map is still opened, so that it can be fixed, as long as its grid can be displayed.
        match Self::of(&source).filter(|draft| draft.grid_alone(content).is_ok()) {
            Some(draft) => Ok(Self {
                path: Map::is_a_file(path).then(|| path.into()),
                ..draft
            }),
            None => Err(why_not()),
        }
    }

    /// Converts a map from another format. The draft has no path, so that saving does not overwrite the original.
    fn converted(path: &Path, content: &Content) -> Result<Self, Error> {
        let map = Map::load(path, content)?;
        let source = Source::new(&map.name, &map.to_toml(&content.book.rules));
        Self::of(&source).ok_or_else(|| Error::in_file(path.display(), "this cannot be edited"))
    }

    fn of(source: &Source) -> Option<Self> {
        let mut document = DocumentMut::new();
        let mut grid = source.text.as_str();
        if is_toml(&source.text) {
            document = source.text.parse().ok()?;
            grid = get(document.as_table(), "grid")?.as_str()?;
        }
        Some(Self {
            name: source.name.clone(),
            path: None,
            drawing: Drawing::of(grid),
            document: Document::new(document),
            lost: None,
        })
    }

    /// Returns a draft with the same name and path but the text of `source`, or `None` if that has no grid.
    pub fn with_text(&self, source: &Source) -> Option<Self> {
        Some(Self {
            name: self.name.clone(),
            path: self.path.clone(),
            ..Self::of(source)?
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the text of the whole file.
    pub fn text(&self) -> String {
        let grid = self.drawing.text();
        if self.document.read().is_empty() {
            return grid;
        }
        let mut document = self.document.read().clone();
        if get(document.as_table(), "grid").and_then(Item::as_str) != Some(&grid) {
            // Three open doors in a row (`'''`) cannot go in a `'''` string. In that case `toml_edit` chooses the
            // quotes.
            let value = format!("'''\n{grid}'''").parse::<Value>().ok();
            let value = value
                .filter(|it| it.as_str() == Some(&grid))
                .unwrap_or(grid.into());
            set(document.as_table_mut(), "grid", Some(value));
        }
        document.to_string()
    }

    /// Whether the map is too large to parse between keystrokes.
    pub fn is_large(&self) -> bool {
        let size = self.size();
        size.x * size.y > MAX_SMALL_TILES
    }

    /// Whether both drafts would save the same text. In a large map, a table that was edited and then restored still
    /// counts as changed.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.drawing == other.drawing
            && (self.document.is_shared_with(&other.document)
                || !self.is_large() && self.text() == other.text())
    }

    pub fn size(&self) -> Pos {
        self.drawing.size()
    }

    pub fn glyph(&self, at: Pos) -> char {
        self.drawing.glyph(at)
    }

    /// Sets a tile's glyph and removes the table data for what was there. A unit that only changes kind keeps its other
    /// settings.
    pub fn paint(&mut self, at: Pos, glyph: char, is_a_unit: bool) {
        if self.drawing.glyph(at) == glyph {
            return;
        }
        self.drawing.set(at, glyph);
        if !self.document.names_tile(at) {
            return;
        }
        let is_here = |table: &dyn TableLike, key| point_in(table, key) == Some(at);
        tables::remove(self.document.edit(), "part", |_, table| {
            is_here(table, "at") || is_here(table, "opens")
        });
        if is_a_unit {
            self.set_for_unit(at, "kind", None);
            return;
        }
        tables::remove(self.document.edit(), "unit", |_, table| {
            is_here(table, "at")
        });
        for table in tables::all(self.document.edit(), "unit") {
            if is_here(table, "partner") {
                set(table, "partner", None);
            }
        }
    }

    /// Moves a unit, updates the tables that refer to it, and draws `floor` on the tile that it left.
    pub fn move_unit(&mut self, from: Pos, to: Pos, floor: char) {
        self.drawing.set(to, self.drawing.glyph(from));
        self.drawing.set(from, floor);
        for table in tables::all(self.document.edit(), "unit") {
            for key in ["at", "partner"] {
                if point_in(table, key) == Some(from) {
                    set(table, key, Some(point(to).into()));
                }
            }
        }
    }

    /// Moves the right and bottom edges. New tiles are solid. Anything outside the new size is cropped or removed.
    pub fn resize(&mut self, size: Pos) {
        self.drawing.resize(size);
        let is_outside = |at: Pos| at.x >= size.x || at.y >= size.y;
        let names_outside =
            |table: &dyn TableLike, key| point_in(table, key).is_some_and(is_outside);
        let document = self.document.edit();
        for list in ["unit", "squad", "marker"] {
            tables::remove(document, list, |_, table| names_outside(table, "at"));
        }
        tables::remove(document, "part", |_, table| {
            names_outside(table, "at") || names_outside(table, "opens")
        });
        tables::remove(document, "room", |_, table| {
            match (point_in(table, "from"), point_in(table, "to")) {
                (Some(from), Some(to)) => is_outside(Pos::new(from.x.min(to.x), from.y.min(to.y))),
                _ => false,
            }
        });
        for room in tables::all(document, "room") {
            for key in ["from", "to"] {
                if let Some(corner) = point_in(room, key).filter(|&it| is_outside(it)) {
                    let cropped = Pos::new(corner.x.min(size.x - 1), corner.y.min(size.y - 1));
                    set(room, key, Some(point(cropped).into()));
                }
            }
        }
        for unit in tables::all(document, "unit") {
            if names_outside(unit, "partner") {
                set(unit, "partner", None);
            }
            if let Some(old) = get(unit, "patrol").and_then(Item::as_array) {
                let inside = old
                    .iter()
                    .filter(|it| !tables::read_point(it).is_some_and(is_outside));
                let kept: Vec<Array> = inside.filter_map(|it| it.as_array().cloned()).collect();
                if kept.len() < old.len() {
                    let patrol = points::rewritten(old.clone(), kept);
                    set(unit, "patrol", Some(patrol.into()));
                }
            }
        }
    }

    /// Sets a top-level key of the map, or removes it if `value` is `None`.
    pub fn set(&mut self, key: &str, value: Option<Value>) {
        set(self.document.edit().as_table_mut(), key, value);
    }

    pub fn set_for_unit(&mut self, at: Pos, key: &str, value: Option<Value>) {
        tables::set_at(self.document.edit(), "unit", at, key, value);
    }

    /// Sets a unit's patrol. With `None`, the unit gets the default patrol along the length of its room.
    pub fn set_patrol(&mut self, unit: Pos, stops: Option<&[Stop]>) {
        let Some(stops) = stops else {
            return self.set_for_unit(unit, "patrol", None);
        };
        let mut points = Vec::new();
        for &(at, wait) in stops {
            let mut stop = point(at);
            if let Some(ticks) = wait {
                stop.push(i64::from(ticks));
            }
            points.push(stop);
        }
        let old = self.written_patrol(unit).unwrap_or_default();
        self.set_for_unit(unit, "patrol", Some(points::rewritten(old, points).into()));
    }

    fn written_patrol(&self, unit: Pos) -> Option<Array> {
        let mut units = tables::each(self.document.read(), "unit").into_iter();
        let table = units.rfind(|table| point_in(*table, "at") == Some(unit))?;
        get(table, "patrol")?.as_array().cloned()
    }

    /// Returns a unit's patrol as written, even if it is invalid, or `None` if the file gives it no patrol.
    pub fn patrol(&self, unit: Pos) -> Option<Vec<Stop>> {
        let mut stops = Vec::new();
        for stop in &self.written_patrol(unit)? {
            let wait = stop
                .as_array()?
                .get(2)
                .and_then(|it| it.as_integer()?.try_into().ok());
            stops.push((tables::read_point(stop)?, wait));
        }
        Some(stops)
    }

    pub fn join_switch(&mut self, switch: Pos, lock: Pos) {
        tables::set_at(
            self.document.edit(),
            "part",
            switch,
            "opens",
            Some(point(lock).into()),
        );
    }

    pub fn add_squad(&mut self, at: Pos) {
        tables::push(
            self.document.edit(),
            "squad",
            vec![("at", point(at).into())],
        );
    }

    pub fn remove_squad(&mut self, at: Pos) {
        tables::remove(self.document.edit(), "squad", |_, table| {
            point_in(table, "at") == Some(at)
        });
    }

    pub fn add_room(&mut self, name: &str, from: Pos, to: Pos) {
        let keys = [
            ("name", name.into()),
            ("from", point(from).into()),
            ("to", point(to).into()),
        ];
        tables::push(self.document.edit(), "room", keys.into());
    }

    /// Sets a key in a room's table. `index` is the room's position in the file.
    pub fn set_for_room(&mut self, index: usize, key: &str, value: Value) {
        if let Some(table) = tables::all(self.document.edit(), "room")
            .into_iter()
            .nth(index)
        {
            set(table, key, Some(value));
        }
    }

    pub fn remove_room(&mut self, index: usize) {
        tables::remove(self.document.edit(), "room", |place, _| place == index);
    }
}
