//! Reinforcements called by the alarm. Each wave is announced first and spawns after a delay.

use super::Director;
use crate::content::map::Placement;
use crate::game::setup::recruit;
use crate::grid::Pos;
use crate::protocol::{Alert, Event, Side};
use crate::world::{Resolver, World};

/// An entrance is clear when no operative is within this range of it.
const CLEAR_RANGE: i32 = 10;
/// New guards appear within this many steps of their entrance.
const ARRIVAL_STEPS: i32 = 4;
/// Each new guard patrols to a tile within this many steps of the wave's destination.
const PATROL_RADIUS_STEPS: i32 = 10;
/// Guards due within this many ticks of a report arrive in the searching state.
const FRESH_REPORT_TICKS: u32 = 60;

pub(super) fn is_clear(world: &World, entrance: Pos) -> bool {
    world
        .standing(Side::Blue)
        .all(|body| !body.at.within(entrance, CLEAR_RANGE))
}

/// Returns up to `count` free tiles, those nearest to the entrance first.
pub(super) fn arrival_tiles(world: &World, entrance: Pos, count: i32) -> Vec<Pos> {
    let near = world.grid.flood(entrance, ARRIVAL_STEPS, |_| true);
    near.into_iter()
        .map(|(at, _)| at)
        .filter(|&at| world.standing_at(at).is_none())
        .take(count.max(0) as usize)
        .collect()
}

impl Director {
    pub(super) fn reinforce(&mut self, resolver: &mut Resolver) {
        if let Some((entrance, count, due)) = resolver.world.alarm.incoming {
            if due <= resolver.world.tick {
                self.send_in(entrance, count, due, resolver);
            }
        } else if self.owed > 0 && !self.is_easing_off(resolver.world) {
            self.announce(resolver);
        }
    }

    fn announce(&mut self, resolver: &mut Resolver) {
        let Some(at) = self.choose_entrance(resolver.world) else {
            return;
        };
        let count = std::mem::take(&mut self.owed);
        let due = resolver.world.tick + resolver.rules.numbers.alarm.warning_ticks;
        resolver.emit(Event::Reinforcements { at, count, due });
    }

    /// Picks a random entrance with no operative nearby, or the first entrance if none is clear.
    fn choose_entrance(&mut self, world: &World) -> Option<Pos> {
        let entrances = &world.mission.entrances;
        let mut clear = entrances.clone();
        clear.retain(|&entrance| is_clear(world, entrance));
        self.random.pick(&clear).or(entrances.first()).copied()
    }

    /// Returns the new guards' destination: the last reported position, or else the objective, or else an exit.
    fn posting(&self, world: &World, entrance: Pos) -> Pos {
        self.report
            .map(|(at, _)| at)
            .or(world.sites().next())
            .or(world.mission.exits.first().copied())
            .and_then(|wanted| world.grid.reachable_near(wanted, entrance))
            .unwrap_or(entrance)
    }

    fn send_in(&mut self, entrance: Pos, count: i32, due: u32, resolver: &mut Resolver) {
        let posting = self.posting(resolver.world, entrance);
        let beats = resolver
            .world
            .grid
            .flood(posting, PATROL_RADIUS_STEPS, |_| true);
        let come_looking = self
            .report
            .is_some_and(|(_, tick)| due < tick + FRESH_REPORT_TICKS);
        for at in arrival_tiles(resolver.world, entrance, count) {
            let beat = self.random.pick(&beats).map_or(posting, |&(beat, _)| beat);
            let placement = Placement {
                patrol: Some(vec![beat, at]),
                ..Placement::new("guard", Side::Red, at)
            };
            let seed = self.random.next();
            let mut guard = recruit(resolver.world, resolver.rules, seed, &placement);
            if come_looking {
                guard.body.alert = Alert::Searching;
            }
            resolver.bring_in(guard, true);
        }
    }
}
