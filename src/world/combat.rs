//! Shots, blows and takedowns. There are no dice.

use super::resolve::Deed;
use super::{Resolver, World};
use crate::grid::Pos;
use crate::protocol::{Action, Aim, Alert, Body, Chore, Event, Fall, Find, Sound, UnitId};
use crate::rules::{Item, Perk, Rules, Trait};

/// Damage on its way. A phase's hits are all worked out before any lands.
pub(super) struct Hit {
    pub target: UnitId,
    pub by: UnitId,
    pub amount: i32,
    pub item: Option<Item>,
}

impl World {
    /// What a shot would do as things stand.
    pub fn shot_damage(&self, rules: &Rules, shooter: &Body, target: &Body) -> i32 {
        let kind = rules.kind(shooter.kind);
        let ambush = self.perk(shooter, Perk::Ambush) && target.alert != Alert::Hostile;
        let damage = if self.perk(shooter, Perk::Piercing) {
            kind.gun.map_or(0, |gun| gun.damage)
        } else if shielded(rules, target, shooter.at) {
            0
        } else {
            kind.shot_damage(&self.grid, shooter.at, target.at)
        };
        damage << i32::from(ambush)
    }

    pub fn gunshot_loudness(&self, rules: &Rules, shooter: &Body) -> i32 {
        if self.perk(shooter, Perk::Suppressors) {
            rules.numbers.noise.suppressed
        } else {
            rules.numbers.noise.gunshot
        }
    }
}

fn shielded(rules: &Rules, target: &Body, from: Pos) -> bool {
    target.active()
        && rules
            .kind(target.kind)
            .shields_from(target.at, target.facing, from)
}

impl Resolver<'_> {
    fn fires_at_once(&self, body: &Body) -> bool {
        self.rules
            .kind(body.kind)
            .gun
            .is_some_and(|gun| gun.instant)
    }

    pub(super) fn instant_attacks(&mut self, deeds: &[Deed]) {
        let mut hits = Vec::new();
        for Deed { by, command } in deeds {
            match command.action {
                Action::Shoot(target) if self.fires_at_once(by) => hits.push(self.fire(by, target)),
                Action::ShootLamp(at) => {
                    self.emit(Event::Load {
                        unit: by.id,
                        rounds: by.rounds - 1,
                        spare: by.spare,
                    });
                    self.noise(
                        Sound::Gunshot,
                        by.at,
                        self.world.gunshot_loudness(self.rules, by),
                        by.id,
                    );
                    self.set_lamp(at, crate::grid::Tile::LampBroken);
                }
                _ => {}
            }
        }
        for Deed { by, command } in deeds {
            if let Action::Takedown(target) = command.action {
                self.take_down(by, target);
            }
        }
        self.land(hits);
    }

    fn fire(&mut self, shooter: &Body, target: UnitId) -> Hit {
        let amount = self
            .world
            .shot_damage(self.rules, shooter, self.world.body(target));
        self.emit(Event::Attack {
            unit: shooter.id,
            target,
            melee: false,
        });
        self.noise(
            Sound::Gunshot,
            shooter.at,
            self.world.gunshot_loudness(self.rules, shooter),
            shooter.id,
        );
        Hit {
            target,
            by: shooter.id,
            amount,
            item: None,
        }
    }

    fn take_down(&mut self, by: &Body, target: UnitId) {
        let victim = *self.world.body(target);
        if !victim.standing() {
            return;
        }
        self.emit(Event::Takedown {
            unit: by.id,
            target,
        });
        self.knock_out(by, target, self.rules.numbers.body.sleep_ticks);
        self.noise(
            Sound::Scuffle,
            victim.at,
            self.rules.numbers.noise.takedown,
            by.id,
        );
        if self.world.perk(by, Perk::Scavenger) && self.rules.kind(victim.kind).gun.is_some() {
            self.emit(Event::Load {
                unit: by.id,
                rounds: by.rounds,
                spare: by.spare + 2,
            });
        }
        if self.world.perk(by, Perk::Cleaner) {
            self.emit(Event::Vanish { unit: target });
        }
    }

    pub(super) fn knock_out(&mut self, by: &Body, unit: UnitId, ticks: u32) {
        let for_good = self.world.perk(by, Perk::Sedative)
            || self
                .rules
                .kind(self.world.body(unit).kind)
                .is(Trait::Fixture);
        let until = (!for_good).then_some(self.world.tick + ticks);
        self.emit(Event::Down {
            unit,
            how: Fall::KnockedOut,
            until,
        });
    }

    /// Lands the attacks that were announced last tick, even those of units killed since this tick began.
    pub(super) fn announced_attacks(&mut self, deeds: &[Deed]) -> Vec<Hit> {
        let (mut hits, mut lunges) = (Vec::new(), Vec::new());
        for Deed { by, command } in deeds {
            let now = *self.world.body(by.id);
            let (target, melee) = match (by.aim, command.action) {
                (Some(Aim::Shot(aimed)), Action::Shoot(target)) if aimed == target => {
                    (*self.world.body(target), false)
                }
                (Some(Aim::Strike(aimed)), Action::Strike(target)) if aimed == target => {
                    (*self.world.body(target), true)
                }
                _ => continue,
            };
            let stunned = !now.active() && now.health > 0;
            let kind = self.rules.kind(by.kind);
            let step = if melee && now.active() {
                self.lunge(by.at, target.at)
            } else {
                None
            };
            let reaches = if melee {
                by.at.steps_to(target.at) == 1 || step.is_some()
            } else {
                kind.has_line_of_fire(&self.world.grid, by.at, target.at)
            };
            if stunned || !target.standing() || !reaches {
                self.emit(Event::Cease {
                    unit: by.id,
                    spoiled: true,
                });
            } else if melee {
                let amount = if shielded(self.rules, &target, step.unwrap_or(by.at)) {
                    0
                } else {
                    kind.strike
                };
                lunges.extend(step.map(|at| (by.id, at)));
                self.emit(Event::Attack {
                    unit: by.id,
                    target: target.id,
                    melee,
                });
                self.noise(
                    Sound::Scuffle,
                    target.at,
                    self.rules.numbers.noise.takedown,
                    by.id,
                );
                hits.push(Hit {
                    target: target.id,
                    by: by.id,
                    amount,
                    item: None,
                });
            } else {
                hits.push(self.fire(by, target.id));
            }
        }
        // Two who lunge across one tile both land their blows, and neither ends on it.
        for &(unit, at) in lunges
            .iter()
            .filter(|&&(_, at)| lunges.iter().filter(|other| other.1 == at).count() == 1)
        {
            self.enter(unit, at);
        }
        hits
    }

    /// The free tile from which a blow would reach a target who is two steps off.
    fn lunge(&self, from: Pos, target: Pos) -> Option<Pos> {
        let free = |at: Pos| self.world.grid.walkable(at) && self.world.standing_at(at).is_none();
        from.neighbours()
            .into_iter()
            .find(|&at| at.steps_to(target) == 1 && free(at))
    }

    pub(super) fn land(&mut self, hits: Vec<Hit>) {
        let before: Vec<Body> = hits
            .iter()
            .map(|hit| *self.world.body(hit.target))
            .collect();
        for (hit, was) in hits.iter().zip(&before) {
            let grit = self.world.perk(was, Perk::Grit)
                && was.health >= 2
                && self.rules.kind(was.kind).is(Trait::Revivable);
            let amount = if grit {
                hit.amount.min(self.world.body(hit.target).health - 1)
            } else {
                hit.amount
            };
            self.emit(Event::Hurt {
                unit: hit.target,
                by: Some(hit.by),
                amount,
                item: hit.item,
            });
        }
        for hit in hits {
            let body = *self.world.body(hit.target);
            let kind = self.rules.kind(body.kind);
            if body.health == 0 && body.standing() {
                let how = if kind.is(Trait::Revivable) {
                    Fall::Wounded
                } else {
                    Fall::Killed
                };
                self.emit(Event::Down {
                    unit: body.id,
                    how,
                    until: None,
                });
                if kind.is(Trait::Inert) {
                    self.emit(Event::Vanish { unit: body.id });
                }
            } else if hit.amount > 0 && body.doing(Chore::Radio) {
                self.emit(Event::Cease {
                    unit: body.id,
                    spoiled: true,
                });
            }
        }
    }

    /// Announces next tick's attacks. This comes after the moves, so an aim shown on screen is one that can land.
    pub(super) fn take_aim(&mut self, deeds: &[Deed]) {
        for Deed { by, command } in deeds {
            let me = *self.world.body(by.id);
            let kind = self.rules.kind(me.kind);
            let in_line =
                |it: &Body| it.standing() && kind.has_line_of_fire(&self.world.grid, me.at, it.at);
            let aim = |target, melee| {
                Some(Event::Aim {
                    unit: me.id,
                    target,
                    melee,
                })
            };
            let event = match command.action {
                _ if !me.active() => None,
                Action::Shoot(it) if by.aim != Some(Aim::Shot(it)) && !self.fires_at_once(by) => {
                    aim(it, false).filter(|_| in_line(self.world.body(it)))
                }
                Action::Strike(it) if by.aim != Some(Aim::Strike(it)) => {
                    let target = self.world.body(it);
                    aim(it, true).filter(|_| target.standing() && me.at.steps_to(target.at) <= 2)
                }
                Action::Overwatch(at) => {
                    let shown = |it: &&Body| {
                        it.at.ring(at) <= Aim::OVERWATCH_RADIUS && it.side.opposes(me.side)
                    };
                    let targets = self.world.bodies().filter(shown).filter(|it| in_line(it));
                    let targets = targets.filter(|it| self.world.can_pick_out(self.rules, &me, it));
                    match targets.min_by_key(|it| (it.health, it.at.distance_squared(at))) {
                        Some(it) => aim(it.id, false),
                        None => (me.aim != Some(Aim::Ground(at)))
                            .then_some(Event::Overwatch { unit: me.id, at }),
                    }
                }
                _ => None,
            };
            event.into_iter().for_each(|event| self.emit(event));
        }
    }

    /// Whoever falls with the objective drops it, and a quarry who falls leaves his proof.
    pub(super) fn drop_objective(&mut self) {
        let mission = &self.world.mission;
        let Some(holder) = mission
            .bearer
            .or(mission.quarry)
            .map(|id| *self.world.body(id))
        else {
            return;
        };
        if !holder.standing() {
            self.emit(Event::Bearer { unit: None });
            self.emit(Event::Place {
                find: Find::Objective,
                at: holder.at,
            });
        }
    }
}
