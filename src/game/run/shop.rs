//! Between missions: one upgrade to choose, and wares to spend loot on.

use super::{Run, Stage, gadgets_for_sale};
use crate::rules::{AbilityId, Rules, UpgradeId};

/// The health that a treatment restores to each operative.
const TREATMENT: i32 = 2;
/// The rounds that each operative gets from one purchase.
const AMMUNITION: i32 = 4;
const UPGRADES_ON_OFFER: usize = 3;
const GADGETS_ON_SALE: usize = 2;

/// What one piece of loot buys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ware {
    Treatment,
    Ammunition,
    Gadget(AbilityId),
}

impl Ware {
    /// Its title, and a sentence about it.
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
                rules.ability(item).title.clone(),
                rules.ability(item).about.clone(),
            ),
        }
    }
}

impl Run {
    /// The upgrades to choose from.
    pub fn upgrades_on_offer(&self, rules: &Rules) -> Vec<UpgradeId> {
        let mut upgrades: Vec<UpgradeId> = rules.upgrades.names().collect();
        upgrades.retain(|upgrade| !self.upgrades.contains(upgrade));
        self.random("upgrades").shuffle(&mut upgrades);
        upgrades.truncate(UPGRADES_ON_OFFER);
        upgrades
    }

    /// Takes an upgrade, and moves on to the next briefing.
    pub fn upgrade(&mut self, upgrade: UpgradeId) {
        self.upgrades.insert(upgrade);
        self.stage = Stage::Briefing;
    }

    /// What is on sale.
    pub fn wares(&self, rules: &Rules) -> Vec<Ware> {
        let mut gadgets = gadgets_for_sale(rules);
        self.random("wares").shuffle(&mut gadgets);
        gadgets.truncate(GADGETS_ON_SALE);
        let mut wares = vec![Ware::Treatment, Ware::Ammunition];
        wares.extend(gadgets.into_iter().map(Ware::Gadget));
        wares
    }

    /// False, and nothing is spent, if there is no loot or nobody needs it.
    pub fn buy(&mut self, ware: Ware, rules: &Rules) -> bool {
        if self.loot <= 0 {
            return false;
        }
        let before = self.squad.clone();
        self.deliver(ware, rules);
        if self.squad == before {
            return false;
        }
        self.loot -= 1;
        true
    }

    fn deliver(&mut self, ware: Ware, rules: &Rules) {
        match ware {
            Ware::Treatment => {
                for veteran in &mut self.squad {
                    let full = rules.kind(veteran.kind).health;
                    veteran.health = full.min(veteran.health + TREATMENT);
                }
            }
            Ware::Ammunition => {
                for veteran in &mut self.squad {
                    veteran.rounds += AMMUNITION;
                }
            }
            Ware::Gadget(item) => self.issue(item),
        }
    }
}
