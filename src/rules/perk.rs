//! Upgrades picked between missions. Each changes one rule, for the operatives only.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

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
pub(crate) enum Perk {
    SoftSoles,
    Suppressors,
    Chokehold,
    Sedative,
    NightCloak,
    Ambush,
    #[serde(rename = "piercing_rounds")]
    #[strum(serialize = "piercing_rounds")]
    Piercing,
    Scavenger,
    FieldSurgeon,
    BlastVests,
    Wiretap,
    #[serde(rename = "forged_logs")]
    #[strum(serialize = "forged_logs")]
    Forgery,
    Stethoscope,
    ShortFuses,
    Cleaner,
    Mimic,
    Grit,
}

impl Perk {
    pub fn about(self) -> &'static str {
        match self {
            Self::SoftSoles => "Sprinting makes no noise.",
            Self::Suppressors => "Pistol shots are only a faint noise.",
            Self::Chokehold => "Takedowns work on heavies, and on hostile guards from behind.",
            Self::Sedative => "Guards you put to sleep never wake by themselves.",
            Self::NightCloak => {
                "In the dark, a guard who is not hostile sees you only when adjacent."
            }
            Self::Ambush => "A shot at a guard who is not hostile does double damage.",
            Self::Piercing => "Your shots ignore cover and shields.",
            Self::Scavenger => "Each takedown yields two rounds.",
            Self::FieldSurgeon => "Medkits restore full health, and revive at full health.",
            Self::BlastVests => "Blasts, flashes and fire do nothing to you.",
            Self::Wiretap => "Radio calls take the guards twice as long.",
            Self::Forgery => "Time alone no longer raises the alarm.",
            Self::Stethoscope => "You sense guards through walls, up to five tiles away.",
            Self::ShortFuses => "Your grenades go off the tick they land.",
            Self::Cleaner => "A takedown hides the body at once.",
            Self::Mimic => "You answer the roll call: nobody is missed.",
            Self::Grit => "A hit never downs an operative who has 2 health or more.",
        }
    }
}

impl std::fmt::Display for Perk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&<&str>::from(self).replace('_', " "))
    }
}
