//! What fills a unit's time outside a fight: patrolling, looking into things, searching, wandering.

use super::{Gait, Progress};
use crate::ai::squad::Calling;
use crate::ai::unit::Agent;
use crate::ai::unit::base::Motion;
use crate::grid::{Facing, Pos, Tile};
use crate::protocol::{Action, Alert};
use crate::rules::Trait;

/// A sentry's gaze, in eighths from his post's facing. Each is held for `GAZE_TICKS`.
const GAZE: [i32; 4] = [0, 1, 0, -1];
const GAZE_TICKS: u32 = 6;
const WAYPOINT_PAUSE: u32 = 3;
const LOOK_ABOUT_TICKS: u32 = 5;

impl Agent<'_> {
    pub(super) fn patrol(&mut self) -> Progress {
        let (post, now) = (&self.mind.post, self.view.now);
        let Some(&to) = post
            .route
            .get(self.mind.running.waypoint % post.route.len().max(1))
        else {
            return Progress::Failed;
        };
        if now < self.mind.running.pause_until {
            return Progress::Doing(Motion::Stand);
        }
        let (stationary, facing) = (post.route.len() == 1, post.facing);
        // Somebody else may be standing on the very spot, or in the way to it.
        let taken = self
            .huddle
            .occupant(to)
            .is_some_and(|it| it.id != self.mind.body.id);
        let near = if self.mind.running.blocked > 0 {
            3
        } else {
            i32::from(taken)
        };
        match self.travel(to, near, Gait::Walk) {
            Progress::Doing(motion) => Progress::Doing(motion),
            _ if stationary => Progress::Doing(Motion::Look(
                facing.turned(GAZE[(now / GAZE_TICKS) as usize % GAZE.len()]),
            )),
            _ => {
                self.mind.running.waypoint += 1;
                self.mind.running.pause_until = now + WAYPOINT_PAUSE;
                Progress::Doing(Motion::Stand)
            }
        }
    }

    /// Turns to look, walks over, puts right what he finds, and looks about.
    pub(super) fn investigate(&mut self, at: Pos) -> Progress {
        let (body, awareness, now) = (self.mind.body, &self.mind.awareness, self.view.now);
        let staring = body.alert == Alert::Suspicious
            && (now < awareness.since + 2
                || awareness.suspicion > 0 && awareness.stirred_at == now);
        if staring || self.kind().is(Trait::Fixture) {
            return Progress::Doing(
                Facing::toward(body.at, at).map_or(Motion::Stand, Motion::Look),
            );
        }
        // A pair is enough for any one spot, or twice that if the enemy was there. The rest search the rooms round it.
        let enough = if body.alert == Alert::Hostile { 4 } else { 2 };
        if self.view.calling == Calling::Sentry
            && body.alert.is_roused()
            && self.facts().allies_before(at) >= enough
        {
            self.mind.awareness.focus = None;
            return Progress::Failed;
        }
        let gait = if body.alert == Alert::Hostile && self.view.calling == Calling::Sentry {
            Gait::Run
        } else {
            Gait::Walk
        };
        let near = if body.alert.is_roused() && self.view.chart.walkable(at) {
            2
        } else {
            1
        };
        let broken = matches!(self.view.chart.tile(at), Tile::LampOff | Tile::WedgedDoor);
        match self.travel(at, near, gait) {
            Progress::Doing(motion) => Progress::Doing(motion),
            Progress::Done if broken && body.at.steps_to(at) == 1 => {
                Progress::act(Action::Operate(at))
            }
            _ if body.alert == Alert::Suspicious => self.look_about(),
            _ => {
                self.mind.awareness.focus = None;
                Progress::Failed
            }
        }
    }

    fn look_about(&self) -> Progress {
        let turn = if self.mind.quirk & 2 == 0 { 1 } else { -1 };
        let turn = if self.view.now.is_multiple_of(2) || self.mind.body.alert.is_roused() {
            turn
        } else {
            0
        };
        Progress::Doing(Motion::Look(self.mind.body.facing.turned(turn)))
    }

    /// Goes where the side's search sends him, or with no such word, casts about by himself.
    pub(super) fn search(&mut self) -> Progress {
        if let Some(Progress::Doing(motion)) = self
            .mind
            .running
            .lane
            .map(|lane| self.travel(lane, 1, Gait::Walk))
        {
            return Progress::Doing(motion);
        }
        if let Some(to) = self.mind.running.sweep {
            // The sweep takes over from what he came to look into, or he would be drawn back to it at every step away.
            self.mind
                .awareness
                .focus
                .take_if(|_| self.mind.body.alert == Alert::Searching);
            match self.travel(to, 1, Gait::Walk) {
                Progress::Doing(motion) => return Progress::Doing(motion),
                _ => self.mind.running.sweep = None,
            }
            if self.view.calling == Calling::Sentry {
                return self.look_about();
            }
        }
        self.roam(
            if self.view.calling == Calling::Soldier {
                None
            } else {
                Some(9)
            },
            0,
        )
    }

    pub(super) fn wander(&mut self) -> Progress {
        let pause = self.mind.quirk % 12 + 2 * LOOK_ABOUT_TICKS;
        self.roam(Some(7), pause)
    }

    /// Walks to one place after another: within `radius` steps, or else anywhere on the map.
    fn roam(&mut self, radius: Option<i32>, pause: u32) -> Progress {
        if self.view.now < self.mind.running.pause_until {
            return Progress::Doing(Motion::Stand);
        }
        let Some(to) = self.mind.running.roam.or_else(|| self.somewhere(radius)) else {
            return Progress::Failed;
        };
        let progress = self.travel(to, 1, Gait::Walk);
        let going = matches!(progress, Progress::Doing(_)) && self.mind.running.blocked < 4;
        self.mind.running.roam = going.then_some(to);
        if going {
            return progress;
        }
        self.mind.running.waypoint += usize::from(self.view.calling == Calling::Soldier);
        self.mind.running.pause_until = self.view.now + pause;
        self.look_about()
    }

    fn somewhere(&mut self, radius: Option<i32>) -> Option<Pos> {
        let (here, chart, briefing) = (self.at(), self.view.chart, self.view.briefing);
        if let Some(radius) = radius {
            let mut ground = chart.flood(here, radius, |_| true);
            let room = |at: Pos| chart.regions().at(at);
            ground.retain(|&(at, steps)| {
                steps == 0 || !self.huddle.any_near(at, 3, |ally| room(ally) == room(at))
            });
            return self
                .mind
                .random
                .pick(&ground[ground.len() / 2..])
                .map(|&(at, _)| at);
        }
        // A soldier's first thought is the enemy's end of the field, keeping his place in the line.
        let start = self.mind.post.route.first().copied().unwrap_or(here);
        let front = briefing.front.filter(|_| self.mind.running.waypoint == 0);
        let opposite =
            front.and_then(|front| chart.reachable_near(front + (start - briefing.home), here));
        opposite.or_else(|| {
            self.mind
                .random
                .pick(&chart.regions().all)
                .map(|region| region.centre)
        })
    }
}
