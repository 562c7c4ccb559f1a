//! Small enums used in events: alert causes, sounds, ways of going down, winners, moods and pickups.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// Why an alert state changed.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cause {
    Glimpse,
    Sight,
    Noise,
    LoudNoise,
    Attacked,
    Shout,
    Radio,
    Body,
    Missing,
    Woke,
    Tampering,
    LostContact,
    NothingFound,
    Alarm,
    Battle,
    Door,
    OpenLock,
    PowerCut,
    Beam,
    Sent,
    CalledOut,
    Grenade,
}

impl Cause {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.name().replace('_', " "))
    }
}

/// What made a noise. Those who hear it are not told.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Sound {
    Sprint,
    Scuffle,
    Gunshot,
    Blast,
    Rattle,
    Banging,
    Gravel,
}

impl Sound {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How a unit went down.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Fall {
    Killed,
    Wounded,
    KnockedOut,
}

impl Fall {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::fmt::Display for Fall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.name().replace('_', " "))
    }
}

/// How a game ended.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Winner {
    Blue,
    Red,
    Draw,
}

impl Winner {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The director's phase, which sets the mood of the screen.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Mood {
    BuildUp,
    Peak,
    Fade,
    Relax,
}

impl Mood {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::fmt::Display for Mood {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.name().replace('_', " "))
    }
}

/// Something on the floor that an operative picks up by stepping on it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Find {
    Objective,
    Supplies,
    Loot,
}

impl Find {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A side's morale level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Nerve {
    /// It attacks.
    #[default]
    Steady,
    /// It holds its ground.
    Shaken,
    /// It falls back, to regroup.
    Broken,
}

/// Something that one operative could do only because of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Teamwork {
    /// Went through a door whose switch the other held.
    HeldDoor,
    /// Held one switch of a two-key lock while the other held the second.
    TwoKeys,
    /// Crossed a beam that the other had turned off.
    DeadBeam,
    /// Took down a helmeted guard while the other stood next to him.
    Helmet,
}

/// How a lock is opened, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Means {
    /// By the handle on its inner side.
    Inside,
    /// With the keycard.
    Card,
    /// By a hacker, from a distance.
    Hack,
    /// Pried open by a strong unit, with little noise.
    Pry,
    /// By holding all its switches at once.
    Keys,
    /// By a drill, which runs while an operative stays near it.
    Drill,
    /// By anyone, slowly and loudly.
    Force,
}

/// What a squad is doing.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum SquadState {
    /// It waits in its guardroom.
    Standby,
    /// It marches to a reported position, or searches there.
    Deployed,
    /// It gathers out of the enemy's sight.
    Mustering,
    /// It goes in.
    Entering,
    /// It has reached the enemy.
    Fighting,
    /// It falls back.
    Withdrawing,
}
