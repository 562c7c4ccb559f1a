//! Travel by cursor, mouse or auto-explore: round known cones, and stopping only for new danger.

use super::journal::FAMILIAR_TICKS;
use super::{Focus, Play};
use crate::grid::{Pos, PosSet, Query};
use crate::protocol::Action;
use crate::ui::app::Context;
use crate::ui::theme::Ink;

#[derive(Clone, Copy)]
pub(super) enum Trip {
    To(Pos),
    Exploring,
}

impl Play {
    /// The next place that the mission needs someone.
    pub(super) fn goal(&self) -> Option<Pos> {
        let (world, here) = (self.game().world(), self.me().at);
        let nearest = |places: &[Pos]| {
            places
                .iter()
                .copied()
                .min_by_key(|&at| self.fog().chart.estimate(here, at))
        };
        let goals = &self.game().squad(crate::protocol::Side::Blue).common.goals;
        match (goals.bearer, goals.quarry.map(|id| world.body(id))) {
            (Some(_), _) => nearest(&world.mission.exits),
            (_, Some(quarry)) if self.fog().shows(quarry) => Some(quarry.at),
            (_, Some(quarry)) => {
                let lately = |(_, tick): &&(_, u32)| tick + FAMILIAR_TICKS > world.tick;
                let last_seen = self.journal.last_seen.get(&quarry.id).filter(lately);
                last_seen
                    .map(|(body, _)| body.at)
                    .or_else(|| nearest(&goals.sites))
            }
            _ => nearest(&goals.sites),
        }
    }

    pub(super) fn route_to(&self, to: Pos) -> Option<Vec<Pos>> {
        let (fog, from) = (self.fog(), self.me().at);
        let watched: PosSet = self
            .forecast
            .1
            .iter()
            .chain(&self.journal.cones)
            .map(|it| it.at)
            .collect();
        let occupied: PosSet = fog.strangers().map(|body| body.at).collect();
        let extra = |at: Pos| {
            40 * u32::from(watched.contains(&at) || occupied.contains(&at) || self.in_blast(at))
        };
        fog.chart.search(
            Query {
                from,
                to: fog.chart.reachable_near(to, from)?,
                extra,
                bias: 0,
            },
            |_| {},
        )
    }

    /// Supplies and loot that have been seen come before floor that has not.
    fn unexplored(&self) -> Option<Pos> {
        let reachable = self.fog().chart.flood_all(self.me().at);
        let wanted = |&(at, steps): &(Pos, i32)| {
            steps > 0
                && (!self.journal.explored.contains(&at)
                    || self.journal.finds.iter().any(|(find, _)| *find == at))
        };
        reachable.into_iter().find(wanted).map(|(at, _)| at)
    }

    pub(super) fn set_out(&mut self, trip: Option<Trip>, cx: &mut Context) {
        if let Some(trip) = trip {
            self.focus = Focus::Travelling(trip);
            self.travel_on(cx);
        }
    }

    pub(super) fn travel_on(&mut self, cx: &mut Context) {
        let Focus::Travelling(trip) = std::mem::replace(&mut self.focus, Focus::Steering) else {
            return;
        };
        let (here, to) = (
            self.me().at,
            if let Trip::To(to) = trip {
                Some(to)
            } else {
                self.unexplored()
            },
        );
        let route = to.and_then(|to| self.route_to(to));
        let Some((next, dir)) = route
            .as_ref()
            .and_then(|route| route.first())
            .and_then(|&at| Some((at, here.dir_to(at)?)))
        else {
            let why = if to.is_none() {
                "There is nothing left to explore."
            } else {
                "There is no way there."
            };
            self.remark = route.is_none().then(|| Ink::Warn.of(why));
            return;
        };
        if self.fog().strangers().any(|body| body.at == next) {
            self.remark = Some(Ink::Warn.of("Someone is in the way."));
            return;
        }
        // Travel never takes a warning as heeded.
        self.warned = None;
        self.attempt(Action::Step(dir), cx);
        if self.me().at == next
            && !self.startled
            && self.plan.is_none()
            && matches!(self.focus, Focus::Steering)
        {
            self.focus = Focus::Travelling(trip);
        }
    }
}
