//! The plain data that the Lua files build: facts, expressions over facts, behaviour trees, and the playbook.

mod fact;
pub(crate) mod node;

mod note;

mod expr;

mod verb;

mod playbook;

pub(crate) use crate::rules::Permit;
pub(crate) use expr::{Expr, Op, Question};
pub(crate) use fact::{Fact, FuzzyFact, OwnFact, SideFact, TargetFact, TeamFact, Witnessed};
pub(crate) use note::{Keeper, Note, NoteKind};
pub(crate) use playbook::{
    Doctrine, Escort, Formation, Playbook, Posture, Role, RoleId, Routine, Step, System, Tactic,
};
pub(crate) use verb::{
    Decorator, LAYERS, Layer, Place, Positioning, Simple, Spot, TargetSide, Tree, Verb, Writing,
};
