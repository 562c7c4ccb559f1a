//! Version 1's events left some of their outcome to be worked out as they were applied. Today's carry all of it.

use super::migrate::{Migrated, each};
use super::sources::{self, Kinds};
use super::{Record, Turn, checksum};
use crate::game::input::Input;
use crate::game::{self, timeline};
use crate::protocol::{Alert, Cause, Event, Recruit, Side};
use crate::rules::Symbol;
use crate::world::World;
use std::sync::Arc;

impl Turn {
    pub(super) fn migrate(mut self, kinds: &Kinds) -> Migrated<game::Turn> {
        for input in &mut self.inputs {
            if let Input::Scripts(scripts) = input {
                *scripts = sources::modded(std::mem::take(scripts));
            }
        }
        let events = each(self.events, |event| event.migrate(kinds))?;
        Ok(game::Turn {
            inputs: self.inputs,
            events,
        })
    }
}

impl super::Event {
    fn migrate(self, kinds: &Kinds) -> Migrated<Event> {
        match self {
            Self::Other(event) => Ok(event),
            Self::Spawn { unit, recruit } if unit != recruit.body.id => {
                Err("a spawn names two units".into())
            }
            Self::Spawn { recruit, .. } => {
                let recruit = Recruit {
                    body: recruit.body.migrate(kinds)?.into(),
                    name: recruit.name,
                    personality: recruit.personality,
                    post: recruit.post,
                };
                Ok(Event::spawn(recruit, false))
            }
        }
    }
}

/// The world of a recording, as far as its records have been migrated.
pub(super) struct Replayed<'a> {
    pub world: World,
    /// How many of the next record's events the world has had already.
    pub applied: usize,
    pub kinds: &'a Kinds,
}

impl Replayed<'_> {
    pub fn migrate(&mut self, record: Record) -> Migrated<Arc<timeline::Record>> {
        let mut turn = record.turn.migrate(self.kinds)?;
        let world = &mut self.world;
        world.tick = world.tick.saturating_add(1);
        for event in turn
            .events
            .iter_mut()
            .skip(std::mem::take(&mut self.applied))
        {
            if !world.accepts(event) {
                return Err(timeline::misfit(world.tick));
            }
            complete(event, world);
            world.apply(event);
        }
        // A tick that was sound gets today's checksum. One that was not keeps its own, and so goes on failing.
        let was_sound = checksum::of(world, self.kinds) == record.checksum;
        let checksum = if was_sound {
            world.checksum()
        } else {
            record.checksum
        };
        Ok(Arc::new(timeline::Record { turn, checksum }))
    }
}

/// Fills in what release 1 would have worked out, in the world as it stands before the event.
fn complete(event: &mut Event, world: &World) {
    let carried = |unit, gadget| world.body(unit).pouch.get(gadget);
    match event {
        Event::Spawn { announced, .. } => {
            *announced = world
                .alarm
                .incoming
                .is_some_and(|(_, _, due)| due <= world.tick);
        }
        Event::Attack {
            unit,
            melee,
            rounds,
            ..
        } => {
            *rounds = world.body(*unit).rounds.saturating_sub(i32::from(!*melee));
        }
        Event::Heal {
            unit,
            ability,
            left,
            ..
        } => {
            *ability = Symbol::new("medkit");
            *left = Some(carried(*unit, *ability).saturating_sub(1));
        }
        Event::Throw {
            unit,
            ability,
            left,
            ..
        } => {
            let spent = u32::from(*ability != "pebble");
            *left = carried(*unit, *ability).saturating_sub(spent);
        }
        Event::Take {
            unit,
            ability: Some(gadget),
            count,
            ..
        } => *count = carried(*unit, *gadget).saturating_add(1),
        _ => {}
    }
}

/// Version 1 did not keep the events of tick 0, but those that made the world can be told from it.
pub(super) fn opening(world: &World) -> Vec<Event> {
    if world.tick != 0 {
        return Vec::new();
    }
    let mut events = Vec::new();
    for unit in &world.units {
        let recruit = Recruit {
            body: unit.body,
            name: unit.name.clone(),
            personality: unit.personality.clone(),
            post: unit.post.clone(),
        };
        events.push(Event::spawn(recruit, false));
    }
    for side in Side::FIGHTING {
        events.push(Event::Cap {
            side,
            cap: world.cap(side),
        });
    }
    if world.mode == crate::protocol::Mode::Skirmish {
        for body in world.bodies().filter(|body| body.alert == Alert::Hostile) {
            events.push(Event::Alert {
                unit: body.id,
                to: body.alert,
                cause: Cause::Battle,
                about: None,
                source: None,
            });
        }
    }
    events
}
