//! The only way the world changes. No rule is consulted here, so old replays play under new rules.

use super::{Device, Unit, World};
use crate::protocol::{Aim, Body, Condition, Event, Fall, Find, UnitId};
use crate::rules::Item;

impl World {
    fn body_mut(&mut self, id: UnitId) -> &mut Body {
        &mut self.units[id.index()].body
    }

    /// Puts a unit in a condition in which it holds, aims and works at nothing.
    fn disable(&mut self, id: UnitId, condition: Condition) {
        let body = self.body_mut(id);
        (body.condition, body.aim, body.chore, body.dragging) = (condition, None, None, None);
    }

    /// Whether `apply` can take an event that comes from a file.
    pub fn accepts(&self, event: &Event, kinds: usize) -> bool {
        let known = |id: &UnitId| id.index() < self.units.len();
        let other = match event {
            Event::Spawn { unit, recruit, .. } => {
                let body = &recruit.body;
                let fresh = body.id == *unit && body.aim.is_none() && body.dragging.is_none();
                return *unit == self.next_id()
                    && fresh
                    && usize::from(body.kind.0) < kinds
                    && self.grid.contains(body.at);
            }
            Event::Move { at, .. } | Event::Noise { at, .. } if !self.grid.contains(*at) => {
                return false;
            }
            Event::Aim { target, .. }
            | Event::Attack { target, .. }
            | Event::Takedown { target, .. }
            | Event::Heal { target, .. }
            | Event::Burst { by: target, .. } => Some(*target),
            Event::Drag { body: by, .. } | Event::Hurt { by, .. } | Event::Noise { by, .. } => *by,
            Event::Alert { source, .. } => *source,
            _ => None,
        };
        event.unit().iter().chain(&other).all(known)
    }

    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::Spawn { ref recruit, .. } => {
                let (name, personality, post) = (
                    recruit.name.clone(),
                    recruit.personality.clone(),
                    recruit.post.clone(),
                );
                let body = recruit.body;
                self.units.push(Unit {
                    body,
                    name,
                    personality,
                    post,
                    roles: Vec::new(),
                    heading: None,
                    saying: None,
                });
                self.alarm
                    .incoming
                    .take_if(|&mut (_, _, due)| due <= self.tick);
            }
            Event::Move { unit, at } => self.body_mut(unit).at = at,
            Event::Turn { unit, facing } => self.body_mut(unit).facing = facing,
            Event::Sprint { unit, rested_at } => self.body_mut(unit).rested_at = rested_at,
            Event::Crouch { unit, low } => self.body_mut(unit).low = low,
            Event::Drag { unit, body } => self.body_mut(unit).dragging = body,
            Event::Work { unit, chore, ticks } => self.body_mut(unit).chore = Some((chore, ticks)),
            Event::Cease { unit, .. } => {
                let body = self.body_mut(unit);
                (body.aim, body.chore) = (None, None);
            }
            Event::Load {
                unit,
                rounds,
                spare,
            } => {
                let body = self.body_mut(unit);
                (body.rounds, body.spare, body.chore) = (rounds, spare, None);
            }
            Event::Vanish { unit } => self.disable(unit, Condition::Gone),

            Event::Aim {
                unit,
                target,
                melee,
            } => {
                self.body_mut(unit).aim = Some(if melee {
                    Aim::Strike(target)
                } else {
                    Aim::Shot(target)
                });
            }
            Event::Overwatch { unit, at } => self.body_mut(unit).aim = Some(Aim::Ground(at)),
            Event::Attack { unit, melee, .. } => {
                let body = self.body_mut(unit);
                body.aim = None;
                body.rounds -= i32::from(!melee);
            }
            Event::Hurt { unit, amount, .. } => {
                let body = self.body_mut(unit);
                body.health = body.health.saturating_sub(amount).max(0);
            }
            Event::Stun { unit, until } => self.disable(unit, Condition::Stunned(until)),
            Event::Down { unit, how, until } => {
                let condition = match how {
                    Fall::Killed => Condition::Dead,
                    Fall::Wounded => Condition::Wounded,
                    Fall::KnockedOut => Condition::Asleep(until.unwrap_or(u32::MAX)),
                };
                self.disable(unit, condition);
                self.units[unit.index()].heading = None;
            }
            Event::Up { unit } => self.body_mut(unit).condition = Condition::Active,
            Event::Heal {
                unit,
                target,
                amount,
            } => {
                self.body_mut(unit).pouch.spend(Item::Medkit);
                let body = self.body_mut(target);
                body.health = body.health.saturating_add(amount);
            }

            Event::Throw {
                unit,
                item,
                at,
                due,
            } => {
                self.body_mut(unit).pouch.spend(item);
                self.devices.extend(due.map(|due| Device {
                    item,
                    at,
                    by: unit,
                    due,
                    running: false,
                }));
            }
            Event::Burst {
                item,
                at,
                by,
                until,
            } => {
                self.remove_device(item, at, false);
                self.devices.extend(until.map(|due| Device {
                    item,
                    at,
                    by,
                    due,
                    running: true,
                }));
            }
            Event::Expire { item, at } => self.remove_device(item, at, true),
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
                item,
            } => {
                if let Some(index) = self.finds.iter().position(|&found| found == (at, find)) {
                    self.finds.remove(index);
                }
                self.mission.loot += i32::from(find == Find::Loot);
                item.into_iter()
                    .for_each(|item| self.body_mut(unit).pouch.add(item));
            }
            Event::Bearer { unit } => (self.mission.bearer, self.mission.quarry) = (unit, None),
            Event::Radio { unit, .. } => self.body_mut(unit).chore = None,

            Event::Alert { unit, to, .. } => self.body_mut(unit).alert = to,
            Event::RoleGranted { unit, ref role, .. } => {
                self.units[unit.index()].roles.push(role.clone())
            }
            Event::RoleReleased { unit, ref role, .. } => {
                self.units[unit.index()].roles.retain(|held| held != role)
            }
            Event::Tactic { side, ref tactic } => {
                self.tactics
                    .get_mut(side as usize)
                    .into_iter()
                    .for_each(|slot| *slot = Some(tactic.clone()));
            }
            Event::Heading { unit, to } => self.units[unit.index()].heading = to,
            Event::Say { unit, ref line, .. } => {
                self.units[unit.index()].saying = Some((line.clone(), self.tick))
            }

            Event::Cap { side, cap } => self
                .caps
                .get_mut(side as usize)
                .into_iter()
                .for_each(|slot| *slot = cap),
            Event::Alarm { level, points } => {
                (self.alarm.level, self.alarm.points) = (level, points)
            }
            Event::Reinforcements { at, count, due } => {
                self.alarm.incoming = Some((at, count, due))
            }
            Event::Lockdown { ends } => self.time_limit = ends,
            Event::Mood { mood } => self.mood = mood,
            Event::Outcome { winner, ref reason } => self.outcome = Some((winner, reason.clone())),

            Event::Takedown { .. } | Event::Noise { .. } | Event::Shout { .. } => {}
        }
    }

    fn remove_device(&mut self, item: Item, at: crate::grid::Pos, running: bool) {
        let due = |device: &Device| {
            (device.item, device.at, device.running) == (item, at, running)
                && device.due <= self.tick
        };
        if let Some(index) = self.devices.iter().position(due) {
            self.devices.remove(index);
        }
    }
}
