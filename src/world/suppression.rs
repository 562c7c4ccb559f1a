//! Resolves suppressing fire: which units are pinned, and which take damage for moving, shooting or lacking cover.

use super::combat::{Hit, Impacts};
use super::resolve::CheckedCommand;
use super::{Resolver, World};
use crate::grid::Grid;
use crate::mechanics::Lane;
use crate::mechanics::attack_slots;
use crate::protocol::Alert;
use crate::protocol::{Action, Body, Event, Side, Sound, UnitId};
use crate::rules::{Permit, Rules};
use crate::toolkit::attack_slots::AttackSlots;

impl World {
    /// Returns each unit that is firing to suppress, with its lane (the area under fire).
    pub fn lanes(&self) -> impl Iterator<Item = (&Body, Lane)> {
        self.bodies().filter_map(|body| Some((body, body.lane()?)))
    }

    /// Returns a side's attack slots, with one taken for each unit that has announced an attack.
    pub fn attack_slots(&self, rules: &Rules, side: Side) -> AttackSlots<UnitId> {
        let is_fighting = |it: &&Body| {
            it.active() && it.alert == Alert::Hostile && rules.kind(it.kind).can_fight()
        };
        let fighters = self.standing(side).filter(is_fighting);
        let mut slots = attack_slots(self.cap(side), fighters.map(|it| self.profile(rules, it)));
        for body in self.standing(side) {
            if body.aim.is_some_and(|aim| {
                aim.is_due() && aim.action().permit(rules) == Some(Permit::Attack)
            }) {
                // If the cap has been lowered since, the controller drops this attack too.
                let _ = slots.take_for_announced_attack(body.id);
            }
        }
        slots
    }
}

impl Resolver<'_> {
    /// Starts or continues a unit's suppressing fire. It ends as soon as smoke or a door blocks the line of fire.
    pub(super) fn suppress(&mut self, me: &Body, action: Action, was_firing: bool) {
        let Action::Suppress(at) = action else {
            return;
        };
        let was_stopped = was_firing && me.lane().is_none();
        if was_stopped {
            return;
        }
        if self.world.check(self.rules, me.id, action).is_err() {
            if was_firing {
                self.cancel_action(me.id);
            }
            return;
        }
        self.emit(Event::Suppress {
            unit: me.id,
            at,
            rounds: me.rounds - 1,
        });
        // End the suppressing fire as soon as the last round is spent.
        if me.rounds == 1 {
            self.emit(Event::Cease {
                unit: me.id,
                spoiled: false,
            });
        }
        let loudness = self.profile(me).gunshot_loudness();
        self.noise(Sound::Gunshot, me.at, loudness, me.id);
    }

    /// Updates every unit's `pinned` flag from the current lanes.
    pub(super) fn pin(&mut self) {
        let world = &*self.world;
        let lanes: Vec<(&Body, Lane)> = world.lanes().collect();
        let mut changes = Vec::new();
        for body in world.bodies() {
            let is_pinned_by = |&(gunner, lane): &(&Body, Lane)| {
                gunner.side.opposes(body.side) && lane.pins(&world.grid, body.at)
            };
            let pinned = body.standing() && lanes.iter().any(is_pinned_by);
            if pinned != body.pinned {
                changes.push(Event::Pinned {
                    unit: body.id,
                    pinned,
                });
            }
        }
        for change in changes {
            self.emit(change);
        }
    }

    /// Hits each unit that shoots while pinned, even if its shot downs the suppressing gunner.
    pub(super) fn hit_shooters_in_lanes(
        &mut self,
        commands: &[CheckedCommand],
        impacts: &mut Impacts,
    ) {
        for checked in commands {
            let dares = Lane::breaks_cover(checked.command.action) && !checked.follows_through();
            if checked.by.pinned && dares {
                let at = checked.by.at;
                self.hit_from_a_lane(checked.by.id, |lane, grid| lane.pins(grid, at), impacts);
            }
        }
    }

    /// Hits each unit whose move starts or ends in an enemy's lane.
    pub(super) fn hit_movers_in_lanes(
        &mut self,
        commands: &[CheckedCommand],
        impacts: &mut Impacts,
    ) {
        for CheckedCommand { by, command } in commands {
            let now = self.world.body(by.id);
            // A unit that was only displaced by an ally does not count as moving.
            let walked = matches!(command.action, Action::Step(_) | Action::Sprint(..));
            if walked && now.at != by.at && (by.pinned || now.pinned) {
                let (from, to) = (by.at, now.at);
                let catches =
                    |lane: Lane, grid: &Grid| lane.sweeps(grid, from) || lane.sweeps(grid, to);
                self.hit_from_a_lane(by.id, catches, impacts);
            }
        }
    }

    /// Deals graze damage to each pinned unit that stays still without cover from the fire.
    pub(super) fn graze_exposed_units(
        &mut self,
        commands: &[CheckedCommand],
        impacts: &mut Impacts,
    ) {
        for CheckedCommand { by, command } in commands {
            let victim = *self.world.body(by.id);
            let has_paid = Lane::breaks_cover(command.action) || victim.at != by.at;
            if !by.pinned || !victim.pinned || has_paid {
                continue;
            }
            let grazes = |lane: Lane, grid: &Grid| lane.grazes(grid, victim.at);
            if let Some(gunner) = self.gunner_on(&victim, grazes) {
                let amount = self.profile(&gunner).graze_damage(&self.profile(&victim));
                if amount > 0 {
                    self.hit_by_a_lane(&gunner, by.id, amount, impacts);
                }
            }
        }
    }

    /// Returns the first enemy gunner whose lane catches `victim`. Overlapping lanes deal damage only once.
    fn gunner_on(&self, victim: &Body, catches: impl Fn(Lane, &Grid) -> bool) -> Option<Body> {
        let mut lanes = self.world.lanes();
        let (gunner, _) = lanes.find(|(gunner, lane)| {
            gunner.side.opposes(victim.side) && catches(*lane, &self.world.grid)
        })?;
        victim.standing().then_some(*gunner)
    }

    fn hit_from_a_lane(
        &mut self,
        target: UnitId,
        catches: impl Fn(Lane, &Grid) -> bool,
        impacts: &mut Impacts,
    ) {
        let victim = *self.world.body(target);
        if let Some(gunner) = self.gunner_on(&victim, catches) {
            let amount = self.profile(&gunner).lane_damage(&self.profile(&victim));
            self.hit_by_a_lane(&gunner, target, amount, impacts);
        }
    }

    fn hit_by_a_lane(&mut self, gunner: &Body, target: UnitId, amount: i32, impacts: &mut Impacts) {
        impacts.hits.push(Hit {
            target,
            by: gunner.id,
            amount,
            ability: None,
        });
        self.emit(Event::Attack {
            unit: gunner.id,
            target,
            melee: false,
            rounds: gunner.rounds,
        });
    }
}
