//! Resolves the use of abilities and gadgets: their cost, delivery, fuse and lasting effects. The code is data-driven
//! and refers to no gadget by name.

use super::combat::{Hit, Impacts};
use super::effects::Activation;
use super::resolve::CheckedCommand;
use super::{Device, Resolver};
use crate::grid::Pos;
use crate::protocol::{Action, Body, Condition, Event, Sound, Target, UnitId};
use crate::rules::{Ability, AbilityId, Delivery, Effect, ROUNDS};

/// The number of ticks between two noises from a device with `Effect::Rattle`.
const RATTLE_TICKS: u32 = 2;

impl Resolver<'_> {
    /// Resolves thrown and instant abilities, which are used before anyone moves.
    pub(super) fn throws(&mut self, commands: &[CheckedCommand], impacts: &mut Impacts) {
        for CheckedCommand { by, command } in commands {
            if let Action::Use(name, target) = command.action
                && matches!(
                    self.rules.ability(name).delivery,
                    Delivery::Thrown | Delivery::Instant
                )
                && !self.profile(by).winds_up(self.rules.ability(name))
            {
                self.use_ability(by, name, target, impacts);
            }
        }
    }

    /// Uses a touch ability. The target was adjacent when the commands were chosen, so it still works if he has since
    /// stepped away. Nothing is spent on an ally who can no longer benefit from it.
    pub(super) fn touch(&mut self, by: &Body, name: AbilityId, target: Target) {
        let ability = self.rules.ability(name);
        if let Target::Unit(id) = target
            && !self.world.body(id).side.opposes(by.side)
        {
            let ally = self.world.body(id);
            let hemmed_in = ally.condition == Condition::Wounded && self.room_to_rise(id).is_none();
            if hemmed_in || self.profile(ally).check_benefit(ability).is_err() {
                return;
            }
        }
        if let Some(lender) = self.world.lender(by, ability, target) {
            self.pass(by.id, lender.id, by.id, name);
        }
        let mut impacts = Impacts::default();
        self.use_ability(by, name, target, &mut impacts);
        self.land(impacts);
    }

    pub(super) fn use_ability(
        &mut self,
        by: &Body,
        name: AbilityId,
        target: Target,
        impacts: &mut Impacts,
    ) {
        let ability = self.rules.ability(name);
        let (at, unit) = match target {
            Target::Tile(at) => (at, None),
            Target::Unit(id) => (self.world.body(id).at, Some(id)),
        };
        let mut activation = Activation {
            ability,
            by: by.id,
            at,
            unit,
            gadgets_left: None,
        };
        let due = (ability.delivery == Delivery::Thrown)
            .then(|| self.world.tick + self.profile(by).fuse(ability));
        let left = self
            .world
            .body(by.id)
            .pouch
            .get(name)
            .saturating_sub(ability.price().get(name));
        if !ability.carried {
            // An ability with a fuse stays on the tile where it landed and does not follow its target.
            let target = unit.filter(|_| due.is_none());
            let at = target.is_none().then_some(at);
            self.emit(Event::Ability {
                unit: by.id,
                ability: name,
                target,
                at,
                due,
            });
        } else if is_first_aid(ability) {
            activation.gadgets_left = Some(left);
        } else {
            self.emit(Event::Throw {
                unit: by.id,
                ability: name,
                at,
                due,
                left,
            });
        }
        self.pay_resources(by.id, ability);
        if due.is_none() {
            self.go_off(activation, impacts);
        }
    }

    /// Deducts the ability's cost, except for the gadget itself, which the `Throw` or `Heal` event deducts.
    fn pay_resources(&mut self, unit: UnitId, ability: &Ability) {
        for (resource, amount) in ability.price().iter() {
            let body = self.world.body(unit);
            if resource == ROUNDS {
                let rounds = (body.rounds - amount as i32).max(0);
                self.emit(Event::Load {
                    unit,
                    rounds,
                    spare: body.spare,
                });
            } else if resource != ability.name {
                let left = body.pouch.get(resource).saturating_sub(amount);
                self.emit(Event::Stock {
                    unit,
                    resource,
                    left,
                });
            }
        }
    }

    /// Applies an ability's effects and emits its noise.
    fn go_off(&mut self, activation: Activation, impacts: &mut Impacts) {
        let Activation {
            ability, by, at, ..
        } = activation;
        if ability.delivery == Delivery::Thrown || ability.lingers() {
            self.emit(Event::Burst {
                ability: ability.name,
                at,
                by,
                until: ability.lingers().then_some(self.world.tick + ability.lasts),
            });
        }
        for &effect in &ability.effects {
            self.take_effect(effect, activation, impacts);
        }
        if !ability.has(Effect::Rattle) {
            let sound = if ability.is_dangerous() {
                Sound::Blast
            } else {
                Sound::Rattle
            };
            self.noise(sound, at, ability.noise, by);
        }
    }

    /// Advances devices by one tick: detonates those whose fuse has ended, removes expired ones, and applies fire
    /// damage and noisemaker sounds.
    pub(super) fn run_devices(&mut self, impacts: &mut Impacts) {
        for device in self.world.devices.clone() {
            if device.due > self.world.tick {
                continue;
            }
            let ability = self.rules.ability(device.ability);
            if device.running {
                self.expire(device, ability);
            } else {
                let activation = Activation {
                    ability,
                    by: device.by,
                    at: device.at,
                    unit: None,
                    gadgets_left: None,
                };
                self.go_off(activation, impacts);
            }
        }
        // A unit takes fire damage only once per tick, even where fires overlap.
        let mut burnt = Vec::new();
        for device in self
            .world
            .devices
            .clone()
            .into_iter()
            .filter(|device| device.running)
        {
            let ability = self.rules.ability(device.ability);
            if ability.has(Effect::Fire) {
                self.burn(device, ability, &mut burnt, impacts);
            }
            if ability.has(Effect::Rattle)
                && (device.due - self.world.tick).is_multiple_of(RATTLE_TICKS)
            {
                self.noise(Sound::Rattle, device.at, ability.noise, device.by);
            }
        }
    }

    fn burn(
        &self,
        fire: Device,
        ability: &Ability,
        burnt: &mut Vec<UnitId>,
        impacts: &mut Impacts,
    ) {
        // The flames stay where they were lit, whatever doors have opened or shut since.
        let grid = &self.world.grid;
        let is_in_flames = |body: &&Body| {
            fire.at.ring(body.at) <= ability.radius
                && grid.cell(body.at).burning()
                && self.profile(body).is_caught_by(ability, body.at, grid)
        };
        for body in self.world.bodies().filter(is_in_flames) {
            if !burnt.contains(&body.id) {
                burnt.push(body.id);
                impacts.hits.push(Hit {
                    target: body.id,
                    by: fire.by,
                    amount: self.profile(body).blast_damage_taken(ability.power),
                    ability: Some(ability.name),
                });
            }
        }
    }

    fn expire(&mut self, device: Device, ability: &Ability) {
        self.emit(Event::Expire {
            ability: ability.name,
            at: device.at,
        });
        for &effect in &ability.effects {
            match effect {
                Effect::Smoke => self.alter(self.uncovered(device, effect), |cell| {
                    cell.with_smoke(false)
                }),
                Effect::Fire => {
                    self.alter(self.uncovered(device, effect), |cell| cell.with_fire(false))
                }
                Effect::Summon(_)
                    if !matches!(
                        self.world.body(device.by).condition,
                        Condition::Dead | Condition::Gone
                    ) =>
                {
                    self.emit(Event::Vanish { unit: device.by });
                }
                _ => {}
            }
        }
    }

    /// Returns the tiles around an expired device that no other running device with the same effect covers.
    fn uncovered(&self, spent: Device, effect: Effect) -> Vec<Pos> {
        let covers = |other: &Device, at: Pos| {
            let ability = self.rules.ability(other.ability);
            other.running
                && ability.has(effect)
                && self.world.grid.bursts_onto(other.at, ability.radius, at)
        };
        let ground = spent.at.square(self.rules.ability(spent.ability).radius);
        ground
            .filter(|&at| !self.world.devices.iter().any(|other| covers(other, at)))
            .collect()
    }
}

/// Whether the ability only heals an adjacent unit. A gadget of this sort emits `Heal` without a `Throw` event.
fn is_first_aid(ability: &Ability) -> bool {
    ability.delivery == Delivery::Touch && ability.is_direct() && ability.effects == [Effect::Heal]
}
