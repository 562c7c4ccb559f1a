//! A spatial index, so that "who is near?" costs the same on any size of map and with any number of units.

use super::Pos;

/// The side of a bucket, in tiles.
const SIZE: i32 = 8;
/// Up to this many items, a linear scan is faster than using the buckets.
const FEW: usize = 24;

/// Items with positions, sorted into square buckets.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<T> {
    /// The items, sorted by bucket in column-major order, so that consecutive buckets of a column form one slice.
    items: Vec<(Pos, T)>,
    /// The first and last buckets that hold anything, in each direction.
    low: Pos,
    high: Pos,
    /// The start index in `items` of each bucket from `low` to `high`, then the end of the last bucket. This is empty
    /// when there are at most `FEW` items.
    starts: Vec<usize>,
}

fn bucket(at: Pos) -> Pos {
    Pos::new(at.x.div_euclid(SIZE), at.y.div_euclid(SIZE))
}

impl<T: Copy> FromIterator<(Pos, T)> for Buckets<T> {
    fn from_iter<I: IntoIterator<Item = (Pos, T)>>(items: I) -> Self {
        let mut buckets = Self {
            items: items.into_iter().collect(),
            low: Pos::new(i32::MAX, i32::MAX),
            high: Pos::new(i32::MIN, i32::MIN),
            starts: Vec::new(),
        };
        if buckets.items.len() > FEW {
            buckets.sort();
        }
        buckets
    }
}

impl<T: Copy> Buckets<T> {
    fn number(&self, bucket: Pos) -> usize {
        let rows = self.high.y - self.low.y + 1;
        ((bucket.x - self.low.x) * rows + bucket.y - self.low.y) as usize
    }

    /// A counting sort, which keeps the order of the items within a bucket.
    fn sort(&mut self) {
        let unsorted = self.items.clone();
        for &(at, _) in &unsorted {
            let Pos { x, y } = bucket(at);
            self.low = Pos::new(self.low.x.min(x), self.low.y.min(y));
            self.high = Pos::new(self.high.x.max(x), self.high.y.max(y));
        }
        let mut starts = vec![0; self.number(self.high) + 2];
        for &(at, _) in &unsorted {
            starts[self.number(bucket(at))] += 1;
        }
        // Each count becomes the end of its bucket, and is walked back to the start as the bucket is filled.
        for number in 1..starts.len() {
            starts[number] += starts[number - 1];
        }
        for &(at, item) in unsorted.iter().rev() {
            let start = &mut starts[self.number(bucket(at))];
            *start -= 1;
            self.items[*start] = (at, item);
        }
        self.starts = starts;
    }

    /// Visits the items within `range` of `centre`, in a fixed order.
    pub fn visit(&self, centre: Pos, range: i32, mut visit: impl FnMut(Pos, T)) {
        let mut scan = |items: &[(Pos, T)]| {
            for &(at, item) in items {
                if centre.within(at, range) {
                    visit(at, item);
                }
            }
        };
        if self.starts.is_empty() {
            return scan(&self.items);
        }
        let low = bucket(centre - Pos::new(range, range));
        let high = bucket(centre + Pos::new(range, range));
        let top = low.y.max(self.low.y);
        let bottom = high.y.min(self.high.y);
        if top > bottom {
            return;
        }
        for x in low.x.max(self.low.x)..=high.x.min(self.high.x) {
            let start = self.starts[self.number(Pos::new(x, top))];
            let end = self.starts[self.number(Pos::new(x, bottom)) + 1];
            scan(&self.items[start..end]);
        }
    }

    /// Up to `most` items within `range`, nearest first.
    pub fn nearest(&self, centre: Pos, range: i32, most: usize) -> Vec<T> {
        let mut found: Vec<(i32, T)> = Vec::with_capacity(most + 1);
        // Try a small radius first. In a crowd it finds enough items and is much cheaper to search.
        let ranges: &[i32] = if self.starts.is_empty() {
            &[range]
        } else {
            &[range / 3, range]
        };
        for &range in ranges {
            found.clear();
            self.visit(centre, range, |at, item| {
                let distance = at.distance_squared(centre);
                // Only the nearest items are kept, so most candidates are rejected after one comparison.
                let farther = found
                    .iter()
                    .rev()
                    .take_while(|&&(other, _)| other > distance)
                    .count();
                let place = found.len() - farther;
                if place < most {
                    found.insert(place, (distance, item));
                    found.truncate(most);
                }
            });
            if found.len() >= most {
                break;
            }
        }
        found.into_iter().map(|(_, item)| item).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_nearest_are_those_that_a_search_of_all_finds(
            places in prop::collection::vec((-9..60, -9..60), 0..80), x in -30..90, y in -30..90, range in 0..40,
        ) {
            let centre = Pos::new(x, y);
            let places: Vec<Pos> = places.into_iter().map(|(x, y)| Pos::new(x, y)).collect();
            let buckets: Buckets<i32> = places.iter().map(|&at| (at, at.distance_squared(centre))).collect();
            let near = places.iter().filter(|&&at| centre.within(at, range));
            let mut expected: Vec<i32> = near.map(|at| at.distance_squared(centre)).collect();
            expected.sort();
            expected.truncate(5);
            prop_assert_eq!(buckets.nearest(centre, range, 5), expected);
        }
    }
}
