//! Forking a game at a decision: every choice is played on from the very same state, so the luck that came before
//! cancels, and what is left is the choice's doing and the luck that follows.

use super::perturbation::Perturbation;
use crate::ai::knowledge::SideView;
use crate::ai::learning::experience::Stage;
use crate::game::Game;
use crate::protocol::{Condition, Mode, Side, Winner};
use crate::rules::{Name, Random};

/// A game is forked at this many of its decisions before contact, and at as many in contact.
const FORKS_PER_STAGE: usize = 2;
/// A game that goes on longer than this is a stand-off, and is left there.
const LONGEST_GAME_TICKS: u32 = 300;
/// A branch keeps to its tactic this long, and then chooses as usual.
const INSIST_TICKS: u32 = 18;
/// A branch ends after this much fighting, or after this long in all. Any sooner, and an ambush has yet to pay.
const FIGHT_TICKS: u32 = 30;
const LONGEST_BRANCH_TICKS: u32 = 66;

/// What a unit is worth besides its health, in points of health. They are fitted to who went on to win.
const STANDING_WORTH: i32 = 4;
const BLEEDING_WORTH: i32 = 3;
/// With a lead of this many points, a side wins some 85% of its games.
const CLEAR_LEAD: i32 = 8;
/// Chances of winning are in thousandths.
pub(super) const CERTAIN: i32 = 1000;
pub(super) const EVEN: i32 = CERTAIN / 2;
/// Once a chance is this near to either end, no choice matters enough to fork at.
const FOREGONE: i32 = 40;

/// One choice of tactic, with how each way of making it turned out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fork {
    pub stage: Stage,
    /// What the network was shown.
    pub inputs: Vec<i32>,
    pub branches: Vec<Branch>,
}

/// One way that a fork was played on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Branch {
    pub tactic: Name,
    pub jolt: Perturbation,
    /// The chance of winning that it ended with, less the mean of the fork's branches.
    pub advantage: i32,
}

/// A game on the tick before the learner reviews its tactic, and what the review had to go on.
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

/// A few decisions of each stage, at random.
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
    /// The decision that was made on the tick from `before` to `after`, if one was, and if it was still open.
    fn between(before: Game, after: &Game, learner: Side) -> Option<Self> {
        let plan = &after.squad(learner).knowledge.plan;
        let mut knowledge = before.squad(learner).knowledge.clone();
        if plan.reviewed_at != knowledge.now {
            return None;
        }
        // The review went by the reports from before the tick, and by the appraisal that it made of them.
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
        if choices.len() < 2 || !(FOREGONE..=CERTAIN - FOREGONE).contains(&chance) {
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

    /// Plays each choice on, each with a jolt of its own.
    pub fn fork(self, mut next_jolt: impl FnMut() -> Perturbation) -> Fork {
        let mut played = Vec::new();
        for tactic in &self.choices {
            let jolt = next_jolt();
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

    /// A branch differs from the game only in its network, so the rules need know nothing of training.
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
            let appraisal = &game.squad(self.learner).knowledge.plan.appraisal;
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

/// What a side has left, in points of health.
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

/// The lead that counts as even. Guards always outnumber a crew, so they are judged by what they gain from here.
fn par(game: &Game, side: Side) -> i32 {
    match game.world().mode {
        Mode::Skirmish => 0,
        Mode::Mission => lead(game, side),
    }
}

/// A side's chance of winning, as an S-shaped curve of its lead over par.
fn chance(game: &Game, side: Side, par: i32) -> i32 {
    /// Keeps the root's fraction.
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
