//! Team tactics: a state machine picks a posture, then the best-scoring tactic that the posture allows.

use crate::ai::knowledge::{Duty, SideKnowledge, SideView};
use crate::ai::learning::experience::Stage;
use crate::ai::rulebook::Rulebook;
use crate::ai::script::{System, Tactic};
use crate::ai::squad::appraisal::appraise;
use crate::ai::squad::drill;
use crate::ai::squad::morale::{FULL_MORALE, morale, nerve, next_posture};
use crate::ai::trace::{Candidate, Lasting, Owner, Readings, Reason, Scored, Trace};
use crate::ai::unit::Mind;
use crate::protocol::Event;
use crate::rules::{Name, Random};

/// Ticks between reviews of the tactic.
const REVIEW_TICKS: u32 = 6;
/// The score bonus of the current tactic. It loses a point for each tick without damage, up to `MAX_FRUITLESS_TICKS`,
/// so that the side eventually tries something else.
const MOMENTUM: i32 = 10;
const MAX_FRUITLESS_TICKS: i32 = 60;
/// The maximum random bonus to a tactic's score, for guards who have learned to prefer certain tactics.
const MAX_VARIETY: i32 = 60;

/// After this many ticks, a side reviews its tactic even if some squads have not finished.
const LONGEST_PLAN_TICKS: u32 = 40;

/// Assesses the fight, and chooses a tactic if a review is due or the current tactic no longer fits the posture.
pub(super) fn review(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    book: &Rulebook,
    trace: &mut Trace,
    events: &mut Vec<Event>,
) {
    let old_posture = knowledge.plan.posture;
    update_appraisal(knowledge, minds, book, events);
    let plan = &knowledge.plan;
    let fits = plan
        .tactic(&book.playbook)
        .is_some_and(|tactic| tactic.postures.contains(&plan.posture));
    // Keep the tactic while a squad is carrying it out.
    let is_free = plan.squads.iter().all(|squad| squad.step.is_none())
        || knowledge.now >= plan.adopted_at + LONGEST_PLAN_TICKS;
    let is_time = knowledge.now >= plan.reviewed_at + REVIEW_TICKS || plan.posture != old_posture;
    let due = is_free && is_time;
    if due || !fits {
        let options = options(knowledge, book);
        let best = match options.first().map(|best| &best.candidate) {
            Some(Candidate::Tactic(name)) => Some(name.clone()),
            _ => None,
        };
        note_readings(knowledge, book, trace);
        trace.note_side(|| Reason::Tactics(options));
        adopt(knowledge, minds, best, events);
    } else {
        trace.note_side(|| Reason::Kept {
            choice: Lasting::Tactic,
            since: plan.reviewed_at,
            because: if is_free {
                "the next review is not due"
            } else {
                "a squad is seeing its plan through"
            },
        });
    }
    let side = SideView::new(knowledge, book);
    let advance = side
        .tactic
        .map_or(100, |tactic| side.evaluate(&tactic.advance));
    knowledge.plan.appraisal.advance = advance;
}

/// Traces the value of each part of every tactic's score.
fn note_readings(knowledge: &SideKnowledge, book: &Rulebook, trace: &mut Trace) {
    if !trace.is_on() {
        return;
    }
    let side = SideView::new(knowledge, book);
    for &index in &side.doctrine.tactics {
        let tactic = &book.playbook.tactics[index];
        let owner = Owner::Tactic(tactic.name.clone());
        let readings = Readings::take(owner, None, [&tactic.score], |part| side.evaluate(part));
        trace.note_side(|| Reason::Readings(readings));
    }
}

/// Updates the appraisal, derives morale from it, and derives the posture from both.
fn update_appraisal(
    knowledge: &mut SideKnowledge,
    minds: &[Mind],
    book: &Rulebook,
    events: &mut Vec<Event>,
) {
    let doctrine = knowledge.doctrine(book);
    let mut appraisal = appraise(knowledge, minds, &book.rules);
    let quiet_ticks = knowledge
        .now
        .saturating_sub(knowledge.board.blood_at.max(knowledge.board.notes.met_at));
    appraisal.morale = if doctrine.uses(System::Fuzzy) && knowledge.duty() != Duty::Intruder {
        morale(&appraisal, quiet_ticks as i32)
    } else {
        FULL_MORALE
    };
    if appraisal.enemies == 0 {
        knowledge.board.notes.met_at = knowledge.now;
    }
    let plan = &mut knowledge.plan;
    let posture = next_posture(plan.posture, &appraisal);
    if nerve(posture) != nerve(plan.posture) && doctrine.uses(System::Tactics) {
        events.push(Event::Morale {
            side: knowledge.side,
            nerve: nerve(posture),
        });
    }
    plan.posture = posture;
    plan.appraisal = appraisal;
}

fn adopt(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    tactic: Option<Name>,
    events: &mut Vec<Event>,
) {
    let plan = &mut knowledge.plan;
    plan.reviewed_at = knowledge.now;
    if tactic == plan.tactic {
        return;
    }
    events.push(Event::Tactic {
        side: knowledge.side,
        tactic: tactic.clone().unwrap_or_else(|| "none".into()),
    });
    plan.tactic = tactic;
    plan.adopted_at = knowledge.now;
    drill::restart_all(&mut plan.squads, knowledge.now, events);
    for mind in minds {
        mind.me.assignment.station = None;
    }
}

/// The tactics that the posture allows, best first.
fn options(knowledge: &SideKnowledge, book: &Rulebook) -> Vec<Scored> {
    let side = SideView::new(knowledge, book);
    if !side.doctrine.uses(System::Tactics) || side.duty == Duty::Intruder {
        return Vec::new();
    }
    let mut options = Vec::new();
    for &index in &side.doctrine.tactics {
        let tactic = &book.playbook.tactics[index];
        if tactic.postures.contains(&knowledge.plan.posture) {
            let candidate = Candidate::Tactic(tactic.name.clone());
            options.push(Scored::new(
                candidate,
                terms(tactic, knowledge, &side),
                false,
            ));
        }
    }
    options.sort_by_cached_key(|option| -option.total());
    if let Some(best) = options.first_mut() {
        best.chosen = true;
    }
    options
}

/// The named parts of a tactic's score.
fn terms(tactic: &Tactic, knowledge: &SideKnowledge, side: &SideView) -> Vec<(&'static str, i32)> {
    let plan = &knowledge.plan;
    let mut terms = tactic.score.breakdown("rules", |part| side.evaluate(part));
    if plan.tactic.as_ref() == Some(&tactic.name) {
        let fruitless = side.ticks_since(plan.adopted_at.max(side.board.blood_at));
        terms.push(("momentum", MOMENTUM - fruitless.min(MAX_FRUITLESS_TICKS)));
    }
    let learns = side.doctrine.uses(System::Learning);
    if learns {
        // The prior's pre-contact tallies come from two sides seeking each other, so they do not apply to searching
        // guards.
        let stage = match side.duty {
            Duty::Soldier => plan.appraisal.stage(),
            Duty::Sentry | Duty::Intruder => Stage::InContact,
        };
        let prior = &side.learned.prior;
        let bonus = knowledge.experience.bonus(&tactic.name, stage, prior);
        terms.push(("experience", bonus.experience));
        terms.push(("prior", bonus.prior));
        terms.push(("curiosity", bonus.curiosity));
    }
    if let Some(network) = side.network() {
        let advice = network.consult(|fact| side.own_fact(fact));
        if let Some(value) = advice.on_tactic(&tactic.name) {
            terms.push(("network", value));
        }
    }
    let has_a_favourite = learns || side.network().is_some();
    if has_a_favourite && side.duty == Duty::Sentry && plan.appraisal.stage() == Stage::InContact {
        terms.push(("variety", variety(tactic, side)));
    }
    terms
}

/// Returns a random bonus that gives a mixed strategy, because guards who always played their best tactic would be
/// predictable. It is seeded by the tick on which the fight began, so it is constant within a fight and differs between
/// fights.
fn variety(tactic: &Tactic, side: &SideView) -> i32 {
    let began = side.board.notes.met_at;
    Random::stream(began.into(), &tactic.name, 0).between(0, MAX_VARIETY)
}
