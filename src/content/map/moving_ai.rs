//! The `.map` and `.scen` files of the Moving AI pathfinding benchmarks.

use super::drawing::Layout;
use super::{Map, Placement};
use crate::content::text::{Error, Source};
use crate::grid::{Cell, Grid, Pos, Tile};
use crate::protocol::{Mode, Side};

/// Such a map has no units, so a skirmish is set on it: this many a side, this far apart.
const SQUAD: usize = 6;
const APART: i32 = 60;

fn numbered(source: &Source) -> impl Iterator<Item = (&str, usize)> {
    source
        .text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(line, _)| !line.is_empty())
}

pub(super) fn is_map(source: &Source) -> bool {
    numbered(source).next().is_some_and(|(line, _)| {
        line.to_lowercase()
            .split_whitespace()
            .eq(["type", "octile"])
    })
}

pub(super) fn read_map(source: &Source, name: &str) -> Result<(Map, Layout), Error> {
    let fault = |line: usize, cause: String| Error::at(&source.name, (line, 1), cause);
    let mut lines = numbered(source).skip(1);
    let (mut width, mut height, mut last) = (0, 0, 1);
    for (text, line) in lines.by_ref() {
        last = line;
        let text = text.to_lowercase();
        let (side, value) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] if width > 0 && height > 0 => break,
            ["width", value] => (&mut width, value),
            ["height", value] => (&mut height, value),
            _ => {
                return Err(fault(
                    line,
                    "expected `height N`, `width N`, then `map`".into(),
                ));
            }
        };
        let legal = value
            .parse()
            .ok()
            .filter(|side| (1..=Grid::MAX_SIDE).contains(side));
        *side = legal.ok_or_else(|| {
            fault(
                line,
                format!(
                    "a side must be from 1 to the limit of {} tiles",
                    Grid::MAX_SIDE
                ),
            )
        })?;
    }
    let (rows, lines): (Vec<&str>, Vec<usize>) = lines.take(height as usize + 1).unzip();
    if rows.len() != height as usize || rows.is_empty() {
        return Err(fault(
            lines.last().copied().unwrap_or(last),
            format!("the header promises {height} rows"),
        ));
    }
    if let Some(y) = rows
        .iter()
        .position(|row| row.chars().count() != width as usize)
    {
        return Err(fault(
            lines[y],
            format!("the header promises {width} columns"),
        ));
    }
    let cell = |glyph| {
        if matches!(glyph, '.' | 'G' | 'S') {
            Cell::new(Tile::Floor, true)
        } else {
            Cell::WALL
        }
    };
    let grid = Grid::from_cells(
        width,
        height,
        rows.iter().flat_map(|row| row.chars().map(cell)).collect(),
    );
    let mut map = Map::bare(name, Mode::Skirmish, grid);
    deploy(&mut map);
    Ok((
        map,
        Layout {
            file: source.name.clone(),
            lines,
            ..Layout::default()
        },
    ))
}

fn deploy(map: &mut Map) {
    let grid = &map.grid;
    let floor: Vec<Pos> = grid.positions().filter(|&at| grid.walkable(at)).collect();
    let samples = floor.iter().step_by(floor.len() / 16 + 1);
    let ground = samples
        .map(|&at| grid.flood(at, APART, |_| true))
        .max_by_key(Vec::len)
        .unwrap_or_default();
    let squad = SQUAD.min(ground.len() / 2);
    let blue: Vec<Pos> = ground.iter().take(squad).map(|&(at, _)| at).collect();
    let far = ground
        .last()
        .map_or(Vec::new(), |&(at, _)| grid.flood(at, APART, |_| true));
    let red: Vec<Pos> = far
        .into_iter()
        .map(|(at, _)| at)
        .filter(|at| !blue.contains(at))
        .take(squad)
        .collect();
    for (side, places) in [(Side::Blue, blue), (Side::Red, red)] {
        map.units.extend(
            places
                .into_iter()
                .map(|at| Placement::new("guard", side, at)),
        );
    }
}

/// The start and goal of each query in a `.scen` file.
pub(crate) fn read_queries(source: &Source, grid: &Grid) -> Result<Vec<(Pos, Pos)>, Error> {
    let query = |(text, line): (&str, usize)| {
        // Counted from the end, because a map's name may have spaces in it.
        let numbers: Option<Vec<i32>> = text
            .split_whitespace()
            .rev()
            .skip(1)
            .take(4)
            .map(|field| field.parse().ok())
            .collect();
        let (from, to) = match numbers.as_deref() {
            Some(&[to_y, to_x, y, x]) if text.split_whitespace().count() >= 9 => {
                (Pos::new(x, y), Pos::new(to_x, to_y))
            }
            _ => {
                return Err(Error::at(
                    &source.name,
                    (line, 1),
                    "expected: bucket, map, width, height, start x, start y, goal x, goal y, length",
                ));
            }
        };
        let outside = || {
            Error::at(
                &source.name,
                (line, 1),
                format!(
                    "this query is outside the {}x{} map",
                    grid.width(),
                    grid.height()
                ),
            )
        };
        (grid.contains(from) && grid.contains(to))
            .then_some((from, to))
            .ok_or_else(outside)
    };
    numbered(source)
        .filter(|(text, _)| !text.to_lowercase().starts_with("version"))
        .map(query)
        .collect()
}
