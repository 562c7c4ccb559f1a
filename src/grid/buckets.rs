//! A spatial index, so that "who is near?" costs the same on any size of map and with any number of units.

use super::{Pos, PosMap};
use std::ops::Range;

/// The side of a bucket, in tiles.
const SIZE: i32 = 8;
/// Up to this many items, looking at them all beats looking up buckets.
const FEW: usize = 24;

/// Items with positions, sorted into square buckets.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<T> {
    items: Vec<(Pos, T)>,
    /// Where each bucket's items are in `items`. Empty when there are only a few.
    spans: PosMap<Range<usize>>,
}

fn bucket(at: Pos) -> Pos {
    Pos::new(at.x.div_euclid(SIZE), at.y.div_euclid(SIZE))
}

impl<T> FromIterator<(Pos, T)> for Buckets<T> {
    fn from_iter<I: IntoIterator<Item = (Pos, T)>>(items: I) -> Self {
        let mut items: Vec<_> = items.into_iter().collect();
        let mut spans = PosMap::default();
        if items.len() > FEW {
            items.sort_by_cached_key(|&(at, _)| bucket(at));
            for (index, &(at, _)) in items.iter().enumerate() {
                spans.entry(bucket(at)).or_insert(index..index).end = index + 1;
            }
        }
        Self { items, spans }
    }
}

impl<T: Copy> Buckets<T> {
    /// Visits the items within `range` of `centre`, in a fixed order.
    #[inline]
    pub fn visit(&self, centre: Pos, range: i32, mut visit: impl FnMut(Pos, T)) {
        let mut scan = |items: &[(Pos, T)]| {
            for &(at, item) in items {
                if centre.within(at, range) {
                    visit(at, item);
                }
            }
        };
        if self.spans.is_empty() {
            return scan(&self.items);
        }
        let low = bucket(centre - Pos::new(range, range));
        let high = bucket(centre + Pos::new(range, range));
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                if let Some(span) = self.spans.get(&Pos::new(x, y)) {
                    scan(&self.items[span.clone()]);
                }
            }
        }
    }

    /// Up to `most` items within `range`, nearest first.
    pub fn nearest(&self, centre: Pos, range: i32, most: usize) -> Vec<T> {
        let mut found: Vec<(i32, T)> = Vec::with_capacity(most + 1);
        // In a crowd the nearest are very near, and a small circle is much cheaper to look through.
        let ranges: &[i32] = if self.spans.is_empty() {
            &[range]
        } else {
            &[range / 3, range]
        };
        for &range in ranges {
            found.clear();
            self.visit(centre, range, |at, item| {
                let distance = at.distance_squared(centre);
                // Only the nearest are kept, so most of a crowd is turned away by one comparison.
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
