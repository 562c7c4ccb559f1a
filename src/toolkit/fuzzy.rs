//! Fuzzy logic: degrees of truth from 0 to 100, membership curves, and rules that blend.
//!
//! ```
//! use hushfire::toolkit::fuzzy::{Truth, infer, shares};
//!
//! let (health, enemies) = (40, 2);
//! let hurt = Truth::ramp(health, 100, 25);
//! let outnumbered = Truth::ramp(enemies, 0, 4);
//! let rules = [(hurt & outnumbered, 100), (!hurt, 0)];
//! assert_eq!(infer(&rules), 71); // the urge to fall back
//! assert_eq!(shares(&rules), [71, 0]); // and which rule it comes from
//! ```

use std::ops::{BitAnd, BitOr, Not};

/// A degree of truth, from 0 to 100. `&` takes the lesser of two, `|` the greater, and `!` the rest of 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Truth(pub i32);

impl Truth {
    /// A shoulder curve: false at `none` and true at `full`, whichever is larger, and straight between.
    pub fn ramp(value: i32, none: i32, full: i32) -> Self {
        if full == none {
            return Self(if value >= full { 100 } else { 0 });
        }
        Self(((value - none) * 100 / (full - none)).clamp(0, 100))
    }
}

impl BitAnd for Truth {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.min(other)
    }
}

impl BitOr for Truth {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.max(other)
    }
}

impl Not for Truth {
    type Output = Self;
    fn not(self) -> Self {
        Self(100 - self.0)
    }
}

/// Sugeno inference: each rule votes for an output, as strongly as its premise is true.
pub fn infer(rules: &[(Truth, i32)]) -> i32 {
    let strength: i32 = rules.iter().map(|(premise, _)| premise.0).sum();
    rules
        .iter()
        .map(|(premise, output)| premise.0 * output)
        .sum::<i32>()
        / strength.max(1)
}

/// What each rule adds to the result of [`infer`], each rounded toward 0.
pub fn shares(rules: &[(Truth, i32)]) -> Vec<i32> {
    let strength: i32 = rules.iter().map(|(premise, _)| premise.0).sum();
    rules
        .iter()
        .map(|(premise, output)| premise.0 * output / strength.max(1))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::testing::seeded;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn the_result_lies_between_the_outputs_of_the_rules(rules in prop::collection::vec((1..=100, -100..=100), 1..6)) {
            let rules: Vec<(Truth, i32)> = rules.into_iter().map(|(truth, output)| (Truth(truth), output)).collect();
            let outputs = || rules.iter().map(|&(_, output)| output);
            prop_assert!((outputs().min().unwrap()..=outputs().max().unwrap()).contains(&infer(&rules)));
        }
    }
}
