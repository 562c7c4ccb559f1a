//! Getting out of the way: of an aim, a blast or a fire.

use crate::ai::unit::facts::Facts;
use crate::ai::unit::memory::Contact;
use crate::grid::Pos;
use crate::protocol::Hazard;
use crate::protocol::{Aim, Condition};

/// A move of one tile, or a sprint of two.
pub(super) type Dash = (Pos, Option<Pos>);

fn end((first, then): Dash) -> Pos {
    then.unwrap_or(first)
}

impl Facts<'_> {
    /// How bad a tile is to stand on, from fire and the grenades that this unit knows of.
    pub fn danger(&self, at: Pos) -> i32 {
        let chart = self.view.chart;
        let reaches =
            |it: &&Hazard| chart.bursts_onto(it.at, self.view.rules.gadget(it.item).radius, at);
        let blasts = self
            .mind
            .memory
            .hazards
            .iter()
            .filter(reaches)
            .map(|hazard| hazard.severity(at));
        blasts.fold(self.huddle.blast_at(at), i32::max) + 2 * i32::from(chart.cell(at).burning())
    }

    /// Whether `it`, from where it was last known, could shoot someone on a tile.
    pub fn menaces(&self, it: &Contact, at: Pos) -> bool {
        self.kind_of(it)
            .has_line_of_fire(self.view.chart, it.seen.at, at)
    }

    /// The damage that the attacks now announced on this unit would do if it stood at `at`.
    pub fn incoming_at(&self, at: Pos) -> i32 {
        let damage = |it: &Contact| match it.seen.aim {
            Some(Aim::Strike(_)) if it.seen.at.steps_to(at) <= 2 => self.kind_of(it).strike,
            Some(Aim::Shot(_)) if self.menaces(it, at) => {
                self.kind_of(it)
                    .shot_damage(self.view.chart, it.seen.at, at)
            }
            _ => 0,
        };
        self.aimers().map(damage).sum()
    }

    pub(super) fn enemy_at(&self, at: Pos) -> bool {
        self.mind
            .memory
            .contacts
            .iter()
            .any(|it| it.seen.at == at && it.current(self.view.now))
    }

    pub(super) fn vacant(&self, at: Pos) -> bool {
        self.view.chart.walkable(at) && !self.enemy_at(at) && !self.huddle.taken(at)
    }

    /// The tiles within so many steps, by ways with no enemy, fire or grenade on them.
    pub(super) fn safe_ground(&self, steps: i32) -> Vec<(Pos, i32)> {
        self.view.chart.flood(self.at(), steps, |at| {
            !self.enemy_at(at) && self.danger(at) == 0
        })
    }

    /// Every move open to the unit this tick; sprints only if `sprinting` and there is breath.
    pub(super) fn dashes(&self, sprinting: bool) -> Vec<Dash> {
        let here = self.at();
        let can_sprint = sprinting
            && self
                .mind
                .body
                .sprints_left(self.view.now + 1, self.view.rules)
                > 0;
        let mut firsts = here.neighbours();
        firsts.rotate_left(self.mind.quirk as usize % 4);
        let mut dashes = Vec::with_capacity(16);
        for first in firsts.into_iter().filter(|&at| self.vacant(at)) {
            dashes.push((first, None));
            let seconds = first
                .neighbours()
                .into_iter()
                .filter(|&at| can_sprint && at != here && self.vacant(at));
            dashes.extend(seconds.map(|at| (first, Some(at))));
        }
        dashes
    }

    /// The move that best spoils the aims on this unit, if any takes at least half the sting out.
    pub fn duck(&self) -> Option<Dash> {
        let here = self.incoming_at(self.at());
        if here == 0 {
            return None;
        }
        let cost = |&dash: &Dash| {
            let exposure = self
                .threats()
                .filter(|it| self.menaces(it, end(dash)))
                .count();
            (
                self.incoming_at(end(dash)) + self.danger(end(dash)),
                dash.1.is_some(),
                exposure,
            )
        };
        self.dashes(true)
            .into_iter()
            .min_by_key(cost)
            .filter(|dash| 2 * cost(dash).0 <= here && cost(dash).0 < self.mind.body.health)
    }

    /// The steps that would take `it` out of this unit's line of fire: 1, 2 for a sprint, or 3 if he cannot get out.
    pub fn steps_to_safety(&self, it: &Contact) -> i32 {
        let (chart, from) = (self.view.chart, it.seen.at);
        let hides =
            |at: Pos| chart.walkable(at) && !self.kind().has_line_of_fire(chart, self.at(), at);
        let firsts = from
            .neighbours()
            .into_iter()
            .filter(|&at| chart.walkable(at));
        match () {
            () if it.seen.condition != Condition::Active => 3,
            () if firsts.clone().any(hides) => 1,
            () if !it.seen.winded
                && firsts
                    .flat_map(Pos::neighbours)
                    .any(|at| at != from && hides(at)) =>
            {
                2
            }
            () => 3,
        }
    }

    /// The first move toward the nearest safe ground, or failing that, toward the least harm.
    pub fn way_out_of_danger(&self) -> Option<Dash> {
        let safe = self.view.chart.flood(self.at(), 5, |at| self.vacant(at));
        let safe: Vec<Pos> = safe
            .into_iter()
            .map(|(at, _)| at)
            .filter(|&at| self.danger(at) == 0)
            .take(12)
            .collect();
        let to_safety = |from: Pos| {
            safe.iter()
                .map(|&at| self.view.chart.estimate(from, at))
                .min()
                .unwrap_or(0)
        };
        let cost = |at: Pos| (to_safety(at), self.danger(at));
        let exposure = |at: Pos| self.threats().filter(|it| self.menaces(it, at)).count();
        let best = self
            .dashes(true)
            .into_iter()
            .min_by_key(|&dash| (cost(end(dash)), dash.1.is_some(), exposure(end(dash))));
        best.filter(|&dash| cost(end(dash)) < cost(self.at()))
    }
}
