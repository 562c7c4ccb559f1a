//! Announces (telegraphs) attacks: aimed shots, melee strikes, rushes and wound-up throws are shown one tick before
//! they land.

use super::resolve::CheckedCommand;
use super::{FARTHEST, Resolver};
use crate::grid::{Buckets, Pos};
use crate::mechanics::Exposure;
use crate::protocol::{Action, Aim, Body, Carry, Command, Event, Side, Target, UnitId};
use crate::rules::{Delivery, Stat};

impl Resolver<'_> {
    /// Announces next tick's attacks. This comes after the moves, so an aim shown on screen is one that can land.
    pub(super) fn take_aim(&mut self, commands: &[CheckedCommand]) {
        let standing = self.world.bodies().filter(|body| body.standing());
        let crowd: Buckets<UnitId> = standing.map(|body| (body.at, body.id)).collect();
        for checked in commands {
            let me = *self.world.body(checked.by.id);
            let action = checked.command.action;
            if !me.active() || checked.follows_through() || self.profile(&me).has(Stat::Scrambled) {
                continue;
            }
            if let Some(event) = self.announcement(&me, checked.command, &crowd) {
                self.emit(event);
            }
            let was_firing = checked.by.lane().is_some() && checked.keeps_up();
            self.suppress(&me, action, was_firing);
        }
    }

    fn announcement(&self, me: &Body, command: Command, crowd: &Buckets<UnitId>) -> Option<Event> {
        let action = command.action;
        let aim = |target, melee, ability| Event::Aim {
            unit: me.id,
            target,
            melee,
            ability,
            rush: matches!(action, Action::Rush(_)),
        };
        let can_land = |target| self.can_land(me, action, self.world.body(target));
        match action {
            Action::Shoot(target) if self.rules.kind(me.kind).has_rifle() => {
                can_land(target).then(|| aim(target, false, None))
            }
            Action::Strike(target) => {
                let victim = self.world.body(target);
                let in_reach = victim.standing() && me.at.steps_to(victim.at) <= Aim::LUNGE_STEPS;
                in_reach.then(|| aim(target, true, None))
            }
            Action::Use(name, Target::Unit(target))
                if self.rules.ability(name).delivery == Delivery::Aimed =>
            {
                can_land(target).then(|| aim(target, false, Some(name)))
            }
            Action::Rush(target) => can_land(target).then(|| aim(target, true, None)),
            Action::Use(ability, Target::Tile(at))
                if self.profile(me).winds_up(self.rules.ability(ability)) =>
            {
                let can_throw = self.world.check(self.rules, me.id, action).is_ok();
                can_throw.then_some(Event::WindUp {
                    unit: me.id,
                    ability,
                    at,
                })
            }
            Action::Step(_) | Action::Sprint(..) => {
                Some(aim(self.caught_out(me, command.rifle, crowd)?, false, None))
            }
            Action::Overwatch(at) => match self.shown_near(me, at) {
                Some(target) => Some(aim(target, false, None)),
                None if me.aim == Some(Aim::Ground(at)) => None,
                None => Some(Event::Overwatch { unit: me.id, at }),
            },
            _ => None,
        }
    }

    /// Returns the nearest enemy whom a unit moving with a raised rifle can aim at as soon as its step ends.
    fn caught_out(&self, me: &Body, rifle: Carry, crowd: &Buckets<UnitId>) -> Option<UnitId> {
        if rifle == Carry::Down || !self.rules.kind(me.kind).has_rifle() {
            return None;
        }
        let is_open_to_it = |it: &Body| {
            let exposure = self.profile(it).exposure_to(me.at, &self.world.grid);
            rifle == Carry::Storming || !matches!(exposure, Exposure::Covered | Exposure::Open)
        };
        let mut caught = Vec::new();
        crowd.visit(me.at, FARTHEST, |at, id| {
            let it = self.world.body(id);
            if it.side.opposes(me.side)
                && it.side != Side::Civilian
                && self.world.sees(self.rules, me, at)
                && self
                    .world
                    .check(self.rules, me.id, Action::Shoot(id))
                    .is_ok()
                && is_open_to_it(it)
            {
                caught.push((at.distance_squared(me.at), id));
            }
        });
        let (_, nearest) = caught.into_iter().min()?;
        Some(nearest)
    }

    /// Returns the visible enemy with the least health near a tile that is under overwatch.
    fn shown_near(&self, me: &Body, watched: Pos) -> Option<UnitId> {
        let shown = self.world.bodies().filter(|it| {
            it.at.ring(watched) <= Aim::OVERWATCH_RADIUS
                && it.side.opposes(me.side)
                && self.can_land(me, Action::Shoot(it.id), it)
                && self.world.can_pick_out(self.rules, me, it)
        });
        Some(
            shown
                .min_by_key(|it| (it.health, it.at.distance_squared(watched)))?
                .id,
        )
    }
}
