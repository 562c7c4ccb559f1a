//! Records the crew's teamwork and which specialists used their unique skills.

use crate::protocol::{Event, Means, UnitId};
use crate::rules::Symbol;
use std::collections::{BTreeMap, BTreeSet};

/// The heist statistics gathered from one game's events.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeistLog {
    /// Whether one operative did something that depended on what another was doing.
    pub teamwork: bool,
    /// The operative who is working the drill. She must stay beside it, so she depends on the others to hold off the guards.
    driller: Option<UnitId>,
    /// The specialists who have used one of their unique skills.
    pub skills_used: BTreeSet<Symbol>,
    pub specialists: BTreeMap<UnitId, Symbol>,
}

impl HeistLog {
    pub fn note(&mut self, event: &Event) {
        let skilled = match *event {
            Event::Spawn {
                unit,
                specialist: Some(name),
                ..
            } => {
                self.specialists.insert(unit, name);
                return;
            }
            Event::Teamwork { .. } => {
                self.teamwork = true;
                return;
            }
            Event::Drill { unit, left, .. } => {
                self.driller = (left > 0).then_some(unit);
                return;
            }
            Event::Attack { unit, .. } => {
                let covers_the_driller = self.driller.is_some_and(|driller| driller != unit);
                self.teamwork |= covers_the_driller && self.specialists.contains_key(&unit);
                return;
            }
            Event::Ability { unit, .. }
            | Event::Climb { unit, .. }
            | Event::Suppress { unit, .. }
            | Event::Takedown {
                unit,
                overpowered: true,
                ..
            }
            | Event::Lock {
                unit,
                means: Some(Means::Hack | Means::Pry),
                ..
            } => unit,
            _ => return,
        };
        self.skills_used.extend(self.specialists.get(&skilled));
    }
}
