//! The cursor: examining, targeting, and picking a place to go.

use super::mission::Mission;
use super::orders::{self, Address};
use super::session::Session;
use super::targets;
use super::travel::Trip;
use super::{Focus, Route};
use crate::grid::Pos;
use crate::protocol::{Action, Order, Refusal, Target, Task, UnitId};
use crate::rules::AbilityId;
use crate::ui::context::Context;
use crate::ui::cycle::cycled;
use crate::ui::keys::Act;
use crate::ui::screen::Mouse;

pub(super) const ACTS: &[Act] = {
    use Act::*;
    &[
        Confirm, Cancel, Next, Previous, Fire, Skill, Rush, Gadget, Pebble, Travel, Examine, Zoom,
        Help, Quit, Up, Down, Left, Right, FarUp, FarDown, FarLeft, FarRight,
    ]
};

/// How many tiles the cursor moves for a sprint key.
const FAR: i32 = 5;

/// What the cursor is picking a tile for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Examine,
    Travel,
    Fire,
    Suppress,
    Rush,
    Use(AbilityId),
    Send(Address),
    Work(Address),
    HaveUsed(Address, AbilityId),
    Stalk(Vec<UnitId>),
}

impl Purpose {
    /// Returns the action that the steered operative would take if the player confirmed this tile.
    pub fn action_at(&self, at: Pos, mission: &Mission) -> Result<Action, Refusal> {
        let action = match self {
            Self::Fire => match mission.stranger_at(at) {
                Some(target) => Action::Shoot(target.id),
                None if mission.fog().chart.walkable(at) && mission.has_a_rifle() => {
                    Action::Overwatch(at)
                }
                None => Action::ShootLamp(at),
            },
            Self::Suppress => Action::Suppress(at),
            Self::Rush => Action::Rush(mission.stranger_at(at).ok_or(Refusal::NoTarget)?.id),
            Self::Use(ability) => Action::Use(*ability, Target::Tile(at)),
            _ => return Err(Refusal::NoTarget),
        };
        mission.check(action)?;
        Ok(action)
    }
}

/// The tile under the cursor, and what it is being picked for.
pub(super) struct Cursor {
    pub purpose: Purpose,
    pub at: Pos,
}

impl Cursor {
    /// Opens the cursor on the best candidate tile, or tells the player why there is nothing to aim at.
    pub fn open(purpose: Purpose, session: &mut Session) -> Focus {
        let mission = &session.mission;
        let me = mission.me();
        let best = targets::candidates(mission, &purpose).first().copied();
        let at = match (&purpose, best) {
            (Purpose::Fire, _) if me.rounds == 0 => {
                session.refuse(Refusal::Empty);
                return Focus::Steering;
            }
            (Purpose::Suppress, _) if !mission.has_a_rifle() => {
                session.object("It takes a rifle to suppress.");
                return Focus::Steering;
            }
            (Purpose::Rush, None) => {
                session.object("Nobody within a rush is pinned or reloading.");
                return Focus::Steering;
            }
            (Purpose::Fire, None) if mission.has_a_rifle() => me.at,
            (Purpose::Fire | Purpose::Stalk(_), None) => {
                session.object("No target is in view.");
                return Focus::Steering;
            }
            (Purpose::Travel | Purpose::Send(_), _) | (_, None) => me.at,
            (Purpose::Examine, Some(at)) if mission.stranger_at(at).is_none() => me.at,
            (_, Some(at)) => at,
        };
        Focus::Aiming(Self { purpose, at })
    }

    pub fn act(&mut self, act: Act, session: &mut Session, cx: &mut Context) -> Route {
        match (act, &self.purpose) {
            (Act::Cancel | Act::Quit, _) | (Act::Examine, Purpose::Examine) => {
                return Route::To(Focus::Steering);
            }
            (Act::Travel, Purpose::Examine | Purpose::Travel) => {
                return Route::To(Trip::To(self.at).begin(session, cx));
            }
            (Act::Confirm, _)
            | (Act::Fire, Purpose::Fire)
            | (Act::Skill, Purpose::Suppress)
            | (Act::Rush, Purpose::Rush)
            | (Act::Gadget | Act::Pebble | Act::Skill, Purpose::Use(_)) => {
                return self.confirm(session, cx);
            }
            (Act::Zoom, _) => session.camera.cycle_zoom(),
            (Act::Next, _) => self.cycle(1, &session.mission),
            (Act::Previous, _) => self.cycle(-1, &session.mission),
            _ => self.at = session.mission.fog().chart.clamp(self.at + act.offset(FAR)),
        }
        Route::Stay
    }

    /// The first click shows the preview, and a second on the same tile confirms.
    pub fn click(&mut self, mouse: Mouse, session: &mut Session, cx: &mut Context) -> Route {
        let Some(at) = mouse.point().and_then(|point| session.tile_at(point)) else {
            return Route::Stay;
        };
        session.remark = None;
        if matches!(mouse, Mouse::Right(_)) {
            return Route::To(Focus::Steering);
        }
        if at == self.at {
            return self.confirm(session, cx);
        }
        self.at = at;
        Route::Stay
    }

    fn cycle(&mut self, places: i32, mission: &Mission) {
        let candidates = targets::candidates(mission, &self.purpose);
        self.at = cycled(&candidates, Some(&self.at), places).unwrap_or(self.at);
    }

    /// Acts on the tile under the cursor. The cursor stays open if the tile is not a valid target.
    fn confirm(&self, session: &mut Session, cx: &mut Context) -> Route {
        let mission = &mut session.mission;
        match &self.purpose {
            Purpose::Examine => {}
            Purpose::Travel => return Route::To(Trip::To(self.at).begin(session, cx)),
            Purpose::Send(address) => {
                let Some(place) = mission.fog().chart.reachable_near(self.at, mission.me().at)
                else {
                    return Route::Stay;
                };
                mission.give_order(&address.units(mission), address.order(Task::Go(place)));
            }
            Purpose::Work(address) => {
                let (Some(task), Some(unit)) = (
                    orders::task_at(self.at, mission),
                    address.best_for(self.at, mission),
                ) else {
                    return Route::Stay;
                };
                mission.give_order(&[unit], address.order(task));
            }
            Purpose::HaveUsed(address, ability) => mission.give_order(
                &address.units(mission),
                address.order(Task::Use(*ability, self.at)),
            ),
            Purpose::Stalk(units) => {
                let Some(guard) = mission.stranger_at(self.at) else {
                    return Route::Stay;
                };
                mission.give_order(units, Order::OnTheMark(Task::Takedown(guard.id)));
            }
            Purpose::Fire | Purpose::Suppress | Purpose::Rush | Purpose::Use(_) => {
                let Ok(action) = self.purpose.action_at(self.at, mission) else {
                    return Route::Stay;
                };
                session.attempt(action, cx);
            }
        }
        Route::To(Focus::Steering)
    }
}
