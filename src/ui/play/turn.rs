//! From a chosen action to a played tick: warnings, planning, and what follows.

use super::{Focus, Play};
use crate::game::input::Input;
use crate::grid::Pos;
use crate::protocol::{Action, Alert, Event, Refusal, Side, UnitId};
use crate::ui::app::Context;
use crate::ui::board::{Effects, FogOfWar};
use crate::ui::words;

const AUTOSAVE_TICKS: u32 = 5;

impl Play {
    /// Takes over `wanted`, or if he is down, the first who is not.
    pub(super) fn steer(&mut self, wanted: UnitId) {
        let standing = self
            .squad()
            .filter(|body| body.standing())
            .min_by_key(|body| body.id != wanted);
        self.steered = standing.map_or(self.steered, |body| body.id);
        let steered = (!matches!(self.focus, Focus::Autopilot)).then_some(self.steered);
        if self.game().squad(Side::Blue).common.steered != steered {
            self.timeline.give(Input::Steer(steered));
        }
        self.forecast = self.game().forecast();
    }

    pub(super) fn refuse(&mut self, refusal: Refusal) {
        self.remark = Some(words::refusal(refusal));
    }

    pub(super) fn will_be_watched(&self, at: Pos) -> bool {
        self.forecast
            .1
            .iter()
            .any(|it| it.at == at && it.alert != Alert::Hostile)
    }

    pub(super) fn in_blast(&self, at: Pos) -> bool {
        let fog = self.fog();
        let mut live = fog
            .world
            .devices
            .iter()
            .filter(|it| !it.running && it.item.is_dangerous() && fog.knows_of(it));
        fog.chart.cell(at).burning()
            || live.any(|it| {
                fog.chart
                    .bursts_onto(it.at, fog.rules.gadget(it.item).radius, at)
            })
    }

    /// Why an action deserves a second thought, if it does.
    pub(super) fn peril(&self, action: Action) -> Option<&'static str> {
        let (me, game) = (self.me(), self.game());
        let (to, _) = game.world().pose_after(&me, action.into());
        let sprinting =
            |event: &Event| matches!(event, Event::Sprint { unit, .. } if *unit == me.id);
        let unseen = me.alert != Alert::Hostile;
        let world = game.world();
        let abandons = world.leaves_by(&me, to)
            && self
                .squad()
                .any(|it| it.id != me.id && !world.gets_out(game.rules(), it, to));
        match action {
            Action::Step(_) | Action::Sprint(..) if abandons => {
                Some("Someone would be left behind for good.")
            }
            Action::Step(_) | Action::Sprint(..) if self.in_blast(to) && !self.in_blast(me.at) => {
                Some("That is into a blast or a fire.")
            }
            Action::Step(_) | Action::Sprint(..)
                if unseen && self.will_be_watched(to) && !self.journal.watched(me.at) =>
            {
                Some("You would be seen there.")
            }
            Action::Wait
                if unseen && self.will_be_watched(me.at) && !self.journal.watched(me.at) =>
            {
                Some("A cone is about to pass over you.")
            }
            Action::Sprint(..)
                if unseen
                    && self.noise_of(action).is_some()
                    && !self.timeline.events(game.tick()).iter().any(sprinting) =>
            {
                Some("A sprint is heard as far as the ring.")
            }
            _ => None,
        }
    }

    /// Where an action would make a noise, and how loud.
    pub(super) fn noise_of(&self, action: Action) -> Option<(Pos, i32)> {
        let (me, world, rules) = (self.me(), self.game().world(), self.game().rules());
        let noise = match action {
            Action::Shoot(_) | Action::ShootLamp(_) => (me.at, world.gunshot_loudness(rules, &me)),
            Action::Throw(item, at) => (at, rules.gadget(item).noise),
            Action::Takedown(target) => (world.body(target).at, rules.numbers.noise.takedown),
            Action::Sprint(..) if !world.perk(&me, crate::rules::Perk::SoftSoles) => (
                world.pose_after(&me, action.into()).0,
                rules.numbers.noise.sprint,
            ),
            _ => return None,
        };
        (noise.1 > 0).then_some(noise)
    }

    /// Does an action, unless it is refused or needs a warning first.
    pub(super) fn attempt(&mut self, action: Action, cx: &mut Context) {
        let action = if self.me().active() {
            action
        } else {
            Action::Wait
        };
        if let Err(refusal) = self.game().check(self.steered, action) {
            return self.refuse(refusal);
        }
        match self.peril(action) {
            Some(_) if self.warned == Some(action) && !cx.blind => {
                self.focus = Focus::Insisting(action)
            }
            Some(_) => self.warned = Some(action),
            None => self.perform(action, cx),
        }
    }

    pub(super) fn perform(&mut self, action: Action, cx: &mut Context) {
        self.warned = None;
        let Some(mut plan) = self.plan.take() else {
            return self.commit(&[(self.steered, action)], cx);
        };
        plan.retain(|(unit, _)| *unit != self.steered);
        plan.push((self.steered, action));
        let next = self
            .squad()
            .find(|body| body.active() && plan.iter().all(|(unit, _)| *unit != body.id));
        self.steered = next.map_or(plan[0].0, |body| body.id);
        self.plan = Some(plan);
    }

    pub(super) fn commit(&mut self, actions: &[(UnitId, Action)], cx: &mut Context) {
        for &(unit, action) in actions {
            self.timeline.give(Input::Drive {
                unit,
                command: action.into(),
            });
        }
        self.timeline.advance();
        let game = self.timeline.game();
        let (fog, events) = (
            FogOfWar::of(game, Some(Side::Blue)),
            self.timeline.events(game.tick()),
        );
        self.startled = self.journal.note(&fog, events);
        self.effects = if cx.settings.animations {
            Effects::of(&fog, events)
        } else {
            Effects::default()
        };
        if game.winner().is_some() {
            return self.finish(cx);
        }
        if game.tick().is_multiple_of(AUTOSAVE_TICKS) && !cx.store.is_busy() {
            cx.store.save(&self.slot, self.saved());
        }
        let leader = game
            .squad(Side::Blue)
            .leader(&game.content.book)
            .filter(|_| matches!(self.focus, Focus::Autopilot));
        self.steer(leader.map_or(self.steered, |leader| leader.id));
    }
}
