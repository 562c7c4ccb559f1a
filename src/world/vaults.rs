//! The rules that are particular to one kind of vault: two keys, the drill, and the heavy prize.

use super::{Resolver, World};
use crate::grid::{Pos, Tile};
use crate::protocol::{Body, Chore, Drill, Event, Fitting, Means, Side, Sound, UnitId, Vault};
use crate::rules::{Rules, Trait};

/// The status of whoever carries a heavy prize.
pub(super) const BURDENED: &str = "burdened";
/// A drill is heard once in this many ticks.
const DRILL_NOISE_TICKS: u32 = 5;

impl World {
    /// The operative who is near enough to the drill to keep it running.
    pub fn drill_tender<'a>(&'a self, rules: &'a Rules) -> Option<&'a Body> {
        let drill = self.security.drill?;
        let mut crew = self.fighters(rules, Side::Blue);
        crew.find(|it| it.at.within(drill.at, rules.numbers.security.drill_reach))
    }

    /// One operative for each of a lock's switches, if all are held.
    fn key_holders(&self, rules: &Rules, lock: Pos) -> Option<Vec<UnitId>> {
        let mut holders = Vec::new();
        for switch in self.site.places_of(Fitting::Switch { opens: lock }) {
            let holds_it = |body: &&Body| {
                body.doing(Chore::Hold)
                    && !holders.contains(&body.id)
                    && self
                        .profile(rules, body)
                        .reaches(switch, &self.site, &self.grid)
            };
            holders.push(self.bodies().find(holds_it)?.id);
        }
        Some(holders)
    }
}

impl Resolver<'_> {
    pub(super) fn run_vaults(&mut self) {
        let site = self.world.site.clone();
        for lock in site.places_of(Fitting::TwoKeyLock) {
            self.turn_keys(lock);
        }
        self.run_drill();
    }

    fn turn_keys(&mut self, lock: Pos) {
        if self.world.security.unlocked.contains(&lock) {
            return;
        }
        let holders = self.world.key_holders(self.rules, lock).unwrap_or_default();
        let [unit, with, ..] = holders[..] else {
            return;
        };
        self.emit(Event::Lock {
            unit,
            at: lock,
            means: Some(Means::Keys),
        });
        self.emit(Event::Teamwork {
            unit,
            with,
            deed: crate::protocol::Teamwork::TwoKeys,
        });
        for unit in holders {
            self.emit(Event::Cease {
                unit,
                spoiled: false,
            });
        }
    }

    fn run_drill(&mut self) {
        let was_just_set = self
            .events
            .iter()
            .any(|it| matches!(it, Event::Drill { .. }));
        let tender = self
            .world
            .drill_tender(self.rules)
            .filter(|_| !was_just_set);
        let (Some(Drill { at, left }), Some(unit)) =
            (self.world.security.drill, tender.map(|it| it.id))
        else {
            return;
        };
        // The door may have been opened from inside meanwhile.
        let is_open = self.world.security.unlocked.contains(&at);
        let left = if is_open { 0 } else { left.saturating_sub(1) };
        self.emit(Event::Drill { unit, at, left });
        if left == 0 && !is_open {
            self.emit(Event::Lock {
                unit,
                at,
                means: Some(Means::Drill),
            });
            self.set_tile(at, Tile::OpenDoor);
        } else if left > 0 && left.is_multiple_of(DRILL_NOISE_TICKS) {
            self.noise(Sound::Banging, at, self.rules.numbers.noise.drill, unit);
        }
    }

    /// Keeps the burden on whoever has the heavy prize, and on nobody else.
    pub(super) fn assign_the_burden(&mut self) {
        if self.world.site.vault != Some(Vault::Heavy) {
            return;
        }
        let status = BURDENED.into();
        let bearer = self.world.mission.bearer;
        let relieved = self
            .world
            .bodies()
            .find(|it| it.statuses.has(status) && Some(it.id) != bearer);
        if let Some(unit) = relieved.map(|it| it.id) {
            self.emit(Event::Status {
                unit,
                status,
                until: None,
            });
        }
        if let Some(bearer) = bearer {
            self.equip(bearer, status);
        }
    }

    pub(super) fn make_burden_noise(&mut self, body: &Body) {
        if body.statuses.has(BURDENED.into()) && !self.rules.kind(body.kind).is(Trait::Porter) {
            self.noise(
                Sound::Banging,
                body.at,
                self.rules.numbers.noise.burden,
                body.id,
            );
        }
    }
}
