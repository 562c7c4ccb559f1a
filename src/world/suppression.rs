//! Suppressing fire: who is pinned, and who is hit for showing himself.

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
    /// Everyone who is suppressing, with his lane.
    pub fn lanes(&self) -> impl Iterator<Item = (&Body, Lane)> {
        self.bodies().filter_map(|body| Some((body, body.lane()?)))
    }

    /// A side's attack slots, with those in them who have announced an attack.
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
    /// Opens or keeps up a unit's fire. It ends as soon as smoke or a door cuts the line.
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
        // A lane is shown only while there is a round to keep it with.
        if me.rounds == 1 {
            self.emit(Event::Cease {
                unit: me.id,
                spoiled: false,
            });
        }
        let loudness = self.profile(me).gunshot_loudness();
        self.noise(Sound::Gunshot, me.at, loudness, me.id);
    }

    /// Brings everyone's `pinned` up to date with the lanes.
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

    /// One who shoots while pinned is hit as he does so, even by a gunner whom he drops.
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

    /// So is one whose move begins or ends in a lane.
    pub(super) fn hit_movers_in_lanes(
        &mut self,
        commands: &[CheckedCommand],
        impacts: &mut Impacts,
    ) {
        for CheckedCommand { by, command } in commands {
            let now = self.world.body(by.id);
            // One who was only nudged aside by a colleague has kept his head down.
            let walked = matches!(command.action, Action::Step(_) | Action::Sprint(..));
            if walked && now.at != by.at && (by.pinned || now.pinned) {
                let (from, to) = (by.at, now.at);
                let catches =
                    |lane: Lane, grid: &Grid| lane.sweeps(grid, from) || lane.sweeps(grid, to);
                self.hit_from_a_lane(by.id, catches, impacts);
            }
        }
    }

    /// One who keeps still in the fire, with nothing between him and it, is grazed.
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

    /// Lanes that overlap hit no harder than one.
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
