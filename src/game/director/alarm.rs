//! The alarm, which rises with time, reports and kills, and never falls.

use super::Director;
use crate::protocol::{Event, Fall, Message, Side, UnitId};
use crate::rules::{Rules, Stat, Trait};
use crate::world::{Resolver, World};

/// A description of each alarm level's effect, starting at level 1.
pub(crate) const ALARM_LEVELS: [&str; 5] = [
    "an extra patrol",
    "wary guards",
    "another squad",
    "one more attack slot",
    "lockdown",
];
const SWEEP: i32 = 1;
const ANOTHER_SQUAD: i32 = 3;
pub(super) const MORE_GUNS: i32 = 4;
pub(super) const LOCKDOWN: i32 = ALARM_LEVELS.len() as i32;

/// Radio calls and tripped beams within this many ticks of a report count as part of that report.
const REPORT_TICKS: u32 = 25;

impl World {
    /// The total alarm points from time, reports and kills, scaled by difficulty.
    pub fn alarm_points(&self, rules: &Rules) -> i32 {
        let points = self.alarm.points + self.tick as i32 * self.alarm_per_tick(rules);
        points.saturating_mul(rules.numbers.pressure(self.difficulty).alarm_rate) / 100
    }

    /// Returns the ticks until the next alarm level if nothing is reported, or `None` if time adds no points.
    pub fn ticks_to_next_alarm(&self, rules: &Rules) -> Option<i32> {
        let rate = rules.numbers.pressure(self.difficulty).alarm_rate * self.alarm_per_tick(rules);
        if rate <= 0 {
            return None;
        }
        let short = self.points_short_of_next_alarm(rules).max(0);
        Some((100 * short + rate - 1) / rate)
    }

    fn alarm_per_tick(&self, rules: &Rules) -> i32 {
        self.crew_stat(rules, Stat::AlarmPerTick, 1)
    }

    fn points_short_of_next_alarm(&self, rules: &Rules) -> i32 {
        (self.alarm.level + 1) * rules.numbers.alarm.level_points - self.alarm_points(rules)
    }
}

/// Returns the guards with radios who were killed or wounded by damage this tick. A guard who bleeds to death is
/// excluded, because he was counted when he fell.
pub(super) fn shot_down(resolver: &Resolver) -> impl Iterator<Item = UnitId> {
    let fell = |event: &Event| match *event {
        Event::Down {
            how: Fall::Killed | Fall::Wounded,
            unit,
            ..
        } => Some(unit),
        _ => None,
    };
    let is_reported = |&fallen: &UnitId| {
        let body = resolver.world.body(fallen);
        let was_hurt = resolver
            .events
            .iter()
            .any(|event| matches!(*event, Event::Hurt { unit, .. } if unit == fallen));
        was_hurt && body.side != Side::Blue && resolver.rules.kind(body.kind).is(Trait::Radio)
    };
    resolver.events.iter().filter_map(fell).filter(is_reported)
}

impl Director {
    /// Adds this tick's alarm points, and raises the alarm one level if the points from earlier ticks reach it.
    pub(super) fn raise_alarm(&mut self, resolver: &mut Resolver) {
        let rules = resolver.rules;
        let earned = self.points_earned(resolver);
        let points = resolver.world.alarm.points + earned;
        let level = resolver.world.alarm.level;
        if level < LOCKDOWN && resolver.world.points_short_of_next_alarm(rules) <= 0 {
            self.reach_level(level + 1, points, resolver);
        } else if earned != 0 {
            let fallen = shot_down(resolver).next();
            resolver.emit(Event::Alarm {
                level,
                points,
                fallen,
            });
        }
    }

    fn reach_level(&mut self, level: i32, points: i32, resolver: &mut Resolver) {
        let fallen = shot_down(resolver).next();
        resolver.emit(Event::Alarm {
            level,
            points,
            fallen,
        });
        self.is_squad_wanted |= level == SWEEP;
        if level == ANOTHER_SQUAD {
            self.owed = resolver
                .rules
                .numbers
                .pressure(resolver.world.difficulty)
                .wave;
        }
        if level == LOCKDOWN {
            let deadline = resolver.world.tick + resolver.rules.numbers.alarm.lockdown_ticks;
            let ends = deadline.min(resolver.world.time_limit);
            resolver.emit(Event::Lockdown { ends });
        }
    }

    /// Returns the alarm points for this tick's reports and kills, and stores any new report in `self.report`.
    fn points_earned(&mut self, resolver: &Resolver) -> i32 {
        let numbers = &resolver.rules.numbers.alarm;
        let now = resolver.world.tick;
        let mut points = numbers.kill_points * shot_down(resolver).count() as i32;
        for event in resolver.events.iter() {
            if let Event::Radio {
                message: Message { at, .. },
                ..
            }
            | Event::Beam { at, .. } = *event
                && self.is_new_report(now)
            {
                self.report = Some((at, now));
                points += resolver.world.crew_stat(
                    resolver.rules,
                    Stat::ReportPoints,
                    numbers.report_points,
                );
            }
        }
        points
    }

    fn is_new_report(&self, now: u32) -> bool {
        self.report
            .is_none_or(|(_, tick)| now >= tick + REPORT_TICKS)
    }
}
