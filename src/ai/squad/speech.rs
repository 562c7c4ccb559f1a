//! Suppresses duplicate call-outs within a side.

use crate::ai::knowledge::SideKnowledge;
use crate::ai::unit::Mind;
use crate::protocol::Event;

/// After a call-out, no unit within `EARSHOT` repeats its topic for `QUIET_TICKS`.
const EARSHOT: i32 = 12;
const QUIET_TICKS: u32 = 20;

/// Removes from `events` each call-out whose topic was recently called out nearby.
pub(super) fn drop_repeated_callouts(
    knowledge: &mut SideKnowledge,
    minds: &[Mind],
    events: &mut Vec<Event>,
) {
    let now = knowledge.now;
    let said = &mut knowledge.board.notes.said;
    said.retain(|&(_, _, tick)| now < tick + QUIET_TICKS);
    events.retain(|event| {
        let Event::Say { unit, topic, .. } = event else {
            return true;
        };
        let Ok(index) = minds.binary_search_by_key(unit, |mind| mind.me.body.id) else {
            return true;
        };
        let at = minds[index].me.body.at;
        let is_new = said
            .iter()
            .all(|(other, there, _)| other != topic || !there.within(at, EARSHOT));
        if is_new {
            said.push((topic.clone(), at, now));
        }
        is_new
    });
}
