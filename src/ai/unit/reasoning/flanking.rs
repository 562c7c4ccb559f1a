//! Finding a flanking position. An enemy faces only one way, so one of two attackers at different angles can hit his
//! side.

use crate::ai::knowledge::{Contact, THREAT_TICKS};
use crate::ai::unit::reasoning::context::UnitContext;
use crate::grid::Pos;
use crate::grid::TileSet;
use crate::toolkit::pathfinding::Flood;

/// The maximum length of a flanking route. It is shorter in a crowded army.
const LONGEST_STEPS: i32 = 18;
const ARMY_STEPS: i32 = 7;
/// A flanking tile must be at least 60 degrees from the front, and is abandoned at 45. These are cosines, in percent.
const WIDE_ENOUGH: i32 = 50;
const TOO_NARROW: i32 = 70;
const NEAREST: i32 = 3;
// The terms of a flanking tile's score.
const COST_PER_STEP: i32 = 4;
const COST_PER_LINE_OF_FIRE: i32 = 30;
const OUT_OF_HIS_SIGHT: i32 = 30;
const OWN_COVER: i32 = 10;
/// The upper bound of a flanking tile's score: directly behind the enemy, out of his sight, and in cover. Distances are
/// rounded, so `cosine` can reach 150.
const MAX_WORTH: i32 = 15 + OUT_OF_HIS_SIGHT + OWN_COVER;

/// The cosine of the angle between two vectors, in percent.
pub(crate) fn cosine(a: Pos, b: Pos) -> i32 {
    let origin = Pos::default();
    100 * a.dot(b) / (a.distance(origin) * b.distance(origin)).max(1)
}

/// One unit's search for a position that flanks one enemy.
#[derive(Clone, Copy)]
pub(crate) struct Flanking<'a> {
    context: UnitContext<'a>,
    it: &'a Contact,
    enemy: Pos,
    /// The vector from the enemy to the ally who is holding his attention.
    front: Pos,
}

impl<'a> Flanking<'a> {
    /// Returns `None` if there is no recent contact or no ally to define the front, so a lone unit cannot flank.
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

    /// Returns the `chosen` tile if it is still valid, and otherwise the best flanking tile.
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

    /// Returns the best flanking tile whose route avoids enemy fire on all but the last step.
    fn best(self) -> Option<Pos> {
        let context = self.context;
        let chart = context.side.chart;
        let longest = if context.side.is_army() {
            ARMY_STEPS
        } else {
            LONGEST_STEPS
        };
        let threats: Vec<&Contact> = context.threats().collect();
        let reach = longest + 1 + context.kind().range();
        // From any other tile, the steps that are left cannot bring the enemy into range.
        let leads_into_range =
            |at: Pos| context.at().steps_to(at) + at.distance(self.enemy) <= reach;
        let is_open = |at: Pos| {
            leads_into_range(at) && threats.iter().all(|it| !context.can_shoot_tile(it, at))
        };
        // A tile is worth most when it is first reached, so it is judged only then.
        let mut judged = TileSet::default();
        let mut best = None;
        for (from, steps) in Flood::new(chart, context.at(), longest, is_open) {
            if best.is_some_and(|(worth, _)| worth > MAX_WORTH - COST_PER_STEP * steps) {
                break;
            }
            for at in from.neighbours() {
                let is_new = !judged.contains(chart, at);
                judged.insert(chart, at);
                if is_new && chart.walkable(at) && self.bears(at, WIDE_ENOUGH) {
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
