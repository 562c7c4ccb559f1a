//! Random maps and a fixed seed, for property tests.

use super::Pos;
use super::terrain::TextMap;
use proptest::prelude::*;

pub const SIDE: i32 = 16;

pub fn any_map() -> impl Strategy<Value = TextMap> {
    let glyph = prop_oneof![13 => Just('.'), 4 => Just('#'), 1 => Just('+')];
    prop::collection::vec(glyph, (SIDE * SIDE) as usize).prop_map(|glyphs| {
        let rows: Vec<String> = glyphs
            .chunks(SIDE as usize)
            .map(String::from_iter)
            .collect();
        TextMap::new(&rows.join("\n"))
    })
}

pub fn any_pos() -> impl Strategy<Value = Pos> {
    (0..SIDE, 0..SIDE).prop_map(|(x, y)| Pos::new(x, y))
}

/// Property tests run the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
