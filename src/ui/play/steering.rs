//! The keys and clicks of ordinary play.

use super::aiming::Purpose;
use super::choices::Choice;
use super::travel::Trip;
use super::{Focus, Play};
use crate::game::input::Input;
use crate::grid::{Dir, Tile};
use crate::protocol::{Action, Order, Refusal, UnitId};
use crate::rules::Item;
use crate::ui::app::{Context, Mouse, Next};
use crate::ui::keys::Act;
use crate::ui::theme::Ink;
use crate::ui::widgets::cycled;

pub(super) const ACTS: &[Act] = {
    use Act::*;
    &[
        Wait, Fire, Pebble, Gadget, Use, Reload, Next, Previous, Orders, Mark, Plan, Confirm,
        Examine, Travel, Onward, Explore, Autopilot, Zoom, History, Debugger, Cancel, Help, Quit,
        Up, Down, Left, Right, FarUp, FarDown, FarLeft, FarRight,
    ]
};

impl Play {
    pub(super) fn command(&mut self, act: Act, cx: &mut Context) -> Next {
        let takes_time = act.heading().is_some() || act == Act::Wait;
        if takes_time && self.startled && cx.blind {
            return Next::Stay;
        }
        let warned = self.warned.take_if(|_| !takes_time);
        (self.startled, self.remark) = (false, None);
        match act {
            Act::Quit => return Next::Pop,
            Act::History => return self.choose(Choice::History, cx),
            Act::Zoom => self.camera.zoomed_out ^= true,
            Act::Autopilot => self.hand_over(),
            _ if matches!(self.focus, Focus::Autopilot) => self.hand_over(),
            Act::Debugger if self.run.as_ref().is_some_and(|run| !run.practice) => {
                self.open_practice_menu()
            }
            Act::Debugger => return self.choose(Choice::Debug, cx),
            Act::Cancel if warned.is_some() || self.plan.take().is_some() => {
                self.steer(self.steered)
            }
            Act::Cancel => self.open_pause_menu(cx),
            Act::Confirm => match (
                warned,
                self.plan
                    .take_if(|plan| warned.is_none() && !plan.is_empty()),
            ) {
                (Some(action), _) => self.perform(action, cx),
                (_, Some(plan)) => {
                    self.steered = plan[0].0;
                    self.commit(&plan, cx);
                }
                _ => {}
            },
            Act::Plan => self.plan = self.plan.take().xor(Some(Vec::new())),
            Act::Wait => self.attempt(Action::Wait, cx),
            Act::Reload => self.attempt(Action::Reload, cx),
            Act::Fire => self.start_aiming(Purpose::Fire),
            Act::Pebble => self.start_aiming(Purpose::Throw(Item::Pebble)),
            Act::Examine => self.start_aiming(Purpose::Examine),
            Act::Travel => self.start_aiming(Purpose::Travel),
            Act::Onward | Act::Explore if warned.is_some() && !cx.blind => warned
                .into_iter()
                .for_each(|action| self.perform(action, cx)),
            // At the exit, all that is left is to wait for the prisoner.
            Act::Onward if self.goal() == Some(self.me().at) => self.attempt(Action::Wait, cx),
            Act::Onward => self.set_out(self.goal().map(Trip::To), cx),
            Act::Explore => self.set_out(Some(Trip::Exploring), cx),
            Act::Gadget => self.open_gadgets(),
            Act::Use => return self.open_uses(cx),
            Act::Orders => self.open_orders(None),
            Act::Mark => self.give_mark(cx),
            Act::Next | Act::Previous => {
                let standing: Vec<UnitId> = self
                    .squad()
                    .filter(|body| body.standing())
                    .map(|body| body.id)
                    .collect();
                self.switch_to(cycled(
                    &standing,
                    Some(&self.steered),
                    if act == Act::Next { 1 } else { -1 },
                ));
            }
            _ => act
                .heading()
                .into_iter()
                .for_each(|(dir, far)| self.go(dir, far, cx)),
        }
        Next::Stay
    }

    fn hand_over(&mut self) {
        self.focus = if matches!(self.focus, Focus::Autopilot) {
            Focus::Steering
        } else {
            Focus::Autopilot
        };
        self.plan = None;
        if matches!(self.focus, Focus::Autopilot) {
            self.give_order(
                &self.squad().map(|body| body.id).collect::<Vec<_>>(),
                Order::Follow,
            );
        }
        self.steer(self.steered);
    }

    /// Someone who has gone ahead alone stays there, instead of walking back to the one now steered.
    fn switch_to(&mut self, unit: Option<UnitId>) {
        let Some(unit) = unit.filter(|&unit| unit != self.steered) else {
            return;
        };
        if self.plan.is_some() {
            self.steered = unit;
            return;
        }
        let apart = !matches!(self.order_of(unit), Order::Follow | Order::WeaponsFree);
        self.give_order(
            &[self.steered],
            if apart {
                Order::Hold
            } else {
                self.order_of(unit)
            },
        );
        self.steer(unit);
    }

    pub(super) fn order_of(&self, unit: UnitId) -> Order {
        self.game()
            .mind(unit)
            .map_or(Order::Follow, |mind| mind.order)
    }

    pub(super) fn give_order(&mut self, units: &[UnitId], order: Order) {
        units
            .iter()
            .for_each(|&unit| self.timeline.give(Input::Order { unit, order }));
        self.forecast = self.game().forecast();
    }

    fn give_mark(&mut self, cx: &mut Context) {
        let stalking = |id: UnitId| match self.order_of(id) {
            Order::Stalk(target) if id != self.steered => Some((id, target)),
            _ => None,
        };
        let stalkers: Vec<_> = self.squad().filter_map(|body| stalking(body.id)).collect();
        stalkers
            .iter()
            .for_each(|&(unit, target)| self.give_order(&[unit], Order::Take(target)));
        self.remark = Some(match stalkers.len() {
            0 => Ink::Warn.of(format!(
                "Nobody is waiting for your mark. Give that order with {}.",
                cx.key(Act::Orders)
            )),
            _ => Ink::Good
                .of("The mark is given. Those beside their guard strike with your next move."),
        });
    }

    /// A step; or into a guard, a takedown; or into a lamp or a wedge, its use.
    fn go(&mut self, dir: Dir, far: bool, cx: &mut Context) {
        let (me, fog) = (self.me(), self.fog());
        let ahead = me.at.step(dir);
        let enemy = fog
            .strangers()
            .find(|body| body.at == ahead)
            .map(|body| body.id);
        let action = match (enemy, fog.chart.tile(ahead)) {
            (Some(it), _)
                if self.game().check(me.id, Action::Takedown(it)) == Err(Refusal::OnGuard) =>
            {
                Action::Strike(it)
            }
            (Some(it), _) => Action::Takedown(it),
            (_, Tile::Lamp | Tile::LampOff | Tile::WedgedDoor) => Action::Operate(ahead),
            (_, Tile::Locker) => Action::Operate(ahead),
            _ if far && fog.chart.walkable(ahead.step(dir)) => Action::Sprint(dir, dir),
            _ => Action::Step(dir),
        };
        self.attempt(action, cx);
    }

    /// The left button goes somewhere, picks an operative or aims at a guard. The right one examines.
    pub(super) fn click(&mut self, mouse: Mouse, cx: &mut Context) {
        let (Mouse::Left(point) | Mouse::Right(point)) = mouse else {
            return;
        };
        let Some(at) = self
            .camera
            .tile_at(point)
            .filter(|&at| self.fog().chart.contains(at))
        else {
            return;
        };
        self.remark = None;
        let friend = self
            .squad()
            .find(|body| body.at == at && body.standing())
            .map(|body| body.id);
        let enemy = self.fog().strangers().any(|body| body.at == at);
        match (&self.focus, mouse, self.me().at.dir_to(at)) {
            (Focus::Aiming(_), Mouse::Right(_), _) => self.focus = Focus::Steering,
            (Focus::Aiming(_), ..) => self.click_while_aiming(at, cx),
            (_, Mouse::Right(_), _) => self.aim_at(Purpose::Examine, at),
            _ if friend == Some(self.steered) => self.attempt(Action::Wait, cx),
            _ if friend.is_some() => self.switch_to(friend),
            (.., Some(dir)) => self.go(dir, false, cx),
            _ if enemy => self.aim_at(Purpose::Fire, at),
            _ => self.set_out(Some(Trip::To(at)), cx),
        }
    }
}
