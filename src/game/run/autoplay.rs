//! Plays a whole run automatically, for the arena. A doctrine plays the missions, and this module makes the player's
//! other choices: shopping, picking jobs and aborting them.

use super::Stage;
use super::{FULL_CREW, MISSIONS, Run, ShopItem};
use crate::content::Content;
use crate::game::input::Input;
use crate::game::{Game, Setup};
use crate::protocol::Side;
use crate::rules::{Method, Rules};

/// The crew aborts a mission when its total health falls to this percentage of its starting health.
const RETREAT_PERCENT: i32 = 30;
/// When ranking upgrades by the crew's past methods, this many shots count as much as one takedown.
const SHOTS_PER_TAKEDOWN: u32 = 4;

fn crew_health(game: &Game) -> i32 {
    let crew = game.world().fighters(game.rules(), Side::Blue);
    crew.map(|body| body.health).sum()
}

impl Run {
    /// Lets the AI play the run to its end. The crew cycles through the doctrines in `styles`, or uses the one in
    /// `base` if `styles` is empty. `base` supplies every setting that the run does not decide.
    pub fn play_out(
        &mut self,
        content: &Content,
        base: &Setup,
        styles: &[String],
    ) -> Result<(), String> {
        let mut styles = styles.iter().cycle();
        while !self.is_over() {
            if self.stage == Stage::Upgrade {
                self.go_shopping(&content.book.rules);
            }
            let offers = self.offers(content)?;
            let rescue = offers
                .iter()
                .find(|offer| offer.job.rescues.is_some() && self.squad.len() < FULL_CREW);
            let offer = rescue.or(offers.first()).ok_or("no mission is on offer")?;
            let setup = Setup {
                blue: styles.next().cloned().or(base.blue.clone()),
                ..base.clone()
            };
            let mut game = self.start_mission(offer, content, &setup)?;
            self.play_mission(&mut game);
            self.debrief(&game);
        }
        Ok(())
    }

    /// Plays a mission to its end. The last mission is never aborted, because aborting it also loses the run.
    fn play_mission(&self, game: &mut Game) {
        let beaten_at = crew_health(game) * RETREAT_PERCENT / 100;
        while game.winner().is_none() {
            game.step();
            let blue = game.side(Side::Blue);
            let can_give_up = self.mission() < MISSIONS && !blue.knowledge.goals.is_time_to_leave();
            if can_give_up
                && crew_health(game) <= beaten_at
                && let Some(leader) = blue.leader(&game.content.book)
            {
                game.give(Input::Abort(Some(leader.id)));
            }
        }
    }

    /// Takes the free upgrade with no drawback that best suits the crew's past methods, hires recruits, buys ammunition, treatment and gadgets,
    /// and spends the remaining loot on more upgrades.
    fn go_shopping(&mut self, rules: &Rules) {
        let wares = self.wares(rules);
        let mut upgrades = Vec::new();
        for &ware in &wares {
            if let ShopItem::Upgrade(name) = ware {
                let upgrade = &rules.upgrades[name];
                upgrades.push((
                    ware,
                    (
                        upgrade.drawback.is_none(),
                        self.preference_for(&upgrade.suits),
                    ),
                ));
            }
        }
        upgrades.sort_by_key(|&(_, liking)| std::cmp::Reverse(liking));
        let mut list: Vec<ShopItem> = upgrades.into_iter().map(|(ware, _)| ware).collect();
        let mut needs: Vec<ShopItem> = wares
            .iter()
            .copied()
            .filter(|it| matches!(it, ShopItem::Recruit(_)))
            .collect();
        needs.extend([
            ShopItem::Ammunition,
            ShopItem::Treatment,
            ShopItem::Treatment,
        ]);
        needs.extend(wares.iter().filter(|it| matches!(it, ShopItem::Gadget(_))));
        let free_picks = usize::from(self.has_a_free_pick()).min(list.len());
        list.splice(free_picks..free_picks, needs);
        for ware in list {
            self.buy(ware, rules);
        }
        self.leave_the_shop();
    }

    /// Returns how often the crew has used the methods in `suits`.
    fn preference_for(&self, suits: &[Method]) -> u32 {
        let mut liking = 0;
        for debrief in &self.debriefs {
            for (method, count) in &debrief.evidence {
                if suits.contains(method) {
                    liking += if *method == Method::Gunfire {
                        count / SHOTS_PER_TAKEDOWN
                    } else {
                        *count
                    };
                }
            }
        }
        liking
    }
}
