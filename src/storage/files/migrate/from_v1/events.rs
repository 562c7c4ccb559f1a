//! Fills in the event fields that version 1 computed when applying an event, and that current events store.

use super::sources::Kinds;
use super::{Migrated, checksum};
use crate::game::timeline::replay_mismatch;
use crate::protocol::{Alert, Cause, Event, Recruit, Side};
use crate::rules::Symbol;
use crate::storage::files::body::SavedRecording;
use crate::storage::files::validate;
use crate::world::World;
use std::sync::Arc;

/// Completes the events of a recording. This replays the world, so it runs after the file has been parsed.
pub(in crate::storage::files) fn complete_recording(
    recording: &mut SavedRecording,
    kinds: &Kinds,
) -> Migrated {
    validate::state(&recording.start)?;
    let mut world = recording.start.world.clone();
    recording.opening = opening(&world).into();
    // The starting state already includes the effects of its pending events.
    let mut applied = recording.start.pending.events.len();
    for record in recording.records.iter_mut().map(Arc::make_mut) {
        world.tick = world.tick.saturating_add(1);
        for event in record
            .turn
            .events
            .iter_mut()
            .skip(std::mem::take(&mut applied))
        {
            if !world.accepts(event) {
                return Err(replay_mismatch(world.tick));
            }
            complete(event, &world);
            world.apply(event);
        }
        // If the old checksum matches, replace it with a current one. Otherwise keep it, so that it still fails.
        if checksum::of(&world, kinds) == record.checksum {
            record.checksum = world.checksum();
        }
    }
    Ok(())
}

/// Fills in the fields that release 1 would have computed. `world` is the state before the event.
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

/// Reconstructs the events of tick 0, which version 1 did not store, from the starting world.
fn opening(world: &World) -> Vec<Event> {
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
