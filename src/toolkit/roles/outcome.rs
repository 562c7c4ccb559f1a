//! What a deal returns: the changes, and the bidding behind them.

use super::Held;

/// One role that one unit gains or loses. `W` is [your reason](super::Candidate::Reason) for handing a role back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change<R, W> {
    /// The unit's index among the candidates.
    pub unit: usize,
    /// The role.
    pub role: R,
    /// Whether it is gained or lost, and why.
    pub kind: ChangeKind<R, W>,
}

impl<R: Copy + Eq, W> Change<R, W> {
    /// Makes this change to the unit's own list of roles.
    pub fn apply(&self, held: &mut Vec<Held<R>>, now: u32) {
        match self.kind {
            ChangeKind::Granted(_) => held.push(Held {
                role: self.role,
                since: now,
            }),
            ChangeKind::Released(_) => held.retain(|it| it.role != self.role),
        }
    }
}

/// Whether a role is gained or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind<R, W> {
    /// The unit gains it.
    Granted(Grant),
    /// The unit loses it.
    Released(Release<R, W>),
}

/// Why there was a place for a new holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grant {
    /// Nobody had it.
    Vacancy,
    /// Another unit lost it in this deal.
    TakenOver,
}

/// Why a unit lost a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release<R, W> {
    /// It gave the role up, for this reason of yours.
    HandedBack(W),
    /// It is no longer [active](super::Candidate::is_active).
    Inactive,
    /// It is no longer [eligible](super::Candidate::is_eligible), or the role is no longer dealt.
    Ineligible,
    /// It was dealt this other role, which excludes the one that it had.
    NeededAs(R),
    /// Another unit bid more.
    Outbid,
    /// The quota or the attacker cap has no place left for it.
    NoPlace,
}

/// The bidding for one role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Auction<R> {
    /// The role.
    pub role: R,
    /// How many could have it, after its quota and the attacker cap.
    pub places: usize,
    /// The best first.
    pub bids: Vec<Bid>,
    /// Each active unit that did not bid, by its index, and why not.
    pub absent: Vec<(usize, NoBid<R>)>,
}

/// One unit's bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bid {
    /// The unit's index among the candidates.
    pub unit: usize,
    /// What it bid.
    pub fitness: i32,
    /// The role's bonus if the unit is a holder, and otherwise 0.
    pub holder_bonus: i32,
    /// What puts it ahead of any score, if anything does.
    pub protection: Option<Protection>,
    /// Whether it got the role.
    pub won: bool,
}

/// Why a holder cannot be outbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protection {
    /// It has announced an action under the role.
    InUse,
    /// It has not held the role for long enough.
    Tenure,
}

/// Why a unit did not bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoBid<R> {
    /// It is not eligible.
    Ineligible,
    /// It has been dealt this role, which excludes the other.
    Holds(R),
    /// It cannot be moved from this role of the same group yet.
    HasTenure(R),
    /// It has just handed the role back.
    HandedBack,
    /// It did not volunteer.
    Declined,
}
