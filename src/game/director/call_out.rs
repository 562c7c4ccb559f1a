//! Calls out a standby squad when trouble is reported, and tells the deployed squads about each new report.

use super::Director;
use super::alarm::shot_down;
use super::arrivals::is_clear;
use crate::grid::Pos;
use crate::protocol::{Event, Message, Response, Side, SquadState, UnitId};
use crate::rules::Stat;
use crate::world::{Resolver, Squad, World};

/// If no squad has left this long after it was sent for, as when its radios are jammed, control calls again.
const RETRY_TICKS: u32 = 6;
/// A second squad is called out when a drill has this many ticks left.
const LAST_CALL_TICKS: u32 = 12;

/// The guards' squads that were placed on the map, or that arrived together.
fn squads(world: &World) -> impl Iterator<Item = &Squad> {
    let is_placed = |squad: &&Squad| {
        squad
            .members
            .iter()
            .any(|&id| world.unit(id).post.squad == Some(squad.number))
    };
    world
        .squads
        .iter()
        .filter(|squad| squad.side == Side::Red)
        .filter(is_placed)
}

fn standby_squad_near(world: &World, at: Pos) -> Option<&Squad> {
    let can_answer = |squad: &Squad| squad.members.iter().any(|&id| world.body(id).active());
    let waiting =
        squads(world).filter(|squad| squad.state == SquadState::Standby && can_answer(squad));
    waiting.min_by_key(|squad| world.body(squad.members[0]).at.distance_squared(at))
}

fn deployed_guards(world: &World) -> Vec<UnitId> {
    let deployed = squads(world).filter(|squad| squad.state != SquadState::Standby);
    deployed.flat_map(|squad| squad.members.clone()).collect()
}

/// Where control has been told of trouble on this tick. A guard's radio and the objective both report by themselves.
fn new_report(resolver: &Resolver) -> Option<Pos> {
    let reported = |event: &Event| match *event {
        Event::Radio {
            message: Message { at, .. },
            ..
        }
        | Event::Beam { at, .. } => Some(at),
        Event::Bearer { unit: Some(bearer) } => Some(resolver.world.body(bearer).at),
        Event::Drill { at, left: 1.., .. } => Some(at),
        _ => None,
    };
    let fall = shot_down(resolver)
        .next()
        .map(|unit| resolver.world.body(unit).at);
    resolver.events.iter().rev().find_map(reported).or(fall)
}

impl Director {
    pub(super) fn call_out(&mut self, resolver: &mut Resolver) {
        let report = new_report(resolver);
        let fake_call = resolver.events.iter().find_map(|event| match *event {
            Event::FakeCall { at, .. } => Some(at),
            _ => None,
        });
        let deployed = deployed_guards(resolver.world);
        if let Some(at) = report.or(fake_call) {
            let is_new = self.scene.replace(at) != Some(at);
            if !deployed.is_empty() && (is_new || resolver.world.security.drill.is_none()) {
                resolver.emit(Event::Dispatch {
                    members: deployed.clone(),
                    at,
                });
            }
        }
        let is_theft = resolver.events.iter().any(|it| {
            matches!(
                it,
                Event::Bearer { unit: Some(_) }
                    | Event::Drill {
                        left: LAST_CALL_TICKS,
                        ..
                    }
            )
        });
        // One squad at a time answers the radio, but a drill that is nearly through, or a theft, brings out another.
        self.is_squad_wanted |= report.is_some() && (is_theft || deployed.is_empty());
        let is_unanswered =
            |call: Response| call.due + RETRY_TICKS == resolver.world.tick && deployed.is_empty();
        self.is_squad_wanted |= resolver.world.security.response.is_some_and(is_unanswered);
        match resolver.world.security.response {
            Some(call) if call.due == resolver.world.tick => self.send(call, resolver),
            Some(call) if call.due > resolver.world.tick => {}
            _ if self.is_squad_wanted && (is_theft || !self.is_easing_off(resolver.world)) => {
                self.announce_call(resolver)
            }
            _ => {}
        }
    }

    /// Where a squad is sent: the latest report, or else the objective.
    pub(super) fn destination(&self, world: &World) -> Pos {
        let middle = Pos::new(world.grid.width() / 2, world.grid.height() / 2);
        self.scene
            .or(world.sites().next())
            .or(Pos::mean(world.site.core()))
            .unwrap_or(middle)
    }

    fn announce_call(&mut self, resolver: &mut Resolver) {
        self.is_squad_wanted = false;
        let world = &*resolver.world;
        let scene = self.destination(world);
        let exits = world.mission.exits.iter().copied();
        let Some(exit) = exits.min_by_key(|at| at.distance_squared(scene)) else {
            return;
        };
        let at = match standby_squad_near(world, scene) {
            Some(squad) => world.body(squad.members[0]).at,
            None if world.site.response
                && world.mission.bearer.is_some()
                && !self.has_sent_response =>
            {
                let entrances = world.mission.entrances.iter().copied();
                entrances
                    .min_by_key(|&at| (!is_clear(world, at), at.distance_squared(exit)))
                    .unwrap_or(exit)
            }
            None => return,
        };
        let usual = resolver.rules.numbers.security.response_ticks as i32;
        let due = world.tick
            + world
                .crew_stat(resolver.rules, Stat::ResponseTicks, usual)
                .max(1) as u32;
        resolver.emit(Event::Response { at, exit, due });
    }

    fn send(&mut self, call: Response, resolver: &mut Resolver) {
        let world = &*resolver.world;
        let mission = &world.mission;
        let comes_from_outside = world.site.response
            && mission.bearer.is_some()
            && mission
                .entrances
                .iter()
                .chain(&mission.exits)
                .any(|&at| at == call.entrance);
        // Reports that came in during the countdown are answered by this squad.
        self.is_squad_wanted = false;
        if comes_from_outside {
            self.has_sent_response = true;
            let size = resolver.rules.numbers.pressure(world.difficulty).wave;
            self.bring_in_a_squad(call.entrance, size, false, resolver);
        } else if let Some(squad) = standby_squad_near(world, call.entrance) {
            let (members, at) = (squad.members.clone(), self.destination(world));
            resolver.emit(Event::Dispatch { members, at });
        }
    }
}
