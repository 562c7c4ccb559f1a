//! Damage and healing formulas for shots, melee strikes, suppressing fire and explosions.

use super::Profile;
use crate::grid::{Grid, Pos};
use crate::protocol::{Alert, Condition};
use crate::rules::{Ability, Stat, Trait};
use crate::toolkit::sight::{Cone, Spread};

/// Cover reduces a shot's damage by this much, but never to zero.
const COVER: i32 = 1;
/// The damage per tick that suppressing fire deals to a unit without cover.
const GRAZE: i32 = 1;
/// A blast deals full damage within `BLAST_CORE` tiles of its centre, and at most `BLAST_FRINGE` damage beyond that.
pub(crate) const BLAST_CORE: i32 = 1;
const BLAST_FRINGE: i32 = 1;
/// The minimum health at which `Stat::Grit` prevents a unit from being downed.
const GRIT_HEALTH: i32 = 2;

/// How exposed a target is to a shot from a given position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposure {
    /// The target faces the shooter from behind low cover or a corner.
    Covered,
    Open,
    /// The shot comes from outside the 90° arc that the target faces.
    Flanked,
    Pinned,
    /// The target is not alerted, or is stunned.
    Unaware,
}

impl Profile<'_> {
    pub fn faces(&self, at: Pos) -> bool {
        let front = Cone {
            eye: self.at,
            facing: self.facing,
            spread: Spread::Cone,
        };
        front.contains(at)
    }

    /// Whether it has a shield up, and turned toward `from`.
    pub fn shields_from(&self, from: Pos) -> bool {
        self.kind.is(Trait::Shield) && self.condition == Condition::Active && self.faces(from)
    }

    /// Returns the damage that this unit's gun, or its attack ability if it has no gun, deals to a target in its line
    /// of fire.
    pub fn shot_damage(&self, target: &Profile, grid: &Grid) -> i32 {
        match self.kind.firepower() {
            Some(firepower) => self.missile_damage(firepower.damage, target, grid),
            None => 0,
        }
    }

    /// Returns this unit's exposure to a shot from `from`. An active operative is never `Unaware`.
    pub fn exposure_to(&self, from: Pos, grid: &Grid) -> Exposure {
        let is_ready = self.alert.is_roused() || self.kind.is(Trait::Infiltrator);
        if !is_ready || self.condition != Condition::Active {
            Exposure::Unaware
        } else if self.pinned {
            Exposure::Pinned
        } else if !self.faces(from) {
            Exposure::Flanked
        } else if grid.shelters(self.at, from) {
            Exposure::Covered
        } else {
            Exposure::Open
        }
    }

    /// Returns the damage of a direct ranged attack, after shields, cover, flanking and armour.
    fn missile_damage(&self, power: i32, target: &Profile, grid: &Grid) -> i32 {
        let pierces = self.pierces();
        if !pierces && target.shields_from(self.at) {
            return 0;
        }
        let full = self.stat(Stat::Damage, power);
        let mut damage = match target.exposure_to(self.at, grid) {
            Exposure::Covered if !pierces => reduce_by_cover(full),
            Exposure::Covered | Exposure::Open => full,
            _ if full == 0 => 0,
            Exposure::Flanked | Exposure::Pinned | Exposure::Unaware => full + self.flank_damage(),
        };
        if target.alert != Alert::Hostile {
            damage = self.stat(Stat::AmbushDamage, damage);
        }
        target.damage_taken(self.damage_after_armour(damage, target))
    }

    pub fn pierces(&self) -> bool {
        self.kind.gun.is_some_and(|gun| gun.piercing) || self.has(Stat::Piercing)
    }

    fn flank_damage(&self) -> i32 {
        self.stat(Stat::FlankDamage, self.rules.numbers.shots.flank)
    }

    /// Subtracts the target's armour from a shot's damage, leaving at least 1.
    fn damage_after_armour(&self, damage: i32, target: &Profile) -> i32 {
        if damage == 0 || self.pierces() {
            return damage;
        }
        (damage - target.stat(Stat::Armour, 0)).max(1)
    }

    /// Returns the damage that this unit's suppressing fire deals to a target that moves or shoots in it. It includes
    /// the flanking bonus, like any shot at a pinned target.
    pub fn lane_damage(&self, target: &Profile) -> i32 {
        match self.kind.gun {
            Some(gun) if !target.shields_from(self.at) => {
                let damage = self.stat(Stat::Damage, gun.damage) + self.flank_damage();
                target.damage_taken(self.damage_after_armour(damage, target))
            }
            _ => 0,
        }
    }

    /// Returns the damage that this unit's suppressing fire deals to a stationary target without cover. A vest blocks
    /// it.
    pub fn graze_damage(&self, target: &Profile) -> i32 {
        if target.kind.is(Trait::Vest) {
            return 0;
        }
        self.lane_damage(target).min(GRAZE)
    }

    pub fn strike_damage(&self, target: &Profile) -> i32 {
        if target.shields_from(self.at) {
            return 0;
        }
        target.damage_taken(self.stat(Stat::Damage, self.kind.strike))
    }

    /// Returns the damage that this unit's ability, going off at `centre`, deals to a target that it affects.
    pub fn ability_damage(
        &self,
        ability: &Ability,
        centre: Pos,
        target: &Profile,
        grid: &Grid,
    ) -> i32 {
        if ability.is_direct() {
            self.missile_damage(ability.power, target, grid)
        } else if centre.ring(target.at) <= BLAST_CORE {
            target.blast_damage_taken(ability.power)
        } else {
            target.blast_damage_taken(ability.power.min(BLAST_FRINGE))
        }
    }

    /// Applies this unit's `DamageTaken` modifiers to incoming damage.
    pub fn damage_taken(&self, damage: i32) -> i32 {
        if damage == 0 {
            0
        } else {
            self.stat(Stat::DamageTaken, damage)
        }
    }

    pub fn blast_damage_taken(&self, damage: i32) -> i32 {
        self.damage_taken(self.stat(Stat::BlastDamageTaken, damage))
    }

    /// Returns the minimum health that one phase's hits can leave this unit with, if `Stat::Grit` protects it.
    pub fn health_floor(&self) -> Option<i32> {
        let saved =
            self.has(Stat::Grit) && self.health >= GRIT_HEALTH && self.kind.is(Trait::Revivable);
        saved.then_some(1)
    }

    /// Whether an ability that goes off at `centre` affects this unit. Area effects ignore downed units and decoys.
    pub fn is_caught_by(&self, ability: &Ability, centre: Pos, grid: &Grid) -> bool {
        grid.bursts_onto(centre, ability.radius, self.at)
            && self.condition.is_upright()
            && !self.kind.is(Trait::Inert)
            && !(ability.harmful && self.has(Stat::BlastProof))
            && !self.is_masked_against(ability)
    }

    pub fn healing(&self, ability: &Ability, patient: &Profile) -> i32 {
        self.stat(Stat::Healing, ability.power)
            .min(patient.wounds())
    }
}

pub(super) fn reduce_by_cover(damage: i32) -> i32 {
    if damage > COVER {
        damage - COVER
    } else {
        damage
    }
}
