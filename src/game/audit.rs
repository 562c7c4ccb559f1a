//! Counts faults and other measures from a game's events alone, apart from the code that should prevent them.

use crate::ai::script::{Permit, Playbook};
use crate::grid::Pos;
use crate::protocol::{Alert, Cause, Event, Mood, Side, UnitId};
use crate::rules::{Item, Name};
use serde::Serialize;

const STALL_TICKS: u32 = 20;
/// Staying within this many steps of one tile is shuffling.
const SHUFFLE_STEPS: i32 = 2;
/// A unit has arrived once it has had nowhere to go for this long; a shorter gap is dithering.
const ARRIVED_TICKS: u32 = 3;
/// A peak is followed by a lull if, within `LULL_WITHIN` ticks, there begin `LULL_TICKS` with no attack on the squad.
const LULL_WITHIN: u32 = 30;
const LULL_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Faults {
    pub cap: u32,
    pub stall: u32,
    pub own_blast: u32,
}

#[derive(Clone, Debug)]
struct Tracked {
    side: Side,
    at: Pos,
    permits: i32,
    going: bool,
    idle_for: u32,
    /// Where it has been stuck, and for how many ticks.
    rut: (Pos, u32),
    /// Its throws that have hurt nobody of its own side yet.
    clean_throws: Vec<Item>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Audit {
    pub faults: Faults,
    /// Of things that can hurt.
    pub throws: u32,
    pub attacks: u32,
    /// The most units of each side that held the permit or attacked in one tick.
    pub most_attackers: [usize; 2],
    /// When a guard first turned hostile, and whom he saw, if sight was the cause.
    pub detected: Option<(u32, Option<UnitId>)>,
    /// Peaks that the end of the game cuts short are left out.
    pub peaks: u32,
    pub lulls: u32,
    /// Each stall: who, and when.
    pub stalls: Vec<(UnitId, u32)>,
    permit_roles: Vec<Name>,
    units: Vec<Tracked>,
    caps: [Option<i32>; 2],
    /// The peak that has had no lull yet, and the last attack on the squad.
    open_peak: Option<u32>,
    attacked_at: u32,
}

impl Audit {
    pub fn new(playbook: &Playbook) -> Self {
        let attacking = playbook
            .roles
            .iter()
            .filter(|role| role.permit == Some(Permit::Attack));
        Self {
            permit_roles: attacking.map(|role| role.name.as_str().into()).collect(),
            ..Self::default()
        }
    }

    /// Takes every tick's events, from tick 0.
    pub fn watch(&mut self, tick: u32, events: &[Event]) {
        // A change of cap is made at the end of a tick, and binds from the next.
        let caps = self.caps;
        events.iter().for_each(|event| self.note(tick, event));

        let mut attacking: Vec<bool> = self.units.iter().map(|unit| unit.permits > 0).collect();
        let attacks = events.iter().filter(|it| {
            matches!(
                it,
                Event::Aim { .. } | Event::Overwatch { .. } | Event::Attack { .. }
            )
        });
        attacks
            .filter_map(Event::unit)
            .for_each(|unit| attacking[unit.index()] = true);
        for side in Side::FIGHTING {
            let count = self
                .units
                .iter()
                .zip(&attacking)
                .filter(|&(unit, &attacks)| attacks && unit.side == side)
                .count();
            self.most_attackers[side as usize] = self.most_attackers[side as usize].max(count);
            self.faults.cap += u32::from(caps[side as usize].is_some_and(|cap| count as i32 > cap));
        }

        for (unit, id) in self.units.iter_mut().zip((0..).map(UnitId)) {
            unit.idle_for = if unit.going { 0 } else { unit.idle_for + 1 };
            let free =
                unit.idle_for >= ARRIVED_TICKS || unit.at.steps_to(unit.rut.0) > SHUFFLE_STEPS;
            unit.rut = if free {
                (unit.at, 0)
            } else {
                (unit.rut.0, unit.rut.1 + 1)
            };
            if unit.rut.1 == STALL_TICKS {
                self.faults.stall += 1;
                self.stalls.push((id, tick));
            }
        }

        let settled = |peak: &mut u32| {
            tick >= self.attacked_at.max(*peak) + LULL_TICKS
                || self.attacked_at > *peak + LULL_WITHIN
        };
        if let Some(peak) = self.open_peak.take_if(settled) {
            self.peaks += 1;
            self.lulls += u32::from(self.attacked_at <= peak + LULL_WITHIN);
        }
    }

    fn note(&mut self, tick: u32, event: &Event) {
        let side = |unit: UnitId| self.units[unit.index()].side;
        match *event {
            Event::Spawn {
                at, ref recruit, ..
            } => {
                let side = recruit.body.side;
                self.units.push(Tracked {
                    side,
                    at,
                    permits: 0,
                    going: false,
                    idle_for: 0,
                    rut: (at, 0),
                    clean_throws: Vec::new(),
                });
            }
            Event::Cap { side, cap } => self.caps[side as usize] = cap,
            Event::Move { unit, at } => self.units[unit.index()].at = at,
            Event::Heading { unit, to } => self.units[unit.index()].going = to.is_some(),
            Event::Down { unit, .. } | Event::Vanish { unit } | Event::Stun { unit, .. } => {
                self.units[unit.index()].going = false
            }
            Event::RoleGranted { unit, ref role, .. } if self.permit_roles.contains(role) => {
                self.units[unit.index()].permits += 1
            }
            Event::RoleReleased { unit, ref role, .. } if self.permit_roles.contains(role) => {
                self.units[unit.index()].permits -= 1
            }
            Event::Attack { unit, target, .. } => {
                self.attacks += 1;
                self.attacked_at = if side(target) == Side::Blue {
                    tick
                } else {
                    self.attacked_at
                };
                self.units[unit.index()].rut.1 = 0;
            }
            Event::Throw { unit, item, .. } if item.is_dangerous() => {
                self.throws += 1;
                self.units[unit.index()].clean_throws.push(item);
            }
            Event::Hurt {
                unit,
                by: Some(by),
                item: Some(item),
                amount: 1..,
            } if side(unit) == side(by) => {
                let clean = &mut self.units[by.index()].clean_throws;
                self.faults.own_blast += u32::from(
                    clean
                        .iter()
                        .position(|&it| it == item)
                        .map(|index| clean.remove(index))
                        .is_some(),
                );
            }
            Event::Alert {
                unit,
                to: Alert::Hostile,
                cause,
                source,
                ..
            } if side(unit) != Side::Blue => {
                self.detected = self
                    .detected
                    .or(Some((tick, source.filter(|_| cause == Cause::Sight))));
            }
            Event::Mood { mood: Mood::Peak } => self.open_peak = self.open_peak.or(Some(tick)),
            _ => {}
        }
    }
}
