//! One side's minds, what they share, and the controller above them.

pub(crate) mod advice;
pub(crate) mod appraisal;
pub(crate) mod belief;
pub(crate) mod blackboard;
mod controller;
mod formation;
pub(crate) mod habits;
mod huddle;
pub(crate) mod learning;
mod perceive;
mod search;
pub(crate) mod tactics;
mod view;

pub(crate) use huddle::Huddle;
pub(crate) use view::{Calling, View};

use super::Rulebook;
use super::trace::Trace;
use super::unit::feelings::Feelings;
use super::unit::{Agent, Mind};
use crate::grid::{Grid, PosSet};
use crate::protocol::{
    Alert, Body, Briefing, Command, Event, Goals, Recruit, Side, UnitId, Watched,
};
use crate::rules::{Name, Random, Trait};
use serde::{Deserialize, Serialize};

/// What a side knows and has settled on, apart from what each unit keeps to itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Common {
    pub side: Side,
    pub doctrine: Name,
    pub briefing: Briefing,
    /// The map as last seen: a door opened out of sight is still shut here.
    pub chart: Grid,
    /// The tick of the latest senses.
    pub now: u32,
    pub cap: Option<i32>,
    pub alarm: i32,
    pub goals: Goals,
    /// The unit that a person is steering, whom the others follow.
    pub steered: Option<UnitId>,
    pub board: blackboard::Blackboard,
    pub plan: tactics::Plan,
    pub experience: learning::Experience,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Squad {
    pub common: Common,
    /// In order of id.
    pub minds: Vec<Mind>,
    random: Random,
}

/// What a side is given to decide with, besides its own knowledge.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prompt<'a> {
    /// Commands already chosen, by a person or a bot.
    pub driven: &'a [(UnitId, Command)],
    /// The cones that the side's operatives can see coming.
    pub cones: &'a [Watched],
}

impl Squad {
    pub fn new(side: Side, doctrine: Name, briefing: Briefing, chart: Grid, seed: u64) -> Self {
        let (goals, board, plan, experience) = Default::default();
        let common = Common {
            side,
            doctrine,
            briefing,
            chart,
            now: 0,
            cap: None,
            alarm: 0,
            goals,
            steered: None,
            board,
            plan,
            experience,
        };
        Self {
            common,
            minds: Vec::new(),
            random: Random::stream(seed, "squad", side as u64),
        }
    }

    pub fn enlist(&mut self, recruit: &Recruit, seed: u64, book: &Rulebook) {
        if !book.rules.kind(recruit.body.kind).is(Trait::Inert) {
            let mut mind = Mind::new(recruit, seed, &book.rules);
            if mind.body.alert.is_roused() {
                let (awareness, now) = (&mut mind.awareness, self.common.now);
                (awareness.since, awareness.stirred_at, awareness.linked) = (now, now, true);
                awareness.focus = mind.post.route.first().copied();
            }
            self.minds.push(mind);
        }
    }

    pub fn mind(&self, id: UnitId) -> Option<&Mind> {
        self.minds
            .binary_search_by_key(&id, |mind| mind.body.id)
            .ok()
            .map(|index| &self.minds[index])
    }

    pub fn mind_mut(&mut self, id: UnitId) -> Option<&mut Mind> {
        self.minds
            .binary_search_by_key(&id, |mind| mind.body.id)
            .ok()
            .map(|index| &mut self.minds[index])
    }

    /// The operative whom the others follow: the one steered, else the one with the objective, else the first fit.
    pub fn leader(&self, book: &Rulebook) -> Option<Body> {
        let fit =
            |mind: &&Mind| mind.body.standing() && book.rules.kind(mind.body.kind).can_fight();
        let named = [self.common.steered, self.common.goals.bearer]
            .into_iter()
            .flatten()
            .filter_map(|id| self.mind(id));
        let leader = named
            .chain(&self.minds)
            .find(fit)
            .filter(|_| self.common.calling() == Calling::Intruder);
        leader.map(|mind| mind.body)
    }

    /// Plans, deals roles, and returns a command for each unit that can act.
    pub fn decide(
        &mut self,
        book: &Rulebook,
        prompt: Prompt,
        trace: &mut Trace,
        events: &mut Vec<Event>,
    ) -> Vec<(UnitId, Command)> {
        let cones: PosSet = prompt.cones.iter().map(|watched| watched.at).collect();
        let common = &mut self.common;
        prompt
            .cones
            .iter()
            .for_each(|watched| common.board.running.swept.insert(&common.chart, watched.at));
        self.review_plan(book, trace, events);
        self.assign_stations(book);
        self.direct_search(book);

        let leader = self.leader(book);
        let view = View::new(&self.common, book, leader, &cones);
        let mut huddle = Huddle::new(&self.minds, &view);
        for mind in self.minds.iter_mut().filter(|mind| mind.body.active()) {
            let concerned = mind.body.alert != Alert::Calm;
            mind.running.feelings = if concerned {
                Feelings::of(mind, &view, &huddle)
            } else {
                Feelings::default()
            };
        }
        controller::deal(&mut self.minds, &view, &huddle, trace, events);

        // The driven go first and then the leader, so that the others can keep out of their way.
        let driven = |id: UnitId| {
            prompt
                .driven
                .iter()
                .find(|(unit, _)| *unit == id)
                .map(|&(_, command)| command)
        };
        let mut turns: Vec<&mut Mind> = self
            .minds
            .iter_mut()
            .filter(|mind| mind.body.active())
            .collect();
        turns.sort_by_key(|mind| {
            (
                driven(mind.body.id).is_none(),
                leader.is_none_or(|it| it.id != mind.body.id),
            )
        });
        let mut commands = Vec::with_capacity(turns.len());
        for mind in turns {
            let command = match driven(mind.body.id) {
                Some(command) => mind.be_driven(command, events),
                None => Agent {
                    mind,
                    view: &view,
                    huddle: &mut huddle,
                    trace,
                    events,
                }
                .decide(),
            };
            huddle.announce(mind, command, &view);
            commands.push((mind.body.id, command));
        }
        self.common.board.thrown = huddle.thrown;
        commands
    }

    /// Takes every role back, as must be done before the roles themselves are changed.
    pub fn disband(&mut self, book: &Rulebook, events: &mut Vec<Event>) {
        for mind in &mut self.minds {
            for held in std::mem::take(&mut mind.roles) {
                let role = book.playbook.role(held.role).name.clone();
                events.push(Event::RoleReleased {
                    unit: mind.body.id,
                    role,
                    reason: "new orders".into(),
                });
            }
            (mind.running.leaf, mind.running.spot, mind.running.station) = (None, None, None);
            mind.running.resting.clear();
        }
        self.common.plan.tactic = None;
    }
}

impl Mind {
    fn be_driven(&mut self, command: Command, events: &mut Vec<Event>) -> Command {
        (self.running.route, self.running.spot, self.running.leaf) = (None, None, None);
        if self.running.heading.take().is_some() {
            events.push(Event::Heading {
                unit: self.body.id,
                to: None,
            });
        }
        command
    }
}
