//! Reads the drawn grid of a map.

use super::{MOST_UNITS, Map, Placement};
use crate::content::text::Error;
use crate::grid::{Cell, Grid, Pos, Tile};
use crate::protocol::{Find, Mode, Side};
use crate::rules::Rules;

pub(super) const FINDS: [(char, Find); 3] = [
    ('$', Find::Objective),
    ('!', Find::Supplies),
    ('%', Find::Loot),
];

/// Where a map's tiles and patrol points are in its file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(super) file: String,
    /// The line of each row.
    pub(super) lines: Vec<usize>,
    pub(super) indent: usize,
    /// Each patrol point that cannot be walked to, with its unit's tile and its own line and column.
    pub(super) stranded: Vec<(Pos, Pos, (usize, usize))>,
}

impl Layout {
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
        stranded: Vec::new(),
    };
    if rows.is_empty() {
        return Err(Error::at(file, (first_line, 1), "the map has no grid"));
    }
    let widest = rows
        .iter()
        .map(|row| row.chars().count())
        .enumerate()
        .max_by_key(|&(y, width)| (width, std::cmp::Reverse(y)));
    let (widest_row, width) = widest.unwrap_or_default();
    if width > most || rows.len() > most {
        let at = if width > most {
            Pos::new(most as i32, widest_row as i32)
        } else {
            Pos::new(0, most as i32)
        };
        return Err(layout.error(
            at,
            format!("the grid is larger than the limit of {most}x{most} tiles"),
        ));
    }
    if rows.len() > 1 && is_title(rows[0], rules) {
        return Err(layout.error(
            Pos::default(),
            "this line looks like a title, not a row of the grid; remove it, or use TOML with `name = \"...\"`",
        ));
    }

    let mut map = Map::bare("", Mode::Mission, Grid::solid(1, 1));
    let mut cells = vec![Cell::WALL; width * rows.len()];
    let mut unlit = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, glyph) in row.chars().enumerate() {
            let at = Pos::new(x as i32, y as i32);
            let cell = Cell::from_glyph(glyph).or_else(|| {
                place(&mut map, glyph, at, rules).then_some(Cell::new(Tile::Floor, true))
            });
            let cell = cell.ok_or_else(|| layout.error(at, stranger(glyph, rules)))?;
            if map.units.len() > MOST_UNITS {
                return Err(layout.error(
                    at,
                    format!("the map has more than the limit of {MOST_UNITS} units"),
                ));
            }
            unlit.extend((!matches!(glyph, '.' | ',' | '#' | ' ')).then_some(at));
            cells[y * width + x] = cell;
        }
    }
    map.grid = Grid::from_cells(width as i32, rows.len() as i32, cells);
    let drawn = |at: Pos| {
        usize::try_from(at.y)
            .ok()
            .and_then(|y| rows.get(y)?.as_bytes().get(usize::try_from(at.x).ok()?))
    };
    for at in unlit {
        // A tile with something drawn on it takes the light of the bare floor round it.
        let light = |radius| {
            at.square(radius)
                .map(|near| {
                    i32::from(drawn(near) == Some(&b'.')) - i32::from(drawn(near) == Some(&b','))
                })
                .sum::<i32>()
        };
        let lit = [1, 2]
            .into_iter()
            .map(light)
            .find(|&balance| balance != 0)
            .is_none_or(|balance| balance > 0);
        map.grid.set(at, map.grid.cell(at).with_light(lit));
    }
    Ok((map, layout))
}

fn common_indent(rows: &[&str]) -> usize {
    let first = rows.first().map_or(&[][..], |row| row.as_bytes());
    let shared = |row: &&str| {
        row.bytes()
            .zip(first)
            .take_while(|&(a, &b)| a == b && matches!(a, b' ' | b'\t'))
            .count()
    };
    rows.iter().map(shared).min().unwrap_or(0)
}

/// Words, as against a row that merely has one wrong letter in it.
fn is_title(row: &str, rules: &Rules) -> bool {
    let letters = row.chars().filter(|c| c.is_alphabetic());
    let foreign = letters
        .clone()
        .filter(|&c| !rules.kinds.iter().any(|kind| kind.glyph == c) && !"LE".contains(c))
        .count();
    foreign >= 2 && letters.count() * 2 > row.chars().count()
        || row.len() > 2 && row.chars().all(|c| c.is_alphabetic() || c == ' ')
}

fn place(map: &mut Map, glyph: char, at: Pos, rules: &Rules) -> bool {
    if let Some(&(_, find)) = FINDS.iter().find(|(drawn, _)| *drawn == glyph) {
        map.finds.push((at, find));
    } else if glyph == '>' {
        map.exits.push(at);
    } else if glyph == 'E' {
        map.entrances.push(at);
    } else if let Some(kind) = rules
        .kinds
        .iter()
        .find(|kind| kind.glyph == glyph && !matches!(&*kind.name, "decoy" | "prisoner"))
    {
        map.units
            .push(Placement::new(&kind.name, usual_side(&kind.name), at));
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

fn stranger(glyph: char, rules: &Rules) -> String {
    let units: String = rules
        .kinds
        .iter()
        .map(|kind| kind.glyph)
        .filter(|glyph| !"P&".contains(*glyph))
        .collect();
    let valid = format!("#.,+'=\"*L$>!%E{units}");
    let narrow = char::from_u32((glyph as u32).wrapping_sub(0xfee0))
        .filter(|_| ('\u{ff01}'..='\u{ff5e}').contains(&glyph));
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
