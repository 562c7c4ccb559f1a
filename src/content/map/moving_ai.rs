//! The `.map` and `.scen` files of the Moving AI pathfinding benchmarks.

use super::drawing::Layout;
use super::{Map, Placement};
use crate::content::text::{Error, Source};
use crate::grid::{Cell, Grid, Pos, Tile};
use crate::protocol::{Mode, Side};

/// These maps have no units, so a skirmish is added, with `SQUAD` units per side placed `APART` steps apart.
const SQUAD: usize = 6;
const APART: i32 = 60;
/// About this many locations are tried for the skirmish, and the one with the most open ground is used.
const PLACES_TRIED: usize = 16;
const QUERY_FIELDS: usize = 9;

/// The header of a `.map` file.
struct Header {
    width: i32,
    height: i32,
    last_line: usize,
}

fn fault(source: &Source, line: usize, cause: impl std::fmt::Display) -> Error {
    Error::at(&source.name, (line, 1), cause)
}

/// The lines that are not blank, each with its number.
fn numbered(source: &Source) -> impl Iterator<Item = (&str, usize)> {
    source
        .text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty())
}

fn is_the_type_line(line: &str) -> bool {
    line.to_lowercase()
        .split_whitespace()
        .eq(["type", "octile"])
}

/// Whether `source` is a Moving AI map. Some collections omit the `type` line and begin with the size.
pub(super) fn is_map(source: &Source) -> bool {
    numbered(source).next().is_some_and(|(line, _)| {
        let words: Vec<String> = line.split_whitespace().map(str::to_lowercase).collect();
        let is_a_side = matches!(&words[..], [key, size] if (key == "height" || key == "width") && size.parse::<u64>().is_ok());
        is_a_side || is_the_type_line(line)
    })
}

fn read_header<'a>(
    source: &Source,
    lines: impl Iterator<Item = (&'a str, usize)>,
) -> Result<Header, Error> {
    let mut header = Header {
        width: 0,
        height: 0,
        last_line: 1,
    };
    for (text, line) in lines {
        header.last_line = line;
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            ["map"] if header.width > 0 && header.height > 0 => break,
            ["width", value] => header.width = read_side(source, line, value)?,
            ["height", value] => header.height = read_side(source, line, value)?,
            _ => {
                let cause = "expected `height N`, `width N`, then `map`";
                return Err(fault(source, line, cause));
            }
        }
    }
    Ok(header)
}

fn read_side(source: &Source, line: usize, value: &str) -> Result<i32, Error> {
    let most = Grid::MAX_SIDE;
    if let Ok(side) = value.parse()
        && (1..=most).contains(&side)
    {
        return Ok(side);
    }
    let cause = format!("a side must be from 1 to the limit of {most} tiles");
    Err(fault(source, line, cause))
}

/// The warehouse benchmarks mark their stations with `E` and `S`.
const GROUND: &str = ".GSE";
const OBSTACLES: &str = "@OTW";

fn cell(glyph: char) -> Cell {
    if GROUND.contains(glyph) {
        Cell::new(Tile::Floor, true)
    } else {
        Cell::WALL
    }
}

/// Returns a warning for the first use of each character that is not part of the format, up to a limit.
fn unknown_letters(source: &Source, rows: &[&str], lines: &[usize]) -> Vec<Error> {
    const MOST: usize = 5;
    let mut met = format!("{GROUND}{OBSTACLES}");
    let mut warnings = Vec::new();
    for (row, &line) in rows.iter().zip(lines) {
        for (glyph, column) in row.chars().zip(1..) {
            if !met.contains(glyph) && warnings.len() < MOST {
                met.push(glyph);
                let cause =
                    format!("`{glyph}` is no letter of a Moving AI map, and is taken as wall");
                warnings.push(Error::at(&source.name, (line, column), cause));
            }
        }
    }
    warnings
}

pub(super) fn read_map(source: &Source, name: &str) -> Result<(Map, Layout), Error> {
    let mut lines = numbered(source).skip_while(|(line, _)| is_the_type_line(line));
    let Header {
        width,
        height,
        last_line,
    } = read_header(source, &mut lines)?;
    if let Some(cause) = Grid::size_error(width as usize, height as usize) {
        return Err(fault(source, last_line, cause));
    }
    let (rows, lines): (Vec<&str>, Vec<usize>) = lines.take(height as usize + 1).unzip();
    if rows.len() != height as usize || rows.is_empty() {
        let line = lines.last().copied().unwrap_or(last_line);
        let cause = format!("the header promises {height} rows");
        return Err(fault(source, line, cause));
    }
    let mut cells = Vec::new();
    for (row, &line) in rows.iter().zip(&lines) {
        if row.chars().count() != width as usize {
            let cause = format!("the header promises {width} columns");
            return Err(fault(source, line, cause));
        }
        cells.extend(row.chars().map(cell));
    }
    let mut map = Map::bare(name, Mode::Skirmish, Grid::from_cells(width, height, cells));
    deploy(&mut map);
    let layout = Layout {
        file: source.name.clone(),
        warnings: unknown_letters(source, &rows, &lines),
        lines,
        ..Layout::default()
    };
    Ok((map, layout))
}

/// The tiles within `APART` steps, nearest first.
fn reachable_tiles(grid: &Grid, centre: Pos) -> Vec<Pos> {
    let flood = grid.flood(centre, APART, |_| true);
    flood.into_iter().map(|(at, _)| at).collect()
}

/// Puts blue in the middle of some open ground, and red at its far edge.
fn deploy(map: &mut Map) {
    let grid = &map.grid;
    let floor: Vec<Pos> = grid.positions().filter(|&at| grid.walkable(at)).collect();
    let samples = floor.iter().step_by(floor.len() / PLACES_TRIED + 1);
    let ground = samples
        .map(|&at| reachable_tiles(grid, at))
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let Some(&far_edge) = ground.last() else {
        return;
    };
    let squad = SQUAD.min(ground.len() / 2);
    let blue = &ground[..squad];
    let mut red = reachable_tiles(grid, far_edge);
    red.retain(|at| !blue.contains(at));
    red.truncate(squad);
    for &at in blue {
        map.units.push(Placement::new("guard", Side::Blue, at));
    }
    for at in red {
        map.units.push(Placement::new("guard", Side::Red, at));
    }
}

/// The start and goal of each query in a `.scen` file.
pub(crate) fn read_queries(source: &Source, grid: &Grid) -> Result<Vec<(Pos, Pos)>, Error> {
    let mut queries = Vec::new();
    for (text, line) in numbered(source) {
        if text.to_lowercase().starts_with("version") {
            continue;
        }
        let Some([size, from, to]) = read_query(text) else {
            let cause =
                "expected: bucket, map, width, height, start x, start y, goal x, goal y, length";
            return Err(fault(source, line, cause));
        };
        if size != Pos::new(grid.width(), grid.height()) {
            let cause = format!(
                "this query is for a {}x{} map, and the map is {}x{}",
                size.x,
                size.y,
                grid.width(),
                grid.height()
            );
            return Err(fault(source, line, cause));
        }
        if !grid.contains(from) || !grid.contains(to) {
            let cause = format!(
                "this query is outside the {}x{} map",
                grid.width(),
                grid.height()
            );
            return Err(fault(source, line, cause));
        }
        queries.push((from, to));
    }
    Ok(queries)
}

/// Parses a query line into the map size, the start and the goal.
fn read_query(text: &str) -> Option<[Pos; 3]> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    if fields.len() < QUERY_FIELDS {
        return None;
    }
    // Counted from the end, because a map's name may have spaces in it.
    let [width, height, from_x, from_y, to_x, to_y, _length] = fields.last_chunk()?;
    let from = Pos::new(from_x.parse().ok()?, from_y.parse().ok()?);
    let to = Pos::new(to_x.parse().ok()?, to_y.parse().ok()?);
    Some([
        Pos::new(width.parse().ok()?, height.parse().ok()?),
        from,
        to,
    ])
}
