//! Turns the side's tactic into places for its units: lanes on the march, and stations in a fight. Roles decide how
//! much they care for a station.

use super::Squad;
use crate::ai::Rulebook;
use crate::ai::script::Formation;
use crate::ai::unit::Mind;
use crate::ai::unit::crossfire::refuges;
use crate::grid::{Buckets, Grid, Pos, PosSet};
use crate::protocol::Alert;

/// A station is thought over again this often; each unit on its own tick, to spread the work.
const RETHINK_TICKS: u32 = 4;
const BOUND_STEPS: usize = 4;
/// A line is dressed on a point this many tiles ahead, and breaks up this near to its goal.
const LINE_AHEAD: i32 = 10;
const LINE_BREAKS: i32 = 6;
const LANE_WIDTH: i32 = 3;

struct Ground<'a> {
    chart: &'a Grid,
    here: Pos,
    target: Pos,
    /// Where the target could duck to.
    refuges: Vec<Pos>,
    /// The middle of the unit's own group.
    group: Pos,
    /// Its place in that group, from 0.
    rank: usize,
    taken: &'a PosSet,
}

impl Ground<'_> {
    /// Tiles with a line onto `onto`, between `near` and `far` tiles from it.
    fn firing_points(&self, onto: Pos, near: i32, far: i32) -> impl Iterator<Item = Pos> {
        let ring = onto
            .square(far)
            .filter(move |&at| onto.within(at, far) && !onto.within(at, near - 1));
        let open = |at: &Pos| {
            self.chart.connected(self.here, *at)
                && !self.chart.tile(*at).is_door()
                && !self.taken.contains(at)
        };
        ring.filter(open)
            .filter(move |&at| self.chart.line_clear(at, onto))
    }

    /// A tile well round to one side of the target, with a line onto him and onto wherever he hides from the group.
    /// Odd ranks take the other side.
    fn flank(&self) -> Option<Pos> {
        let front = self.group - self.target;
        let aside = if self.rank.is_multiple_of(2) {
            Pos::new(-front.y, front.x)
        } else {
            Pos::new(front.y, -front.x)
        };
        let cosine = |a: Pos, b: Pos| {
            100 * a.dot(b) / (a.distance(Pos::default()) * b.distance(Pos::default())).max(1)
        };
        let hideouts: Vec<Pos> = self
            .refuges
            .iter()
            .copied()
            .filter(|&at| !self.chart.line_clear(self.group, at))
            .collect();
        self.firing_points(self.target, 3, 6).max_by_key(|&at| {
            let bearing = at - self.target;
            let exposed = 30 * i32::from(!self.chart.covered(self.target, at));
            let overlooked = hideouts
                .iter()
                .filter(|&&hideout| self.chart.line_clear(at, hideout))
                .count();
            let cutoff = (60 * overlooked / hideouts.len().max(1)) as i32;
            cosine(bearing, aside) / 4 - cosine(bearing, front) / 4 + exposed + cutoff
                - 4 * self.chart.estimate(self.here, at)
        })
    }

    /// A tile outside the target's room that covers one of its doors.
    fn exit(&self) -> Option<Pos> {
        let regions = self.chart.regions();
        let doors = &regions.near(self.target)?.doors;
        let door = *doors.get(self.rank % doors.len().max(1))?;
        let outside = self
            .firing_points(door, 2, 5)
            .filter(|&at| regions.at(at) != regions.at(self.target));
        outside.min_by_key(|&at| {
            self.chart.estimate(self.here, at) + 3 * (at.distance(door) - 4).abs()
        })
    }

    /// A few steps on for one half of the group, and a halt for the other.
    fn bound(&self, now: u32) -> Option<Pos> {
        if (self.rank + (now / RETHINK_TICKS) as usize).is_multiple_of(2) {
            return Some(self.here);
        }
        let path = self.chart.path(self.here, self.target)?;
        path.get(BOUND_STEPS.min(path.len().checked_sub(4)?))
            .copied()
    }

    fn rally(&self) -> Option<Pos> {
        self.chart.reachable_near(
            self.group + (self.group - self.target).scaled_to(5),
            self.here,
        )
    }
}

impl Squad {
    /// A column meets the enemy one at a time and all from one side. A line meets him together, with crossing fire.
    pub(super) fn march_abreast(&mut self, book: &Rulebook, mut party: Vec<usize>) {
        let (chart, minds) = (&self.common.chart, &mut self.minds);
        let spacing = self
            .common
            .plan
            .tactic(&book.playbook)
            .map_or(0, |tactic| tactic.spacing);
        let goal = party.last().and_then(|&lead| minds[lead].running.sweep);
        let line = goal.zip(Pos::mean(party.iter().map(|&index| minds[index].body.at)));
        let Some((goal, middle)) =
            line.filter(|&(goal, middle)| spacing > 0 && !middle.within(goal, LINE_BREAKS))
        else {
            return;
        };
        let across = Pos::new(middle.y - goal.y, goal.x - middle.x);
        party.sort_by_key(|&index| minds[index].body.at.dot(across));
        for (&index, rank) in party.iter().zip(0..) {
            let (here, offset) = (
                minds[index].body.at,
                (2 * rank + 1 - party.len() as i32) * spacing / 2,
            );
            let place = middle + across.scaled_to(offset);
            // One who is out of his place makes for it first, or he would keep level and never close the gap.
            let astray = (here - place).dot(across).abs() > LANE_WIDTH * middle.distance(goal);
            let ahead = if astray { 2 } else { LINE_AHEAD };
            let lane = chart.reachable_near(
                place + (goal - middle).scaled_to(ahead.min(middle.distance(goal))),
                here,
            );
            // A lane on the wrong side of a wall would lead him off by himself.
            let detour = |lane| {
                chart.estimate(here, lane) + chart.estimate(lane, goal) - chart.estimate(here, goal)
            };
            minds[index].running.lane = lane.filter(|&lane| detour(lane) <= 2 * offset.abs() + 4);
        }
    }

    pub(super) fn assign_stations(&mut self, book: &Rulebook) {
        let formation = self
            .common
            .plan
            .tactic(&book.playbook)
            .map_or(Formation::Free, |tactic| tactic.formation);
        if formation == Formation::Free {
            return;
        }
        let (now, fresh) = (
            self.common.now,
            self.common.plan.reviewed_at == self.common.now,
        );
        let fighting = |mind: &Mind| mind.body.active() && mind.body.alert == Alert::Hostile;
        let fighters = self.minds.iter().filter(|mind| fighting(mind));
        let near: Buckets<(Pos, u32)> = fighters
            .map(|mind| (mind.body.at, (mind.body.at, mind.quirk)))
            .collect();
        let mut taken: PosSet = self
            .minds
            .iter()
            .filter_map(|mind| mind.running.station)
            .collect();
        for mind in self.minds.iter_mut().filter(|mind| fighting(mind)) {
            let turn = if formation == Formation::Bounds {
                now
            } else {
                now + mind.quirk
            };
            if !(turn.is_multiple_of(RETHINK_TICKS) || fresh && mind.running.station.is_none()) {
                continue;
            }
            let (here, chart) = (mind.body.at, &self.common.chart);
            let old = mind
                .running
                .station
                .take()
                .inspect(|station| _ = taken.remove(station));
            let Some(enemy) = mind.memory.contacts.first() else {
                continue;
            };
            let (target, refuges) = (enemy.seen.at, refuges(chart, &enemy.seen));
            let company = near.nearest(here, 12, 6);
            let group = Pos::mean(company.iter().map(|&(at, _)| at)).unwrap_or(here);
            let rank = company
                .iter()
                .filter(|&&(_, quirk)| quirk < mind.quirk)
                .count();
            let ground = Ground {
                chart,
                here,
                target,
                refuges,
                group,
                rank,
                taken: &taken,
            };
            let still_bears =
                |&station: &Pos| station.within(target, 7) && chart.line_clear(station, target);
            mind.running.station = match formation {
                Formation::Free => None,
                // A flank is kept while it has its line, or the flanker would chase a moving idea.
                Formation::Flanks => old.filter(still_bears).or_else(|| ground.flank()),
                Formation::Exits => ground.exit(),
                Formation::Bounds => ground.bound(now),
                Formation::Rally => ground.rally(),
            };
            taken.extend(mind.running.station);
        }
    }
}
