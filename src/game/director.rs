//! The alarm, and the director who paces a mission. It sees everything, and tells the guards nothing.

use super::setup::recruit;
use crate::content::map::Placement;
use crate::grid::Pos;
use crate::protocol::{Alert, Event, Fall, Find, Mood, Side};
use crate::rules::{Perk, Random, Rules};
use crate::world::{Resolver, World};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// What each level of the alarm brings, from level 1.
pub(crate) const ALARM_LEVELS: [&str; 5] = [
    "an extra patrol",
    "wary guards",
    "reinforcements",
    "more guns on you",
    "lockdown",
];
pub(crate) const MOST_STRESS: i32 = 1000;
/// Calls this close together are one report.
const REPORT_TICKS: u32 = 25;
const FRESH_REPORT_TICKS: u32 = 60;
const SUPPLY_DROPS: u32 = 2;
const CURVE_TICKS: usize = 44;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Director {
    pub stress: i32,
    /// The stress of the last ticks, oldest first.
    pub curve: VecDeque<i32>,
    /// When the phase last changed.
    pub since: u32,
    /// The cap that it varies; `None` when the cap is fixed.
    pub usual_cap: Option<i32>,
    /// Guards whom the alarm has called, and who have yet to be sent in.
    pub owed: i32,
    /// When false it only watches: guards come the moment they are called, and the cap stays put.
    acts: bool,
    drops: u32,
    /// The place and time of the guards' last radio report, which is where reinforcements are posted.
    report: Option<(Pos, u32)>,
    random: Random,
}

impl World {
    /// Points toward the alarm's levels: from time, reports and kills.
    pub fn alarm_points(&self, rules: &Rules) -> i32 {
        let time = if self.perks.contains(&Perk::Forgery) {
            0
        } else {
            self.tick as i32
        };
        (time + self.alarm.points) * rules.numbers.pressure(self.difficulty).alarm_rate / 100
    }

    /// How long until the next level, if nothing is reported; `None` when time alone will not bring it.
    pub fn ticks_to_next_alarm(&self, rules: &Rules) -> Option<i32> {
        let rate = rules.numbers.pressure(self.difficulty).alarm_rate;
        let short =
            (self.alarm.level + 1) * rules.numbers.alarm.level_points - self.alarm_points(rules);
        (rate > 0 && !self.perks.contains(&Perk::Forgery))
            .then(|| (100 * short.max(0) + rate - 1) / rate)
    }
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
            acts,
            drops: 0,
            report: None,
            random,
        }
    }

    pub fn direct(&mut self, resolver: &mut Resolver) {
        self.measure_stress(resolver.world, resolver.events);
        self.change_phase(resolver);
        self.raise_alarm(resolver);
        self.set_cap(resolver);
        self.reinforce(resolver);
    }

    /// Wounds, near misses and pursuit add to it, and it ebbs by a twentieth a tick.
    fn measure_stress(&mut self, world: &World, events: &[Event]) {
        let blue = |unit| world.body(unit).side == Side::Blue;
        let shock = |event: &Event| match *event {
            Event::Hurt { unit, amount, .. } if blue(unit) => 60 * amount,
            Event::Down { unit, .. } if blue(unit) => 150,
            Event::Aim { target, .. } if blue(target) => 30,
            _ => 0,
        };
        let hostile = world
            .standing(Side::Red)
            .filter(|guard| guard.alert == Alert::Hostile);
        let pursuers = hostile
            .filter(|guard| {
                world
                    .standing(Side::Blue)
                    .any(|it| it.at.within(guard.at, 8))
            })
            .count();
        let added = events.iter().map(shock).sum::<i32>() + 5 * pursuers.min(4) as i32;
        self.stress = (self.stress * 19 / 20 + added).min(MOST_STRESS);
        self.curve
            .drain(..self.curve.len().saturating_sub(CURVE_TICKS));
        self.curve.push_back(self.stress);
    }

    fn change_phase(&mut self, resolver: &mut Resolver) {
        let (numbers, world) = (&resolver.rules.numbers.director, &*resolver.world);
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

    /// Leaves a crate a short walk from the worst-off operative, where nobody is looking.
    fn drop_supplies(&mut self, resolver: &mut Resolver) {
        let (world, rules) = (&*resolver.world, resolver.rules);
        let Some(needy) = world
            .fighters(rules, Side::Blue)
            .min_by_key(|body| 2 * body.health + body.rounds + body.spare)
        else {
            return;
        };
        let unseen = |at: Pos| {
            !world
                .bodies()
                .any(|body| body.standing() && (body.at == at || world.sees(rules, body, at)))
        };
        let bare = |at: Pos| {
            !world.grid.tile(at).is_door() && world.finds.iter().all(|&(taken, _)| taken != at)
        };
        let mut near = world
            .grid
            .flood(needy.at, 14, |_| true)
            .into_iter()
            .map(|(at, _)| at);
        if let Some(at) = near.find(|&at| bare(at) && unseen(at)) {
            self.drops += 1;
            resolver.emit(Event::Place {
                find: Find::Supplies,
                at,
            });
        }
    }

    fn raise_alarm(&mut self, resolver: &mut Resolver) {
        let (numbers, now) = (&resolver.rules.numbers, resolver.world.tick);
        let (mut level, mut points) = (resolver.world.alarm.level, resolver.world.alarm.points);
        for event in resolver.events.iter() {
            match *event {
                Event::Radio { message, .. }
                    if self
                        .report
                        .is_none_or(|(_, tick)| now >= tick + REPORT_TICKS) =>
                {
                    self.report = Some((message.at, now));
                    points += numbers.alarm.report_points;
                }
                Event::Down {
                    how: Fall::Killed,
                    unit,
                    ..
                } if resolver.world.body(unit).side != Side::Blue => {
                    points += numbers.alarm.kill_points;
                }
                _ => {}
            }
        }
        let top = ALARM_LEVELS.len() as i32;
        let rises = level < top
            && resolver.world.alarm_points(resolver.rules)
                >= (level + 1) * numbers.alarm.level_points;
        level += i32::from(rises);
        if rises || points != resolver.world.alarm.points {
            resolver.emit(Event::Alarm { level, points });
        }
        if rises {
            self.owed += [1, 0, numbers.pressure(resolver.world.difficulty).wave]
                [(level as usize - 1).min(2)];
        }
        if rises && level == top {
            resolver.emit(Event::Lockdown {
                ends: resolver
                    .world
                    .time_limit
                    .min(now + numbers.alarm.lockdown_ticks),
            });
        }
    }

    fn easing_off(&self, world: &World) -> bool {
        self.acts && world.mood != Mood::BuildUp && world.alarm.level < ALARM_LEVELS.len() as i32
    }

    fn set_cap(&self, resolver: &mut Resolver) {
        let (Some(usual), world) = (self.usual_cap, &*resolver.world) else {
            return;
        };
        let bounds = &resolver.rules.numbers.attackers;
        let eased = self.easing_off(world) && world.mood != Mood::Peak;
        let cap = Some(
            (usual + i32::from(world.alarm.level >= 4) - i32::from(eased))
                .clamp(bounds.floor, bounds.ceiling),
        );
        if cap != world.cap(Side::Red) {
            resolver.emit(Event::Cap {
                side: Side::Red,
                cap,
            });
        }
    }

    fn reinforce(&mut self, resolver: &mut Resolver) {
        let (world, rules) = (&*resolver.world, resolver.rules);
        match world.alarm.incoming {
            None if self.owed > 0 && !self.easing_off(world) => {
                // They never arrive on top of the squad, if any entrance allows otherwise.
                let clear = |at: &&Pos| {
                    world
                        .standing(Side::Blue)
                        .all(|body| !body.at.within(**at, 10))
                };
                let open: Vec<Pos> = world
                    .mission
                    .entrances
                    .iter()
                    .filter(clear)
                    .copied()
                    .collect();
                let Some(&at) = self.random.pick(&open).or(world.mission.entrances.first()) else {
                    return;
                };
                let (count, due) = (
                    std::mem::take(&mut self.owed),
                    world.tick + rules.numbers.alarm.warning_ticks,
                );
                resolver.emit(Event::Reinforcements { at, count, due });
            }
            Some((gate, count, due)) if due <= world.tick => {
                let post = self
                    .report
                    .map(|(at, _)| at)
                    .or(world.sites().next())
                    .or(world.mission.exits.first().copied());
                let beat = post
                    .and_then(|post| world.grid.reachable_near(post, gate))
                    .unwrap_or(gate);
                let beats = world.grid.flood(beat, 10, |_| true);
                let free = world
                    .grid
                    .flood(gate, 4, |_| true)
                    .into_iter()
                    .filter(|&(at, _)| world.standing_at(at).is_none());
                for (at, _) in free.take(count as usize).collect::<Vec<_>>() {
                    let beat = self.random.pick(&beats).map_or(beat, |&(at, _)| at);
                    let placement = Placement {
                        patrol: Some(vec![beat, at]),
                        ..Placement::new("guard", Side::Red, at)
                    };
                    let mut guard = recruit(resolver.world, rules, self.random.next(), &placement);
                    // Those called in by a fresh report come looking.
                    if self
                        .report
                        .is_some_and(|(_, tick)| due < tick + FRESH_REPORT_TICKS)
                    {
                        guard.body.alert = Alert::Searching;
                    }
                    resolver.spawn(guard);
                }
            }
            _ => {}
        }
    }
}
