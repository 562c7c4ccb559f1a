//! Reasons, as typed data. The deciding code notes them through closures, which are never called when tracing is off.

use crate::ai::goal::Goal;
use crate::ai::kit::influence::Sample;
use crate::ai::kit::tree::{Address, Status};
use crate::ai::script::LAYERS;
use crate::grid::Pos;
use crate::protocol::UnitId;
use crate::rules::{Name, Symbol};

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
}

impl Scored {
    pub fn total(&self) -> i32 {
        self.terms.iter().map(|(_, value)| value).sum()
    }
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
    Choice(&'static str, Vec<Scored>),
    /// The influence maps behind a choice of position, with their weights and the tile that the unit is making for.
    Influence {
        samples: Vec<Sample<LAYERS>>,
        weights: [i32; LAYERS],
        chosen: Pos,
    },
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
