//! The controller: deals roles by quota and fitness every tick, and never lets more attack than the cap allows.
//!
//! Each tick's hand is dealt afresh, highest priority first, and only the difference from the last is announced.
//! That one rule covers every reason to deal again: a holder who is unsuited, spent or gone is simply not dealt the
//! role, and the next best is, on the same tick. Tenure and a holder's bonus keep hands from flapping.

use super::{Calling, Huddle, View, advice};
use crate::ai::script::{Permit, Role, RoleId};
use crate::ai::trace::{Candidate, Reason, Scored, Trace};
use crate::ai::unit::facts::Facts;
use crate::ai::unit::{Held, Mind};
use crate::protocol::{Alert, Event};
use crate::rules::Name;

/// Outbids any fitness. A quota or the cap still outranks it.
const TENURE: i32 = 10_000_000;

/// One unit's place at the table.
struct Seat<'a> {
    index: usize,
    facts: Facts<'a>,
    dealt: Vec<RoleId>,
    /// Roles that it holds and gives up, with why.
    handed_back: Vec<(RoleId, Name)>,
}

fn in_play(mind: &Mind, view: &View) -> bool {
    mind.body.active()
        && mind.body.alert == Alert::Hostile
        && view.rules.kind(mind.body.kind).can_fight()
}

fn refusal<'a>(role: &'a Role, facts: &Facts) -> Option<&'a Name> {
    role.hand_back
        .iter()
        .find(|(_, condition)| facts.holds(condition))
        .map(|(reason, _)| reason)
}

impl Seat<'_> {
    fn has_tenure(&self, id: RoleId) -> bool {
        let view = self.facts.view;
        let fresh = |held: &Held| view.now < held.since + view.playbook.role(id).tenure;
        self.facts.mind.held(id).is_some_and(fresh)
            && self.handed_back.iter().all(|(back, _)| *back != id)
    }

    /// Whether the roles dealt to it so far, or one it cannot be moved from yet, rule this one out.
    fn barred(&self, id: RoleId, role: &Role) -> bool {
        let playbook = self.facts.view.playbook;
        let same_group = |other: RoleId| {
            other != id && role.group.is_some() && playbook.role(other).group == role.group
        };
        let clashes = |other: &Role| {
            role.conflicts.contains(&other.name)
                || other.conflicts.contains(&role.name)
                || role.permit.is_some() && other.permit == role.permit
        };
        self.dealt
            .iter()
            .any(|&other| same_group(other) || clashes(playbook.role(other)))
            || self
                .facts
                .mind
                .roles
                .iter()
                .any(|held| same_group(held.role) && self.has_tenure(held.role))
    }

    /// In an army, a unit is asked about each new role but the attacker's only now and then, to spread the work.
    fn is_asked(&self, role: &Role) -> bool {
        let (mind, view) = (self.facts.mind, self.facts.view);
        view.has_time_for(mind) || mind.roles.is_empty() || role.permit == Some(Permit::Attack)
    }

    fn bids_for(&self, id: RoleId, role: &Role) -> bool {
        match self.facts.mind.held(id) {
            Some(_) => {
                self.handed_back.iter().all(|(back, _)| *back != id) && !self.barred(id, role)
            }
            None => {
                let suited =
                    || self.facts.holds(&role.needs) && refusal(role, &self.facts).is_none();
                self.is_asked(role) && !self.barred(id, role) && suited()
            }
        }
    }

    /// The terms of its bid.
    fn bid(&self, id: RoleId, role: &Role) -> [(&'static str, i32); 4] {
        [
            ("fitness", self.facts.value(&role.fitness)),
            (
                "holder",
                role.holder_bonus * i32::from(self.facts.mind.held(id).is_some()),
            ),
            ("tenure", TENURE * i32::from(self.has_tenure(id))),
            ("network", advice::on_bid(role, &self.facts).unwrap_or(0)),
        ]
    }
}

fn quota(role: &Role, view: &View) -> i32 {
    let from_tactic = view
        .tactic
        .and_then(|tactic| tactic.quotas.iter().find(|(name, _)| *name == role.name));
    view.evaluate(from_tactic.map_or(&role.quota, |(_, quota)| quota))
        .max(0)
}

pub(super) fn deal(
    minds: &mut [Mind],
    view: &View,
    huddle: &Huddle,
    trace: &mut Trace,
    events: &mut Vec<Event>,
) {
    let seat = |(index, mind)| {
        let facts = Facts::new(mind, view, huddle);
        let gives_up = |held: &Held| {
            Some((
                held.role,
                refusal(view.playbook.role(held.role), &facts)?.clone(),
            ))
        };
        Seat {
            index,
            facts,
            dealt: Vec::new(),
            handed_back: mind.roles.iter().filter_map(gives_up).collect(),
        }
    };
    let mut seats: Vec<Seat> = minds
        .iter()
        .enumerate()
        .filter(|(_, mind)| in_play(mind, view))
        .map(seat)
        .collect();
    let mut slots = view.cap.unwrap_or(i32::MAX);
    let roles = if seats.is_empty() {
        &[][..]
    } else {
        &view.doctrine.roles
    };
    for &id in roles {
        let role = view.playbook.role(id);
        let attacks = role.permit == Some(Permit::Attack);
        let quota = match view.calling {
            Calling::Intruder if attacks => seats.len() as i32,
            _ if attacks => quota(role, view).min(slots),
            _ => quota(role, view),
        };
        let mut bidders: Vec<&mut Seat> = seats
            .iter_mut()
            .filter(|seat| quota > 0 && seat.bids_for(id, role))
            .collect();
        let winners = bidders.len().min(quota as usize);
        // With a slot for everyone, no bid need be worked out but to be shown.
        if winners < bidders.len() || trace.is_on() {
            let total = |seat: &Seat| {
                seat.bid(id, role)
                    .iter()
                    .map(|(_, value)| value)
                    .sum::<i32>()
            };
            bidders.sort_by_cached_key(|seat| (-total(seat), seat.facts.mind.quirk));
        }
        trace.note_side(|| {
            let scored = |(rank, seat): (usize, &&mut Seat)| Scored {
                candidate: Candidate::Unit(seat.facts.mind.body.id),
                terms: seat.bid(id, role).to_vec(),
                chosen: rank < winners,
            };
            Reason::Deal {
                role: role.name.clone(),
                quota,
                bids: bidders.iter().enumerate().map(scored).collect(),
            }
        });
        bidders[..winners]
            .iter_mut()
            .for_each(|seat| seat.dealt.push(id));
        slots -= if attacks { winners as i32 } else { 0 };
    }
    for &id in roles {
        let role = view.playbook.role(id);
        // A catch-all ignores its quota, so it can never carry the attack permit past the cap.
        if role.catch_all && role.permit != Some(Permit::Attack) {
            seats
                .iter_mut()
                .filter(|seat| !seat.dealt.contains(&id) && !seat.barred(id, role))
                .for_each(|seat| seat.dealt.push(id));
        }
    }

    let mut hands: Vec<Hand> = vec![Hand::default(); minds.len()];
    for Seat {
        index,
        dealt,
        handed_back,
        ..
    } in seats
    {
        hands[index] = Hand { dealt, handed_back };
    }
    announce(minds, &hands, view, events);
}

#[derive(Clone, Default)]
struct Hand {
    dealt: Vec<RoleId>,
    handed_back: Vec<(RoleId, Name)>,
}

/// Every release comes before any grant, so that the cap holds after each single event too.
fn announce(minds: &mut [Mind], hands: &[Hand], view: &View, events: &mut Vec<Event>) {
    let mut freed: Vec<RoleId> = Vec::new();
    for (mind, hand) in minds.iter_mut().zip(hands) {
        let body = mind.body;
        for held in mind
            .roles
            .extract_if(.., |held| !hand.dealt.contains(&held.role))
        {
            let role = view.playbook.role(held.role);
            let regrouped = role.group.is_some()
                && hand
                    .dealt
                    .iter()
                    .any(|&id| view.playbook.role(id).group == role.group);
            let reason = match hand.handed_back.iter().find(|(id, _)| *id == held.role) {
                Some((_, reason)) => reason.clone(),
                None if !body.standing() => "down".into(),
                None if !body.active() => "stunned".into(),
                None if body.alert != Alert::Hostile => "the fight is over".into(),
                None if regrouped => "needed in another role".into(),
                None => "no slot left for him".into(),
            };
            freed.push(held.role);
            events.push(Event::RoleReleased {
                unit: body.id,
                role: role.name.clone(),
                reason,
            });
        }
    }
    for (mind, hand) in minds.iter_mut().zip(hands) {
        for &id in &hand.dealt {
            if mind.held(id).is_none() {
                let reason = match freed
                    .iter()
                    .position(|&free| free == id)
                    .map(|index| freed.swap_remove(index))
                {
                    Some(_) => "takes over a freed slot",
                    None => "best placed for an open slot",
                };
                mind.roles.push(Held {
                    role: id,
                    since: view.now,
                });
                let role = view.playbook.role(id).name.clone();
                events.push(Event::RoleGranted {
                    unit: mind.body.id,
                    role,
                    reason: reason.into(),
                });
            }
        }
    }
}
