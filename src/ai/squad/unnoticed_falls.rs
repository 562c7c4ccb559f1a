//! Tracks guards who are down without their side knowing it, so that no fact reveals a silent takedown.

use crate::ai::knowledge::blackboard::Presumed;
use crate::ai::knowledge::{Duty, SideKnowledge};
use crate::ai::unit::Mind;
use crate::protocol::{Alert, Body, Condition, UnitSenses};
use crate::rules::{Rules, Trait};

/// Records newly downed guards. Call this before the minds perceive the tick, while they still hold their earlier
/// bodies and roles.
pub(super) fn add_new(knowledge: &mut SideKnowledge, minds: &[Mind], units: &[UnitSenses]) {
    if knowledge.duty() != Duty::Sentry {
        return;
    }
    for (mind, senses) in minds.iter().zip(units) {
        if mind.me.body.standing() && senses.body.lying() {
            // The side knew the guard's alert state only if he was in contact with it.
            let alert = if mind.me.in_touch() {
                mind.me.body.alert
            } else {
                Alert::Calm
            };
            knowledge.board.notes.presumed_standing.push(Presumed {
                body: Body {
                    alert,
                    ..mind.me.body
                },
                roles: mind.me.roles.iter().map(|held| held.role).collect(),
                is_found: false,
            });
        }
    }
}

/// Removes guards who are standing again, who were reported down, or whose radio signalled their death.
pub(super) fn remove_known(knowledge: &mut SideKnowledge, units: &[UnitSenses], rules: &Rules) {
    let board = &mut knowledge.board;
    let (mourned, fallen) = (&board.mourned, &board.notes.fallen);
    board.notes.presumed_standing.retain_mut(|presumed| {
        let id = presumed.body.id;
        presumed.is_found |= units.iter().flat_map(|it| &it.bodies).any(|it| it.id == id);
        let Some(body) = units.iter().map(|it| &it.body).find(|it| it.id == id) else {
            return false;
        };
        let is_signalled =
            body.condition == Condition::Dead && rules.kind(body.kind).is(Trait::Radio);
        let is_reported = mourned.contains(&id) || fallen.iter().any(|it| it.seen.id == id);
        !body.standing() && !is_signalled && !is_reported
    });
}
