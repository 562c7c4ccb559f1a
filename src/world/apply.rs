//! Applies events to the world state. Applying an event consults no rules, so old replays still play after the rules
//! change.

use super::Squad;
use super::{Device, Team, Unit, World};
use crate::grid::Pos;
use crate::protocol::Drill;
use crate::protocol::{
    Aim, Body, Condition, Event, Fall, Find, PowerCut, Recruit, Response, TerminalUse, UnitId,
};
use crate::rules::{AbilityId, Symbol};

impl World {
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Spawn {
                ref recruit,
                announced,
                ..
            } => self.admit(recruit, announced),
            Event::Move { unit, at } => self.body_mut(unit).at = at,
            Event::Turn { unit, facing } => self.body_mut(unit).facing = facing,
            Event::Sprint { unit, rested_at } | Event::Duck { unit, rested_at } => {
                self.body_mut(unit).rested_at = rested_at
            }
            Event::Crouch { unit, low } => self.body_mut(unit).low = low,
            Event::Drag { unit, body } => self.body_mut(unit).dragging = body,
            Event::Work { unit, chore, ticks } => self.body_mut(unit).chore = Some((chore, ticks)),
            Event::Cease { unit, .. } => {
                self.body_mut(unit).aim = None;
                self.body_mut(unit).chore = None;
            }
            Event::Load {
                unit,
                rounds,
                spare,
            } => {
                let body = self.body_mut(unit);
                body.rounds = rounds;
                body.spare = spare;
                body.chore = None;
            }
            Event::Vanish { unit } => {
                self.disable(unit, Condition::Gone);
                self.body_mut(unit).dies_at = None;
            }

            Event::Aim {
                unit,
                target,
                melee,
                ability,
                rush,
            } => {
                self.body_mut(unit).aim = Some(match ability {
                    Some(ability) => Aim::Ability(ability, target),
                    None if rush => Aim::Rush(target),
                    None if melee => Aim::Strike(target),
                    None => Aim::Shot(target),
                });
            }
            Event::Overwatch { unit, at } => self.body_mut(unit).aim = Some(Aim::Ground(at)),
            Event::Suppress { unit, at, rounds } => {
                self.body_mut(unit).aim = Some(Aim::Lane(at));
                self.body_mut(unit).rounds = rounds;
            }
            Event::Pinned { unit, pinned } => self.body_mut(unit).pinned = pinned,
            Event::WindUp { unit, ability, at } => {
                self.body_mut(unit).aim = Some(Aim::Throw(ability, at))
            }
            Event::Attack { unit, rounds, .. } => {
                let body = self.body_mut(unit);
                // Suppressing fire goes on after a hit.
                body.aim.take_if(|aim| !matches!(aim, Aim::Lane(_)));
                body.rounds = rounds;
            }
            Event::Hurt { unit, amount, .. } => {
                let body = self.body_mut(unit);
                body.health = body.health.saturating_sub(amount).max(0);
            }
            Event::Stun { unit, until } => self.disable(unit, Condition::Stunned(until)),
            Event::Down { unit, how, until } => self.knock_down(unit, how, until),
            Event::Up { unit } => self.raise(unit),
            Event::Heal {
                unit,
                target,
                amount,
                ability,
                left,
            } => {
                if let Some(left) = left {
                    self.stock(unit, ability, left);
                }
                let patient = self.body_mut(target);
                patient.health = patient.health.saturating_add(amount);
            }
            Event::Status {
                unit,
                status,
                until,
            } => self.body_mut(unit).statuses.set(status, until.unwrap_or(0)),
            Event::Stock {
                unit,
                resource,
                left,
            } => self.stock(unit, resource, left),

            Event::Ability {
                unit,
                ability,
                at,
                due,
                ..
            } => {
                self.body_mut(unit).aim = None;
                if let Some(at) = at {
                    self.add_device(ability, at, unit, due, false);
                }
            }
            Event::Throw {
                unit,
                ability,
                at,
                due,
                left,
                ..
            } => {
                self.body_mut(unit).aim = None;
                self.stock(unit, ability, left);
                self.add_device(ability, at, unit, due, false);
            }
            Event::Burst {
                ability,
                at,
                by,
                until,
                ..
            } => {
                self.remove_device(ability, at, false);
                self.add_device(ability, at, by, until, true);
            }
            Event::Expire { ability, at, .. } => self.remove_device(ability, at, true),
            Event::Terrain { ref cells } => {
                for &(at, cell) in cells {
                    self.grid.set(at, cell);
                    self.altered.insert(at);
                }
            }
            Event::Place { find, at } => self.finds.push((at, find)),
            Event::Take {
                unit,
                find,
                at,
                ability,
                count,
                ..
            } => {
                self.remove_find(find, at);
                if let Some(gadget) = ability {
                    self.stock(unit, gadget, count);
                }
            }
            Event::Bearer { unit } => {
                self.mission.bearer = unit;
                self.mission.quarry = None;
            }
            Event::Radio { unit, .. } => self.body_mut(unit).chore = None,

            Event::Alert { unit, to, .. } => self.body_mut(unit).alert = to,
            Event::RoleGranted { unit, ref role, .. } => {
                self.unit_mut(unit).roles.push(role.clone())
            }
            Event::RoleReleased { unit, ref role, .. } => {
                self.unit_mut(unit).roles.retain(|held| held != role)
            }
            Event::Tactic { side, ref tactic } => {
                if let Some(slot) = self.tactics.get_mut(side as usize) {
                    *slot = Some(tactic.clone());
                }
            }
            Event::Team {
                unit,
                ref members,
                ref step,
                at,
            } => self.set_team(Team {
                leader: unit,
                members: members.clone(),
                step: step.clone(),
                at,
            }),
            Event::Squad {
                side,
                number,
                ref members,
                state,
            } => {
                self.squads
                    .retain(|old| (old.side, old.number) != (side, number));
                for &member in members {
                    self.unit_mut(member).has_mustered = true;
                }
                if !members.is_empty() {
                    self.squads.push(Squad {
                        side,
                        number,
                        members: members.clone(),
                        state,
                    });
                }
            }
            Event::Morale { side, nerve } => {
                if let Some(slot) = self.nerves.get_mut(side as usize) {
                    *slot = nerve;
                }
            }
            Event::Heading { unit, to } => self.unit_mut(unit).heading = to,
            Event::Say { unit, ref line, .. } => {
                self.unit_mut(unit).saying = Some((line.clone(), self.tick))
            }

            Event::Cap { side, cap } => {
                if let Some(slot) = self.caps.get_mut(side as usize) {
                    *slot = cap;
                }
            }
            Event::Alarm { level, points, .. } => {
                self.alarm.level = level;
                self.alarm.points = points;
            }
            Event::Reinforcements { at, count, due } => {
                self.alarm.incoming = Some((at, count, due))
            }
            Event::Lockdown { ends } => self.time_limit = ends,
            Event::Abort { unit } => self.mission.aborted_by = unit,
            Event::Mood { mood } => self.mood = mood,
            Event::Outcome { winner, ref reason } => self.outcome = Some((winner, reason.clone())),

            Event::Lock { at, means, .. } => {
                self.security.unlocked.retain(|&lock| lock != at);
                if means.is_some() {
                    self.security.unlocked.push(at);
                }
            }
            Event::Drill { at, left, .. } => {
                self.security.drill = (left > 0).then_some(Drill { at, left })
            }
            Event::Terminal { unit, until, .. } => {
                self.security.terminal = Some(TerminalUse { by: unit, until })
            }
            Event::Power {
                unit,
                at,
                on,
                ref lights,
            } => {
                self.security.power_cut = (!on).then(|| PowerCut {
                    by: unit,
                    power_box: at,
                    lights: lights.clone(),
                });
                for &lit in lights {
                    self.grid.set(lit, self.grid.cell(lit).with_light(on));
                }
            }
            Event::KeepUnder { target, until, .. } => {
                self.body_mut(target).condition = Condition::Asleep(until)
            }
            Event::Response { at, exit, due } => {
                self.security.response = Some(Response {
                    entrance: at,
                    exit,
                    due,
                })
            }
            Event::Takedown { .. }
            | Event::Noise { .. }
            | Event::Shout { .. }
            | Event::Beam { .. }
            | Event::Climb { .. }
            | Event::FakeCall { .. }
            | Event::Dispatch { .. }
            | Event::Pass { .. }
            | Event::Teamwork { .. } => {}
        }
    }

    /// Validates an event loaded from a file: its unit ids and positions must be in range for `apply`.
    pub fn accepts(&self, event: &Event) -> bool {
        let other_unit = match *event {
            Event::Spawn {
                unit, ref recruit, ..
            } => {
                let body = &recruit.body;
                return unit == self.next_id() && body.id == unit && self.grid.contains(body.at);
            }
            Event::Move { at, .. } | Event::Noise { at, .. } if !self.grid.contains(at) => {
                return false;
            }
            Event::Terrain { ref cells } => {
                return cells.iter().all(|&(at, _)| self.grid.contains(at));
            }
            Event::Team {
                unit, ref members, ..
            } => {
                let mut named = members.iter().chain([&unit]);
                return named.all(|id| id.index() < self.units.len());
            }
            Event::Squad { ref members, .. } | Event::Dispatch { ref members, .. } => {
                members.iter().copied().max()
            }
            Event::Aim { target, .. }
            | Event::Attack { target, .. }
            | Event::Takedown { target, .. }
            | Event::KeepUnder { target, .. }
            | Event::Teamwork { with: target, .. }
            | Event::Heal { target, .. } => Some(target),
            Event::Pass { from, to, .. } => Some(from.max(to)),
            Event::Alarm { fallen, .. } => fallen,
            Event::Response { exit, .. } if !self.grid.contains(exit) => return false,
            Event::Burst { by, .. } => Some(by),
            Event::Hurt { by, .. } | Event::Noise { by, .. } => by,
            Event::Ability { target, .. } => target,
            Event::Drag { body, .. } => body,
            Event::Alert { source, .. } => source,
            _ => None,
        };
        let mut named = event.unit().into_iter().chain(other_unit);
        named.all(|id| id.index() < self.units.len())
    }

    fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.index()]
    }

    fn body_mut(&mut self, id: UnitId) -> &mut Body {
        &mut self.unit_mut(id).body
    }

    fn admit(&mut self, recruit: &Recruit, announced: bool) {
        self.units.push(Unit {
            body: recruit.body,
            name: recruit.name.clone(),
            personality: recruit.personality.clone(),
            post: recruit.post.clone(),
            roles: Vec::new(),
            heading: None,
            saying: None,
            has_mustered: false,
        });
        if announced {
            self.alarm.incoming = None;
        }
    }

    fn stock(&mut self, id: UnitId, name: Symbol, count: u32) {
        self.body_mut(id).pouch.set(name, count);
    }

    /// Sets a disabling condition, and clears the unit's aim, its chore and any body it is dragging.
    fn disable(&mut self, id: UnitId, condition: Condition) {
        let body = self.body_mut(id);
        body.condition = condition;
        body.aim = None;
        body.chore = None;
        body.dragging = None;
    }

    fn knock_down(&mut self, id: UnitId, how: Fall, until: Option<u32>) {
        let condition = match how {
            Fall::Killed => Condition::Dead,
            Fall::Wounded => Condition::Wounded,
            Fall::KnockedOut => Condition::Asleep(until.unwrap_or(u32::MAX)),
        };
        self.disable(id, condition);
        self.unit_mut(id).heading = None;
        self.body_mut(id).dies_at = until.filter(|_| how == Fall::Wounded);
    }

    fn raise(&mut self, id: UnitId) {
        let body = self.body_mut(id);
        body.condition = Condition::Active;
        if body.dies_at.take().is_some() {
            body.revived = true;
        }
    }

    fn set_team(&mut self, team: Team) {
        self.teams.retain(|old| old.leader != team.leader);
        if !team.members.is_empty() {
            self.teams.push(team);
        }
    }

    fn remove_find(&mut self, find: Find, at: Pos) {
        if let Some(index) = self.finds.iter().position(|&found| found == (at, find)) {
            self.finds.remove(index);
        }
        if find == Find::Loot {
            self.mission.loot += 1;
        }
    }

    /// Adds a device. Does nothing if `due` is `None`, because an immediate effect leaves no device behind.
    fn add_device(
        &mut self,
        ability: AbilityId,
        at: Pos,
        by: UnitId,
        due: Option<u32>,
        running: bool,
    ) {
        if let Some(due) = due {
            self.devices.push(Device {
                ability,
                at,
                by,
                due,
                running,
            });
        }
    }

    fn remove_device(&mut self, ability: AbilityId, at: Pos, running: bool) {
        let is_the_one = |device: &Device| {
            device.ability == ability
                && device.at == at
                && device.running == running
                && device.due <= self.tick
        };
        if let Some(index) = self.devices.iter().position(is_the_one) {
            self.devices.remove(index);
        }
    }
}
