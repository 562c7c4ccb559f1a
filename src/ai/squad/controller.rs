//! The controller: deals roles by quota and fitness every tick, and never lets more attack than the cap allows.
//!
//! Each tick's hand is dealt afresh, highest priority first, and only the difference from the last is announced.
//! That one rule covers every reason to deal again: a holder who is unsuited, spent or gone is simply not dealt the
//! role, and the next best is, on the same tick.
//!
//! A job is a commitment. One who has announced an attack keeps his slot until it lands. Any other holder keeps a role
//! until he hands it back, or his tenure is over and another outbids him by more than the holder's bonus. One who has
//! handed a job back is not asked again at once.

use crate::ai::knowledge::blackboard::Notes;
use crate::ai::knowledge::{Duty, SideView, TeamIntents};
use crate::ai::script::{Permit, Role};
use crate::ai::trace::{Candidate, Owner, Reason, Scored, Trace};
use crate::ai::unit::Mind;
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::me::{Held, SelfKnowledge};
use crate::protocol::{Command, Event, Lane, UnitId};
use crate::rules::{Name, Stat, Symbol, Trait};

/// Outbids any fitness. A quota or the cap still outranks it.
const TENURE: i32 = 10_000_000;

/// One who has handed back a committed role does not bid for it again for this long.
const REST_TICKS: u32 = 4;

/// What one unit ends the deal with.
#[derive(Clone, Default)]
struct Hand<'a> {
    dealt: Vec<&'a Role>,
    /// Roles that it held and gives up, with why.
    handed_back: Vec<(Symbol, &'a Name)>,
    /// The role under which it has announced an attack, or been told to make one.
    in_use: Option<&'a Role>,
    /// Roles that it held, bid for, and lost to a better bid.
    outbid: Vec<Symbol>,
}

impl Hand<'_> {
    fn has(&self, role: Symbol) -> bool {
        self.dealt.iter().any(|dealt| dealt.name == role)
    }

    fn reason_for_handing_back(&self, role: Symbol) -> Option<&Name> {
        let &(_, reason) = self.handed_back.iter().find(|(back, _)| *back == role)?;
        Some(reason)
    }
}

/// One unit's offer for a role, by its parts.
struct Bid {
    fitness: i32,
    holder: i32,
    tenure: i32,
    network: i32,
}

impl Bid {
    fn total(&self) -> i32 {
        self.fitness + self.holder + self.tenure + self.network
    }
}

/// A unit that is in the deal.
struct Bidder<'a, 'm> {
    /// Its place among the side's minds.
    index: usize,
    facts: FactReader<'m>,
    /// Roles that it has not held long enough to be moved from.
    tenured: Vec<&'a Role>,
    /// Whether someone else has chosen its command, so that it has no use for a permit but the one that this needs.
    is_driven: bool,
    hand: Hand<'a>,
}

/// The first of a role's reasons for giving it up that holds for a unit.
fn reason_against<'a>(role: &'a Role, facts: &FactReader) -> Option<&'a Name> {
    let (reason, _) = role
        .hand_back
        .iter()
        .find(|(_, condition)| facts.holds(condition))?;
    Some(reason)
}

fn share_a_group(one: &Role, other: &Role) -> bool {
    one.name != other.name && one.group.is_some() && one.group == other.group
}

fn clash(one: &Role, other: &Role) -> bool {
    share_a_group(one, other)
        || one.conflicts.contains(&other.name)
        || other.conflicts.contains(&one.name)
        || one.permit.is_some() && one.permit == other.permit
}

impl<'a, 'm> Bidder<'a, 'm> {
    fn new(
        index: usize,
        facts: FactReader<'m>,
        driven: Option<Command>,
        side: &SideView<'a>,
    ) -> Self {
        let mut hand = Hand::default();
        let permit = match driven {
            Some(command) => command.action.permit(side.rules),
            None => facts.outlook.me.permit_in_use(side),
        };
        let has_time = side.has_time_for(facts.outlook.me.tie_breaker);
        let mut tenured = Vec::new();
        for role in side.roles() {
            let Some(held) = facts.outlook.me.held(role.name) else {
                continue;
            };
            if role.permit.is_some() && role.permit == permit {
                hand.in_use = Some(role);
            } else if (has_time || role.permit == Some(Permit::Attack))
                && let Some(reason) = reason_against(role, &facts)
            {
                hand.handed_back.push((role.name, reason));
            } else if side.now < held.since + role.tenure
                && (role.at_ease || facts.outlook.me.is_hostile())
            {
                tenured.push(role);
            }
        }
        if driven.is_some() && permit.is_some() && hand.in_use.is_none() {
            hand.in_use = side.roles().find(|role| role.permit == permit);
        }
        Self {
            index,
            facts,
            tenured,
            is_driven: driven.is_some(),
            hand,
        }
    }

    fn me(&self) -> &SelfKnowledge {
        self.facts.outlook.me
    }

    fn is_scrambled(&self) -> bool {
        !self.me().body.statuses.is_empty() && self.facts.outlook.profile().has(Stat::Scrambled)
    }

    /// Whether its calm, the roles dealt to it so far, or one it cannot be moved from yet, rule this one out.
    fn is_barred_from(&self, role: &Role) -> bool {
        !role.at_ease && !self.me().is_hostile()
            || self.is_driven && role.permit.is_some()
            || role.permit == Some(Permit::Attack) && self.is_scrambled()
            || self.hand.dealt.iter().any(|other| clash(role, other))
            || self.tenured.iter().any(|other| share_a_group(role, other))
    }

    /// In an army, a unit is asked about a new role only now and then, to spread the work. One who has a line onto an
    /// enemy is always asked to attack.
    fn is_asked_about(&self, role: &Role) -> bool {
        let outlook = self.facts.outlook;
        outlook.side.has_time_for(self.me().tie_breaker)
            || self.me().roles.is_empty()
            || role.permit == Some(Permit::Attack) && outlook.has_a_line()
    }

    fn is_resting_from(&self, role: &Role) -> bool {
        let now = self.facts.outlook.side.now;
        let gave_up = self.me().clocks.gave_up;
        gave_up.is_some_and(|(job, tick)| job == role.name && now < tick + REST_TICKS)
    }

    fn bids_for(&self, role: &Role) -> bool {
        if self.is_barred_from(role) || self.hand.has(role.name) {
            return false;
        }
        if self.me().holds(role.name) {
            return self.hand.reason_for_handing_back(role.name).is_none();
        }
        self.is_asked_about(role)
            && !self.is_resting_from(role)
            && self.facts.holds(&role.needs)
            && reason_against(role, &self.facts).is_none()
    }

    fn bid(&self, role: &Role) -> Bid {
        let has_tenure = self.tenured.iter().any(|tenured| tenured.name == role.name);
        let advice = self
            .facts
            .advice()
            .and_then(|advice| advice.on_bid(role.name.as_str()));
        Bid {
            fitness: self.facts.value(&role.fitness),
            holder: if self.me().holds(role.name) {
                role.holder_bonus
            } else {
                0
            },
            tenure: if has_tenure { TENURE } else { 0 },
            network: advice.unwrap_or(0),
        }
    }

    /// Its bid, for the debugger.
    fn scored(&self, role: &Role, chosen: bool) -> Scored {
        let bid = self.bid(role);
        let mut terms = role
            .fitness
            .breakdown("fitness", |part| self.facts.value(part));
        terms.extend([("holder", bid.holder), ("network", bid.network)]);
        let held_by = if self.hand.has(role.name) {
            Some("he has announced its use")
        } else if bid.tenure > 0 {
            Some("he has tenure")
        } else {
            None
        };
        Scored {
            candidate: Candidate::Unit(self.me().body.id),
            terms,
            chosen,
            held_by,
        }
    }

    /// What the role's conditions and scores come to for it, for the debugger.
    fn readings(&self, role: &Role) -> Reason {
        let hand_back = role.hand_back.iter().map(|(_, condition)| condition);
        let exprs = [&role.quota, &role.needs, &role.fitness].into_iter();
        self.facts
            .readings(Owner::Role(role.name), exprs.chain(hand_back))
    }
}

/// A camera can do no job, and a prisoner's only one is to get out. Anyone else may bid, armed or not.
fn is_in_play(me: &SelfKnowledge, side: &SideView) -> bool {
    let kind = side.rules.kind(me.body.kind);
    let has_no_use = kind.is(Trait::Fixture) || side.goals.bearer == Some(me.body.id);
    me.body.active() && (kind.can_fight() || !has_no_use)
}

/// Writes down who holds what, for scripts to ask about.
pub(super) fn take_roster(minds: &[Mind], notes: &mut Notes) {
    let roster = &mut notes.roster;
    roster.clear();
    for presumed in &notes.presumed_standing {
        roster.extend(presumed.roles.iter().map(|&role| (presumed.body.id, role)));
    }
    for mind in minds.iter().filter(|mind| mind.me.body.standing()) {
        for held in &mind.me.roles {
            roster.push((mind.me.body.id, held.role));
        }
    }
}

/// A role's own quota, unless the tactic in hand sets one.
fn quota(role: &Role, side: &SideView) -> i32 {
    let set_by_tactic = side
        .tactic
        .and_then(|tactic| tactic.quotas.iter().find(|(name, _)| *name == role.name));
    let quota = set_by_tactic.map_or(&role.quota, |(_, quota)| quota);
    side.evaluate(quota).max(0)
}

/// Deals every role, and announces what has changed hands.
pub(super) fn deal(
    minds: &mut [Mind],
    side: &SideView,
    team: &TeamIntents,
    driven: impl Fn(UnitId) -> Option<Command>,
    trace: &mut Trace,
    events: &mut Vec<Event>,
) {
    let deals_at_ease = side
        .roles()
        .any(|role| role.at_ease && (role.catch_all || role.committed || quota(role, side) > 0));
    // One whose radio is jammed bids from the map as he alone knows it.
    let views: Vec<_> = minds
        .iter()
        .map(|mind| Some(side.as_known_with(Some(mind.own_chart.as_ref()?))))
        .collect();
    let mut bidders = Vec::new();
    for (index, mind) in minds.iter().enumerate() {
        if (deals_at_ease || mind.me.is_hostile()) && is_in_play(&mind.me, side) {
            let command = driven(mind.me.body.id);
            let facts = mind.facts(views[index].as_deref().unwrap_or(side), team);
            bidders.push(Bidder::new(index, facts, command, side));
        }
    }
    if !bidders.is_empty() {
        deal_by_quota(&mut bidders, side, trace);
        deal_catch_alls(&mut bidders, side);
    }
    let mut hands = vec![Hand::default(); minds.len()];
    for bidder in bidders {
        hands[bidder.index] = bidder.hand;
    }
    // Every release comes before any grant, so that the cap holds after each single event too.
    let freed = release(minds, &hands, side, events);
    grant(minds, &hands, freed, side.now, events);
}

fn deal_by_quota<'a>(bidders: &mut [Bidder<'a, '_>], side: &SideView<'a>, trace: &mut Trace) {
    let mut attack_slots = side.cap.unwrap_or(i32::MAX);
    // Attacks that have been announced come before any auction.
    for bidder in &mut *bidders {
        let Some(role) = bidder.hand.in_use else {
            continue;
        };
        if role.permit == Some(Permit::Attack) {
            if attack_slots == 0 {
                continue;
            }
            attack_slots -= 1;
        }
        bidder.hand.dealt.push(role);
    }
    attack_slots = (attack_slots - slots_out_of_use(bidders, side)).max(0);
    for role in side.roles() {
        let dealt = bidders.iter().filter(|it| it.hand.has(role.name)).count() as i32;
        let open = (quota(role, side) - dealt).max(0);
        if role.permit != Some(Permit::Attack) {
            auction(
                role,
                open.max(committed_holders(role, bidders)),
                bidders,
                trace,
            );
        } else if side.duty == Duty::Intruder {
            auction(role, bidders.len() as i32, bidders, trace);
        } else {
            attack_slots -= auction(role, open.min(attack_slots), bidders, trace);
        }
    }
}

/// A slot that a hacker has scrambled is no use to anyone until it clears, and nor is a pinned man's.
fn slots_out_of_use(bidders: &[Bidder], side: &SideView) -> i32 {
    let scrambled = bidders.iter().filter(|it| it.is_scrambled()).count() as i32;
    let Some(cap) = side.cap else {
        return scrambled;
    };
    let pinned = bidders
        .iter()
        .filter(|it| it.me().body.pinned && !it.is_scrambled());
    cap - Lane::slots_left(cap - scrambled, pinned.count())
}

/// How many are seeing a job through, and so have a place whatever the quota has become.
fn committed_holders(role: &Role, bidders: &[Bidder]) -> i32 {
    let holds_on = |it: &&Bidder| role.committed && it.me().holds(role.name) && it.bids_for(role);
    bidders.iter().filter(holds_on).count() as i32
}

/// Deals one role to the best `quota` of those who bid for it, and returns how many that was.
fn auction<'a>(
    role: &'a Role,
    quota: i32,
    bidders: &mut [Bidder<'a, '_>],
    trace: &mut Trace,
) -> i32 {
    // Those who have been dealt it already, since they are using it, are shown with the bids.
    let mut bids = Vec::new();
    if trace.is_on() {
        for bidder in &*bidders {
            trace.note(bidder.me().body.id, || bidder.readings(role));
            if bidder.hand.has(role.name) {
                bids.push(bidder.scored(role, true));
            }
        }
    }
    let mut bidding: Vec<&mut Bidder> = Vec::new();
    if quota > 0 {
        bidding.extend(bidders.iter_mut().filter(|bidder| bidder.bids_for(role)));
    }
    let winners = bidding.len().min(quota as usize);
    // With a slot for everyone, no bid need be worked out but to be shown.
    if winners < bidding.len() || trace.is_on() {
        bidding.sort_by_cached_key(|bidder| (-bidder.bid(role).total(), bidder.me().tie_breaker));
    }
    trace.note_side(|| {
        let quota = quota + bids.len() as i32;
        for (rank, bidder) in bidding.iter().enumerate() {
            bids.push(bidder.scored(role, rank < winners));
        }
        Reason::Deal {
            role: role.name,
            quota,
            bids,
        }
    });
    for winner in &mut bidding[..winners] {
        winner.hand.dealt.push(role);
    }
    if bidding[..winners]
        .iter()
        .any(|it| !it.me().holds(role.name))
    {
        for loser in &mut bidding[winners..] {
            loser.hand.outbid.push(role.name);
        }
    }
    winners as i32
}

/// A catch-all ignores its quota, so it can never carry the attack permit past the cap.
fn deal_catch_alls<'a>(bidders: &mut [Bidder<'a, '_>], side: &SideView<'a>) {
    for role in side.roles() {
        if !role.catch_all || role.permit == Some(Permit::Attack) {
            continue;
        }
        for bidder in &mut *bidders {
            if bidder.hand.has(role.name) || bidder.is_barred_from(role) {
                continue;
            }
            // Anyone with a weapon will do. One without must meet the role's needs.
            if bidder.facts.outlook.kind().can_fight() || bidder.facts.holds(&role.needs) {
                bidder.hand.dealt.push(role);
            }
        }
    }
}

/// Takes away each role that was not dealt again, and returns them.
fn release(
    minds: &mut [Mind],
    hands: &[Hand],
    side: &SideView,
    events: &mut Vec<Event>,
) -> Vec<Symbol> {
    let mut freed = Vec::new();
    for (mind, hand) in minds.iter_mut().zip(hands) {
        let lost: Vec<Held> = mind
            .me
            .roles
            .extract_if(.., |held| !hand.has(held.role))
            .collect();
        for Held { role, .. } in lost {
            freed.push(role);
            let is_committed = side.roles().any(|it| it.name == role && it.committed);
            if is_committed && hand.reason_for_handing_back(role).is_some() {
                mind.me.clocks.gave_up = Some((role, side.now));
            }
            events.push(Event::RoleReleased {
                unit: mind.me.body.id,
                role: role.as_str().into(),
                reason: reason_for_release(role, &mind.me, hand, side),
            });
        }
    }
    freed
}

fn reason_for_release(name: Symbol, me: &SelfKnowledge, hand: &Hand, side: &SideView) -> Name {
    if let Some(reason) = hand.reason_for_handing_back(name) {
        return reason.clone();
    }
    let Some(role) = side.roles().find(|role| role.name == name) else {
        return "new orders".into();
    };
    let reason = if !me.body.standing() {
        "down"
    } else if !me.body.active() {
        "stunned"
    } else if !me.is_hostile() && !role.at_ease {
        "the fight is over"
    } else if let Some(other) = hand.dealt.iter().find(|other| clash(role, other)) {
        return format!("needed as {}", other.name).into();
    } else if hand.outbid.contains(&name) {
        "another is better placed"
    } else {
        "no slot left for him"
    };
    reason.into()
}

fn grant(
    minds: &mut [Mind],
    hands: &[Hand],
    mut freed: Vec<Symbol>,
    now: u32,
    events: &mut Vec<Event>,
) {
    for (mind, hand) in minds.iter_mut().zip(hands) {
        for role in &hand.dealt {
            if mind.me.holds(role.name) {
                continue;
            }
            let mut reason = "best placed for an open slot";
            if let Some(index) = freed.iter().position(|&free| free == role.name) {
                freed.swap_remove(index);
                reason = "takes over a freed slot";
            }
            mind.me.roles.push(Held {
                role: role.name,
                since: now,
            });
            events.push(Event::RoleGranted {
                unit: mind.me.body.id,
                role: role.name.as_str().into(),
                reason: reason.into(),
            });
        }
    }
}
