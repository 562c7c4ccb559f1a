//! The jobs offered at a briefing, the countermeasures that the guards buy, and starting a mission.

use super::{MISSIONS, Run, Stage, gadgets_for_sale};
use crate::ai::learning::countermeasures::{Case, bought, buy_at_random};
use crate::ai::learning::experience::Experience;
use crate::ai::learning::habits::Habit;
use crate::ai::script::System;
use crate::content::generate::{Place, Recipe};
use crate::content::{Content, Map};
use crate::game::setup::fortified;
use crate::game::{Game, Setup};
use crate::protocol::Vault;
use crate::protocol::{Mode, Objective, Side};
use crate::rules::Random;
use crate::rules::{AbilityId, Name, Named, Rules, Stat};
use serde::{Deserialize, Serialize};

/// The highest danger rating that a briefing shows.
pub(crate) const MAX_DANGER: i32 = 8;
/// The danger rating added for a risky job or the finale, on top of its stage.
const RISK: i32 = 1;

const MAX_OFFERS: usize = 3;

/// The reward for a job.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The pay, in loot.
    pub pay: i32,
    /// The captive who rejoins the crew if the job succeeds.
    pub rescues: Option<Name>,
}

/// One of the missions to choose from.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub job: Job,
    /// From 1 to `MAX_DANGER`.
    pub danger: i32,
    /// The gadget that comes with the job.
    pub issued: Option<AbilityId>,
    /// The map before the guards' countermeasures are applied.
    map: Map,
    seed: u64,
}

impl Offer {
    /// Returns the map with the guards' countermeasures applied.
    pub fn site(&self, cases: &[Case], rules: &Rules) -> Map {
        fortified(&self.map, &bought(cases), rules, self.seed)
    }
}

/// The kinds of job that a briefing can offer.
#[derive(Clone, PartialEq, Eq)]
enum Terms {
    Plain,
    /// As hard as the next mission, with more guards, for more pay.
    Risky,
    Rescue(Name),
    Finale,
}

impl Run {
    fn terms_on_offer(&self) -> Vec<Terms> {
        if self.mission() == MISSIONS {
            return vec![Terms::Finale; 2];
        }
        let mut terms = vec![Terms::Plain, Terms::Risky];
        terms.extend(
            self.captives
                .first()
                .map(|it| Terms::Rescue(it.name.clone())),
        );
        terms
    }

    /// Offers a plain job, a risky job, and a rescue if there is a captive. The last mission offers two sites instead.
    pub fn offers(&self, content: &Content) -> Result<Vec<Offer>, String> {
        let rules = &content.book.rules;
        let mut random = self.random("offers");
        let mut places = Place::ALL.to_vec();
        random.shuffle(&mut places);
        let mut vaults = Vault::ALL.to_vec();
        random.shuffle(&mut vaults);
        let first_name =
            Random::stream(self.seed, "names", 0).index(100) + MAX_OFFERS * self.debriefs.len();
        let mut gadgets = gadgets_for_sale(rules);
        random.shuffle(&mut gadgets);

        let mut offers = Vec::new();
        for (index, terms) in self.terms_on_offer().into_iter().enumerate() {
            let recipe = Recipe {
                name: Some(first_name + index),
                ..self.recipe(&terms, places[index], vaults[index], rules)
            };
            let seed = random.next();
            let job = self.job(&terms, rules);
            let mut map = recipe.generate(seed, content)?;
            map.site.prisoner = job.rescues.clone();
            let risk = if matches!(terms, Terms::Risky | Terms::Finale) {
                RISK
            } else {
                0
            };
            offers.push(Offer {
                job,
                danger: (recipe.stage + risk + self.heat).min(MAX_DANGER),
                issued: gadgets.get(index).copied(),
                map,
                seed,
            });
        }
        Ok(offers)
    }

    /// Returns the percentage of extra guards due to heat. Each failure adds more than the previous one, so a single
    /// failure is survivable but aborting every job is not a shortcut to the final mission.
    pub fn guards_for_heat(&self, rules: &Rules) -> i32 {
        let steps: i32 = (1..=self.heat.min(MISSIONS as i32)).sum();
        steps * rules.numbers.run.heat_guards
    }

    fn recipe(&self, terms: &Terms, place: Place, vault: Vault, rules: &Rules) -> Recipe {
        let numbers = &rules.numbers.run;
        let mut recipe = Recipe {
            place: Some(place),
            vault: Some(vault),
            difficulty: self.difficulty,
            stage: self.mission() as i32,
            guards: 100 + self.guards_for_heat(rules),
            ..Recipe::new(Mode::Mission)
        };
        match terms {
            Terms::Plain => {}
            Terms::Risky => {
                recipe.stage += 1;
                recipe.guards = recipe.guards * numbers.risky_guards / 100;
            }
            Terms::Rescue(_) => {
                // The crew is short-handed, so its friend is held at an easier site.
                recipe.stage = (recipe.stage - 1).max(1);
                recipe.objective = Some(Objective::Rescue);
                recipe.vault = Some(Vault::HeldLock);
            }
            Terms::Finale => recipe.finale = true,
        }
        recipe
    }

    fn job(&self, terms: &Terms, rules: &Rules) -> Job {
        let numbers = &rules.numbers.run;
        let (pay, rescues) = match terms {
            Terms::Plain => (self.stat(Stat::Pay, numbers.pay, rules), None),
            Terms::Risky => (self.stat(Stat::Pay, numbers.risky_pay, rules), None),
            Terms::Rescue(name) => (0, Some(name.clone())),
            Terms::Finale => (0, None),
        };
        Job { pay, rescues }
    }

    fn guards<'a>(&self, base: &'a Setup) -> &'a str {
        base.red
            .as_deref()
            .unwrap_or(Self::usual_guards(self.difficulty))
    }

    fn usual_budget(&self, rules: &Rules) -> i32 {
        (self.debriefs.len().div_ceil(2) as i32).min(rules.numbers.run.most_countermeasures)
    }

    /// Returns the guards' countermeasures for the next mission. If their doctrine does not use learning, they spend
    /// the same budget at random.
    pub fn countermeasures(&self, content: &Content, base: &Setup) -> Vec<Case> {
        let rules = &content.book.rules;
        let usual = self.usual_budget(rules);
        let budget = self.stat(Stat::EnemyBudget, usual, rules) as usize;
        let doctrine = content
            .book
            .of(Side::Red)
            .playbook
            .doctrine(self.guards(base));
        let mut random = self.random("countermeasures");
        if doctrine.is_some_and(|it| it.uses(System::Learning)) {
            self.dossier.buy(budget, rules, &mut random)
        } else {
            buy_at_random(budget, rules, &mut random)
        }
    }

    /// Returns a sentence that describes how the guards expect the crew to fight.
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

    /// Starts a mission. `base` supplies the settings that the run does not decide, such as doctrines and the cap.
    pub fn start_mission(
        &mut self,
        offer: &Offer,
        content: &Content,
        base: &Setup,
    ) -> Result<Game, String> {
        if let Some(gadget) = offer.issued {
            self.issue(gadget);
        }
        self.stage = Stage::Mission;
        self.job = Some(offer.job.clone());
        let setup = Setup {
            seed: offer.seed,
            red: Some(self.guards(base).into()),
            difficulty: self.difficulty,
            veterans: Some(self.squad.clone()),
            upgrades: self
                .upgrades_in_force(&content.book.rules)
                .into_iter()
                .collect(),
            countermeasures: self.countermeasures(content, base),
            experience: [Experience::default(), self.experience.clone()],
            ..base.clone()
        };
        Game::new(&offer.map, content, &setup).map_err(|error| error.to_string())
    }
}
