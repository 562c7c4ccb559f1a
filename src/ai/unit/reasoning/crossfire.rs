//! Crossfire. A rifle aims for a tick, so its target can duck; a shot is sure only if wherever he ducks to is under
//! someone's fire too. This is the one thing that several guards can work out and one alone cannot.

use crate::ai::knowledge::Contact;
use crate::ai::script::System;
use crate::ai::unit::reasoning::context::UnitContext;
use crate::ai::unit::reasoning::targeting::Targeting;
use crate::grid::{Grid, Pos};
use crate::protocol::{Body, Condition, Sighting};
use crate::rules::Kind;

/// The tiles that someone could be on by the time an aim at him lands, his own first.
pub(crate) fn refuges(chart: &Grid, it: &Sighting) -> Vec<Pos> {
    let mut refuges = Vec::with_capacity(13);
    refuges.push(it.at);
    if it.condition != Condition::Active || it.winded {
        return refuges;
    }
    refuges.extend(
        it.at
            .neighbours()
            .into_iter()
            .filter(|&at| chart.walkable(at)),
    );
    for first in 1..refuges.len() {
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
        gunner.plain_damage(chart, from, at)
    } else {
        0
    }
}

/// The allies with a loaded gun. A doctrine without `focus` takes no notice of them.
fn gunners<'a>(context: UnitContext<'a>) -> impl Iterator<Item = &'a Body> {
    let heeds = context.side.doctrine.uses(System::Focus);
    context
        .allies()
        .filter(move |ally| heeds && ally.rounds > 0 && ally.active())
}

/// Those of them with a line onto `it`.
pub(crate) fn covering<'a>(
    context: UnitContext<'a>,
    it: &'a Contact,
) -> impl Iterator<Item = &'a Body> {
    let side = context.side;
    gunners(context).filter(|ally| {
        side.rules
            .kind(ally.kind)
            .has_line_of_fire(side.chart, ally.at, it.seen.at)
    })
}

/// What a shot at `it` from here adds to the damage that he cannot duck.
pub(crate) fn sure_damage(context: UnitContext, it: &Contact) -> i32 {
    if Targeting(context).damage_to(it) == 0 {
        return 0;
    }
    Crossfire::new(context, it, |ally| ally.at).sure_damage(context.at())
}

/// Whether `it` is pinned, or has an ally's shot about to land on him.
pub(crate) fn is_suppressed(context: UnitContext, it: &Contact) -> bool {
    it.seen.pinned || covering(context, it).any(|ally| ally.aims_at(it.seen.id))
}

/// A tile that an enemy could duck to.
struct Refuge {
    at: Pos,
    /// What the allies would do to him there.
    damage: i32,
}

/// One enemy's refuges, as one unit and its allies bear on them.
pub(crate) struct Crossfire<'a> {
    chart: &'a Grid,
    kind: &'a Kind,
    /// The safest first.
    refuges: Vec<Refuge>,
}

impl<'a> Crossfire<'a> {
    /// `place` says where each ally is to be reckoned: where he is, or where he is going.
    pub fn new(context: UnitContext<'a>, it: &Contact, place: impl Fn(&Body) -> Pos) -> Self {
        let chart = context.side.chart;
        let tiles = refuges(chart, &it.seen).into_iter();
        let mut refuges: Vec<Refuge> = tiles.map(|at| Refuge { at, damage: 0 }).collect();
        for ally in gunners(context) {
            let kind = context.side.rules.kind(ally.kind);
            let from = place(ally);
            if kind.has_line_of_fire(chart, from, it.seen.at) {
                for refuge in &mut refuges {
                    refuge.damage += damage(kind, chart, from, refuge.at);
                }
            }
        }
        // The far ones first among equals: they are the likeliest to be out of line, which settles the matter.
        refuges.reverse();
        refuges.sort_by_cached_key(|refuge| refuge.damage);
        Self {
            chart,
            kind: context.kind(),
            refuges,
        }
    }

    /// The damage that one more gun, at `from`, adds to what he must take whatever he does.
    pub fn sure_damage(&self, from: Pos) -> i32 {
        let Some(safest) = self.refuges.first() else {
            return 0;
        };
        let mut least = i32::MAX;
        for refuge in &self.refuges {
            if refuge.damage >= least {
                break;
            }
            least = least.min(refuge.damage + damage(self.kind, self.chart, from, refuge.at));
        }
        least - safest.damage
    }

    /// Of the refuges that no ally covers, the percentage that a gun at `from` does.
    pub fn cutoff(&self, from: Pos) -> i32 {
        let open = &self.refuges[..self.refuges.partition_point(|refuge| refuge.damage == 0)];
        let covered = open
            .iter()
            .filter(|refuge| self.kind.has_line_of_fire(self.chart, from, refuge.at));
        (100 * covered.count() / open.len().max(1)) as i32
    }
}
