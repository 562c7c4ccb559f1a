//! Parses the ASCII grid of a map.

use super::parts::{MAX_FITTINGS, PARTS, Part, too_many_fittings};
use super::{Map, Placement};
use crate::content::text::{Error, narrow};
use crate::grid::{Cell, Grid, Pos, Tile};
use crate::protocol::{Find, Mode, Side};
use crate::rules::Rules;
use std::cmp::Reverse;

pub(super) const FINDS: [(char, Find); 3] = [
    ('$', Find::Objective),
    ('!', Find::Supplies),
    ('%', Find::Loot),
];

/// The locations of a map's tiles and patrol points in its file, for error messages.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(super) file: String,
    /// The line number of each grid row.
    pub(super) lines: Vec<usize>,
    /// The number of columns before the first tile of every row.
    pub(super) indent: usize,
    pub(super) stranded: Vec<StrandedPoint>,
    /// Warnings about text that may not have been parsed as its author intended.
    pub warnings: Vec<Error>,
}

/// A patrol point that its unit cannot walk to.
#[derive(Clone, Copy, Debug)]
pub(super) struct StrandedPoint {
    pub unit: Pos,
    pub point: Pos,
    /// The line and column where the point is written.
    pub place: (usize, usize),
}

impl Layout {
    /// Returns the tile that an error at the given line and column refers to.
    pub(super) fn tile_at(&self, place: (usize, usize)) -> Option<Pos> {
        if let Some(stranded) = self.stranded.iter().find(|it| it.place == place) {
            return Some(stranded.point);
        }
        let (line, column) = place;
        let y = self.lines.iter().position(|&row| row == line)?;
        Some(Pos::new(
            column.checked_sub(self.indent + 1)? as i32,
            y as i32,
        ))
    }

    pub(super) fn error(&self, at: Pos, cause: impl std::fmt::Display) -> Error {
        let line = self
            .lines
            .get(at.y as usize)
            .or(self.lines.last())
            .copied()
            .unwrap_or(1);
        Error::at(&self.file, (line, self.indent + at.x as usize + 1), cause)
    }
}

/// `first_line` is the line of the file on which `text` starts.
pub(super) fn read(
    file: &str,
    text: &str,
    first_line: usize,
    rules: &Rules,
) -> Result<(Map, Layout), Error> {
    let most = Grid::MAX_SIDE as usize;
    let rows = text
        .lines()
        .zip(first_line..)
        .map(|(row, line)| (row.trim_end(), line))
        .filter(|(row, _)| !row.is_empty());
    let (rows, lines): (Vec<&str>, Vec<usize>) = rows.take(most + 1).unzip();
    let indent = common_indent(&rows);
    let rows: Vec<&str> = rows.iter().map(|row| &row[indent..]).collect();
    let layout = Layout {
        file: file.into(),
        lines,
        indent,
        ..Layout::default()
    };
    if rows.is_empty() {
        return Err(Error::at(file, (first_line, 1), "the map has no grid"));
    }
    if is_a_table(&rows) {
        let cause = "this looks like a table of values, such as a CSV file, and not a grid of tiles; \
            `hushfire edit` draws a map, and docs/maps.md has the format";
        return Err(layout.error(Pos::default(), cause));
    }
    let width = measure(&rows, &layout)?;
    if rows.len() > 1 && is_title(rows[0], rules) {
        let cause = "this line looks like a title, not a row of the grid; \
            remove it, or use TOML with `name = \"...\"`";
        return Err(layout.error(Pos::default(), cause));
    }
    let map = read_rows(&rows, width, &layout, rules)?;
    Ok((map, layout))
}

/// Whether the first rows look like CSV: they contain digits, which are not tiles, and equally many separators.
fn is_a_table(rows: &[&str]) -> bool {
    let sample = &rows[..rows.len().min(5)];
    let separators = |row: &&str| row.matches([',', ';', '\t']).count();
    sample.len() > 1
        && separators(&sample[0]) > 0
        && sample
            .iter()
            .all(|row| separators(row) == separators(&sample[0]) && !row.contains('#'))
        && sample[1..]
            .iter()
            .all(|row| row.contains(|it: char| it.is_ascii_digit()))
}

/// Returns the width of the widest row, or an error if the grid is too large.
fn measure(rows: &[&str], layout: &Layout) -> Result<usize, Error> {
    let most = Grid::MAX_SIDE;
    let widths = rows.iter().map(|row| row.chars().count());
    let widest = widths.enumerate().min_by_key(|&(_, width)| Reverse(width));
    let (widest_row, width) = widest.unwrap_or_default();
    match Grid::size_error(width, rows.len()) {
        None => Ok(width),
        Some(cause) if width > most as usize => {
            Err(layout.error(Pos::new(most, widest_row as i32), cause))
        }
        Some(cause) => Err(layout.error(Pos::new(0, rows.len() as i32 - 1), cause)),
    }
}

fn read_rows(rows: &[&str], width: usize, layout: &Layout, rules: &Rules) -> Result<Map, Error> {
    let mut map = Map::bare("", Mode::Mission, Grid::solid(1, 1));
    let mut cells = vec![Cell::WALL; width * rows.len()];
    for (y, row) in rows.iter().enumerate() {
        for (x, glyph) in row.chars().enumerate() {
            let at = Pos::new(x as i32, y as i32);
            let mut light = None;
            let mut cell = if let Some(terrain) = Cell::from_glyph(glyph) {
                terrain
            } else if place(&mut map, glyph, at, rules) {
                Cell::new(Tile::Floor, true)
            } else if let Some(part) = Part::drawn_as(glyph) {
                map.site
                    .fittings
                    .extend(part.fitting.map(|fitting| (at, fitting)));
                light = part.light();
                Cell::new(part.tile, true)
            } else {
                return Err(layout.error(at, unknown_glyph_error(glyph, rules)));
            };
            if map.units.len() > Rules::MAX_UNITS {
                let cause = format!(
                    "the map has more than the limit of {} units",
                    Rules::MAX_UNITS
                );
                return Err(layout.error(at, cause));
            }
            if !matches!(glyph, '.' | ',' | '#' | ' ') {
                cell = cell.with_light(light.unwrap_or_else(|| is_lit(rows, at)));
            }
            if map.site.fittings.len() > MAX_FITTINGS {
                return Err(layout.error(at, too_many_fittings()));
            }
            cells[y * width + x] = cell;
        }
    }
    map.grid = Grid::from_cells(width as i32, rows.len() as i32, cells);
    Ok(map)
}

/// Infers whether a tile with something drawn on it is lit, from the majority of the bare floor around it.
fn is_lit(rows: &[&str], at: Pos) -> bool {
    for radius in [1, 2] {
        let mut balance = 0;
        for near in at.square(radius) {
            match drawn_at(rows, near) {
                Some(b'.' | b':') => balance += 1,
                Some(b',' | b';') => balance -= 1,
                _ => {}
            }
        }
        if balance != 0 {
            return balance > 0;
        }
    }
    true
}

fn drawn_at(rows: &[&str], at: Pos) -> Option<u8> {
    let row = rows.get(usize::try_from(at.y).ok()?)?;
    row.as_bytes().get(usize::try_from(at.x).ok()?).copied()
}

pub(super) fn common_indent(rows: &[&str]) -> usize {
    let first = rows.first().map_or(&[][..], |row| row.as_bytes());
    let shared = |row: &&str| {
        row.bytes()
            .zip(first)
            .take_while(|&(a, &b)| a == b && matches!(a, b' ' | b'\t'))
            .count()
    };
    rows.iter().map(shared).min().unwrap_or(0)
}

/// Whether a row looks like words rather than a grid row with one mistyped letter.
fn is_title(row: &str, rules: &Rules) -> bool {
    let letters = row.chars().filter(|c| c.is_alphabetic());
    let foreign = letters
        .clone()
        .filter(|&c| {
            !rules.kinds.iter().any(|kind| kind.glyph == c)
                && !"LE".contains(c)
                && Part::drawn_as(c).is_none()
        })
        .count();
    let mostly_letters = letters.count() * 2 > row.chars().count();
    let only_words = row.len() > 2 && row.chars().all(|c| c.is_alphabetic() || c == ' ');
    (foreign >= 2 && mostly_letters) || only_words
}

/// Adds the item, exit, entrance or unit that a glyph represents to the map. Returns false if it is none of these.
fn place(map: &mut Map, glyph: char, at: Pos, rules: &Rules) -> bool {
    if let Some(&(_, find)) = FINDS.iter().find(|(drawn, _)| *drawn == glyph) {
        map.finds.push((at, find));
    } else if glyph == '>' {
        map.exits.push(at);
    } else if glyph == 'E' {
        map.entrances.push(at);
    } else if let Some(kind) = rules.kind_drawn_as(glyph) {
        let name = kind.name.as_str();
        map.units.push(Placement::new(name, usual_side(name), at));
    } else {
        return false;
    }
    true
}

pub(super) fn usual_side(kind: &str) -> Side {
    match kind {
        "operative" => Side::Blue,
        "civilian" => Side::Civilian,
        _ => Side::Red,
    }
}

/// Builds the error message for an unknown glyph, with a suggestion of what may have been meant.
fn unknown_glyph_error(glyph: char, rules: &Rules) -> String {
    let parts: String = PARTS.iter().map(|part| part.glyph).collect();
    let units: String = rules
        .kinds
        .iter()
        .filter(|kind| kind.specialty.is_none())
        .map(|kind| kind.glyph)
        .filter(|glyph| !"P&".contains(*glyph))
        .collect();
    let valid = format!("#.,+'=\"*L$>!%E{units}{parts}");
    let narrow = narrow(glyph).filter(|&plain| plain != ' ');
    let alike = match glyph {
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '。' | '·' | '…' => Some('.'),
        '<' => Some('>'),
        '0' => Some('o'),
        '|' | '-' | 'X' | 'x' | '█' => Some('#'),
        _ => narrow
            .into_iter()
            .chain(glyph.to_lowercase())
            .chain(glyph.to_uppercase())
            .find(|&other| valid.contains(other)),
    };
    match (glyph, alike) {
        ('\t', _) => "a tab has no fixed width in a grid; use spaces, or `#` for wall".into(),
        (_, Some(alike)) if narrow.is_some() => {
            format!("`{glyph}` is a full-width character; did you mean `{alike}`?")
        }
        (_, Some(alike)) => format!("unknown map character `{glyph}`; did you mean `{alike}`?"),
        _ if glyph.is_whitespace() => {
            format!(
                "U+{:04X} is not a plain space; use a space, or `#` for wall",
                glyph as u32
            )
        }
        _ => format!(
            "unknown map character `{}` (one of: {valid})",
            glyph.escape_debug()
        ),
    }
}
