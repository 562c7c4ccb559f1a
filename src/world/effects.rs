//! What each effect does. The match here is the one place that a new effect must be given a meaning.

use super::combat::{Hit, Impacts};
use super::{Resolver, World};
use crate::grid::{Pos, Tile};
use crate::protocol::{Body, Condition, Event, Post, Recruit, UnitId};
use crate::rules::{Ability, Effect, KindId, Rules, StatusId, capitalised};

/// An ability as it goes off.
#[derive(Clone, Copy)]
pub(super) struct Outbreak<'a> {
    pub ability: &'a Ability,
    pub by: UnitId,
    pub at: Pos,
    /// The unit that it was used on.
    pub unit: Option<UnitId>,
    /// For first aid, how many of the gadget the healer will have left.
    pub medkits_left: Option<u32>,
}

impl World {
    /// Those whom an ability reaches if it bursts at `centre`.
    pub fn caught_by<'a>(
        &'a self,
        rules: &'a Rules,
        ability: &'a Ability,
        centre: Pos,
    ) -> impl Iterator<Item = &'a Body> {
        let near = self
            .bodies()
            .filter(move |body| centre.ring(body.at) <= ability.radius);
        near.filter(move |body| {
            self.profile(rules, body)
                .is_caught_by(ability, centre, &self.grid)
        })
    }

    /// Those whom an ability acts on: the one unit that it is used on directly, or all who are caught in its burst.
    pub fn affected_by(
        &self,
        rules: &Rules,
        ability: &Ability,
        at: Pos,
        unit: Option<UnitId>,
    ) -> Vec<UnitId> {
        match unit {
            Some(unit) if ability.is_direct() => vec![unit],
            _ => self
                .caught_by(rules, ability, at)
                .map(|body| body.id)
                .collect(),
        }
    }

    /// What an ability's `damage` would do to one whom it acts on.
    pub fn ability_damage(
        &self,
        rules: &Rules,
        user: &Body,
        ability: &Ability,
        at: Pos,
        target: &Body,
    ) -> i32 {
        self.profile(rules, user).ability_damage(
            ability,
            at,
            &self.profile(rules, target),
            &self.grid,
        )
    }
}

impl Resolver<'_> {
    pub(super) fn take_effect(
        &mut self,
        effect: Effect,
        outbreak: Outbreak,
        impacts: &mut Impacts,
    ) {
        let Outbreak { ability, at, .. } = outbreak;
        let until = self.world.tick + ability.lasts;
        let mut affected = Vec::new();
        if effect.acts_on_units() {
            affected = self
                .world
                .affected_by(self.rules, ability, at, outbreak.unit);
        }
        match effect {
            Effect::Damage => impacts
                .hits
                .extend(affected.into_iter().map(|unit| self.hit(outbreak, unit))),
            Effect::Stun => impacts
                .stuns
                .extend(affected.into_iter().map(|unit| (unit, until))),
            Effect::Heal => self.heal(outbreak, &affected),
            Effect::Sleep => self.put_to_sleep(outbreak, &affected),
            Effect::Status(status) => self.lay_status(status, until, &affected),
            Effect::Smoke => self.alter(self.area(outbreak), |cell| cell.with_smoke(true)),
            Effect::Fire => self.alter(self.area(outbreak), |cell| cell.with_fire(true)),
            // These do their work for as long as the device lies there.
            Effect::Jam | Effect::Rattle => {}
            Effect::Wedge => self.set_tile(at, Tile::WedgedDoor),
            Effect::Breach => self.set_tile(at, Tile::Floor),
            Effect::Summon(kind) => self.summon(kind, outbreak),
        }
    }

    fn area(&self, outbreak: Outbreak) -> Vec<Pos> {
        self.world
            .grid
            .burst(outbreak.at, outbreak.ability.radius)
            .collect()
    }

    fn hit(&self, outbreak: Outbreak, target: UnitId) -> Hit {
        let Outbreak {
            ability, by, at, ..
        } = outbreak;
        let world = &*self.world;
        Hit {
            target,
            by,
            amount: world.ability_damage(
                self.rules,
                world.body(by),
                ability,
                at,
                world.body(target),
            ),
            ability: Some(ability.name),
        }
    }

    fn heal(&mut self, outbreak: Outbreak, patients: &[UnitId]) {
        for &target in patients {
            let patient = self.world.body(target);
            let revives =
                patient.condition == Condition::Wounded && self.room_to_rise(target).is_some();
            let healer = self.profile(self.world.body(outbreak.by));
            let patient_now = self.profile(patient);
            if patient_now.wounds() <= 0 || !(patient.standing() || revives) {
                continue;
            }
            self.emit(Event::Heal {
                unit: outbreak.by,
                target,
                amount: healer.healing(outbreak.ability, &patient_now),
                ability: outbreak.ability.name,
                left: outbreak.medkits_left,
            });
            if revives {
                self.raise(target);
            }
        }
    }

    fn put_to_sleep(&mut self, outbreak: Outbreak, units: &[UnitId]) {
        let by = *self.world.body(outbreak.by);
        for &unit in units {
            if self.world.body(unit).standing() {
                self.knock_out(&by, unit, outbreak.ability.lasts);
            }
        }
    }

    fn lay_status(&mut self, status: StatusId, until: u32, units: &[UnitId]) {
        for &unit in units {
            let body = self.world.body(unit);
            if body.standing()
                && body.statuses.has_room_for(status)
                && body.statuses.get(status) < until
            {
                self.emit(Event::Status {
                    unit,
                    status,
                    until: Some(until),
                });
            }
        }
    }

    /// The newcomer is bound to a device, and goes when that expires.
    fn summon(&mut self, kind: KindId, outbreak: Outbreak) {
        let Outbreak {
            ability, by, at, ..
        } = outbreak;
        if !self.world.is_free(at) {
            return;
        }
        let body = Body::new(
            self.world.next_id(),
            self.world.body(by).side,
            kind,
            at,
            self.rules,
        );
        self.spawn(Recruit {
            body,
            name: capitalised(kind.as_str()).into(),
            personality: "".into(),
            post: Post::default(),
        });
        self.emit(Event::Burst {
            item: ability.name.into(),
            ability: ability.name,
            at,
            by: body.id,
            until: Some(self.world.tick + ability.lasts),
        });
    }
}
