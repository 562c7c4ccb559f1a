//! A game as a value, and the tick that joins the world to the minds.

pub(crate) mod branches;
pub(crate) mod director;
pub(crate) mod evidence;
pub(crate) mod input;
pub(crate) mod json;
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

/// All of a game that changes. It clones whole, and `files` saves it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct State {
    #[serde(with = "json::as_text")]
    pub seed: u64,
    pub title: String,
    pub about: String,
    pub world: World,
    /// In the order of `Side::ALL`.
    pub squads: [SideAi; 3],
    pub director: Director,
    pub evidence_log: EvidenceLog,
    /// What has been given since the last tick, and the events that it has caused already.
    pub pending: Turn,
}

impl State {
    /// A doctrine that some side thinks by, and that its scripts in `content` do not declare.
    pub fn doctrine_missing_from(&self, content: &Content) -> Option<&str> {
        for squad in &self.squads {
            let name = &squad.knowledge.doctrine;
            let book = content.book.of(squad.knowledge.side);
            if book.playbook.doctrine(name).is_none() {
                return Some(name);
            }
        }
        None
    }
}

/// One tick: what it was given, and what happened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Turn {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    pub events: Vec<Event>,
}

/// One game, from its first tick to its last. Cloning it forks it.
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

    /// Who won, once the game is over.
    pub fn winner(&self) -> Option<Winner> {
        self.world().outcome.as_ref().map(|&(winner, _)| winner)
    }

    /// A digest of the world. Two games with the same one stand exactly alike.
    pub fn checksum(&self) -> u64 {
        self.world().checksum()
    }

    /// Every unit as it truly is. A bot that plays fair reads only its own side's, and `seen_by`.
    pub fn units(&self) -> impl Iterator<Item = &Body> {
        self.world().bodies()
    }

    /// The standing enemies that a unit perceives now.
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

    /// The map as a side last saw it.
    pub fn chart(&self, side: Side) -> &Grid {
        &self.squad(side).knowledge.chart
    }

    /// Whether a unit could do something on the next tick, and if not, why. An attack needs a free attack slot, given
    /// the units that have been driven so far.
    pub fn check(&self, unit: UnitId, action: Action) -> Result<(), Refusal> {
        self.check_alongside(&[], unit, action)
    }

    /// As `check`, with actions that have been chosen for other units but not given yet.
    pub(crate) fn check_alongside(
        &self,
        chosen: &[(UnitId, Action)],
        unit: UnitId,
        action: Action,
    ) -> Result<(), Refusal> {
        self.world().check(self.rules(), unit, action)?;
        self.check_attack_slot(chosen, unit, action)
    }

    /// The attacker cap binds a person, a bot and a Rust caller as it does a mind. A mind gives up its slot to them,
    /// unless it has announced its attack.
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
            // Each was checked when it was chosen.
            let _ = slots.take_for_announced_attack(ally);
        }
        slots.take(unit).map_err(|_| Refusal::NoSlot)
    }

    /// Chooses a unit's next command in place of its mind. Units that are not driven think for themselves.
    pub fn drive(&mut self, unit: UnitId, command: impl Into<Command>) -> Result<(), Refusal> {
        let command = command.into();
        self.check(unit, command.action)?;
        self.give(Input::Drive { unit, command });
        Ok(())
    }

    /// Gives an operative a standing order. It costs no time. One that names a tile off the map, or a unit or an
    /// ability that this game lacks, is refused.
    pub fn order(&mut self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        self.check_order(unit, order)?;
        self.give(Input::Order { unit, order });
        Ok(())
    }

    /// Plays one tick, and returns what happened. A game that is over stays as it is.
    pub fn step(&mut self) -> Vec<Event> {
        self.play_turn().events
    }

    pub(crate) fn world(&self) -> &World {
        &self.state.world
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.content.book.rules
    }

    pub(crate) fn squad(&self, side: Side) -> &SideAi {
        &self.state.squads[side as usize]
    }

    pub(crate) fn squad_mut(&mut self, side: Side) -> &mut SideAi {
        &mut self.state.squads[side as usize]
    }

    pub(crate) fn mind(&self, unit: UnitId) -> Option<&Mind> {
        self.state.squads.iter().find_map(|squad| squad.mind(unit))
    }

    pub(crate) fn play_turn(&mut self) -> Turn {
        self.play_watched(None, |_, _, _| {})
    }

    /// The tick. `traced` collects one side's reasons, and `after` is shown the world and the events so far as each
    /// phase ends. Neither can change the outcome.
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
        thoughts.into_iter().for_each(|event| resolver.emit(event));
        after(Phase::Decide, resolver.world, resolver.events);
        resolver.instant_phase(&deeds);
        after(Phase::Instant, resolver.world, resolver.events);
        resolver.move_phase(&deeds);
        after(Phase::Move, resolver.world, resolver.events);
        resolver.announced_phase(&deeds);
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

    /// A copy in which every mind has chosen its next command and nothing has moved, with those commands.
    pub(crate) fn decided(&self) -> (Self, Vec<Command>) {
        let mut copy = self.clone();
        let commands = copy.decide(&self.state.pending.inputs, None, &mut Vec::new());
        (copy, commands)
    }

    /// As `decided`, with some units' actions chosen for them. The copy also shows the roles and the plans that the
    /// minds have just settled on.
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
