//! A site as a lattice of lots, each of which becomes one room or one piece of the grounds.

use super::rect::Rect;
use super::style::Style;
use crate::grid::{Dir, Pos};
use crate::protocol::Zone;
use crate::rules::Random;
use std::collections::{BTreeMap, VecDeque};

/// A lot's column and row in the lattice.
pub(super) type Lot = Pos;

/// The tiles across and down a lot, inside its walls: the least, and the most.
const WIDTHS: (i32, i32) = (6, 8);
const HEIGHTS: (i32, i32) = (5, 7);

pub(super) struct Lattice {
    /// The first and last tile of each column of lots, and of each row.
    columns: Vec<(i32, i32)>,
    rows: Vec<(i32, i32)>,
    /// A lot that is not here is solid.
    pub zones: BTreeMap<Lot, Zone>,
}

/// Rows of letters, mirrored by chance, and if `turned`, with rows and columns exchanged.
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

/// Lays lots of these lengths end to end, with a wall before each.
fn spans(lengths: Vec<i32>) -> Vec<(i32, i32)> {
    let mut spans = Vec::new();
    let mut first = 1;
    for length in lengths {
        spans.push((first, first + length - 1));
        first += length + 1;
    }
    spans
}

/// The lengths of the lots along one side: so many by chance, or as many as fill a `total`.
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
    /// With a `size`, the outline is stretched to fill it.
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

    /// Whether there is nothing but the edge of the map on one side of a lot.
    pub fn is_at_the_edge(&self, lot: Lot, side: Dir) -> bool {
        let next = lot.step(side);
        !(0..self.columns.len() as i32).contains(&next.x)
            || !(0..self.rows.len() as i32).contains(&next.y)
    }

    /// The lots beside one that a door could lead to, in no fixed order. The core has only its own door.
    pub fn neighbours(&self, lot: Lot, random: &mut Random) -> Vec<Lot> {
        let mut lots = lot.neighbours().to_vec();
        lots.retain(|&next| self.is(next, Zone::Grounds) || self.is(next, Zone::Staff));
        random.shuffle(&mut lots);
        lots
    }

    /// Every lot that can be reached by way of those that are `open`, nearest first, each with the lot before it.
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

    /// One of the shortest ways, with both ends.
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
