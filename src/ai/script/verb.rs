//! The decorators and leaves of a script's behaviour trees. None of them is named after a particular role.

use crate::ai::script::expr::Expr;
use crate::ai::script::node::{Label, Node, Shape};
use crate::ai::script::note::Note;
use crate::rules::Named;
use crate::rules::Symbol;
use crate::rules::{AbilityId, Name};
use serde::{Deserialize, Serialize};
use std::fmt;
use strum::{Display, IntoStaticStr, VariantArray};

pub(crate) type Tree = Node<Decorator, Verb>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetSide {
    Enemy,
    Ally,
}

#[derive(Clone, Debug)]
pub(crate) enum Decorator {
    /// Runs its child if the condition holds. The name describes the condition for the debugger.
    When(Name, Expr),
    /// Runs its child with `it` set to the best-scoring unit among those that pass the filter.
    Pick {
        whom: TargetSide,
        filter: Expr,
        score: Expr,
    },
    /// Says a line on a topic when its child starts to act, so that the line always matches the action.
    Say(Name),
    /// Fails for this many ticks after its child has acted.
    Cooldown(u32),
}

impl Decorator {
    /// The conditions and scores that it reads.
    pub fn scores(&self) -> Vec<&Expr> {
        match self {
            Self::When(_, condition) => vec![condition],
            Self::Pick { filter, score, .. } => vec![filter, score],
            Self::Say(_) | Self::Cooldown(_) => Vec::new(),
        }
    }
}

/// The influence maps. `unit/reasoning/influence_maps.rs` says how each is measured.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Layer {
    Defend,
    Attack,
    Range,
    Threat,
    Crowd,
    Ally,
    Shot,
    Cover,
    Support,
    Escape,
    Angle,
    Cutoff,
    Trap,
    Pinned,
    Station,
    Walk,
    Corner,
    KillZone,
}

pub(crate) const LAYERS: usize = Layer::ALL.len();

/// A role's parameters for choosing a position.
#[derive(Clone, Debug)]
pub(crate) struct Positioning {
    pub weights: [i32; LAYERS],
    /// The distance from the target that the `range` map peaks at.
    pub ideal_range: i32,
    /// The allowed area: this many steps from where the unit stands...
    pub within: i32,
    /// ...and no nearer than this to the target.
    pub keep_off: i32,
    /// Whether the weights of the side's tactic are added.
    pub by_tactic: bool,
    /// Whether the unit holds the tile after arriving. If not, the tree goes on to the next action.
    pub stay: bool,
    /// Whether the unit sprints there while it has stamina to spare.
    pub sprint: bool,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Place {
    /// Where `it` was last known to be.
    Target,
    /// Where the tactic wants this unit.
    Station,
    Locker,
    /// The next thing the mission needs: an objective, then the exit.
    Objective,
    /// Supplies in view nearby.
    Supplies,
    /// The tile named in an order.
    Ordered,
    Leader,
    /// The nearest guard post.
    Help,
    /// Its own slot in its role's formation.
    Slot,
    /// Where it stands.
    Here,
    /// Where it last noticed something.
    Focus,
    /// A tile with a shot at `it` from the side, which the unit can reach without crossing enemy fire.
    Flank,
    Squad,
    Door,
    SideDoor,
    Report,
    Exit,
}

/// A place that the engine finds, or one that a script has remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Spot {
    Named(Place),
    Remembered(Note),
    Marked { marker: Symbol },
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(place) => place.fmt(f),
            Self::Marked { marker } => write!(f, "marker \"{marker}\""),
            Self::Remembered(note) => write!(f, "place \"{}\"", note.name),
        }
    }
}

/// An operation on a script variable. These take no game time.
#[derive(Clone, Debug, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Writing {
    Set(Expr),
    Add(Expr),
    Start(Expr),
    Remember(Spot),
    Forget,
}

#[derive(Clone, Debug)]
pub(crate) enum Verb {
    GoTo(Spot),
    RunTo(Spot),
    SneakTo(Spot),
    Face(Spot),
    Write(Note, Writing),
    TakePosition(Box<Positioning>),
    Use(AbilityId),
    Simple(Simple),
}

/// The verbs that take no argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Simple {
    Shoot,
    Strike,
    Overwatch,
    Suppress,
    Rush,
    Reload,
    Takedown,
    Stalk,
    Aid,
    Duck,
    Dodge,
    Detour,
    Hide,
    Follow,
    Radio,
    Investigate,
    Search,
    Patrol,
    Wander,
    Watch,
    DoJob,
    Restrain,
    TakeKit,
    Drag,
}

impl Label for Decorator {
    fn label(&self) -> String {
        match self {
            Self::When(why, _) => format!("when {why}"),
            Self::Pick {
                whom: TargetSide::Enemy,
                ..
            } => "pick an enemy".into(),
            Self::Pick {
                whom: TargetSide::Ally,
                ..
            } => "pick an ally".into(),
            Self::Say(topic) => format!("say \"{topic}\""),
            Self::Cooldown(_) => "cooldown".into(),
        }
    }
}

impl Label for Verb {
    fn label(&self) -> String {
        match self {
            Self::GoTo(place) => format!("go to {place}"),
            Self::RunTo(place) => format!("run to {place}"),
            Self::SneakTo(place) => format!("sneak to {place}"),
            Self::Face(place) => format!("face {place}"),
            Self::Write(note, writing) => format!("{} {note}", <&str>::from(writing)),
            Self::TakePosition(_) => "take position".into(),
            Self::Use(item) => format!("use {item}"),
            Self::Simple(verb) => verb.to_string(),
        }
    }
}

impl fmt::Display for Tree {
    /// Formats this node without its children, as one row of the debugger.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shape {
            Shape::Selector(_) => f.write_str("first of"),
            Shape::Sequence(_) => f.write_str("in order"),
            Shape::Decorator(Decorator::Cooldown(ticks), _) => write!(f, "once in {ticks} ticks"),
            Shape::Decorator(decorator, _) => f.write_str(&decorator.label()),
            Shape::Leaf(verb) => f.write_str(&verb.label()),
        }
    }
}
