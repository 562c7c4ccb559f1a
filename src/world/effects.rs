//! Implements each ability `Effect`. A new effect needs an arm in the match in `take_effect`.

use super::combat::{Hit, Impacts};
use super::{Resolver, World};
use crate::grid::{Pos, Tile};
use crate::protocol::{Body, Condition, Event, Post, Recruit, Side, UnitId};
use crate::rules::{Ability, Effect, KindId, Rules, Stat, StatusId, Targeting, Trait, capitalised};

/// One use of an ability, at the moment when its effects are applied.
#[derive(Clone, Copy)]
pub(super) struct Activation<'a> {
    pub ability: &'a Ability,
    pub by: UnitId,
    pub at: Pos,
    /// The unit that it was used on.
    pub unit: Option<UnitId>,
    /// For first aid, how many of the gadget the healer will have left.
    pub gadgets_left: Option<u32>,
}

impl World {
    /// Returns the units inside an ability's area of effect when it goes off at `centre`.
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

    /// Returns the units that an ability affects: its target and, unless it is direct, everyone in its area. An ability
    /// that targets allies skips the user's enemies.
    pub fn affected_by(
        &self,
        rules: &Rules,
        user: Side,
        ability: &Ability,
        at: Pos,
        unit: Option<UnitId>,
    ) -> Vec<UnitId> {
        let for_allies = ability.target == Targeting::Ally;
        let mut affected = Vec::new();
        affected.extend(unit.filter(|_| ability.is_direct() || for_allies));
        if ability.is_direct() && unit.is_some() {
            return affected;
        }
        for body in self.caught_by(rules, ability, at) {
            let passed_by = for_allies && body.side.opposes(user);
            if !passed_by && !affected.contains(&body.id) {
                affected.push(body.id);
            }
        }
        affected
    }

    /// Returns the damage that an ability's `damage` effect would deal to `target`.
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
        activation: Activation,
        impacts: &mut Impacts,
    ) {
        let Activation { ability, at, .. } = activation;
        let until = self.world.tick + ability.lasts;
        let mut affected = Vec::new();
        if effect.acts_on_units() {
            affected = self.world.affected_by(
                self.rules,
                self.world.body(activation.by).side,
                ability,
                at,
                activation.unit,
            );
        }
        match effect {
            Effect::Damage => impacts
                .hits
                .extend(affected.into_iter().map(|unit| self.hit(activation, unit))),
            Effect::Stun => impacts
                .stuns
                .extend(affected.into_iter().map(|unit| (unit, until))),
            Effect::Heal => self.heal(activation, &affected),
            Effect::Sleep => self.put_to_sleep(activation, &affected),
            Effect::Status(status) => self.lay_status(status, activation, &affected),
            Effect::Smoke => self.alter(self.area(activation), |cell| cell.with_smoke(true)),
            Effect::Fire => self.alter(self.area(activation), |cell| cell.with_fire(true)),
            // These effects are handled elsewhere, for as long as the device exists.
            Effect::Jam | Effect::Rattle => {}
            Effect::Wedge => self.set_tile(at, Tile::WedgedDoor),
            Effect::Breach => self.set_tile(at, Tile::Floor),
            Effect::Summon(kind) => self.summon(kind, activation),
            Effect::Leap => self.leap(activation),
            Effect::Shove => self.shove(activation, &affected, impacts),
            Effect::PutOut => self.put_out(activation),
            Effect::KeepUnder => self.keep_under(activation, &affected),
            Effect::FakeCall => self.emit(Event::FakeCall {
                unit: activation.by,
                at,
            }),
        }
    }

    fn area(&self, activation: Activation) -> Vec<Pos> {
        self.world
            .grid
            .burst(activation.at, activation.ability.radius)
            .collect()
    }

    fn hit(&self, activation: Activation, target: UnitId) -> Hit {
        let Activation {
            ability, by, at, ..
        } = activation;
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

    fn heal(&mut self, activation: Activation, patients: &[UnitId]) {
        for &target in patients {
            let patient = self.world.body(target);
            let revives =
                patient.condition == Condition::Wounded && self.room_to_rise(target).is_some();
            let healer = self.profile(self.world.body(activation.by));
            let patient_now = self.profile(patient);
            if patient_now.wounds() <= 0 || !(patient.standing() || revives) {
                continue;
            }
            let mut amount = healer.healing(activation.ability, &patient_now);
            if patient.dies_at.is_some() {
                amount = amount.max(
                    patient_now.wounds() * self.rules.numbers.body.revive_percent.min(100) / 100,
                );
            }
            self.emit(Event::Heal {
                unit: activation.by,
                target,
                amount,
                ability: activation.ability.name,
                left: activation.gadgets_left,
            });
            if revives {
                self.raise(target);
            }
        }
    }

    fn put_to_sleep(&mut self, activation: Activation, units: &[UnitId]) {
        let by = *self.world.body(activation.by);
        for &unit in units {
            if self.world.body(unit).standing() {
                self.knock_out(&by, unit, activation.ability.lasts);
            }
        }
    }

    fn lay_status(&mut self, status: StatusId, activation: Activation, units: &[UnitId]) {
        let user = self.profile(self.world.body(activation.by));
        let until = self.world.tick + user.ticks(Stat::StatusTicks, activation.ability.lasts);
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
                self.cancel_if_scrambled(unit);
            }
        }
    }

    fn leap(&mut self, Activation { by, at, .. }: Activation) {
        if !self.world.is_free(at) {
            return;
        }
        if self.world.body(by).dragging.is_some() {
            self.emit(Event::Drag {
                unit: by,
                body: None,
            });
        }
        self.enter(by, at);
    }

    /// Pushes each target straight back by up to `power` tiles, and stuns any unit that the target collides with.
    fn shove(&mut self, activation: Activation, units: &[UnitId], impacts: &mut Impacts) {
        let from = self.world.body(activation.by).at;
        for &unit in units {
            let victim = *self.world.body(unit);
            let can_be_moved = !self.rules.kind(victim.kind).is(Trait::Fixture);
            let Some(away) = from.dir_to(victim.at).filter(|_| can_be_moved) else {
                continue;
            };
            for _ in 0..activation.ability.power {
                let next = self.world.body(unit).at.step(away);
                if let Some(behind) = self.world.standing_at(next) {
                    impacts
                        .stuns
                        .push((behind.id, self.world.tick + activation.ability.lasts));
                }
                if !self.world.is_free(next) {
                    break;
                }
                self.enter(unit, next);
            }
        }
    }

    fn put_out(&mut self, Activation { by, at, .. }: Activation) {
        if let Some(camera) = self.world.standing_at(at) {
            let shooter = *self.world.body(by);
            self.knock_out(&shooter, camera.id, 0);
        } else if self.world.grid.tile(at) == Tile::Lamp {
            self.set_lamp(at, Tile::LampBroken);
        }
    }

    /// Keeps sleeping units unconscious for `lasts` more ticks, or permanently if `lasts` is 0.
    fn keep_under(&mut self, activation: Activation, sleepers: &[UnitId]) {
        let until = match activation.ability.lasts {
            0 => u32::MAX,
            ticks => self.world.tick + ticks,
        };
        for &target in sleepers {
            if self.world.body(target).wakes_by_itself() {
                self.emit(Event::KeepUnder {
                    unit: activation.by,
                    target,
                    until,
                });
            }
        }
    }

    /// Spawns a summoned unit, along with a device that removes the unit when it expires.
    fn summon(&mut self, kind: KindId, activation: Activation) {
        let Activation {
            ability, by, at, ..
        } = activation;
        if !self.world.is_free(at) || self.world.units.len() >= Rules::MAX_UNITS {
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
            ability: ability.name,
            at,
            by: body.id,
            until: Some(self.world.tick + ability.lasts),
        });
    }
}
