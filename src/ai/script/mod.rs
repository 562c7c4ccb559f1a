//! What the Lua files build, as plain data: facts, scores made of them, trees made of those, and the playbook.

mod fact;

mod expr;

mod verb;

mod playbook;

pub(crate) use crate::rules::Permit;
pub(crate) use expr::{Expr, Op};
pub(crate) use fact::{Fact, FuzzyFact, OwnFact, SideFact, TargetFact};
pub(crate) use playbook::{
    Doctrine, Formation, Playbook, Posture, Role, RoleId, Routine, System, Tactic,
};
pub(crate) use verb::{Decorator, LAYERS, Layer, Place, Positioning, Simple, Tree, Verb, Whom};
