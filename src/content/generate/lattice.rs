//! Divides a site into a grid of lots. Each lot becomes one room or one outdoor area.

use super::rect::Rect;
use super::style::Style;
use crate::grid::{Dir, Pos};
use crate::protocol::Zone;
use crate::rules::Random;
use std::collections::{BTreeMap, VecDeque};

/// A lot's column and row in the lattice.
pub(super) type Lot = Pos;

/// The minimum and maximum interior width and height of a lot, in tiles.
const WIDTHS: (i32, i32) = (6, 8);
const HEIGHTS: (i32, i32) = (5, 7);

pub(super) struct Lattice {
    /// The first and last tile of each column of lots, and of each row.
    columns: Vec<(i32, i32)>,
    rows: Vec<(i32, i32)>,
    /// The zone of each lot. Lots that are not in this map are solid.
    pub zones: BTreeMap<Lot, Zone>,
}

/// Returns the rows randomly mirrored on each axis, and transposed if `turned` is set.
pub(super) fn reoriented(rows: &[Vec<char>], turned: bool, random: &mut Random) -> Vec<Vec<char>> {
    let mut rows = if turned {
        transposed(rows)
    } else {
        rows.to_vec()
    };
    if random.percent(50) {
        rows.reverse();
    }
    if random.percent(50) {
        for row in &mut rows {
            row.reverse();
        }
    }
    rows
}

pub(super) fn transposed(rows: &[Vec<char>]) -> Vec<Vec<char>> {
    (0..rows[0].len())
        .map(|x| rows.iter().map(|row| row[x]).collect())
        .collect()
}

/// Lays out lots of the given lengths end to end, with a wall before each. Returns each lot's first and last tile.
fn spans(lengths: Vec<i32>) -> Vec<(i32, i32)> {
    let mut spans = Vec::new();
    let mut first = 1;
    for length in lengths {
        spans.push((first, first + length - 1));
        first += length + 1;
    }
    spans
}

/// Returns the lot lengths along one axis: `count` random lengths, or as many as are needed to fill `total`.
fn lengths(
    count: usize,
    total: Option<i32>,
    (least, most): (i32, i32),
    random: &mut Random,
) -> Vec<i32> {
    let Some(total) = total else {
        return (0..count).map(|_| random.between(least, most)).collect();
    };
    let count = (total - 1 + most) / (most + 1);
    let tiles = total - 1 - count;
    let mut lengths: Vec<i32> = (0..count).map(|index| (tiles + index) / count).collect();
    random.shuffle(&mut lengths);
    lengths
}

impl Lattice {
    /// Builds a lattice from one of the style's outlines. If `size` is given, the outline is stretched to fill it.
    pub fn new(style: &Style, size: Option<(i32, i32)>, random: &mut Random) -> Self {
        let outline = style.outlines[random.index(style.outlines.len())];
        let outline: Vec<Vec<char>> = outline
            .split(' ')
            .map(|row| row.chars().collect())
            .collect();
        let turned = size.map_or(random.percent(40), |(width, height)| height > width);
        let outline = reoriented(&outline, turned, random);
        let columns = spans(lengths(
            outline[0].len(),
            size.map(|(width, _)| width),
            WIDTHS,
            random,
        ));
        let rows = spans(lengths(
            outline.len(),
            size.map(|(_, height)| height),
            HEIGHTS,
            random,
        ));
        let mut zones = BTreeMap::new();
        for y in 0..rows.len() {
            let row = &outline[(2 * y + 1) * outline.len() / (2 * rows.len())];
            for x in 0..columns.len() {
                let zone = match row[(2 * x + 1) * row.len() / (2 * columns.len())] {
                    's' => Zone::Staff,
                    'g' => Zone::Grounds,
                    _ => continue,
                };
                zones.insert(Pos::new(x as i32, y as i32), zone);
            }
        }
        Self {
            columns,
            rows,
            zones,
        }
    }

    /// The width and the height of the whole map.
    pub fn size(&self) -> (i32, i32) {
        let end = |spans: &[(i32, i32)]| spans.last().map_or(0, |&(_, last)| last + 2);
        (end(&self.columns), end(&self.rows))
    }

    pub fn interior(&self, lot: Lot) -> Rect {
        let (left, right) = self.columns[lot.x as usize];
        let (top, bottom) = self.rows[lot.y as usize];
        Rect::new(left, top, right, bottom)
    }

    pub fn is(&self, lot: Lot, zone: Zone) -> bool {
        self.zones.get(&lot) == Some(&zone)
    }

    pub fn lots_of(&self, zone: Zone) -> impl Iterator<Item = Lot> {
        self.zones
            .keys()
            .copied()
            .filter(move |&lot| self.is(lot, zone))
    }

    /// Whether the given side of a lot is at the edge of the map.
    pub fn is_at_the_edge(&self, lot: Lot, side: Dir) -> bool {
        let next = lot.step(side);
        !(0..self.columns.len() as i32).contains(&next.x)
            || !(0..self.rows.len() as i32).contains(&next.y)
    }

    /// Returns the adjacent lots that a door could lead to, shuffled. Excludes the vault, which has only one door.
    pub fn neighbours(&self, lot: Lot, random: &mut Random) -> Vec<Lot> {
        let mut lots = lot.neighbours().to_vec();
        lots.retain(|&next| self.is(next, Zone::Grounds) || self.is(next, Zone::Staff));
        random.shuffle(&mut lots);
        lots
    }

    /// Breadth-first search through the `open` lots. Returns each lot reached and its predecessor, nearest first.
    pub fn spread(
        &self,
        from: Lot,
        open: impl Fn(Lot) -> bool,
        random: &mut Random,
    ) -> Vec<(Lot, Lot)> {
        let mut reached = vec![(from, from)];
        let mut seen = std::collections::BTreeSet::from([from]);
        let mut queue = VecDeque::from([from]);
        while let Some(lot) = queue.pop_front() {
            for next in self.neighbours(lot, random) {
                if open(next) && seen.insert(next) {
                    reached.push((next, lot));
                    queue.push_back(next);
                }
            }
        }
        reached
    }

    /// Returns a shortest path through the `open` lots, including both ends.
    pub fn path(
        &self,
        from: Lot,
        to: Lot,
        open: impl Fn(Lot) -> bool,
        random: &mut Random,
    ) -> Option<Vec<Lot>> {
        let before: BTreeMap<Lot, Lot> = self.spread(from, open, random).into_iter().collect();
        let mut path = vec![to];
        while let Some(&last) = path.last().filter(|&&last| last != from) {
            path.push(*before.get(&last)?);
        }
        path.reverse();
        Some(path)
    }
}
