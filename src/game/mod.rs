//! The game state, and the tick loop that connects the world simulation to the AI.

pub(crate) mod branches;
pub(crate) mod director;
pub(crate) mod evidence;
pub(crate) mod input;
pub(crate) mod json;
mod kits;
pub(crate) mod run;
pub(crate) mod setup;
pub(crate) mod thinking;
pub(crate) mod timeline;
mod venue;

pub use setup::{Setup, SetupError};
pub use timeline::Timeline;
pub(crate) use venue::MapSource;

use crate::ai::squad::SideAi;
use crate::ai::trace::Trace;
use crate::ai::unit::Mind;
use crate::content::Content;
use crate::grid::Grid;
use crate::protocol::{Action, Body, Command, Event, Mode, Order, Refusal, Side, UnitId, Winner};
use crate::rules::{Permit, Rules};
use crate::world::{Phase, Resolver, World};
use director::Director;
use evidence::EvidenceLog;
use input::Input;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// All of a game's mutable state. It can be cloned as a whole, and `storage::files` saves it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct State {
    #[serde(with = "json::as_text")]
    pub seed: u64,
    pub title: String,
    pub about: String,
    pub world: World,
    /// Each side's AI, in the order of `Side::ALL`.
    pub sides: [SideAi; 3],
    pub director: Director,
    pub evidence_log: EvidenceLog,
    /// The inputs given since the last tick, and the events that they have already caused.
    pub pending: Turn,
}

impl State {
    /// Returns a doctrine that a side uses but that its scripts in `content` do not declare.
    pub fn doctrine_missing_from(&self, content: &Content) -> Option<&str> {
        for squad in &self.sides {
            let name = &squad.knowledge.doctrine;
            let book = content.book.of(squad.knowledge.side);
            if book.playbook.doctrine(name).is_none() {
                return Some(name);
            }
        }
        None
    }
}

/// The inputs and events of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    pub events: Vec<Event>,
}

/// A single game. A clone is an independent game that continues from the same state.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) content: Content,
    pub(crate) state: State,
    /// The events of tick 0.
    pub(crate) opening: Arc<[Event]>,
}

impl Game {
    /// Ticks played so far.
    pub fn tick(&self) -> u32 {
        self.world().tick
    }

    /// The winner, or `None` until the game is over.
    pub fn winner(&self) -> Option<Winner> {
        self.world().outcome.as_ref().map(|&(winner, _)| winner)
    }

    /// A hash of the world state, for checking that two games are in the same state.
    pub fn checksum(&self) -> u64 {
        self.world().checksum()
    }

    /// The true state of every unit, including hidden ones. A fair bot reads only its own units and uses `seen_by`.
    pub fn units(&self) -> impl Iterator<Item = &Body> {
        self.world().bodies()
    }

    /// The standing enemies that a unit currently perceives.
    pub fn seen_by(&self, unit: UnitId) -> impl Iterator<Item = &Body> {
        let viewer = self
            .world()
            .units
            .get(unit.index())
            .map(|unit| &unit.body)
            .filter(|body| body.standing());
        self.units().filter(move |it| {
            viewer.is_some_and(|me| {
                it.standing()
                    && it.side.opposes(me.side)
                    && self.world().perceives(self.rules(), me, it)
            })
        })
    }

    /// The map as a side last saw it, which may be out of date.
    pub fn chart(&self, side: Side) -> &Grid {
        &self.side(side).knowledge.chart
    }

    /// Checks whether a unit could perform an action on the next tick, and returns the reason if not. An attack needs a
    /// free attack slot, counting the units that have already been driven for that tick.
    pub fn check(&self, unit: UnitId, action: Action) -> Result<(), Refusal> {
        self.check_with_pending(&[], unit, action)
    }

    /// Like `check`, but also counts actions that have been chosen for other units and not yet submitted.
    pub(crate) fn check_with_pending(
        &self,
        chosen: &[(UnitId, Action)],
        unit: UnitId,
        action: Action,
    ) -> Result<(), Refusal> {
        self.world().check(self.rules(), unit, action)?;
        self.check_attack_slot(chosen, unit, action)
    }

    /// Enforces the attacker cap, which applies to players, bots and library callers as well as to the AI. An
    /// AI-controlled unit gives up its slot to them unless it has already announced its attack.
    pub(crate) fn check_attack_slot(
        &self,
        chosen: &[(UnitId, Action)],
        unit: UnitId,
        action: Action,
    ) -> Result<(), Refusal> {
        let is_an_attack = |action: Action| action.permit(self.rules()) == Some(Permit::Attack);
        if !is_an_attack(action) {
            return Ok(());
        }
        let side = self.world().body(unit).side;
        let mut slots = self.world().attack_slots(self.rules(), side);
        let driven = self.state.pending.inputs.iter().filter_map(Input::driven);
        let earlier = driven
            .map(|(unit, command)| (unit, command.action))
            .chain(chosen.iter().copied());
        let allies =
            earlier.filter(|&(other, _)| other != unit && self.world().body(other).side == side);
        let (attacks, others): (Vec<_>, Vec<_>) = allies
            .collect::<BTreeMap<_, _>>()
            .into_iter()
            .partition(|&(_, it)| is_an_attack(it));
        for (ally, _) in others {
            slots.release(ally);
        }
        for (ally, _) in attacks {
            // Ignore the result: each of these attacks was checked when it was chosen.
            let _ = slots.take_for_announced_attack(ally);
        }
        slots.take(unit).map_err(|_| Refusal::NoSlot)
    }

    /// Sets a unit's next command, overriding its AI. The AI controls every unit that is not driven.
    pub fn drive(&mut self, unit: UnitId, command: impl Into<Command>) -> Result<(), Refusal> {
        let command = command.into();
        self.check(unit, command.action)?;
        self.give(Input::Drive { unit, command });
        Ok(())
    }

    /// Gives an operative a standing order, which takes no game time. The order is refused if it names a tile off the
    /// map, or a unit or ability that does not exist.
    pub fn order(&mut self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        self.check_order(unit, order)?;
        self.give(Input::Order { unit, order });
        Ok(())
    }

    /// Plays one tick and returns its events. Does nothing if the game is over.
    pub fn step(&mut self) -> Vec<Event> {
        self.play_turn().events
    }

    pub(crate) fn world(&self) -> &World {
        &self.state.world
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.content.book.rules
    }

    pub(crate) fn side(&self, side: Side) -> &SideAi {
        &self.state.sides[side as usize]
    }

    pub(crate) fn side_mut(&mut self, side: Side) -> &mut SideAi {
        &mut self.state.sides[side as usize]
    }

    pub(crate) fn mind(&self, unit: UnitId) -> Option<&Mind> {
        self.state.sides.iter().find_map(|squad| squad.mind(unit))
    }

    pub(crate) fn play_turn(&mut self) -> Turn {
        self.play_watched(None, |_, _, _| {})
    }

    /// Plays one tick with observers attached. `traced` collects one side's decision trace. `after` is called at the
    /// end of each phase with the world and the events so far. Neither affects the outcome.
    pub(crate) fn play_watched(
        &mut self,
        traced: Option<(Side, &mut Trace)>,
        mut after: impl FnMut(Phase, &World, &[Event]),
    ) -> Turn {
        if self.winner().is_some() {
            return Turn::default();
        }
        let Turn { inputs, mut events } = std::mem::take(&mut self.state.pending);
        let mut thoughts = Vec::new();
        let commands = self.decide(&inputs, traced, &mut thoughts);

        let State {
            world, director, ..
        } = &mut self.state;
        let mut resolver = Resolver {
            world,
            rules: &self.content.book.rules,
            events: &mut events,
        };
        let deeds = resolver.accept(&commands);
        resolver.world.tick += 1;
        let new_squads = kits::new_squads(resolver.world, &thoughts);
        let (speech, thoughts): (Vec<_>, Vec<_>) = thoughts
            .into_iter()
            .partition(|it| matches!(it, Event::Say { .. }));
        thoughts.into_iter().for_each(|event| resolver.emit(event));
        kits::issue(&new_squads, &self.content.book, &mut resolver);
        after(Phase::Decide, resolver.world, resolver.events);
        resolver.instant_phase(&deeds);
        after(Phase::Instant, resolver.world, resolver.events);
        resolver.move_phase(&deeds);
        after(Phase::Move, resolver.world, resolver.events);
        resolver.announced_phase(&deeds);
        // Speech takes the whole tick, so a unit that has fallen by now has said nothing.
        for said in speech {
            if said
                .unit()
                .is_some_and(|unit| resolver.world.body(unit).standing())
            {
                resolver.emit(said);
            }
        }
        after(Phase::Announced, resolver.world, resolver.events);
        if resolver.world.mode == Mode::Mission {
            director.direct(&mut resolver);
        }

        self.perceive(&mut events);
        Resolver {
            world: &mut self.state.world,
            rules: &self.content.book.rules,
            events: &mut events,
        }
        .judge();
        let State {
            world,
            evidence_log,
            ..
        } = &mut self.state;
        if world.mode == Mode::Mission {
            evidence_log.note(&events, world, &self.content.book.rules);
        }
        after(Phase::Sense, self.world(), &events);
        Turn { inputs, events }
    }

    /// Returns a copy of the game in which the AI has chosen every unit's next command but nothing has moved yet,
    /// together with those commands.
    pub(crate) fn decided(&self) -> (Self, Vec<Command>) {
        let mut copy = self.clone();
        let commands = copy.decide(&self.state.pending.inputs, None, &mut Vec::new());
        (copy, commands)
    }

    /// Like `decided`, but with some units' actions fixed by `chosen`. The copy's world also shows the roles and plans
    /// that the AI has just selected.
    pub(crate) fn preview_decisions(&self, chosen: &[(UnitId, Action)]) -> (Self, Vec<Command>) {
        let mut copy = self.clone();
        let mut inputs = self.state.pending.inputs.clone();
        for &(unit, action) in chosen {
            inputs.push(Input::Drive {
                unit,
                command: action.into(),
            });
        }
        let mut thoughts = Vec::new();
        let commands = copy.decide(&inputs, None, &mut thoughts);
        for thought in thoughts
            .iter()
            .filter(|it| !matches!(it, Event::Say { .. }))
        {
            copy.state.world.apply(thought);
        }
        (copy, commands)
    }
}
