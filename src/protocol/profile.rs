//! The rules of sight, damage and legality. They are pure functions, written once: the world runs them on the true
//! state, a mind on what it knows, and the screen on what it previews.

use super::{Aim, Alert, Body, Chore, Condition, Refusal, Sighting};
use crate::grid::{Cone, Facing, Grid, Pos, Spread, Tile};
use crate::rules::{
    Ability, Delivery, Effect, Kind, ROUNDS, Rules, Stat, Statuses, Targeting, Trait, UpgradeId,
};

/// Cover takes this much off a shot, but never all of it.
const COVER: i32 = 1;
/// What suppressing fire does, each tick, to one who has no cover from it.
const GRAZE: i32 = 1;
/// A blast does its full damage out to this ring, and this much beyond it.
pub(crate) const BLAST_CORE: i32 = 1;
const BLAST_FRINGE: i32 = 1;
/// Grit saves one who has at least this much health.
const GRIT_HEALTH: i32 = 2;
/// Nothing reaches from beyond an 80×24 screen.
const FARTHEST_REACH: i32 = 9;

pub(crate) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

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

/// A unit as the rules read it: its kind, its pose, and whatever modifies it.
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
    statuses: &'a Statuses,
}

impl Body {
    /// `upgrades` are its side's.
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

    /// How many steps off a blow at `target` can land from. One that has been wound up comes with a lunge.
    pub(crate) fn strike_reach(&self, target: super::UnitId) -> i32 {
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
    /// Statuses show on a unit, but upgrades do not.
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
    /// The same unit, were it to stand somewhere else.
    pub fn moved_to(self, at: Pos) -> Self {
        Self { at, ..self }
    }

    /// A number of the rules, as this unit's upgrades and statuses leave it.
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
            Exposure::Covered if !pierces => less_cover(full),
            Exposure::Covered | Exposure::Open => full,
            _ if full == 0 => 0,
            Exposure::Flanked | Exposure::Pinned | Exposure::Unaware => full + self.flank_damage(),
        };
        if target.alert != Alert::Hostile {
            damage = self.stat(Stat::AmbushDamage, damage);
        }
        target.damage_taken(self.past_armour(damage, target))
    }

    pub fn pierces(&self) -> bool {
        self.kind.gun.is_some_and(|gun| gun.piercing) || self.has(Stat::Piercing)
    }

    fn flank_damage(&self) -> i32 {
        self.stat(Stat::FlankDamage, self.rules.numbers.shots.flank)
    }

    /// Armour takes something off a shot, but never all of it.
    fn past_armour(&self, damage: i32, target: &Profile) -> i32 {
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
                target.damage_taken(self.past_armour(damage, target))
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

    /// Whether it could begin a rush at a target. Whether anyone is in the way is settled as it runs.
    pub fn check_rush(&self, target: &Profile, grid: &Grid) -> Result<(), Refusal> {
        require(
            self.kind.strike > 0 && !self.kind.is(Trait::Fixture),
            Refusal::Unarmed,
        )?;
        require(target.pinned || target.reloading, Refusal::NoOpening)?;
        require(
            self.at.steps_to(target.at) <= Aim::RUSH_STEPS + 1,
            Refusal::TooFar,
        )?;
        require(is_line_of_fire(grid, self.at, target.at), Refusal::NoLine)?;
        let ground = grid.flood(self.at, Aim::RUSH_STEPS, |_| true);
        let gets_there = ground.iter().any(|(at, _)| at.steps_to(target.at) == 1);
        require(gets_there, Refusal::Blocked)
    }

    /// Whether it announces an ability for a tick before it lets go. Operatives are quick enough not to.
    pub fn winds_up(&self, ability: &Ability) -> bool {
        ability.carried
            && ability.is_grenade()
            && ability.delivery == Delivery::Thrown
            && !self.kind.is(Trait::Infiltrator)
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

    /// The ticks from the throw to the burst. A fuse burns through the tick of winding up too.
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

    /// A number of ticks from the rules, as this unit's upgrades and statuses leave it.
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

    /// Whether a mask keeps off all that an ability would do to it.
    pub fn is_masked_against(&self, ability: &Ability) -> bool {
        let is_kept_off = |effect: &Effect| match effect {
            Effect::Sleep => true,
            Effect::Stun => ability.is_grenade(),
            _ => false,
        };
        !ability.effects.is_empty()
            && ability.effects.iter().all(is_kept_off)
            && self.has(Stat::Mask)
    }

    /// Whether, were it at `eye` and facing that way, it would make out someone standing at `at`.
    pub fn makes_out(&self, grid: &Grid, eye: Pos, facing: Facing, at: Pos) -> bool {
        let torch = if self.statuses.is_empty() {
            0
        } else {
            self.stat(Stat::Torch, 0)
        };
        self.kind
            .makes_out_by_torch(torch, grid, (eye, facing), self.alert, at)
    }

    pub fn sprint_loudness(&self) -> i32 {
        self.stat(Stat::SprintNoise, self.rules.numbers.noise.sprint)
            .min(Rules::LOUDEST)
    }

    /// Whether it could knock a target out, were it beside him. It `has_help` if a friend is beside him too.
    pub fn check_takedown(&self, target: &Profile, has_help: bool) -> Result<(), Refusal> {
        require(
            self.kind.is(Trait::Infiltrator) && self.kind.can_fight(),
            Refusal::Unarmed,
        )?;
        let chokes = self.has(Stat::Chokehold);
        let is_strong = self.kind.is(Trait::Strong);
        require(
            chokes || is_strong || !target.kind.is(Trait::Burly),
            Refusal::TooBig,
        )?;
        let is_reeling = target.condition != Condition::Active;
        require(
            is_strong || has_help || is_reeling || !target.has(Stat::Helmet),
            Refusal::Helmet,
        )?;
        let on_guard = target.alert == Alert::Hostile
            && target.condition == Condition::Active
            && target.kind.can_fight();
        require(
            !on_guard || chokes && !target.faces(self.at),
            Refusal::OnGuard,
        )
    }

    /// Whether an ability of its own can get to a tile, and the ground there suits it. Who is there is not asked.
    pub fn check_reach(&self, ability: &Ability, at: Pos, grid: &Grid) -> Result<(), Refusal> {
        let steps = self.at.steps_to(at);
        let in_reach = match ability.delivery {
            Delivery::Touch => steps <= 1,
            _ if ability.has(Effect::Shove) => steps == 1,
            Delivery::Thrown | Delivery::Instant | Delivery::Aimed => {
                self.at.within(at, self.reach(ability))
            }
        };
        require(grid.contains(at) && in_reach, Refusal::TooFar)?;
        let in_line = match ability.delivery {
            Delivery::Touch => true,
            _ if ability.is_direct() && ability.wounds() => is_line_of_fire(grid, self.at, at),
            Delivery::Aimed => is_line_of_fire(grid, self.at, at),
            Delivery::Thrown | Delivery::Instant => grid.line_clear(self.at, at),
        };
        require(in_line, Refusal::NoLine)?;
        if ability.has(Effect::Leap) {
            let is_glazed = grid
                .line_between(self.at, at)
                .any(|it| grid.tile(it) == Tile::Window);
            require(!is_glazed, Refusal::Blocked)?;
        }
        let tile = grid.tile(at);
        let suits = match ability.target {
            Targeting::Tile => !tile.is_solid(),
            Targeting::Floor => tile.is_ground(),
            Targeting::Door => matches!(tile, Tile::Door | Tile::OpenDoor),
            Targeting::Wall => matches!(tile, Tile::Wall | Tile::Window) && steps == 1,
            Targeting::Enemy | Targeting::Ally | Targeting::Sleeper | Targeting::Fixture => true,
        };
        require(suits, Refusal::NoTarget)
    }

    /// Whether an ability meant for allies would do anything for this one.
    pub fn check_benefit(&self, ability: &Ability) -> Result<(), Refusal> {
        let can_be_revived = self.condition == Condition::Wounded && ability.has(Effect::Heal);
        require(
            self.condition.is_upright() || can_be_revived,
            Refusal::NoTarget,
        )?;
        let does_something = |effect: &Effect| match *effect {
            Effect::Heal => self.wounds() > 0,
            Effect::Status(status) => !self.statuses.has(status),
            _ => true,
        };
        let otherwise = if ability.has(Effect::Heal) {
            Refusal::Unhurt
        } else {
            Refusal::NoTarget
        };
        require(ability.effects.iter().any(does_something), otherwise)
    }
}

/// From how many steps off a guard finds someone in a hiding place.
pub(crate) fn hiding_places_reach(alert: Alert) -> i32 {
    match alert {
        Alert::Calm | Alert::Wary | Alert::Suspicious => 0,
        Alert::Searching => 1,
        Alert::Hostile => 3,
    }
}

fn less_cover(damage: i32) -> i32 {
    if damage > COVER {
        damage - COVER
    } else {
        damage
    }
}

/// Smoke hides those inside it from both ends.
#[inline]
pub(super) fn is_line_of_fire(grid: &Grid, from: Pos, at: Pos) -> bool {
    let in_smoke = from.ring(at) > 1 && (grid.cell(at).smoky() || grid.cell(from).smoky());
    !in_smoke && grid.line_clear(from, at)
}

/// What can be said of a kind alone, for tiles that nobody is on yet.
impl Kind {
    /// Whether one of this kind, so placed and so alert, would make out someone standing at `at`.
    pub(crate) fn makes_out(
        &self,
        grid: &Grid,
        eye: Pos,
        facing: Facing,
        alert: Alert,
        at: Pos,
    ) -> bool {
        self.makes_out_by_torch(0, grid, (eye, facing), alert, at)
    }

    /// The same, for one who carries a light that reaches `torch` tiles.
    fn makes_out_by_torch(
        &self,
        torch: i32,
        grid: &Grid,
        (eye, facing): (Pos, Facing),
        alert: Alert,
        at: Pos,
    ) -> bool {
        if !eye.within(at, self.sight) || self.sight == 0 {
            return false;
        }
        if self.is(Trait::Scent) {
            return grid.bursts_onto(eye, self.sight, at);
        }
        let hostile = alert == Alert::Hostile;
        // Nobody in a fight overlooks someone at their elbow.
        let at_elbow = hostile && eye.ring(at) <= 1 && !self.is(Trait::Fixture);
        let cone = Cone {
            eye,
            facing,
            spread: self.spread,
        };
        if !at_elbow && !cone.contains(at) {
            return false;
        }
        let cell = grid.cell(at);
        let in_the_dark = !cell.lit() && !eye.within(at, self.sight_in_dark(hostile).max(torch));
        let in_smoke = cell.smoky() && eye.ring(at) > 1;
        let behind_cover =
            !alert.is_roused() && !self.is(Trait::Infiltrator) && grid.covered(at, eye);
        let is_hidden =
            cell.tile() == Tile::HidingPlace && eye.steps_to(at) > hiding_places_reach(alert);
        !in_the_dark && !in_smoke && !behind_cover && !is_hidden && grid.line_clear(eye, at)
    }

    /// Whether a shot can travel from `from` to `at`.
    #[inline]
    pub(crate) fn has_line_of_fire(&self, grid: &Grid, from: Pos, at: Pos) -> bool {
        let in_range = self
            .firepower()
            .is_some_and(|firepower| from.within(at, firepower.range));
        in_range && is_line_of_fire(grid, from, at)
    }

    /// What a shot from `from` does to someone at `at` who is facing it.
    pub(crate) fn plain_damage(&self, grid: &Grid, from: Pos, at: Pos) -> i32 {
        let damage = self.firepower().map_or(0, |firepower| firepower.damage);
        if grid.shelters(at, from) {
            less_cover(damage)
        } else {
            damage
        }
    }
}
