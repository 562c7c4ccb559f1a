//! Playing a tick's commands on a copy of the world, to see what they would do.

use super::{Resolver, World};
use crate::protocol::{Command, Event, UnitId};
use crate::rules::Rules;

/// A tick as it would go.
#[derive(Clone, Debug)]
pub(crate) struct Rehearsal {
    pub after: World,
    pub events: Vec<Event>,
}

impl World {
    /// Runs the very phases of a real tick. There is a command for each unit, in order of id.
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
    /// Each hit on a unit: who deals it, and how much.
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
