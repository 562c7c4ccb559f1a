//! Crossfire. A rifle aims for a tick, so its target can duck; a shot is sure only if wherever he ducks to is under
//! someone's fire too. This is the one thing that several guards can work out and one alone cannot.

use super::facts::Facts;
use super::memory::Contact;
use crate::ai::script::System;
use crate::grid::{Grid, Pos};
use crate::protocol::{Body, Condition, Sighting};
use crate::rules::Kind;

/// The tiles that someone could be on by the time an aim at him lands, his own first.
pub(crate) fn refuges(chart: &Grid, it: &Sighting) -> Vec<Pos> {
    let mut refuges = Vec::with_capacity(13);
    refuges.push(it.at);
    if it.condition == Condition::Active {
        refuges.extend(
            it.at
                .neighbours()
                .into_iter()
                .filter(|&at| chart.walkable(at)),
        );
    }
    for first in (1..refuges.len()).filter(|_| !it.winded) {
        for at in refuges[first].neighbours() {
            if chart.walkable(at) && !refuges.contains(&at) {
                refuges.push(at);
            }
        }
    }
    refuges
}

fn damage(gunner: &Kind, chart: &Grid, from: Pos, at: Pos) -> i32 {
    if gunner.has_line_of_fire(chart, from, at) {
        gunner.shot_damage(chart, from, at)
    } else {
        0
    }
}

/// One enemy's refuges, as one unit and its allies bear on them.
pub(crate) struct Crossfire<'a> {
    chart: &'a Grid,
    kind: &'a Kind,
    /// Each with the damage that the allies would do there, least first.
    refuges: Vec<(i32, Pos)>,
}

impl Crossfire<'_> {
    /// The damage that one more gun, at `from`, adds to what he must take whatever he does.
    pub fn sure_damage(&self, from: Pos) -> i32 {
        let Some(&(without, _)) = self.refuges.first() else {
            return 0;
        };
        let mut with = i32::MAX;
        for &(allies, at) in &self.refuges {
            if allies >= with {
                break;
            }
            with = with.min(allies + damage(self.kind, self.chart, from, at));
        }
        with - without
    }

    /// Of the refuges that no ally covers, the percentage that a gun at `from` does.
    pub fn cutoff(&self, from: Pos) -> i32 {
        let open = &self.refuges[..self.refuges.partition_point(|&(allies, _)| allies == 0)];
        let covered = open
            .iter()
            .filter(|&&(_, at)| self.kind.has_line_of_fire(self.chart, from, at));
        (100 * covered.count() / open.len().max(1)) as i32
    }
}

impl<'a> Facts<'a> {
    /// The allies with a loaded gun. A doctrine without `focus` takes no notice of them.
    fn gunners(&self) -> impl Iterator<Item = &'a Body> + use<'a> {
        let heeds = self.view.doctrine.uses(System::Focus);
        self.huddle
            .allies_of(self.mind.body.id)
            .filter(move |ally| heeds && ally.rounds > 0 && ally.active())
    }

    /// Those of them with a line onto `it`.
    pub fn covering(&self, it: &Contact) -> impl Iterator<Item = &'a Body> + use<'a> {
        let (view, target) = (self.view, it.seen.at);
        self.gunners().filter(move |ally| {
            view.rules
                .kind(ally.kind)
                .has_line_of_fire(view.chart, ally.at, target)
        })
    }

    /// `place` says where each ally is to be reckoned: where he is, or where he is going.
    pub fn crossfire(&self, it: &Contact, place: impl Fn(&Body) -> Pos) -> Crossfire<'a> {
        let chart = self.view.chart;
        let mut refuges: Vec<(i32, Pos)> = refuges(chart, &it.seen)
            .into_iter()
            .map(|at| (0, at))
            .collect();
        let guns = self
            .gunners()
            .map(|ally| (self.view.rules.kind(ally.kind), place(ally)));
        for (kind, from) in
            guns.filter(|&(kind, from)| kind.has_line_of_fire(chart, from, it.seen.at))
        {
            refuges
                .iter_mut()
                .for_each(|(sum, at)| *sum += damage(kind, chart, from, *at));
        }
        // The far ones first among equals: they are the likeliest to be out of line, which settles the matter.
        refuges.reverse();
        refuges.sort_by_key(|&(allies, _)| allies);
        Crossfire {
            chart,
            kind: self.kind(),
            refuges,
        }
    }

    /// What a shot at `it` from here adds to the damage that he cannot duck.
    pub fn sure_damage(&self, it: &Contact) -> i32 {
        if self.damage_to(it) > 0 {
            self.crossfire(it, |ally| ally.at).sure_damage(self.at())
        } else {
            0
        }
    }

    /// Whether an ally's shot is about to land on `it`, and he has somewhere to duck to. Ducking will spoil his aim.
    pub fn suppressed(&self, it: &Contact) -> bool {
        let (chart, me) = (self.view.chart, self.mind.body.id);
        let firing: Vec<&Body> = self
            .covering(it)
            .chain([&self.mind.body])
            .filter(|gunner| gunner.aims_at(it.seen.id))
            .collect();
        let harm = |at| {
            firing
                .iter()
                .map(|gunner| damage(self.view.rules.kind(gunner.kind), chart, gunner.at, at))
                .sum()
        };
        let here: i32 = harm(it.seen.at);
        let by_ally = firing.iter().any(|gunner| gunner.id != me);
        by_ally
            && here > 0
            && refuges(chart, &it.seen)
                .into_iter()
                .any(|at| 2 * harm(at) <= here.min(2 * it.seen.health - 1))
    }
}
