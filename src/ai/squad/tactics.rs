//! Team tactics: a state machine picks a posture, then the best-scoring tactic that the posture allows.

use super::appraisal::Appraisal;
use super::learning::record_terms;
use super::{Calling, Squad, View, advice};
use crate::ai::Rulebook;
use crate::ai::script::{Playbook, Posture, System, Tactic};
use crate::ai::trace::{Candidate, Reason, Scored, Trace};
use crate::grid::PosSet;
use crate::protocol::Event;
use crate::rules::{Name, Trait};
use serde::{Deserialize, Serialize};

/// Ticks between reviews of the tactic, and between them once the side's officers are all down.
const REVIEW_TICKS: u32 = 6;
const LEADERLESS_REVIEW_TICKS: u32 = 24;
/// What the tactic in hand is worth over an equal one. Each tick that it draws no blood takes a point off, so
/// that a side tries something else.
const MOMENTUM: i32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub posture: Posture,
    pub tactic: Option<Name>,
    pub reviewed_at: u32,
    pub adopted_at: u32,
    #[serde(default)]
    pub running: Appraisal,
}

impl Plan {
    pub fn tactic<'a>(&self, playbook: &'a Playbook) -> Option<&'a Tactic> {
        let name = self.tactic.as_ref()?;
        playbook.tactics.iter().find(|tactic| tactic.name == *name)
    }
}

/// Each way out of a fighting posture needs more than the way in did, so that it does not flicker.
fn next_posture(now: Posture, appraisal: &Appraisal) -> Posture {
    let Appraisal {
        roused,
        enemies,
        odds,
        strength,
        ..
    } = *appraisal;
    match now {
        _ if roused == 0 => Posture::Guard,
        _ if enemies == 0 => Posture::Search,
        Posture::Withdraw if odds < 45 => Posture::Withdraw,
        _ if odds < 30 && strength < 60 => Posture::Withdraw,
        Posture::Defend | Posture::Withdraw if odds < 75 => Posture::Defend,
        _ if odds < 55 => Posture::Defend,
        _ => Posture::Attack,
    }
}

impl Squad {
    pub(super) fn review_plan(
        &mut self,
        book: &Rulebook,
        trace: &mut Trace,
        events: &mut Vec<Event>,
    ) {
        let appraisal = Appraisal::of(&self.common, &self.minds, &book.rules);
        let (now, plan) = (self.common.now, &mut self.common.plan);
        plan.posture = next_posture(plan.posture, &appraisal);
        plan.running = appraisal;

        let mut officers = self
            .minds
            .iter()
            .filter(|mind| book.rules.kind(mind.body.kind).is(Trait::Commands))
            .peekable();
        let leaderless = officers.peek().is_some() && officers.all(|mind| !mind.body.standing());
        let fits = plan
            .tactic(&book.playbook)
            .is_some_and(|tactic| tactic.postures.contains(&plan.posture));
        let due = now
            >= plan.reviewed_at
                + if leaderless {
                    LEADERLESS_REVIEW_TICKS
                } else {
                    REVIEW_TICKS
                };
        trace.note_side(|| Reason::Tactics(self.score_tactics(book)));
        if due || !fits {
            self.choose_tactic(book, events);
        }
        let no_cones = PosSet::default();
        let view = View::new(&self.common, book, None, &no_cones);
        self.common.plan.running.advance = view
            .tactic
            .map_or(100, |tactic| view.evaluate(&tactic.advance));
    }

    fn choose_tactic(&mut self, book: &Rulebook, events: &mut Vec<Event>) {
        let best = self
            .score_tactics(book)
            .into_iter()
            .find(|option| option.chosen);
        let tactic = best.and_then(|best| {
            if let Candidate::Tactic(name) = best.candidate {
                Some(name)
            } else {
                None
            }
        });
        let plan = &mut self.common.plan;
        if tactic != plan.tactic {
            events.push(Event::Tactic {
                side: self.common.side,
                tactic: tactic.clone().unwrap_or_else(|| "none".into()),
            });
            self.minds
                .iter_mut()
                .for_each(|mind| mind.running.station = None);
            plan.adopted_at = self.common.now;
        }
        (plan.tactic, plan.reviewed_at) = (tactic, self.common.now);
    }

    fn score_tactics(&self, book: &Rulebook) -> Vec<Scored> {
        let (common, no_cones) = (&self.common, PosSet::default());
        let view = View::new(common, book, None, &no_cones);
        if !view.doctrine.uses(System::Tactics) || view.calling == Calling::Intruder {
            return Vec::new();
        }
        let fruitless = common
            .now
            .saturating_sub(common.plan.adopted_at.max(common.board.blood_at))
            .min(60) as i32;
        let open = view
            .doctrine
            .tactics
            .iter()
            .map(|&index| &book.playbook.tactics[index]);
        let score = |tactic: &Tactic| {
            let in_hand = common.plan.tactic.as_ref() == Some(&tactic.name);
            let mut terms = vec![
                ("rules", view.evaluate(&tactic.score)),
                ("momentum", (MOMENTUM - fruitless) * i32::from(in_hand)),
            ];
            terms.extend(record_terms(tactic, common, &view));
            terms.extend(advice::on_tactic(tactic, &view).map(|advice| ("network", advice)));
            Scored {
                candidate: Candidate::Tactic(tactic.name.clone()),
                terms,
                chosen: false,
            }
        };
        let mut options: Vec<Scored> = open
            .filter(|tactic| tactic.postures.contains(&common.plan.posture))
            .map(score)
            .collect();
        options.sort_by_key(|option| -option.total());
        options
            .iter_mut()
            .take(1)
            .for_each(|best| best.chosen = true);
        options
    }
}
