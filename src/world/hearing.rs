//! Hearing: works out which of a tick's noises and shouts each unit hears.

use super::World;
use crate::grid::Buckets;
use crate::protocol::{Alert, Body, Event, Heard, Message, Side, UnitId, UnitSenses};
use crate::rules::Rules;
use crate::toolkit::hearing::Noise;

/// A noise of this tick, and who made it.
struct Emission {
    noise: Noise,
    by: Option<UnitId>,
}

/// A shout of this tick.
struct Shout {
    noise: Noise,
    by: UnitId,
    message: Message,
}

/// Everything that made a sound in one tick.
pub(super) struct Sounds<'a> {
    world: &'a World,
    rules: &'a Rules,
    noises: Vec<Emission>,
    /// Indexes into `noises`.
    noises_near: Buckets<usize>,
    loudest: i32,
    shouts: Vec<Shout>,
}

impl<'a> Sounds<'a> {
    pub fn of(world: &'a World, rules: &'a Rules, events: &[Event]) -> Self {
        let mut noises = Vec::new();
        let mut shouts = Vec::new();
        for event in events {
            match *event {
                Event::Noise {
                    at, loudness, by, ..
                } => noises.push(Emission {
                    noise: Noise::new(at, loudness),
                    by,
                }),
                Event::Shout { unit, message } => shouts.push(Shout {
                    noise: Noise::new(world.body(unit).at, rules.numbers.noise.shout),
                    by: unit,
                    message,
                }),
                _ => {}
            }
        }
        Self {
            world,
            rules,
            noises_near: noises
                .iter()
                .enumerate()
                .map(|(index, it)| (it.noise.at, index))
                .collect(),
            loudest: noises.iter().map(|it| it.noise.loudness).max().unwrap_or(0),
            noises,
            shouts,
        }
    }

    pub fn listen(&self, me: &Body, senses: &mut UnitSenses) {
        // A hostile unit that can see an enemy ignores noises.
        let absorbed = me.alert == Alert::Hostile && !senses.seen.is_empty();
        if !absorbed {
            senses.heard = self.loudest_at(me);
        }
        for shout in &self.shouts {
            let from_an_ally =
                shout.by != me.id && !self.world.body(shout.by).side.opposes(me.side);
            if from_an_ally && shout.noise.level(&self.world.grid, me.at).is_some() {
                senses.messages.push((shout.message, shout.by, false));
            }
            if shout.by == me.id && me.side == Side::Civilian {
                senses.called = self.is_answered(shout);
            }
        }
    }

    /// Whether any active guard can hear a civilian's shout.
    fn is_answered(&self, shout: &Shout) -> bool {
        let mut guards = self.world.fighters(self.rules, Side::Red);
        guards
            .any(|guard| guard.active() && shout.noise.level(&self.world.grid, guard.at).is_some())
    }

    /// Returns the loudest noise that `me` hears. The exact level needs a path search, so noises are tried in order of
    /// their upper bound, and the loop stops when none can be louder.
    fn loudest_at(&self, me: &Body) -> Option<Heard> {
        let mut near = Vec::new();
        self.noises_near.visit(me.at, self.loudest, |_, index| {
            let Emission { noise, by } = &self.noises[index];
            if *by != Some(me.id) && noise.at_best(me.at) >= 0 {
                near.push(noise);
            }
        });
        near.sort_by_key(|noise| -noise.at_best(me.at));
        let mut best: Option<Heard> = None;
        for noise in near {
            if best.is_some_and(|best| best.level >= noise.at_best(me.at)) {
                break;
            }
            if let Some(level) = noise.level(&self.world.grid, me.at)
                && best.is_none_or(|best| level > best.level)
            {
                best = Some(Heard {
                    at: noise.at,
                    level,
                    bang: noise.loudness >= self.rules.numbers.noise.gunshot,
                });
            }
        }
        best
    }
}
