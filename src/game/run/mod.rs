//! A run: five missions generated from one seed. Wounds, weapons, upgrades and the guards' learning carry over.

mod autoplay;
mod debrief;
mod offers;
mod shop;

pub(crate) use debrief::Debrief;
pub(crate) use offers::{Job, MAX_DANGER, Offer};
pub(crate) use shop::{ShopItem, TREATMENT};

use super::Setup;
use super::setup::Veteran;
use crate::ai::learning::countermeasures::GuardIntel;
use crate::ai::learning::experience::Experience;
use crate::rules::{AbilityId, Difficulty, Name, Random, Rules, Stat, UpgradeId};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub(crate) const MISSIONS: usize = 5;
pub(crate) const FULL_CREW: usize = 3;
/// A save with a value outside these ranges is treated as corrupt.
const SANE_HEALTH: RangeInclusive<i32> = 1..=1000;
const SANE_AMOUNT: RangeInclusive<i32> = 0..=100_000;

/// The current stage of a run. A run cycles through the first three until it is won or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Briefing,
    Mission,
    /// In the shop.
    Upgrade,
    Won,
    Lost,
}

/// The state that persists from one mission to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    #[serde(with = "super::json::as_text")]
    pub seed: u64,
    pub difficulty: Difficulty,
    pub stage: Stage,
    /// The specialties of the starting crew.
    pub first_crew: Vec<Name>,
    pub squad: Vec<Veteran>,
    /// The operatives who were left behind and have not been rescued.
    pub captives: Vec<Veteran>,
    pub upgrades: BTreeSet<UpgradeId>,
    /// The upgrades that have been taken since the last mission.
    pub picked: Vec<UpgradeId>,
    /// Loot not yet spent.
    pub loot: i32,
    /// The number of failed jobs, minus bribes paid. Each point adds guards.
    pub heat: i32,
    /// The pay and rescue target of the current mission.
    pub job: Option<Job>,
    pub debriefs: Vec<Debrief>,
    /// What the guards have learned of how this crew fights.
    pub experience: Experience,
    /// What the guards have learned about the crew's methods. They choose countermeasures from it.
    pub dossier: GuardIntel,
    /// Whether this is a practice run: the debugger was opened on it, or it began with free upgrades or weapons.
    pub practice: bool,
    /// Whether the player has let the AI play part of it.
    #[serde(default)]
    pub assisted: bool,
}

impl Run {
    /// Starts a run with the seed, difficulty, crew and equipment in `setup`.
    pub fn new(setup: &Setup, rules: &Rules) -> Result<Self, String> {
        let squad = setup.fresh_crew(rules)?;
        Ok(Self {
            seed: setup.seed,
            difficulty: setup.difficulty,
            stage: Stage::Briefing,
            first_crew: squad.iter().map(|it| it.specialty(rules).into()).collect(),
            squad,
            captives: Vec::new(),
            upgrades: setup.upgrades.clone(),
            picked: Vec::new(),
            loot: rules.numbers.run.starting_loot,
            heat: 0,
            job: None,
            debriefs: Vec::new(),
            experience: Experience::default(),
            dossier: GuardIntel::default(),
            assisted: false,
            practice: !setup.upgrades.is_empty() || setup.weapon.is_some(),
        })
    }

    /// Checks that a run loaded from a file is consistent and its values are in range.
    pub(crate) fn is_valid(&self, has_game: bool) -> bool {
        let can_go_on = self.debriefs.len() < MISSIONS && !self.squad.is_empty();
        let crew_is_sane = self.squad.iter().chain(&self.captives).all(|veteran| {
            SANE_HEALTH.contains(&veteran.health) && SANE_AMOUNT.contains(&veteran.rounds)
        });
        let pay = self.job.as_ref().map_or(0, |job| job.pay);
        let purse_is_sane = SANE_AMOUNT.contains(&self.loot) && SANE_AMOUNT.contains(&pay);
        let heat_is_sane = (0..=MISSIONS as i32).contains(&self.heat);
        let lacks_its_game = self.stage == Stage::Mission && !has_game;
        (self.is_over() || can_go_on)
            && crew_is_sane
            && purse_is_sane
            && heat_is_sane
            && !lacks_its_game
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Won | Stage::Lost)
    }

    /// The number of the current or next mission, counting from 1.
    pub fn mission(&self) -> usize {
        (self.debriefs.len() + 1).min(MISSIONS)
    }

    /// How many more missions may fail before the run is lost.
    pub fn failures_left(&self, rules: &Rules) -> Option<usize> {
        let failures = self.debriefs.iter().filter(|it| !it.won).count();
        rules.numbers.run.most_failures.checked_sub(failures)
    }

    /// One line for a list of saves.
    pub fn summary(&self) -> String {
        let progress = match self.stage {
            Stage::Won => "won".into(),
            Stage::Lost => format!("lost in mission {}", self.debriefs.len()),
            _ => format!("mission {} of {MISSIONS}", self.mission()),
        };
        format!(
            "Run {} ({}{}{}), {progress}",
            self.seed,
            self.difficulty,
            if self.practice { ", practice" } else { "" },
            if self.assisted { ", assisted" } else { "" }
        )
    }

    /// The guards' default doctrine in a run.
    pub fn usual_guards(difficulty: Difficulty) -> &'static str {
        if difficulty == Difficulty::Hard {
            "elite"
        } else {
            "adaptive"
        }
    }

    fn random(&self, purpose: &str) -> Random {
        Random::stream(self.seed, purpose, self.debriefs.len() as u64)
    }

    /// Whether the upgrade applies to any member of the crew.
    pub fn can_use_upgrade(&self, upgrade: UpgradeId, rules: &Rules) -> bool {
        let upgrade = &rules.upgrades[upgrade];
        self.squad
            .iter()
            .any(|it| upgrade.is_for(rules.kind(it.kind)))
    }

    /// Returns the upgrades that apply to the current crew. A specialist's upgrades are inactive while she is captive.
    fn upgrades_in_force(&self, rules: &Rules) -> Vec<UpgradeId> {
        let upgrades = self.upgrades.iter().copied();
        upgrades
            .filter(|&it| self.can_use_upgrade(it, rules))
            .collect()
    }

    fn stat(&self, stat: Stat, usual: i32, rules: &Rules) -> i32 {
        rules.upgraded(&self.upgrades_in_force(rules), stat, usual)
    }

    /// What each piece of loot that is carried out is worth.
    pub fn loot_worth(&self, rules: &Rules) -> i32 {
        self.stat(Stat::LootWorth, 1, rules)
    }

    /// Gives a gadget to the operative who already carries one, where the player will look for it, or else to the first
    /// operative.
    fn issue(&mut self, gadget: AbilityId) {
        let holder = self
            .squad
            .iter()
            .position(|veteran| veteran.pouch.has(gadget));
        if let Some(veteran) = self.squad.get_mut(holder.unwrap_or(0)) {
            veteran.pouch.add_one(gadget);
        }
    }
}

/// Returns the setup of the daily run. The seed is the date as YYYYMMDD, and the crew is drawn from that seed.
pub(crate) fn daily_setup(day: time::Date, rules: &Rules) -> Setup {
    let month = u64::from(u8::from(day.month()));
    let seed = u64::from(day.year().unsigned_abs()) * 10_000 + month * 100 + u64::from(day.day());
    let specialists = rules.specialists().map(|(_, it)| it.name.to_string());
    let mut crew: Vec<String> = specialists.collect();
    Random::stream(seed, "daily crew", 0).shuffle(&mut crew);
    crew.truncate(FULL_CREW);
    Setup {
        seed,
        crew: Some(crew),
        ..Setup::default()
    }
}

fn gadgets_for_sale(rules: &Rules) -> Vec<AbilityId> {
    let sold = rules
        .abilities
        .iter()
        .filter(|ability| ability.carried && ability.sold);
    sold.map(|gadget| gadget.name).collect()
}
