//! Resolves shots and melee attacks and applies their damage. Combat uses no randomness.

use super::resolve::CheckedCommand;
use super::{Resolver, World};
use crate::grid::{Pos, Tile};
use crate::protocol::{Action, Aim, Body, Chore, Event, Find, Sound, Target, UnitId};
use crate::rules::{AbilityId, Rules, Stat, Trait};

/// Damage that has been calculated but not yet applied.
pub(super) struct Hit {
    pub target: UnitId,
    pub by: UnitId,
    pub amount: i32,
    /// The ability that caused the damage, or `None` for a shot or a melee strike.
    pub ability: Option<AbilityId>,
}

/// The hits, stuns and knockbacks of one phase. All are calculated before any is applied, so they are simultaneous.
#[derive(Default)]
pub(super) struct Impacts {
    pub hits: Vec<Hit>,
    /// Each stunned unit, with the tick at whose end the stun wears off.
    pub stuns: Vec<(UnitId, u32)>,
    /// Each unit to knock back, with the tile that the attack came from.
    pub knocks: Vec<(UnitId, Pos)>,
}

/// Whether an announced attack is ranged, so that the target can dodge by stepping out of the line of fire.
fn is_a_shot(action: Action) -> bool {
    matches!(action, Action::Shoot(_) | Action::Use(..))
}

fn is_interrupted_by_damage(body: &Body) -> bool {
    body.doing(Chore::Radio) || body.doing(Chore::Revive) || body.aim.is_some_and(Aim::is_fragile)
}

impl World {
    /// Returns the other units that a shot hits. A gun that scatters also hits the enemies adjacent to its target.
    pub fn scattered_onto<'a>(
        &'a self,
        rules: &Rules,
        shooter: &Body,
        target: &Body,
    ) -> Vec<&'a Body> {
        if !rules.kind(shooter.kind).gun.is_some_and(|gun| gun.scatters) {
            return Vec::new();
        }
        let is_hit = |it: &&Body| {
            it.at.ring(target.at) == 1
                && it.standing()
                && it.side.opposes(shooter.side)
                && self.grid.line_clear(shooter.at, it.at)
        };
        self.bodies().filter(is_hit).collect()
    }
}

impl Resolver<'_> {
    pub(super) fn instant_attacks(&mut self, commands: &[CheckedCommand], impacts: &mut Impacts) {
        for CheckedCommand { by, command } in commands {
            match command.action {
                Action::Shoot(target) if !self.rules.kind(by.kind).has_rifle() => {
                    let victim = *self.world.body(target);
                    self.fire(by, &victim, impacts);
                }
                Action::ShootLamp(at) => self.shoot_lamp(by, at),
                _ => {}
            }
        }
        for CheckedCommand { by, command } in commands {
            match command.action {
                Action::Takedown(target) => self.take_down(by, target),
                Action::Lift(target) => self.lift(by.id, target),
                _ => {}
            }
        }
    }

    fn fire(&mut self, shooter: &Body, victim: &Body, impacts: &mut Impacts) {
        self.shot_hits(shooter, victim, impacts);
        for bystander in self.world.scattered_onto(self.rules, shooter, victim) {
            self.shot_hits(shooter, bystander, impacts);
        }
        self.emit(Event::Attack {
            unit: shooter.id,
            target: victim.id,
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

    fn shot_hits(&self, shooter: &Body, victim: &Body, impacts: &mut Impacts) {
        let amount = self.world.shot_damage(self.rules, shooter, victim);
        impacts.hits.push(Hit {
            target: victim.id,
            by: shooter.id,
            amount,
            ability: None,
        });
        let Some(gun) = self.rules.kind(shooter.kind).gun.filter(|_| amount > 0) else {
            return;
        };
        if gun.stun_ticks > 0 {
            impacts
                .stuns
                .push((victim.id, self.world.tick + gun.stun_ticks));
        }
        if gun.knocks_back {
            impacts.knocks.push((victim.id, shooter.at));
        }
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

    /// Lands the attacks that were announced last tick, even those of units killed since this tick began.
    pub(super) fn announced_attacks(&mut self, commands: &[CheckedCommand], impacts: &mut Impacts) {
        let mut lunges = Vec::new();
        let mut duckers = Vec::new();
        // Rushes resolve last, so that their movement cannot affect the shots of this tick.
        let mut due: Vec<&CheckedCommand> =
            commands.iter().filter(|it| it.follows_through()).collect();
        due.sort_by_key(|checked| matches!(checked.by.aim, Some(Aim::Rush(_))));
        for checked in due {
            let by = &checked.by;
            let action = checked.command.action;
            let attacker = self.world.body(by.id);
            let can_be_stopped =
                by.aim.is_some_and(Aim::is_fragile) || self.profile(attacker).has(Stat::Scrambled);
            let was_stopped = can_be_stopped && attacker.aim.is_none();
            if was_stopped {
                continue;
            }
            let helpless = !attacker.active() && attacker.health > 0;
            if helpless {
                self.cancel_action(by.id);
                continue;
            }
            if let Some(Aim::Throw(grenade, at)) = by.aim {
                self.use_ability(by, grenade, Target::Tile(at), impacts);
                continue;
            }
            let Some(target) = by.aim.and_then(Aim::target) else {
                continue;
            };
            let victim = self.as_caught(action, &commands[target.index()]);
            if !self.can_land(by, action, &victim) {
                if is_a_shot(action) && !duckers.contains(&target) {
                    duckers.push(target);
                }
                self.cancel_action(by.id);
                continue;
            }
            match action {
                Action::Strike(_) => {
                    if let Some(at) = self.strike(by, target, impacts) {
                        lunges.push((by.id, at));
                    }
                }
                Action::Rush(_) => self.rush(by, target, impacts),
                Action::Use(ability, target) => self.use_ability(by, ability, target, impacts),
                _ => self.fire(by, &victim, impacts),
            }
        }
        for unit in duckers {
            self.pay_for_ducking(&commands[unit.index()]);
        }
        // If two attackers lunge onto the same tile, both strikes hit but neither attacker moves.
        for &(unit, at) in &lunges {
            if lunges
                .iter()
                .all(|&(other, his)| other == unit || his != at)
            {
                self.enter(unit, at);
            }
        }
    }

    /// Returns the target's state as used to resolve an announced attack. He keeps the facing he had at the start of
    /// the tick. If he has no sprints left he cannot dodge, so a shot hits him on the tile he was leaving.
    fn as_caught(&self, action: Action, target: &CheckedCommand) -> Body {
        let mut caught = *self.world.body(target.by.id);
        caught.facing = target.by.facing;
        let upgrades = self.world.upgrades_of(caught.side);
        let breath = target
            .by
            .sprints_left(self.world.tick, self.rules, upgrades);
        if breath == 0 && is_a_shot(action) {
            caught.at = target.by.at;
        }
        caught
    }

    /// Charges stamina to a unit that dodged a shot by stepping. A unit that sprinted has already paid.
    fn pay_for_ducking(&mut self, ducker: &CheckedCommand) {
        let body = self.world.body(ducker.by.id);
        let stepped = body.at != ducker.by.at && body.rested_at == ducker.by.rested_at;
        if stepped && body.active() && !self.rules.kind(body.kind).is(Trait::Fleet) {
            self.emit(Event::Duck {
                unit: body.id,
                rested_at: body.rested_at.max(self.world.tick) + self.rules.numbers.body.duck_ticks,
            });
        }
    }

    /// Whether an attack can still get to its target, now that everyone has moved.
    pub(super) fn can_land(&self, by: &Body, action: Action, target: &Body) -> bool {
        let grid = &self.world.grid;
        let reaches = match action {
            Action::Strike(_) => {
                by.at.steps_to(target.at) == 1 || self.lunge(by, target.at).is_some()
            }
            Action::Rush(_) => self.end_of_rush(by.at, target.at).is_some(),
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

    /// Resolves a melee strike. Returns the tile that the attacker must lunge onto to reach the target, if any.
    pub(super) fn strike(
        &mut self,
        by: &Body,
        target: UnitId,
        impacts: &mut Impacts,
    ) -> Option<Pos> {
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

    /// Returns a free tile next to the attacker from which it can strike a target two steps away. An attacker who is
    /// down or stunned cannot lunge.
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
                ability: hit.ability,
            });
        }
        for hit in impacts.hits {
            let body = self.world.body(hit.target);
            if body.health == 0 && body.standing() {
                self.knock_down(hit.target);
            } else if hit.amount > 0 && is_interrupted_by_damage(body) {
                self.cancel_action(hit.target);
            }
        }
        for (unit, from) in impacts.knocks {
            self.knock_back(unit, from);
        }
        for (unit, until) in impacts.stuns {
            if self.world.body(unit).standing() {
                self.emit(Event::Stun { unit, until });
            }
        }
    }

    /// Drops the objective on the floor when its bearer, or the target of an elimination mission, goes down.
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
