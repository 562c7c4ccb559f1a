//! What a crew can be seen to have done, and what the guards can buy against it.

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
    /// The way round it.
    pub answer: String,
    /// What each piece of evidence adds to the case for it.
    pub against: BTreeMap<Method, i32>,
    /// A status that every guard with a radio wears.
    pub issues: Option<StatusId>,
    /// How many guards leave their own beats to walk with another.
    #[serde(default)]
    pub pairs: usize,
    /// Units who each walk a guard's patrol, the other way round.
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
