//! What a unit knows of itself. All three of its layers read this.

use crate::ai::goal::Job;
use crate::ai::knowledge::memory::Memory;
use crate::ai::knowledge::{Duty, Notebook, SideView};
use crate::ai::script::Permit;
use crate::ai::unit::radio::Radio;
use crate::ai::unit::urges::FuzzyUrges;
use crate::grid::{Facing, Pos};
use crate::protocol::Task;
use crate::protocol::{Alert, Body, Cause, Event, Order, Post, UnitId};
use crate::rules::{Name, Personality, Symbol};
use crate::toolkit::awareness::Awareness;
use crate::toolkit::tracker::Tracker;
use serde::{Deserialize, Serialize};

pub(crate) type Held = crate::toolkit::roles::Held<Symbol>;

/// Where the controller wants a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    /// For the tactic.
    pub station: Option<Pos>,
    /// For the search.
    pub sweep: Option<Pos>,
    /// Its place in the line, a few strides on toward that.
    pub lane: Option<Pos>,
    /// For its role's formation.
    pub slot: Option<Slot>,
    /// Which of the side's fire teams it is in.
    pub team: Option<usize>,
    /// For its part in a heist.
    pub job: Option<Job>,
}

/// One unit's place in a formation round a leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Slot {
    pub role: Symbol,
    pub leader: UnitId,
    /// Which of the role's slots it is.
    pub index: usize,
    /// The way that the leader is going, and where he was when that was judged.
    pub heading: Facing,
    pub judged_at: Pos,
    /// The tile to stand on now.
    pub at: Pos,
}

/// When some things last happened to a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clocks {
    pub moved_at: u32,
    pub had_shot_at: u32,
    /// The job that it last handed back, and when.
    pub gave_up: Option<(Symbol, u32)>,
    /// When it last put a tick into the deed that its job is for.
    pub worked_at: Option<u32>,
    /// What gave it the place that it has to look into.
    pub lead: Option<Cause>,
}

/// Who a unit is, what it has perceived, and what it has been told to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SelfKnowledge {
    /// Its body, as last felt.
    pub body: Body,
    pub voice: Name,
    pub personality: Personality,
    pub post: Post,
    pub order: Order,
    /// Drawn once, so that this unit breaks its ties its own way.
    #[serde(serialize_with = "crate::rules::any_size")]
    pub tie_breaker: u32,
    pub awareness: Awareness,
    pub radio: Radio,
    pub memory: Memory,
    pub notebook: Notebook,
    pub roles: Vec<Held>,
    #[serde(default)]
    pub assignment: Assignment,
    #[serde(default)]
    pub tracker: Tracker<UnitId>,
    #[serde(default)]
    pub urges: FuzzyUrges,
    #[serde(default)]
    pub clocks: Clocks,
    /// The guard posts at which a civilian with news has found nobody to tell.
    #[serde(default)]
    pub empty_posts: Vec<Pos>,
}

impl SelfKnowledge {
    pub fn held(&self, role: Symbol) -> Option<&Held> {
        self.roles.iter().find(|held| held.role == role)
    }

    pub fn holds(&self, role: Symbol) -> bool {
        self.held(role).is_some()
    }

    /// Operatives need no permit: nobody deals them slots.
    pub fn is_permitted(&self, permit: Permit, side: &SideView) -> bool {
        side.duty == Duty::Intruder
            || side
                .roles()
                .any(|role| role.permit == Some(permit) && self.holds(role.name))
    }

    /// The permit that its announced attack is made under, if it has announced one.
    pub fn permit_in_use(&self, side: &SideView) -> Option<Permit> {
        let aim = self.body.aim.filter(|aim| aim.is_due())?;
        aim.action().permit(side.rules)
    }

    /// Whether it reads and writes the blackboard.
    pub fn in_touch(&self) -> bool {
        self.radio.linked && !self.radio.jammed && self.body.standing()
    }

    pub fn is_hostile(&self) -> bool {
        self.body.alert == Alert::Hostile
    }

    /// What it has been ordered to do, or else dealt.
    pub fn job(&self) -> Option<Job> {
        match self.order {
            // Scripts carry these orders out themselves, with `go_to("ordered")`, `stalk()` and `takedown()`.
            Order::Do(Task::Go(_) | Task::Takedown(_)) | Order::OnTheMark(Task::Takedown(_)) => {
                self.assignment.job
            }
            Order::Do(task) => Some(Job { task, waits: false }),
            Order::OnTheMark(task) => Some(Job { task, waits: true }),
            _ => self.assignment.job,
        }
    }

    /// The open lock or the power box that it is on its way to put right.
    pub fn repair_target(&self) -> Option<Pos> {
        let is_his_to_mend = matches!(self.clocks.lead, Some(Cause::OpenLock | Cause::PowerCut));
        self.awareness.focus.filter(|_| is_his_to_mend)
    }

    /// Whether it is a guard who has only just turned hostile, and is still taking it in.
    pub fn is_surprised(&self, side: &SideView) -> bool {
        let reacting = side.ticks_since(self.awareness.since) < self.personality.reaction as i32;
        reacting && self.is_hostile() && side.duty == Duty::Sentry
    }

    /// A line on a topic, in its own voice, if it has one.
    pub fn speak(&self, topic: &str, side: &SideView) -> Option<Event> {
        let callouts = &side.rules.callouts;
        let mut voice: &str = &self.voice;
        if voice.is_empty() {
            // Those with no personality speak only in lines written for their kind.
            voice = side.rules.kind(self.body.kind).family().as_str();
            callouts.0.get(topic)?.get(voice)?;
        }
        Some(Event::Say {
            unit: self.body.id,
            topic: topic.into(),
            line: callouts.line(topic, voice, self.tie_breaker + side.now)?,
        })
    }

    /// As `speak`, with the name of the room that a tile is in. There is nothing to say of the room that it is in itself.
    pub fn call_out_room(&self, at: Pos, side: &SideView) -> Option<Event> {
        let site = &side.briefing.site;
        let room = site
            .room_at(at)
            .filter(|room| !room.contains(self.body.at))?;
        let Event::Say { unit, topic, line } = self.speak("check_room", side)? else {
            return None;
        };
        Some(Event::Say {
            unit,
            topic,
            line: line.replace("{room}", &room.name).into(),
        })
    }
}
