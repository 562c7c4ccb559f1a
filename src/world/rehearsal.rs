//! Simulates one tick on a copy of the world, to preview the result of a set of commands.

use super::{Resolver, World};
use crate::protocol::{Command, Event, UnitId};
use crate::rules::Rules;

/// The result of a simulated tick.
#[derive(Clone, Debug)]
pub(crate) struct Rehearsal {
    pub after: World,
    pub events: Vec<Event>,
}

impl World {
    /// Simulates a tick with the same phases as a real one. `commands` has one command per unit, in order of id.
    pub fn rehearse(mut self, rules: &Rules, commands: &[Command]) -> Rehearsal {
        let mut events = Vec::new();
        let mut resolver = Resolver {
            world: &mut self,
            rules,
            events: &mut events,
        };
        let checked = resolver.accept(commands);
        resolver.world.tick += 1;
        resolver.instant_phase(&checked);
        resolver.move_phase(&checked);
        resolver.announced_phase(&checked);
        Rehearsal {
            after: self,
            events,
        }
    }
}

impl Rehearsal {
    /// Returns the attacker and the damage of each hit on `victim`.
    pub fn hits_on(&self, victim: UnitId) -> impl Iterator<Item = (Option<UnitId>, i32)> {
        self.events.iter().filter_map(move |event| match *event {
            Event::Hurt {
                unit, by, amount, ..
            } if unit == victim => Some((by, amount)),
            _ => None,
        })
    }

    pub fn damage_to(&self, victim: UnitId) -> i32 {
        self.hits_on(victim).map(|(_, amount)| amount).sum()
    }
}
