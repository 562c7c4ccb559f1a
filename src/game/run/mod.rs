//! A run: five missions from one seed, with wounds, ammunition, upgrades and the guards' learning carried along.

mod autoplay;
mod shop;

pub(crate) use shop::Ware;

use super::setup::Veteran;
use super::{Game, Setup};
use crate::ai::learning::experience::Experience;
use crate::ai::learning::habits::Habit;
use crate::content::generate::{Place, Recipe};
use crate::content::{Content, Map};
use crate::protocol::{Mode, Objective, Side, Winner};
use crate::rules::Named;
use crate::rules::{AbilityId, Difficulty, Name, Random, Rules, UpgradeId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub(crate) const MISSIONS: usize = 5;
const MISSIONS_ON_OFFER: usize = 2;
/// The loot that a won mission pays, besides what was picked up in it.
const MISSION_PAY: i32 = 1;
/// A save with a veteran outside these is damaged.
const SANE_HEALTH: RangeInclusive<i32> = 1..=1000;
const SANE_ROUNDS: RangeInclusive<i32> = 0..=100_000;

/// Where a run stands. It goes round the first three until it is won or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Briefing,
    Mission,
    Upgrade,
    Won,
    Lost,
}

/// How one mission went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Debrief {
    pub title: String,
    pub won: bool,
    pub ticks: u32,
    pub alarm: i32,
    pub loot: i32,
    pub lost: Vec<Name>,
}

/// All that lasts from one mission to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub stage: Stage,
    pub squad: Vec<Veteran>,
    pub upgrades: BTreeSet<UpgradeId>,
    /// Loot not yet spent.
    pub loot: i32,
    pub debriefs: Vec<Debrief>,
    /// What the guards have learned of this squad.
    pub experience: Experience,
    /// Whether the debugger has been opened on it.
    pub practice: bool,
}

/// One of the two missions to choose from.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub map: Map,
    /// The gadget that comes with the job.
    pub issued: Option<AbilityId>,
    seed: u64,
}

impl Run {
    pub fn new(seed: u64, difficulty: Difficulty, rules: &Rules) -> Self {
        Self {
            seed,
            difficulty,
            stage: Stage::Briefing,
            squad: Veteran::usual_crew(rules),
            upgrades: BTreeSet::new(),
            loot: 0,
            debriefs: Vec::new(),
            experience: Experience::default(),
            practice: false,
        }
    }

    /// The same run, with the specialists whom a setup names.
    pub fn crewed_as(mut self, setup: &Setup, rules: &Rules) -> Result<Self, String> {
        self.squad = Veteran::crew(setup.crew.as_deref(), rules)?;
        Ok(self)
    }

    /// Whether a run that was read from a file can be gone on with.
    pub(super) fn is_sound(&self, has_game: bool) -> bool {
        let can_go_on = self.debriefs.len() < MISSIONS && !self.squad.is_empty();
        let squad_is_sane = self.squad.iter().all(|veteran| {
            SANE_HEALTH.contains(&veteran.health) && SANE_ROUNDS.contains(&veteran.rounds)
        });
        let lacks_its_game = self.stage == Stage::Mission && !has_game;
        (self.is_over() || can_go_on) && squad_is_sane && !lacks_its_game
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Won | Stage::Lost)
    }

    /// The mission in hand or to come, from 1.
    pub fn mission(&self) -> usize {
        (self.debriefs.len() + 1).min(MISSIONS)
    }

    /// One line for a list of saves.
    pub fn summary(&self) -> String {
        let progress = match self.stage {
            Stage::Won => "won".into(),
            Stage::Lost => format!("lost in mission {}", self.debriefs.len()),
            _ => format!("mission {} of {MISSIONS}", self.mission()),
        };
        format!(
            "Run {} ({}{}), {progress}",
            self.seed,
            self.difficulty,
            if self.practice { ", practice" } else { "" }
        )
    }

    fn random(&self, purpose: &str) -> Random {
        Random::stream(self.seed, purpose, self.debriefs.len() as u64)
    }

    /// Two missions that differ in place and objective.
    pub fn offers(&self, content: &Content) -> Result<Vec<Offer>, String> {
        let mut random = self.random("offers");
        let mut places = Place::ALL.to_vec();
        random.shuffle(&mut places);
        let mut objectives = Objective::ALL.to_vec();
        random.shuffle(&mut objectives);
        let mut gadgets = gadgets_for_sale(&content.book.rules);
        random.shuffle(&mut gadgets);

        let mut offers = Vec::new();
        for index in 0..MISSIONS_ON_OFFER {
            let recipe = Recipe {
                place: Some(places[index]),
                objective: Some(objectives[index]),
                difficulty: self.difficulty,
                stage: self.mission() as i32,
                ..Recipe::new(Mode::Mission)
            };
            let seed = random.next();
            offers.push(Offer {
                map: recipe.generate(seed, content)?,
                issued: gadgets.get(index).copied(),
                seed,
            });
        }
        Ok(offers)
    }

    /// What the guards have adapted to, in a sentence.
    pub fn intelligence(&self, content: &Content) -> Option<String> {
        let (habit, tactic) = self
            .experience
            .counter(&content.book.playbook, &content.book.learned.prior)?;
        let expected = match habit {
            Habit::Unknown => return None,
            Habit::Camping => "hold doorways and corners",
            Habit::Rushing => "come straight at them",
            Habit::Flanking => "keep slipping round them",
        };
        Some(match tactic {
            Some(tactic) => format!(
                "They expect you to {expected}, and are readier to {}.",
                tactic.intent
            ),
            None => format!("They expect you to {expected}."),
        })
    }

    /// A gadget goes to whoever has one already, so that it is where the player looks for it.
    fn issue(&mut self, gadget: AbilityId) {
        let holder = self
            .squad
            .iter()
            .position(|veteran| veteran.pouch.has(gadget));
        if let Some(veteran) = self.squad.get_mut(holder.unwrap_or(0)) {
            veteran.pouch.add_one(gadget);
        }
    }

    /// The doctrine of a run's guards.
    pub fn usual_guards(difficulty: Difficulty) -> &'static str {
        if difficulty == Difficulty::Hard {
            "elite"
        } else {
            "adaptive"
        }
    }

    /// Starts the mission on offer.
    pub fn embark(&mut self, offer: &Offer, content: &Content) -> Result<Game, String> {
        self.embark_with(offer, content, &Setup::default())
    }

    /// `base` gives all that the run itself does not decide, such as the doctrines and the cap.
    fn embark_with(
        &mut self,
        offer: &Offer,
        content: &Content,
        base: &Setup,
    ) -> Result<Game, String> {
        if let Some(gadget) = offer.issued {
            self.issue(gadget);
        }
        self.stage = Stage::Mission;
        let guards = base
            .red
            .as_deref()
            .unwrap_or(Self::usual_guards(self.difficulty));
        let setup = Setup {
            seed: offer.seed,
            red: Some(guards.into()),
            difficulty: self.difficulty,
            veterans: Some(self.squad.clone()),
            upgrades: self.upgrades.clone(),
            experience: [Experience::default(), self.experience.clone()],
            ..base.clone()
        };
        Game::new(&offer.map, content, &setup).map_err(|error| error.to_string())
    }

    /// Takes in a finished mission. Whoever did not get out is gone for good.
    pub fn debrief(&mut self, game: &Game) {
        let world = game.world();
        let won = game.winner() == Some(Winner::Blue);
        let mut lost = Vec::new();
        for veteran in std::mem::take(&mut self.squad) {
            match survivor(game, &veteran.name) {
                Some(survivor) => self.squad.push(survivor),
                None => lost.push(veteran.name),
            }
        }
        let mut loot = 0;
        if won {
            loot = world.mission.loot;
            self.loot += loot + MISSION_PAY;
        }
        self.experience = game.squad(Side::Red).knowledge.experience.clone();
        self.debriefs.push(Debrief {
            title: game.state.title.clone(),
            won,
            ticks: world.tick,
            alarm: world.alarm.level,
            loot,
            lost,
        });
        self.stage = if !won || self.squad.is_empty() {
            Stage::Lost
        } else if self.debriefs.len() == MISSIONS {
            Stage::Won
        } else {
            Stage::Upgrade
        };
    }
}

fn gadgets_for_sale(rules: &Rules) -> Vec<AbilityId> {
    let sold = rules
        .abilities
        .iter()
        .filter(|ability| ability.carried && ability.sold);
    sold.map(|gadget| gadget.name).collect()
}

/// An operative as a finished mission leaves him, if it was won and he got out.
fn survivor(game: &Game, name: &Name) -> Option<Veteran> {
    if game.winner() != Some(Winner::Blue) {
        return None;
    }
    let world = game.world();
    let at_exit = world
        .standing(Side::Blue)
        .find(|body| world.leaves_by(body, body.at))?;
    let unit = world.units.iter().find(|unit| unit.name == *name)?;
    if !world.gets_out(game.rules(), &unit.body, at_exit.at) {
        return None;
    }
    Some(Veteran::of(name.clone(), &unit.body).restocked(game.rules()))
}
