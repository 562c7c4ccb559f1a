//! The AI director, which paces a mission. It reads the whole world but passes no information to the guards.

mod alarm;
mod arrivals;
mod call_out;

pub(crate) use alarm::ALARM_LEVELS;

use crate::grid::Pos;
use crate::protocol::{Aim, Alert, Body, Event, Find, Mood, Side};
use crate::rules::{Random, Rules, Stat, Trait};
use crate::world::{Resolver, World};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

pub(crate) const MAX_STRESS: i32 = 1000;
/// The percentage of stress that carries over to the next tick.
const STRESS_KEPT_PERCENT: i32 = 95;
const STRESS_PER_DAMAGE: i32 = 60;
const STRESS_PER_FALL: i32 = 150;
const STRESS_PER_AIM: i32 = 30;
/// Added on every tick for each hostile guard within `PURSUIT_RANGE` of an operative.
const STRESS_PER_PURSUER: i32 = 5;
const PURSUIT_RANGE: i32 = 8;
const MAX_PURSUERS: usize = 4;
/// How many past ticks the stress history keeps.
const CURVE_TICKS: usize = 44;

const SUPPLY_DROPS: u32 = 2;
/// Supplies are dropped within this many steps of the operative who needs them most.
const SUPPLY_STEPS: i32 = 14;
/// When ranking operatives by need, one point of health counts as this many rounds.
const ROUNDS_PER_HEALTH: i32 = 2;

/// Measures the stress on the squad and eases off after a peak: it delays reinforcements, lowers the attacker cap and
/// drops supplies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Director {
    pub stress: i32,
    /// The stress on recent ticks, oldest first.
    pub curve: VecDeque<i32>,
    /// The tick on which the pacing phase last changed.
    pub since: u32,
    /// The base attacker cap that the director adjusts, or `None` if the cap is fixed.
    pub usual_cap: Option<i32>,
    /// The guards in a squad that the alarm has earned, and that has not been announced yet.
    pub owed: i32,
    /// Whether a report is waiting for a standby squad to be called out.
    #[serde(default)]
    pub is_squad_wanted: bool,
    /// Whether the one squad that `response = true` promises has come.
    #[serde(default)]
    pub(super) has_sent_response: bool,
    /// The latest position that control was given, true or false.
    pub scene: Option<Pos>,
    /// When false, the director never eases off: it does not delay reinforcements, lower the cap or drop supplies.
    pub(super) acts: bool,
    pub(super) drops: u32,
    /// The position and tick of the guards' last report. Reinforcements are sent there.
    pub(super) report: Option<(Pos, u32)>,
    pub(super) random: Random,
}

impl Director {
    pub fn new(seed: u64, usual_cap: Option<i32>, acts: bool) -> Self {
        let random = Random::stream(seed, "director", 0);
        Self {
            stress: 0,
            curve: VecDeque::new(),
            since: 0,
            usual_cap,
            owed: 0,
            is_squad_wanted: false,
            has_sent_response: false,
            scene: None,
            acts,
            drops: 0,
            report: None,
            random,
        }
    }

    /// Runs the director for one tick. Call it after the tick's actions have been resolved.
    pub fn direct(&mut self, resolver: &mut Resolver) {
        self.measure_stress(resolver.world, resolver.events);
        self.change_phase(resolver);
        self.raise_alarm(resolver);
        self.set_cap(resolver);
        self.reinforce(resolver);
        self.call_out(resolver);
    }

    /// Damage, downed operatives, being aimed at and pursuit add stress, which decays by 5% per tick.
    fn measure_stress(&mut self, world: &World, events: &[Event]) {
        let kept = self.stress * STRESS_KEPT_PERCENT / 100;
        let shocks: i32 = events.iter().map(|event| shock(world, event)).sum();
        let pursuit = STRESS_PER_PURSUER * pursuers(world).min(MAX_PURSUERS) as i32;
        self.stress = (kept + shocks + pursuit).min(MAX_STRESS);
        while self.curve.len() > CURVE_TICKS {
            self.curve.pop_front();
        }
        self.curve.push_back(self.stress);
    }

    fn change_phase(&mut self, resolver: &mut Resolver) {
        let numbers = &resolver.rules.numbers.director;
        let world = &*resolver.world;
        let lasted = world.tick.saturating_sub(self.since);
        let mood = match world.mood {
            Mood::BuildUp | Mood::Relax if self.stress >= numbers.peak_stress => Mood::Peak,
            Mood::Peak if lasted >= numbers.peak_ticks => Mood::Fade,
            Mood::Fade if self.stress <= numbers.calm_stress => Mood::Relax,
            Mood::Relax if lasted >= numbers.relax_ticks => Mood::BuildUp,
            _ => return,
        };
        self.since = world.tick;
        resolver.emit(Event::Mood { mood });
        if mood == Mood::Relax && self.acts && self.drops < SUPPLY_DROPS {
            self.drop_supplies(resolver);
        }
    }

    fn drop_supplies(&mut self, resolver: &mut Resolver) {
        if let Some(at) = place_for_supplies(resolver.world, resolver.rules) {
            self.drops += 1;
            resolver.emit(Event::Place {
                find: Find::Supplies,
                at,
            });
        }
    }

    pub(super) fn is_easing_off(&self, world: &World) -> bool {
        self.acts && world.mood != Mood::BuildUp && world.alarm.level < alarm::LOCKDOWN
    }

    fn set_cap(&self, resolver: &mut Resolver) {
        let Some(usual_cap) = self.usual_cap else {
            return;
        };
        let world = &*resolver.world;
        let mut cap = world.crew_stat(resolver.rules, Stat::EnemyAttackers, usual_cap);
        let rallies = |guard: &Body| {
            guard.alert.is_roused() && resolver.rules.kind(guard.kind).is(Trait::Rallies)
        };
        if world.standing(Side::Red).any(rallies) {
            cap += 1;
        }
        if world.alarm.level >= alarm::MORE_GUNS {
            cap += 1;
        }
        if self.is_easing_off(world) && world.mood != Mood::Peak {
            cap -= 1;
        }
        let bounds = &resolver.rules.numbers.attackers;
        let cap = Some(cap.clamp(bounds.floor, bounds.ceiling));
        // Do not lower the cap below the number of attacks that have already been announced.
        let announced = |guard: &&Body| guard.aim.and_then(Aim::target).is_some();
        let is_in_use = cap < Some(world.standing(Side::Red).filter(announced).count() as i32);
        if cap != world.cap(Side::Red) && !is_in_use {
            resolver.emit(Event::Cap {
                side: Side::Red,
                cap,
            });
        }
    }
}

/// The stress that an event adds.
fn shock(world: &World, event: &Event) -> i32 {
    let is_blue = |unit| world.body(unit).side == Side::Blue;
    match *event {
        Event::Hurt { unit, amount, .. } if is_blue(unit) => STRESS_PER_DAMAGE * amount,
        Event::Down { unit, .. } if is_blue(unit) => STRESS_PER_FALL,
        Event::Aim { target, .. } if is_blue(target) => STRESS_PER_AIM,
        _ => 0,
    }
}

fn pursuers(world: &World) -> usize {
    world
        .standing(Side::Red)
        .filter(|guard| is_pursuing(world, guard))
        .count()
}

fn is_pursuing(world: &World, guard: &Body) -> bool {
    guard.alert == Alert::Hostile
        && world
            .standing(Side::Blue)
            .any(|operative| operative.at.within(guard.at, PURSUIT_RANGE))
}

/// Finds an empty tile that no unit can see, a short walk from the operative lowest on health and ammunition.
fn place_for_supplies(world: &World, rules: &Rules) -> Option<Pos> {
    let neediest = world
        .fighters(rules, Side::Blue)
        .min_by_key(|body| ROUNDS_PER_HEALTH * body.health + body.rounds + body.spare)?;
    let near = world.grid.flood(neediest.at, SUPPLY_STEPS, |_| true);
    near.into_iter()
        .map(|(at, _)| at)
        .find(|&at| is_bare(world, at) && !is_watched(world, rules, at))
}

fn is_bare(world: &World, at: Pos) -> bool {
    !world.grid.tile(at).is_door()
        && !world.site.has_a_beam_at(at)
        && world.finds.iter().all(|&(taken, _)| taken != at)
}

fn is_watched(world: &World, rules: &Rules, at: Pos) -> bool {
    world
        .bodies()
        .any(|body| body.standing() && (body.at == at || world.sees(rules, body, at)))
}
