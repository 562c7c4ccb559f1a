//! Leads each squad from its guardroom into a fight.
//!
//! A squad marches to the latest report and halts short of it. From there it works through the steps of the side's
//! tactic, which say when to split, throw, count and go in. This file keeps the squad's state and target. What each
//! member does about them is in `assets/routines/squad.lua`.

use crate::ai::knowledge::{Duty, SideKnowledge, SideView, Squad, THREAT_TICKS};
use crate::ai::rulebook::Rulebook;
use crate::ai::script::{Expr, Fact, Posture, Step, System};
use crate::ai::squad::march::{self, Places};
use crate::ai::squad::membership::{self, enemy_of, index_of, members};
use crate::ai::squad::{squad_events, squad_status};
use crate::ai::unit::Mind;
use crate::ai::unit::stimulus::Stimulus;
use crate::grid::Pos;
use crate::protocol::{Alert, Cause, Event, SquadState};
use crate::rules::Trait;

/// A fight is over once nobody has had a line of fire for this long.
const LULL_TICKS: u32 = 6;
/// How long a squad counts as entering after it goes in.
const ENTRY_TICKS: u32 = 5;
/// A noise distracts a squad only if the enemy has not been seen for this long.
const DISTRACTION_TICKS: u32 = 6;
/// How long a squad searches where the objective was, before it moves on to the exit.
const SWEEP_TICKS: u32 = 10;
/// An enemy who was seen to move this recently is on the move.
const MOVING_TICKS: u32 = 2;
/// A squad gives up on a report that it has not been able to reach in this long.
const STALE_LEAD_TICKS: u32 = 150;
const CHASE_STEPS: i32 = 16;

pub(super) fn lead(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    book: &Rulebook,
    is_easing_off: bool,
    events: &mut Vec<Event>,
) {
    let side = SideView::new(knowledge, book);
    let mut squads = side.squads.to_vec();
    membership::update(&mut squads, minds, &side);
    let mut places = Vec::new();
    for squad in &mut squads {
        let mut drill = Drill {
            squad,
            minds,
            side: &side,
            is_withdrawing: knowledge.plan.posture == Posture::Withdraw,
            may_march: !is_easing_off || side.now.is_multiple_of(2),
            events,
        };
        places.extend(drill.run());
        events.extend(squad_events::call_out(squad, minds, &side));
    }
    squad_events::report(side.squads, &squads, knowledge.side, &side, events);

    for mind in minds.iter_mut() {
        mind.me.assignment.squad = None;
        mind.me.assignment.place = None;
    }
    for (number, squad) in squads.iter().enumerate() {
        for &id in &squad.members {
            if let Some(index) = index_of(minds, id) {
                minds[index].me.assignment.squad = Some(number);
            }
        }
    }
    for (id, place) in places {
        if let Some(index) = index_of(minds, id) {
            minds[index].me.assignment.place = Some(place);
        }
    }
    knowledge.plan.squads = squads;
}

/// Takes every squad off its step, because the side's tactic has changed.
pub(super) fn restart_all(squads: &mut [Squad], now: u32, events: &mut Vec<Event>) {
    for squad in squads.iter_mut().filter(|squad| squad.step.is_some()) {
        events.extend(squad_events::end_of_steps(squad));
        squad.drop_the_plan(now);
    }
}

struct Drill<'a> {
    squad: &'a mut Squad,
    minds: &'a mut [Mind],
    side: &'a SideView<'a>,
    is_withdrawing: bool,
    may_march: bool,
    events: &'a mut Vec<Event>,
}

impl Drill<'_> {
    fn run(&mut self) -> Places {
        let now = self.side.now;
        if !members(self.squad, self.minds).any(|mind| mind.me.body.alert.is_roused()) {
            self.squad.drop_the_plan(now);
            self.squad.has_a_lead = false;
            self.squad.state = SquadState::Standby;
            return Vec::new();
        }
        self.read_reports();
        self.squad.has_a_lead &= now < self.squad.reported_at + STALE_LEAD_TICKS;
        self.keep_everyone_roused();
        self.squad.status = squad_status::count(self.squad, self.minds, self.side);
        if self.squad.status.exposed + self.squad.status.shots > 0 {
            self.squad.engaged_at = Some(now);
        }

        let mut places = Vec::new();
        if !self.side.doctrine.uses(System::Tactics) || now < self.squad.scattered_until {
            self.squad.drop_the_plan(now);
            let target = self.squad.target;
            let is_there =
                members(self.squad, self.minds).any(|it| it.me.body.at.steps_to(target) <= 2);
            self.squad.has_a_lead &= !is_there;
        } else {
            self.work_through_the_steps();
            if self.squad.step.is_none() {
                places = self.approach();
            }
        }
        self.squad.state = self.next_state();
        match self.squad.state {
            SquadState::Mustering => march::stack(self.squad, self.minds, self.side),
            SquadState::Withdrawing if self.marches() => {
                march::retreat(self.squad, self.minds, self.side)
            }
            SquadState::Deployed => places,
            _ => Vec::new(),
        }
    }

    /// Only a squad that starts from one place marches in file. Soldiers advance abreast.
    fn marches(&self) -> bool {
        self.squad.is_permanent && self.side.duty == Duty::Sentry
    }

    fn was_engaged_within(&self, ticks: u32) -> bool {
        self.squad
            .engaged_at
            .is_some_and(|tick| self.side.now <= tick + ticks)
    }

    fn is_in_contact(&self) -> bool {
        members(self.squad, self.minds).any(|mind| enemy_of(mind, self.side).is_some())
    }

    /// Takes the latest report as the squad's target. A sighting counts for more than a noise or a message.
    fn read_reports(&mut self) {
        let Self {
            squad, minds, side, ..
        } = &*self;
        let own = members(squad, minds).filter_map(|mind| mind.me.memory.contacts.first());
        let is_on_the_air = self.marches() && members(squad, minds).any(|mind| mind.me.in_touch());
        let shared = side.board.contacts.values().take_while(|_| is_on_the_air);
        let here = members(squad, minds)
            .next()
            .map_or(squad.target, |mind| mind.me.body.at);
        let sightings = own
            .chain(shared)
            .filter(|it| it.age(side.now) <= THREAT_TICKS);
        let sighting = sightings
            .min_by_key(|it| (it.age(side.now), it.seen.at.steps_to(here)))
            .map(|it| (it.tick, it.seen.at));
        // A noise beside a member, such as his forcing a door, is no news.
        let is_made_by_a_member =
            |at: Pos| members(squad, minds).any(|mind| mind.me.body.at.steps_to(at) <= 1);
        let alarm = members(squad, minds)
            .filter_map(|mind| mind.me.clocks.alarm)
            .filter(|&(_, at)| !is_made_by_a_member(at))
            .max();
        let first_stir = members(squad, minds).find_map(|mind| mind.me.awareness.focus);
        let report = match (sighting, alarm) {
            (Some(seen), _) if side.now <= seen.0 + DISTRACTION_TICKS => Some(seen),
            _ => sighting
                .max(alarm)
                .filter(|it| it.0 > squad.reported_at)
                .or_else(|| self.own_lead(first_stir)),
        };
        if let Some((tick, at)) = report.filter(|it| it.0 >= self.squad.reported_at) {
            self.squad.has_a_lead |= tick > self.squad.reported_at;
            self.squad.target = self.in_front_of_any_lock(at, here);
            self.squad.reported_at = tick;
        }
    }

    /// A doorway is in no room, so a squad could plan no entry to a report of a lock, such as the noise of a drill. It
    /// goes to the near side of the lock instead.
    fn in_front_of_any_lock(&self, at: Pos, from: Pos) -> Pos {
        let chart = self.side.chart;
        let is_a_lock = self
            .side
            .briefing
            .site
            .fitting_at(at)
            .is_some_and(|it| it.is_lock());
        let sides = at
            .neighbours()
            .into_iter()
            .filter(|&side| is_a_lock && chart.tile(side).is_ground());
        sides
            .min_by_key(|&side| (!chart.connected(from, side), chart.estimate(from, side)))
            .unwrap_or(at)
    }

    /// Where the squad goes with no new report: to whatever roused it, or to the exit once it has swept the vault.
    fn own_lead(&self, first_stir: Option<Pos>) -> Option<(u32, Pos)> {
        let squad = &self.squad;
        let has_swept =
            !squad.has_a_lead && squad.step.is_none() && self.side.now >= squad.since + SWEEP_TICKS;
        let lead = match squad.state {
            SquadState::Standby => first_stir,
            _ => self
                .side
                .goals
                .security
                .covered_exit
                .filter(|&exit| has_swept && exit != squad.target),
        };
        lead.map(|at| (self.side.now, at))
    }

    /// One member who is roused brings out the rest, and nobody calms down while there is a report to look into.
    fn keep_everyone_roused(&mut self) {
        if !self.marches() || !self.squad.has_a_lead {
            return;
        }
        let was_seen = self
            .side
            .board
            .recent(self.side.now, DISTRACTION_TICKS)
            .next()
            .is_some();
        let level = if was_seen {
            Alert::Hostile
        } else {
            Alert::Searching
        };
        let goes_alone = !self.side.doctrine.uses(System::Tactics);
        let order = Stimulus::new(level, Cause::CalledOut, None);
        for index in self
            .squad
            .members
            .iter()
            .filter_map(|&id| index_of(self.minds, id))
            .collect::<Vec<_>>()
        {
            let mind = &mut self.minds[index];
            if mind.me.body.active() {
                let news = mind.me.radio.news;
                mind.receive_order(order, self.side, self.events);
                mind.me.radio.news =
                    news.filter(|_| self.side.rules.kind(mind.me.body.kind).is(Trait::Commands));
                if goes_alone {
                    mind.me.awareness.focus = Some(self.squad.target);
                }
            }
        }
    }

    /// Marches to the target, and starts the tactic's steps on arriving or on meeting the enemy.
    fn approach(&mut self) -> Places {
        let is_engaged = self.was_engaged_within(1);
        // A file is no use for chasing an enemy who is close, and on the move.
        let is_at_close_quarters = members(self.squad, self.minds)
            .filter_map(|mind| Some((mind, enemy_of(mind, self.side)?)))
            .any(|(mind, it)| {
                self.side.now <= it.moved_at + MOVING_TICKS
                    && self.side.chart.estimate(mind.me.body.at, it.seen.at) <= CHASE_STEPS
            });
        let is_engaged = is_engaged || is_at_close_quarters && self.marches();
        let mut has_arrived =
            self.is_in_contact() && (is_engaged || self.is_withdrawing || !self.marches());
        let mut places = Vec::new();
        if has_arrived {
            self.squad.march = None;
            let may_stack = !is_engaged
                && !self.is_withdrawing
                && !self.side.is_army()
                && !self.squad.is_alone();
            self.squad.entry = may_stack
                .then(|| march::entry_from_here(self.squad, self.minds, self.side))
                .flatten();
        } else if self.marches() && self.squad.has_a_lead {
            places = march::advance(self.squad, self.minds, self.side, self.may_march);
            has_arrived = self
                .squad
                .march
                .as_ref()
                .is_some_and(|march| march.front >= march.halt);
        }
        if has_arrived {
            self.squad.since = self.side.now;
            self.squad.step = Some(0);
            self.squad.status = squad_status::count(self.squad, self.minds, self.side);
            // Everyone has yet to be given a place outside the door.
            if self.squad.entry.is_some() {
                self.squad.status.in_place = 0;
            }
            self.skip_finished_steps();
        }
        places
    }

    fn work_through_the_steps(&mut self) {
        let now = self.side.now;
        let Some(step) = self.squad.step(self.side.tactic) else {
            self.squad.step = None;
            return;
        };
        let is_quiet = !self.was_engaged_within(LULL_TICKS);
        let has_lost_contact = !self.marches() && !self.is_in_contact();
        let waits_in_the_wrong_place = step.hold
            && !self.is_withdrawing
            && !self.was_engaged_within(0)
            && march::has_target_moved(self.squad);
        if has_lost_contact || waits_in_the_wrong_place {
            self.squad.drop_the_plan(now);
        } else if self.marches() && !step.hold && is_quiet && now >= self.squad.since + LULL_TICKS {
            self.finish();
        } else {
            self.skip_finished_steps();
        }
    }

    fn skip_finished_steps(&mut self) {
        while let Some(step) = self.squad.step(self.side.tactic)
            && self.is_over(step)
        {
            self.squad.step = self.squad.step.map(|index| index + 1);
            self.squad.since = self.side.now;
        }
        if self.squad.step(self.side.tactic).is_none() {
            self.finish();
        }
    }

    fn is_over(&self, step: &Step) -> bool {
        let side = self.side;
        let done = step.done.value(&|leaf| match *leaf {
            Expr::Fact(Fact::Team(fact)) => self.squad.fact(fact, side.tactic, side.now),
            _ => side.evaluate(leaf),
        });
        done != 0 || side.now >= self.squad.since + step.limit
    }

    /// Ends the steps. The report has been looked into, unless a newer one came in after the squad went in.
    fn finish(&mut self) {
        self.squad.has_a_lead = self.squad.reported_at > self.squad.since;
        self.squad.drop_the_plan(self.side.now);
    }

    fn next_state(&self) -> SquadState {
        use SquadState::*;
        let is_fresh = self.side.now < self.squad.since + ENTRY_TICKS;
        match self.squad.step(self.side.tactic) {
            Some(step) if step.hold && self.is_withdrawing => Withdrawing,
            Some(step) if step.hold => Mustering,
            Some(_) if is_fresh && matches!(self.squad.state, Mustering | Entering) => Entering,
            Some(_) => Fighting,
            None if self.squad.march.is_none() && self.was_engaged_within(LULL_TICKS) => Fighting,
            None => Deployed,
        }
    }
}
