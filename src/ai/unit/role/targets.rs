//! Chooses the unit that `it` refers to.

use crate::ai::knowledge::Contact;
use crate::ai::script::node::Address;
use crate::ai::script::{Expr, TargetSide};
use crate::ai::trace::{Candidate, Owner, Reason, Scored, Trace};
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::reasoning::{FirstAid, UnitContext};
use crate::protocol::{Condition, Sighting};

/// Returns the best-scoring enemy or ally that passes the filter. Ties go to the first.
pub(super) fn pick(
    facts: FactReader,
    node: Address,
    whom: TargetSide,
    filter: &Expr,
    score: &Expr,
    trace: &mut Trace,
) -> Option<Contact> {
    let me = facts.context.me;
    let (what, candidates) = match whom {
        TargetSide::Enemy => ("target", &me.memory.contacts[..]),
        TargetSide::Ally => ("ally", &allies(facts.context)[..]),
    };
    let passing = candidates
        .iter()
        .filter(|it| facts.about(Some(it)).holds(filter));
    let mut rivals = passing.clone().peekable();
    let first = rivals.next();
    // A score can be slow to work out, and a lone candidate needs none.
    let best = match rivals.peek() {
        None => first,
        Some(_) => first
            .into_iter()
            .chain(rivals)
            .min_by_key(|it| -facts.about(Some(it)).value(score)),
    };
    // If no candidate passes, trace the nearest one to show why.
    if let Some(it) = best.or(candidates.first()) {
        trace.note(me.body.id, || {
            facts
                .about(Some(it))
                .readings(Owner::Node(node), [filter, score])
        });
    }
    let best = *best?;
    trace.note(me.body.id, || {
        let mut options = Vec::new();
        for it in passing {
            let terms = score.breakdown("score", |part| facts.about(Some(it)).value(part));
            let id = it.seen.id;
            options.push(Scored::new(Candidate::Unit(id), terms, id == best.seen.id));
        }
        Reason::Choice {
            what,
            node,
            options,
        }
    });
    Some(best)
}

/// The candidates for `pick_ally`: the nearest allies, the unit itself, and downed allies who can be revived or woken.
fn allies(context: UnitContext) -> Vec<Contact> {
    let UnitContext { me, side, .. } = context;
    let mut allies = Vec::with_capacity(8);
    for body in context.allies().chain([&me.body]) {
        let seen = Sighting {
            winded: side.sprints_left(body, side.now + 1) == 0,
            ..Sighting::of(body, 0)
        };
        allies.push(Contact::new(seen, side.now));
    }
    for patient in FirstAid(context).patients() {
        allies.push(Contact::new(patient, side.now));
    }
    for &fallen in &me.memory.bodies {
        if let Condition::Asleep(_) = fallen.condition {
            allies.push(Contact::new(fallen, side.now));
        }
    }
    allies
}
