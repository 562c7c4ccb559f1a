//! Takes a tick's senses into each mind, and passes reports by way of the blackboard.

use super::{Calling, Squad, View};
use crate::ai::Rulebook;
use crate::ai::unit::Mind;
use crate::ai::unit::awareness::Stimulus;
use crate::ai::unit::memory::{Contact, Source};
use crate::grid::{Buckets, PosSet, Tile};
use crate::protocol::{Alert, Body, Cause, Event, Order, Senses, Side, UnitSenses};
use crate::rules::Trait;

/// A unit takes in this many of the reported contacts: the nearest.
const REPORTS: usize = 4;

impl Mind {
    pub(super) fn in_touch(&self) -> bool {
        self.awareness.linked && !self.awareness.jammed && self.body.standing()
    }
}

impl Squad {
    pub fn perceive(&mut self, book: &Rulebook, mut senses: Senses, events: &mut Vec<Event>) {
        senses
            .units
            .retain(|unit| self.mind(unit.body.id).is_some());
        self.take_bearings(book, &mut senses);
        let no_cones = PosSet::default();
        let view = View::new(&self.common, book, None, &no_cones);
        // Reports are read before this tick's are posted, so word takes a tick to get round.
        let reports: Buckets<&Contact> = view
            .board
            .recent(view.now, 2)
            .map(|contact| (contact.seen.at, contact))
            .collect();
        for (mind, felt) in self.minds.iter_mut().zip(&senses.units) {
            let before = std::mem::replace(&mut mind.body, felt.body);
            if !mind.body.standing() {
                mind.fall();
                continue;
            }
            mind.notice(felt, before.condition, &view, events);
            if view.shares() && mind.in_touch() {
                mind.read_reports(&reports, &view, events);
            }
            mind.review_memory(felt, &view);
            mind.take_stock(&before, &view);
        }
        let shares = view.shares();
        let fallen = |target| {
            senses
                .units
                .iter()
                .any(|unit| unit.bodies.iter().any(|body| body.id == target))
        };
        for mind in &mut self.minds {
            if matches!(mind.order, Order::Stalk(target) | Order::Take(target) if fallen(target)) {
                mind.order = Order::Follow;
            }
        }
        self.post_reports(book, &senses.units, shares);
        self.roll_call(book, events);
        self.learn(book, &senses.units);
    }

    fn take_bearings(&mut self, book: &Rulebook, senses: &mut Senses) {
        let common = &mut self.common;
        (common.now, common.cap, common.alarm) = (senses.tick, senses.cap, senses.alarm);
        common.goals = std::mem::take(&mut senses.goals);
        for &(at, cell) in &senses.terrain {
            common.chart.set(at, cell);
            common.board.wedges.retain(|&wedge| wedge != at);
            common
                .board
                .wedges
                .extend((cell.tile() == Tile::WedgedDoor).then_some(at));
        }
        common
            .board
            .thrown
            .retain(|hazard| hazard.due > senses.tick);
        if senses.units.iter().any(|unit| unit.hurt + unit.dealt > 0) {
            common.board.blood_at = senses.tick;
        }

        // A colleague's running feet are no cause for alarm.
        let own: Buckets<()> = senses
            .units
            .iter()
            .filter(|it| it.body.standing())
            .map(|it| (it.body.at, ()))
            .collect();
        for unit in &mut senses.units {
            unit.heard
                .take_if(|heard| !heard.bang && !own.nearest(heard.at, 0, 1).is_empty());
        }

        if common.calling() == Calling::Intruder {
            let spotted = |unit: &UnitSenses| {
                unit.hurt_from.is_some()
                    || unit.seen.iter().any(|it| {
                        let kind = book.rules.kind(it.kind);
                        let sees = || {
                            kind.makes_out(&common.chart, it.at, it.facing, it.alert, unit.body.at)
                        };
                        it.alert == Alert::Hostile
                            && kind.can_fight()
                            && (it.aim.is_some() || sees())
                    })
            };
            if senses.units.iter().any(spotted) {
                common.board.spotted_at = Some(senses.tick);
            }
            let (sites, tried) = (&common.goals.sites, &mut common.board.running.sites_tried);
            let reached = |body: &Body| {
                sites
                    .get(*tried % sites.len().max(1))
                    .is_some_and(|at| at.steps_to(body.at) <= 1)
            };
            *tried += usize::from(senses.units.iter().any(|unit| reached(&unit.body)));
        }
    }

    fn post_reports(&mut self, book: &Rulebook, units: &[UnitSenses], shares: bool) {
        let (now, board) = (self.common.now, &mut self.common.board);
        let mut fallen = Vec::new();
        let (mut toward, mut looks) = (0, 0);
        for (mind, felt) in self
            .minds
            .iter()
            .zip(units)
            .filter(|(mind, _)| shares && mind.in_touch())
        {
            for contact in mind
                .memory
                .contacts
                .iter()
                .filter(|it| it.tick == now && it.source == Source::Sight)
            {
                let report = Contact {
                    source: Source::Report,
                    ..*contact
                };
                if let Some(old) = board
                    .contacts
                    .insert(contact.seen.id, report)
                    .filter(|old| old.tick + 1 == now)
                {
                    toward += (old.seen.at.steps_to(mind.body.at)
                        - contact.seen.at.steps_to(mind.body.at))
                    .signum();
                    looks += 1;
                }
            }
            for body in &felt.bodies {
                if !body.side.opposes(mind.body.side) {
                    board.mourned.insert(body.id);
                } else if board.contacts.remove(&body.id).is_some() {
                    fallen.push(body.id);
                }
            }
        }
        if looks > 0 {
            board.running.closing = (3 * board.running.closing + 100 * toward / looks) / 4;
        }
        board
            .contacts
            .retain(|_, contact| contact.age(now) < book.rules.numbers.alert.memory_ticks);
        for mind in self.minds.iter_mut().filter(|mind| mind.in_touch()) {
            fallen.iter().for_each(|&id| mind.memory.forget(id));
        }
    }

    /// A guard who has been silent too long is missed, and the two nearest to his post are sent to look.
    fn roll_call(&mut self, book: &Rulebook, events: &mut Vec<Event>) {
        let common = &mut self.common;
        if common.side != Side::Red || !common.briefing.roll_call {
            return;
        }
        let has_radio = |mind: &Mind| {
            book.rules.kind(mind.body.kind).is(Trait::Radio)
                && book.rules.kind(mind.body.kind).can_fight()
        };
        let mut missed = None;
        for mind in self.minds.iter().filter(|mind| has_radio(mind)) {
            let id = mind.body.id;
            if mind.body.standing() {
                common.board.silent.remove(&id);
                common.board.mourned.remove(&id);
            } else if !common.board.mourned.contains(&id) {
                let since = *common.board.silent.entry(id).or_insert(common.now);
                let overdue = common.now >= since + book.rules.numbers.alert.roll_call_ticks;
                missed = missed.or(mind
                    .post
                    .route
                    .first()
                    .filter(|_| overdue)
                    .map(|&post| (id, post)));
            }
        }
        let Some((id, post)) = missed else { return };
        common.board.mourned.insert(id);
        let no_cones = PosSet::default();
        let view = View::new(common, book, None, &no_cones);
        let free = |mind: &&mut Mind| {
            mind.body.active()
                && has_radio(mind)
                && mind.body.alert != Alert::Hostile
                && !mind.awareness.jammed
        };
        let mut free: Vec<&mut Mind> = self.minds.iter_mut().filter(free).collect();
        free.sort_by_key(|mind| view.chart.estimate(mind.body.at, post));
        for mind in free.into_iter().take(2) {
            mind.stir(
                Stimulus {
                    source: Some(id),
                    ..Stimulus::new(Alert::Searching, Cause::Missing, Some(post))
                },
                &view,
                events,
            );
            (mind.awareness.news, mind.awareness.linked) = (None, true);
        }
    }
}

impl Mind {
    /// Whatever it was doing and was told to do ends with it.
    fn fall(&mut self) {
        self.order = Order::default();
        (
            self.awareness.news,
            self.awareness.linked,
            self.awareness.suspicion,
        ) = (None, false, 0);
        self.memory.contacts.clear();
        self.running = Default::default();
    }

    fn read_reports(&mut self, reports: &Buckets<&Contact>, view: &View, events: &mut Vec<Event>) {
        let most = if view.calling == Calling::Intruder {
            2 * REPORTS
        } else {
            REPORTS
        };
        let near = reports.nearest(self.body.at, view.rules.numbers.body.radio_reach, most);
        if let Some(nearest) = near.first().filter(|_| view.calling == Calling::Sentry) {
            self.stir(
                Stimulus::new(Alert::Hostile, Cause::Radio, Some(nearest.seen.at)),
                view,
                events,
            );
        }
        near.into_iter()
            .for_each(|&contact| self.memory.record(contact));
    }
}
