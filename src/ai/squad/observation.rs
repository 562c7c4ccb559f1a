//! Gathers the statistics that a learning side uses.

use crate::ai::knowledge::SideKnowledge;
use crate::ai::learning::habits::{LOOK_TICKS, Move};
use crate::ai::rulebook::Rulebook;
use crate::ai::script::System;
use crate::ai::unit::Mind;
use crate::protocol::UnitSenses;

/// Credits this tick's damage to the current tactic, and records the moves of visible enemies for habit detection.
pub(super) fn learn(
    knowledge: &mut SideKnowledge,
    minds: &[Mind],
    units: &[UnitSenses],
    book: &Rulebook,
) {
    if !knowledge.doctrine(book).uses(System::Learning) {
        return;
    }
    let dealt: i32 = units.iter().map(|unit| unit.dealt).sum();
    let taken: i32 = units.iter().map(|unit| unit.hurt).sum();
    if dealt + taken > 0
        && let Some(tactic) = knowledge.plan.tactic.clone()
    {
        knowledge.experience.count(tactic, dealt, taken);
    }

    let now = knowledge.now;
    let looks = &mut knowledge.board.notes.looks;
    looks.retain(|_, &mut (_, tick)| now < tick + book.rules.numbers.alert.memory_ticks);
    for (mind, senses) in minds.iter().zip(units) {
        if !mind.me.in_touch() || !mind.me.is_hostile() {
            continue;
        }
        for enemy in &senses.seen {
            let (was_at, then) = *looks.entry(enemy.id).or_insert((enemy.at, now));
            if now >= then + LOOK_TICKS {
                // An enemy rushes at whoever is nearest to him, who may not be the one who sees him.
                let places = minds
                    .iter()
                    .map(|it| &it.me.body)
                    .filter(|it| it.standing())
                    .map(|it| it.at);
                let nearest = places
                    .min_by_key(|it| it.distance_squared(was_at))
                    .unwrap_or(mind.me.body.at);
                knowledge
                    .experience
                    .moves
                    .note(Move::between(was_at, enemy.at, nearest));
                looks.insert(enemy.id, (enemy.at, now));
            }
        }
    }
}
