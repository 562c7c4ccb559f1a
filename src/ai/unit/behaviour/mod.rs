//! The behaviour layer: pursues a goal over ticks, one motion at a time, and reports only how it is going.

mod duty;
mod evade;
mod fight;
mod position;
mod stealth;
mod throw;
mod travel;

pub(crate) use position::Spot;
pub(crate) use travel::{Gait, Route};

use super::Agent;
use super::base::Motion;
use crate::ai::script::Place;
use crate::grid::{Facing, Pos};
use crate::protocol::{Action, Sighting, UnitId};
use crate::rules::{Item, Trait};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Get within `near` steps of `to`.
    Travel {
        place: Place,
        to: Pos,
        near: i32,
        gait: Gait,
    },
    Position {
        at: Pos,
        gait: Gait,
        stay: bool,
    },
    Resupply {
        locker: Pos,
        stand: Pos,
    },
    Shoot(UnitId),
    Strike(UnitId),
    Overwatch(Pos),
    Throw(Item, Pos),
    Reload,
    Takedown(Sighting),
    Stalk(Sighting),
    Aid(Sighting),
    Duck,
    Dodge,
    Detour,
    Hide,
    Follow(UnitId),
    Report,
    Investigate(Pos),
    Search,
    Patrol,
    Wander,
    Watch(Option<Pos>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Doing(Motion),
    Done,
    Failed,
}

impl Progress {
    fn act(action: Action) -> Self {
        Self::Doing(Motion::Act(action))
    }

    fn act_if(possible: bool, action: Action) -> Self {
        if possible {
            Self::act(action)
        } else {
            Self::Failed
        }
    }

    /// Goes on to the next part of a goal once this part is done.
    fn then(self, next: impl FnOnce() -> Self) -> Self {
        if self == Self::Done { next() } else { self }
    }
}

impl Agent<'_> {
    pub(super) fn pursue(&mut self, goal: Goal) -> Progress {
        let body = self.mind.body;
        match goal {
            Goal::Travel { to, near, gait, .. } => self.travel(to, near, gait),
            Goal::Position { at, gait, stay } => self.travel(at, 0, gait).then(|| {
                if stay {
                    self.watch(None)
                } else {
                    Progress::Done
                }
            }),
            Goal::Resupply { locker, stand } => self.resupply(locker, stand),
            Goal::Shoot(target) => Progress::act(Action::Shoot(target)),
            Goal::Strike(target) => Progress::act(Action::Strike(target)),
            Goal::Overwatch(at) => Progress::act(Action::Overwatch(at)),
            Goal::Throw(item, at) => Progress::act(Action::Throw(item, at)),
            Goal::Reload => Progress::act_if(
                body.spare > 0
                    && self
                        .kind()
                        .gun
                        .is_some_and(|gun| body.rounds < gun.magazine),
                Action::Reload,
            ),
            Goal::Takedown(it) => {
                let present = self
                    .mind
                    .memory
                    .contact(it.id)
                    .is_some_and(|it| it.age(self.view.now) == 0);
                Progress::act_if(
                    present && body.at.steps_to(it.at) == 1,
                    Action::Takedown(it.id),
                )
            }
            Goal::Stalk(it) => self.stalk(it),
            Goal::Aid(it) => self.aid(it),
            Goal::Duck => self.dash(self.facts().duck()),
            Goal::Dodge => self.dash(self.facts().way_out_of_danger()),
            Goal::Detour => self.detour(),
            Goal::Hide => self.hide(),
            Goal::Follow(_) => self.follow(),
            Goal::Report => {
                let able = self.kind().is(Trait::Radio) && !self.mind.awareness.jammed;
                self.mind.awareness.news.map_or(Progress::Failed, |news| {
                    Progress::act_if(able, Action::Radio(news))
                })
            }
            Goal::Investigate(at) => self.investigate(at),
            Goal::Search => self.search(),
            Goal::Patrol => self.patrol(),
            Goal::Wander => self.wander(),
            Goal::Watch(at) => self.watch(at),
        }
    }

    /// Stands, facing a tile; or with none, the locked enemy or else what it last noticed.
    fn watch(&self, at: Option<Pos>) -> Progress {
        let at = at
            .or(self.facts().it.map(|it| it.seen.at))
            .or(self.mind.awareness.focus);
        Progress::Doing(
            at.and_then(|at| Facing::toward(self.at(), at))
                .map_or(Motion::Stand, Motion::Look),
        )
    }
}
