//! Taking in a tick's senses: memory, and the alert state machine.
//!
//! The states run calm, suspicious, hostile, searching, then wary for good. Every change names its cause.

use crate::ai::knowledge::{Contact, Duty, SideView};
use crate::ai::unit::awareness::{CERTAIN, Stimulus, urgency};
use crate::ai::unit::me::SelfKnowledge;
use crate::grid::Pos;
use crate::protocol::{Alert, Cause, Condition, Event, Heard, Message, News, UnitSenses};
use crate::rules::Trait;
use std::cmp::Reverse;

const SUSPICION_DECAY: i32 = 8;
/// Percent speed of noticing, for one who is searching and for one who has been roused before.
const SEARCHING_KEENNESS: i32 = 180;
const WARY_KEENNESS: i32 = 130;
/// After this many noises that came to nothing, a guard knows he is being played.
const PATIENCE: u32 = 3;
/// An operative stands down this long after the squad was last seen.
const COOLING_TICKS: u32 = 5;
/// From this level of the alarm, every guard is wary.
const WARY_ALARM: i32 = 2;

/// What perceiving has changed that should break into the behaviour in hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Interruption {
    /// There is a new place to look into.
    pub new_lead: bool,
    pub alert_changed: bool,
}

/// A unit in the act of perceiving. Nothing else changes its alert state.
pub(crate) struct Perception<'a> {
    me: &'a mut SelfKnowledge,
    side: &'a SideView<'a>,
    events: &'a mut Vec<Event>,
    interruption: Interruption,
}

impl<'a> Perception<'a> {
    pub fn new(
        me: &'a mut SelfKnowledge,
        side: &'a SideView<'a>,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self {
            me,
            side,
            events,
            interruption: Interruption::default(),
        }
    }

    pub fn finish(self) -> Interruption {
        self.interruption
    }

    /// Takes in one tick's senses. The body is already the new one, and `was` is its condition before.
    pub fn notice(&mut self, senses: &UnitSenses, was: Condition) {
        self.me.awareness.jammed = senses.jammed;
        if senses.called {
            self.me.awareness.news = None;
            self.me.awareness.linked = true;
        }
        match self.side.duty {
            Duty::Soldier => self.notice_as_soldier(senses),
            Duty::Intruder => self.notice_as_intruder(senses),
            Duty::Sentry => self.notice_as_sentry(senses, was),
        }
        self.remember(senses);
    }

    fn notice_as_soldier(&mut self, senses: &UnitSenses) {
        self.me.awareness.linked = true;
        let lead = senses.hurt_from.or(senses.heard.map(|heard| heard.at));
        self.stir(Stimulus::new(Alert::Hostile, Cause::Battle, lead));
    }

    fn notice_as_intruder(&mut self, senses: &UnitSenses) {
        self.me.awareness.linked = true;
        let spotted_at = self.side.board.spotted_at;
        if spotted_at.is_some_and(|tick| self.side.now <= tick + COOLING_TICKS) {
            self.stir(Stimulus::new(
                Alert::Hostile,
                Cause::Sight,
                senses.hurt_from,
            ));
        } else if self.me.is_hostile() {
            self.change_state(Stimulus::new(Alert::Wary, Cause::LostContact, None));
        }
    }

    fn notice_as_sentry(&mut self, senses: &UnitSenses, was: Condition) {
        let here = Some(self.me.body.at);
        let woke = matches!(was, Condition::Asleep(_));
        // In order of preference: among equally urgent ones, the first names the cause.
        let felt = [
            self.look(senses),
            self.attack_felt(senses),
            senses.heard.map(|heard| self.noise_heard(heard)),
            self.body_found(senses),
            woke.then(|| Stimulus::new(Alert::Searching, Cause::Woke, here)),
            senses
                .tampering
                .map(|at| Stimulus::new(Alert::Suspicious, Cause::Tampering, Some(at))),
            self.call_from_control(senses),
            self.thing_amiss(senses),
        ];
        let told = self.listen(senses);
        let stimuli = felt.into_iter().flatten().chain(told);
        if let Some(strongest) = stimuli.min_by_key(|it| Reverse(urgency(it.level))) {
            self.stir(strongest);
        }
        self.calm_down();
    }

    /// Suspicion builds while an enemy is in the cone. The first tick never settles it, unless he is adjacent.
    fn look(&mut self, senses: &UnitSenses) -> Option<Stimulus> {
        let alert = self.me.body.alert;
        let awareness = &mut self.me.awareness;
        let Some(it) = senses.seen.iter().max_by_key(|it| it.clarity) else {
            awareness.suspicion = (awareness.suspicion - SUSPICION_DECAY).max(0);
            return None;
        };
        let keenness = match alert {
            Alert::Searching => SEARCHING_KEENNESS,
            _ if awareness.wary => WARY_KEENNESS,
            _ => 100,
        };
        let gain = it.clarity * keenness * self.side.briefing.vigilance / (100 * 100);
        awareness.suspicion = if it.clarity >= CERTAIN || alert == Alert::Hostile {
            CERTAIN
        } else if awareness.suspicion == 0 {
            gain.min(CERTAIN - 1)
        } else {
            (awareness.suspicion + gain).min(CERTAIN)
        };
        let stimulus = if awareness.suspicion == CERTAIN {
            Stimulus::new(Alert::Hostile, Cause::Sight, Some(it.at))
        } else {
            Stimulus::new(Alert::Suspicious, Cause::Glimpse, Some(it.at))
        };
        Some(stimulus.from(it.id))
    }

    fn attack_felt(&self, senses: &UnitSenses) -> Option<Stimulus> {
        let attacked = senses.hurt > 0 || senses.hurt_from.is_some() || !self.me.body.active();
        let from = senses.hurt_from.unwrap_or(self.me.body.at);
        attacked.then(|| Stimulus::new(Alert::Hostile, Cause::Attacked, Some(from)))
    }

    fn noise_heard(&self, heard: Heard) -> Stimulus {
        let at = Some(heard.at);
        if heard.bang && heard.level >= self.side.rules.numbers.noise.alarming {
            Stimulus::new(Alert::Hostile, Cause::LoudNoise, at)
        } else if self.me.awareness.false_alarms >= PATIENCE {
            Stimulus::new(Alert::Searching, Cause::Noise, at)
        } else {
            Stimulus::new(Alert::Suspicious, Cause::Noise, at)
        }
    }

    fn call_from_control(&mut self, senses: &UnitSenses) -> Option<Stimulus> {
        let (at, cause) = senses.sent_to?;
        if cause != Cause::Beam {
            return Some(Stimulus::new(Alert::Suspicious, cause, Some(at)));
        }
        self.me.awareness.linked = true;
        Some(Stimulus::new(Alert::Hostile, cause, Some(at)))
    }

    /// One who is in a fight has no eyes for doors.
    fn thing_amiss(&self, senses: &UnitSenses) -> Option<Stimulus> {
        let (at, cause) = senses.amiss.filter(|_| !self.me.is_hostile())?;
        Some(Stimulus::new(Alert::Suspicious, cause, Some(at)))
    }

    /// A fallen colleague whom neither the unit nor its side knew of.
    fn body_found(&self, senses: &UnitSenses) -> Option<Stimulus> {
        let known = &self.me.memory.bodies;
        let mut colleagues = senses
            .bodies
            .iter()
            .filter(|it| !it.side.opposes(self.me.body.side));
        let found = colleagues.find(|it| known.iter().all(|known| known.id != it.id))?;
        if self.side.board.mourned.contains(&found.id) {
            return None;
        }
        Some(Stimulus::new(Alert::Searching, Cause::Body, Some(found.at)).from(found.id))
    }

    /// Shouts and radio calls. A call that someone else has made need not be made again, except by an officer.
    fn listen(&mut self, senses: &UnitSenses) -> Vec<Stimulus> {
        let mut stimuli = Vec::new();
        for &(message, sender, by_radio) in &senses.messages {
            self.me.awareness.linked = true;
            if by_radio && !self.commands() {
                self.me.awareness.news = None;
            }
            let level = match message.news {
                News::Intruder => Alert::Hostile,
                News::Trouble => Alert::Searching,
            };
            let cause = if by_radio { Cause::Radio } else { Cause::Shout };
            if self.side.shares() {
                stimuli.push(Stimulus::new(level, cause, Some(message.at)).from(sender));
            }
        }
        stimuli
    }

    fn commands(&self) -> bool {
        self.side.rules.kind(self.me.body.kind).is(Trait::Commands)
    }

    /// The way up: a stimulus raises the alert state to its own level, or keeps it there.
    pub fn stir(&mut self, stimulus: Stimulus) {
        let called_for = urgency(stimulus.level);
        let present = urgency(self.me.body.alert);
        // Even a faint noise gives a searcher somewhere to look, but it does not prolong the search.
        if let Some(at) = stimulus.at {
            self.me.awareness.focus = Some(at);
            self.me.clocks.lead = Some(stimulus.cause);
            self.interruption.new_lead = true;
            if self.is_worth_telling(stimulus) {
                self.note_news(stimulus, at);
            }
        }
        if called_for >= present {
            self.me.awareness.stirred_at = self.side.now;
        }
        if called_for > present {
            self.change_state(stimulus);
        }
    }

    fn is_worth_telling(&self, stimulus: Stimulus) -> bool {
        let rises = urgency(stimulus.level) > urgency(self.me.body.alert);
        let first_sight = stimulus.cause == Cause::Sight && self.me.memory.contacts.is_empty();
        let already_on_the_air =
            matches!(stimulus.cause, Cause::Radio | Cause::Beam) && !self.commands();
        self.side.duty == Duty::Sentry
            && stimulus.level.is_roused()
            && (rises || first_sight)
            && !already_on_the_air
    }

    fn note_news(&mut self, stimulus: Stimulus, at: Pos) {
        let news = match stimulus.level {
            Alert::Hostile => News::Intruder,
            _ => News::Trouble,
        };
        self.me.awareness.news = Some(Message { news, at });
        self.me.awareness.shouted = matches!(stimulus.cause, Cause::Shout | Cause::Radio);
    }

    /// The way down: each state lapses when nothing has kept it up for long enough.
    fn calm_down(&mut self) {
        let numbers = &self.side.rules.numbers.alert;
        let alert = self.me.body.alert;
        let awareness = &mut self.me.awareness;
        if self.side.alarm >= WARY_ALARM || alert.is_roused() {
            awareness.wary = true;
        }
        let quiet_for = self.side.now.saturating_sub(awareness.stirred_at);
        // One who was called from afar gives himself time to get there.
        let on_the_way = awareness.focus.is_some() && quiet_for < numbers.search_ticks;
        let at_ease = if awareness.wary {
            Alert::Wary
        } else {
            Alert::Calm
        };
        let (to, cause) = match alert {
            Alert::Calm if awareness.wary => (Alert::Wary, Cause::Alarm),
            Alert::Suspicious if quiet_for >= numbers.suspicious_ticks => {
                awareness.false_alarms += 1;
                (at_ease, Cause::NothingFound)
            }
            Alert::Hostile if quiet_for >= numbers.hostile_ticks && !on_the_way => {
                (Alert::Searching, Cause::LostContact)
            }
            Alert::Searching if quiet_for >= numbers.search_ticks => {
                (Alert::Wary, Cause::NothingFound)
            }
            _ => return,
        };
        awareness.stirred_at = self.side.now;
        if to.is_at_ease() {
            awareness.focus = None;
            awareness.news = None;
            awareness.linked = false;
            self.me.memory.contacts.clear();
        }
        self.change_state(Stimulus::new(to, cause, None));
    }

    fn change_state(&mut self, stimulus: Stimulus) {
        self.me.body.alert = stimulus.level;
        self.me.awareness.since = self.side.now;
        self.me.assignment.sweep = None;
        self.interruption.alert_changed = true;
        self.events.push(Event::Alert {
            unit: self.me.body.id,
            to: stimulus.level,
            cause: stimulus.cause,
            about: stimulus.at,
            source: stimulus.source,
        });
        let was_told = matches!(
            stimulus.cause,
            Cause::Radio | Cause::Missing | Cause::Beam | Cause::Sent
        );
        let of_a_room = stimulus
            .at
            .filter(|_| was_told)
            .and_then(|at| self.me.speak_of_a_room(at, self.side));
        if self.side.duty == Duty::Sentry
            && let Some(said) =
                of_a_room.or_else(|| self.me.speak(stimulus.cause.name(), self.side))
        {
            self.events.push(said);
        }
    }

    fn remember(&mut self, senses: &UnitSenses) {
        let is_sentry = self.side.duty == Duty::Sentry;
        // A glimpse is a place to look at, not yet a contact.
        let is_sure = self.me.is_hostile() || !is_sentry;
        let memory = &mut self.me.memory;
        if is_sure {
            for &seen in &senses.seen {
                memory.record(Contact::new(seen, self.side.now));
            }
        }
        for body in &senses.bodies {
            memory.forget(body.id);
            memory.bodies.retain(|known| known.id != body.id);
            if is_sentry && !body.side.opposes(self.me.body.side) {
                memory.bodies.push(*body);
            }
        }
        for hazard in &senses.hazards {
            if !memory.hazards.contains(hazard) {
                memory.hazards.push(*hazard);
            }
        }
        if let Some(heard) = senses.heard {
            memory.heard = Some((heard.at, heard.level, self.side.now));
        }
    }

    /// Takes in what others have reported near it, if it is in touch with them.
    pub fn read_reports<'r>(&mut self, reports_near: impl FnOnce(Pos) -> Vec<&'r Contact>) {
        if !self.side.shares() || !self.me.in_touch() {
            return;
        }
        let reports = reports_near(self.me.body.at);
        if self.side.duty == Duty::Sentry
            && let Some(nearest) = reports.first()
        {
            self.stir(Stimulus::new(
                Alert::Hostile,
                Cause::Radio,
                Some(nearest.seen.at),
            ));
        }
        for &report in reports {
            self.me.memory.record(report);
        }
    }

    /// Checks memory against the present view, once reports have come in too, and then moves the tracker.
    pub fn review(&mut self, senses: &UnitSenses) {
        let side = self.side;
        let body = self.me.body;
        let kind = side.rules.kind(body.kind);
        let profile = side.profile(&body);
        let in_view =
            |at: Pos| body.active() && profile.makes_out(side.chart, body.at, body.facing, at);
        let still_there = |id| senses.bodies.iter().any(|body| body.id == id);
        let memory = &mut self.me.memory;
        memory
            .bodies
            .retain(|known| !in_view(known.at) || still_there(known.id));
        let span = side.rules.numbers.alert.memory_ticks;
        memory.review(body.at, side.chart, side.now, span, in_view);

        if memory
            .contacts
            .iter()
            .any(|it| it.in_line(body.at, kind, side.now))
        {
            self.me.clocks.had_shot_at = side.now;
        }
        self.me.tracker.update(body.at, memory, side);
        self.rule_out_posts();
    }

    /// A civilian with news crosses off each post that she has got to unheard, or whose guard she has seen fall.
    /// With none left, she gives up.
    fn rule_out_posts(&mut self) {
        const AT_THE_POST: i32 = 2;
        let me = &mut *self.me;
        let posts = &self.side.briefing.posts;
        if me.awareness.news.is_none() || posts.is_empty() {
            me.empty_posts.clear();
            return;
        }
        for &post in posts {
            let is_there = |at: Pos| at.steps_to(post) <= AT_THE_POST;
            let is_empty = me.awareness.shouted && is_there(me.body.at)
                || me.memory.bodies.iter().any(|body| is_there(body.at));
            if is_empty && !me.empty_posts.contains(&post) {
                me.empty_posts.push(post);
            }
        }
        if me.empty_posts.len() >= posts.len() && me.awareness.shouted {
            me.awareness.news = None;
        }
    }
}
