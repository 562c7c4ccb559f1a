//! Measures how readable a fight is: whether announced attacks happen, how long roles are held, and callout counts.

use crate::protocol::SquadState;
use crate::protocol::{Event, Fall, UnitId};
use crate::rules::Name;
use std::collections::BTreeMap;

/// An attack that a unit has announced but not yet carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pending {
    Aim,
    Throw,
}

/// The fight statistics of one game.
#[derive(Clone, Debug, Default)]
pub(crate) struct FightLog {
    pub aims: u32,
    pub aims_landed: u32,
    /// Announced attacks that were abandoned although nothing interrupted them.
    pub broken_aims: u32,
    pub callouts: u32,
    pub rushes: u32,
    /// Ticks of suppressing fire.
    pub suppression: u32,
    /// The number of bleeding units that were revived.
    pub revivals: u32,
    /// For each role, how many ticks each completed assignment lasted.
    pub tenures: BTreeMap<Name, Vec<u32>>,
    pending: BTreeMap<UnitId, Pending>,
    held_since: BTreeMap<(UnitId, Name), u32>,
    bleeding: Vec<UnitId>,
    on_standby: Vec<UnitId>,
    /// Whether a standby squad has left its guardroom.
    pub has_deployed: bool,
}

impl FightLog {
    pub(super) fn note(&mut self, tick: u32, event: &Event) {
        match *event {
            Event::Aim { unit, rush, .. } => {
                self.aims += 1;
                self.rushes += u32::from(rush);
                self.announce(unit, Pending::Aim);
            }
            Event::WindUp { unit, .. } => self.announce(unit, Pending::Throw),
            Event::Attack { unit, .. }
            | Event::Ability { unit, .. }
            | Event::Throw { unit, .. } => {
                let announced = self.pending.remove(&unit);
                if announced == Some(Pending::Aim) {
                    self.aims_landed += 1;
                }
            }
            Event::Cease { unit, spoiled } => {
                let announced = self.pending.remove(&unit);
                if announced.is_some() && !spoiled {
                    self.broken_aims += 1;
                }
            }
            Event::Stun { unit, .. } | Event::Vanish { unit } => {
                self.pending.remove(&unit);
            }
            Event::Down { unit, how, until } => {
                // Keep the pending aim, because a unit that goes down can still fire on the same tick.
                self.bleeding.retain(|&other| other != unit);
                if how == Fall::Wounded && until.is_some() {
                    self.bleeding.push(unit);
                }
            }
            Event::Up { unit } => {
                self.pending.remove(&unit);
                if self.bleeding.contains(&unit) {
                    self.bleeding.retain(|&other| other != unit);
                    self.revivals += 1;
                }
            }
            Event::Squad {
                ref members, state, ..
            } => self.note_squad(tick, members, state),
            Event::Suppress { .. } => self.suppression += 1,
            Event::Say { .. } => self.callouts += 1,
            Event::RoleGranted { unit, ref role, .. } => {
                self.held_since.insert((unit, role.clone()), tick);
            }
            Event::RoleReleased { unit, ref role, .. } => {
                if let Some(since) = self.held_since.remove(&(unit, role.clone()))
                    && !self.on_standby.contains(&unit)
                {
                    self.tenures
                        .entry(role.clone())
                        .or_default()
                        .push(tick - since);
                }
            }
            _ => {}
        }
    }

    fn announce(&mut self, unit: UnitId, attack: Pending) {
        if self.pending.insert(unit, attack).is_some() {
            self.broken_aims += 1;
        }
    }

    /// Time spent in the guardroom does not count toward a role's tenure.
    fn note_squad(&mut self, tick: u32, members: &[UnitId], state: SquadState) {
        for member in self.on_standby.extract_if(.., |it| members.contains(it)) {
            self.has_deployed |= state != SquadState::Standby;
            let held = self
                .held_since
                .iter_mut()
                .filter(|((unit, _), _)| *unit == member);
            held.for_each(|(_, since)| *since = tick);
        }
        if state == SquadState::Standby {
            self.on_standby.extend(members);
        }
    }
}
