//! Guard personalities, which vary the AI's decisions, and callouts, the lines that guards speak.

use super::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The AI parameters of one personality. The weights are percentages, and 100 leaves a role's own weight unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Personality {
    /// Weighs the influence maps that pull toward the enemy.
    pub aggression: i32,
    /// Weighs the maps that keep it safe, and the fuzzy urge to fall back.
    pub caution: i32,
    /// Weighs the cost of walking.
    pub sloth: i32,
    /// Weighs the fuzzy urge to fetch ammunition.
    pub thrift: i32,
    /// Ticks between turning hostile and acting on it.
    pub reaction: u32,
    /// The maximum random amount added to a tile's score.
    pub jitter: i32,
    /// How much of last tick's fuzzy values carries into this tick's.
    pub smoothing: i32,
}

impl Personality {
    /// Whether its weights are within what a rules file may give.
    pub fn is_in_range(&self) -> bool {
        let weights = [
            self.aggression,
            self.caution,
            self.sloth,
            self.thrift,
            self.jitter,
        ];
        weights.iter().all(|weight| (0..=1000).contains(weight))
            && self.reaction <= 1000
            && (0..=95).contains(&self.smoothing)
    }
}

impl Default for Personality {
    fn default() -> Self {
        Self {
            aggression: 100,
            caution: 100,
            sloth: 100,
            thrift: 100,
            reaction: 0,
            jitter: 2,
            smoothing: 0,
        }
    }
}

/// Spoken lines, by topic and then by personality. The voice `any` is the fallback for personalities with no lines.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Callouts(pub BTreeMap<Name, BTreeMap<Name, Vec<Name>>>);

impl Callouts {
    /// Returns a line for a topic. `turn` selects it, so that speech uses no random stream and cannot affect the game.
    pub fn line(&self, topic: &str, voice: &str, turn: u32) -> Option<Name> {
        let voices = self.0.get(topic)?;
        let lines = voices.get(voice).or_else(|| voices.get("any"))?;
        lines.get(turn as usize % lines.len().max(1)).cloned()
    }
}
