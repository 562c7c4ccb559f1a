//! When a shot, a blow or overwatch is on, and the errands of a fight: first aid and ammunition.

use super::{Gait, Progress};
use crate::ai::unit::Agent;
use crate::ai::unit::facts::{Facts, THREAT_TICKS};
use crate::ai::unit::memory::Contact;
use crate::grid::Pos;
use crate::protocol::{Action, Aim, Alert, Body, Condition, Sighting};
use crate::rules::Item;

impl Facts<'_> {
    /// Whether the unit, on turning that way, would make out someone at `at` and have a line to him.
    pub fn could_aim_at(&self, from: Pos, at: Pos) -> bool {
        let (kind, chart) = (self.kind(), self.view.chart);
        let visible = chart.cell(at).lit() || from.within(at, kind.sight_in_dark(true));
        visible && from.within(at, kind.sight) && kind.has_line_of_fire(chart, from, at)
    }

    pub fn can_shoot(&self, it: &Contact) -> bool {
        let me = &self.mind.body;
        let marked = me.aim == Some(Aim::Shot(it.seen.id)) || it.seen.aims_at(me.id);
        me.rounds > 0 && self.damage_to(it) > 0 && (marked || self.could_aim_at(me.at, it.seen.at))
    }

    pub fn can_strike(&self, it: &Contact) -> bool {
        let me = &self.mind.body;
        let reach = if me.aim == Some(Aim::Strike(it.seen.id)) {
            2
        } else {
            1
        };
        let Sighting {
            at,
            facing,
            condition,
            ..
        } = it.seen;
        let shielded =
            condition == Condition::Active && self.kind_of(it).shields_from(at, facing, me.at);
        self.kind().strike > 0
            && it.current(self.view.now)
            && me.at.steps_to(at) <= reach
            && !shielded
    }

    /// The tile to cover against an enemy who is just out of sight: the one in line that he is nearest to.
    pub fn overwatch_tile(&self, it: &Contact) -> Option<Pos> {
        let (me, chart) = (&self.mind.body, self.view.chart);
        let armed = me.rounds > 0 && self.kind().gun.is_some_and(|gun| !gun.instant);
        let near = me
            .at
            .within(it.seen.at, self.kind().range() + Aim::OVERWATCH_RADIUS);
        if !armed || !near || it.age(self.view.now) > THREAT_TICKS || self.can_shoot(it) {
            return None;
        }
        let in_line = |at: Pos| at != me.at && self.could_aim_at(me.at, at);
        match me.aim {
            Some(Aim::Ground(at)) if at.ring(it.seen.at) <= 1 && in_line(at) => Some(at),
            _ => chart
                .flood(it.seen.at, 2, |_| true)
                .into_iter()
                .map(|(at, _)| at)
                .find(|&at| in_line(at)),
        }
    }
}

impl Agent<'_> {
    /// Goes to an ally and heals, revives or wakes him.
    pub(super) fn aid(&mut self, it: Sighting) -> Progress {
        let nearer =
            |ally: &Body| ally.active() && ally.at.steps_to(it.at) < self.at().steps_to(it.at);
        let asleep = matches!(it.condition, Condition::Asleep(_))
            && !self.huddle.allies_of(self.mind.body.id).any(nearer);
        let hurt = it.health < self.view.rules.kind(it.kind).health
            && !self.huddle.being_healed(it.id)
            && !matches!(it.condition, Condition::Asleep(_));
        if !(asleep || hurt && self.mind.body.pouch.has(Item::Medkit)) {
            return Progress::Failed;
        }
        self.travel(it.at, 1, Gait::Walk).then(|| {
            Progress::act_if(
                self.at().steps_to(it.at) <= 1,
                if asleep {
                    Action::Wake(it.id)
                } else {
                    Action::Heal(it.id)
                },
            )
        })
    }

    pub(super) fn resupply(&mut self, locker: Pos, stand: Pos) -> Progress {
        let body = &self.mind.body;
        if !self
            .kind()
            .gun
            .is_some_and(|gun| !gun.instant && body.rounds + body.spare < gun.magazine + gun.spare)
        {
            return Progress::Failed;
        }
        let gait = if body.alert == Alert::Hostile && body.rounds == 0 {
            Gait::Run
        } else {
            Gait::Walk
        };
        let there = if self.at().steps_to(locker) == 1 {
            Progress::Done
        } else {
            self.travel(stand, 0, gait)
        };
        there.then(|| Progress::act(Action::Operate(locker)))
    }
}
