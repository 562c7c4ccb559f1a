//! A whole run played by the AI, for the arena.

use super::{Run, Stage, Ware};
use crate::content::Content;
use crate::game::Setup;
use crate::rules::Rules;

impl Run {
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
                self.go_shopping(&content.book.rules);
                self.upgrade(self.upgrades_on_offer(&content.book.rules)[0]);
            }
        }
        Ok(())
    }

    /// Buys each ware on the list until the loot is gone or nobody needs more of it.
    fn go_shopping(&mut self, rules: &Rules) {
        let most_wanted_first = [
            Ware::Treatment,
            Ware::Gadget("dart".into()),
            Ware::Ammunition,
        ];
        for ware in most_wanted_first {
            if self.wares(rules).contains(&ware) {
                while self.buy(ware, rules) {}
            }
        }
    }
}
