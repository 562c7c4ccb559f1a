//! The behaviour layer's state machine.
//!
//! A goal is *executed* each time that a tree asks for it. The first time that it has something to do, it is
//! *activated*, and the goal before it is *terminated*.

use crate::ai::goal::Gait;
use crate::ai::goal::{Claim, Goal};
use crate::ai::script::{Place, Spot};
use crate::ai::unit::behaviour::context::{Context, Progress};
use crate::ai::unit::behaviour::navigator::Navigator;
use crate::ai::unit::behaviour::patrol::Patrol;
use crate::ai::unit::behaviour::search::{self, Roam};
use crate::ai::unit::behaviour::{errands, jobs, stealth};
use crate::ai::unit::perception::Interruption;
use crate::ai::unit::reasoning::Evasion;
use crate::grid::Pos;
use crate::protocol::Action;
use serde::{Deserialize, Serialize};
use std::mem::discriminant;

/// What the behaviour layer is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BehaviourState {
    #[default]
    Idle,
    Pursuing {
        goal: Goal,
        since: u32,
    },
}

/// The active goal, and the progress of the behaviours that last longer than a tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BehaviourLayer {
    pub state: BehaviourState,
    pub navigator: Navigator,
    pub roam: Roam,
    patrol: Patrol,
    /// The claimed tile, and the last tick on which a tree requested it.
    claim: Option<(Claim, u32)>,
}

impl BehaviourLayer {
    pub fn claim(&self) -> Option<Claim> {
        self.claim.map(|(claim, _)| claim)
    }

    pub fn give_up_claim(&mut self) {
        self.claim = None;
    }

    /// The active goal, and the tick at which it was activated.
    pub fn active(&self) -> Option<(Goal, u32)> {
        match self.state {
            BehaviourState::Idle => None,
            BehaviourState::Pursuing { goal, since } => Some((goal, since)),
        }
    }

    /// The flanking tile that the unit is moving to, if any.
    pub fn flank(&self) -> Option<Pos> {
        match self.active()? {
            (
                Goal::Travel {
                    place: Spot::Named(Place::Flank),
                    to,
                    ..
                },
                _,
            ) => Some(to),
            _ => None,
        }
    }

    /// The named place that the unit is on its way to, if there is one.
    pub fn bound_for(&self) -> Option<Place> {
        match self.active()? {
            (
                Goal::Travel {
                    place: Spot::Named(place),
                    ..
                },
                _,
            ) => Some(place),
            _ => None,
        }
    }

    /// Pursues a goal for one tick.
    pub fn pursue(&mut self, goal: Goal, cx: &mut Context) -> Progress {
        let progress = self.execute(goal, cx);
        if progress.is_doing() {
            self.activate(goal, cx.context.side.now);
        }
        progress
    }

    /// Activates a goal. A goal of the same variant continues the active one, so a chase stays one goal as its target
    /// moves.
    fn activate(&mut self, goal: Goal, now: u32) {
        let since = match self.active() {
            Some((active, since)) if discriminant(&active) == discriminant(&goal) => since,
            _ => {
                self.terminate();
                now
            }
        };
        self.state = BehaviourState::Pursuing { goal, since };
    }

    fn terminate(&mut self) {
        self.state = BehaviourState::Idle;
    }

    fn execute(&mut self, goal: Goal, cx: &mut Context) -> Progress {
        let context = cx.context;
        let navigator = &mut self.navigator;
        match goal {
            Goal::Travel { to, near, gait, .. } => navigator.travel(cx, to, near, gait),
            Goal::Position { claim, gait, stay } => {
                self.claim = Some((claim, context.side.now));
                match navigator.travel(cx, claim.at, 0, gait) {
                    Progress::Done if stay => errands::watch(context, None),
                    progress => progress,
                }
            }
            Goal::Resupply { locker, stand } => errands::resupply(navigator, cx, locker, stand),
            Goal::Shoot(target) => Progress::act(Action::Shoot(target)),
            Goal::Strike(target) => Progress::act(Action::Strike(target)),
            Goal::Overwatch(at) => Progress::act(Action::Overwatch(at)),
            Goal::Suppress(at) => Progress::act(Action::Suppress(at)),
            Goal::Rush(target) => Progress::act(Action::Rush(target)),
            Goal::Use(ability, target) => Progress::act(Action::Use(ability, target)),
            Goal::Reload => errands::reload(context),
            Goal::Takedown(guard) => errands::take_down(context, &guard),
            Goal::Stalk(guard) => stealth::stalk(navigator, context, guard.at),
            Goal::Aid(sleeper, None) => errands::wake(navigator, cx, &sleeper),
            Goal::Aid(patient, Some(ability)) => {
                errands::give_first_aid(navigator, cx, &patient, ability)
            }
            Goal::Restrain(sleeper, ability) => jobs::restrain(navigator, cx, &sleeper, ability),
            Goal::TakeKit(owner, at) => navigator
                .travel(cx, at, 1, Gait::Skirt)
                .then(|| Progress::act(Action::Lift(owner))),
            Goal::Drag(fallen) => errands::take_hold(navigator, cx, &fallen),
            Goal::Job(job) => jobs::carry_out(navigator, cx, job),
            Goal::Duck => navigator.dash(context.at(), Evasion(context).duck()),
            Goal::Dodge => navigator.dash(context.at(), Evasion(context).way_out_of_danger()),
            Goal::Detour => navigator.detour(cx),
            Goal::Hide => stealth::hide(navigator, cx),
            Goal::Follow(_) => stealth::follow(navigator, cx),
            Goal::Report => errands::report(context),
            Goal::Investigate(at) => search::investigate(navigator, cx, at),
            Goal::Search => search::search(&mut self.roam, navigator, cx),
            Goal::Patrol => self.patrol.execute(navigator, cx),
            Goal::Wander => search::wander(&mut self.roam, navigator, cx),
            Goal::Watch(at) => errands::watch(context, at),
        }
    }

    /// Call this after all trees have run. It releases the claimed tile unless the leaf that chose it ran this tick.
    pub fn finish_deciding(&mut self, has_goal: bool, now: u32) {
        self.claim.take_if(|(_, wanted_at)| *wanted_at != now);
        if !has_goal {
            self.terminate();
        }
    }

    pub fn interrupt(&mut self, interruption: Interruption) {
        if interruption.new_lead {
            self.patrol.cut_pause_short();
            self.roam.stop_lingering();
        }
        if interruption.alert_changed {
            self.roam.stop_walking();
        }
    }

    /// Drops the goal, route and claim, because this tick's command was chosen externally.
    pub fn stand_aside(&mut self) {
        self.terminate();
        self.navigator.route = None;
        self.claim = None;
    }
}
