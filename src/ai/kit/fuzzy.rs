//! Fuzzy logic: degrees of truth from 0 to 100, membership curves, and rules that blend.

use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Truth(pub i32);

impl Truth {
    /// A shoulder curve: false at `none` and true at `full`, whichever is larger, and straight between.
    pub fn ramp(value: i32, none: i32, full: i32) -> Self {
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
pub(crate) fn infer(rules: &[(Truth, i32)]) -> i32 {
    let strength: i32 = rules.iter().map(|(premise, _)| premise.0).sum();
    rules
        .iter()
        .map(|(premise, output)| premise.0 * output)
        .sum::<i32>()
        / strength.max(1)
}
