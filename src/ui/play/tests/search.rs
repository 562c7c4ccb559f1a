//! Solves a challenge by beam search, so that its solution can be recorded again after the rules change.

use crate::content::Map;
use crate::game::Game;
use crate::grid::{Dir, Pos, Tile};
use crate::protocol::{Action, Body, Side, Target};
use crate::rules::Random;
use crate::ui::board::FogOfWar;
use crate::ui::exercise::{Attempt, Verdict, stage};
use std::collections::{BTreeMap, BTreeSet};

/// The minimum number of successors sampled for each state in the beam.
const BRANCHES: usize = 10;
/// A full beam holds roughly this many distinct crew positions, or more.
const MIN_DISTINCT_POSITIONS: usize = 40;
/// The weights of the scoring heuristic. One point equals one step closer to the goal.
const FOR_THE_TRICK: i32 = 12;
const FOR_OWN_HEALTH: i32 = 2;
const FOR_A_GADGET: i32 = 2;
const FOR_WORK_DONE: i32 = 3;
const FOR_A_FALLEN_GUARD: i32 = 5;
const FOR_THE_OBJECTIVE: i32 = 60;
/// The maximum random noise added to a score, to keep the beam diverse.
const JITTER: i32 = 6;

/// A search state: a game and the actions that led to it.
#[derive(Clone)]
struct Line {
    game: Game,
    attempt: Attempt,
    ticks: Vec<Vec<Action>>,
}

/// The search parameters.
pub(super) struct Search {
    /// The beam width: how many states are kept after each tick.
    pub width: usize,
    /// Whether the win must use the challenge's trick, or must do without it.
    pub by_the_trick: bool,
}

impl Search {
    /// Searches for a solution that begins with the ticks in `opening`.
    pub fn run(&self, map: &Map, opening: &[Vec<Action>]) -> Option<Vec<Vec<Action>>> {
        let exercise = map.exercise.as_ref()?;
        let game = stage(map, exercise, None).unwrap();
        let mut start = Line {
            attempt: Attempt::new(exercise, &game),
            game,
            ticks: Vec::new(),
        };
        for actions in opening {
            start.play(actions.clone());
        }
        let mut random = Random::stream(0, "search", 0);
        let mut beam = vec![start];
        while !beam.is_empty() {
            let mut next = Vec::new();
            let mut met = BTreeSet::new();
            // When the beam holds few states, sample more successors from each.
            let branches = BRANCHES.max(BRANCHES * self.width / beam.len() / 4);
            for line in &beam {
                for actions in line.some_choices(branches, &mut random) {
                    let mut line = line.clone();
                    line.play(actions);
                    let has_the_trick = line.attempt.has_used_the_trick();
                    match line.attempt.verdict {
                        Some(Verdict::Passed) if has_the_trick == self.by_the_trick => {
                            return Some(line.ticks);
                        }
                        None if (self.by_the_trick || !has_the_trick)
                            && met.insert(line.game.checksum()) =>
                        {
                            next.push((line.worth() + random.between(0, JITTER), line));
                        }
                        _ => {}
                    }
                }
            }
            next.sort_by_key(|(worth, _)| -worth);
            beam = self.varied(next.into_iter().map(|(_, line)| line));
        }
        None
    }

    /// Fills the beam from the front of `lines`, limiting how many states share the same crew positions, so that
    /// detours are not pruned.
    fn varied(&self, lines: impl Iterator<Item = Line>) -> Vec<Line> {
        let mut counts: BTreeMap<Vec<Pos>, usize> = BTreeMap::new();
        let mut beam = Vec::new();
        for line in lines {
            let places = line.crew().iter().map(|it| it.at).collect();
            let count = counts.entry(places).or_default();
            *count += 1;
            if *count <= 1 + self.width / MIN_DISTINCT_POSITIONS && beam.len() < self.width {
                beam.push(line);
            }
        }
        beam
    }
}

impl Line {
    fn crew(&self) -> Vec<Body> {
        let world = self.game.world();
        world
            .standing(Side::Blue)
            .filter(|it| self.game.mind(it.id).is_some())
            .copied()
            .collect()
    }

    fn play(&mut self, actions: Vec<Action>) {
        for (operative, &action) in self.crew().iter().zip(&actions) {
            // A stunned operative's action is refused, so she waits.
            let _ = self.game.drive(operative.id, action);
        }
        let events = self.game.step();
        self.attempt.note(&self.game, &events);
        self.ticks.push(actions);
    }

    fn some_choices(&self, most: usize, random: &mut Random) -> Vec<Vec<Action>> {
        let options: Vec<Vec<Action>> = self
            .crew()
            .iter()
            .map(|it| self.options(it, random))
            .collect();
        let mut choices = Vec::new();
        for _ in 0..3 * most {
            let choice: Vec<Action> = options
                .iter()
                .map(|it| it[random.index(it.len())])
                .collect();
            if choices.len() < most && !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        choices
    }

    /// Lists the actions that the player could give this operative by keyboard. Each ability gets one randomly chosen
    /// target.
    fn options(&self, me: &Body, random: &mut Random) -> Vec<Action> {
        let (world, rules) = (self.game.world(), self.game.rules());
        let fog = FogOfWar::of(&self.game, Some(Side::Blue));
        let mut options = vec![Action::Reload];
        for dir in Dir::ALL {
            let ahead = me.at.step(dir);
            match world.grid.tile(ahead) {
                _ if fog.strangers().any(|it| it.at == ahead) => {}
                Tile::Lamp | Tile::LockedDoor | Tile::Console | Tile::Vent | Tile::Window => {
                    options.push(Action::Operate(ahead));
                }
                _ => options.extend([Action::Step(dir), Action::Sprint(dir, dir)]),
            }
        }
        let mut places: Vec<Pos> = Vec::new();
        for guard in fog.strangers() {
            options.extend([Action::Shoot(guard.id), Action::Takedown(guard.id)]);
            places.push(guard.at);
        }
        for ability in rules.abilities.iter().filter(|it| me.can_use(it, rules)) {
            let mut tiles = places.clone();
            if !ability.targets_a_unit() {
                tiles = me.at.square(ability.reach).collect();
            }
            let mut uses: Vec<Action> = tiles
                .into_iter()
                .map(|at| Action::Use(ability.name, Target::Tile(at)))
                .collect();
            uses.retain(|&action| self.game.check(me.id, action).is_ok());
            options.extend(random.pick(&uses));
        }
        options.retain(|&action| self.game.check(me.id, action).is_ok());
        options.push(Action::Wait);
        options
    }

    fn worth(&self) -> i32 {
        let world = self.game.world();
        let mission = &world.mission;
        let mut worth = 0;
        if self.attempt.has_used_the_trick() {
            worth += FOR_THE_TRICK;
        }
        let quarry = mission.quarry.map(|it| world.body(it).at);
        let goal = match mission.bearer {
            Some(_) => mission.exits.first().copied(),
            None => world.sites().next().or(quarry),
        };
        let open = world.site.without_locks(&world.grid);
        let mut walks = Vec::new();
        for operative in self.crew() {
            let gadgets: u32 = operative.pouch.iter().map(|(_, count)| count).sum();
            worth += FOR_OWN_HEALTH * operative.health + FOR_A_GADGET * gadgets as i32;
            worth += FOR_WORK_DONE * operative.chore.map_or(0, |(_, ticks)| ticks as i32);
            let path = goal.and_then(|goal| open.path(operative.at, goal));
            walks.extend(path.map(|it| it.len() as i32));
        }
        worth -= (walks.iter().min().unwrap_or(&0) + walks.iter().max().unwrap_or(&0)) / 2;
        if mission.bearer.is_some() {
            worth += FOR_THE_OBJECTIVE;
        }
        for guard in world.bodies().filter(|it| it.side == Side::Red) {
            if guard.standing() {
                worth -= guard.health + FOR_A_FALLEN_GUARD;
            }
        }
        worth
    }
}
