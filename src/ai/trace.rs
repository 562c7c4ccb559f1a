//! Decision traces, as typed data. The AI records them through closures, which are never called when tracing is off.

use crate::ai::goal::Goal;
use crate::ai::script::node::Address;
use crate::ai::script::{Expr, LAYERS};
use crate::grid::Pos;
use crate::protocol::UnitId;
use crate::rules::{Name, Symbol};
use crate::toolkit::behaviour_tree::Status;
use crate::toolkit::influence::Sample;

/// The subject of one option in a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Candidate {
    Unit(UnitId),
    Tile(Pos),
    Tactic(Name),
    Countermeasure(Symbol),
}

/// One option of a choice, with the named terms that add up to its score.
#[derive(Clone, Debug)]
pub(crate) struct Scored {
    pub candidate: Candidate,
    pub terms: Vec<(&'static str, i32)>,
    pub chosen: bool,
    /// The reason why this option is kept regardless of its score, if there is one.
    pub held_by: Option<&'static str>,
}

impl Scored {
    pub fn new(candidate: Candidate, terms: Vec<(&'static str, i32)>, chosen: bool) -> Self {
        Self {
            candidate,
            terms,
            chosen,
            held_by: None,
        }
    }

    pub fn total(&self) -> i32 {
        self.terms.iter().map(|(_, value)| value).sum()
    }
}

/// A choice that is made periodically and reused in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lasting {
    /// The tile that a `take_position` chose.
    Position(Address),
    Route,
    Tactic,
}

/// The node, role or tactic that contains a condition or a score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Node(Address),
    Role(Symbol),
    Tactic(Name),
}

/// The value of every subexpression of some conditions and scores, at the time when they were evaluated.
#[derive(Clone, Debug)]
pub(crate) struct Readings {
    pub owner: Owner,
    /// The unit that `it` referred to.
    pub it: Option<UnitId>,
    values: Vec<(Expr, i32)>,
}

impl Readings {
    pub fn take<'a>(
        owner: Owner,
        it: Option<UnitId>,
        exprs: impl IntoIterator<Item = &'a Expr>,
        value_of: impl Fn(&Expr) -> i32,
    ) -> Self {
        let mut values = Vec::new();
        for part in exprs.into_iter().flat_map(Expr::parts) {
            values.push((part.clone(), value_of(part)));
        }
        Self { owner, it, values }
    }

    pub fn of(&self, part: &Expr) -> Option<i32> {
        let &(_, value) = self.values.iter().find(|(read, _)| read == part)?;
        Some(value)
    }
}

/// The influence maps behind a choice of position.
#[derive(Clone, Debug)]
pub(crate) struct Influence {
    pub node: Address,
    pub samples: Vec<Sample<LAYERS>>,
    pub weights: [i32; LAYERS],
    /// The score of each of the samples, in their order.
    pub tiles: Vec<Scored>,
}

/// One step of a decision, recorded by the code that made it.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    /// The result of a tree node.
    Node(Address, Status),
    /// The role or routine whose tree acted.
    Acting(Symbol),
    /// A condition on the branch that acted, innermost first.
    Because(Name),
    Goal(Goal),
    /// The options weighed for a target or a throw.
    Choice {
        what: &'static str,
        node: Address,
        options: Vec<Scored>,
    },
    Readings(Readings),
    Influence(Influence),
    /// An earlier choice was reused, so nothing was scored. Its scores are in the trace of tick `since`.
    Kept {
        choice: Lasting,
        since: u32,
        because: &'static str,
    },
    /// A newly planned route.
    Path {
        steps: Vec<Pos>,
        searched: Vec<Pos>,
    },
    /// The bids for a role, and its quota.
    Deal {
        role: Symbol,
        quota: i32,
        bids: Vec<Scored>,
        /// Those who did not bid, and why not.
        absent: Vec<(UnitId, crate::toolkit::roles::NoBid<Symbol>)>,
    },
    Tactics(Vec<Scored>),
}

/// Collects the reasons for one side's decisions, and for those of one of its units.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// Whether anything is recorded, including the side's own reasons.
    on: bool,
    /// The one unit whose reasons are wanted.
    subject: Option<UnitId>,
    pub reasons: Vec<Reason>,
}

impl Trace {
    pub fn of(subject: Option<UnitId>) -> Self {
        Self {
            on: true,
            subject,
            reasons: Vec::new(),
        }
    }

    pub fn is_on(&self) -> bool {
        self.on
    }

    pub fn follows(&self, unit: UnitId) -> bool {
        self.subject == Some(unit)
    }

    pub fn note(&mut self, unit: UnitId, reason: impl FnOnce() -> Reason) {
        if self.follows(unit) {
            self.reasons.push(reason());
        }
    }

    pub fn note_side(&mut self, reason: impl FnOnce() -> Reason) {
        if self.on {
            self.reasons.push(reason());
        }
    }
}
