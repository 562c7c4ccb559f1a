//! The second act: once the objective is taken, a formed squad is announced. It sweeps toward the core, and leaves
//! sentries on the exit that is nearest to it.

use super::Director;
use super::reinforcements::{arrival_tiles, is_clear};
use crate::content::map::Placement;
use crate::game::setup::recruit;
use crate::grid::{Facing, Pos};
use crate::protocol::{Alert, Event, Side};
use crate::rules::Stat;
use crate::world::{Resolver, World};

/// Those who sweep, as many as a wave has. The rest of a large wave are plain guards.
const SWEEPERS: [&str; 2] = ["officer", "medic"];

/// The middle of the core, or of the map. They are not told where the crew is.
fn last_incident_position(world: &World) -> Pos {
    Pos::mean(world.site.core())
        .unwrap_or(Pos::new(world.grid.width() / 2, world.grid.height() / 2))
}

impl Director {
    pub(super) fn respond(&mut self, resolver: &mut Resolver) {
        let world = &*resolver.world;
        match world.security.response {
            None if world.site.response && world.mission.bearer.is_some() => announce(resolver),
            // Nobody appears beside the crew. The team is announced afresh, at another entrance if there is one.
            Some(team) if team.due == world.tick && !is_clear(world, team.entrance) => {
                announce(resolver)
            }
            Some(team) if team.due == world.tick => {
                self.send_in_the_team(team.entrance, team.exit, resolver)
            }
            _ => {}
        }
    }

    fn send_in_the_team(&mut self, entrance: Pos, exit: Pos, resolver: &mut Resolver) {
        let wave = resolver
            .rules
            .numbers
            .pressure(resolver.world.difficulty)
            .wave;
        let ways = resolver.world.site.without_locks(&resolver.world.grid);
        let scene = ways
            .reachable_near(last_incident_position(resolver.world), entrance)
            .unwrap_or(entrance);
        let mut team = SWEEPERS.to_vec();
        team.resize(wave.max(0) as usize, "guard");
        team.extend(resolver.world.site.responders.iter().map(|it| it.as_str()));
        let tiles = arrival_tiles(resolver.world, entrance, team.len() as i32);
        for (kind, at) in team.into_iter().zip(tiles) {
            let sweeper = Placement {
                patrol: Some(vec![scene, at]),
                ..Placement::new(kind, Side::Red, at)
            };
            self.send_in_one(&sweeper, Alert::Searching, resolver);
        }
        let posts = arrival_tiles(resolver.world, exit, (wave - 2).max(1));
        for (post, at) in posts
            .into_iter()
            .zip(arrival_tiles(resolver.world, entrance, wave))
        {
            let sentry = Placement {
                patrol: Some(vec![post]),
                facing: Facing::toward(post, scene),
                sentry: true,
                ..Placement::new("guard", Side::Red, at)
            };
            self.send_in_one(&sentry, Alert::Wary, resolver);
        }
    }

    fn send_in_one(&mut self, placement: &Placement, alert: Alert, resolver: &mut Resolver) {
        let mut guard = recruit(
            resolver.world,
            resolver.rules,
            self.random.next(),
            placement,
        );
        guard.body.alert = alert;
        resolver.spawn(guard);
    }
}

fn announce(resolver: &mut Resolver) {
    let world = &*resolver.world;
    let scene = last_incident_position(world);
    let exits = world.mission.exits.iter().copied();
    let Some(exit) = exits.min_by_key(|at| at.distance_squared(scene)) else {
        return;
    };
    let entrances = world.mission.entrances.iter().copied();
    let at = entrances
        .min_by_key(|&at| (!is_clear(world, at), at.distance_squared(exit)))
        .unwrap_or(exit);
    let usual = resolver.rules.numbers.security.response_ticks as i32;
    let due = world.tick
        + world
            .crew_stat(resolver.rules, Stat::ResponseTicks, usual)
            .max(1) as u32;
    resolver.emit(Event::Response { at, exit, due });
}
