//! Upgrades picked between missions. Each changes one rule, for the operatives only.

use super::named_enum;

named_enum! {
    pub(crate) enum Perk {
        SoftSoles = "soft_soles",
        Suppressors = "suppressors",
        Chokehold = "chokehold",
        Sedative = "sedative",
        NightCloak = "night_cloak",
        Ambush = "ambush",
        Piercing = "piercing_rounds",
        Scavenger = "scavenger",
        FieldSurgeon = "field_surgeon",
        BlastVests = "blast_vests",
        Wiretap = "wiretap",
        Forgery = "forged_logs",
        Stethoscope = "stethoscope",
        ShortFuses = "short_fuses",
        Cleaner = "cleaner",
        Mimic = "mimic",
        Grit = "grit",
    }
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
