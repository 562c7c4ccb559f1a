//! The names of those who fight. A name has at most four letters, so that it fits in a large tile.

use crate::protocol::UnitId;
use crate::world::World;

/// One row for each initial. Consecutive units take consecutive rows, so the initial on a guard's badge tells him from
/// the others. The rows that share an initial with the crew are those that a mission reaches last, or not at all.
const SURNAMES: [[&str; 3]; 25] = [
    ["Finn", "Ford", "Falk"],
    ["Moss", "Mace", "Mott"],
    ["Webb", "Ward", "Wolf"],
    ["Voss", "Vale", "Vine"],
    ["Roth", "Rusk", "Reed"],
    ["Dunn", "Dale", "Drew"],
    ["Pike", "Penn", "Poe"],
    ["Hale", "Holt", "Hurd"],
    ["Shaw", "Snow", "Sato"],
    ["Beck", "Boyd", "Bell"],
    ["Nash", "Noor", "Nye"],
    ["Cole", "Carr", "Cruz"],
    ["Tate", "Todd", "Tran"],
    ["Eads", "Earl", "Egan"],
    ["Ash", "Amin", "Abel"],
    ["York", "Yang", "Yeo"],
    ["Orr", "Oke", "Osei"],
    ["Zane", "Zhou", "Ziff"],
    ["Gray", "Gale", "Goss"],
    ["Ives", "Ito", "Ince"],
    ["Uhl", "Urie", "Ueda"],
    ["Quin", "Qiu", "Quay"],
    ["Kerr", "Knox", "Kemp"],
    ["Judd", "Joss", "Jury"],
    ["Lund", "Lowe", "Lamb"],
];

/// Returns a name that no other unit has. When the surnames run out, the unit's number is added.
pub(super) fn surname(world: &World, unit: UnitId, seed: u64) -> String {
    let row = SURNAMES[unit.index() % SURNAMES.len()];
    let first = ((seed % 3) as usize + unit.index()) % row.len();
    let is_free = |name: &&str| world.units.iter().all(|it| &*it.name != *name);
    let mut choices = row.into_iter().cycle().skip(first).take(row.len());
    match choices.find(is_free) {
        Some(name) => name.into(),
        None => format!("{} {}", row[first], unit.0),
    }
}
