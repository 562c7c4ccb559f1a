//! Seeded random streams that save with the game and give the same numbers on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Creates an independent stream from a seed, so that drawing numbers for one purpose never affects another.
    pub fn stream(seed: u64, purpose: &str, index: u64) -> Self {
        let draw = |state: u64| Xoshiro256PlusPlus::seed_from_u64(state).next_u64();
        let purpose = purpose.bytes().fold(0u64, |hash, byte| {
            hash.wrapping_mul(131).wrapping_add(byte.into())
        });
        Self(Xoshiro256PlusPlus::seed_from_u64(
            draw(draw(seed) ^ purpose) ^ index,
        ))
    }

    pub fn next(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number from `low` to `high` inclusive. It avoids `random_range`, whose results may change between
    /// versions of the crate.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = (i64::from(high) - i64::from(low)).max(0) as u64 + 1;
        low + (((self.next() >> 32) * count) >> 32) as i32
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.between(0, len as i32 - 1) as usize
    }

    pub fn percent(&mut self, chance: i32) -> bool {
        self.between(0, 99) < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A seed shared with a friend must give the same map after a dependency is updated.
    #[test]
    fn a_stream_gives_the_same_numbers_on_every_build() {
        let mut random = Random::stream(7, "map", 1);
        assert_eq!([0; 4].map(|_| random.between(0, 999)), [980, 761, 100, 275]);
    }
}
