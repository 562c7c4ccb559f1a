//! How a side judges its fight, and what it has settled on.

use crate::ai::knowledge::fire_team::FireTeam;
use crate::ai::learning::experience::Stage;
use crate::ai::script::{Playbook, Posture, Tactic};
use crate::rules::Name;
use serde::{Deserialize, Serialize};

/// How the fight stands, from reports alone: the `side.*` facts.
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
    /// The walk between the nearest two who are on opposite sides.
    pub distance: i32,
    /// The threat map where the fighters stand: the percentage of them that an enemy has a line onto.
    pub threat: i32,
    /// The line-of-fire map likewise: the percentage of them with a shot.
    pub shots: i32,
    /// How readily the tactic in hand closes with the enemy.
    pub advance: i32,
    pub enemy_still: i32,
    /// The percentage of the enemy who are beside cover, a door or a corner.
    pub enemy_cover: i32,
    pub enemy_exits: i32,
    /// The enemy's mean distance from their middle.
    pub enemy_spread: i32,
    /// The percentage of those in this fight who have lately fallen.
    pub losses: i32,
    pub lost_an_officer: bool,
    /// From 0 when broken to 100.
    pub morale: i32,
    pub peacetime: Peacetime,
}

/// The side's facts as a guard believes them to be when no word of any trouble has reached him.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Peacetime {
    /// This counts those whose radios are jammed, since he does not know that they are.
    pub size: i32,
    /// The cap when there was last no unreported casualty.
    pub cap: Option<i32>,
    /// The tactic's `advance` when there was last no fight.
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
    pub teams: Vec<FireTeam>,
}

impl Plan {
    pub fn tactic<'a>(&self, playbook: &'a Playbook) -> Option<&'a Tactic> {
        let name = self.tactic.as_ref()?;
        playbook.tactics.iter().find(|tactic| tactic.name == *name)
    }
}
