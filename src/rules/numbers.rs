//! The numbers in `assets/rules.toml`, which says what each one means.

use super::AbilityId;
use super::{Pouch, Symbol};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::{Display, IntoStaticStr, VariantArray};

/// The difficulty level of a mission.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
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
pub enum Difficulty {
    /// Fewer guards, slower to notice.
    Easy,
    /// The intended game.
    #[default]
    Normal,
    /// More guards, quicker to notice, with the trained network advising them.
    Hard,
}

impl Difficulty {
    /// Its name in files and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Numbers {
    pub noise: Noise,
    pub body: Body,
    pub shots: Shots,
    pub security: Security,
    pub run: Run,
    pub prices: Prices,
    pub alert: Alert,
    pub attackers: Attackers,
    pub alarm: Alarm,
    pub director: Director,
    pub time_limit: TimeLimit,
    pub supplies: Supplies,
    /// What a squad is issued for each role, by the role's name.
    pub kits: BTreeMap<Symbol, Pouch>,
    easy: Pressure,
    normal: Pressure,
    hard: Pressure,
}

impl Numbers {
    pub fn pressure(&self, difficulty: Difficulty) -> &Pressure {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Noise {
    pub takedown: i32,
    pub sprint: i32,
    pub gunshot: i32,
    pub suppressed: i32,
    pub shout: i32,
    pub footsteps: i32,
    pub alarming: i32,
    pub gravel: i32,
    pub prying: i32,
    pub forcing: i32,
    pub drill: i32,
    pub burden: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Body {
    pub sprints: u32,
    pub breath_ticks: u32,
    pub sleep_ticks: u32,
    pub radio_ticks: u32,
    pub force_ticks: u32,
    pub rouse_ticks: u32,
    pub revive_ticks: u32,
    pub revive_reach: i32,
    pub revive_percent: i32,
    pub duck_ticks: u32,
    pub radio_reach: i32,
    pub lamp_reach: i32,
    pub exit_reach: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shots {
    pub flank: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Security {
    pub work_ticks: u32,
    pub climb_ticks: u32,
    pub force_card_lock_ticks: u32,
    pub force_held_lock_ticks: u32,
    pub drill_ticks: u32,
    pub drill_reach: i32,
    pub hack_reach: i32,
    pub listening_range: i32,
    pub terminal_ticks: u32,
    pub unmasked_ticks: u32,
    pub partner_ticks: u32,
    pub response_ticks: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Alert {
    pub suspicious_ticks: u32,
    pub hostile_ticks: u32,
    pub search_ticks: u32,
    pub memory_ticks: u32,
    pub scan_ticks: u32,
    pub seek_range: i32,
    pub roll_call_ticks: u32,
    pub low_percent: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attackers {
    pub floor: i32,
    pub ceiling: i32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Alarm {
    pub level_points: i32,
    pub report_points: i32,
    pub kill_points: i32,
    pub warning_ticks: u32,
    pub lockdown_ticks: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Director {
    pub peak_stress: i32,
    pub calm_stress: i32,
    pub peak_ticks: u32,
    pub relax_ticks: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TimeLimit {
    pub mission: u32,
    pub skirmish: u32,
}

/// The numbers that set a run's rewards and guard counts.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    pub starting_loot: i32,
    pub most_failures: usize,
    pub recovery: i32,
    pub finale_guards: i32,
    pub pay: i32,
    pub risky_pay: i32,
    pub risky_guards: i32,
    pub heat_guards: i32,
    pub most_countermeasures: i32,
}

/// What things cost between missions, in loot.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Prices {
    pub supplies: i32,
    pub treatment: i32,
    pub weapon: i32,
    pub upgrade: i32,
    pub recruit: i32,
    pub bribe: i32,
}

/// What a crate holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Supplies {
    pub rounds: i32,
    pub mission: Vec<AbilityId>,
    pub skirmish: Vec<AbilityId>,
}

/// What a difficulty changes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pressure {
    pub attackers: i32,
    pub guards: i32,
    pub vigilance: i32,
    pub wave: i32,
    pub alarm_rate: i32,
}
