//! Works out where a unit can get the kit that a role needs.

use crate::ai::knowledge::FAR;
use crate::ai::knowledge::blackboard::Bag;
use crate::ai::unit::reasoning::context::UnitContext;
use crate::rules::{Pouch, Symbol};

#[derive(Clone, Copy)]
pub(crate) struct Kit<'a>(pub UnitContext<'a>);

impl<'a> Kit<'a> {
    /// Returns 0 if the unit has the kit or is about to be issued it, and otherwise the steps to a fallen colleague who
    /// has it.
    pub fn steps_to(self, role: Symbol) -> i32 {
        let context = self.0;
        let is_being_issued = context
            .squad()
            .is_some_and(|it| it.is_permanent && it.formed_at == context.side.now);
        if is_being_issued || self.is_in(role, &context.me.body.pouch) {
            return 0;
        }
        self.nearest_bag(role)
            .map_or(FAR, |bag| context.walk_to(bag.at).max(1))
    }

    /// The bag to fetch for a role that the unit holds without its kit.
    pub fn bag_to_fetch(self) -> Option<&'a Bag> {
        let me = self.0.me;
        let mut lacking = me
            .roles
            .iter()
            .filter(|held| !self.is_in(held.role, &me.body.pouch));
        lacking.find_map(|held| self.nearest_bag(held.role))
    }

    fn is_in(self, role: Symbol, pouch: &Pouch) -> bool {
        // There are few kits, and symbols are quicker to test for equality than to order.
        let mut kits = self.0.side.rules.numbers.kits.iter();
        kits.any(|(&name, kit)| name == role && kit.names().any(|item| pouch.has(item)))
    }

    fn nearest_bag(self, role: Symbol) -> Option<&'a Bag> {
        const FARTHEST: i32 = 20;
        let near = self
            .0
            .side
            .board
            .known_bags()
            .filter(|bag| bag.at.within(self.0.at(), FARTHEST));
        near.filter(|bag| self.is_in(role, &bag.contents))
            .min_by_key(|bag| self.0.walk_to(bag.at))
    }
}
