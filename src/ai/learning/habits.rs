//! Opponent modelling: counts the enemy's observed moves in fights, and classifies them as a habit.

use crate::grid::Pos;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{Display, IntoStaticStr, VariantArray};

/// Moves are measured over at least this many ticks, so that ducking out and stepping back counts as staying put.
pub(crate) const LOOK_TICKS: u32 = 4;
/// The minimum number of observed moves needed to detect a habit.
const ENOUGH: i32 = 8;
/// A habit is detected when its move's share of all moves is at least this many percentage points above the usual
/// share.
const MARGIN: i32 = 4;
/// At this many moves the counts are halved, so that a change of habit is detected.
const MEMORY: i32 = 400;

/// How an enemy moved between two observations.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Move {
    Stayed,
    Closed,
    /// Moved sideways or away.
    Slipped,
}

impl Move {
    pub fn between(from: Pos, to: Pos, opponent: Pos) -> Self {
        if from.steps_to(to) <= 1 {
            return Self::Stayed;
        }
        let step = to - from;
        let inward = opponent - from;
        let along = i64::from(step.dot(inward));
        let lengths = i64::from(step.dot(step)) * i64::from(inward.dot(inward));
        let within_45_degrees = along > 0 && 2 * along * along >= lengths;
        if within_45_degrees {
            Self::Closed
        } else {
            Self::Slipped
        }
    }
}

/// An enemy's style of play. A tactic's results are recorded separately for each.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Habit {
    /// Too few moves have been seen, or no move stands out.
    #[default]
    Unknown,
    Camping,
    Rushing,
    Flanking,
}

/// Each habit's characteristic move, and that move's percentage of all moves in an ordinary squad.
const MARKS: [(Habit, Move, i32); 3] = [
    (Habit::Camping, Move::Stayed, 45),
    (Habit::Rushing, Move::Closed, 25),
    (Habit::Flanking, Move::Slipped, 29),
];

/// How often an enemy has been seen to make each move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moves(pub BTreeMap<Move, u16>);

impl Moves {
    fn total(&self) -> i32 {
        self.0.values().map(|&count| i32::from(count)).sum()
    }

    pub fn note(&mut self, seen: Move) {
        if self.total() >= MEMORY {
            for count in self.0.values_mut() {
                *count /= 2;
            }
        }
        *self.0.entry(seen).or_default() += 1;
    }

    /// Returns the habit whose move most exceeds its usual share, or `Unknown` if none stands out.
    pub fn habit(&self) -> Habit {
        let total = self.total();
        let excess = |&(_, mark, usual): &(Habit, Move, i32)| {
            100 * self.0.get(&mark).map_or(0, |&count| i32::from(count)) - usual * total
        };
        let shows = |mark: &_| total >= ENOUGH && excess(mark) >= MARGIN * total;
        MARKS
            .into_iter()
            .max_by_key(excess)
            .filter(shows)
            .map_or(Habit::Unknown, |(habit, ..)| habit)
    }
}
