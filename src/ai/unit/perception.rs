//! Perception: updates a unit's memory and its alert state machine from a tick's senses.
//!
//! The states are calm, suspicious, hostile, searching, and finally wary, which replaces calm permanently. Every change
//! of state records its cause.

use crate::ai::knowledge::{Contact, Duty, SideView};
use crate::ai::script::Witnessed;
use crate::ai::unit::me::SelfKnowledge;
use crate::ai::unit::stimulus::Stimulus;
use crate::grid::Pos;
use crate::protocol::{Alert, Cause, Condition, Event, Heard, Message, News, UnitSenses};
use crate::rules::Trait;
use crate::toolkit::awareness::{Lapse, Thresholds};
use crate::toolkit::tracker;
use std::cmp::Reverse;

/// After this many false alarms, a guard responds to a noise by searching instead of only becoming suspicious.
const PATIENCE: u32 = 3;
/// An operative stops being hostile this many ticks after the crew was last seen.
const COOLING_TICKS: u32 = 5;
/// From this level of the alarm, every guard is wary.
const WARY_ALARM: i32 = 2;

/// Changes in perception that should interrupt the current behaviour.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Interruption {
    /// There is a new position to investigate.
    pub new_lead: bool,
    pub alert_changed: bool,
}

/// One perception update for a unit. No other code changes the unit's alert state.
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

    /// Processes one tick's senses. `me.body` has already been updated, and `was` is its previous condition.
    pub fn notice(&mut self, senses: &UnitSenses, was: Condition) {
        self.me.radio.jammed = senses.jammed;
        if senses.called {
            self.me.radio.news = None;
            self.me.radio.linked = true;
        }
        match self.side.duty {
            Duty::Soldier => self.notice_as_soldier(senses),
            Duty::Intruder => self.notice_as_intruder(senses),
            Duty::Sentry => self.notice_as_sentry(senses, was),
        }
        self.remember(senses);
        self.note_events(senses);
    }

    fn notice_as_soldier(&mut self, senses: &UnitSenses) {
        self.me.radio.linked = true;
        let lead = senses.hurt_from.or(senses.heard.map(|heard| heard.at));
        self.raise_alert(Stimulus::new(Alert::Hostile, Cause::Battle, lead));
    }

    fn notice_as_intruder(&mut self, senses: &UnitSenses) {
        self.me.radio.linked = true;
        let spotted_at = self.side.board.spotted_at;
        if spotted_at.is_some_and(|tick| self.side.now <= tick + COOLING_TICKS) {
            self.raise_alert(Stimulus::new(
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
        // In order of preference: among equally urgent stimuli, the first gives the cause.
        let felt = [
            self.look(senses),
            self.attack_felt(senses),
            senses.heard.map(|heard| self.noise_heard(heard)),
            self.body_found(senses),
            self.grenade_seen(senses),
            woke.then(|| Stimulus::new(Alert::Searching, Cause::Woke, here)),
            senses
                .tampering
                .map(|at| Stimulus::new(Alert::Suspicious, Cause::Tampering, Some(at))),
            self.call_from_control(senses),
            self.noticed_disturbance(senses),
        ];
        let told = self.listen(senses);
        let stimuli = felt.into_iter().flatten().chain(told);
        if let Some(strongest) = stimuli.min_by_key(|it| Reverse(it.level.urgency())) {
            self.raise_alert(strongest);
        }
        self.calm_down();
    }

    fn thresholds(&self) -> Thresholds {
        let numbers = &self.side.rules.numbers.alert;
        Thresholds {
            vigilance: self.side.briefing.vigilance,
            suspicious_ticks: numbers.suspicious_ticks,
            hostile_ticks: numbers.hostile_ticks,
            search_ticks: numbers.search_ticks,
            ..Thresholds::default()
        }
    }

    /// Suspicion builds while an enemy is in the cone.
    fn look(&mut self, senses: &UnitSenses) -> Option<Stimulus> {
        let clearest = senses.seen.iter().max_by_key(|it| it.clarity);
        let (alert, thresholds) = (self.me.body.alert, self.thresholds());
        let level = self
            .me
            .awareness
            .look(alert, clearest.map(|it| it.clarity), &thresholds)?;
        let cause = if level == Alert::Hostile {
            Cause::Sight
        } else {
            Cause::Glimpse
        };
        clearest.map(|it| Stimulus::new(level, cause, Some(it.at)).from(it.id))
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
        if cause == Cause::CalledOut {
            self.me.radio.linked = true;
            return Some(Stimulus::new(Alert::Searching, cause, Some(at)));
        }
        if cause != Cause::Beam {
            return Some(Stimulus::new(Alert::Suspicious, cause, Some(at)));
        }
        self.me.radio.linked = true;
        Some(Stimulus::new(Alert::Hostile, cause, Some(at)))
    }

    /// Hostile guards ignore disturbed doors and locks.
    fn noticed_disturbance(&self, senses: &UnitSenses) -> Option<Stimulus> {
        let (at, cause) = senses.amiss.filter(|_| !self.me.is_hostile())?;
        Some(Stimulus::new(Alert::Suspicious, cause, Some(at)))
    }

    /// Returns a stimulus for a downed ally whom neither the unit nor its side knew about.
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
        let is_a_device = |kind| self.side.rules.kind(kind).is(Trait::Fixture);
        if is_a_device(found.kind) {
            // A dead camera is only something to mend, and another camera cannot do that.
            let fault = Stimulus::new(Alert::Suspicious, Cause::Tampering, Some(found.at));
            return (!is_a_device(self.me.body.kind)).then_some(fault);
        }
        Some(Stimulus::new(Alert::Searching, Cause::Body, Some(found.at)).from(found.id))
    }

    /// A silent grenade, such as gas, is not noticed in time.
    fn grenade_seen(&self, senses: &UnitSenses) -> Option<Stimulus> {
        let grenade = senses
            .hazards
            .iter()
            .find(|it| self.side.rules.ability(it.ability).noise > 0 && !self.me.is_hostile())?;
        Some(Stimulus::new(
            Alert::Hostile,
            Cause::Grenade,
            Some(grenade.at),
        ))
    }

    fn note_events(&mut self, senses: &UnitSenses) {
        let own_side = self.me.body.side;
        for (event, has_happened) in [
            (
                Witnessed::ColleagueFell,
                senses.falls.iter().any(|side| !side.opposes(own_side)),
            ),
            (
                Witnessed::EnemyFell,
                senses.falls.iter().any(|side| side.opposes(own_side)),
            ),
            (Witnessed::Grenade, !senses.hazards.is_empty()),
            (Witnessed::Gunfire, senses.heard.is_some_and(|it| it.bang)),
            (Witnessed::Hurt, senses.hurt > 0),
            (
                Witnessed::OwnAttack,
                senses.body.aim.is_some() || senses.dealt > 0,
            ),
        ] {
            if has_happened {
                self.me.clocks.witnessed[event as usize] = Some(self.side.now);
            }
        }
    }

    /// Processes shouts and radio calls. After hearing a radio call, only an officer still makes a call of his own.
    fn listen(&mut self, senses: &UnitSenses) -> Vec<Stimulus> {
        let mut stimuli = Vec::new();
        for &(message, sender, by_radio) in &senses.messages {
            self.me.radio.linked = true;
            if by_radio && !self.commands() {
                self.me.radio.news = None;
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

    /// A stimulus raises the alert state to its own level, or keeps it there.
    pub fn raise_alert(&mut self, stimulus: Stimulus) {
        if let Some(at) = stimulus.at {
            self.me.clocks.lead = Some(stimulus.cause);
            self.interruption.new_lead = true;
            if matches!(
                stimulus.cause,
                Cause::CalledOut | Cause::LoudNoise | Cause::Noise | Cause::Attacked | Cause::Shout
            ) {
                self.me.clocks.alarm = Some((self.side.now, at));
            }
            if self.is_worth_reporting(stimulus) {
                self.note_news(stimulus, at);
            }
        }
        let Stimulus { level, at, .. } = stimulus;
        if self
            .me
            .awareness
            .raise(self.me.body.alert, level, at, self.side.now)
            .is_some()
        {
            self.change_state(stimulus);
        }
    }

    fn is_worth_reporting(&self, stimulus: Stimulus) -> bool {
        let rises = stimulus.level.urgency() > self.me.body.alert.urgency();
        let first_sight = stimulus.cause == Cause::Sight && self.me.memory.contacts.is_empty();
        let already_on_the_air = stimulus.cause == Cause::CalledOut
            || matches!(stimulus.cause, Cause::Radio | Cause::Beam) && !self.commands();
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
        self.me.radio.news = Some(Message { news, at });
        self.me.radio.shouted = matches!(stimulus.cause, Cause::Shout | Cause::Radio);
    }

    /// Lowers the alert state when no stimulus has sustained it for long enough.
    fn calm_down(&mut self) {
        let (alert, thresholds) = (self.me.body.alert, self.thresholds());
        self.me.awareness.wary |= self.side.alarm >= WARY_ALARM;
        let Some((to, lapse)) = self
            .me
            .awareness
            .calm_down(alert, self.side.now, &thresholds)
        else {
            return;
        };
        if to.is_at_ease() {
            self.me.radio.news = None;
            self.me.radio.linked = false;
            self.me.memory.contacts.clear();
        }
        let cause = match lapse {
            Lapse::NothingFound => Cause::NothingFound,
            Lapse::LostContact => Cause::LostContact,
            Lapse::Warned => Cause::Alarm,
        };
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
            Cause::Radio | Cause::Missing | Cause::Beam | Cause::Sent | Cause::CalledOut
        );
        let of_a_room = stimulus
            .at
            .filter(|_| was_told)
            .and_then(|at| self.me.call_out_room(at, self.side));
        if self.side.duty == Duty::Sentry
            && let Some(said) =
                of_a_room.or_else(|| self.me.speak(stimulus.cause.name(), self.side))
        {
            self.events.push(said);
        }
    }

    fn remember(&mut self, senses: &UnitSenses) {
        let is_sentry = self.side.duty == Duty::Sentry;
        // A guard who only glimpses an enemy gets a position to investigate, but no contact.
        let is_sure = self.me.is_hostile() || !is_sentry;
        let memory = &mut self.me.memory;
        if is_sure {
            for &seen in &senses.seen {
                memory.contacts.record(Contact::new(seen, self.side.now));
            }
        }
        for body in &senses.bodies {
            memory.contacts.forget(body.id);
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

    /// Reads allies' reports of nearby enemies, if the unit is in contact with its side.
    pub fn read_reports<'r>(&mut self, reports_near: impl FnOnce(Pos) -> Vec<&'r Contact>) {
        if !self.side.shares() || !self.me.in_touch() {
            return;
        }
        let reports = reports_near(self.me.body.at);
        if self.side.duty == Duty::Sentry
            && let Some(nearest) = reports.first()
        {
            self.raise_alert(Stimulus::new(
                Alert::Hostile,
                Cause::Radio,
                Some(nearest.seen.at),
            ));
        }
        for &report in reports {
            self.me.memory.contacts.record(report);
        }
    }

    /// Checks memory against the current view, and then updates the tracker. Call this after reports have been read.
    pub fn review(&mut self, senses: &UnitSenses) {
        let side = self.side;
        let body = self.me.body;
        let kind = side.rules.kind(body.kind);
        let profile = side.profile(&body);
        let in_view =
            |at: Pos| body.active() && profile.can_see(side.chart, body.at, body.facing, at);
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
        let numbers = &side.rules.numbers.alert;
        let settings = tracker::Settings {
            range: numbers.seek_range,
            hold_ticks: numbers.scan_ticks,
            ..Default::default()
        };
        self.me
            .tracker
            .update(body.at, &memory.contacts, side.now, &settings);
        self.rule_out_posts();
    }

    /// A civilian with something to report rules out each guard post that she has reached without being heard, or at
    /// which she has seen a body. When no posts are left, she gives up.
    fn rule_out_posts(&mut self) {
        const AT_THE_POST: i32 = 2;
        let me = &mut *self.me;
        let posts = &self.side.briefing.posts;
        if me.radio.news.is_none() || posts.is_empty() {
            me.empty_posts.clear();
            return;
        }
        for &post in posts {
            let is_there = |at: Pos| at.steps_to(post) <= AT_THE_POST;
            let is_empty = me.radio.shouted && is_there(me.body.at)
                || me.memory.bodies.iter().any(|body| is_there(body.at));
            if is_empty && !me.empty_posts.contains(&post) {
                me.empty_posts.push(post);
            }
        }
        if me.empty_posts.len() >= posts.len() && me.radio.shouted {
            me.radio.news = None;
        }
    }
}
