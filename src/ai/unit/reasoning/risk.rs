//! How likely someone is to be seen on each tile, from the cones in view and a guess at where each guard turns next.

use crate::ai::knowledge::Contact;
use crate::ai::unit::reasoning::outlook::Outlook;
use crate::grid::{Pos, Tile};
use crate::protocol::Condition;
use crate::rules::Trait;

/// A guard who has not moved for longer than this is taken to be staying.
const SETTLED_TICKS: u32 = 8;
/// One who was walking could be anywhere after this long.
const GUESS_TICKS: u32 = 6;
/// How far on a guard is expected to walk: at ease, and roused.
const PATROL_STRIDES: i32 = 2;
const ROUSED_STRIDES: i32 = 4;

/// How likely someone on a tile is to be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Risk {
    Dark,
    Lit,
    /// A cone has passed over it before.
    Swept,
    /// A guard need only turn his head, or walk on a little.
    Soon,
    /// In a cone after this tick.
    Watched,
}

impl Risk {
    /// What a sneaking path pays to cross such a tile, in steps.
    pub fn toll(self) -> u32 {
        match self {
            Self::Dark => 0,
            Self::Lit => 1,
            Self::Swept => 3,
            Self::Soon => 9,
            Self::Watched => 30,
        }
    }
}

/// The risk of every tile, as one unit judges it.
#[derive(Clone, Copy)]
pub(crate) struct RiskMap<'a>(pub Outlook<'a>);

impl RiskMap<'_> {
    pub fn at(self, at: Pos) -> Risk {
        let side = self.0.side;
        if self.0.is_watched(at) {
            Risk::Watched
        } else if self.0.contacts().any(|it| self.may_see_soon(it, at)) {
            Risk::Soon
        } else if side.chart.tile(at) == Tile::HidingPlace || self.0.passes_for_staff(at) {
            Risk::Dark
        } else if side.board.notes.swept.contains(side.chart, at) {
            Risk::Swept
        } else if side.chart.cell(at).lit() {
            Risk::Lit
        } else {
            Risk::Dark
        }
    }

    /// Guesses a guard's next few ticks from his last: he may turn an eighth, and if he was walking, walk on.
    fn may_see_soon(self, it: &Contact, at: Pos) -> bool {
        let kind = self.0.kind_of(it);
        let chart = self.0.side.chart;
        let seen = &it.seen;
        if !seen.at.within(at, kind.sight + 3) || seen.condition != Condition::Active {
            return false;
        }
        let settled =
            it.tick.saturating_sub(it.moved_at) > SETTLED_TICKS || kind.is(Trait::Fixture);
        if !settled && it.age(self.0.side.now) > GUESS_TICKS {
            return false;
        }
        let guard = self.0.profile_of(it);
        if guard.is_blind() || !kind.is_keen() && self.0.passes_for_staff(at) {
            return false;
        }
        let sees = |eye: Pos, turn: i32| guard.makes_out(chart, eye, seen.facing.turned(turn), at);
        if sees(seen.at, 1) || sees(seen.at, -1) || sees(seen.at, 0) {
            return true;
        }
        if settled {
            return false;
        }
        let strides = if seen.alert.is_roused() {
            ROUSED_STRIDES
        } else {
            PATROL_STRIDES
        };
        let ahead = (1..=strides).map(|stride| seen.at + seen.facing.offset() * stride);
        ahead
            .take_while(|&eye| chart.walkable(eye))
            .any(|eye| sees(eye, 0))
    }
}
