//! Brings a squad onto the map through an entrance.

use super::Director;
use crate::content::map::SquadPlan;
use crate::game::setup::recruit;
use crate::grid::Pos;
use crate::protocol::{Alert, Event, Side};
use crate::rules::Rules;
use crate::world::{Resolver, World};

/// A squad prefers an entrance that has no operative within this range.
const CLEAR_RANGE: i32 = 10;

pub(super) fn is_clear(world: &World, entrance: Pos) -> bool {
    world
        .standing(Side::Blue)
        .all(|body| !body.at.within(entrance, CLEAR_RANGE))
}

impl Director {
    /// Announces the squad that the alarm has earned, or brings it in when it is due.
    pub(super) fn reinforce(&mut self, resolver: &mut Resolver) {
        if let Some((entrance, count, due)) = resolver.world.alarm.incoming {
            if due <= resolver.world.tick {
                self.bring_in_a_squad(entrance, count, true, resolver);
            }
        } else if self.owed > 0 && !self.is_easing_off(resolver.world) {
            let Some(at) = self.choose_entrance(resolver.world) else {
                return;
            };
            let count = std::mem::take(&mut self.owed);
            let due = resolver.world.tick + resolver.rules.numbers.alarm.warning_ticks;
            resolver.emit(Event::Reinforcements { at, count, due });
        }
    }

    fn choose_entrance(&mut self, world: &World) -> Option<Pos> {
        let entrances = &world.mission.entrances;
        let mut clear = entrances.clone();
        clear.retain(|&entrance| is_clear(world, entrance));
        self.random.pick(&clear).or(entrances.first()).copied()
    }

    pub(super) fn bring_in_a_squad(
        &mut self,
        entrance: Pos,
        size: i32,
        announced: bool,
        resolver: &mut Resolver,
    ) {
        let world = &*resolver.world;
        let number = world
            .units
            .iter()
            .filter_map(|unit| unit.post.squad)
            .max()
            .map_or(1, |last| last + 1);
        let plan = SquadPlan {
            at: entrance,
            facing: None,
            members: None,
        };
        let kinds = plan.kinds(size, &world.site.responders);
        let mut placements = plan.placements(&kinds, number, &world.grid, |at| {
            world.standing_at(at).is_none()
        });
        placements.truncate(Rules::MAX_UNITS.saturating_sub(world.units.len()));
        let mut members = Vec::new();
        for placement in placements {
            let mut guard = recruit(
                resolver.world,
                resolver.rules,
                self.random.next(),
                &placement,
            );
            guard.body.alert = Alert::Searching;
            members.push(guard.body.id);
            resolver.bring_in(guard, announced);
        }
        let at = self.destination(resolver.world);
        resolver.emit(Event::Dispatch { members, at });
    }
}
