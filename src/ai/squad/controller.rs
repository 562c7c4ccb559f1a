//! The controller: assigns the side's roles on every tick through the toolkit, and emits an event for each change.
//!
//! The assignment rules are in `toolkit::roles`. The units' bids are computed in `bidder.rs`.

use crate::ai::knowledge::blackboard::Notes;
use crate::ai::knowledge::{Duty, SideView, TeamIntents};
use crate::ai::script::{Permit, Role};
use crate::ai::squad::bidder::{Bidder, HandBack};
use crate::ai::trace::{Reason, Trace};
use crate::ai::unit::Mind;
use crate::ai::unit::me::SelfKnowledge;
use crate::mechanics::attack_slots;
use crate::protocol::Condition;
use crate::protocol::{Command, Event, UnitId};
use crate::rules::{Name, Symbol, Trait};
use crate::toolkit::roles::{self, Auction, Candidate, Change, ChangeKind, Grant, Release};

/// Whether a unit may bid for roles. A camera can do no job, and a prisoner's only job is to escape. Any other active
/// unit may bid, armed or not.
fn is_in_play(me: &SelfKnowledge, side: &SideView) -> bool {
    let kind = side.rules.kind(me.body.kind);
    let has_no_use = kind.is(Trait::Fixture) || side.goals.bearer == Some(me.body.id);
    // A stunned unit takes part only so that it can keep a role in its squad.
    let keeps_a_role = || {
        me.body.standing()
            && side
                .roles()
                .any(|role| role.per_squad && me.holds(role.name))
    };
    (me.body.active() || keeps_a_role()) && (kind.can_fight() || !has_no_use)
}

/// Records which unit holds which role, for scripts to query.
pub(super) fn update_roster(minds: &[Mind], notes: &mut Notes) {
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

/// Returns a role's quota. The current tactic may override the role's own.
fn quota(role: &Role, side: &SideView) -> i32 {
    let set_by_tactic = side
        .tactic
        .and_then(|tactic| tactic.quotas.iter().find(|(name, _)| *name == role.name));
    let quota = set_by_tactic.map_or(&role.quota, |(_, quota)| quota);
    side.evaluate(quota).max(0)
}

/// Builds the toolkit's description of a role for this tick.
fn terms<'a>(role: &'a Role, side: &SideView, bidders: usize) -> roles::Role<'a, Symbol> {
    let needs_slot = role.permit == Some(Permit::Attack);
    // A unit may hold only one role with the throw permit.
    let rivals = side
        .roles()
        .filter(|it| role.permit == Some(Permit::Throw) && it.permit == role.permit);
    roles::Role {
        id: role.name,
        // Every operative may shoot.
        quota: if needs_slot && side.duty == Duty::Intruder {
            bidders
        } else {
            quota(role, side) as usize
        },
        per_squad: role.per_squad,
        needs_slot,
        group: role.group.as_deref(),
        conflicts: role
            .conflicts
            .iter()
            .copied()
            .chain(rivals.map(|it| it.name).filter(|&it| it != role.name))
            .collect(),
        holder_bonus: role.holder_bonus,
        tenure: role.tenure,
        committed: role.committed,
        catch_all: role.catch_all,
    }
}

/// Assigns every role, and emits an event for each change.
pub(super) fn deal(
    minds: &mut [Mind],
    side: &SideView,
    team: &TeamIntents,
    driven: impl Fn(UnitId) -> Option<Command>,
    trace: &mut Trace,
    events: &mut Vec<Event>,
) {
    let side_roles: Vec<&Role> = side.roles().collect();
    let deals_at_ease = side_roles.iter().any(|role| {
        role.at_ease
            && !role.per_squad
            && (role.catch_all || role.committed || quota(role, side) > 0)
    });
    // A unit whose radio is jammed bids using its own copy of the map.
    let views: Vec<_> = minds
        .iter()
        .map(|mind| Some(Box::new(side.as_known_with(Some(mind.own_chart.as_ref()?)))))
        .collect();
    let mut bidders = Vec::with_capacity(minds.len());
    for (mind, view) in minds.iter().zip(&views) {
        let command = driven(mind.me.body.id);
        // An attack ordered by the player or a bot takes an attack slot, even if the unit is calm.
        let attacks =
            command.is_some_and(|it| it.action.permit(side.rules) == Some(Permit::Attack));
        let is_in_a_squad = mind.me.assignment.squad.is_some();
        let is_active = (deals_at_ease || is_in_a_squad || mind.me.is_hostile() || attacks)
            && is_in_play(&mind.me, side);
        let facts = mind.facts(view.as_ref().map_or(side, |it| it), team);
        bidders.push(Bidder::new(facts, &side_roles, command, is_active));
    }
    let active = || bidders.iter().filter(|it| it.is_active());
    let count = active().count();
    let roles: Vec<_> = side_roles
        .iter()
        .filter(|_| count > 0)
        .map(|role| terms(role, side, count))
        .collect();
    let cap = side.cap.filter(|_| side.duty != Duty::Intruder);
    let mut slots = attack_slots(
        cap,
        active()
            .map(Bidder::profile)
            .filter(|it| it.condition == Condition::Active),
    );
    let changes = if trace.is_on() {
        let (changes, auctions) = roles::deal_and_explain(&roles, &bidders, &mut slots, side.now);
        for role in &side_roles {
            let auctions: Vec<_> = auctions.iter().filter(|it| it.role == role.name).collect();
            explain(&auctions, role, &bidders, trace);
        }
        changes
    } else {
        roles::deal(&roles, &bidders, &mut slots, side.now)
    };
    for change in changes {
        let me = &mut minds[change.unit].me;
        change.apply(&mut me.roles, side.now);
        events.push(announce(change, me, side));
    }
}

/// Records the bids for one role. A role that is dealt per squad has an auction in each.
fn explain(auctions: &[&Auction<Symbol>], role: &Role, bidders: &[Bidder], trace: &mut Trace) {
    if auctions.is_empty() {
        return;
    }
    for bidder in bidders.iter().filter(|it| it.is_active()) {
        trace.note(bidder.id(), || bidder.readings(role));
    }
    for auction in auctions {
        let in_use = auction
            .bids
            .iter()
            .filter(|it| it.protection == Some(roles::Protection::InUse));
        let has_places = auction.places > in_use.count();
        let bids = auction.bids.iter().filter(|bid| bid.won || has_places);
        trace.note_side(|| Reason::Deal {
            role: role.name,
            quota: auction.places as i32,
            bids: bids
                .map(|bid| bidders[bid.unit].scored(role, bid))
                .collect(),
            absent: auction
                .absent
                .iter()
                .map(|&(unit, why)| (bidders[unit].id(), why))
                .collect(),
        });
    }
}

fn announce(change: Change<Symbol, HandBack>, me: &mut SelfKnowledge, side: &SideView) -> Event {
    let (unit, role) = (me.body.id, change.role.as_str().into());
    match change.kind {
        ChangeKind::Granted(grant) => {
            let reason = match grant {
                Grant::Vacancy => "best placed for an open slot",
                Grant::TakenOver => "takes over a freed slot",
            };
            Event::RoleGranted {
                unit,
                role,
                reason: reason.into(),
            }
        }
        ChangeKind::Released(release) => {
            let terms = side.roles().find(|it| it.name == change.role);
            if terms.is_some_and(|it| it.committed)
                && matches!(release, Release::HandedBack(HandBack::Scripted(_)))
            {
                me.clocks.gave_up = Some((change.role, side.now));
            }
            Event::RoleReleased {
                unit,
                role,
                reason: reason_for_release(release, terms, me),
            }
        }
    }
}

fn reason_for_release(
    release: Release<Symbol, HandBack>,
    role: Option<&Role>,
    me: &SelfKnowledge,
) -> Name {
    let reason = match (release, role) {
        (Release::HandedBack(HandBack::Scripted(reason)), _) => return reason,
        (_, None) => "new orders",
        _ if !me.body.standing() => "down",
        _ if !me.body.active() => "stunned",
        (_, Some(role)) if !me.is_hostile() && !role.at_ease => "the fight is over",
        (Release::NeededAs(other), _) => return format!("needed as {other}").into(),
        (Release::Outbid, _) => "another is better placed",
        _ => "no slot left for him",
    };
    reason.into()
}
