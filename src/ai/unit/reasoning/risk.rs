//! Estimates the risk of being seen on each tile, from the visible cones and a prediction of each guard's next moves.

use crate::ai::knowledge::Contact;
use crate::ai::unit::reasoning::context::UnitContext;
use crate::grid::{Grid, Pos, Tile};
use crate::mechanics::Profile;
use crate::protocol::Condition;
use crate::rules::Trait;

/// A guard who has not moved for longer than this is assumed to be stationary.
const SETTLED_TICKS: u32 = 8;
/// A walking guard who was last seen longer ago than this is no longer predicted.
const GUESS_TICKS: u32 = 6;
/// How many steps a guard is predicted to walk when at ease, and when roused.
const PATROL_STRIDES: i32 = 2;
const ROUSED_STRIDES: i32 = 4;

/// How likely someone on a tile is to be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Risk {
    Dark,
    Lit,
    /// A vision cone has covered the tile before.
    Swept,
    /// A guard would see the tile after turning slightly or walking a few steps.
    Soon,
    /// In a cone after this tick.
    Watched,
}

impl Risk {
    /// The pathfinding cost of such a tile for a sneaking unit, in steps.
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

/// A prediction of a guard's next few ticks: he may turn 45 degrees and, if he was walking, continue straight on.
struct Lookout<'a> {
    guard: Profile<'a>,
    /// How far he may walk straight on.
    strides: i32,
}

impl<'a> Lookout<'a> {
    fn of(it: &'a Contact, context: UnitContext<'a>) -> Option<Self> {
        let seen = &it.seen;
        let settled = it.tick.saturating_sub(it.moved_at) > SETTLED_TICKS
            || context.kind_of(it).is(Trait::Fixture);
        let could_be_anywhere = !settled && it.age(context.side.now) > GUESS_TICKS;
        let guard = context.profile_of(it);
        if could_be_anywhere || seen.condition != Condition::Active || guard.is_blind() {
            return None;
        }
        let most = if settled {
            0
        } else if seen.alert.is_roused() {
            ROUSED_STRIDES
        } else {
            PATROL_STRIDES
        };
        let ahead = (1..=most).map(|stride| seen.at + seen.facing.offset() * stride);
        let strides = ahead.take_while(|&at| context.side.chart.walkable(at));
        Some(Self {
            guard,
            strides: strides.count() as i32,
        })
    }

    fn may_see_soon(&self, chart: &Grid, at: Pos) -> bool {
        let guard = &self.guard;
        if !guard.at.within(at, guard.kind.sight + 3) {
            return false;
        }
        for turn in [0, 1, -1] {
            if guard.can_see(chart, guard.at, guard.facing.turned(turn), at) {
                return true;
            }
        }
        for stride in 1..self.strides + 1 {
            let eye = guard.at + guard.facing.offset() * stride;
            if guard.can_see(chart, eye, guard.facing, at) {
                return true;
            }
        }
        false
    }
}

/// The risk of every tile, as one unit judges it.
pub(crate) struct RiskMap<'a> {
    context: UnitContext<'a>,
    lookouts: Vec<Lookout<'a>>,
}

impl<'a> RiskMap<'a> {
    pub fn new(context: UnitContext<'a>) -> Self {
        let lookouts = context.contacts().filter_map(|it| Lookout::of(it, context));
        Self {
            context,
            lookouts: lookouts.collect(),
        }
    }

    pub fn at(&self, at: Pos) -> Risk {
        let side = self.context.side;
        let is_taken_for_staff = self.context.is_taken_for_staff(at);
        let may_see_her = |it: &Lookout| {
            (!is_taken_for_staff || it.guard.kind.is_watchful()) && it.may_see_soon(side.chart, at)
        };
        if self.context.is_watched(at) {
            Risk::Watched
        } else if self.lookouts.iter().any(may_see_her) {
            Risk::Soon
        } else if side.chart.tile(at) == Tile::HidingPlace || is_taken_for_staff {
            Risk::Dark
        } else if side.board.notes.swept.contains(side.chart, at) {
            Risk::Swept
        } else if side.chart.cell(at).lit() {
            Risk::Lit
        } else {
            Risk::Dark
        }
    }
}
