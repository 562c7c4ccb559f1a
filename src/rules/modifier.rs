//! Upgrades and timed statuses. Both are modifiers: each changes some of the numbers that the rules go by.

use serde::Deserialize;
use std::collections::BTreeMap;

/// A number that a modifier can change. Those that are switches are 0 unless something sets them to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::IntoStaticStr, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stat {
    /// Sprints in a row, from rested.
    Sprints,
    SprintNoise,
    /// What its shots, blows and direct abilities do.
    Damage,
    /// What its shots do to one who is not hostile.
    AmbushDamage,
    /// What any one hit does to it.
    DamageTaken,
    /// What its healing restores.
    Healing,
    /// Ticks until its grenades go off.
    GrenadeFuse,
    /// Rounds found on a guard whom it takes down.
    TakedownRounds,
    /// How far it senses enemies through walls.
    SenseRange,

    /// Its shots make the noise of `suppressed`, and not of `gunshot`.
    Silenced,
    /// Its shots ignore cover and shields.
    Piercing,
    /// It takes down the burly, and the hostile from behind.
    Chokehold,
    /// Those whom it puts to sleep do not wake by themselves.
    LastingSleep,
    /// Those whom it takes down leave no body.
    HidesBodies,
    /// Nothing that harms an area harms it.
    BlastProof,
    /// No hit downs it from 2 health or more.
    Grit,

    /// It takes two to take it down, or one who is strong.
    Helmet,
    /// It opens card locks.
    Keycard,
    /// It can neither attack nor use its radio. A camera is blind.
    Scrambled,
    /// Unless it is hostile, it stands still and sees nothing.
    Distracted,
    /// Its disguise fools nobody.
    Unmasked,
    // These belong to the whole crew, so only an upgrade can change them.
    /// The ticks that a guard's radio call takes.
    EnemyRadioTicks,
    /// The points that a tick adds to the alarm.
    AlarmPerTick,
    /// In the dark, a guard who is not hostile sees an operative only when beside him.
    Cloaked,
    /// A guard who falls silent is not missed.
    AnswersRollCall,
}

impl Stat {
    pub fn is_crew_wide(self) -> bool {
        matches!(
            self,
            Self::EnemyRadioTicks | Self::AlarmPerTick | Self::Cloaked | Self::AnswersRollCall
        )
    }
}

/// An entry of `upgrades.toml` or `statuses.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Modifier {
    pub about: String,
    /// Whether it is something to keep clear of.
    #[serde(default)]
    pub harmful: bool,
    #[serde(default)]
    pub set: BTreeMap<Stat, i32>,
    #[serde(default)]
    pub add: BTreeMap<Stat, i32>,
    #[serde(default)]
    pub percent: BTreeMap<Stat, i32>,
}

impl Modifier {
    /// The largest that any stat can be made.
    const MOST: i32 = 1000;

    /// Sets, then adds, then scales. No stat falls below 0.
    pub fn apply(&self, stat: Stat, mut value: i32) -> i32 {
        if let Some(&set) = self.set.get(&stat) {
            value = set;
        }
        if let Some(&add) = self.add.get(&stat) {
            value += add;
        }
        if let Some(&percent) = self.percent.get(&stat) {
            value = value * percent / 100;
        }
        value.clamp(0, Self::MOST)
    }

    pub fn stats(&self) -> impl Iterator<Item = Stat> {
        self.set
            .keys()
            .chain(self.add.keys())
            .chain(self.percent.keys())
            .copied()
    }
}

/// An entry of `resources.toml`: something that abilities spend, such as mana.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resource {
    /// A point comes back this often; with 0, never.
    #[serde(default)]
    pub regain_ticks: u32,
}
