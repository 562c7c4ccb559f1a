//! The base layer: turns one tick's motion into one command. It alone knows about pace, turning and shouting.

use super::Agent;
use crate::ai::squad::Calling;
use crate::grid::{Dir, Facing, Pos};
use crate::protocol::{Action, Alert, Command, Event, Order, Side};
use crate::rules::Trait;

/// A civilian with news cries out this often, in the hope of being heard.
const CRY_TICKS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Stand,
    Look(Facing),
    /// Step, and sprint on in the direction `then` if there is breath for it. `ahead` is the tile to look toward.
    Go {
        first: Dir,
        then: Option<Dir>,
        ahead: Pos,
        bound_for: Option<Pos>,
    },
    /// Stand, but only until the way to a place is clear.
    WaitFor(Pos),
    Act(Action),
}

impl Agent<'_> {
    pub(super) fn command(&mut self, motion: Motion) -> Command {
        let body = self.mind.body;
        let (action, face) = match motion {
            Motion::Stand | Motion::WaitFor(_) => (Action::Wait, self.threat_facing(body.at)),
            Motion::Look(facing) => (Action::Wait, Some(self.turn_toward(facing))),
            Motion::Go {
                first, then, ahead, ..
            } => self.step(first, then, ahead),
            Motion::Act(action @ (Action::Reload | Action::Heal(_))) => {
                (action, self.threat_facing(body.at))
            }
            Motion::Act(action @ Action::Shoot(target)) => (
                action,
                self.mind
                    .memory
                    .contact(target)
                    .and_then(|it| Facing::toward(body.at, it.seen.at)),
            ),
            Motion::Act(action) => (action, None),
        };
        let heading = match motion {
            Motion::Go { bound_for, .. } => bound_for,
            Motion::WaitFor(place) => Some(place),
            _ => None,
        };
        if std::mem::replace(&mut self.mind.running.heading, heading) != heading {
            self.events.push(Event::Heading {
                unit: body.id,
                to: heading,
            });
        }
        if let Action::Step(dir) | Action::Sprint(dir, _) = action {
            self.mind.running.stepping_to = Some(body.at.step(dir));
        }
        let trails = self.view.leader.is_some_and(|leader| leader.id != body.id)
            && matches!(self.mind.order, Order::Follow | Order::Hold);
        Command {
            action,
            face,
            shout: self.shout(),
            low: trails && body.alert != Alert::Hostile,
        }
    }

    /// A guard who is not in a fight turns an eighth a tick, so that his cone sweeps and can be read.
    fn deliberate(&self) -> bool {
        self.view.calling == Calling::Sentry && self.mind.body.alert != Alert::Hostile
    }

    fn turn_toward(&self, wanted: Facing) -> Facing {
        let facing = self.mind.body.facing;
        if self.deliberate() {
            facing.turned(facing.turn_to(wanted).signum())
        } else {
            wanted
        }
    }

    fn threat_facing(&self, from: Pos) -> Option<Facing> {
        let target = self
            .facts()
            .it
            .filter(|it| self.mind.body.alert == Alert::Hostile && from.within(it.seen.at, 11))?;
        Facing::toward(from, target.seen.at)
    }

    fn step(&self, first: Dir, then: Option<Dir>, ahead: Pos) -> (Action, Option<Facing>) {
        let body = &self.mind.body;
        let along = Facing::toward(body.at, ahead).unwrap_or(first.facing());
        if self.deliberate() {
            let facing = self.turn_toward(along);
            // Patrols step every second tick, and nobody walks off before he has turned.
            let hurried = body.alert == Alert::Searching || self.mind.running.rut.way_out.is_some();
            let paced = hurried || (self.view.now + body.id.0).is_multiple_of(2);
            let ready = paced && facing.turn_to(along).abs() <= 1;
            return (
                if ready {
                    Action::Step(first)
                } else {
                    Action::Wait
                },
                Some(facing),
            );
        }
        let can_sprint = body.sprints_left(self.view.now + 1, self.view.rules) > 0;
        let action = then
            .filter(|_| can_sprint)
            .map_or(Action::Step(first), |then| Action::Sprint(first, then));
        (
            action,
            self.threat_facing(body.at.step(first)).or(Some(along)),
        )
    }

    fn shout(&mut self) -> Option<crate::protocol::Message> {
        let voiced = self.view.shares()
            && !self.kind().is(Trait::Fixture)
            && self.facts().fact(crate::ai::script::Fact::Surprised) == 0;
        let again =
            self.mind.body.side == Side::Civilian && self.view.now.is_multiple_of(CRY_TICKS);
        let awareness = &mut self.mind.awareness;
        let news = awareness
            .news
            .filter(|_| voiced && (!awareness.shouted || again))?;
        (awareness.shouted, awareness.linked) = (true, true);
        Some(news)
    }
}
