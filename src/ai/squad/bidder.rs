//! Computes a unit's bids for roles. The role's Lua gives the conditions and the score, and the network may add to it.

use crate::ai::script::{Permit, Role};
use crate::ai::trace::{self, Owner, Reason, Scored};
use crate::ai::unit::facts::FactReader;
use crate::ai::unit::me::SelfKnowledge;
use crate::mechanics::Profile;
use crate::protocol::{Command, UnitId};
use crate::rules::{Name, Symbol};
use crate::toolkit::roles::{Bid, Candidate, Held, Protection};

/// A unit that has handed back a committed role does not bid for it again for this long.
const REST_TICKS: u32 = 4;

/// Why a unit gives a role up.
pub(super) enum HandBack {
    /// One of the role's own `hand_back` conditions holds.
    Scripted(Name),
    /// The role is only for hostile units, and the holder has calmed down.
    Calm,
}

/// Presents one unit to the role auction.
pub(super) struct Bidder<'a> {
    facts: FactReader<'a>,
    roles: &'a [&'a Role],
    is_active: bool,
    /// Whether the player or a bot has chosen the unit's command. The unit then needs only the permit for that command.
    is_driven: bool,
    in_use: Option<Symbol>,
}

impl<'a> Bidder<'a> {
    pub fn new(
        facts: FactReader<'a>,
        roles: &'a [&'a Role],
        driven: Option<Command>,
        is_active: bool,
    ) -> Self {
        let (me, side) = (facts.context.me, facts.context.side);
        let permit = match driven {
            _ if !is_active => None,
            Some(command) => command.action.permit(side.rules),
            None => me.permit_in_use(side),
        };
        let mut with_the_permit = roles
            .iter()
            .filter(|role| permit.is_some() && role.permit == permit);
        let held = with_the_permit.clone().rfind(|role| me.holds(role.name));
        let in_use = held.or_else(|| with_the_permit.next().filter(|_| driven.is_some()));
        Self {
            facts,
            roles,
            is_active,
            is_driven: driven.is_some(),
            in_use: in_use.map(|role| role.name),
        }
    }

    fn me(&self) -> &'a SelfKnowledge {
        self.facts.context.me
    }

    pub fn profile(&self) -> Profile<'a> {
        self.facts.context.profile()
    }

    fn role(&self, name: Symbol) -> &'a Role {
        self.roles
            .iter()
            .find(|role| role.name == name)
            .expect("the dealer asks only about the roles that it was given")
    }

    /// In an army, units take turns to reconsider their roles.
    fn has_time(&self) -> bool {
        self.facts
            .context
            .side
            .is_turn_to_replan(self.me().tie_breaker)
    }

    /// The first of a role's `hand_back` reasons that holds.
    fn reason_against(&self, role: &'a Role) -> Option<&'a Name> {
        let (reason, _) = role
            .hand_back
            .iter()
            .find(|(_, condition)| self.facts.holds(condition))?;
        Some(reason)
    }

    fn network_advice(&self, role: Symbol) -> i32 {
        self.facts
            .advice()
            .and_then(|advice| advice.on_bid(role.as_str()))
            .unwrap_or(0)
    }

    /// Returns the unit's bid term by term, for the debugger.
    pub fn scored(&self, role: &Role, bid: &Bid) -> Scored {
        let mut terms = role
            .fitness
            .breakdown("fitness", |part| self.facts.value(part));
        terms.extend([
            ("holder", bid.holder_bonus),
            ("network", self.network_advice(role.name)),
        ]);
        Scored {
            candidate: trace::Candidate::Unit(self.id()),
            terms,
            chosen: bid.won,
            held_by: bid.protection.map(|protection| match protection {
                Protection::InUse => "he has announced its use",
                Protection::Tenure => "he has tenure",
            }),
        }
    }

    /// The values of the role's conditions and scores, for the debugger.
    pub fn readings(&self, role: &Role) -> Reason {
        let hand_back = role.hand_back.iter().map(|(_, condition)| condition);
        let exprs = [&role.quota, &role.needs, &role.fitness].into_iter();
        self.facts
            .readings(Owner::Role(role.name), exprs.chain(hand_back))
    }
}

impl Candidate for Bidder<'_> {
    type Id = UnitId;
    type Role = Symbol;
    type Reason = HandBack;

    fn id(&self) -> UnitId {
        self.me().body.id
    }

    fn held(&self) -> &[Held<Symbol>] {
        &self.me().roles
    }

    fn fitness(&self, name: Symbol) -> i32 {
        self.facts
            .value(&self.role(name).fitness)
            .saturating_add(self.network_advice(name))
    }

    fn squad(&self) -> Option<u32> {
        self.facts.context.squad().map(|squad| squad.number)
    }

    fn is_active(&self) -> bool {
        self.is_active
    }

    fn is_eligible(&self, name: Symbol) -> bool {
        let role = self.role(name);
        (role.at_ease || self.me().is_hostile())
            && (self.me().body.active() || role.per_squad && self.me().holds(name))
            && !(self.is_driven && role.permit.is_some() && !role.per_squad)
            && !(role.permit == Some(Permit::Attack) && self.profile().is_scrambled())
    }

    fn volunteers_for(&self, name: Symbol) -> bool {
        let (role, me, context) = (self.role(name), self.me(), self.facts.context);
        // A unit with a line of fire may bid for an attacking role without waiting for its turn.
        let is_asked = self.has_time()
            || role.per_squad
            || me.roles.is_empty()
            || role.permit == Some(Permit::Attack) && context.has_a_line();
        let is_resting = me.clocks.gave_up.is_some_and(|(given_up, tick)| {
            given_up == name && context.side.now < tick + REST_TICKS
        });
        is_asked
            && !is_resting
            && self.facts.holds(&role.needs)
            && self.reason_against(role).is_none()
    }

    /// Any armed unit accepts a catch-all role. An unarmed unit must meet the role's `needs`.
    fn accepts_catch_all(&self, name: Symbol) -> bool {
        self.facts.context.kind().can_fight() || self.facts.holds(&self.role(name).needs)
    }

    fn hands_back(&self, name: Symbol) -> Option<HandBack> {
        let role = self.role(name);
        if (self.has_time() || role.permit == Some(Permit::Attack))
            && let Some(reason) = self.reason_against(role)
        {
            return Some(HandBack::Scripted(reason.clone()));
        }
        (!role.at_ease && !self.me().is_hostile()).then_some(HandBack::Calm)
    }

    fn role_in_use(&self) -> Option<Symbol> {
        self.in_use
    }

    fn tie_breaker(&self) -> u32 {
        self.me().tie_breaker
    }
}
