//! The editor's brushes: each glyph of the map format, with its name.

use crate::rules::Rules;
use crate::ui::words::spaced;

/// The most common brushes. They come first because the first ten brushes are on the number keys.
const COMMON: [(char, &str); 7] = [
    ('#', "wall"),
    ('.', "lit floor"),
    (',', "dark floor"),
    ('+', "door"),
    ('=', "low cover"),
    ('"', "window"),
    ('*', "lamp"),
];
const FINDS: [(char, &str); 6] = [
    ('$', "objective"),
    ('>', "exit"),
    ('E', "entrance for a squad"),
    ('!', "supplies"),
    ('%', "loot"),
    ('L', "ammunition locker"),
];
const PARTS: [(char, &str); 10] = [
    ('D', "locked door"),
    ('S', "switch"),
    ('T', "terminal"),
    ('B', "power box"),
    ('^', "beam"),
    ('V', "vent"),
    ('H', "hiding place"),
    (':', "lit gravel"),
    (';', "dark gravel"),
    ('\'', "open door"),
];
/// Kinds that appear only during a mission, and cannot be placed on a map.
const UNDRAWN: [&str; 2] = ["prisoner", "decoy"];

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Brush {
    pub glyph: char,
    pub name: String,
    pub is_a_unit: bool,
}

pub(super) fn all(rules: &Rules) -> Vec<Brush> {
    let mut units = Vec::new();
    for kind in rules
        .kinds
        .iter()
        .filter(|kind| !UNDRAWN.contains(&kind.name.as_str()))
    {
        if rules
            .kind_drawn_as(kind.glyph)
            .is_some_and(|read| read.name == kind.name)
        {
            units.push(Brush {
                glyph: kind.glyph,
                name: spaced(kind.name),
                is_a_unit: true,
            });
        }
    }
    let (usual, others): (Vec<Brush>, Vec<Brush>) =
        units.into_iter().partition(|it| "g@".contains(it.glyph));
    let things = |list: &'static [(char, &str)]| {
        // A mod's unit kind takes precedence over a part with the same glyph.
        let free = list
            .iter()
            .filter(|(glyph, _)| rules.kind_drawn_as(*glyph).is_none());
        free.map(|&(glyph, name)| Brush {
            glyph,
            name: name.into(),
            is_a_unit: false,
        })
    };
    things(&COMMON)
        .chain(usual)
        .chain(things(&FINDS))
        .chain(things(&PARTS))
        .chain(others)
        .collect()
}
