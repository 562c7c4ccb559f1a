//! The names and glyphs that a file's events use. They let a replay be watched even if its rules no longer load.

use crate::content::Content;
use crate::rules::{Ability, Kind, Modifier, Rules, Symbol};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Legend {
    pub kinds: BTreeMap<Symbol, KindLegend>,
    pub abilities: BTreeMap<Symbol, AbilityLegend>,
    /// Statuses and upgrades.
    pub modifiers: Vec<Symbol>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct KindLegend {
    pub glyph: char,
    pub health: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) struct AbilityLegend {
    title: String,
    carried: bool,
    harmful: bool,
    radius: u8,
}

impl Legend {
    pub fn of(rules: &Rules) -> Self {
        let mut legend = Self::default();
        for name in rules.kinds.names().chain(rules.armed_kinds.names()) {
            let kind = rules.kind(name);
            legend.kinds.insert(
                name,
                KindLegend {
                    glyph: kind.glyph,
                    health: kind.health as u16,
                },
            );
        }
        for ability in rules.abilities.iter() {
            let entry = AbilityLegend {
                title: ability.title.clone(),
                carried: ability.carried,
                harmful: ability.harmful,
                radius: ability.radius as u8,
            };
            legend.abilities.insert(ability.name, entry);
        }
        legend.modifiers = rules
            .statuses
            .names()
            .chain(rules.upgrades.names())
            .collect();
        legend
    }

    /// Returns the built-in content plus a placeholder for every name in the legend. That is enough to draw a game, but
    /// not to play it.
    pub fn stand_in(&self) -> Content {
        Content::built_in().altered(|book| self.add_to(&mut book.rules))
    }

    fn add_to(&self, rules: &mut Rules) {
        let guard = rules.kind("guard".into()).clone();
        for (&name, legend) in &self.kinds {
            let like = rules
                .kinds
                .get(name)
                .or(rules.armed_kinds.get(name))
                .unwrap_or(&guard)
                .clone();
            let glyph = if legend.glyph.is_ascii_graphic() {
                legend.glyph
            } else {
                like.glyph
            };
            rules.kinds.insert(
                name,
                Kind {
                    name,
                    glyph,
                    health: legend.health.max(1).into(),
                    ..like
                },
            );
        }
        for (&name, legend) in &self.abilities {
            let like = rules.abilities.get(name).cloned().unwrap_or_default();
            let ability = Ability {
                name,
                title: legend.title.clone(),
                carried: legend.carried,
                harmful: legend.harmful,
                radius: legend.radius.into(),
                ..like
            };
            rules.abilities.insert(name, ability);
        }
        for &name in &self.modifiers {
            for catalog in [&mut rules.statuses, &mut rules.upgrades] {
                if !catalog.contains(name) {
                    catalog.insert(name, Modifier::default());
                }
            }
        }
    }
}
