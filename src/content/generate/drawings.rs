//! The room templates ("drawings") of `rooms.toml`, and how they are rotated and stretched to fill a lot.

use super::lattice::{reoriented, transposed};
use crate::content::map::LONGEST_ROOM_NAME;
use crate::content::text::{Error, printable};
use crate::content::toml_file::Schema;
use crate::content::{Layers, entries};
use crate::grid::Pos;
use crate::protocol::{Place, Zone};
use crate::rules::{Name, Random};
use serde::Deserialize;
use std::collections::BTreeSet;

/// The walkable glyphs: floor, gravel, hiding place, guard post, camera position and patrol waypoints.
const GROUND: &str = ".:Hgc1234";
/// The other glyphs: wall, cover, optional cover, window, lamp and locker.
const FURNITURE: &str = "#=?\"*L";
/// A row that contains only these glyphs can be duplicated to stretch a room.
const PLAIN: &str = ".:#=?\"";
const SHORTEST_SIDE: usize = 3;
const LONGEST_SIDE: usize = 7;

const SCHEMA: Schema = Schema {
    choices: &["zone", "places", "extends"],
    range: |_| 0..=1000,
};

/// The serialized form of an entry in `rooms.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    zone: Zone,
    #[serde(default)]
    places: Vec<Place>,
    grid: String,
}

/// A template for one room, without its outer walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Drawing {
    pub name: Name,
    pub zone: Zone,
    /// The kinds of site that may use this room. If empty, all of them may.
    places: Vec<Place>,
    rows: Vec<Vec<char>>,
}

pub(crate) fn load(layers: Layers) -> Result<Vec<Drawing>, Error> {
    let mut drawings = Vec::new();
    for entry in entries::read::<Written>(&layers.named("rooms.toml"), &SCHEMA, "room")? {
        let Written { zone, places, grid } = entry.value;
        let rows: Vec<Vec<char>> = grid
            .split_whitespace()
            .map(|row| row.chars().collect())
            .collect();
        if let Some(cause) = flaw(&rows) {
            return Err(entry.written.error("grid", cause));
        }
        let name = printable(&entry.name.as_str().replace('_', " "));
        if !(1..=LONGEST_ROOM_NAME).contains(&name.chars().count()) {
            return Err(entry.written.error(
                "",
                format!("a room's name has from 1 to {LONGEST_ROOM_NAME} letters"),
            ));
        }
        drawings.push(Drawing {
            name: name.into(),
            zone,
            places,
            rows,
        });
    }
    Ok(drawings)
}

fn flaw(rows: &[Vec<char>]) -> Option<String> {
    let width = rows.first().map_or(0, Vec::len);
    if let Some(index) = rows.iter().position(|row| row.len() != width) {
        return Some(format!(
            "row {} of the room is not as wide as the first",
            index + 1
        ));
    }
    if ![width, rows.len()]
        .iter()
        .all(|side| (SHORTEST_SIDE..=LONGEST_SIDE).contains(side))
    {
        return Some(format!(
            "a room is drawn without its walls, from {SHORTEST_SIDE} to {LONGEST_SIDE} tiles each way"
        ));
    }
    if let Some(glyph) = rows
        .iter()
        .flatten()
        .find(|&&glyph| !GROUND.contains(glyph) && !FURNITURE.contains(glyph))
    {
        return Some(format!(
            "unknown room character `{}` (one of: {GROUND}{FURNITURE})",
            glyph.escape_debug()
        ));
    }
    (!is_all_joined(rows))
        .then(|| "some of the room's floor cannot be walked to from the rest".into())
}

fn is_all_joined(rows: &[Vec<char>]) -> bool {
    let mut unreached = BTreeSet::new();
    for (row, y) in rows.iter().zip(0..) {
        let ground = row
            .iter()
            .zip(0..)
            .filter(|(glyph, _)| GROUND.contains(**glyph));
        unreached.extend(ground.map(|(_, x)| Pos::new(x, y)));
    }
    let Some(first) = unreached.pop_first() else {
        return false;
    };
    let mut frontier = vec![first];
    while let Some(at) = frontier.pop() {
        frontier.extend(
            at.neighbours()
                .into_iter()
                .filter(|next| unreached.remove(next)),
        );
    }
    unreached.is_empty()
}

/// Makes a template taller by duplicating plain rows, which cannot block a route. If it has none, adds floor rows.
fn stretch(rows: &mut Vec<Vec<char>>, height: usize, random: &mut Random) {
    while rows.len() < height {
        let is_plain = |index: &usize| rows[*index].iter().all(|&glyph| PLAIN.contains(glyph));
        let plain: Vec<usize> = (0..rows.len()).filter(is_plain).collect();
        match random.pick(&plain) {
            Some(&index) => rows.insert(index, rows[index].clone()),
            None => rows.insert(rows.len() / 2, vec!['.'; rows[0].len()]),
        }
    }
}

impl Drawing {
    pub(super) fn suits(&self, place: Place, zone: Zone, width: i32, height: i32) -> bool {
        self.zone == zone
            && (self.places.is_empty() || self.places.contains(&place))
            && (self.fits(width, height) || self.fits(height, width))
    }

    fn fits(&self, width: i32, height: i32) -> bool {
        self.rows[0].len() as i32 <= width && self.rows.len() as i32 <= height
    }

    /// Returns the rows, rotated, mirrored and stretched to the given size. The template must fit that size.
    pub(super) fn fitted_to(&self, width: i32, height: i32, random: &mut Random) -> Vec<Vec<char>> {
        let turned = !self.fits(width, height) || self.fits(height, width) && random.percent(50);
        let mut rows = reoriented(&self.rows, turned, random);
        stretch(&mut rows, height as usize, random);
        let mut columns = transposed(&rows);
        stretch(&mut columns, width as usize, random);
        transposed(&columns)
    }
}
