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
        let at = match spot {
            Spot::Named(place) => return self.locate_named(place, it),
            Spot::Remembered(note) => self.0.notebook(note.keeper)?.place(note.name)?,
            Spot::Marked { marker } => self.0.side.briefing.site.marker(marker.as_str())?,
        };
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
            Place::Squad => match self.0.squad() {
                Some(_) => (me.assignment.place?, 0),
                None => (self.nearest_squad()?, CROWD_STEPS),
            },
            Place::Door => (self.0.entry()?.door.outside, 0),
            Place::SideDoor => {
                let outside = self.0.squad()?.side_door()?.outside;
                (outside, i32::from(self.0.team.occupant(outside).is_some()))
            }
            Place::Report => (self.0.squad()?.target, 1),
            // The whole crew has to leave by the exit that the objective's carrier takes.
            Place::Exit
                if let Some(bearer) = self
                    .0
                    .team
                    .everyone()
                    .find(|it| Some(it.id) == side.goals.bearer) =>
            {
                (
                    side.best_exit(bearer.at)?,
                    if bearer.id == me.body.id { 0 } else { 2 },
                )
            }
            Place::Exit => (self.nearest(&side.briefing.exits)?, 0),
            Place::Here => (me.body.at, 0),
            Place::Focus => (me.awareness.focus?, 1),
        };
        Some(Destination { at, near })
    }

    fn nearest(self, places: &[Pos]) -> Option<Pos> {
        places.iter().copied().min_by_key(|&at| self.0.walk_to(at))
    }

    fn post_to_try(self) -> Option<Pos> {
        const DANGER_STEPS: i32 = 30;
        let context = self.0;
        let chart = context.side.chart;
        let is_past_the_danger = |post: Pos| {
            let by_way_of = |danger| {
                context.walk_to(danger) + chart.estimate(danger, post) <= context.walk_to(post) + 2
            };
            context.me.awareness.focus.is_some_and(by_way_of)
        };
        let posts = context
            .side
            .briefing
            .posts
            .iter()
            .copied()
            .filter(|post| !context.me.empty_posts.contains(post));
        posts.min_by_key(|&post| {
            context.walk_to(post) + DANGER_STEPS * i32::from(is_past_the_danger(post))
        })
    }

    /// Where the nearest member of a permanent squad is. A guard knows this only while his radio works.
    fn nearest_squad(self) -> Option<Pos> {
        let UnitContext { me, side, team } = self.0;
        let is_a_member = |id| {
            side.squads
                .iter()
                .any(|it| it.is_permanent && it.members.contains(&id))
        };
        let members = team
            .everyone()
            .filter(|it| me.in_touch() && is_a_member(it.id));
        members.map(|it| it.at).min_by_key(|&at| self.0.walk_to(at))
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
