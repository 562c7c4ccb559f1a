//! A unit's knowledge of itself. All three of its layers read this.

use crate::ai::goal::Job;
use crate::ai::knowledge::memory::Memory;
use crate::ai::knowledge::{Duty, Notebook, SideView};
use crate::ai::script::Permit;
use crate::ai::script::Witnessed;
use crate::ai::unit::radio::Radio;
use crate::ai::unit::urges::FuzzyUrges;
use crate::grid::{Facing, Pos};
use crate::protocol::Task;
use crate::protocol::{Alert, Body, Cause, Event, Order, Post, UnitId};
use crate::rules::Named;
use crate::rules::{Name, Personality, Symbol};
use crate::toolkit::awareness::Awareness;
use crate::toolkit::tracker::Tracker;
use serde::{Deserialize, Serialize};

pub(crate) type Held = crate::toolkit::roles::Held<Symbol>;

/// The positions and tasks that the controller has assigned to a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Assignment {
    /// The position that the tactic assigns.
    pub station: Option<Pos>,
    /// The destination that the search assigns.
    pub sweep: Option<Pos>,
    /// The unit's place in a marching line, a few steps ahead in the direction of `sweep`.
    pub lane: Option<Pos>,
    /// The unit's slot in its role's escort formation.
    pub slot: Option<Slot>,
    /// Which of the side's squads it is in.
    pub squad: Option<usize>,
    /// The unit's place in its squad's file, stack or retreat.
    pub place: Option<Pos>,
    /// The unit's job in the heist plan.
    pub job: Option<Job>,
}

/// One unit's place in a formation round a leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Slot {
    pub role: Symbol,
    pub leader: UnitId,
    /// Which of the role's slots it is.
    pub index: usize,
    /// The leader's direction of travel. `judged_at` is his position when it was last measured.
    pub heading: Facing,
    pub judged_at: Pos,
    /// The tile to stand on now.
    pub at: Pos,
}

/// The ticks at which certain events last happened to a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clocks {
    pub moved_at: u32,
    pub had_shot_at: u32,
    /// The committed role that the unit last handed back, and when.
    pub gave_up: Option<(Symbol, u32)>,
    /// The last tick that the unit spent on its job's action.
    pub worked_at: Option<u32>,
    /// The cause of the unit's current lead (the position that it has to investigate).
    pub lead: Option<Cause>,
    /// When and where the unit last heard, or was told, of something that a squad would go and look at.
    pub alarm: Option<(u32, Pos)>,
    /// When the unit last witnessed each kind of event.
    pub witnessed: [Option<u32>; Witnessed::ALL.len()],
}

/// Who a unit is, what it has perceived, and what it has been told to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SelfKnowledge {
    /// The unit's body, as of the latest senses.
    pub body: Body,
    pub voice: Name,
    pub personality: Personality,
    pub post: Post,
    pub order: Order,
    /// A random number drawn once per unit, so that units break ties differently.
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
    /// The guard posts at which a civilian with something to report has found no guard.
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

    /// Whether the unit holds a role that grants `permit`. Operatives are not assigned slots, and need no permit.
    pub fn is_permitted(&self, permit: Permit, side: &SideView) -> bool {
        side.duty == Duty::Intruder
            && !(permit == Permit::Attack && side.profile(&self.body).is_scrambled())
            || side
                .roles()
                .any(|role| role.permit == Some(permit) && self.holds(role.name))
    }

    /// The permit required by the unit's announced attack, if it has announced one.
    pub fn permit_in_use(&self, side: &SideView) -> Option<Permit> {
        let aim = self.body.aim.filter(|aim| aim.is_due())?;
        aim.action().permit(side.rules)
    }

    /// Whether the unit is in contact with its side, and so reads and writes the blackboard.
    pub fn in_touch(&self) -> bool {
        self.radio.linked && !self.radio.jammed && self.body.standing()
    }

    pub fn is_hostile(&self) -> bool {
        self.body.alert == Alert::Hostile
    }

    /// The job that the unit was ordered to do, or else the one that the planner assigned.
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

    /// The open lock or the power box that the unit is on its way to repair.
    pub fn repair_target(&self) -> Option<Pos> {
        let is_his_to_mend = matches!(self.clocks.lead, Some(Cause::OpenLock | Cause::PowerCut));
        self.awareness.focus.filter(|_| is_his_to_mend)
    }

    /// Whether the unit is a guard who has just turned hostile and whose reaction time has not yet passed.
    pub fn is_surprised(&self, side: &SideView) -> bool {
        let reacting = side.ticks_since(self.awareness.since) < self.personality.reaction as i32;
        let is_under_fire = self.clocks.witnessed[Witnessed::Hurt as usize]
            .is_some_and(|tick| tick >= self.awareness.since);
        reacting
            && !is_under_fire
            && self.post.squad.is_none()
            && self.is_hostile()
            && side.duty == Duty::Sentry
    }

    /// Returns a speech event on a topic, in the unit's voice, if there is a line for it.
    pub fn speak(&self, topic: &str, side: &SideView) -> Option<Event> {
        let callouts = &side.rules.callouts;
        let mut voice: &str = &self.voice;
        if voice.is_empty() {
            // Units with no personality use only the lines written for their kind.
            voice = side.rules.kind(self.body.kind).family().as_str();
            callouts.0.get(topic)?.get(voice)?;
        }
        Some(Event::Say {
            unit: self.body.id,
            topic: topic.into(),
            line: callouts.line(topic, voice, self.tie_breaker + side.now)?,
        })
    }

    /// Like `speak`, but names the room that contains `at`. Returns `None` if the unit is already in that room.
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
