//! The response team, which is announced once the crew takes the objective. It sweeps toward the site's core and posts
//! sentries at the exit nearest to the core.

use super::Director;
use super::reinforcements::{arrival_tiles, is_clear};
use crate::content::map::Placement;
use crate::game::setup::recruit;
use crate::grid::{Facing, Pos};
use crate::protocol::{Alert, Event, Side};
use crate::rules::Stat;
use crate::world::{Resolver, World};

/// The first members of the sweep team. The list is truncated, or padded with ordinary guards, to the wave size.
const SWEEPERS: [&str; 2] = ["officer", "medic"];

/// Returns the centre of the core, or of the map if there is no core. The team is not told where the crew is.
fn core_centre(world: &World) -> Pos {
    Pos::mean(world.site.core())
        .unwrap_or(Pos::new(world.grid.width() / 2, world.grid.height() / 2))
}

impl Director {
    pub(super) fn respond(&mut self, resolver: &mut Resolver) {
        let world = &*resolver.world;
        match world.security.response {
            None if world.site.response && world.mission.bearer.is_some() => announce(resolver),
            // Never spawn guards next to the crew. Announce the team again, at a clear entrance if there is one.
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
            .reachable_near(core_centre(resolver.world), entrance)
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
    let scene = core_centre(world);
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
