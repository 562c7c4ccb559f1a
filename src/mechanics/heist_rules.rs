//! Rules for locks, consoles, climbing, keycard theft and disguises, shared by the world, the AI and the UI.

use super::{Profile, require};
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::{Alert, Condition, Fitting, Means, Refusal, Site, Zone, beyond};
use crate::rules::{Ability, Rules, Stat, Trait};

impl Means {
    pub(crate) fn ticks(self, lock: Fitting, rules: &Rules) -> u32 {
        let numbers = &rules.numbers.security;
        match self {
            Self::Inside | Self::Card | Self::Keys => 1,
            Self::Hack | Self::Pry | Self::Drill => numbers.work_ticks,
            Self::Force if lock != Fitting::CardLock => numbers.force_held_lock_ticks,
            Self::Force => numbers.force_card_lock_ticks,
        }
    }

    pub(crate) fn loudness(self, rules: &Rules) -> i32 {
        match self {
            Self::Inside | Self::Card | Self::Hack | Self::Keys | Self::Drill => 0,
            Self::Pry => rules.numbers.noise.prying,
            Self::Force => rules.numbers.noise.forcing,
        }
    }
}

impl Profile<'_> {
    /// Returns the best way for this unit to open a lock from its current position.
    pub fn means_to_open(&self, lock: Pos, site: &Site) -> Means {
        let takes_a_card = site.fitting_at(lock) == Some(Fitting::CardLock);
        let is_beside_it = self.at.steps_to(lock) == 1;
        let is_a_hacker = self.kind.is(Trait::Hacker);
        if site.is_inside(lock, self.at) {
            Means::Inside
        } else if site.fitting_at(lock) == Some(Fitting::DrillLock) {
            Means::Drill
        } else if !takes_a_card {
            Means::Force
        } else if self.has(Stat::Keycard) && (is_beside_it || !is_a_hacker) {
            Means::Card
        } else if is_a_hacker {
            Means::Hack
        } else if self.kind.is(Trait::Strong) {
            Means::Pry
        } else {
            Means::Force
        }
    }

    /// Returns the number of ticks that this unit needs to open a lock.
    pub fn ticks_to_open(&self, lock: Fitting, means: Means) -> u32 {
        let usual = means.ticks(lock, self.rules);
        match means {
            Means::Force => self.ticks(Stat::ForceTicks, usual),
            _ => usual,
        }
    }

    /// Whether this unit can operate a tile from its position: it is adjacent, or it can hack the tile from a distance.
    pub fn reaches(&self, at: Pos, site: &Site, grid: &Grid) -> bool {
        if self.at.steps_to(at) == 1 {
            return true;
        }
        let is_wired = match site.fitting_at(at) {
            Some(Fitting::CardLock) => grid.tile(at) == Tile::LockedDoor,
            Some(Fitting::Terminal | Fitting::Switch { .. }) => true,
            _ => false,
        };
        is_wired
            && self.kind.is(Trait::Hacker)
            && self.at.within(at, self.rules.numbers.security.hack_reach)
            && grid.line_clear(self.at, at)
    }

    /// Whether it could climb through the window or the vent beside it.
    pub fn check_climb(&self, opening: Pos, grid: &Grid) -> Result<(), Refusal> {
        require(self.kind.is(Trait::Climber), Refusal::NoClimber)?;
        require(grid.walkable(beyond(self.at, opening)), Refusal::Blocked)
    }

    /// Checks whether this unit could steal the target's keycard, assuming that they are adjacent.
    pub fn check_card_theft(&self, target: &Profile) -> Result<(), Refusal> {
        require(target.has(Stat::Keycard), Refusal::NoTarget)?;
        self.check_pickpocketing(target)
    }

    /// Checks that this unit can take something from `target` without his noticing.
    pub fn check_pickpocketing(&self, target: &Profile) -> Result<(), Refusal> {
        require(self.kind.is(Trait::Infiltrator), Refusal::Unarmed)?;
        let is_helpless = target.condition != Condition::Active || target.is_blind();
        let is_off_his_guard = target.alert != Alert::Hostile && !target.faces(self.at);
        require(is_helpless || is_off_his_guard, Refusal::OnGuard)
    }

    /// Whether an ability that is meant for enemies works on this one.
    pub fn check_victim(&self, ability: &Ability) -> Result<(), Refusal> {
        require(
            ability.only_on.is_none_or(|wanted| self.kind.is(wanted)),
            Refusal::NoTarget,
        )?;
        require(!self.is_masked_against(ability), Refusal::Masked)?;
        if ability.only_unaware {
            require(!self.kind.is(Trait::Fixture), Refusal::NoTarget)?;
            require(self.alert != Alert::Hostile, Refusal::OnGuard)?;
        }
        Ok(())
    }

    /// Whether this unit cannot see: it is a scrambled camera, or a guard distracted by conversation.
    pub fn is_blind(&self) -> bool {
        self.is_distracted_by_talk() || self.kind.is(Trait::Fixture) && self.has(Stat::Scrambled)
    }

    pub fn is_distracted_by_talk(&self) -> bool {
        self.alert != Alert::Hostile && self.has(Stat::Distracted)
    }

    /// Whether this unit's disguise currently works. It never fools officers or dogs.
    pub fn is_taken_for_staff(&self, site: &Site) -> bool {
        self.kind.is(Trait::Disguised)
            && self.condition == Condition::Active
            && !self.has(Stat::Unmasked)
            && (site.zone_at(self.at) != Zone::Core || self.has(Stat::CorePass))
    }
}
