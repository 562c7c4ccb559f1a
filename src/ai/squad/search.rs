//! Sends those with no enemy in mind to look for one: in pairs over the belief map, or together across a battlefield.

use super::belief::Belief;
use super::{Calling, Squad};
use crate::ai::Rulebook;
use crate::ai::script::System;
use crate::ai::unit::Mind;
use crate::grid::{Buckets, Pos};
use crate::rules::Trait;
use std::collections::BTreeMap;

/// Each searcher is given a new place to look this often, unless he gets there first.
const REDIRECT_TICKS: u32 = 6;
/// A contact older than this is lost, and its trail is followed instead.
const LOST_TICKS: u32 = 2;
/// Up to this many hunt as one party, abreast. In a larger side, each keeps the place in the line that he started in.
const PARTY: usize = 12;

impl Squad {
    pub(super) fn direct_search(&mut self, book: &Rulebook) {
        let doctrine = self.common.doctrine(book);
        if self.common.calling() == Calling::Intruder || !doctrine.uses(System::Reports) {
            return;
        }
        self.minds
            .iter_mut()
            .for_each(|mind| mind.running.lane = None);
        let walks = |mind: &Mind| !book.rules.kind(mind.body.kind).is(Trait::Fixture);
        let party = |(index, mind): (usize, &Mind)| {
            (mind.in_touch() && mind.body.alert.is_roused() && walks(mind)).then_some(index)
        };
        let party: Vec<usize> = self.minds.iter().enumerate().filter_map(party).collect();
        if party.is_empty()
            || self
                .common
                .board
                .recent(self.common.now, LOST_TICKS)
                .next()
                .is_some()
        {
            self.common.board.running.belief = Belief::default();
            return self.march_to_the_guns(&party);
        }
        if doctrine.uses(System::Belief) {
            self.update_belief(book, &party);
        }
        if !self.common.board.running.belief.tiles.is_empty() {
            self.sweep_in_pairs(&party);
        } else if self.common.calling() == Calling::Soldier {
            self.hunt(&party);
        }
        if self.common.calling() == Calling::Soldier && party.len() <= PARTY {
            self.march_abreast(book, party);
        }
    }

    /// Those too far off to have been told of any one enemy head for the nearest reported.
    fn march_to_the_guns(&mut self, party: &[usize]) {
        let common = &mut self.common;
        common.board.running.hunt = None;
        for &index in party {
            let mind = &mut self.minds[index];
            let due = mind.running.sweep.is_none()
                || (common.now + mind.quirk).is_multiple_of(2 * REDIRECT_TICKS);
            if !mind.memory.contacts.is_empty() {
                mind.running.sweep = None;
            } else if due {
                let places = common
                    .board
                    .recent(common.now, LOST_TICKS)
                    .map(|contact| contact.seen.at);
                mind.running.sweep = places.min_by_key(|at| at.distance_squared(mind.body.at));
            }
        }
    }

    fn update_belief(&mut self, book: &Rulebook, party: &[usize]) {
        let common = &mut self.common;
        let (chart, board) = (&common.chart, &mut common.board);
        let sighted = board
            .contacts
            .values()
            .map(|contact| (contact.tick, contact.seen.at));
        let reported = party
            .iter()
            .map(|&index| &self.minds[index].awareness)
            .filter(|_| common.briefing.front.is_none());
        let lead = sighted
            .chain(reported.filter_map(|it| Some((it.since, it.focus?))))
            .max();
        let belief = &mut board.running.belief;
        if let Some((tick, at)) = lead.filter(|&(tick, at)| {
            belief
                .origin
                .is_none_or(|(origin, since)| tick > since && at != origin)
        }) {
            *belief = Belief::starting_at(chart, at, tick);
        }
        let eyes: Buckets<usize> = party
            .iter()
            .map(|&index| (self.minds[index].body.at, index))
            .collect();
        belief.advance(chart, |at| {
            let mut watched = false;
            eyes.visit(at, 9, |eye, index| {
                let body = &self.minds[index].body;
                watched = watched
                    || eye.steps_to(at) <= 1
                    || book.rules.kind(body.kind).makes_out(
                        chart,
                        eye,
                        body.facing,
                        body.alert,
                        at,
                    );
            });
            watched
        });
    }

    /// Each pair takes the likeliest room for its distance, and no two pairs take the same one.
    fn sweep_in_pairs(&mut self, party: &[usize]) {
        let (now, chart, belief) = (
            self.common.now,
            &self.common.chart,
            &self.common.board.running.belief,
        );
        let regions = chart.regions();
        let mut rooms: BTreeMap<usize, (i32, Vec<Pos>)> = BTreeMap::new();
        for &(at, steps) in &belief.tiles {
            if let Some(room) = regions.at(at).map(|id| rooms.entry(id).or_default()) {
                room.0 += Belief::weight(steps);
                room.1.push(at);
            }
        }
        // Soldiers who split up are beaten piecemeal, so they search as one party.
        let size = if self.common.calling() == Calling::Soldier {
            PARTY
        } else {
            2
        };
        let mut waiting = party.to_vec();
        while let Some(lead) = waiting.pop() {
            let here = self.minds[lead].body.at;
            waiting.sort_by_key(|&index| -self.minds[index].body.at.steps_to(here));
            let wings = waiting.split_off(waiting.len().saturating_sub(size - 1));
            waiting.sort_unstable();
            let old = self.minds[lead].running.sweep;
            let kept = old
                .and_then(|at| regions.at(at))
                .filter(|id| rooms.contains_key(id));
            let worth = |(weight, tiles): &(i32, Vec<Pos>)| {
                100 * weight.min(&600) / (6 + chart.estimate(here, tiles[0]))
            };
            let best = || {
                rooms
                    .iter()
                    .max_by_key(|(_, room)| worth(room))
                    .map(|(&id, _)| id)
            };
            let Some((_, tiles)) = kept.or_else(best).and_then(|id| rooms.remove(&id)) else {
                continue;
            };
            let stands = old.filter(|at| tiles.contains(at) && !now.is_multiple_of(REDIRECT_TICKS));
            let to = stands.or(tiles
                .iter()
                .copied()
                .min_by_key(|&at| chart.estimate(here, at)));
            self.minds[lead].running.sweep = to;
            // The wing takes the far end of the same room, so the two cones cover different ground.
            let far = to.and_then(|to| tiles.iter().copied().max_by_key(|at| at.steps_to(to)));
            for wing in wings {
                let sweep = &mut self.minds[wing].running.sweep;
                *sweep = sweep.filter(|at| tiles.contains(at)).or(far);
            }
        }
    }

    /// With no trail at all: the enemy's end first, then whichever ground has gone longest unvisited.
    fn hunt(&mut self, party: &[usize]) {
        let common = &mut self.common;
        let (now, chart, notes) = (common.now, &common.chart, &mut common.board.running);
        if party.len() > PARTY && common.board.contacts.is_empty() && notes.searched.is_empty() {
            // Until someone reaches the far end, each keeps his own place in the line.
            if party
                .iter()
                .all(|&index| self.minds[index].running.waypoint == 0)
            {
                return;
            }
        }
        let places = || party.iter().map(|&index| self.minds[index].body.at);
        let here = self.minds[party[0]].body.at;
        if let Some(reached) = notes.hunt.take_if(|goal| {
            places().any(|at| at.steps_to(*goal) <= 2) || !chart.connected(here, *goal)
        }) {
            notes.searched.retain(|&(at, _)| at != reached);
            notes.searched.push((reached, now));
        }
        if notes.hunt.is_none() {
            let staleness = |at: Pos| {
                let looked = notes
                    .searched
                    .iter()
                    .filter(|(searched, _)| searched.within(at, 5))
                    .map(|&(_, tick)| tick)
                    .max();
                looked.map_or(200, |tick| (now - tick).min(200) as i32)
            };
            let centres = chart
                .regions()
                .all
                .iter()
                .filter(|it| it.size > 3 && chart.connected(here, it.centre))
                .map(|it| it.centre);
            let stalest = centres.map(|at| {
                (
                    staleness(at) - chart.estimate(here, at) + self.random.between(0, 12),
                    at,
                )
            });
            let front = common
                .briefing
                .front
                .filter(|_| notes.searched.is_empty() && common.board.blood_at == 0);
            notes.hunt = front
                .and_then(|front| chart.reachable_near(front, here))
                .or_else(|| stalest.max().map(|(_, at)| at));
        }
        party
            .iter()
            .for_each(|&index| self.minds[index].running.sweep = notes.hunt);
    }
}
