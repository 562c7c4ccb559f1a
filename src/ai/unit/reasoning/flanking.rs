//! Finding a second angle. An enemy can face only one way, so whichever of two rifles he turns from has his side.

use crate::ai::knowledge::{Contact, THREAT_TICKS};
use crate::ai::unit::reasoning::context::UnitContext;
use crate::grid::Pos;

/// The longest way round that is looked for; in the press of an army, a shorter one.
const LONGEST_STEPS: i32 = 18;
const ARMY_STEPS: i32 = 7;
/// A flank is at least 60 degrees round from the front, and is given up at 45. These are cosines, in percent.
const WIDE_ENOUGH: i32 = 50;
const TOO_NARROW: i32 = 70;
const NEAREST: i32 = 3;
// What counts for and against a flank.
const COST_PER_STEP: i32 = 4;
const COST_PER_LINE_OF_FIRE: i32 = 30;
const OUT_OF_HIS_SIGHT: i32 = 30;
const OWN_COVER: i32 = 10;
/// No flank is worth more: one that is right behind him, out of his sight, and in cover. Distances are rounded, so
/// `cosine` can reach 150.
const MAX_WORTH: i32 = 15 + OUT_OF_HIS_SIGHT + OWN_COVER;

/// The cosine of the angle between two vectors, in percent.
pub(crate) fn cosine(a: Pos, b: Pos) -> i32 {
    let origin = Pos::default();
    100 * a.dot(b) / (a.distance(origin) * b.distance(origin)).max(1)
}

/// One unit's search for a way round one enemy.
#[derive(Clone, Copy)]
pub(crate) struct Flanking<'a> {
    context: UnitContext<'a>,
    it: &'a Contact,
    enemy: Pos,
    /// From the enemy to the colleague who is holding his attention.
    front: Pos,
}

impl<'a> Flanking<'a> {
    /// There is no flank without a front, so there is none for one who is alone.
    pub fn round(context: UnitContext<'a>, it: &'a Contact) -> Option<Self> {
        let chart = context.side.chart;
        let enemy = it.seen.at;
        if it.age(context.side.now) > THREAT_TICKS || !context.me.in_touch() {
            return None;
        }
        let fighting = context.allies().filter(|ally| ally.alert.is_roused());
        let anchor = fighting.min_by_key(|ally| {
            (
                !chart.line_clear(ally.at, enemy),
                chart.estimate(ally.at, enemy),
            )
        })?;
        Some(Self {
            context,
            it,
            enemy,
            front: anchor.at - enemy,
        })
    }

    /// The tile that the unit is already making for, if that will still do, and otherwise the best.
    pub fn tile(self, chosen: Option<Pos>) -> Option<Pos> {
        chosen
            .filter(|&at| self.bears(at, TOO_NARROW))
            .or_else(|| self.best())
    }

    fn bears(self, at: Pos, narrowest: i32) -> bool {
        let UnitContext { me, side, team } = self.context;
        let kind = self.context.kind();
        at.within(self.enemy, kind.range())
            && !at.within(self.enemy, NEAREST - 1)
            && cosine(at - self.enemy, self.front) <= narrowest
            && kind.has_line_of_fire(side.chart, at, self.enemy)
            && !team.claimed_by_other(at, me.body.id)
    }

    /// The way there keeps out of the enemy's fire for all but its last step.
    fn best(self) -> Option<Pos> {
        let context = self.context;
        let chart = context.side.chart;
        let longest = if context.side.is_army() {
            ARMY_STEPS
        } else {
            LONGEST_STEPS
        };
        let threats: Vec<&Contact> = context.threats().collect();
        let is_safe = |at: Pos| {
            threats
                .iter()
                .all(|it| !context.threatening_contacts(it, at))
        };
        let mut best = None;
        for (from, steps) in chart.flood(context.at(), longest, is_safe) {
            if best.is_some_and(|(worth, _)| worth > MAX_WORTH - COST_PER_STEP * steps) {
                break;
            }
            for at in from.neighbours() {
                if chart.walkable(at) && self.bears(at, WIDE_ENOUGH) {
                    best = best.max(Some((self.worth(at) - COST_PER_STEP * steps, at)));
                }
            }
        }
        best.map(|(_, at)| at)
    }

    fn worth(self, at: Pos) -> i32 {
        let mut worth = -cosine(at - self.enemy, self.front) / 10;
        worth -= COST_PER_LINE_OF_FIRE * self.context.exposure(at) as i32;
        if !self.context.profile_of(self.it).faces(at) {
            worth += OUT_OF_HIS_SIGHT;
        }
        if self.context.side.chart.shelters(at, self.enemy) {
            worth += OWN_COVER;
        }
        worth
    }
}
