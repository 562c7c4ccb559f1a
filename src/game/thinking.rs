//! The AI's two parts of a tick: deciding before the world updates, and perceiving afterwards.

use super::input::Input;
use super::{Game, State};
use crate::ai::squad::{Prompt, SideAi};
use crate::ai::trace::Trace;
use crate::protocol::{Command, Event, Mode, Side, UnitId, Watched};
use crate::world::World;

/// With fewer units than this, using a second thread costs more time than it saves.
pub(crate) const UNITS_FOR_TWO_CORES: usize = 200;

/// One side's commands, and the events that its AI emitted while deciding, such as callouts and role changes.
#[derive(Default)]
struct Decisions {
    commands: Vec<(UnitId, Command)>,
    events: Vec<Event>,
}

/// Runs both sides' work, in parallel if the battle is large. The closures share no mutable state, so the result does
/// not depend on the number of cores.
fn run_both_sides<T: Default + Send>(
    world: &World,
    blue: impl FnOnce() -> T,
    red: impl FnOnce() -> T + Send,
) -> (T, T) {
    if world.units.len() < UNITS_FOR_TWO_CORES {
        return (blue(), red());
    }
    // Blue stays on this thread, where the world is already in the cache.
    let mut by_red = T::default();
    let by_blue = rayon::in_place_scope(|scope| {
        scope.spawn(|_| by_red = red());
        blue()
    });
    (by_blue, by_red)
}

fn enter(commands: &mut [Command], decisions: &Decisions) {
    for &(unit, command) in &decisions.commands {
        commands[unit.index()] = command;
    }
}

impl Game {
    /// Returns a command for every unit. In a mission blue decides last, so that its operatives can see where the
    /// guards' vision cones will be, as the player can. Nothing moves until every side has decided.
    pub(super) fn decide(
        &mut self,
        inputs: &[Input],
        traced: Option<(Side, &mut Trace)>,
        events: &mut Vec<Event>,
    ) -> Vec<Command> {
        let State {
            world,
            sides,
            director,
            ..
        } = &mut self.state;
        let book = &*self.content.book;
        let driven: Vec<_> = inputs.iter().rev().filter_map(Input::driven).collect();
        let think = |squad: &mut SideAi, cones: &[Watched], trace: &mut Trace| {
            let mut decisions = Decisions::default();
            if !squad.minds.is_empty() {
                let prompt = Prompt {
                    driven: &driven,
                    is_easing_off: director.is_easing_off(world),
                    cones,
                };
                decisions.commands = squad.decide(book, prompt, trace, &mut decisions.events);
            }
            decisions
        };

        let mut silent: [Trace; 3] = Default::default();
        let mut traces = silent.each_mut();
        if let Some((side, trace)) = traced {
            traces[side as usize] = trace;
        }
        let [blue_trace, red_trace, civilian_trace] = traces;
        let [blue, red, civilians] = sides;

        let mut commands = vec![Command::default(); world.units.len()];
        let by_civilians = think(civilians, &[], civilian_trace);
        enter(&mut commands, &by_civilians);
        let (by_blue, by_red) = match world.mode {
            Mode::Mission => {
                let by_red = think(red, &[], red_trace);
                enter(&mut commands, &by_red);
                let cones = world.cones_in_view(&book.rules, Some(&commands));
                (think(blue, &cones, blue_trace), by_red)
            }
            Mode::Skirmish => run_both_sides(
                world,
                || think(blue, &[], blue_trace),
                || think(red, &[], red_trace),
            ),
        };
        for decisions in [by_civilians, by_red, by_blue] {
            enter(&mut commands, &decisions);
            events.extend(decisions.events);
        }
        commands
    }

    /// Runs each side's perception for the tick, and appends the resulting events, such as alert changes.
    pub(crate) fn perceive(&mut self, events: &mut Vec<Event>) {
        self.add_spawned_minds(events);
        let State { world, sides, .. } = &mut self.state;
        let book = &*self.content.book;
        let scene = world.scene(&book.rules, events);
        let take_in = |squad: &mut SideAi| {
            let mut shown = Vec::new();
            if !squad.minds.is_empty() {
                let own_chart = |unit| squad.mind(unit)?.own_chart.as_ref();
                let senses = scene.senses(squad.knowledge.side, &squad.knowledge.chart, own_chart);
                squad.perceive(book, senses, &mut shown);
            }
            shown
        };

        let [blue, red, civilians] = sides;
        let (mut shown, by_red) = run_both_sides(world, || take_in(blue), || take_in(red));
        shown.extend(by_red);
        shown.extend(take_in(civilians));
        for event in &shown {
            world.apply(event);
        }
        if world.mode == Mode::Mission {
            blue.note_alert_changes(&shown, world.tick);
        }
        events.append(&mut shown);
    }

    /// Creates the AI state for each newly spawned unit.
    pub(super) fn add_spawned_minds(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Spawn { unit, recruit, .. } = event
                && self.mind(*unit).is_none()
            {
                self.state.sides[recruit.body.side as usize].add_mind(
                    recruit,
                    self.state.seed,
                    &self.content.book,
                );
            }
        }
    }
}
