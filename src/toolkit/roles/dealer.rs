//! The deal itself.

use super::{Auction, Bid, Candidate, Change, ChangeKind, Grant, NoBid, Protection, Release, Role};
use crate::toolkit::attack_slots::AttackSlots;
use std::cmp::Reverse;
use std::collections::BTreeMap;

type Changes<C> = Vec<Change<<C as Candidate>::Role, <C as Candidate>::Reason>>;

/// Deals `roles` in the order given, so put the most important first. Afterwards `slots` holds this tick's attackers.
///
/// Every release is listed before any grant, so the quotas and the cap hold after each single change.
pub fn deal<C: Candidate>(
    roles: &[Role<C::Role>],
    units: &[C],
    slots: &mut AttackSlots<C::Id>,
    now: u32,
) -> Changes<C> {
    Dealer::new(roles, units, now).run(slots, None)
}

/// As [`deal`], and also returns the bidding for each role. It is slower, since it works out bids that cannot matter.
pub fn deal_and_explain<C: Candidate>(
    roles: &[Role<C::Role>],
    units: &[C],
    slots: &mut AttackSlots<C::Id>,
    now: u32,
) -> (Changes<C>, Vec<Auction<C::Role>>) {
    let mut auctions = Vec::new();
    let changes = Dealer::new(roles, units, now).run(slots, Some(&mut auctions));
    (changes, auctions)
}

/// One active unit's part in the deal.
struct Hand<'a, C: Candidate> {
    index: usize,
    unit: &'a C,
    dealt: Vec<&'a Role<'a, C::Role>>,
    /// The roles that it has not held for long enough to be moved from.
    tenured: Vec<&'a Role<'a, C::Role>>,
    handed_back: Vec<(C::Role, C::Reason)>,
    /// The roles that it bid for and lost to a new holder.
    outbid: Vec<C::Role>,
    /// The catch-all roles that it was given only because it had nothing else.
    leftovers: Vec<C::Role>,
}

impl<'a, C: Candidate> Hand<'a, C> {
    fn new(index: usize, unit: &'a C, roles: &'a [Role<C::Role>], now: u32) -> Self {
        let (mut tenured, mut handed_back) = (Vec::new(), Vec::new());
        let in_use = unit.role_in_use();
        for held in unit.held().iter().filter(|it| Some(it.role) != in_use) {
            let Some(role) = roles.iter().find(|role| role.id == held.role) else {
                continue;
            };
            if let Some(reason) = unit.hands_back(role.id) {
                handed_back.push((role.id, reason));
            } else if now < held.since.saturating_add(role.tenure) {
                tenured.push(role);
            }
        }
        Self {
            index,
            unit,
            dealt: Vec::new(),
            tenured,
            handed_back,
            outbid: Vec::new(),
            leftovers: Vec::new(),
        }
    }

    fn is_holder(&self, role: C::Role) -> bool {
        self.unit.held().iter().any(|held| held.role == role)
    }

    fn is_dealt(&self, role: C::Role) -> bool {
        self.dealt.iter().any(|dealt| dealt.id == role)
    }

    fn has_tenure(&self, role: C::Role) -> bool {
        self.tenured.iter().any(|tenured| tenured.id == role)
    }

    fn check_may_hold(&self, role: &Role<C::Role>) -> Result<(), NoBid<C::Role>> {
        if !self.unit.is_eligible(role.id) {
            Err(NoBid::Ineligible)
        } else if let Some(other) = self
            .dealt
            .iter()
            .find(|other| other.id == role.id || other.excludes(role))
        {
            Err(NoBid::Holds(other.id))
        } else if let Some(other) = self
            .tenured
            .iter()
            .find(|other| other.shares_a_group_with(role))
        {
            Err(NoBid::HasTenure(other.id))
        } else {
            Ok(())
        }
    }

    fn check_bids(&self, role: &Role<C::Role>) -> Result<(), NoBid<C::Role>> {
        self.check_may_hold(role)?;
        if self.handed_back.iter().any(|(back, _)| *back == role.id) {
            Err(NoBid::HandedBack)
        } else if self.is_holder(role.id) || self.unit.volunteers_for(role.id) {
            Ok(())
        } else {
            Err(NoBid::Declined)
        }
    }

    fn bid(&self, role: &Role<C::Role>) -> Bid {
        Bid {
            unit: self.index,
            fitness: self.unit.fitness(role.id),
            holder_bonus: if self.is_holder(role.id) {
                role.holder_bonus
            } else {
                0
            },
            protection: self.has_tenure(role.id).then_some(Protection::Tenure),
            won: false,
        }
    }

    fn reason_for_losing(
        &mut self,
        id: C::Role,
        roles: &[Role<C::Role>],
    ) -> Release<C::Role, C::Reason> {
        if let Some(index) = self.handed_back.iter().position(|(back, _)| *back == id) {
            return Release::HandedBack(self.handed_back.swap_remove(index).1);
        }
        let Some(role) = roles.iter().find(|role| role.id == id) else {
            return Release::Ineligible;
        };
        if let Some(other) = self
            .dealt
            .iter()
            .find(|other| other.excludes(role) && !self.leftovers.contains(&other.id))
        {
            Release::NeededAs(other.id)
        } else if self.outbid.contains(&id) {
            Release::Outbid
        } else if !self.unit.is_eligible(id) {
            Release::Ineligible
        } else {
            Release::NoPlace
        }
    }
}

struct Dealer<'a, C: Candidate> {
    roles: &'a [Role<'a, C::Role>],
    units: &'a [C],
    /// In order of index.
    hands: Vec<Hand<'a, C>>,
}

impl<'a, C: Candidate> Dealer<'a, C> {
    fn new(roles: &'a [Role<C::Role>], units: &'a [C], now: u32) -> Self {
        let active = units
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.is_active());
        let hands = active
            .map(|(index, unit)| Hand::new(index, unit, roles, now))
            .collect();
        Self {
            roles,
            units,
            hands,
        }
    }

    fn run(
        mut self,
        slots: &mut AttackSlots<C::Id>,
        mut auctions: Option<&mut Vec<Auction<C::Role>>>,
    ) -> Changes<C> {
        slots.release_all();
        self.keep_roles_in_use(slots);
        let everyone: Vec<usize> = (0..self.hands.len()).collect();
        let squads = self.squads();
        for role in self.roles {
            let pools = if role.per_squad {
                &squads
            } else {
                std::slice::from_ref(&everyone)
            };
            for pool in pools {
                let places = self.open_places(role, pool, slots);
                if let Some(auctions) = &mut auctions {
                    auctions.push(self.explain(role, pool, places));
                }
                self.auction(role, pool, places, slots);
            }
        }
        self.deal_catch_alls();
        self.changes()
    }

    /// The indexes of each squad's hands.
    fn squads(&self) -> Vec<Vec<usize>> {
        let mut squads: BTreeMap<Option<u32>, Vec<usize>> = BTreeMap::new();
        for (index, hand) in self.hands.iter().enumerate() {
            squads.entry(hand.unit.squad()).or_default().push(index);
        }
        squads.into_values().collect()
    }

    /// An action that has been announced comes before any bid.
    fn keep_roles_in_use(&mut self, slots: &mut AttackSlots<C::Id>) {
        for hand in &mut self.hands {
            if let Some(id) = hand.unit.role_in_use()
                && let Some(role) = self.roles.iter().find(|role| role.id == id)
                && (!role.needs_slot || slots.take_for_announced_attack(hand.unit.id()).is_ok())
            {
                hand.dealt.push(role);
            }
        }
    }

    fn open_places(
        &self,
        role: &Role<C::Role>,
        pool: &[usize],
        slots: &AttackSlots<C::Id>,
    ) -> usize {
        let hands = pool.iter().map(|&it| &self.hands[it]);
        let dealt = hands.clone().filter(|hand| hand.is_dealt(role.id)).count();
        let open = role.quota.saturating_sub(dealt);
        if role.needs_slot {
            open.min(slots.free())
        } else if role.committed {
            let stays = |hand: &&Hand<C>| hand.is_holder(role.id) && hand.check_bids(role).is_ok();
            open.max(hands.filter(stays).count())
        } else {
            open
        }
    }

    /// The indexes of the hands that bid for a role.
    fn bidders(&self, role: &Role<C::Role>, pool: &[usize]) -> Vec<usize> {
        pool.iter()
            .copied()
            .filter(|&it| self.hands[it].check_bids(role).is_ok())
            .collect()
    }

    /// Sorts bidders, best first.
    fn rank(&self, bidders: &mut [usize], role: &Role<C::Role>) {
        bidders.sort_by_cached_key(|&it| {
            let (hand, bid) = (&self.hands[it], self.hands[it].bid(role));
            let score = i64::from(bid.fitness) + i64::from(bid.holder_bonus);
            (
                bid.protection.is_none(),
                Reverse(score),
                hand.unit.tie_breaker(),
            )
        });
    }

    fn auction(
        &mut self,
        role: &'a Role<C::Role>,
        pool: &[usize],
        places: usize,
        slots: &mut AttackSlots<C::Id>,
    ) {
        if places == 0 {
            return;
        }
        let mut bidders = self.bidders(role, pool);
        // With a place for everyone, no bid needs to be worked out.
        if bidders.len() > places {
            self.rank(&mut bidders, role);
        }
        let (winners, losers) = bidders.split_at(places.min(bidders.len()));
        for &winner in winners {
            let hand = &mut self.hands[winner];
            if !role.needs_slot || slots.take(hand.unit.id()).is_ok() {
                hand.dealt.push(role);
            }
        }
        if winners.iter().any(|&it| !self.hands[it].is_holder(role.id)) {
            for &loser in losers {
                self.hands[loser].outbid.push(role.id);
            }
        }
    }

    /// How the auction that is about to be held will go.
    fn explain(
        &self,
        role: &Role<C::Role>,
        pool: &[usize],
        open_places: usize,
    ) -> Auction<C::Role> {
        let (mut bids, mut absent) = (Vec::new(), Vec::new());
        for hand in pool.iter().map(|&it| &self.hands[it]) {
            if hand.is_dealt(role.id) {
                bids.push(Bid {
                    protection: Some(Protection::InUse),
                    won: true,
                    ..hand.bid(role)
                });
            } else if let Err(reason) = hand.check_bids(role) {
                absent.push((hand.index, reason));
            }
        }
        let places = open_places.saturating_add(bids.len());
        let mut bidders = self.bidders(role, pool);
        self.rank(&mut bidders, role);
        for (rank, bidder) in bidders.into_iter().enumerate() {
            bids.push(Bid {
                won: rank < open_places,
                ..self.hands[bidder].bid(role)
            });
        }
        Auction {
            role: role.id,
            places,
            bids,
            absent,
        }
    }

    fn deal_catch_alls(&mut self) {
        for role in self
            .roles
            .iter()
            .filter(|role| role.catch_all && !role.needs_slot)
        {
            for hand in &mut self.hands {
                if hand.check_may_hold(role).is_ok() && hand.unit.accepts_catch_all(role.id) {
                    hand.dealt.push(role);
                    hand.leftovers.push(role.id);
                }
            }
        }
    }

    fn changes(mut self) -> Changes<C> {
        let mut changes = Vec::new();
        let mut hands = self.hands.iter_mut().peekable();
        for (index, unit) in self.units.iter().enumerate() {
            let mut hand = hands.next_if(|hand| hand.index == index);
            for held in unit.held() {
                let reason = match &mut hand {
                    None => Release::Inactive,
                    Some(hand) if hand.is_dealt(held.role) => continue,
                    Some(hand) => hand.reason_for_losing(held.role, self.roles),
                };
                changes.push(Change {
                    unit: index,
                    role: held.role,
                    kind: ChangeKind::Released(reason),
                });
            }
        }
        let mut freed: Vec<C::Role> = changes.iter().map(|change| change.role).collect();
        for hand in &self.hands {
            for role in hand.dealt.iter().filter(|role| !hand.is_holder(role.id)) {
                let taken_over = freed
                    .iter()
                    .position(|&it| it == role.id)
                    .map(|it| freed.swap_remove(it));
                let reason = taken_over.map_or(Grant::Vacancy, |_| Grant::TakenOver);
                changes.push(Change {
                    unit: hand.index,
                    role: role.id,
                    kind: ChangeKind::Granted(reason),
                });
            }
        }
        changes
    }
}
