//! External inputs to a game. They are recorded so that they can be replayed after a rewind.

use super::Game;
use super::setup::recruit;
use crate::content::map::Placement;
use crate::content::{Content, Source};
use crate::grid::{Pos, Tile};
use crate::protocol::{Command, Event, Mode, Order, Refusal, Side, Sound, Task, UnitId};
use crate::rules::{Name, Personality, Symbol};
use crate::world::Resolver;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Drive {
        unit: UnitId,
        command: Command,
    },
    Order {
        unit: UnitId,
        order: Order,
    },
    /// Sets the operative that the player steers. `None` hands the squad to the AI.
    Steer(Option<UnitId>),
    /// The given operative aborts the mission. `None` resumes it.
    Abort(Option<UnitId>),

    // The remaining inputs are the debugger's what-if edits.
    Noise {
        at: Pos,
        loudness: i32,
    },
    Place {
        kind: Name,
        side: Side,
        at: Pos,
    },
    Remove(UnitId),
    Build {
        at: Pos,
        wall: bool,
    },
    Cap {
        side: Side,
        cap: i32,
    },
    Personality {
        unit: UnitId,
        weights: Personality,
    },
    /// Replaces all of the mod's Lua files.
    Scripts(Vec<Source>),
}

impl Input {
    pub fn driven(&self) -> Option<(UnitId, Command)> {
        match *self {
            Self::Drive { unit, command } => Some((unit, command)),
            _ => None,
        }
    }
}

impl Game {
    /// Applies an input. A `Drive` command is queued for the next tick, and other inputs take effect immediately. An
    /// invalid input has no effect.
    pub(crate) fn give(&mut self, input: Input) {
        let mut events = Vec::new();
        let known = |unit: UnitId| unit.index() < self.world().units.len();
        let vacant =
            |at: Pos| self.world().grid.contains(at) && self.world().standing_at(at).is_none();
        match input {
            Input::Order { unit, order } if self.check_order(unit, order).is_err() => return,
            Input::Order { unit, order } => {
                self.side_mut(Side::Blue)
                    .mind_mut(unit)
                    .into_iter()
                    .for_each(|mind| mind.me.order = order);
            }
            Input::Steer(unit) => self.side_mut(Side::Blue).knowledge.steered = unit,
            Input::Abort(unit) if self.world().mode == Mode::Mission && unit.is_none_or(known) => {
                self.side_mut(Side::Blue).knowledge.goals.aborted_by = unit;
                events.push(Event::Abort { unit });
            }
            Input::Noise { at, loudness } if self.world().grid.contains(at) => {
                events.push(Event::Noise {
                    sound: Sound::Rattle,
                    at,
                    loudness: loudness.clamp(0, 30),
                    by: None,
                });
            }
            Input::Place { ref kind, side, at }
                if vacant(at)
                    && self.world().grid.walkable(at)
                    && self.rules().kinds.contains(Symbol::new(kind)) =>
            {
                let recruit = recruit(
                    self.world(),
                    self.rules(),
                    self.state.seed,
                    &Placement::new(kind, side, at),
                );
                events.push(Event::spawn(recruit, false));
            }
            Input::Remove(unit) if known(unit) => events.push(Event::Vanish { unit }),
            Input::Build { at, wall } if vacant(at) => {
                let cell = self.world().grid.cell(at).with_tile(if wall {
                    Tile::Wall
                } else {
                    Tile::Floor
                });
                // A debugger edit changes the floor plan itself, so update every side's known map.
                self.state
                    .sides
                    .iter_mut()
                    .for_each(|squad| squad.knowledge.chart.set(at, cell));
                events.push(Event::Terrain {
                    cells: vec![(at, cell)],
                });
            }
            Input::Cap { side, cap } if self.world().cap(side).is_some() => {
                let cap = Some(cap.max(1));
                (
                    self.state.director.usual_cap,
                    self.side_mut(side).knowledge.cap,
                ) = (None, cap);
                events.push(Event::Cap { side, cap });
            }
            Input::Personality { unit, weights } if weights.is_in_range() => {
                let minds = self
                    .state
                    .sides
                    .iter_mut()
                    .filter_map(|squad| squad.mind_mut(unit));
                minds.for_each(|mind| mind.me.personality = weights);
            }
            Input::Scripts(ref scripts) => {
                let Ok(content) = self.with_scripts(scripts) else {
                    return;
                };
                for squad in &mut self.state.sides {
                    let side = Some(squad.knowledge.side);
                    if content.files_for(side) != self.content.files_for(side) {
                        squad.adopt(&content.book, &mut events);
                    }
                }
                self.content = content;
            }
            _ => {}
        }
        self.add_spawned_minds(&events);
        let (rules, state) = (&self.content.book.rules, &mut self.state);
        let mut resolver = Resolver {
            world: &mut state.world,
            rules,
            events: &mut state.pending.events,
        };
        events.into_iter().for_each(|event| resolver.emit(event));
        state.pending.inputs.push(input);
    }

    /// Rejects an order if the unit is not on blue's side, or if it names a tile, unit or ability that does not exist.
    pub(crate) fn check_order(&self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        let world = self.world();
        if self.side(Side::Blue).mind(unit).is_none() {
            return Err(Refusal::Helpless);
        }
        let is_valid = match order.task() {
            None => order.target().is_none_or(|unit| unit < world.next_id()),
            Some(Task::Go(at) | Task::Work(at)) => world.grid.contains(at),
            Some(Task::Use(ability, at)) => {
                world.grid.contains(at) && self.rules().abilities.contains(ability)
            }
            Some(Task::Stash(body, at)) => world.grid.contains(at) && body < world.next_id(),
            Some(task) => task.subject().is_some_and(|unit| unit < world.next_id()),
        };
        if is_valid {
            Ok(())
        } else {
            Err(Refusal::NoTarget)
        }
    }

    /// Returns the inputs that hand a player-steered crew to the AI. The list is empty if no operative is steered.
    pub(crate) fn hand_over_to_the_ai(&self) -> Vec<Input> {
        let crew = self.side(Side::Blue);
        if crew.knowledge.steered.is_none() {
            return Vec::new();
        }
        let orders = crew.minds.iter().map(|mind| Input::Order {
            unit: mind.me.body.id,
            order: Order::Follow,
        });
        orders.chain([Input::Steer(None)]).collect()
    }

    /// Returns this game's content with its Lua files replaced. Fails if the new scripts do not load or no longer
    /// declare a doctrine that is in use.
    pub(crate) fn with_scripts(&self, scripts: &[Source]) -> Result<Content, String> {
        let rules = self
            .content
            .sources
            .iter()
            .filter(|source| !source.is_lua());
        let sources: Vec<Source> = rules
            .chain(scripts.iter().filter(|source| source.is_lua()))
            .cloned()
            .collect();
        let content = Content::from_sources(&sources).map_err(|error| error.to_string())?;
        if let Some(name) = self.state.doctrine_missing_from(&content) {
            return Err(format!(
                "the scripts no longer declare the doctrine `{name}`"
            ));
        }
        Ok(content)
    }
}
