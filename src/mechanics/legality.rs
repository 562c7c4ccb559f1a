//! Legality checks for rushes, takedowns and abilities. A failed check returns a `Refusal` with the reason.

use super::{Profile, is_line_of_fire};
use crate::grid::{Grid, Pos, Tile};
use crate::protocol::{Aim, Alert, Condition, Refusal};
use crate::rules::{Ability, Delivery, Effect, Stat, Targeting, Trait};

pub(crate) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Profile<'_> {
    /// Whether a bleeding unit on `at` could be got up from here.
    pub fn can_revive_at(&self, at: Pos, grid: &Grid) -> bool {
        self.at.within(at, self.rules.numbers.body.revive_reach) && grid.line_clear(self.at, at)
    }

    /// Checks whether this unit can start a rush at a target. Other units in the way are handled when the rush
    /// resolves.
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

    /// Whether this unit wears a mask that blocks every effect of the ability.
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

    /// Checks whether this unit could take down a target, assuming that they are adjacent. `has_help` means that an
    /// ally is also adjacent to the target.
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

    /// Checks an ability's range, line of sight and target terrain. It does not check which unit is on the tile.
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
            // A grenade can be tossed round a corner, or through a door that the thrower is standing beside.
            Delivery::Thrown if ability.is_grenade() => grid
                .peek_points(self.at)
                .any(|from| grid.walkable(from) && grid.line_clear(from, at)),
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
