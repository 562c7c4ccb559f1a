//! Upgrades and timed statuses. Both are modifiers: each changes some of the numbers that the rules go by.

use super::{Kind, Method, Pouch, Symbol};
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
    /// What it takes off each shot that does not pierce, down to 1.
    Armour,
    /// What a blast or a fire does to it.
    BlastDamageTaken,
    /// What its shots gain from the side, or on one who is pinned or unaware.
    FlankDamage,
    GunshotNoise,
    TakedownNoise,
    /// The noise that it makes when it is taken down.
    FallNoise,
    /// How long it stays down when it is taken down.
    FallTicks,
    GravelNoise,
    ReloadTicks,
    /// The ticks that it takes to force a lock.
    ForceTicks,
    /// How long those whom it knocks out stay down.
    SleepTicks,
    /// How long the statuses that it lays last.
    StatusTicks,
    /// How long a terminal that it has worked stills the cameras and beams.
    TerminalTicks,
    /// How long its disguise is useless after it has been seen through.
    UnmaskedTicks,
    /// The ticks in which a point of a resource comes back.
    RegainTicks,
    /// How far its abilities reach, gadgets aside.
    SkillReach,
    /// The points of each resource that a takedown gives back.
    TakedownCharges,
    /// How fast it is made out, in percent.
    Visibility,
    /// How fast it makes others out, in percent.
    Keenness,
    /// How far it sees into the dark, roused or not.
    Torch,
    /// How long it can be silent before it is missed.
    MissedAfter,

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
    /// Its disguise works in a site's core too.
    CorePass,
    /// No ability puts it to sleep, and no grenade stuns it.
    Mask,

    // These belong to the whole crew, so only an upgrade can change them.
    /// The ticks that a guard's radio call takes.
    EnemyRadioTicks,
    /// The points that a tick adds to the alarm.
    AlarmPerTick,
    /// In the dark, a guard who is not hostile sees an operative only when beside him.
    Cloaked,
    /// A guard who falls silent is not missed.
    AnswersRollCall,
    /// The points that a report adds to the alarm.
    ReportPoints,
    /// The ticks from taking the objective until the response team comes.
    ResponseTicks,
    /// How near to the exit an operative must be to leave with the rest.
    ExitReach,
    /// How many guards may attack at once.
    EnemyAttackers,
    /// What a job pays.
    Pay,
    /// What a piece of loot is worth.
    LootWorth,
    /// How many countermeasures the guards can buy.
    EnemyBudget,
}

impl Stat {
    pub fn is_crew_wide(self) -> bool {
        matches!(
            self,
            Self::EnemyRadioTicks
                | Self::AlarmPerTick
                | Self::Cloaked
                | Self::AnswersRollCall
                | Self::ReportPoints
                | Self::ResponseTicks
                | Self::ExitReach
                | Self::EnemyAttackers
                | Self::Pay
                | Self::LootWorth
                | Self::EnemyBudget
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

    /// For a status, the letter that shows it above a guard's head.
    pub mark: Option<char>,

    /// For an upgrade, the specialist to whom it belongs. With none, it is the whole crew's.
    pub specialist: Option<Symbol>,
    /// For an upgrade, what it costs to have, in a sentence.
    pub drawback: Option<String>,
    /// For an upgrade, the ways of working that it helps.
    #[serde(default)]
    pub suits: Vec<Method>,
    /// For an upgrade, the gadgets that whoever has it is given for each mission.
    #[serde(default)]
    pub issues: Pouch,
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

    /// Whether, as an upgrade, it reaches a member of the crew.
    pub fn is_for(&self, kind: &Kind) -> bool {
        let specialty = kind.specialty.as_ref().map(|it| it.name);
        self.specialist.is_none() || self.specialist == specialty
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
