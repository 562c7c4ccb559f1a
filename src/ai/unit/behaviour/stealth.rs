//! Staying unseen: reading cones, hiding from them, following a leader, and creeping up on a guard.

use super::{Gait, Progress};
use crate::ai::unit::Agent;
use crate::ai::unit::base::Motion;
use crate::ai::unit::facts::Facts;
use crate::ai::unit::memory::Contact;
use crate::grid::Pos;
use crate::protocol::{Alert, Condition, Sighting};
use crate::rules::Trait;

/// After waiting this long, a leader chances ground that is only likely to be watched...
const PATIENCE: u32 = 10;
/// ...and after this long, walks through the cone itself.
const DESPAIR: u32 = 36;
/// A follower who has waited out his patience looks, for this long, for a way that nobody has been seen to watch.
const GOING_ROUND_TICKS: u32 = 40;
/// A follower is content within this many steps of the leader.
const CLOSE: i32 = 2;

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
    pub fn toll(self) -> u32 {
        [0, 1, 3, 9, 30][self as usize]
    }
}

impl Facts<'_> {
    pub fn risk(&self, at: Pos) -> Risk {
        let view = self.view;
        if view.cones.contains(&at) {
            Risk::Watched
        } else if self
            .mind
            .memory
            .contacts
            .iter()
            .any(|it| self.may_see_soon(it, at))
        {
            Risk::Soon
        } else if view.board.running.swept.contains(view.chart, at) {
            Risk::Swept
        } else if view.chart.cell(at).lit() {
            Risk::Lit
        } else {
            Risk::Dark
        }
    }

    /// What a sneaking path pays to cross a tile.
    pub(super) fn stealth_toll(&self, at: Pos) -> u32 {
        let (risk, going_round) = (
            self.risk(at),
            self.view.now < self.mind.running.going_round_until,
        );
        risk.toll()
            * if going_round && risk >= Risk::Swept {
                6
            } else {
                1
            }
    }

    /// Guesses a guard's next few ticks from his last: he may turn an eighth, and if he was walking, walk on.
    fn may_see_soon(&self, it: &Contact, at: Pos) -> bool {
        let (kind, chart, seen) = (self.kind_of(it), self.view.chart, &it.seen);
        let settled = it.tick.saturating_sub(it.moved_at) > 8 || kind.is(Trait::Fixture);
        if !seen.at.within(at, kind.sight + 3)
            || !settled && it.age(self.view.now) > 6
            || seen.condition != Condition::Active
        {
            return false;
        }
        let sees = |eye: Pos, turn: i32| {
            kind.makes_out(chart, eye, seen.facing.turned(turn), seen.alert, at)
        };
        let strides = if settled {
            0
        } else if seen.alert.is_roused() {
            4
        } else {
            2
        };
        let mut ahead = (1..=strides)
            .map(|n| seen.at + seen.facing.offset() * n)
            .take_while(|&eye| chart.walkable(eye));
        sees(seen.at, 1) || sees(seen.at, -1) || sees(seen.at, 0) || ahead.any(|eye| sees(eye, 0))
    }

    fn leads(&self) -> bool {
        self.view
            .leader
            .is_none_or(|leader| leader.id == self.mind.body.id)
    }

    /// Whether to let a cone pass before taking the steps `ahead`. A follower always does.
    pub(super) fn should_wait(&self, ahead: &[Pos]) -> bool {
        let held_up = if self.leads() {
            self.mind.running.held_up
        } else {
            0
        };
        let (here, next) = (self.risk(self.at()), self.risk(ahead[0]));
        let door = self.view.chart.tile(ahead[0]).is_door();
        // Standing in a doorway opens it for all to look through, so go only when the far side is clear too.
        let next = if door {
            ahead
                .iter()
                .take(2)
                .map(|&at| self.risk(at))
                .max()
                .unwrap_or(next)
        } else {
            next
        };
        match next {
            Risk::Watched => here != Risk::Watched && held_up < DESPAIR,
            Risk::Soon => here < Risk::Soon && held_up < PATIENCE,
            _ => false,
        }
    }
}

impl Agent<'_> {
    /// Leaves a tile that is, or is about to be, watched. Done when there is nothing to hide from.
    pub(super) fn hide(&mut self) -> Progress {
        let (facts, here) = (self.facts(), self.at());
        let risk = facts.risk(here);
        let pressing_on = facts.leads()
            && self.mind.running.held_up
                >= if risk == Risk::Watched {
                    DESPAIR
                } else {
                    PATIENCE - 4
                };
        if risk < Risk::Soon || pressing_on {
            return Progress::Failed;
        }
        let open = |at: Pos| {
            facts.vacant(at) && (risk == Risk::Watched || facts.risk(at) != Risk::Watched)
        };
        let refuges = self.view.chart.flood(here, 5, open);
        let refuges: Vec<Pos> = refuges
            .into_iter()
            .map(|(at, _)| at)
            .filter(|&at| facts.risk(at) < Risk::Soon)
            .take(10)
            .collect();
        let to_refuge = |from: Pos| {
            refuges
                .iter()
                .map(|&at| self.view.chart.estimate(from, at))
                .min()
                .unwrap_or(0)
        };
        let onward = self
            .view
            .leader
            .filter(|_| !facts.leads())
            .map(|it| it.at)
            .or(self.mind.running.heading);
        let cost = |at: Pos, sprint: bool| {
            let toward = onward.map_or(0, |goal| self.view.chart.estimate(at, goal));
            (
                facts.risk(at) == Risk::Watched,
                sprint,
                to_refuge(at),
                toward,
            )
        };
        // A sprint is heard, which is still better than being seen.
        let dashes = facts.dashes(risk == Risk::Watched).into_iter();
        let best = dashes.min_by_key(|&(first, then)| cost(then.unwrap_or(first), then.is_some()));
        let gains = |&(first, then): &(Pos, Option<Pos>)| {
            let (watched, _, refuge, _) = cost(then.unwrap_or(first), false);
            (watched, refuge) < (risk == Risk::Watched, to_refuge(here))
        };
        let progress = self.dash(best.filter(gains));
        self.mind.running.held_up += u32::from(progress != Progress::Failed) * 2;
        progress
    }

    /// Keeps near the leader by the safest ground. Fails when no safe way exists, so that a script can say so.
    pub(super) fn follow(&mut self) -> Progress {
        let Some(leader) = self.view.leader else {
            return Progress::Failed;
        };
        let (facts, here, chart) = (self.facts(), self.at(), self.view.chart);
        let bound = self.huddle.destination(&leader);
        if chart.estimate(here, bound) <= CLOSE && here != bound && !chart.tile(here).is_door() {
            return Progress::Done;
        }
        let me = self.mind.body.id;
        let free = |at: Pos| {
            at != bound && !self.huddle.claimed_by_other(at, me) && !chart.tile(at).is_door()
        };
        let near = chart
            .flood(bound, 4, |_| true)
            .into_iter()
            .filter(|&(at, _)| free(at));
        let cost = |&(at, steps): &(Pos, i32)| {
            facts.risk(at).toll() as i32 + 2 * steps.max(CLOSE) + chart.estimate(here, at)
        };
        let Some((to, _)) = near.min_by_key(cost) else {
            return Progress::Done;
        };
        let gait = if self.mind.body.alert == Alert::Hostile {
            Gait::Walk
        } else {
            Gait::Sneak
        };
        match self.travel(to, 0, gait) {
            Progress::Doing(Motion::WaitFor(_)) => {
                if self.mind.running.held_up >= PATIENCE {
                    (
                        self.mind.running.held_up,
                        self.mind.running.going_round_until,
                    ) = (0, self.view.now + GOING_ROUND_TICKS);
                }
                Progress::Failed
            }
            progress => progress,
        }
    }

    /// Gets beside a guard without crossing a cone. Done when there.
    pub(super) fn stalk(&mut self, it: Sighting) -> Progress {
        let (facts, here, chart) = (self.facts(), self.at(), self.view.chart);
        let unseen = |at: Pos| facts.vacant(at) && !self.view.cones.contains(&at);
        let ground = chart.flood(here, 9, unseen);
        let Some(&(mut at, mut steps)) = ground.iter().find(|(at, _)| at.steps_to(it.at) == 1)
        else {
            return Progress::Failed;
        };
        if steps == 0 {
            return Progress::Done;
        }
        // Walk the flood back from the guard's side to the first step.
        while steps > 1 {
            let back = ground
                .iter()
                .filter(|&&(tile, n)| n == steps - 1 && tile.steps_to(at) == 1);
            let Some(&previous) = back.min_by_key(|&&(tile, _)| facts.risk(tile)) else {
                return Progress::Failed;
            };
            (at, steps) = previous;
        }
        self.dash(Some((at, None)))
    }
}
