//! Playtests a map: where the AI crew is detected, where units fall, and which tiles the guards' patrols watch.

use crate::content::map::Placement;
use crate::content::{Content, Map};
use crate::game::{Game, Setup, SetupError};
use crate::grid::{Cell, Grid, Pos, Tile};
use crate::protocol::{Action, Alert, Event, Mode, Side, UnitId, Winner};
use crate::world::World;

/// The type of an incident.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IncidentKind {
    /// The first time that anyone turns hostile to the crew.
    Detection,
    Fall(Side),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Incident {
    pub what: IncidentKind,
    pub at: Pos,
    pub seed: u64,
    pub tick: u32,
    /// The unit that detected the crew, or that fell.
    pub unit: UnitId,
}

/// The result of one playtest game.
pub(crate) struct TrialResult {
    pub winner: Winner,
    pub incidents: Vec<Incident>,
}

impl TrialResult {
    /// Plays the game to its end. Returns `None` if `is_stopped` cancels it.
    pub fn play(mut game: Game, is_stopped: impl Fn() -> bool) -> Option<Self> {
        let mut incidents = Vec::new();
        let mut is_hidden = game.world().mode == Mode::Mission;
        while game.winner().is_none() && !is_stopped() {
            for event in game.step() {
                let Some((what, unit, at)) = happening(&event, game.world()) else {
                    continue;
                };
                if what == IncidentKind::Detection {
                    if !is_hidden {
                        continue;
                    }
                    is_hidden = false;
                }
                incidents.push(Incident {
                    what,
                    at,
                    unit,
                    seed: game.state.seed,
                    tick: game.tick(),
                });
            }
        }
        Some(Self {
            winner: game.winner()?,
            incidents,
        })
    }
}

/// Converts an event to an incident. A detection is located where the operative was seen, or else at whatever alerted
/// the guard.
fn happening(event: &Event, world: &World) -> Option<(IncidentKind, UnitId, Pos)> {
    let body = world.body(event.unit()?);
    match *event {
        Event::Alert {
            to: Alert::Hostile,
            about,
            ..
        } if body.side != Side::Blue => {
            Some((IncidentKind::Detection, body.id, about.unwrap_or(body.at)))
        }
        Event::Down { .. } => Some((IncidentKind::Fall(body.side), body.id, body.at)),
        _ => None,
    }
}

/// Simulates a mission's patrols with no crew to disturb them.
pub(crate) struct Rounds {
    game: Game,
    /// The world at each tick so far.
    pub worlds: Vec<World>,
    /// For each tile, the number of ticks that it spent inside a vision cone.
    watched: Vec<u32>,
}

impl Rounds {
    /// Starts the simulation. A mission with no crew ends at once, so one operative is placed in a sealed cell beyond
    /// the edge of the map.
    pub fn begin(map: &Map, content: &Content, setup: &Setup) -> Result<Self, SetupError> {
        const ANNEX_WIDTH: i32 = 3;
        let mut map = map.clone();
        let cell = Pos::new(map.grid.width() + 1, 0);
        let mut grid = Grid::solid(map.grid.width() + ANNEX_WIDTH, map.grid.height());
        for at in map.grid.positions() {
            grid.set(at, map.grid.cell(at));
        }
        grid.set(cell, Cell::new(Tile::Floor, false));
        map.grid = grid;
        map.units.retain(|unit| unit.side != Side::Blue);
        map.units
            .push(Placement::new("operative", Side::Blue, cell));
        map.time_limit = Some(u32::MAX);
        let game = Game::new(
            &map,
            content,
            &Setup {
                undirected: true,
                ..setup.clone()
            },
        )?;
        let mut rounds = Self {
            worlds: Vec::new(),
            watched: vec![0; map.grid.cells().len()],
            game,
        };
        rounds.record_events();
        Ok(rounds)
    }

    pub fn step(&mut self) {
        let _ = self.game.drive(UnitId(0), Action::Wait);
        self.game.step();
        self.record_events();
    }

    fn record_events(&mut self) {
        let world = self.game.world();
        let mut tiles = Vec::new();
        for guard in world.standing(Side::Red) {
            tiles.extend(world.cone(self.game.rules(), guard, (guard.at, guard.facing)));
        }
        tiles.sort_unstable();
        tiles.dedup();
        for index in tiles.into_iter().filter_map(|at| world.grid.index(at)) {
            self.watched[index] += 1;
        }
        self.worlds.push(world.clone());
    }

    /// Returns the percentage of ticks so far on which a tile was watched, rounded up.
    pub fn percent_watched(&self, at: Pos) -> u32 {
        let ticks = self
            .game
            .world()
            .grid
            .index(at)
            .map_or(0, |index| self.watched[index]);
        (100 * ticks).div_ceil(self.worlds.len() as u32)
    }
}
