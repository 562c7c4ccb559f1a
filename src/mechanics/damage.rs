//! What shots, blows and blasts do, and what healing restores.

use super::Profile;
use crate::grid::{Grid, Pos};
use crate::protocol::{Alert, Condition};
use crate::rules::{Ability, Stat, Trait};
use crate::toolkit::sight::{Cone, Spread};

/// Cover takes this much off a shot, but never all of it.
const COVER: i32 = 1;
/// What suppressing fire does, each tick, to one who has no cover from it.
const GRAZE: i32 = 1;
/// A blast does its full damage out to this ring, and this much beyond it.
pub(crate) const BLAST_CORE: i32 = 1;
const BLAST_FRINGE: i32 = 1;
/// Grit saves one who has at least this much health.
const GRIT_HEALTH: i32 = 2;

/// How open a target is to a shot from somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposure {
    /// He faces it from behind low cover or a corner.
    Covered,
    Open,
    /// It comes from outside the quarter that he faces.
    Flanked,
    Pinned,
    /// He is not expecting it, or is stunned.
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

    /// What its gun, or with none its spell, does to a target that it has a line onto.
    pub fn shot_damage(&self, target: &Profile, grid: &Grid) -> i32 {
        match self.kind.firepower() {
            Some(firepower) => self.missile_damage(firepower.damage, target, grid),
            None => 0,
        }
    }

    /// How open it is to a shot from a tile. An operative is never taken unawares.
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

    /// What anything that is shot straight at a target does to him.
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

    /// Armour takes something off a shot, but never all of it.
    fn damage_after_armour(&self, damage: i32, target: &Profile) -> i32 {
        if damage == 0 || self.pierces() {
            return damage;
        }
        (damage - target.stat(Stat::Armour, 0)).max(1)
    }

    /// What its suppressing fire does to one who shows himself in it: as much as any shot at the pinned.
    pub fn lane_damage(&self, target: &Profile) -> i32 {
        match self.kind.gun {
            Some(gun) if !target.shields_from(self.at) => {
                let damage = self.stat(Stat::Damage, gun.damage) + self.flank_damage();
                target.damage_taken(self.damage_after_armour(damage, target))
            }
            _ => 0,
        }
    }

    /// What its suppressing fire does to one who keeps still in it, out of cover. A vest turns that.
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

    /// What an ability of its own that goes off at `centre` does to one who is caught by it.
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

    /// What is left of a hit once this unit's own protection has counted.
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

    /// The least health that the hits of one phase can leave it with.
    pub fn health_floor(&self) -> Option<i32> {
        let saved =
            self.has(Stat::Grit) && self.health >= GRIT_HEALTH && self.kind.is(Trait::Revivable);
        saved.then_some(1)
    }

    /// Whether an ability that goes off at `centre` reaches it. A burst passes over the fallen, and through a decoy.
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
