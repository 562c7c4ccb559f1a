//! Resolves the places that a script can name to tiles.

use crate::ai::knowledge::Contact;
use crate::ai::knowledge::heist::Answer;
use crate::ai::script::{Place, Spot};
use crate::ai::unit::reasoning::context::UnitContext;
use crate::ai::unit::reasoning::flanking::Flanking;
use crate::grid::Pos;
use crate::protocol::Task;
use crate::protocol::{Find, Order};

/// Supplies farther off than this are not worth the walk.
const SUPPLY_STEPS: i32 = 6;
/// If a remembered tile is occupied, being within this many steps counts as arriving, since a whole side may be sent
/// there.
const CROWD_STEPS: i32 = 2;

/// A tile, and the distance from it that counts as having arrived.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub at: Pos,
    pub near: i32,
}

/// Finds named places for one unit.
#[derive(Clone, Copy)]
pub(crate) struct Places<'a>(pub UnitContext<'a>);

impl Places<'_> {
    pub fn locate(self, spot: Spot, it: Option<&Contact>) -> Option<Destination> {
        let note = match spot {
            Spot::Named(place) => return self.locate_named(place, it),
            Spot::Remembered(note) => note,
        };
        let at = self.0.notebook(note.keeper)?.place(note.name)?;
        let near = if self.0.vacant(at) { 0 } else { CROWD_STEPS };
        Some(Destination { at, near })
    }

    fn locate_named(self, place: Place, it: Option<&Contact>) -> Option<Destination> {
        let UnitContext { me, side, .. } = self.0;
        let (at, near) = match place {
            Place::Target => (it?.seen.at, 1),
            Place::Station => (me.assignment.station?, 0),
            Place::Locker => (self.nearest_locker()?.1, 0),
            Place::Objective => (self.next_objective()?, 0),
            Place::Supplies => (self.supplies_at_hand()?, 0),
            Place::Ordered => match me.order {
                Order::Do(Task::Go(at)) => (at, 0),
                _ => return None,
            },
            Place::Leader => (side.leader?.at, 2),
            Place::Help => (self.post_to_try()?, 2),
            Place::Flank => (Flanking::round(self.0, it?)?.tile(None)?, 0),
            Place::Slot => (me.assignment.slot?.at, 0),
            Place::Here => (me.body.at, 0),
            Place::Focus => (me.awareness.focus?, 1),
        };
        Some(Destination { at, near })
    }

    fn nearest(self, places: &[Pos]) -> Option<Pos> {
        places.iter().copied().min_by_key(|&at| self.0.walk_to(at))
    }

    fn post_to_try(self) -> Option<Pos> {
        let mut posts = self.0.side.briefing.posts.clone();
        posts.retain(|post| !self.0.me.empty_posts.contains(post));
        self.nearest(&posts)
    }

    fn supplies_at_hand(self) -> Option<Pos> {
        let mut crates = Vec::new();
        for &(at, find) in &self.0.side.goals.finds {
            if find == Find::Supplies && self.0.walk_to(at) <= SUPPLY_STEPS {
                crates.push(at);
            }
        }
        self.nearest(&crates)
    }

    /// Returns the mission's next destination. While the crew is working on an obstacle, this is the waiting place.
    pub fn next_objective(self) -> Option<Pos> {
        let UnitContext { me, side, .. } = self.0;
        if let Some(step) = side.board.notes.heist.step {
            let is_open =
                side.chart.walkable(step.obstacle.at) && !side.is_a_live_beam(step.obstacle.at);
            if !is_open && step.ahead_at == side.now && step.answer != Answer::WalkThrough {
                return Some(step.waiting_place);
            }
        }
        let quarry = side
            .goals
            .quarry
            .and_then(|quarry| me.memory.contacts.get(quarry));
        quarry
            .map(|it| it.seen.at)
            .or_else(|| side.mission_goal(me.body.at))
    }

    /// The nearest locker, and where to stand to use it, if that can be walked to.
    pub fn nearest_locker(self) -> Option<(Pos, Pos)> {
        let side = self.0.side;
        let here = self.0.at();
        let locker = *side
            .briefing
            .lockers
            .iter()
            .min_by_key(|at| at.steps_to(here))?;
        let stands = locker
            .neighbours()
            .into_iter()
            .filter(|&at| side.chart.connected(here, at));
        Some((locker, stands.min_by_key(|&at| self.0.walk_to(at))?))
    }
}
