//! A run: five missions from one seed, with wounds, ammunition, upgrades and the guards' learning carried along.

use super::setup::Veteran;
use super::{Game, Setup, json};
use crate::ai::squad::habits::Habit;
use crate::ai::squad::learning::Experience;
use crate::content::generate::{Place, Recipe};
use crate::content::{Content, Map};
use crate::protocol::{Mode, Objective, Side, Winner};
use crate::rules::Named;
use crate::rules::{Difficulty, Item, Name, Perk, Random, Rules};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

pub(crate) const MISSIONS: usize = 5;
const GADGETS: [Item; 10] = {
    use Item::*;
    [
        Noisemaker, Smoke, Flash, Frag, Dart, Jammer, Wedge, Breach, Decoy, Medkit,
    ]
};
const TREATMENT: i32 = 2;
const AMMUNITION: i32 = 4;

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Debrief {
    pub title: String,
    pub won: bool,
    pub ticks: u32,
    pub alarm: i32,
    pub loot: i32,
    pub lost: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    #[serde(with = "json::as_text")]
    pub seed: u64,
    pub difficulty: Difficulty,
    pub stage: Stage,
    pub squad: Vec<Veteran>,
    pub perks: BTreeSet<Perk>,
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
    pub issued: Item,
    seed: u64,
}

/// What one piece of loot buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ware {
    Treatment,
    Ammunition,
    Gadget(Item),
}

impl Ware {
    pub fn describe(self, rules: &Rules) -> (String, String) {
        match self {
            Self::Treatment => (
                "treatment".into(),
                format!("Everyone regains {TREATMENT} health."),
            ),
            Self::Ammunition => (
                "ammunition".into(),
                format!("Everyone gets {AMMUNITION} rounds."),
            ),
            Self::Gadget(item) => (
                rules.gadget(item).title.clone(),
                rules.gadget(item).about.clone(),
            ),
        }
    }
}

impl Run {
    pub fn new(seed: u64, difficulty: Difficulty, rules: &Rules) -> Self {
        let (perks, debriefs, experience) = Default::default();
        let squad = Veteran::fresh_squad(rules);
        Self {
            seed,
            difficulty,
            stage: Stage::Briefing,
            squad,
            perks,
            loot: 0,
            debriefs,
            experience,
            practice: false,
        }
    }

    pub(super) fn is_sound(&self, has_game: bool) -> bool {
        let sane =
            |it: &Veteran| (1..=1000).contains(&it.health) && (0..=100_000).contains(&it.rounds);
        let goes_on = self.debriefs.len() < MISSIONS && !self.squad.is_empty();
        (self.is_over() || goes_on)
            && self.squad.iter().all(sane)
            && (self.stage != Stage::Mission || has_game)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Won | Stage::Lost)
    }

    /// The mission in hand or to come, from 1.
    pub fn mission(&self) -> usize {
        (self.debriefs.len() + 1).min(MISSIONS)
    }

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
        let (mut places, mut objectives, mut gadgets) =
            (Place::ALL.to_vec(), Objective::ALL.to_vec(), GADGETS);
        random.shuffle(&mut places);
        random.shuffle(&mut objectives);
        random.shuffle(&mut gadgets);
        let offer = |index: usize| {
            let (place, objective, seed) =
                (Some(places[index]), Some(objectives[index]), random.next());
            let (difficulty, stage) = (self.difficulty, self.mission() as i32);
            let map = Recipe {
                place,
                objective,
                difficulty,
                stage,
                ..Recipe::new(Mode::Mission)
            }
            .generate(seed, content)?;
            Ok(Offer {
                map,
                issued: gadgets[index],
                seed,
            })
        };
        (0..2).map(offer).collect()
    }

    /// What the guards have adapted to, in a sentence.
    pub fn intelligence(&self, content: &Content) -> Option<String> {
        let (habit, tactic) = self.experience.counter(&content.book)?;
        let expected = match habit {
            Habit::Unknown => return None,
            Habit::Camping => "hold doorways and corners",
            Habit::Rushing => "come straight at them",
            Habit::Flanking => "keep slipping round them",
        };
        let answer = tactic.map(|tactic| format!(", and are readier to {}", tactic.intent));
        Some(format!(
            "They expect you to {expected}{}.",
            answer.unwrap_or_default()
        ))
    }

    fn issue(&mut self, item: Item) {
        // The gadget goes to whoever has one already, so that it is where the player looks for it.
        let holder = self.squad.iter_mut().min_by_key(|it| !it.pouch.has(item));
        holder
            .into_iter()
            .for_each(|veteran| veteran.pouch.add(item));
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
        self.issue(offer.issued);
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
            perks: self.perks.clone(),
            experience: [Experience::default(), self.experience.clone()],
            ..base.clone()
        };
        Game::new(&offer.map, content, &setup).map_err(|error| error.to_string())
    }

    /// Takes in a finished mission. Whoever did not get out is gone for good.
    pub fn debrief(&mut self, game: &Game) {
        let (world, won) = (game.world(), game.winner() == Some(Winner::Blue));
        let exit = world
            .standing(Side::Blue)
            .find(|body| world.leaves_by(body, body.at))
            .map(|body| body.at);
        let survivor = |veteran: &Veteran| {
            let body = &world
                .units
                .iter()
                .find(|unit| unit.name == veteran.name)?
                .body;
            world
                .gets_out(game.rules(), body, exit.filter(|_| won)?)
                .then(|| Veteran::of(veteran.name.clone(), body))
        };
        let lost = self
            .squad
            .iter()
            .filter(|it| survivor(it).is_none())
            .map(|it| it.name.clone())
            .collect();
        self.squad = self.squad.iter().filter_map(survivor).collect();
        let loot = if won { world.mission.loot } else { 0 };
        // The job itself pays one.
        self.loot += loot + i32::from(won);
        self.experience = game.squad(Side::Red).common.experience.clone();
        self.debriefs.push(Debrief {
            title: game.state.title.clone(),
            won,
            ticks: world.tick,
            alarm: world.alarm.level,
            loot,
            lost,
        });
        self.stage = match won && !self.squad.is_empty() {
            false => Stage::Lost,
            true if self.debriefs.len() == MISSIONS => Stage::Won,
            true => Stage::Upgrade,
        };
    }

    pub fn upgrades(&self) -> Vec<Perk> {
        let mut perks: Vec<Perk> = Perk::ALL
            .iter()
            .copied()
            .filter(|perk| !self.perks.contains(perk))
            .collect();
        self.random("upgrades").shuffle(&mut perks);
        perks.into_iter().take(3).collect()
    }

    pub fn upgrade(&mut self, perk: Perk) {
        self.perks.insert(perk);
        self.stage = Stage::Briefing;
    }

    pub fn wares(&self) -> Vec<Ware> {
        let mut gadgets = GADGETS;
        self.random("wares").shuffle(&mut gadgets);
        [Ware::Treatment, Ware::Ammunition]
            .into_iter()
            .chain(gadgets.into_iter().take(2).map(Ware::Gadget))
            .collect()
    }

    /// False, and nothing is spent, if there is no loot or nobody needs it.
    pub fn buy(&mut self, ware: Ware, rules: &Rules) -> bool {
        let (before, full) = (
            self.squad.clone(),
            rules.kind(rules.stock_kind("operative")).health,
        );
        match ware {
            _ if self.loot <= 0 => {}
            Ware::Treatment => self
                .squad
                .iter_mut()
                .for_each(|it| it.health = full.min(it.health + TREATMENT)),
            Ware::Ammunition => self.squad.iter_mut().for_each(|it| it.rounds += AMMUNITION),
            Ware::Gadget(item) => self.issue(item),
        }
        self.loot -= i32::from(self.squad != before);
        self.squad != before
    }

    /// Lets the AI play to the end, with the usual doctrines.
    #[cfg(test)]
    pub fn play_out(&mut self, content: &Content) -> Result<(), String> {
        self.play_out_with(content, &Setup::default())
    }

    /// Lets the AI play to the end: it takes the smaller garrison and the first upgrade, and buys
    /// what it lacks. `base` gives all that the run itself does not decide.
    pub fn play_out_with(&mut self, content: &Content, base: &Setup) -> Result<(), String> {
        while !self.is_over() {
            let offers = self.offers(content)?;
            let offer = offers
                .iter()
                .min_by_key(|offer| offer.map.units.len())
                .ok_or("no mission is on offer")?;
            let mut game = self.embark_with(offer, content, base)?;
            while game.winner().is_none() {
                game.step();
            }
            self.debrief(&game);
            if self.stage == Stage::Upgrade {
                while [Ware::Treatment, Ware::Gadget(Item::Dart), Ware::Ammunition]
                    .into_iter()
                    .any(|ware| self.wares().contains(&ware) && self.buy(ware, &content.book.rules))
                {
                }
                self.upgrade(self.upgrades()[0]);
            }
        }
        Ok(())
    }
}
