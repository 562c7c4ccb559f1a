//! Resolves melee takedowns and knockouts.

use super::Resolver;
use crate::protocol::{Body, Event, Fall, Sound, Teamwork, UnitId};
use crate::rules::{Stat, Trait};

impl Resolver<'_> {
    pub(super) fn take_down(&mut self, by: &Body, target: UnitId) {
        let victim = *self.world.body(target);
        if !victim.standing() {
            return;
        }
        let numbers = &self.rules.numbers;
        let is_helmeted = self.profile(&victim).has(Stat::Helmet);
        let is_strong = self.rules.kind(by.kind).is(Trait::Strong);
        self.emit(Event::Takedown {
            unit: by.id,
            target,
            overpowered: is_strong
                && (is_helmeted || self.rules.kind(victim.kind).is(Trait::Burly)),
        });
        if is_helmeted
            && !is_strong
            && let Some(second) = self.world.second(self.rules, by, &victim)
        {
            self.emit(Event::Teamwork {
                unit: by.id,
                with: second.id,
                deed: Teamwork::Helmet,
            });
        }
        self.steal_card(by.id, target);
        let ticks = self
            .profile(&victim)
            .ticks(Stat::FallTicks, numbers.body.sleep_ticks);
        self.knock_out(by, target, ticks);
        self.noise(
            Sound::Scuffle,
            victim.at,
            self.profile(by).takedown_loudness(&self.profile(&victim)),
            by.id,
        );
        self.recharge(by);
        let found = self.profile(by).stat(Stat::TakedownRounds, 0);
        if found > 0 && self.rules.kind(victim.kind).gun.is_some() {
            self.emit(Event::Load {
                unit: by.id,
                rounds: by.rounds,
                spare: by.spare + found,
            });
        }
        if self.profile(by).has(Stat::HidesBodies) {
            self.emit(Event::Vanish { unit: target });
        }
    }

    /// Restores some of each resource after a takedown, as set by `Stat::TakedownCharges`.
    fn recharge(&mut self, by: &Body) {
        let gained = self.profile(by).stat(Stat::TakedownCharges, 0) as u32;
        for (resource, full) in self.rules.kind(by.kind).resources.iter() {
            let had = by.pouch.get(resource);
            let left = full.min(had + gained);
            if left > had {
                self.emit(Event::Stock {
                    unit: by.id,
                    resource,
                    left,
                });
            }
        }
    }

    pub(super) fn knock_out(&mut self, by: &Body, unit: UnitId, ticks: u32) {
        let is_machine = self
            .rules
            .kind(self.world.body(unit).kind)
            .is(Trait::Fixture);
        let ticks = self.profile(by).ticks(Stat::SleepTicks, ticks);
        let for_good = is_machine || self.profile(by).has(Stat::LastingSleep);
        self.emit(Event::Down {
            unit,
            how: Fall::KnockedOut,
            until: (!for_good).then_some(self.world.tick + ticks),
        });
    }
}
