//! Modifiers, which are upgrades and timed statuses, and the stats that they change.

use super::{Kind, Method, Pouch, Symbol};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A number that a modifier can change. Boolean stats are 0 unless a modifier sets them to 1. In the descriptions
/// below, "it" is the unit that has the modifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::IntoStaticStr, strum::VariantArray),
    strum(serialize_all = "snake_case")
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stat {
    /// How many times it can sprint in a row when fully rested.
    Sprints,
    SprintNoise,
    /// The damage of its shots, melee strikes and direct abilities.
    Damage,
    /// The damage of its shots against a target that is not hostile.
    AmbushDamage,
    /// The damage that it takes from each hit.
    DamageTaken,
    /// The health that its healing restores.
    Healing,
    /// Ticks until its grenades go off.
    GrenadeFuse,
    /// Rounds found on a guard whom it takes down.
    TakedownRounds,
    /// How far it senses enemies through walls.
    SenseRange,
    /// The damage subtracted from each non-piercing shot that hits it, down to a minimum of 1.
    Armour,
    /// The damage that it takes from explosions and fire.
    BlastDamageTaken,
    /// Its bonus damage against a target that is flanked, pinned or unaware.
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
    /// The ticks that a drill takes when it has set it.
    DrillTicks,
    /// How long the units that it knocks out stay unconscious.
    SleepTicks,
    /// The duration of the statuses that it applies.
    StatusTicks,
    /// How long the cameras and beams stay off after it uses a terminal.
    TerminalTicks,
    /// How long its disguise is useless after it has been seen through.
    UnmaskedTicks,
    /// The number of ticks that it takes to regenerate one point of a resource.
    RegainTicks,
    /// The range of its abilities, not including gadgets.
    SkillReach,
    /// The points of each resource that a takedown gives back.
    TakedownCharges,
    /// How fast others notice it, in percent.
    Visibility,
    /// How fast it notices others, in percent.
    Keenness,
    /// How far it sees in the dark, in any alert state.
    Torch,
    /// How long it can be silent before other guards notice that it is missing.
    MissedAfter,

    /// Its shots make the noise of `suppressed`, and not of `gunshot`.
    Silenced,
    /// Its shots ignore cover and shields.
    Piercing,
    /// It can take down burly guards, and hostile guards from behind.
    Chokehold,
    /// The units that it knocks out do not wake by themselves.
    LastingSleep,
    /// The units that it takes down leave no body.
    HidesBodies,
    /// It is immune to harmful area effects.
    BlastProof,
    /// No hit downs it from 2 health or more.
    Grit,

    /// Taking it down needs two operatives, or a strong one.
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
    /// Guards do not notice when another guard stops answering the radio.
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
    /// Whether it harms the unit that has it.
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

    /// For an upgrade, the specialist it applies to. If it is not set, the upgrade applies to the whole crew.
    pub specialist: Option<Symbol>,
    /// For an upgrade, a sentence that describes its disadvantage.
    pub drawback: Option<String>,
    /// For an upgrade, the methods (play styles) that it helps.
    #[serde(default)]
    pub suits: Vec<Method>,
    /// For an upgrade, the gadgets that whoever has it is given for each mission.
    #[serde(default)]
    pub issues: Pouch,
}

impl Modifier {
    /// The maximum value of a modified stat.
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

    /// Whether this upgrade applies to a crew member of the given kind.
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
