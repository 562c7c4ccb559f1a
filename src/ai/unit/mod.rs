//! One unit's mind: what it remembers, and three layers that turn that into a command.
//!
//! The role layer (`awareness`, `roles`) sets a goal. The behaviour layer (`behaviour`) pursues it over ticks. The base
//! layer (`base`) turns each tick's motion into one command. Goals go down, and only a status comes back up.

pub(crate) mod awareness;
mod base;
pub(crate) mod behaviour;
pub(crate) mod crossfire;
pub(crate) mod facts;
pub(crate) mod feelings;
pub(crate) mod memory;
mod roles;
pub(crate) mod rut;
pub(crate) mod tracker;

use super::kit::tree::NodeId;
use super::script::RoleId;
use super::squad::{Huddle, View};
use super::trace::Trace;
use crate::grid::Pos;
use crate::protocol::{Body, Event, Order, Post, Recruit};
use crate::rules::{Kind, Name, Personality, Random, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Held {
    pub role: RoleId,
    pub since: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mind {
    /// Its body, as last felt.
    pub body: Body,
    pub voice: Name,
    pub personality: Personality,
    pub post: Post,
    pub order: Order,
    pub random: Random,
    /// Drawn once, to break this unit's ties its own way.
    pub quirk: u32,
    pub awareness: awareness::Awareness,
    pub memory: memory::Memory,
    pub roles: Vec<Held>,
    #[serde(default)]
    pub running: Running,
}

/// Work in progress. A mind that loses this picks itself up again within a tick or two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Running {
    pub tracker: tracker::Tracker,
    pub feelings: feelings::Feelings,
    /// The leaf that acted last tick.
    pub leaf: Option<NodeId>,
    /// Cooldowns, as the tick at which each node may run again.
    pub resting: Vec<(NodeId, u32)>,
    pub route: Option<behaviour::Route>,
    pub spot: Option<behaviour::Spot>,
    /// Where the tactic wants it.
    pub station: Option<Pos>,
    /// Where the search wants it.
    pub sweep: Option<Pos>,
    /// Its place in the line, a few strides on toward that.
    pub lane: Option<Pos>,
    /// Where it is looking of its own accord, when the side has no plan for it.
    pub roam: Option<Pos>,
    pub waypoint: usize,
    /// The destination last announced.
    pub heading: Option<Pos>,
    /// The tile it tried to step to last tick.
    pub stepping_to: Option<Pos>,
    /// Steps in a row that have been blocked.
    pub blocked: u32,
    /// The tile that the last of them was to.
    pub bumped: Option<Pos>,
    /// Ticks spent waiting for cones to clear since it last got nearer to where it is going.
    pub held_up: u32,
    /// Until when it takes any way round rather than cross watched ground.
    pub going_round_until: u32,
    /// When an ally last pushed past it.
    pub gave_way_at: Option<u32>,
    pub rut: rut::Rut,
    pub moved_at: u32,
    pub had_shot_at: u32,
    /// Until when it stands and looks about.
    pub pause_until: u32,
}

impl Mind {
    pub fn new(recruit: &Recruit, seed: u64, rules: &Rules) -> Self {
        let mut random = Random::stream(seed, "mind", recruit.body.id.0.into());
        Self {
            body: recruit.body,
            voice: recruit.personality.clone(),
            personality: rules
                .personalities
                .get(&recruit.personality)
                .copied()
                .unwrap_or_default(),
            post: recruit.post.clone(),
            order: Order::default(),
            quirk: random.next() as u32 >> 8,
            random,
            awareness: awareness::Awareness::default(),
            memory: memory::Memory::default(),
            roles: Vec::new(),
            running: Running::default(),
        }
    }

    pub fn held(&self, role: RoleId) -> Option<&Held> {
        self.roles.iter().find(|held| held.role == role)
    }

    /// Keeps the clocks that facts are read from. Called after each tick's senses, with the body as it was before.
    pub fn take_stock(&mut self, before: &Body, view: &View) {
        let running = &mut self.running;
        if before.at != self.body.at {
            running.moved_at = view.now;
        }
        if before.at != self.body.at && running.stepping_to.is_none() && before.aim.is_none() {
            running.gave_way_at = Some(view.now);
        }
        // A patrol steps only every second tick, so the count lasts until it moves or has nowhere to go.
        let stuck = before.at == self.body.at && running.heading.is_some();
        running.blocked =
            (running.blocked + u32::from(running.stepping_to.is_some())) * u32::from(stuck);
        running.bumped = running
            .stepping_to
            .take()
            .or(running.bumped)
            .filter(|_| stuck);
        running.rut.update(
            self.body.at,
            running.heading.is_some(),
            self.body.rounds < before.rounds,
        );
        running.resting.retain(|&(_, until)| until > view.now);
        let kind = view.rules.kind(self.body.kind);
        if self
            .memory
            .contacts
            .iter()
            .any(|it| it.in_line(self.body.at, kind, view.now))
        {
            running.had_shot_at = view.now;
        }
        running.tracker.update(self.body.at, &self.memory, view);
    }
}

/// A mind in the act of deciding, with all it may consult.
pub(crate) struct Agent<'a> {
    pub mind: &'a mut Mind,
    pub view: &'a View<'a>,
    pub huddle: &'a mut Huddle,
    pub trace: &'a mut Trace,
    pub events: &'a mut Vec<Event>,
}

impl<'a> Agent<'a> {
    fn at(&self) -> Pos {
        self.mind.body.at
    }

    fn kind(&self) -> &'a Kind {
        self.view.rules.kind(self.mind.body.kind)
    }

    fn facts(&self) -> facts::Facts<'_> {
        facts::Facts::new(self.mind, self.view, self.huddle)
    }
}
