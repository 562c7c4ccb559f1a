//! Shots, blows and takedowns. There are no dice.

use super::Resolver;
use super::resolve::CheckedCommand;
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Aim, Body, Chore, Event, Fall, Find, Sound, Target, UnitId};
use crate::rules::{AbilityId, Delivery, Item, Stat, Trait};

/// Damage on its way.
pub(super) struct Hit {
    pub target: UnitId,
    pub by: UnitId,
    pub amount: i32,
    /// `None` for a shot or a blow.
    pub ability: Option<AbilityId>,
}

/// A phase's hits and stuns. They are all worked out before any lands.
#[derive(Default)]
pub(super) struct Impacts {
    pub hits: Vec<Hit>,
    /// Each with the tick at whose end it wears off.
    pub stuns: Vec<(UnitId, u32)>,
}

impl Resolver<'_> {
    pub(super) fn instant_attacks(&mut self, commands: &[CheckedCommand], impacts: &mut Impacts) {
        for CheckedCommand { by, command } in commands {
            match command.action {
                Action::Shoot(target) if !self.rules.kind(by.kind).has_rifle() => {
                    self.fire(by, target, impacts)
                }
                Action::ShootLamp(at) => self.shoot_lamp(by, at),
                _ => {}
            }
        }
        for CheckedCommand { by, command } in commands {
            if let Action::Takedown(target) = command.action {
                self.take_down(by, target);
            }
        }
    }

    fn fire(&mut self, shooter: &Body, target: UnitId, impacts: &mut Impacts) {
        let amount = self
            .world
            .shot_damage(self.rules, shooter, self.world.body(target));
        impacts.hits.push(Hit {
            target,
            by: shooter.id,
            amount,
            ability: None,
        });
        self.emit(Event::Attack {
            unit: shooter.id,
            target,
            melee: false,
            rounds: self.world.body(shooter.id).rounds - 1,
        });
        self.noise(
            Sound::Gunshot,
            shooter.at,
            self.profile(shooter).gunshot_loudness(),
            shooter.id,
        );
    }

    fn shoot_lamp(&mut self, shooter: &Body, lamp: Pos) {
        self.emit(Event::Load {
            unit: shooter.id,
            rounds: shooter.rounds - 1,
            spare: shooter.spare,
        });
        self.noise(
            Sound::Gunshot,
            shooter.at,
            self.profile(shooter).gunshot_loudness(),
            shooter.id,
        );
        self.set_lamp(lamp, Tile::LampBroken);
    }

    fn take_down(&mut self, by: &Body, target: UnitId) {
        let victim = *self.world.body(target);
        if !victim.standing() {
            return;
        }
        let numbers = &self.rules.numbers;
        self.emit(Event::Takedown {
            unit: by.id,
            target,
        });
        self.knock_out(by, target, numbers.body.sleep_ticks);
        self.noise(Sound::Scuffle, victim.at, numbers.noise.takedown, by.id);
        let found = self.profile(by).stat(Stat::TakedownRounds, 0);
        if found > 0 && self.rules.kind(victim.kind).gun.is_some() {
            self.emit(Event::Load {
                unit: by.id,
                rounds: by.rounds,
                spare: by.spare + found,
            });
        }
        if self.profile(by).has(Stat::HidesBodies) {
            self.emit(Event::Vanish { unit: target });
        }
    }

    pub(super) fn knock_out(&mut self, by: &Body, unit: UnitId, ticks: u32) {
        let is_machine = self
            .rules
            .kind(self.world.body(unit).kind)
            .is(Trait::Fixture);
        let for_good = is_machine || self.profile(by).has(Stat::LastingSleep);
        self.emit(Event::Down {
            unit,
            how: Fall::KnockedOut,
            until: (!for_good).then_some(self.world.tick + ticks),
        });
    }

    /// Lands the attacks that were announced last tick, even those of units killed since this tick began.
    pub(super) fn announced_attacks(&mut self, commands: &[CheckedCommand], impacts: &mut Impacts) {
        let mut lunges = Vec::new();
        for checked in commands.iter().filter(|checked| checked.follows_through()) {
            let by = &checked.by;
            let Some(target) = by.aim.and_then(Aim::target) else {
                continue;
            };
            let attacker = self.world.body(by.id);
            let helpless = !attacker.active() && attacker.health > 0;
            if helpless || !self.can_land(by, checked.command.action, self.world.body(target)) {
                self.spoil(by.id);
                continue;
            }
            match checked.command.action {
                Action::Strike(_) => {
                    if let Some(at) = self.strike(by, target, impacts) {
                        lunges.push((by.id, at));
                    }
                }
                Action::Use(ability, target) => self.use_ability(by, ability, target, impacts),
                _ => self.fire(by, target, impacts),
            }
        }
        // Two who lunge across one tile both land their blows, and neither ends on it.
        for &(unit, at) in &lunges {
            if lunges
                .iter()
                .all(|&(other, his)| other == unit || his != at)
            {
                self.enter(unit, at);
            }
        }
    }

    /// Whether an attack can still get to its target, now that everyone has moved.
    fn can_land(&self, by: &Body, action: Action, target: &Body) -> bool {
        let grid = &self.world.grid;
        let reaches = match action {
            Action::Strike(_) => {
                by.at.steps_to(target.at) == 1 || self.lunge(by, target.at).is_some()
            }
            Action::Use(name, _) => self
                .profile(by)
                .check_reach(self.rules.ability(name), target.at, grid)
                .is_ok(),
            _ => self
                .rules
                .kind(by.kind)
                .has_line_of_fire(grid, by.at, target.at),
        };
        reaches && target.standing()
    }

    /// Returns the tile that the blow lunges onto, if it has to.
    fn strike(&mut self, by: &Body, target: UnitId, impacts: &mut Impacts) -> Option<Pos> {
        let victim = *self.world.body(target);
        let lunge = self.lunge(by, victim.at);
        let striker = self.profile(by).moved_to(lunge.unwrap_or(by.at));
        let amount = striker.strike_damage(&self.profile(&victim));
        impacts.hits.push(Hit {
            target,
            by: by.id,
            amount,
            ability: None,
        });
        self.emit(Event::Attack {
            unit: by.id,
            target,
            melee: true,
            rounds: self.world.body(by.id).rounds,
        });
        self.noise(
            Sound::Scuffle,
            victim.at,
            self.rules.numbers.noise.takedown,
            by.id,
        );
        lunge
    }

    /// The free tile from which a blow would reach a target who is two steps off. The dying do not lunge.
    fn lunge(&self, by: &Body, target: Pos) -> Option<Pos> {
        if !self.world.body(by.id).active() {
            return None;
        }
        let mut steps = by.at.neighbours().into_iter();
        steps.find(|&at| at.steps_to(target) == 1 && self.world.is_free(at))
    }

    pub(super) fn land(&mut self, impacts: Impacts) {
        let floor = |hit: &Hit| self.profile(self.world.body(hit.target)).health_floor();
        let floors: Vec<Option<i32>> = impacts.hits.iter().map(floor).collect();
        for (hit, floor) in impacts.hits.iter().zip(floors) {
            let health = self.world.body(hit.target).health;
            self.emit(Event::Hurt {
                unit: hit.target,
                by: Some(hit.by),
                amount: floor.map_or(hit.amount, |floor| hit.amount.min(health - floor)),
                item: hit.ability.map(Item::from),
                ability: hit.ability,
            });
        }
        for hit in impacts.hits {
            let body = self.world.body(hit.target);
            if body.health == 0 && body.standing() {
                self.fell(hit.target);
            } else if hit.amount > 0 && body.doing(Chore::Radio) {
                self.spoil(hit.target);
            }
        }
        for (unit, until) in impacts.stuns {
            if self.world.body(unit).standing() {
                self.emit(Event::Stun { unit, until });
            }
        }
    }

    fn fell(&mut self, unit: UnitId) {
        let kind = self.rules.kind(self.world.body(unit).kind);
        let how = if kind.is(Trait::Revivable) {
            Fall::Wounded
        } else {
            Fall::Killed
        };
        self.emit(Event::Down {
            unit,
            how,
            until: None,
        });
        if kind.is(Trait::Inert) {
            self.emit(Event::Vanish { unit });
        }
    }

    /// Announces next tick's attacks. This comes after the moves, so an aim shown on screen is one that can land.
    pub(super) fn take_aim(&mut self, commands: &[CheckedCommand]) {
        for checked in commands {
            let me = self.world.body(checked.by.id);
            if me.active()
                && !checked.follows_through()
                && let Some(event) = self.announcement(me, checked.command.action)
            {
                self.emit(event);
            }
        }
    }

    fn announcement(&self, me: &Body, action: Action) -> Option<Event> {
        let aim = |target, melee, ability| Event::Aim {
            unit: me.id,
            target,
            melee,
            ability,
        };
        let can_land = |target| self.can_land(me, action, self.world.body(target));
        match action {
            Action::Shoot(target) if self.rules.kind(me.kind).has_rifle() => {
                can_land(target).then(|| aim(target, false, None))
            }
            Action::Strike(target) => {
                let victim = self.world.body(target);
                let in_reach = victim.standing() && me.at.steps_to(victim.at) <= Aim::LUNGE_STEPS;
                in_reach.then(|| aim(target, true, None))
            }
            Action::Use(name, Target::Unit(target))
                if self.rules.ability(name).delivery == Delivery::Aimed =>
            {
                can_land(target).then(|| aim(target, false, Some(name)))
            }
            Action::Overwatch(at) => match self.shown_near(me, at) {
                Some(target) => Some(aim(target, false, None)),
                None if me.aim == Some(Aim::Ground(at)) => None,
                None => Some(Event::Overwatch { unit: me.id, at }),
            },
            _ => None,
        }
    }

    /// The weakest enemy who has shown himself near a tile that is under overwatch.
    fn shown_near(&self, me: &Body, watched: Pos) -> Option<UnitId> {
        let shown = self.world.bodies().filter(|it| {
            it.at.ring(watched) <= Aim::OVERWATCH_RADIUS
                && it.side.opposes(me.side)
                && self.can_land(me, Action::Shoot(it.id), it)
                && self.world.can_pick_out(self.rules, me, it)
        });
        Some(
            shown
                .min_by_key(|it| (it.health, it.at.distance_squared(watched)))?
                .id,
        )
    }

    /// Whoever falls with the objective drops it, and a quarry who falls leaves his proof.
    pub(super) fn drop_objective(&mut self) {
        let mission = &self.world.mission;
        let Some(holder) = mission.bearer.or(mission.quarry) else {
            return;
        };
        let holder = *self.world.body(holder);
        if !holder.standing() {
            self.emit(Event::Bearer { unit: None });
            self.emit(Event::Place {
                find: Find::Objective,
                at: holder.at,
            });
        }
    }
}
