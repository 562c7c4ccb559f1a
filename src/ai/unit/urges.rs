//! Fuzzy judgements: how low on ammunition, how hurt, how outnumbered, and what to do about it.

use crate::ai::knowledge::memory::Memory;
use crate::ai::knowledge::{FAR, SideView, TeamIntents};
use crate::ai::script::{FuzzyFact, System};
use crate::protocol::Body;
use crate::rules::{Kind, Personality};
use crate::toolkit::fuzzy::{Truth, infer};
use serde::{Deserialize, Serialize};

/// An enemy counts toward `outnumbered` if he was seen within `PRESSING_TICKS` and is within `PRESSING_RANGE`.
const PRESSING_TICKS: u32 = 4;
const PRESSING_RANGE: i32 = 9;

/// A unit's fuzzy variables, and the urges that fuzzy rules draw from them. Each is from 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FuzzyUrges {
    pub low_ammo: i32,
    pub hurt: i32,
    pub outnumbered: i32,
    pub quiet: i32,
    /// The urge to fetch ammunition.
    pub resupply: i32,
    /// The urge to get away.
    pub fall_back: i32,
}

/// Rounds left, as a percentage of a full load.
fn load(body: &Body, kind: &Kind) -> i32 {
    match kind.gun {
        Some(gun) => (body.rounds + body.spare) * 100 / (gun.magazine + gun.spare),
        None => 100,
    }
}

/// Applies exponential smoothing, so that an urge does not flicker.
fn smooth(old: i32, new: i32, personality: &Personality) -> i32 {
    (old * personality.smoothing + new.min(100) * (100 - personality.smoothing)) / 100
}

impl FuzzyUrges {
    /// Fuzzifies the unit's knowledge, applies the rules, and blends the result with `self`, the last tick's values.
    pub fn next(
        self,
        body: &Body,
        memory: &Memory,
        personality: &Personality,
        side: &SideView,
        team: &TeamIntents,
    ) -> Self {
        let kind = side.rules.kind(body.kind);
        let load = load(body, kind);
        if !side.doctrine.uses(System::Fuzzy) {
            return Self {
                resupply: if load == 0 { 100 } else { 0 },
                ..Self::default()
            };
        }
        let mut enemies = 0;
        let mut last_contact = FAR;
        for it in memory.contacts.iter() {
            let age = it.age(side.now);
            last_contact = last_contact.min(age as i32);
            if age <= PRESSING_TICKS && body.at.within(it.seen.at, PRESSING_RANGE) {
                enemies += 1;
            }
        }
        // Counting allies is expensive, and matters only if the unit is hurt or has an enemy nearby.
        let at_risk = body.health < kind.health || enemies > 0;
        let allies = if at_risk { team.company(body) } else { 0 };

        let low_ammo = Truth::ramp(load, 75, 15);
        let empty = Truth::ramp(load, 8, 0);
        let hurt = Truth::ramp(body.health * 100 / kind.health, 100, 35);
        let outnumbered = Truth::ramp(enemies - allies, 0, 3);
        let alone = Truth::ramp(allies, 2, 0);
        let quiet = Truth::ramp(last_contact, 1, 8);

        let resupply = infer(&[
            (empty, 100),
            (low_ammo & quiet, 100),
            (low_ammo & !quiet & !empty, 20),
            (!low_ammo, 0),
        ]);
        let fall_back = infer(&[
            (hurt & alone & !quiet, 90),
            (hurt & outnumbered, 100),
            (outnumbered & alone, 70),
            ((!hurt & !outnumbered) | (!alone & !outnumbered) | quiet, 0),
        ]);
        Self {
            low_ammo: low_ammo.0,
            hurt: hurt.0,
            outnumbered: outnumbered.0,
            quiet: quiet.0,
            resupply: smooth(
                self.resupply,
                resupply * personality.thrift / 100,
                personality,
            ),
            fall_back: smooth(
                self.fall_back,
                fall_back * personality.caution / 100,
                personality,
            ),
        }
    }

    pub fn fact(&self, fact: FuzzyFact) -> i32 {
        match fact {
            FuzzyFact::LowAmmo => self.low_ammo,
            FuzzyFact::Hurt => self.hurt,
            FuzzyFact::Outnumbered => self.outnumbered,
            FuzzyFact::Quiet => self.quiet,
            FuzzyFact::Resupply => self.resupply,
            FuzzyFact::FallBack => self.fall_back,
        }
    }
}
