//! Forks a game at a decision. Every option is played out from the same state, so earlier randomness cancels out, and
//! the differences come only from the choice and from later randomness.

use super::perturbation::Perturbation;
use crate::ai::knowledge::SideView;
use crate::ai::learning::experience::Stage;
use crate::game::Game;
use crate::protocol::{Condition, Mode, Side, Winner};
use crate::rules::{Name, Random};

/// A game is forked at this many of its decisions before contact, and at as many in contact.
const FORKS_PER_STAGE: usize = 2;
/// A game that lasts longer than this counts as a stalemate and is stopped.
const LONGEST_GAME_TICKS: u32 = 300;
/// A branch is forced to use its tactic for this many ticks, and then chooses as usual.
const INSIST_TICKS: u32 = 18;
/// A branch ends after `FIGHT_TICKS` of fighting or `LONGEST_BRANCH_TICKS` in total. In a shorter branch, an ambush
/// would not have paid off yet.
const FIGHT_TICKS: u32 = 30;
const LONGEST_BRANCH_TICKS: u32 = 66;

/// The value of a standing or bleeding unit on top of its health, in health points. The values were fitted to game
/// outcomes.
const STANDING_WORTH: i32 = 4;
const BLEEDING_WORTH: i32 = 3;
/// With a lead of this many points, a side wins some 85% of its games.
const CLEAR_LEAD: i32 = 8;
/// Chances of winning are in thousandths.
pub(super) const CERTAIN: i32 = 1000;
pub(super) const EVEN: i32 = CERTAIN / 2;
/// A game is not forked once the chance of winning is this close to 0 or `CERTAIN`, because choices no longer matter
/// much.
const DECIDED_MARGIN: i32 = 40;

/// One choice of tactic, with the outcome of each option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fork {
    pub stage: Stage,
    /// The network's inputs at the decision.
    pub inputs: Vec<i32>,
    pub branches: Vec<Branch>,
}

/// The outcome of playing one option of a fork.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Branch {
    pub tactic: Name,
    pub jolt: Perturbation,
    /// The branch's final chance of winning, minus the mean over the fork's branches.
    pub advantage: i32,
}

/// A snapshot of a game on the tick before the learner reviews its tactic, with the inputs of that review.
pub(super) struct Decision {
    game: Game,
    learner: Side,
    stage: Stage,
    inputs: Vec<i32>,
    choices: Vec<Name>,
}

/// Plays a game out, and returns the learner's decisions in it that are worth a fork.
pub(super) fn play_out(game: &mut Game, learner: Side) -> Vec<Decision> {
    let mut decisions = Vec::new();
    while game.winner().is_none() && game.tick() < LONGEST_GAME_TICKS {
        let before = game.clone();
        game.step();
        decisions.extend(Decision::between(before, game, learner));
    }
    decisions
}

/// Randomly picks up to `FORKS_PER_STAGE` decisions of each stage.
pub(super) fn sample(mut decisions: Vec<Decision>, random: &mut Random) -> Vec<Decision> {
    random.shuffle(&mut decisions);
    let mut kept: Vec<Decision> = Vec::new();
    for decision in decisions {
        let alike = kept.iter().filter(|it| it.stage == decision.stage);
        if alike.count() < FORKS_PER_STAGE {
            kept.push(decision);
        }
    }
    kept
}

impl Decision {
    /// Returns the decision made on the tick from `before` to `after`, if there was one with several options and the
    /// game was still undecided.
    fn between(before: Game, after: &Game, learner: Side) -> Option<Self> {
        let plan = &after.side(learner).knowledge.plan;
        let mut knowledge = before.side(learner).knowledge.clone();
        if plan.reviewed_at != knowledge.now {
            return None;
        }
        // The review used the reports from before the tick, and the appraisal that it computed from them.
        knowledge.plan.appraisal = plan.appraisal.clone();
        let side = SideView::new(&knowledge, &after.content.book);
        let mut choices = Vec::new();
        for &index in &side.doctrine.tactics {
            let tactic = &side.playbook.tactics[index];
            if tactic.postures.contains(&plan.posture) {
                choices.push(tactic.name.clone());
            }
        }
        let chance = chance(&before, learner, par(&before, learner));
        if choices.len() < 2 || !(DECIDED_MARGIN..=CERTAIN - DECIDED_MARGIN).contains(&chance) {
            return None;
        }
        Some(Self {
            game: before,
            learner,
            stage: plan.appraisal.stage(),
            inputs: side.learned.network.scaled(|fact| side.own_fact(fact)),
            choices,
        })
    }

    /// Plays out each option, each with its own weight perturbation.
    pub fn fork(self, mut next_perturbation: impl FnMut() -> Perturbation) -> Fork {
        let mut played = Vec::new();
        for tactic in &self.choices {
            let jolt = next_perturbation();
            let end = self.play_branch(tactic, &jolt);
            let chance = chance(&end, self.learner, par(&self.game, self.learner));
            played.push((tactic.clone(), jolt, chance));
        }
        let sum: i32 = played.iter().map(|(_, _, chance)| chance).sum();
        let mean = sum / played.len() as i32;
        let mut branches = Vec::new();
        for (tactic, jolt, chance) in played {
            branches.push(Branch {
                tactic,
                jolt,
                advantage: chance - mean,
            });
        }
        Fork {
            stage: self.stage,
            inputs: self.inputs,
            branches,
        }
    }

    /// Plays one branch. It differs from the original game only in its network, so the rules need no support for
    /// training.
    fn play_branch(&self, tactic: &Name, jolt: &Perturbation) -> Game {
        let mut game = self.game.clone();
        let jolted = game
            .content
            .altered(|book| jolt.add_to(&mut book.learned.network));
        game.content = jolted
            .altered(|book| super::layout::insist(&mut book.learned.network, tactic, self.stage));
        let mut fought = 0;
        for tick in 1..=LONGEST_BRANCH_TICKS {
            game.step();
            if tick == INSIST_TICKS {
                game.content = jolted.clone();
            }
            let appraisal = &game.side(self.learner).knowledge.plan.appraisal;
            if fought > 0 || appraisal.stage() == Stage::InContact {
                fought += 1;
            }
            if fought == FIGHT_TICKS || game.winner().is_some() {
                break;
            }
        }
        game
    }
}

/// A side's remaining material, in health points.
fn material(game: &Game, side: Side) -> i32 {
    let mut points = 0;
    for body in game.units().filter(|body| body.side == side) {
        if body.standing() {
            points += STANDING_WORTH + body.health;
        } else if body.condition == Condition::Wounded {
            points += BLEEDING_WORTH;
        }
    }
    points
}

fn lead(game: &Game, side: Side) -> i32 {
    material(game, side) - material(game, side.rival())
}

/// The lead that counts as an even game. Guards always outnumber a crew, so they are scored on their gain from this
/// state.
fn par(game: &Game, side: Side) -> i32 {
    match game.world().mode {
        Mode::Skirmish => 0,
        Mode::Mission => lead(game, side),
    }
}

/// A side's chance of winning, as a sigmoid of its lead over par.
fn chance(game: &Game, side: Side, par: i32) -> i32 {
    /// A fixed-point scale that preserves precision in the integer square root.
    const FINE: i64 = 100;
    if let Some(winner) = game.winner() {
        return result(winner, side);
    }
    let lead = FINE * i64::from(lead(game, side) - par);
    let clear = FINE * i64::from(CLEAR_LEAD);
    EVEN + (i64::from(EVEN) * lead / (lead * lead + clear * clear).isqrt()) as i32
}

/// A finished game, as a chance of winning.
pub(super) fn result(winner: Winner, side: Side) -> i32 {
    match (winner, side) {
        (Winner::Draw, _) => EVEN,
        (Winner::Blue, Side::Blue) | (Winner::Red, Side::Red) => CERTAIN,
        (Winner::Blue | Winner::Red, _) => 0,
    }
}
