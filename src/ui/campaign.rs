//! A run between missions: how it is saved, and what the screens show of it.

use crate::ai::learning::countermeasures::Case;
use crate::content::Content;
use crate::game::Setup;
use crate::game::branches::Branches;
use crate::game::run::Run;
use crate::game::setup::Veteran;
use crate::rules::Rules;
use crate::storage::files::Saved;
use crate::storage::slot::Slot;
use crate::ui::context::Context;
use crate::ui::text::{LineExt, meter};
use crate::ui::theme::Ink;
use crate::ui::words;
use ratatui::text::Line;

/// A run, together with the content and save slot needed to continue and save it.
#[derive(Clone)]
pub(in crate::ui) struct Campaign {
    pub run: Run,
    /// The rules that the run began with.
    pub content: Content,
    pub slot: Slot,
}

impl Campaign {
    pub(super) fn rules(&self) -> &Rules {
        &self.content.book.rules
    }

    pub(super) fn save(&self, cx: &mut Context) {
        cx.store.save(
            &self.slot,
            Saved {
                content: self.content.clone(),
                timeline: None,
                run: Some(self.run.clone()),
                branches: Branches::default(),
            },
        );
    }

    pub fn conclude_mission(self, cx: &mut Context) {
        if self.run.is_over() {
            cx.store.end_run(self.run, self.slot)
        } else {
            self.save(cx)
        }
    }

    /// Returns the guards' evaluation of each countermeasure for the next mission.
    pub(super) fn cases(&self) -> Vec<Case> {
        self.run.countermeasures(&self.content, &Setup::default())
    }

    pub(super) fn crew(&self) -> Vec<Line<'static>> {
        let crew = self.run.squad.iter();
        crew.map(|veteran| veteran_line(veteran, self.rules()))
            .collect()
    }
}

fn veteran_line(veteran: &Veteran, rules: &Rules) -> Line<'static> {
    let full = rules.kind(veteran.kind).health;
    let own_gun = if rules.kind(veteran.kind).has_rifle() {
        "rifle"
    } else {
        "pistol"
    };
    let gun = veteran.weapon.map_or(own_gun.into(), words::spaced);
    let mut gadgets = veteran.pouch;
    for resource in rules.resources.names() {
        gadgets.set(resource, 0);
    }
    Ink::Blue
        .of(&veteran.name)
        .padded(5)
        .and(Ink::Dim.of(veteran.specialty(rules)))
        .padded(18)
        .and(meter(Ink::Good, veteran.health, full, full.min(8)))
        .padded(26)
        .and(Ink::Text.of(format!(" {gun} ({}) ", veteran.rounds)))
        .and(Ink::Dim.of(words::kit(&gadgets, rules)))
}
