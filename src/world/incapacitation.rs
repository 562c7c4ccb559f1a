//! Incapacitation: units being wounded or killed, bleeding out, and being revived.

use super::{Resolver, World};
use crate::grid::Pos;
use crate::protocol::{Event, Fall, UnitId};
use crate::rules::Delivery;
use crate::rules::{Ability, Effect, Trait};

impl World {
    /// Whether an enemy is holding an unconscious unit, which prevents it from waking.
    pub fn is_pinned_down(&self, sleeper: UnitId) -> bool {
        let side = self.body(sleeper).side;
        self.bodies()
            .any(|it| it.dragging == Some(sleeper) && it.side.opposes(side))
    }

    /// Whether using the ability would revive a unit that is bleeding out, which takes several ticks.
    pub(super) fn is_slow_to_revive(&self, ability: &Ability, patient: UnitId) -> bool {
        ability.delivery == Delivery::Touch
            && ability.has(Effect::Heal)
            && self.body(patient).dies_at.is_some()
    }
}

impl Resolver<'_> {
    /// Downs a unit that has no health left. An operative stays wounded until revived. A guard whose kind bleeds starts
    /// to bleed out, but dies at once if he was revived before or is the elimination target.
    pub(super) fn knock_down(&mut self, unit: UnitId) {
        let body = self.world.body(unit);
        let kind = self.rules.kind(body.kind);
        let is_quarry = self.world.mission.quarry == Some(unit);
        let (how, until) = if kind.is(Trait::Revivable) {
            (Fall::Wounded, None)
        } else if kind.bleeds > 0 && !body.revived && !is_quarry {
            (Fall::Wounded, Some(self.world.tick + kind.bleeds))
        } else {
            (Fall::Killed, None)
        };
        self.emit(Event::Down { unit, how, until });
        if kind.is(Trait::Inert) {
            self.emit(Event::Vanish { unit });
        }
    }

    pub(super) fn bleed(&mut self, unit: UnitId) {
        let dies_at = self.world.body(unit).dies_at;
        if dies_at.is_some_and(|tick| tick <= self.world.tick) {
            self.emit(Event::Down {
                unit,
                how: Fall::Killed,
                until: None,
            });
        }
    }

    /// Where a fallen unit would get up: its own tile, or a free one beside it.
    pub(super) fn room_to_rise(&self, id: UnitId) -> Option<Pos> {
        self.free_tile_near(self.world.body(id).at, 2)
    }

    pub(super) fn raise(&mut self, id: UnitId) {
        let Some(at) = self.room_to_rise(id) else {
            return;
        };
        let dragger = self.world.bodies().find(|body| body.dragging == Some(id));
        if let Some(unit) = dragger.map(|body| body.id) {
            self.emit(Event::Drag { unit, body: None });
        }
        if at != self.world.body(id).at {
            self.enter(id, at);
        }
        self.emit(Event::Up { unit: id });
    }
}
