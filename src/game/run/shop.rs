//! The shop between missions, where loot buys upgrades, weapons, supplies and recruits.

use super::{FULL_CREW, Run, Stage, gadgets_for_sale};
use crate::game::setup::Veteran;
use crate::rules::{AbilityId, Rules, Symbol, UpgradeId, WeaponId};

/// The health that a treatment restores to each operative.
pub(crate) const TREATMENT: i32 = 4;
const UPGRADES_ON_SALE: usize = 3;
/// The number of weapons on sale.
const WEAPONS_ON_SALE: usize = 1;
const GADGETS_ON_SALE: usize = 2;
const RECRUITS_ON_OFFER: usize = 2;

/// An item that can be bought with loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShopItem {
    Upgrade(UpgradeId),
    /// A weapon for the crew member at this index.
    Weapon(WeaponId, usize),
    /// A specialist, identified by the name of her specialty.
    Recruit(Symbol),
    Treatment,
    Ammunition,
    Gadget(AbilityId),
    /// Removes one point of heat.
    Bribe,
}

impl Run {
    /// Whether a free upgrade is still available. The crew gets one after each success.
    pub fn has_a_free_pick(&self) -> bool {
        self.picked.is_empty() && self.debriefs.last().is_none_or(|debrief| debrief.won)
    }

    /// Lists the items on sale. Weapons are listed for the first crew member but can be bought for any member.
    pub fn wares(&self, rules: &Rules) -> Vec<ShopItem> {
        let mut wares: Vec<ShopItem> = self
            .upgrades_on_sale(rules)
            .into_iter()
            .map(ShopItem::Upgrade)
            .collect();
        wares.extend(self.recruits(rules).into_iter().map(ShopItem::Recruit));
        let mut weapons: Vec<WeaponId> = rules.weapons.names().collect();
        self.random("weapons").shuffle(&mut weapons);
        weapons.truncate(WEAPONS_ON_SALE);
        wares.extend([ShopItem::Treatment, ShopItem::Ammunition]);
        wares.extend(
            weapons
                .into_iter()
                .map(|weapon| ShopItem::Weapon(weapon, 0)),
        );
        let mut gadgets = gadgets_for_sale(rules);
        self.random("wares").shuffle(&mut gadgets);
        wares.extend(
            gadgets
                .into_iter()
                .take(GADGETS_ON_SALE)
                .map(ShopItem::Gadget),
        );
        if self.heat > 0 {
            wares.push(ShopItem::Bribe);
        }
        wares
    }

    /// Upgrades taken on this visit stay in the list, so that taking one does not put another on sale.
    fn upgrades_on_sale(&self, rules: &Rules) -> Vec<UpgradeId> {
        let mut upgrades: Vec<UpgradeId> = rules.upgrades.names().collect();
        self.random("upgrades").shuffle(&mut upgrades);
        upgrades.retain(|upgrade| {
            let is_new = !self.upgrades.contains(upgrade) || self.picked.contains(upgrade);
            is_new && self.can_use_upgrade(*upgrade, rules) && !self.makes_useless(*upgrade, rules)
        });
        upgrades.truncate(UPGRADES_ON_SALE);
        upgrades
    }

    /// Whether an upgrade from an earlier visit has fixed a stat that this one changes.
    fn makes_useless(&self, upgrade: UpgradeId, rules: &Rules) -> bool {
        let offered = &rules.upgrades[upgrade];
        let owned = self
            .upgrades
            .iter()
            .filter(|it| !self.picked.contains(it))
            .map(|&it| &rules.upgrades[it]);
        let mut overlapping =
            owned.filter(|it| it.specialist.is_none() || it.specialist == offered.specialist);
        overlapping.any(|it| offered.stats().any(|stat| it.set.contains_key(&stat)))
    }

    fn recruits(&self, rules: &Rules) -> Vec<Symbol> {
        let has_lost_someone = self.debriefs.iter().any(|it| !it.lost.is_empty());
        if !has_lost_someone || self.squad.len() >= FULL_CREW {
            return Vec::new();
        }
        let mut free = Vec::new();
        for (_, specialty) in rules.specialists() {
            let mut taken = self.squad.iter().chain(&self.captives);
            let mut killed = self.debriefs.iter().flat_map(|it| &it.killed);
            let is_dead = killed.any(|name| **name == specialty.call_sign);
            if !is_dead && !taken.any(|it| *it.name == specialty.call_sign) {
                free.push(specialty.name);
            }
        }
        self.random("recruits").shuffle(&mut free);
        free.truncate(RECRUITS_ON_OFFER);
        free
    }

    pub fn price(&self, ware: ShopItem, rules: &Rules) -> i32 {
        let prices = &rules.numbers.prices;
        match ware {
            ShopItem::Upgrade(_) if self.has_a_free_pick() => 0,
            ShopItem::Upgrade(_) => prices.upgrade,
            ShopItem::Weapon(..) => prices.weapon,
            ShopItem::Recruit(_) => prices.recruit,
            ShopItem::Treatment => prices.treatment,
            ShopItem::Ammunition | ShopItem::Gadget(_) => prices.supplies,
            ShopItem::Bribe => prices.bribe,
        }
    }

    /// Buys an item. Returns false and spends nothing if the crew cannot afford it or it would have no effect.
    pub fn buy(&mut self, ware: ShopItem, rules: &Rules) -> bool {
        let price = self.price(ware, rules);
        if self.loot < price {
            return false;
        }
        let before = self.clone();
        self.deliver(ware, rules);
        if *self == before {
            return false;
        }
        self.loot -= price;
        true
    }

    fn deliver(&mut self, ware: ShopItem, rules: &Rules) {
        match ware {
            ShopItem::Upgrade(upgrade) => {
                if self.upgrades.insert(upgrade) {
                    self.picked.push(upgrade);
                }
            }
            ShopItem::Weapon(weapon, place) => {
                if let Some(veteran) = self
                    .squad
                    .get_mut(place)
                    .filter(|it| it.weapon != Some(weapon))
                {
                    veteran.arm(weapon, rules);
                }
            }
            ShopItem::Recruit(specialty) => self.hire(specialty, rules),
            ShopItem::Treatment => {
                for veteran in &mut self.squad {
                    let full = rules.kind(veteran.kind).health;
                    veteran.health = full.min(veteran.health + TREATMENT);
                }
            }
            ShopItem::Ammunition => {
                for veteran in &mut self.squad {
                    veteran.rounds = veteran.rounds.max(veteran.full_rounds(rules));
                }
            }
            ShopItem::Gadget(item) => self.issue(item),
            ShopItem::Bribe => self.heat = (self.heat - 1).max(0),
        }
    }

    fn hire(&mut self, specialty: Symbol, rules: &Rules) {
        let recruit = Veteran::fresh(specialty.as_str(), 0, rules);
        if let Some(recruit) = recruit.filter(|_| self.recruits(rules).contains(&specialty)) {
            if let Some(debrief) = self.debriefs.last_mut() {
                debrief.hired.push(recruit.name.clone());
            }
            self.squad.push(recruit);
        }
    }

    pub fn leave_the_shop(&mut self) {
        self.stage = Stage::Briefing;
    }
}
