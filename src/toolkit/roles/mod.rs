//! The role dealer: decides who in a squad attacks, who heals and who waits.
//!
//! On every tick, [`deal`] goes through the roles in order. Units bid their fitness for each, and the best bidders get
//! it, up to its quota. A role that [needs an attack slot](Role::needs_slot) is also limited by the attacker cap. The
//! function changes no unit: it returns what has changed hands, and why.
//!
//! Since every role is dealt afresh, a holder who has fallen needs no special case. He does not bid, so the next best
//! takes over on the same tick. A [holder's bonus](Role::holder_bonus) and [tenure](Role::tenure) keep roles from
//! flickering.
//!
//! ```
//! use hushfire::toolkit::attack_slots::AttackSlots;
//! use hushfire::toolkit::roles::{Candidate, Held, Role, deal};
//!
//! struct Guard {
//!     name: &'static str,
//!     distance: i32,
//!     roles: Vec<Held<&'static str>>,
//! }
//!
//! impl Candidate for Guard {
//!     type Id = &'static str;
//!     type Role = &'static str;
//!     type Reason = ();
//!
//!     fn id(&self) -> &'static str { self.name }
//!     fn held(&self) -> &[Held<&'static str>] { &self.roles }
//!     fn fitness(&self, _role: &'static str) -> i32 { -self.distance }
//! }
//!
//! let roles = [
//!     Role { quota: 9, needs_slot: true, group: Some("job"), ..Role::new("attacker") },
//!     Role { quota: 9, group: Some("job"), ..Role::new("lookout") },
//! ];
//! let mut guards = [("Voss", 7), ("Pike", 2)].map(|(name, distance)| Guard { name, distance, roles: Vec::new() });
//! let mut slots = AttackSlots::new(Some(1));
//! let now = 0;
//! for change in deal(&roles, &guards, &mut slots, now) {
//!     change.apply(&mut guards[change.unit].roles, now);
//! }
//! assert_eq!(slots.holders(), ["Pike"]);
//! assert_eq!(guards[0].roles[0].role, "lookout");
//! ```

mod dealer;
mod outcome;
#[cfg(test)]
mod tests;

pub use dealer::{deal, deal_and_explain};
pub use outcome::{Auction, Bid, Change, ChangeKind, Grant, NoBid, Protection, Release};

use serde::{Deserialize, Serialize};

/// A role, and the terms on which it is dealt. `R` is your own name for a role, such as an enum.
#[derive(Clone, Debug)]
pub struct Role<'a, R> {
    /// Which role this is.
    pub id: R,
    /// The most units that may hold it.
    pub quota: usize,
    /// Whether the quota applies to each [squad](Candidate::squad) separately.
    pub per_squad: bool,
    /// Whether each holder takes an attack slot. A unit holds only one such role.
    pub needs_slot: bool,
    /// A unit holds only one role of a group.
    pub group: Option<&'a str>,
    /// Other roles that a unit cannot hold together with this one. Listing a pair on one of the two is enough.
    pub conflicts: Vec<R>,
    /// This is added to a holder's bid, so that a rival must be clearly better to take the role.
    pub holder_bonus: i32,
    /// For this many ticks, a new holder can be neither outbid nor moved to another role of the group.
    pub tenure: u32,
    /// Whether holders keep the role when its quota shrinks. The attacker cap overrides this.
    pub committed: bool,
    /// Whether it also goes, whatever its quota, to every unit that could still hold it once the others are dealt. The
    /// attacker cap overrides this.
    pub catch_all: bool,
}

impl<R: Copy + Eq> Role<'_, R> {
    /// A role for one unit, with no slot, group, conflict, bonus or tenure.
    pub fn new(id: R) -> Self {
        Self {
            id,
            quota: 1,
            per_squad: false,
            needs_slot: false,
            group: None,
            conflicts: Vec::new(),
            holder_bonus: 0,
            tenure: 0,
            committed: false,
            catch_all: false,
        }
    }

    fn shares_a_group_with(&self, other: &Self) -> bool {
        self.id != other.id && self.group.is_some() && self.group == other.group
    }

    fn excludes(&self, other: &Self) -> bool {
        self.shares_a_group_with(other)
            || self.needs_slot && other.needs_slot
            || self.conflicts.contains(&other.id)
            || other.conflicts.contains(&self.id)
    }
}

/// A role that a unit holds. Keep a list of these on each unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held<R> {
    /// The role.
    pub role: R,
    /// The tick on which the unit was given it.
    pub since: u32,
}

/// A unit, as the dealer sees it. If a bid depends on the world, implement this on a small struct that borrows both the
/// unit and what it knows.
pub trait Candidate {
    /// What tells one unit from another in the attack slots.
    type Id: Copy + Eq;
    /// Your name for a role.
    type Role: Copy + Eq;
    /// Your reason for handing a role back, such as a string.
    type Reason;

    /// Which unit this is.
    fn id(&self) -> Self::Id;

    /// The roles that it holds now.
    fn held(&self) -> &[Held<Self::Role>];

    /// Its bid for a role. The highest wins.
    fn fitness(&self, role: Self::Role) -> i32;

    /// The number of its squad, for the roles that are dealt [per squad](Role::per_squad). The units that have no
    /// number count as one squad.
    fn squad(&self) -> Option<u32> {
        None
    }

    /// Whether it takes part at all. A unit that does not, such as one that has fallen, loses every role.
    fn is_active(&self) -> bool {
        true
    }

    /// Whether it can have a role. This applies to holders and to catch-all roles too.
    fn is_eligible(&self, _role: Self::Role) -> bool {
        true
    }

    /// Whether it bids for a role that it does not hold yet.
    fn volunteers_for(&self, _role: Self::Role) -> bool {
        true
    }

    /// Whether it accepts a [catch-all](Role::catch_all) role that it did not win.
    fn accepts_catch_all(&self, _role: Self::Role) -> bool {
        true
    }

    /// Why it gives up a role that it holds, if it does.
    fn hands_back(&self, _role: Self::Role) -> Option<Self::Reason> {
        None
    }

    /// The role under which it has announced an action. It is dealt that role before any bidding, if the cap allows.
    fn role_in_use(&self) -> Option<Self::Role> {
        None
    }

    /// Between equal bids, the lower of these wins, and then the unit that is listed first.
    fn tie_breaker(&self) -> u32 {
        0
    }
}
