//! Turns the side's tactic into positions for its units: lanes on the march, and stations in a fight. Each role decides
//! how much weight to give to a station.

use crate::ai::knowledge::SideKnowledge;
use crate::ai::rulebook::Rulebook;
use crate::ai::script::Formation;
use crate::ai::unit::Mind;
use crate::ai::unit::me::SelfKnowledge;
use crate::ai::unit::reasoning::cosine;
use crate::ai::unit::reasoning::crossfire::refuges;
use crate::grid::{Buckets, Grid, Pos, PosSet};

/// The ticks between updates of a unit's station. The units are staggered to spread the CPU cost.
const RETHINK_TICKS: u32 = 4;
/// A unit's group is the nearest `GROUP` fighters within `GROUP_RANGE`.
const GROUP: usize = 6;
const GROUP_RANGE: i32 = 12;
/// A flanking station is kept while it has a clear line to the enemy and is within this range of him.
const FLANK_RANGE: i32 = 7;
/// One bound advances this many steps, and stops at least this many steps short of the enemy.
const BOUND_STEPS: usize = 4;
const RALLY_DISTANCE: i32 = 5;
/// A marching line aims at a point `LINE_AHEAD` tiles ahead, and breaks up within `LINE_BREAKS` of its goal.
const LINE_AHEAD: i32 = 10;
const LINE_BREAKS: i32 = 6;
const LANE_WIDTH: i32 = 3;

/// The inputs for choosing one unit's station.
struct StationFinder<'a> {
    chart: &'a Grid,
    here: Pos,
    target: Pos,
    /// Where the target could duck to.
    refuges: Vec<Pos>,
    /// The centroid of the unit's group.
    group: Pos,
    /// The unit's index in that group, from 0.
    rank: usize,
    taken: &'a PosSet,
}

impl StationFinder<'_> {
    /// Returns the tiles with a clear line to `onto`, between `near` and `far` tiles from it.
    fn firing_points(&self, onto: Pos, near: i32, far: i32) -> impl Iterator<Item = Pos> {
        let chart = self.chart;
        onto.square(far).filter(move |&at| {
            onto.within(at, far)
                && !onto.within(at, near - 1)
                && chart.connected(self.here, at)
                && !chart.tile(at).is_door()
                && !self.taken.contains(&at)
                && chart.line_clear(at, onto)
        })
    }

    /// Returns a tile well to one side of the target, with a clear line to him and to the tiles where he could hide
    /// from the group. Odd and even ranks take opposite sides.
    fn flank(&self) -> Option<Pos> {
        const PAST_HIS_COVER: i32 = 30;
        const OVER_ALL_HIDEOUTS: usize = 60;
        const COST_PER_STEP: i32 = 4;
        let chart = self.chart;
        let front = self.group - self.target;
        let aside = if self.rank.is_multiple_of(2) {
            Pos::new(-front.y, front.x)
        } else {
            Pos::new(front.y, -front.x)
        };
        let mut hideouts = self.refuges.clone();
        hideouts.retain(|&at| !chart.line_clear(self.group, at));
        self.firing_points(self.target, 3, 6).max_by_key(|&at| {
            let bearing = at - self.target;
            let mut worth = cosine(bearing, aside) / 4 - cosine(bearing, front) / 4;
            if !chart.shelters(self.target, at) {
                worth += PAST_HIS_COVER;
            }
            let overlooked = hideouts
                .iter()
                .filter(|&&hideout| chart.line_clear(at, hideout));
            worth += (OVER_ALL_HIDEOUTS * overlooked.count() / hideouts.len().max(1)) as i32;
            worth - COST_PER_STEP * chart.estimate(self.here, at)
        })
    }

    /// A tile outside the target's room that covers one of its doors.
    fn exit(&self) -> Option<Pos> {
        const BEST_RANGE: i32 = 4;
        let regions = self.chart.regions();
        let doors = &regions.near(self.target)?.doors;
        let door = doors[self.rank.checked_rem(doors.len())?];
        let outside = self
            .firing_points(door, 2, 5)
            .filter(|&at| regions.at(at) != regions.at(self.target));
        outside.min_by_key(|&at| {
            self.chart.estimate(self.here, at) + 3 * (at.distance(door) - BEST_RANGE).abs()
        })
    }

    /// Bounding overwatch: half of the group advances a few steps while the other half stands still.
    fn bound(&self, now: u32) -> Option<Pos> {
        if (self.rank + (now / RETHINK_TICKS) as usize).is_multiple_of(2) {
            return Some(self.here);
        }
        let path = self.chart.path(self.here, self.target)?;
        let farthest = path.len().checked_sub(BOUND_STEPS)?;
        path.get(BOUND_STEPS.min(farthest)).copied()
    }

    fn rally(&self) -> Option<Pos> {
        let behind = self.group + (self.group - self.target).scaled_to(RALLY_DISTANCE);
        self.chart.reachable_near(behind, self.here)
    }
}

fn is_fighting(me: &SelfKnowledge) -> bool {
    me.body.active() && me.is_hostile()
}

/// Gives each fighter whose turn it is the station that the tactic's formation calls for.
pub(super) fn assign_stations(knowledge: &SideKnowledge, minds: &mut [Mind], book: &Rulebook) {
    let formation = knowledge
        .plan
        .tactic(&book.playbook)
        .map_or(Formation::Free, |tactic| tactic.formation);
    if formation == Formation::Free {
        return;
    }
    let chart = &knowledge.chart;
    let fighters = minds
        .iter()
        .map(|mind| &mind.me)
        .filter(|me| is_fighting(me));
    let near: Buckets<(Pos, u32)> = fighters
        .map(|me| (me.body.at, (me.body.at, me.tie_breaker)))
        .collect();
    let mut taken: PosSet = minds
        .iter()
        .filter_map(|mind| mind.me.assignment.station)
        .collect();
    for me in minds.iter_mut().map(|mind| &mut mind.me) {
        if !is_fighting(me) || !is_due(me, formation, knowledge) {
            continue;
        }
        let old = me.assignment.station.take();
        if let Some(old) = old {
            taken.remove(&old);
        }
        let Some(enemy) = me.memory.contacts.first() else {
            continue;
        };
        let target = enemy.seen.at;
        let group = near.nearest(me.body.at, GROUP_RANGE, GROUP);
        let finder = StationFinder {
            chart,
            here: me.body.at,
            target,
            refuges: refuges(chart, &enemy.seen),
            group: Pos::mean(group.iter().map(|&(at, _)| at)).unwrap_or(me.body.at),
            rank: group
                .iter()
                .filter(|&&(_, tie_breaker)| tie_breaker < me.tie_breaker)
                .count(),
            taken: &taken,
        };
        let still_bears = |&station: &Pos| {
            station.within(target, FLANK_RANGE) && chart.line_clear(station, target)
        };
        me.assignment.station = match formation {
            Formation::Free => None,
            // Keep a flanking station while it has a line to the target, or the flanker would chase an ever-changing
            // goal.
            Formation::Flanks => old.filter(still_bears).or_else(|| finder.flank()),
            Formation::Exits => finder.exit(),
            Formation::Bounds => finder.bound(knowledge.now),
            Formation::Rally => finder.rally(),
        };
        if let Some(station) = me.assignment.station {
            taken.insert(station);
        }
    }
}

/// Whether a unit's station is due for an update. Bounding units all update on the same tick, so that the halves swap
/// together.
fn is_due(me: &SelfKnowledge, formation: Formation, knowledge: &SideKnowledge) -> bool {
    let offset = if formation == Formation::Bounds {
        0
    } else {
        me.tie_breaker
    };
    let just_reviewed = knowledge.plan.reviewed_at == knowledge.now;
    (knowledge.now + offset).is_multiple_of(RETHINK_TICKS)
        || just_reviewed && me.assignment.station.is_none()
}

/// Spreads the party into a line abreast. A column would meet the enemy one unit at a time and from one direction,
/// whereas a line meets him together and with crossfire.
pub(super) fn march_abreast(chart: &Grid, spacing: i32, party: &mut [&mut Mind]) {
    let goal = party.last().and_then(|lead| lead.me.assignment.sweep);
    let middle = Pos::mean(party.iter().map(|mind| mind.me.body.at));
    let (Some(goal), Some(middle)) = (goal, middle) else {
        return;
    };
    if spacing == 0 || middle.within(goal, LINE_BREAKS) {
        return;
    }
    // Do not form a line on a winding route, where marching straight ahead would run into a wall.
    let winds = |mind: &&mut Mind| {
        let at = mind.me.body.at;
        2 * chart.estimate(at, goal) > 3 * at.steps_to(goal)
    };
    if party.iter().all(winds) {
        return;
    }
    let distance = middle.distance(goal);
    let across = Pos::new(middle.y - goal.y, goal.x - middle.x);
    let size = party.len() as i32;
    party.sort_by_cached_key(|mind| mind.me.body.at.dot(across));
    for (mind, rank) in party.iter_mut().zip(0..) {
        let here = mind.me.body.at;
        let offset = (2 * rank + 1 - size) * spacing / 2;
        let place = middle + across.scaled_to(offset);
        // A unit that is out of position moves sideways first, or it would keep level and never close the gap.
        let astray = (here - place).dot(across).abs() > LANE_WIDTH * distance;
        let ahead = if astray { 2 } else { LINE_AHEAD };
        let lane =
            chart.reachable_near(place + (goal - middle).scaled_to(ahead.min(distance)), here);
        // Reject a lane on the far side of a wall, which would separate the unit from the party.
        let detour = |lane| {
            chart.estimate(here, lane) + chart.estimate(lane, goal) - chart.estimate(here, goal)
        };
        mind.me.assignment.lane = lane.filter(|&lane| detour(lane) <= 2 * offset.abs() + 4);
    }
}
