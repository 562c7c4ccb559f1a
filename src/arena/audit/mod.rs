//! Counts AI faults and other statistics from a game's events, independently of the code that should prevent the
//! faults.

mod dither;
mod fights;
mod heist;

pub(crate) use fights::FightLog;
use heist::HeistLog;

use crate::ai::Rulebook;
use crate::grid::Pos;
use crate::protocol::{Alert, Cause, Event, Mood, Side, UnitId};
use crate::rules::{AbilityId, Name, Permit};
use dither::DitherWatch;
use serde::Serialize;

const STALL_TICKS: u32 = 20;
/// A unit that stays within this many steps of one tile is making no progress.
const SHUFFLE_STEPS: i32 = 2;
/// A unit has arrived once it has had no destination for this many ticks. A shorter gap does not reset the stall timer.
const ARRIVED_TICKS: u32 = 3;
/// A peak is followed by a lull if `LULL_TICKS` ticks with no attack on the squad begin within `LULL_WITHIN` ticks.
const LULL_WITHIN: u32 = 30;
const LULL_TICKS: u32 = 30;

/// Counts of things that a correct AI never does. `docs/commands.md` defines each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Faults {
    pub cap: u32,
    pub stall: u32,
    pub own_blast: u32,
    pub dither: u32,
    pub broken_aim: u32,
}

/// One unit's state, reconstructed from events.
#[derive(Clone, Debug)]
struct Tracked {
    side: Side,
    at: Pos,
    /// How many of its roles let it attack.
    permits: i32,
    /// Whether the unit has a destination.
    going: bool,
    idle_for: u32,
    /// The tile that the unit has stayed near, and for how many ticks.
    stuck_at: Pos,
    stuck_for: u32,
    /// The unit's throws that have not yet hurt anyone on its own side.
    clean_throws: Vec<AbilityId>,
}

impl Tracked {
    fn new(side: Side, at: Pos) -> Self {
        Self {
            side,
            at,
            permits: 0,
            going: false,
            idle_for: 0,
            stuck_at: at,
            stuck_for: 0,
            clean_throws: Vec::new(),
        }
    }

    fn note_progress(&mut self) {
        if self.going {
            self.idle_for = 0;
        } else {
            self.idle_for += 1;
        }
        let arrived = self.idle_for >= ARRIVED_TICKS;
        if arrived || self.at.steps_to(self.stuck_at) > SHUFFLE_STEPS {
            self.stuck_at = self.at;
            self.stuck_for = 0;
        } else {
            self.stuck_for += 1;
        }
    }
}

/// Accumulates statistics from one game's events.
#[derive(Clone, Debug, Default)]
pub(crate) struct Audit {
    pub faults: Faults,
    /// The number of throws and ability uses that can cause harm.
    pub throws: u32,
    pub attacks: u32,
    /// For each side, the largest number of units that held an attack permit or attacked in one tick.
    pub most_attackers: [usize; 2],
    /// The tick on which a guard first turned hostile, and the unit that he saw if sight was the cause.
    pub detected: Option<(u32, Option<UnitId>)>,
    /// The number of stress peaks, excluding any that the end of the game cut short.
    pub peaks: u32,
    pub lulls: u32,
    /// The unit and tick of each stall.
    pub stalls: Vec<(UnitId, u32)>,
    /// The unit and tick of each episode of dithering.
    pub dithers: Vec<(UnitId, u32)>,
    pub fights: FightLog,
    pub heist: HeistLog,
    dither_watch: DitherWatch,
    permit_roles: Vec<Name>,
    /// The abilities that count as an attack, and those that can hurt a friend.
    attacking: Vec<AbilityId>,
    dangerous: Vec<AbilityId>,
    units: Vec<Tracked>,
    caps: [Option<i32>; 2],
    /// The tick of the peak that is still waiting for a lull.
    open_peak: Option<u32>,
    /// The tick of the last attack on the squad.
    attacked_at: u32,
}

impl Audit {
    pub fn new(book: &Rulebook) -> Self {
        let mut audit = Self::default();
        for role in book.all_roles() {
            if role.permit == Some(Permit::Attack) {
                audit.permit_roles.push(role.name.as_str().into());
            }
        }
        for ability in book.rules.abilities.iter() {
            if ability.permit() == Some(Permit::Attack) {
                audit.attacking.push(ability.name);
            }
            if ability.is_dangerous() {
                audit.dangerous.push(ability.name);
            }
        }
        audit
    }

    /// Processes one tick's events. Call it for every tick, starting at tick 0.
    pub fn watch(&mut self, tick: u32, events: &[Event]) {
        // The cap changes at the end of a tick, so a new cap applies only from the next tick.
        let caps = self.caps;
        for event in events {
            self.note(tick, event);
            self.fights.note(tick, event);
            self.heist.note(event);
            if let Some(unit) = self.dither_watch.note(tick, event) {
                self.faults.dither += 1;
                self.dithers.push((unit, tick));
            }
        }
        self.faults.broken_aim = self.fights.broken_aims;
        self.check_caps(caps, events);
        self.check_stalls(tick);
        self.check_lull(tick);
    }

    fn check_caps(&mut self, caps: [Option<i32>; 2], events: &[Event]) {
        let mut attacking: Vec<bool> = self.units.iter().map(|unit| unit.permits > 0).collect();
        for event in events {
            match event {
                Event::Aim { unit, .. }
                | Event::Overwatch { unit, .. }
                | Event::Suppress { unit, .. }
                | Event::Attack { unit, .. } => {
                    attacking[unit.index()] = true;
                }
                Event::Ability { unit, ability, .. } | Event::Throw { unit, ability, .. }
                    if self.attacking.contains(ability) =>
                {
                    attacking[unit.index()] = true;
                }
                _ => {}
            }
        }
        for side in Side::FIGHTING {
            let count = self
                .units
                .iter()
                .zip(&attacking)
                .filter(|&(unit, &attacks)| attacks && unit.side == side)
                .count();
            let most = &mut self.most_attackers[side as usize];
            *most = count.max(*most);
            if caps[side as usize].is_some_and(|cap| count as i32 > cap) {
                self.faults.cap += 1;
            }
        }
    }

    fn check_stalls(&mut self, tick: u32) {
        for (id, unit) in (0..).map(UnitId).zip(&mut self.units) {
            unit.note_progress();
            if unit.stuck_for == STALL_TICKS {
                self.faults.stall += 1;
                self.stalls.push((id, tick));
            }
        }
    }

    /// Counts the open peak, once it is certain whether a lull followed it.
    fn check_lull(&mut self, tick: u32) {
        let Some(peak) = self.open_peak else {
            return;
        };
        let too_late = self.attacked_at > peak + LULL_WITHIN;
        let quiet_for_long_enough = tick >= self.attacked_at.max(peak) + LULL_TICKS;
        if too_late || quiet_for_long_enough {
            self.open_peak = None;
            self.peaks += 1;
            if !too_late {
                self.lulls += 1;
            }
        }
    }

    fn side(&self, unit: UnitId) -> Side {
        self.units[unit.index()].side
    }

    fn unit(&mut self, unit: UnitId) -> &mut Tracked {
        &mut self.units[unit.index()]
    }

    fn note(&mut self, tick: u32, event: &Event) {
        match *event {
            Event::Spawn {
                at, ref recruit, ..
            } => self.units.push(Tracked::new(recruit.body.side, at)),
            Event::Cap { side, cap } => self.caps[side as usize] = cap,
            Event::Move { unit, at } => self.unit(unit).at = at,
            Event::Heading { unit, to } => self.unit(unit).going = to.is_some(),
            Event::Down { unit, .. } | Event::Vanish { unit } | Event::Stun { unit, .. } => {
                self.unit(unit).going = false;
            }
            Event::RoleGranted { unit, ref role, .. } if self.permit_roles.contains(role) => {
                self.unit(unit).permits += 1;
            }
            Event::RoleReleased { unit, ref role, .. } if self.permit_roles.contains(role) => {
                self.unit(unit).permits -= 1;
            }
            Event::Attack { unit, target, .. } => self.note_attack(tick, unit, target),
            Event::Suppress { unit, .. } => self.unit(unit).stuck_for = 0,
            Event::Ability {
                unit,
                ability,
                target: Some(target),
                ..
            } if self.attacking.contains(&ability) => self.note_attack(tick, unit, target),
            Event::Throw { unit, ability, .. } | Event::Ability { unit, ability, .. }
                if self.dangerous.contains(&ability) =>
            {
                self.throws += 1;
                self.unit(unit).clean_throws.push(ability);
            }
            Event::Hurt {
                unit,
                by: Some(by),
                ability: Some(ability),
                amount: 1..,
                ..
            } if self.side(unit) == self.side(by) => {
                self.note_own_blast(by, ability);
            }
            Event::Alert {
                unit,
                to: Alert::Hostile,
                cause,
                source,
                ..
            } if self.side(unit) != Side::Blue && self.detected.is_none() => {
                let seen = source.filter(|_| cause == Cause::Sight);
                self.detected = Some((tick, seen));
            }
            Event::Mood { mood: Mood::Peak } if self.open_peak.is_none() => {
                self.open_peak = Some(tick)
            }
            _ => {}
        }
    }

    fn note_attack(&mut self, tick: u32, attacker: UnitId, target: UnitId) {
        self.attacks += 1;
        self.unit(attacker).stuck_for = 0;
        if self.side(target) == Side::Blue {
            self.attacked_at = tick;
        }
    }

    /// Counts at most one fault per throw, however many allies it hurts.
    fn note_own_blast(&mut self, thrower: UnitId, ability: AbilityId) {
        let clean = &mut self.unit(thrower).clean_throws;
        if let Some(index) = clean.iter().position(|&thrown| thrown == ability) {
            clean.remove(index);
            self.faults.own_blast += 1;
        }
    }
}
