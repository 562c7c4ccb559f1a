//! Keeps track of the kit that fallen colleagues had on them, so that somebody else can take over their roles.

use crate::ai::goal::Goal;
use crate::ai::knowledge::blackboard::Bag;
use crate::ai::knowledge::{Duty, SideKnowledge};
use crate::ai::unit::Mind;
use crate::ai::unit::base::BaseLayer;
use crate::protocol::UnitSenses;

/// A bag that nobody has fetched is forgotten after this long.
const BAG_TICKS: u32 = 60;

/// Call this before the minds have taken in `units`. Nobody learns that a bag has been taken or moved until he gets
/// to where it fell.
pub(super) fn update(knowledge: &mut SideKnowledge, minds: &[Mind], units: &[UnitSenses]) {
    if knowledge.duty() == Duty::Intruder {
        return;
    }
    let now = knowledge.now;
    let bags = &mut knowledge.board.notes.bags;
    for (mind, senses) in minds.iter().zip(units) {
        let body = &senses.body;
        if mind.me.body.standing() && body.lying() && !body.pouch.is_empty() {
            bags.push(Bag {
                owner: body.id,
                at: body.at,
                contents: body.pouch,
                dropped_at: now,
            });
        } else if !mind.me.body.standing() && body.standing() {
            bags.retain(|bag| bag.owner != body.id);
        }
        if let Some((Goal::TakeKit(owner, at), _)) = mind.behaviour.active()
            && mind.me.body.at.steps_to(at) <= 1
            && body.standing()
        {
            // He has spent this tick taking the bag, or finding that it has gone.
            bags.retain(|bag| bag.owner != owner || mind.base != BaseLayer::Acting);
        }
    }
    bags.retain(|bag| now < bag.dropped_at + BAG_TICKS);
}
