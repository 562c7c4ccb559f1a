//! Transfers items between units: stealing a keycard, and giving a gadget or keycard to an adjacent ally.

use super::{Resolver, World};
use crate::mechanics::require;
use crate::protocol::Side;
use crate::protocol::{Body, Condition, Event, Refusal, Target, UnitId};
use crate::rules::Trait;
use crate::rules::{Ability, Rules, Symbol, Targeting};

/// The status that represents carrying a keycard.
pub(crate) const KEYCARD: &str = "keycard";

impl World {
    /// What `thief` would get from `victim`'s bag. An operative's own gadgets are not for the taking.
    pub fn loot(&self, rules: &Rules, thief: &Body, victim: &Body) -> Vec<(Symbol, u32)> {
        let is_an_operative = rules.kind(victim.kind).is(Trait::Infiltrator);
        let can_be_taken = |&(item, _): &(Symbol, u32)| {
            !is_an_operative
                && rules.abilities.get(item).is_some_and(Ability::is_scarce)
                && thief.pouch.has_room_for(item)
        };
        victim.pouch.iter().filter(can_be_taken).collect()
    }

    pub(super) fn check_gift(
        &self,
        rules: &Rules,
        from: &Body,
        to: &Body,
        item: Symbol,
    ) -> Result<(), Refusal> {
        require(
            to.id != from.id && to.standing() && rules.kind(to.kind).can_fight(),
            Refusal::NoTarget,
        )?;
        if item == KEYCARD {
            return require(
                from.statuses.has(item) && to.statuses.has_room_for(item),
                Refusal::NoneLeft,
            );
        }
        let is_a_gadget = rules.abilities.get(item).is_some_and(Ability::is_scarce);
        require(
            is_a_gadget && from.pouch.has(item) && to.pouch.has_room_for(item),
            Refusal::NoneLeft,
        )
    }

    /// Returns the wounded ally being targeted, if the user lacks the gadget and can use the one that she carries.
    pub(super) fn lender(&self, user: &Body, ability: &Ability, target: Target) -> Option<&Body> {
        let is_lacking = ability.target == Targeting::Ally
            && ability.is_scarce()
            && !user.pouch.has(ability.name);
        if !is_lacking {
            return None;
        }
        let (_, patient) = self.locate(target)?;
        patient.filter(|it| {
            it.side == user.side
                && it.condition == Condition::Wounded
                && it.dies_at.is_none()
                && it.pouch.has(ability.name)
                && user.pouch.has_room_for(ability.name)
        })
    }
}

impl Resolver<'_> {
    /// Takes a unit's bag. An operative takes his keycard too.
    pub(super) fn lift(&mut self, thief: UnitId, victim: UnitId) {
        if self.world.body(thief).side == Side::Blue {
            self.steal_card(thief, victim);
        }
        for (item, count) in
            self.world
                .loot(self.rules, self.world.body(thief), self.world.body(victim))
        {
            let left = self.world.body(thief).pouch.get(item) + count;
            self.emit(Event::Pass {
                unit: thief,
                from: victim,
                to: thief,
                item,
            });
            self.emit(Event::Stock {
                unit: victim,
                resource: item,
                left: 0,
            });
            self.emit(Event::Stock {
                unit: thief,
                resource: item,
                left,
            });
        }
    }

    /// Moves one item from `from` to `to`. Does nothing if `from` no longer has it.
    pub(super) fn pass(&mut self, unit: UnitId, from: UnitId, to: UnitId, item: Symbol) {
        let giver = *self.world.body(from);
        let taker = *self.world.body(to);
        if giver.statuses.has(item) && taker.statuses.has_room_for(item) {
            self.emit(Event::Pass {
                unit,
                from,
                to,
                item,
            });
            self.emit(Event::Status {
                unit: from,
                status: item,
                until: None,
            });
            self.emit(Event::Status {
                unit: to,
                status: item,
                until: Some(Rules::FOREVER),
            });
        } else if giver.pouch.has(item) {
            self.emit(Event::Pass {
                unit,
                from,
                to,
                item,
            });
            self.emit(Event::Stock {
                unit: from,
                resource: item,
                left: giver.pouch.get(item) - 1,
            });
            self.emit(Event::Stock {
                unit: to,
                resource: item,
                left: taker.pouch.get(item) + 1,
            });
        }
    }

    pub(super) fn steal_card(&mut self, thief: UnitId, victim: UnitId) {
        self.pass(thief, victim, thief, KEYCARD.into());
    }
}
