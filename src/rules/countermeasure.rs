//! Countermeasure definitions: the crew's methods that leave evidence, and the defences that guards buy against them.

use super::{KindId, StatusId, Symbol};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::Display;

pub(crate) type CountermeasureId = Symbol;

/// A way of working that leaves evidence, which the guards count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Method {
    /// Guards knocked out by hand.
    Takedowns,
    /// Darts, gas and flashbangs used.
    Knockouts,
    /// Shots fired.
    Gunfire,
    /// Grenades and charges that wound.
    Explosives,
    /// Pebbles, noisemakers and fake calls.
    Distractions,
    /// Windows and vents climbed through.
    Climbing,
    /// Guards who had noticed nothing when the objective was taken.
    Shadows,
}

/// An entry of `countermeasures.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Countermeasure {
    /// What it does.
    pub about: String,
    /// A hint on how to get around it.
    pub answer: String,
    /// How much each piece of evidence of a method adds to this countermeasure's score.
    pub against: BTreeMap<Method, i32>,
    /// A status that every guard with a radio wears.
    pub issues: Option<StatusId>,
    /// How many guards leave their own routes to patrol with a partner.
    #[serde(default)]
    pub pairs: usize,
    /// Extra units, each of which walks a guard's patrol route in reverse.
    #[serde(default)]
    pub escorts: Vec<KindId>,
    /// Units who come with the response team.
    #[serde(default)]
    pub responders: Vec<KindId>,
    /// How many more lamps are put up.
    #[serde(default)]
    pub lamps: usize,
    /// Whether vents and windows are walled up.
    #[serde(default)]
    pub shutters: bool,
    /// Whether every guard stays at his duty when he hears a noise, as a sentry does.
    #[serde(default)]
    pub sentries: bool,
}
