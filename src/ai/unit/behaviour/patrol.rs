//! Standing guard at a post, or walking a patrol route.

use crate::ai::goal::Gait;
use crate::ai::unit::base::Motion;
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::Navigator;
use serde::{Deserialize, Serialize};

/// The directions in which a sentry looks, in 45-degree turns from his post's facing. Each is held for `GAZE_TICKS`.
const GAZE: [i32; 4] = [0, 1, 0, -1];
const GAZE_TICKS: u32 = 6;
/// A blocked unit treats a waypoint as reached from this many steps away.
const NEAR_ENOUGH: i32 = 3;

/// A unit's progress along its patrol route. It resumes from here after any interruption.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Patrol {
    waypoints_reached: usize,
    state: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    #[default]
    Walking,
    Pausing {
        until: u32,
    },
}

impl Patrol {
    pub fn cut_pause_short(&mut self) {
        self.state = State::Walking;
    }

    pub fn execute(&mut self, navigator: &mut Navigator, cx: &mut Context) -> Progress {
        let context = cx.context;
        let post = &context.me.post;
        let now = context.side.now;
        if post.route.is_empty() {
            return Progress::Failed;
        }
        // In a pair of guards, the one with the lower id walks the route and the other stays beside him.
        let senior = context
            .allies()
            .find(|it| post.partner == Some(it.id) && it.id < context.me.body.id);
        if let Some(senior) = senior.filter(|it| it.alert.is_at_ease()) {
            return navigator
                .travel(cx, senior.at, 1, Gait::Walk)
                .then(|| Progress::STAND);
        }
        match self.state {
            State::Pausing { until } if now < until => return Progress::STAND,
            State::Pausing { .. } => self.state = State::Walking,
            State::Walking => {}
        }
        let to = post.route[self.waypoints_reached % post.route.len()];
        let taken = context
            .team
            .occupant(to)
            .is_some_and(|it| it.id != context.me.body.id);
        let near = if navigator.bumps.count > 0 {
            NEAR_ENOUGH
        } else if taken {
            1
        } else {
            0
        };
        let progress = navigator.travel(cx, to, near, Gait::Walk);
        if progress.is_doing() {
            return progress;
        }
        if post.route.len() == 1 {
            // A squad on standby is not keeping watch.
            let gaze = if post.squad.is_some() {
                0
            } else {
                GAZE[(now / GAZE_TICKS) as usize % GAZE.len()]
            };
            return Progress::Doing(Motion::Look(post.facing.turned(gaze)));
        }
        self.waypoints_reached += 1;
        self.state = State::Pausing {
            until: now + post.wait_at(to),
        };
        Progress::STAND
    }
}
