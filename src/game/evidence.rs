//! Evidence of the crew's methods, which the guards study after a mission. The AI does not read it during the mission.

use crate::ai::learning::countermeasures::{Case, Evidence};
use crate::protocol::{Alert, Event, Side, UnitId};
use crate::rules::{Ability, Effect, Method, Rules, Trait};
use crate::world::World;
use serde::{Deserialize, Serialize};

/// The guards' countermeasures for one mission, and the evidence that the crew has left so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EvidenceLog {
    /// The justification for each countermeasure, whether or not the guards bought it.
    pub cases: Vec<Case>,
    pub evidence: Evidence,
    /// Whether any guard has turned hostile.
    pub found: bool,
}

/// The method that using a gadget counts as, if any.
fn method_of(gadget: &Ability) -> Option<Method> {
    if gadget.has(Effect::Sleep) || gadget.has(Effect::Stun) {
        Some(Method::Knockouts)
    } else if gadget.wounds() {
        Some(Method::Explosives)
    } else if gadget.noise > 0 {
        Some(Method::Distractions)
    } else {
        None
    }
}

impl EvidenceLog {
    pub fn count(&self, method: Method) -> u32 {
        self.evidence.get(&method).copied().unwrap_or(0)
    }

    /// Records the evidence from one tick's events.
    pub(super) fn note(&mut self, events: &[Event], world: &World, rules: &Rules) {
        let is_crew = |unit: UnitId| world.body(unit).side == Side::Blue;
        let is_a_guard = |unit: UnitId| {
            let body = world.body(unit);
            body.side == Side::Red && !rules.kind(body.kind).is(Trait::Fixture)
        };
        for event in events {
            match *event {
                Event::Takedown { target, .. } if is_a_guard(target) => {
                    self.add(Method::Takedowns, 1)
                }
                Event::Throw { unit, ability, .. } if is_crew(unit) => {
                    if let Some(method) = method_of(rules.ability(ability)) {
                        self.add(method, 1);
                    }
                }
                Event::FakeCall { .. } => self.add(Method::Distractions, 1),
                Event::Attack {
                    unit, melee: false, ..
                } if is_crew(unit) => self.add(Method::Gunfire, 1),
                Event::Climb { .. } => self.add(Method::Climbing, 1),
                // Unaware guards count as evidence of sneaking only if no guard has turned hostile on the way here.
                Event::Bearer { unit: Some(_) }
                    if !self.found && self.count(Method::Shadows) == 0 =>
                {
                    let unaware = world
                        .standing(Side::Red)
                        .filter(|it| is_a_guard(it.id) && it.alert.is_at_ease());
                    self.add(Method::Shadows, unaware.count() as u32);
                }
                Event::Alert {
                    unit,
                    to: Alert::Hostile,
                    ..
                } if world.body(unit).side == Side::Red => self.found = true,
                _ => {}
            }
        }
    }

    fn add(&mut self, method: Method, count: u32) {
        let total = self.count(method).saturating_add(count);
        self.evidence.insert(method, total);
    }
}
