//! One try at an exercise: what has been done so far, and whether it is passed or failed.

use super::achievements::Tick;
use crate::content::map::{Achievement, Exercise, Step};
use crate::game::Game;
use crate::protocol::{Event, Side, Winner};
use crate::world::World;
use std::collections::BTreeSet;
use std::sync::Arc;

/// How an attempt ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::ui) enum Verdict {
    Passed,
    /// Holds the reason, as a sentence.
    Failed(String),
}

/// Tracks a game tick by tick and checks it against an exercise's pass and fail conditions.
#[derive(Clone)]
pub(in crate::ui) struct Attempt {
    pub exercise: Arc<Exercise>,
    pub verdict: Option<Verdict>,
    /// The achievements earned so far. They count in any order, so a player who gets ahead of the instructions does not
    /// have to repeat a step.
    done: BTreeSet<Achievement>,
    /// The world at the last call to `note`.
    before: World,
}

impl Attempt {
    pub fn new(exercise: &Exercise, game: &Game) -> Self {
        Self {
            exercise: Arc::new(exercise.clone()),
            verdict: None,
            done: BTreeSet::new(),
            before: game.world().clone(),
        }
    }

    /// The first step that is not done, and its index.
    pub fn step(&self) -> Option<(usize, &Step)> {
        let mut steps = self.exercise.steps.iter().enumerate();
        steps.find(|(_, step)| !self.done.contains(&step.until))
    }

    pub fn has_used_the_trick(&self) -> bool {
        self.exercise
            .trick
            .is_some_and(|trick| self.done.contains(&trick))
    }

    /// Updates the attempt after a tick. Also called with no events after the player gives an order.
    pub fn note(&mut self, game: &Game, events: &[Event]) {
        if self.verdict.is_some() {
            return;
        }
        let tick = Tick {
            before: &self.before,
            game,
            events,
        };
        let asked_for = self.exercise.steps.iter().map(|step| step.until);
        for feat in asked_for.chain(self.exercise.trick) {
            if tick.shows(feat) {
                self.done.insert(feat);
            }
        }
        self.verdict = self.judge(&tick);
        self.before = game.world().clone();
    }

    /// Notes that the player has switched to another operative. While a tick is being planned, the game is not told.
    pub fn note_switch(&mut self, game: &Game) {
        self.done.insert(Achievement::Switched);
        self.note(game, &[]);
    }

    fn judge(&self, tick: &Tick) -> Option<Verdict> {
        for &mishap in &self.exercise.never {
            if let Some(why) = tick.suffers(mishap) {
                return Some(Verdict::Failed(why));
            }
        }
        let Some((_, step)) = self.step() else {
            return Some(Verdict::Passed);
        };
        let world = tick.game.world();
        let has_no_guards = world.standing(Side::Red).next().is_none();
        let why = match tick.game.winner() {
            Some(Winner::Blue) => "You left with a step still to do.",
            Some(_) if world.tick >= world.time_limit => "Time ran out.",
            Some(_) => "The crew is down.",
            None if has_no_guards && takes_a_standing_guard(step.until) => {
                "No guard is left standing to try this step on."
            }
            None => return None,
        };
        Some(Verdict::Failed(why.into()))
    }
}

fn takes_a_standing_guard(feat: Achievement) -> bool {
    matches!(
        feat,
        Achievement::Lured
            | Achievement::OrderedToWait
            | Achievement::DoubleTakedown
            | Achievement::AimedAt
            | Achievement::Ducked
            | Achievement::FlankShot
            | Achievement::TargetChosen
            | Achievement::SlotsSoaked
            | Achievement::FlankerDropped
    )
}
