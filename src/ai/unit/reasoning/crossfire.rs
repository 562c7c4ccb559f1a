//! Crossfire. A rifle takes a tick to aim, so its target can duck. Damage is guaranteed only if every tile that he
//! could duck to is also under fire. This is the one calculation that takes several guards working together.

use crate::ai::knowledge::Contact;
use crate::ai::script::System;
use crate::ai::unit::reasoning::context::UnitContext;
use crate::ai::unit::reasoning::targeting::Targeting;
use crate::grid::{Grid, Pos};
use crate::protocol::{Body, Condition, Sighting};
use crate::rules::Kind;

/// Returns the tiles that a target could reach before an aimed shot lands, starting with his current tile.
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

/// The allies with a loaded gun. Empty for a doctrine without `focus`.
fn gunners<'a>(context: UnitContext<'a>) -> impl Iterator<Item = &'a Body> {
    let heeds = context.side.doctrine.uses(System::Focus);
    context
        .allies()
        .filter(move |ally| heeds && ally.rounds > 0 && ally.active())
}

/// The allied gunners with a line of fire to `it`.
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

/// How much a shot at `it` from the unit's tile adds to the damage that he cannot avoid by ducking.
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
    /// The damage that the allies would do to him on this tile.
    damage: i32,
}

/// The tiles that one enemy could duck to, and how one unit and its allies cover them.
pub(crate) struct Crossfire<'a> {
    chart: &'a Grid,
    kind: &'a Kind,
    /// The safest first.
    refuges: Vec<Refuge>,
}

impl<'a> Crossfire<'a> {
    /// `place` gives the position to assume for each ally: either his current tile or his destination.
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
        // Among ties, put the far tiles first. They are the most likely to be out of the line of fire, which ends the
        // search early.
        refuges.reverse();
        refuges.sort_by_cached_key(|refuge| refuge.damage);
        Self {
            chart,
            kind: context.kind(),
            refuges,
        }
    }

    /// How much one more gun at `from` adds to the damage that the target takes wherever he ducks.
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

    /// The percentage of the refuges not covered by any ally that a gun at `from` covers.
    pub fn cutoff(&self, from: Pos) -> i32 {
        let open = &self.refuges[..self.refuges.partition_point(|refuge| refuge.damage == 0)];
        let covered = open
            .iter()
            .filter(|refuge| self.kind.has_line_of_fire(self.chart, from, refuge.at));
        (100 * covered.count() / open.len().max(1)) as i32
    }
}
