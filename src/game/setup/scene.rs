//! Converts a game in progress back into a map.

use crate::content::Map;
use crate::content::map::Placement;
use crate::game::Game;
use crate::grid::Pos;
use crate::protocol::{Mode, Side, Site};
use crate::rules::{Stat, Trait};
use crate::world::{KEYCARD, Unit};

impl Game {
    /// Returns a map of the game's current terrain and standing units.
    pub(crate) fn scene(&self) -> Map {
        let world = self.world();
        let mut map = Map::bare(&self.state.title, world.mode, world.grid.clone());
        for unit in &world.units {
            if unit.body.standing() && !self.rules().kind(unit.body.kind).is(Trait::Inert) {
                map.units.push(self.placement_of(unit));
            }
        }
        map.finds = world.finds.clone();
        map.exits = world.mission.exits.clone();
        map.entrances = world.mission.entrances.clone();
        map.objective = world.mission.objective;
        map.site = Site::clone(&world.site);
        let drawn: Vec<Pos> = map.units.iter().map(|unit| unit.at).collect();
        for unit in &mut map.units {
            unit.partner.take_if(|at| !drawn.contains(at));
        }
        map.upgrades = world.upgrades.clone();
        map.attackers = world.cap(Side::Red);
        map.make_drawable(self.side(Side::Red).knowledge.briefing.home);
        map
    }

    fn placement_of(&self, unit: &Unit) -> Placement {
        let world = self.world();
        let body = &unit.body;
        let mut placement = Placement::new(
            self.rules().kind(body.kind).name.as_str(),
            body.side,
            body.at,
        );
        placement.facing = Some(body.facing);
        placement.helmet = world.profile(self.rules(), body).has(Stat::Helmet);
        placement.card = body.statuses.has(KEYCARD.into());
        placement.sentry = unit.post.sentry;
        placement.squad = unit.post.squad.filter(|_| world.mode == Mode::Mission);
        placement.partner = unit
            .post
            .partner
            .and_then(|id| world.units.get(id.index()))
            .map(|it| it.body.at);
        placement.target = world.mission.quarry == Some(body.id);
        if world.mode == Mode::Mission && body.side == Side::Red {
            let mut route = unit.post.route.clone();
            route.retain(|&at| world.grid.walkable(at));
            placement.waits = unit.post.waits.clone();
            placement.patrol = Some(route);
        }
        if !unit.personality.is_empty() {
            placement.personality = Some(unit.personality.clone());
        }
        placement
    }
}
