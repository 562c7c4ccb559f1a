//! Runs one side's AI for a tick: perception, then planning and decisions.

use crate::ai::knowledge::casualties::Casualties;
use crate::ai::knowledge::{Duty, SideKnowledge, SideView, TeamIntents};
use crate::ai::rulebook::Rulebook;
use crate::ai::script::Expr;
use crate::ai::squad::dropped_kit;
use crate::ai::squad::{
    controller, drill, escorts, formation, heist, observation, reports, search, speech, tactics,
    unnoticed_falls,
};
use crate::ai::trace::Trace;
use crate::ai::unit::Mind;
use crate::grid::Grid;
use crate::protocol::Vault;
use crate::protocol::{
    Action, Aim, Body, Briefing, Command, Event, Recruit, Senses, Side, Target, UnitId, Watched,
};
use crate::rules::Permit;
use crate::rules::{Name, Random, Trait};
use serde::{Deserialize, Serialize};

/// The minds of one side's units, and their shared knowledge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SideAi {
    pub knowledge: SideKnowledge,
    /// In order of id.
    pub minds: Vec<Mind>,
    pub random: Random,
}

/// The inputs to a side's decisions, other than its own knowledge.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prompt<'a> {
    /// Commands already chosen by the player or a bot.
    pub driven: &'a [(UnitId, Command)],
    /// The guards' vision cones after this tick, as far as the side's operatives can see them.
    pub cones: &'a [Watched],
    /// Whether the director wants a lull. Squads then march at half pace.
    pub is_easing_off: bool,
}

impl Prompt<'_> {
    fn command_for(self, unit: UnitId) -> Option<Command> {
        let &(_, command) = self.driven.iter().find(|(driven, _)| *driven == unit)?;
        Some(command)
    }
}

impl SideAi {
    pub fn new(side: Side, doctrine: Name, briefing: Briefing, chart: Grid, seed: u64) -> Self {
        Self {
            knowledge: SideKnowledge::new(side, doctrine, briefing, chart),
            minds: Vec::new(),
            random: Random::stream(seed, "squad", side as u64),
        }
    }

    /// Creates a mind for a new unit. A unit that spawns roused starts with a position to investigate.
    pub fn add_mind(&mut self, recruit: &Recruit, seed: u64, book: &Rulebook) {
        if book.rules.kind(recruit.body.kind).is(Trait::Inert) {
            return;
        }
        let mut mind = Mind::new(recruit, seed, &book.rules);
        if recruit.body.alert.is_roused() {
            let awareness = &mut mind.me.awareness;
            awareness.since = self.knowledge.now;
            awareness.stimulated_at = self.knowledge.now;
            mind.me.radio.linked = true;
            awareness.focus = recruit.post.route.first().copied();
        }
        self.minds.push(mind);
    }

    fn index(&self, id: UnitId) -> Option<usize> {
        self.minds
            .binary_search_by_key(&id, |mind| mind.me.body.id)
            .ok()
    }

    pub fn mind(&self, id: UnitId) -> Option<&Mind> {
        Some(&self.minds[self.index(id)?])
    }

    pub fn mind_mut(&mut self, id: UnitId) -> Option<&mut Mind> {
        let index = self.index(id)?;
        Some(&mut self.minds[index])
    }

    /// Returns the operative whom the others follow. In order of preference: the one being steered, the one with the
    /// objective, the one who aborted the mission, one who can carry a heavy prize quietly, or the first who is able to fight.
    pub fn leader(&self, book: &Rulebook) -> Option<Body> {
        if self.knowledge.duty() != Duty::Intruder {
            return None;
        }
        let goals = &self.knowledge.goals;
        let is_heavy = self.knowledge.briefing.site.vault == Some(Vault::Heavy);
        let porter = self
            .minds
            .iter()
            .map(|mind| &mind.me.body)
            .find(|it| is_heavy && book.rules.kind(it.kind).is(Trait::Porter));
        let named = [
            self.knowledge.steered,
            goals.bearer,
            goals.aborted_by,
            porter.map(|it| it.id),
        ];
        let named = named.into_iter().filter_map(|id| self.mind(id?));
        let mut bodies = named.chain(&self.minds).map(|mind| mind.me.body);
        bodies.find(|body| body.standing() && book.rules.kind(body.kind).can_fight())
    }

    /// Updates the alert state of visible guards, which changes after the senses are read. The player sees such a
    /// change at once, and the crew must too, or it would try a takedown on a guard who has just become alert.
    pub fn note_alert_changes(&mut self, events: &[Event], now: u32) {
        for event in events {
            let &Event::Alert { unit, to, .. } = event else {
                continue;
            };
            let own = self
                .minds
                .iter_mut()
                .flat_map(|mind| mind.me.memory.contacts.iter_mut());
            let shared = self.knowledge.board.contacts.values_mut();
            for contact in own
                .chain(shared)
                .filter(|it| it.seen.id == unit && it.age(now) == 0)
            {
                contact.seen.alert = to;
            }
        }
    }

    /// Feeds a tick's senses to each mind, and shares reports through the blackboard.
    pub fn perceive(&mut self, book: &Rulebook, mut senses: Senses, events: &mut Vec<Event>) {
        let book = book.of(self.knowledge.side);
        senses
            .units
            .retain(|unit| self.index(unit.body.id).is_some());
        let Self {
            knowledge, minds, ..
        } = self;
        reports::update_side_knowledge(knowledge, &mut senses, &book.rules);
        unnoticed_falls::add_new(knowledge, minds, &senses.units);
        dropped_kit::update(knowledge, minds, &senses.units);
        reports::read_last_reports(knowledge, minds, &senses.units, book);
        let mut shown = Vec::new();
        // Reports are read before this tick's are posted, so information takes one tick to spread.
        reports::brief_minds(
            minds,
            &senses.units,
            &SideView::new(knowledge, book),
            &mut shown,
        );
        reports::post(knowledge, minds, &senses.units, book);
        reports::roll_call(knowledge, minds, book, &mut shown);
        unnoticed_falls::remove_known(knowledge, &senses.units, &book.rules);
        speech::drop_repeated_callouts(knowledge, minds, &mut shown);
        events.append(&mut shown);
        observation::learn(knowledge, minds, &senses.units, book);
    }

    /// Plans, assigns roles, and returns a command for each unit that can act.
    pub fn decide(
        &mut self,
        book: &Rulebook,
        prompt: Prompt,
        trace: &mut Trace,
        events: &mut Vec<Event>,
    ) -> Vec<(UnitId, Command)> {
        let book = book.of(self.knowledge.side);
        let mut shown = Vec::new();
        let commands = self.think(book, prompt, trace, &mut shown);
        speech::drop_repeated_callouts(&mut self.knowledge, &self.minds, &mut shown);
        events.append(&mut shown);
        commands
    }

    fn think(
        &mut self,
        book: &Rulebook,
        prompt: Prompt,
        trace: &mut Trace,
        events: &mut Vec<Event>,
    ) -> Vec<(UnitId, Command)> {
        let leader = self.leader(book);
        let Self {
            knowledge,
            minds,
            random,
        } = self;
        for watched in prompt.cones {
            knowledge
                .board
                .notes
                .swept
                .insert(&knowledge.chart, watched.at);
        }
        controller::update_roster(minds, &mut knowledge.board.notes);
        tactics::review(knowledge, minds, book, trace, events);
        drill::lead(knowledge, minds, book, prompt.is_easing_off, events);
        formation::assign_stations(knowledge, minds, book);
        search::direct(knowledge, minds, random, book);
        heist::plan(knowledge, minds, leader, book, events);

        let side = SideView {
            leader,
            cones: prompt.cones.iter().map(|watched| watched.at).collect(),
            disguise_proof_cones: prompt
                .cones
                .iter()
                .filter(|it| it.keen)
                .map(|it| it.at)
                .collect(),
            casualties: Casualties::of(&knowledge.board.notes.fallen),
            ..SideView::new(knowledge, book)
        };
        let mut team = carried_over_intents(minds, &side);
        for mind in minds.iter_mut().filter(|mind| mind.me.body.active()) {
            mind.update_urges(&side, &team);
        }
        let driven = |unit| prompt.command_for(unit);
        controller::deal(minds, &side, &team, driven, trace, events);
        escorts::assign(minds, &side, &team);
        heist::hand_out_jobs(minds, &side);

        // Externally controlled units go first and then the leader, so that the others can keep out of their way.
        let mut turns: Vec<&mut Mind> = minds
            .iter_mut()
            .filter(|mind| mind.me.body.active())
            .collect();
        turns.sort_by_cached_key(|mind| {
            let id = mind.me.body.id;
            (prompt.command_for(id).is_none(), !side.is_leader(id))
        });
        let mut commands = Vec::with_capacity(turns.len());
        for mind in turns {
            let id = mind.me.body.id;
            let command = match prompt.command_for(id) {
                Some(command) => {
                    mind.obey_direct_command(events);
                    command
                }
                None => mind.decide(&side, &mut team, trace, events),
            };
            let target = match command.action {
                Action::Shoot(target) => Some(target),
                Action::Use(ability, Target::Unit(target))
                    if side.rules.ability(ability).permit() == Some(Permit::Attack) =>
                {
                    Some(target)
                }
                _ => None,
            };
            team.announce(id, mind.intent(target, &side), command.action, &side);
            commands.push((id, command));
        }
        knowledge.board.thrown = team.thrown;
        knowledge.board.notebook = team.notebook;
        commands
    }

    /// Evaluates a score or a condition for each unit that can act, in the state between two ticks.
    pub fn evaluate(&self, book: &Rulebook, expr: &Expr) -> Vec<(UnitId, i32)> {
        let side = SideView {
            leader: self.leader(book),
            casualties: Casualties::of(&self.knowledge.board.notes.fallen),
            ..SideView::new(&self.knowledge, book)
        };
        let team = carried_over_intents(&self.minds, &side);
        let mut values = Vec::new();
        for mind in self.minds.iter().filter(|mind| mind.me.body.active()) {
            let own_view = side.as_known_with(mind.own_chart.as_ref());
            values.push((mind.me.body.id, mind.facts(&own_view, &team).value(expr)));
        }
        values
    }

    /// Adapts to reloaded scripts: releases the roles and drops the tactic that no longer exist. Each unit chooses its
    /// position again, because the weights may have changed. All other state is kept.
    pub fn adopt(&mut self, book: &Rulebook, events: &mut Vec<Event>) {
        let book = book.of(self.knowledge.side);
        let side = SideView::new(&self.knowledge, book);
        let role_named = |name| side.roles().find(|role| role.name == name);
        let may_choose = |name: &Name| {
            let mut tactics = side.doctrine.tactics.iter();
            tactics.any(|&index| book.playbook.tactics[index].name == *name)
        };
        let keeps_tactic = self.knowledge.plan.tactic.as_ref().is_none_or(may_choose);
        for mind in &mut self.minds {
            for held in mind
                .me
                .roles
                .extract_if(.., |held| role_named(held.role).is_none())
            {
                events.push(Event::RoleReleased {
                    unit: mind.me.body.id,
                    role: held.role.as_str().into(),
                    reason: "new orders".into(),
                });
            }
            mind.behaviour.give_up_claim();
            let assignment = &mut mind.me.assignment;
            assignment
                .slot
                .take_if(|slot| role_named(slot.role).is_none_or(|role| role.formation.is_none()));
            if !keeps_tactic {
                assignment.station = None;
            }
        }
        if !keeps_tactic {
            self.knowledge.plan.tactic = None;
            drill::restart_all(&mut self.knowledge.plan.squads, self.knowledge.now, events);
        }
    }
}

/// Returns the intents carried over from the last tick, before any unit has decided on this one.
fn carried_over_intents(minds: &[Mind], side: &SideView) -> TeamIntents {
    let mut team = TeamIntents::new(minds.iter().map(|mind| &mind.me.body), side);
    for mind in minds.iter().filter(|mind| mind.me.body.standing()) {
        let target = match mind.me.body.aim {
            Some(Aim::Shot(target) | Aim::Ability(_, target)) => Some(target),
            _ => None,
        };
        team.declare(mind.me.body.id, mind.intent(target, side), side);
    }
    team
}
