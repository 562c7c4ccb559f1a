//! `Profile`: a view of a unit with its upgrades and statuses applied, on which the rules of sight, damage and legality
//! are defined. The world builds it from the true state, the AI from what it knows, and the UI for previews.

use crate::grid::{Facing, Pos};
use crate::protocol::{Aim, Alert, Body, Chore, Condition, Sighting};
use crate::rules::{Ability, Delivery, Kind, ROUNDS, Rules, Stat, Statuses, Trait, UpgradeId};

/// The maximum range of an upgraded ability, chosen so that the user and the target fit on an 80×24 screen.
const FARTHEST_REACH: i32 = 9;

/// The inputs that the rules need about a unit: its kind, position, facing, state and modifiers.
#[derive(Clone, Copy)]
pub(crate) struct Profile<'a> {
    pub kind: &'a Kind,
    pub at: Pos,
    pub facing: Facing,
    pub health: i32,
    pub alert: Alert,
    pub condition: Condition,
    pub pinned: bool,
    pub reloading: bool,
    pub(super) rules: &'a Rules,
    upgrades: &'a [UpgradeId],
    pub(super) statuses: &'a Statuses,
}

impl Body {
    /// Returns this unit's profile. `upgrades` are the upgrades of its side.
    #[inline]
    pub(crate) fn profile<'a>(
        &'a self,
        rules: &'a Rules,
        upgrades: &'a [UpgradeId],
    ) -> Profile<'a> {
        Profile {
            kind: rules.kind(self.kind),
            at: self.at,
            facing: self.facing,
            health: self.health,
            alert: self.alert,
            condition: self.condition,
            pinned: self.pinned,
            reloading: self.doing(Chore::Reload),
            rules,
            upgrades,
            statuses: &self.statuses,
        }
    }

    pub(crate) fn sprints_left(&self, now: u32, rules: &Rules, upgrades: &[UpgradeId]) -> u32 {
        let profile = self.profile(rules, upgrades);
        let is_laden = self.dragging.is_some() && !profile.kind.is(Trait::Porter);
        if profile.kind.is(Trait::Slow) || profile.kind.is(Trait::Fixture) || is_laden {
            return 0;
        }
        let numbers = &rules.numbers.body;
        let rested = profile.stat(Stat::Sprints, numbers.sprints as i32) as u32;
        let spent = self
            .rested_at
            .saturating_sub(now)
            .div_ceil(numbers.breath_ticks);
        rested.saturating_sub(spent)
    }

    /// Returns the range, in steps, of a melee strike at `target`. A strike that was announced can lunge farther.
    pub(crate) fn strike_reach(&self, target: crate::protocol::UnitId) -> i32 {
        if self.aim == Some(Aim::Strike(target)) {
            Aim::LUNGE_STEPS
        } else {
            1
        }
    }

    pub(crate) fn can_reload(&self, rules: &Rules) -> bool {
        self.spare > 0
            && rules
                .kind(self.kind)
                .gun
                .is_some_and(|gun| self.rounds < gun.magazine)
    }

    /// Whether it has an ability at all, whatever the cost.
    pub(crate) fn knows(&self, ability: &Ability, rules: &Rules) -> bool {
        if ability.carried {
            self.pouch.has(ability.name)
        } else {
            rules.kind(self.kind).abilities.contains(&ability.name)
        }
    }

    /// Whether it has an ability, and can pay for it.
    pub(crate) fn can_use(&self, ability: &Ability, rules: &Rules) -> bool {
        let can_pay = |(resource, amount)| {
            self.pouch.get(resource) >= amount || resource == ROUNDS && self.rounds >= amount as i32
        };
        self.knows(ability, rules) && ability.price().iter().all(can_pay)
    }

    /// Its gadgets and its kind's abilities.
    pub(crate) fn abilities<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = &'a Ability> {
        let own = rules.kind(self.kind).abilities.iter().copied();
        self.pouch
            .names()
            .chain(own)
            .filter_map(|name| rules.abilities.get(name))
    }
}

impl Sighting {
    /// Returns the profile of an observed unit. It includes statuses, which are visible, but not upgrades.
    #[inline]
    pub fn profile<'a>(&'a self, rules: &'a Rules) -> Profile<'a> {
        Profile {
            kind: rules.kind(self.kind),
            at: self.at,
            facing: self.facing,
            health: self.health,
            alert: self.alert,
            condition: self.condition,
            pinned: self.pinned,
            reloading: self.chore == Some(Chore::Reload),
            rules,
            upgrades: &[],
            statuses: &self.statuses,
        }
    }
}

impl Profile<'_> {
    pub fn is_scrambled(&self) -> bool {
        !self.statuses.is_empty() && self.has(Stat::Scrambled)
    }

    /// Returns a copy of this profile at another position.
    pub fn moved_to(self, at: Pos) -> Self {
        Self { at, ..self }
    }

    /// Returns the base value `usual` of a stat after applying this unit's upgrades and statuses.
    pub fn stat(&self, stat: Stat, usual: i32) -> i32 {
        let mut value = usual;
        for &name in self.upgrades {
            let upgrade = &self.rules.upgrades[name];
            if upgrade.is_for(self.kind) {
                value = upgrade.apply(stat, value);
            }
        }
        for status in self.statuses.names() {
            value = self.rules.statuses[status].apply(stat, value);
        }
        value
    }

    pub fn has(&self, switch: Stat) -> bool {
        self.stat(switch, 0) > 0
    }

    pub fn wounds(&self) -> i32 {
        self.kind.health - self.health
    }

    /// Whether this unit must announce a grenade one tick before throwing it. Operatives throw at once.
    pub fn winds_up(&self, ability: &Ability) -> bool {
        ability.carried
            && ability.is_grenade()
            && ability.delivery == Delivery::Thrown
            && !self.kind.is(Trait::Infiltrator)
    }

    /// Returns the ticks from the throw to the explosion. A wind-up uses one tick of the fuse.
    pub fn fuse(&self, ability: &Ability) -> u32 {
        if !ability.is_grenade() {
            return ability.fuse;
        }
        let fuse = self.stat(Stat::GrenadeFuse, ability.fuse as i32) as u32;
        if self.winds_up(ability) {
            fuse.saturating_sub(1)
        } else {
            fuse
        }
    }

    pub fn gunshot_loudness(&self) -> i32 {
        let noise = &self.rules.numbers.noise;
        let is_quiet = self.has(Stat::Silenced) || self.kind.gun.is_some_and(|gun| gun.quiet);
        let usual = if is_quiet {
            noise.suppressed
        } else {
            noise.gunshot
        };
        self.stat(Stat::GunshotNoise, usual).min(Rules::LOUDEST)
    }

    pub fn takedown_loudness(&self, victim: &Profile) -> i32 {
        self.stat(Stat::TakedownNoise, self.rules.numbers.noise.takedown)
            .max(victim.stat(Stat::FallNoise, 0))
            .min(Rules::LOUDEST)
    }

    /// Like `stat`, for a duration in ticks.
    pub fn ticks(&self, stat: Stat, usual: u32) -> u32 {
        self.stat(stat, usual as i32) as u32
    }

    pub fn reach(&self, ability: &Ability) -> i32 {
        if ability.carried {
            return ability.reach;
        }
        self.stat(Stat::SkillReach, ability.reach)
            .min(FARTHEST_REACH)
    }

    pub fn sprint_loudness(&self) -> i32 {
        self.stat(Stat::SprintNoise, self.rules.numbers.noise.sprint)
            .min(Rules::LOUDEST)
    }
}
