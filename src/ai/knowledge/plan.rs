//! A side's assessment of the fight, and its chosen posture and tactic.

use crate::ai::knowledge::squad::Squad;
use crate::ai::learning::experience::Stage;
use crate::ai::script::{Playbook, Posture, Tactic};
use crate::rules::Name;
use serde::{Deserialize, Serialize};

/// The state of the fight, based only on reports. It supplies the `side.*` facts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Appraisal {
    pub size: i32,
    pub fighting: i32,
    pub roused: i32,
    /// The fighters' health, as a percentage of full.
    pub strength: i32,
    /// The fighters' health, as a percentage of the known enemy's.
    pub odds: i32,
    pub enemies: i32,
    pub grenades: i32,
    /// The shortest walking distance between a fighter and a known enemy.
    pub distance: i32,
    /// The percentage of fighters who are in an enemy's line of fire.
    pub threat: i32,
    /// The percentage of fighters who have a line of fire to an enemy.
    pub shots: i32,
    /// How readily the current tactic closes with the enemy.
    pub advance: i32,
    pub enemy_still: i32,
    /// The percentage of the enemy who are beside cover, a door or a corner.
    pub enemy_cover: i32,
    pub enemy_exits: i32,
    /// The enemies' mean distance from their centroid.
    pub enemy_spread: i32,
    /// The percentage of the side's units in this fight that went down recently.
    pub losses: i32,
    /// From 0 when broken to 100.
    pub morale: i32,
    pub peacetime: Peacetime,
}

/// The values of the side's facts for a guard who has not heard of any trouble.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Peacetime {
    /// Includes guards whose radios are jammed, because an unaware guard does not know about the jamming.
    pub size: i32,
    /// The attacker cap on the last tick with no unreported casualty.
    pub cap: Option<i32>,
    /// The tactic's `advance` on the last tick with no fight.
    pub advance: i32,
}

impl Appraisal {
    pub fn stage(&self) -> Stage {
        if self.enemies > 0 {
            Stage::InContact
        } else {
            Stage::BeforeContact
        }
    }
}

/// A side's posture and tactic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub posture: Posture,
    pub tactic: Option<Name>,
    pub reviewed_at: u32,
    pub adopted_at: u32,
    #[serde(default)]
    pub appraisal: Appraisal,
    #[serde(default)]
    pub squads: Vec<Squad>,
}

impl Plan {
    pub fn tactic<'a>(&self, playbook: &'a Playbook) -> Option<&'a Tactic> {
        let name = self.tactic.as_ref()?;
        playbook.tactics.iter().find(|tactic| tactic.name == *name)
    }
}
