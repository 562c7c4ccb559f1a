//! Reasons, as typed data. The deciding code notes them through closures, which are never called when tracing is off.

use crate::ai::goal::Goal;
use crate::ai::script::node::Address;
use crate::ai::script::{Expr, LAYERS};
use crate::grid::Pos;
use crate::protocol::UnitId;
use crate::rules::{Name, Symbol};
use crate::toolkit::behaviour_tree::Status;
use crate::toolkit::influence::Sample;

/// What a choice was between.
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
    /// What holds it in place whatever its score, if anything does.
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

/// A choice that is made now and then, and kept in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lasting {
    /// The tile that a `take_position` chose.
    Position(Address),
    Route,
    Tactic,
}

/// What a condition or a score is written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Node(Address),
    Role(Symbol),
    Tactic(Name),
}

/// What every part of some conditions and scores came to, at the moment that they were read.
#[derive(Clone, Debug)]
pub(crate) struct Readings {
    pub owner: Owner,
    /// TargetSide `it` meant.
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

/// One step of a decision, noted by the code that took it.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    /// How a tree node came out.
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
    /// Nothing was weighed, because an earlier choice still stands. Its scores are among the reasons of that tick.
    Kept {
        choice: Lasting,
        since: u32,
        because: &'static str,
    },
    /// A route, as it is planned.
    Path {
        steps: Vec<Pos>,
        searched: Vec<Pos>,
    },
    /// Who bid for a role, and its quota.
    Deal {
        role: Symbol,
        quota: i32,
        bids: Vec<Scored>,
    },
    Tactics(Vec<Scored>),
}

/// Collects one side's reasons, and one of its units'.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trace {
    /// Whether to note anything, the side's own reasons included.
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
