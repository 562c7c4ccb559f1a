//! All that can be done to a game from outside. Inputs are recorded, so that rewinding can give them again.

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
    /// Names the operative whom a person steers; `None` hands the squad to the AI.
    Steer(Option<UnitId>),
    /// An operative calls a mission off; `None` takes it up again.
    Abort(Option<UnitId>),

    // The debugger's what-ifs.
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
    /// Replaces every one of the mod's Lua files.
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
    /// A command waits for the tick; all else takes effect at once. An input that makes no sense here does nothing.
    pub(crate) fn give(&mut self, input: Input) {
        let mut events = Vec::new();
        let known = |unit: UnitId| unit.index() < self.world().units.len();
        let vacant =
            |at: Pos| self.world().grid.contains(at) && self.world().standing_at(at).is_none();
        match input {
            Input::Order { unit, order } if self.check_order(unit, order).is_err() => return,
            Input::Order { unit, order } => {
                self.squad_mut(Side::Blue)
                    .mind_mut(unit)
                    .into_iter()
                    .for_each(|mind| mind.me.order = order);
            }
            Input::Steer(unit) => self.squad_mut(Side::Blue).knowledge.steered = unit,
            Input::Abort(unit) if self.world().mode == Mode::Mission && unit.is_none_or(known) => {
                self.squad_mut(Side::Blue).knowledge.goals.aborted_by = unit;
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
                // A what-if changes the floor plan itself, so everyone knows of it.
                self.state
                    .squads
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
                    self.squad_mut(side).knowledge.cap,
                ) = (None, cap);
                events.push(Event::Cap { side, cap });
            }
            Input::Personality { unit, weights } if weights.is_in_range() => {
                let minds = self
                    .state
                    .squads
                    .iter_mut()
                    .filter_map(|squad| squad.mind_mut(unit));
                minds.for_each(|mind| mind.me.personality = weights);
            }
            Input::Scripts(ref scripts) => {
                let Ok(content) = self.with_scripts(scripts) else {
                    return;
                };
                for squad in &mut self.state.squads {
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

    /// Refuses an order for a unit that takes none, or that names anything which is not in this game.
    pub(crate) fn check_order(&self, unit: UnitId, order: Order) -> Result<(), Refusal> {
        let world = self.world();
        if self.squad(Side::Blue).mind(unit).is_none() {
            return Err(Refusal::Helpless);
        }
        let is_valid = match order.task() {
            None => true,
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

    /// The inputs that let the AI play a crew which a person was steering. There are none if nobody was.
    pub(crate) fn hand_over_to_the_ai(&self) -> Vec<Input> {
        let crew = self.squad(Side::Blue);
        if crew.knowledge.steered.is_none() {
            return Vec::new();
        }
        let orders = crew.minds.iter().map(|mind| Input::Order {
            unit: mind.me.body.id,
            order: Order::Follow,
        });
        orders.chain([Input::Steer(None)]).collect()
    }

    /// This game's content with other Lua files, if they load and still declare the doctrines being played.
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
