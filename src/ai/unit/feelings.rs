//! Fuzzy judgements: how low on ammunition, how hurt, how outnumbered, and what to do about it.

use super::Mind;
use crate::ai::kit::fuzzy::{Truth, infer};
use crate::ai::script::System;
use crate::ai::squad::{Huddle, View};
use serde::{Deserialize, Serialize};

/// Each is from 0 to 100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Feelings {
    pub low_ammo: i32,
    pub hurt: i32,
    pub outnumbered: i32,
    pub quiet: i32,
    /// The urge to fetch ammunition.
    pub resupply: i32,
    /// The urge to get away.
    pub fall_back: i32,
}

impl Feelings {
    pub fn of(mind: &Mind, view: &View, huddle: &Huddle) -> Self {
        let (body, kind, personality) = (
            &mind.body,
            view.rules.kind(mind.body.kind),
            &mind.personality,
        );
        let full_load = kind.gun.map_or(0, |gun| gun.magazine + gun.spare);
        let load = if full_load == 0 {
            100
        } else {
            (body.rounds + body.spare) * 100 / full_load
        };
        if !view.doctrine.uses(System::Fuzzy) {
            return Self {
                resupply: if load == 0 { 100 } else { 0 },
                ..Self::default()
            };
        }
        let enemies = mind
            .memory
            .contacts
            .iter()
            .filter(|it| it.age(view.now) <= 4 && body.at.within(it.seen.at, 9));
        let last_contact = mind
            .memory
            .contacts
            .iter()
            .map(|it| it.age(view.now))
            .min()
            .unwrap_or(99);
        // Company matters only to one who is hurt or has an enemy near, and counting it is dear.
        let at_risk = body.health < kind.health || enemies.clone().next().is_some();
        let allies = if at_risk { huddle.company(body.id) } else { 0 };

        let low_ammo = Truth::ramp(load, 75, 15);
        let empty = Truth::ramp(load, 8, 0);
        let hurt = Truth::ramp(body.health * 100 / kind.health, 100, 35);
        let outnumbered = Truth::ramp(enemies.count() as i32 - allies, 0, 3);
        let alone = Truth::ramp(allies, 2, 0);
        let quiet = Truth::ramp(last_contact as i32, 1, 8);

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
            (!hurt & !outnumbered | !alone & !outnumbered | quiet, 0),
        ]);

        let smooth = |old: i32, new: i32| {
            (old * personality.smoothing + new.min(100) * (100 - personality.smoothing)) / 100
        };
        let old = mind.running.feelings;
        Self {
            low_ammo: low_ammo.0,
            hurt: hurt.0,
            outnumbered: outnumbered.0,
            quiet: quiet.0,
            resupply: smooth(old.resupply, resupply * personality.thrift / 100),
            fall_back: smooth(old.fall_back, fall_back * personality.caution / 100),
        }
    }
}
