//! The alert state machine: calm, suspicious, hostile, searching, then wary for good. Every change names its cause.

use super::Mind;
use super::memory::Contact;
use crate::ai::squad::{Calling, View};
use crate::grid::Pos;
use crate::protocol::{Alert, Cause, Condition, Event, Message, News, UnitId, UnitSenses};
use crate::rules::Trait;
use serde::{Deserialize, Serialize};

/// Suspicion at which there is no doubt left.
pub(crate) const CERTAIN: i32 = 100;
const SUSPICION_DECAY: i32 = 8;
/// After this many noises that came to nothing, a guard knows he is being played.
const PATIENCE: u32 = 3;
/// An operative stands down this long after the squad was last seen.
const COOLING_TICKS: u32 = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Awareness {
    /// When the alert state last changed.
    pub since: u32,
    /// When something last kept it up.
    pub stirred_at: u32,
    pub suspicion: i32,
    /// The place to look into.
    pub focus: Option<Pos>,
    /// What it has yet to report.
    pub news: Option<Message>,
    /// Whether it has shouted that news.
    pub shouted: bool,
    /// Whether it is in touch with its side, and so reads and writes the blackboard.
    pub linked: bool,
    pub jammed: bool,
    pub wary: bool,
    pub false_alarms: u32,
}

/// Something that bears on the alert state.
#[derive(Clone, Copy)]
pub(crate) struct Stimulus {
    pub level: Alert,
    pub cause: Cause,
    pub at: Option<Pos>,
    pub source: Option<UnitId>,
}

fn urgency(alert: Alert) -> u8 {
    match alert {
        Alert::Calm | Alert::Wary => 0,
        Alert::Suspicious => 1,
        Alert::Searching => 2,
        Alert::Hostile => 3,
    }
}

impl Stimulus {
    pub fn new(level: Alert, cause: Cause, at: Option<Pos>) -> Self {
        Self {
            level,
            cause,
            at,
            source: None,
        }
    }

    fn from(self, source: UnitId) -> Self {
        Self {
            source: Some(source),
            ..self
        }
    }
}

impl Mind {
    /// Takes in one tick's senses. `self.body` is already the new one, and `was` its condition before.
    pub fn notice(
        &mut self,
        senses: &UnitSenses,
        was: Condition,
        view: &View,
        events: &mut Vec<Event>,
    ) {
        self.awareness.jammed = senses.jammed;
        if senses.called {
            (self.awareness.news, self.awareness.linked) = (None, true);
        }
        match view.calling {
            Calling::Soldier => {
                self.awareness.linked = true;
                let lead = senses.hurt_from.or(senses.heard.map(|heard| heard.at));
                self.stir(
                    Stimulus::new(Alert::Hostile, Cause::Battle, lead),
                    view,
                    events,
                );
            }
            Calling::Intruder => self.notice_as_intruder(senses, view, events),
            Calling::Sentry => {
                if let Some(stimulus) = self.strongest_stimulus(senses, was, view) {
                    self.stir(stimulus, view, events);
                }
                self.calm_down(view, events);
            }
        }
        self.remember(senses, view);
    }

    fn notice_as_intruder(&mut self, senses: &UnitSenses, view: &View, events: &mut Vec<Event>) {
        self.awareness.linked = true;
        if view
            .board
            .spotted_at
            .is_some_and(|tick| view.now <= tick + COOLING_TICKS)
        {
            self.stir(
                Stimulus::new(Alert::Hostile, Cause::Sight, senses.hurt_from),
                view,
                events,
            );
        } else if self.body.alert == Alert::Hostile {
            self.shift_alert(
                Stimulus::new(Alert::Wary, Cause::LostContact, None),
                view,
                events,
            );
        }
    }

    fn strongest_stimulus(
        &mut self,
        senses: &UnitSenses,
        was: Condition,
        view: &View,
    ) -> Option<Stimulus> {
        let here = Some(self.body.at);
        let body = senses.bodies.iter().find(|it| {
            !it.side.opposes(self.body.side)
                && self.memory.bodies.iter().all(|known| known.id != it.id)
        });
        let body = body.filter(|it| !view.board.mourned.contains(&it.id));
        let messages =
            senses
                .messages
                .iter()
                .filter(|_| view.shares())
                .map(|&(message, sender, by_radio)| {
                    let level = if message.news == News::Intruder {
                        Alert::Hostile
                    } else {
                        Alert::Searching
                    };
                    Stimulus::new(
                        level,
                        if by_radio { Cause::Radio } else { Cause::Shout },
                        Some(message.at),
                    )
                    .from(sender)
                });
        let noise = senses.heard.map(|heard| match () {
            () if heard.bang && heard.level >= view.rules.numbers.noise.alarming => {
                (Alert::Hostile, Cause::LoudNoise, heard)
            }
            () if self.awareness.false_alarms >= PATIENCE => {
                (Alert::Searching, Cause::Noise, heard)
            }
            () => (Alert::Suspicious, Cause::Noise, heard),
        });
        let attacked = senses.hurt > 0 || senses.hurt_from.is_some() || !self.body.active();
        // In order of preference: among equally urgent ones, the first names the cause.
        let stimuli = [
            self.look(senses, view),
            attacked
                .then(|| Stimulus::new(Alert::Hostile, Cause::Attacked, senses.hurt_from.or(here))),
            noise.map(|(level, cause, heard)| Stimulus::new(level, cause, Some(heard.at))),
            body.map(|it| Stimulus::new(Alert::Searching, Cause::Body, Some(it.at)).from(it.id)),
            matches!(was, Condition::Asleep(_))
                .then(|| Stimulus::new(Alert::Searching, Cause::Woke, here)),
            senses
                .tampering
                .map(|at| Stimulus::new(Alert::Suspicious, Cause::Tampering, Some(at))),
        ];
        if senses.messages.iter().any(|&(_, _, by_radio)| by_radio) && !self.commands(view) {
            self.awareness.news = None;
        }
        self.awareness.linked |= !senses.messages.is_empty();
        stimuli
            .into_iter()
            .flatten()
            .chain(messages)
            .min_by_key(|it| std::cmp::Reverse(urgency(it.level)))
    }

    fn commands(&self, view: &View) -> bool {
        view.rules.kind(self.body.kind).is(Trait::Commands)
    }

    /// Suspicion builds while an enemy is in the cone. The first tick never settles it, unless he is adjacent.
    fn look(&mut self, senses: &UnitSenses, view: &View) -> Option<Stimulus> {
        let awareness = &mut self.awareness;
        let Some(it) = senses.seen.iter().max_by_key(|it| it.clarity) else {
            awareness.suspicion = (awareness.suspicion - SUSPICION_DECAY).max(0);
            return None;
        };
        let keenness = match self.body.alert {
            Alert::Searching => 180,
            _ if awareness.wary => 130,
            _ => 100,
        };
        let gain = it.clarity * keenness * view.briefing.vigilance / 10_000;
        awareness.suspicion = match awareness.suspicion {
            _ if it.clarity >= CERTAIN || self.body.alert == Alert::Hostile => CERTAIN,
            0 => gain.min(CERTAIN - 1),
            some => (some + gain).min(CERTAIN),
        };
        let (level, cause) = if awareness.suspicion == CERTAIN {
            (Alert::Hostile, Cause::Sight)
        } else {
            (Alert::Suspicious, Cause::Glimpse)
        };
        Some(Stimulus::new(level, cause, Some(it.at)).from(it.id))
    }

    pub fn stir(&mut self, stimulus: Stimulus, view: &View, events: &mut Vec<Event>) {
        let (new, old) = (urgency(stimulus.level), urgency(self.body.alert));
        let commands = self.commands(view);
        let awareness = &mut self.awareness;
        // Even a faint noise gives a searcher somewhere to look, but it does not prolong the search.
        if let Some(at) = stimulus.at {
            awareness.focus = Some(at);
            self.running.pause_until = 0;
        }
        if new >= old {
            awareness.stirred_at = view.now;
        }
        let first_sight = stimulus.cause == Cause::Sight && self.memory.contacts.is_empty();
        let worth_telling = stimulus.level.is_roused()
            && (new > old || first_sight)
            && view.calling == Calling::Sentry;
        if let Some(at) = stimulus
            .at
            .filter(|_| worth_telling && (stimulus.cause != Cause::Radio || commands))
        {
            let news = if stimulus.level == Alert::Hostile {
                News::Intruder
            } else {
                News::Trouble
            };
            awareness.news = Some(Message { news, at });
            awareness.shouted = matches!(stimulus.cause, Cause::Shout | Cause::Radio);
        }
        if new > old {
            self.shift_alert(stimulus, view, events);
        }
    }

    fn calm_down(&mut self, view: &View, events: &mut Vec<Event>) {
        let numbers = &view.rules.numbers.alert;
        let awareness = &mut self.awareness;
        let quiet_for = view.now.saturating_sub(awareness.stirred_at);
        // One who was called from afar gives himself time to get there.
        let on_the_way = awareness.focus.is_some() && quiet_for < numbers.search_ticks;
        awareness.wary |= view.alarm >= 2 || self.body.alert.is_roused();
        let at_ease = if awareness.wary {
            Alert::Wary
        } else {
            Alert::Calm
        };
        let (to, cause) = match self.body.alert {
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
        awareness.stirred_at = view.now;
        if to.is_at_ease() {
            (awareness.focus, awareness.news, awareness.linked) = (None, None, false);
            self.memory.contacts.clear();
        }
        self.shift_alert(Stimulus::new(to, cause, None), view, events);
    }

    fn shift_alert(&mut self, stimulus: Stimulus, view: &View, events: &mut Vec<Event>) {
        let Stimulus {
            level: to,
            cause,
            at: about,
            source,
        } = stimulus;
        self.body.alert = to;
        self.awareness.since = view.now;
        (self.running.sweep, self.running.roam) = (None, None);
        events.push(Event::Alert {
            unit: self.body.id,
            to,
            cause,
            about,
            source,
        });
        if view.calling == Calling::Sentry {
            events.extend(self.speak(cause.name(), view));
        }
    }

    pub fn speak(&self, topic: &str, view: &View) -> Option<Event> {
        let kind = view.rules.kind(self.body.kind);
        let voice = if self.voice.is_empty() {
            &kind.name
        } else {
            &self.voice
        };
        // Those with no personality speak only in lines written for their kind.
        let mute = self.voice.is_empty() && !view.rules.callouts.0.get(topic)?.contains_key(voice);
        let line = view
            .rules
            .callouts
            .line(topic, voice, self.quirk + view.now)
            .filter(|_| !mute)?;
        Some(Event::Say {
            unit: self.body.id,
            topic: topic.into(),
            line,
        })
    }

    fn remember(&mut self, senses: &UnitSenses, view: &View) {
        let memory = &mut self.memory;
        // A glimpse is a place to look at, not yet a contact.
        if self.body.alert == Alert::Hostile || view.calling != Calling::Sentry {
            senses
                .seen
                .iter()
                .for_each(|&seen| memory.record(Contact::new(seen, view.now)));
        }
        for body in &senses.bodies {
            memory.forget(body.id);
            memory.bodies.retain(|known| known.id != body.id);
            if !body.side.opposes(self.body.side) && view.calling == Calling::Sentry {
                memory.bodies.push(*body);
            }
        }
        for hazard in &senses.hazards {
            if !memory.hazards.contains(hazard) {
                memory.hazards.push(*hazard);
            }
        }
        memory.heard = senses
            .heard
            .map(|heard| (heard.at, heard.level, view.now))
            .or(memory.heard);
    }

    /// Checks memory against the present view, once reports have come in too.
    pub fn review_memory(&mut self, senses: &UnitSenses, view: &View) {
        let (me, kind) = (self.body, view.rules.kind(self.body.kind));
        let in_view =
            |at: Pos| me.active() && kind.makes_out(view.chart, me.at, me.facing, me.alert, at);
        self.memory.bodies.retain(|known| {
            !in_view(known.at) || senses.bodies.iter().any(|body| body.id == known.id)
        });
        self.memory.review(
            me.at,
            view.chart,
            view.now,
            view.rules.numbers.alert.memory_ticks,
            in_view,
        );
    }
}
