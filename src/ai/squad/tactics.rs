//! Team tactics: a state machine picks a posture, then the best-scoring tactic that the posture allows.

use crate::ai::knowledge::plan::Appraisal;
use crate::ai::knowledge::{Duty, SideKnowledge, SideView};
use crate::ai::rulebook::Rulebook;
use crate::ai::script::{Fact, Posture, System, Tactic};
use crate::ai::squad::appraisal::appraise;
use crate::ai::trace::{Candidate, Reason, Scored, Trace};
use crate::ai::unit::Mind;
use crate::protocol::Event;
use crate::rules::{Name, Rules, Trait};

/// Ticks between reviews of the tactic, and between them once the side's officers are all down.
const REVIEW_TICKS: u32 = 6;
const LEADERLESS_REVIEW_TICKS: u32 = 24;
/// What the tactic in hand is worth over an equal one. Each tick that it draws no blood takes a point off, up to a
/// limit, so that a side tries something else.
const MOMENTUM: i32 = 10;
const MOST_FRUITLESS_TICKS: i32 = 60;

// The odds below which a side enters a posture, and above which it leaves again.
const WITHDRAW_BELOW: i32 = 30;
const RALLY_ABOVE: i32 = 45;
const DEFEND_BELOW: i32 = 55;
const ATTACK_ABOVE: i32 = 75;
/// A side with this much of its health does not withdraw, whatever the odds.
const UNBROKEN_STRENGTH: i32 = 60;

/// Each way out of a fighting posture needs more than the way in did, so that it does not flicker.
fn next_posture(present: Posture, appraisal: &Appraisal) -> Posture {
    if appraisal.roused == 0 {
        return Posture::Guard;
    }
    if appraisal.enemies == 0 {
        return Posture::Search;
    }
    let odds = appraisal.odds;
    match present {
        Posture::Withdraw if odds < RALLY_ABOVE => Posture::Withdraw,
        _ if odds < WITHDRAW_BELOW && appraisal.strength < UNBROKEN_STRENGTH => Posture::Withdraw,
        Posture::Defend | Posture::Withdraw if odds < ATTACK_ABOVE => Posture::Defend,
        _ if odds < DEFEND_BELOW => Posture::Defend,
        _ => Posture::Attack,
    }
}

/// Appraises the fight, and changes the tactic if it is time to, or if it no longer fits the posture.
pub(super) fn review(
    knowledge: &mut SideKnowledge,
    minds: &mut [Mind],
    book: &Rulebook,
    trace: &mut Trace,
    events: &mut Vec<Event>,
) {
    let appraisal = appraise(knowledge, minds, &book.rules);
    let plan = &mut knowledge.plan;
    plan.posture = next_posture(plan.posture, &appraisal);
    plan.appraisal = appraisal;

    let fits = plan
        .tactic(&book.playbook)
        .is_some_and(|tactic| tactic.postures.contains(&plan.posture));
    let period = if is_leaderless(minds, &book.rules) {
        LEADERLESS_REVIEW_TICKS
    } else {
        REVIEW_TICKS
    };
    let due = knowledge.now >= plan.reviewed_at + period;
    trace.note_side(|| Reason::Tactics(options(knowledge, book)));
    if due || !fits {
        let best = match options(knowledge, book).into_iter().next() {
            Some(Scored {
                candidate: Candidate::Tactic(name),
                ..
            }) => Some(name),
            _ => None,
        };
        adopt(knowledge, minds, best, events);
    }
    let side = SideView::new(knowledge, book);
    let advance = side
        .tactic
        .map_or(100, |tactic| side.evaluate(&tactic.advance));
    knowledge.plan.appraisal.advance = advance;
}

/// Whether the side had officers, and has lost them all.
fn is_leaderless(minds: &[Mind], rules: &Rules) -> bool {
    let bodies = minds.iter().map(|mind| &mind.me.body);
    let mut officers = bodies
        .filter(|body| rules.kind(body.kind).is(Trait::Commands))
        .peekable();
    officers.peek().is_some() && officers.all(|body| !body.standing())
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
            options.push(Scored {
                candidate: Candidate::Tactic(tactic.name.clone()),
                terms: terms(tactic, knowledge, &side),
                chosen: false,
            });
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
        terms.push(("momentum", MOMENTUM - fruitless.min(MOST_FRUITLESS_TICKS)));
    }
    if side.doctrine.uses(System::Learning) {
        let bonus = knowledge
            .experience
            .bonus(&tactic.name, &side.learned.prior);
        terms.push(("experience", bonus.experience));
        terms.push(("prior", bonus.prior));
        terms.push(("curiosity", bonus.curiosity));
    }
    if let Some(network) = side.network() {
        // There is no unit to ask, so only the side's facts count.
        let advice = network.consult(|fact| match fact {
            Fact::Side(fact) => Some(side.fact(fact)),
            Fact::Own(_) | Fact::Target(_) | Fact::Fuzzy(_) => None,
        });
        if let Some(value) = advice.on_tactic(&tactic.name) {
            terms.push(("network", value));
        }
    }
    terms
}
